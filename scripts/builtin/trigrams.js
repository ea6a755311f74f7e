'use strict'

// Reads PocketSphinx's model of English, a trie that leads from a word to the words before it.

/** @typedef {[words: string, chance: number, backOff?: number]} Gram Both numbers are logarithms to base 10. */

const HEADER = 'Trie Language Model'
/** The file's logarithms are to base 1.0001. */
const TO_BASE_10 = Math.log10(1.0001)
/** A pair's or a triple's number is an index of this many bits into a table. */
const INDEX_BITS = 16
const TABLE_BYTES = 4 * 2 ** INDEX_BITS
/** A word has a chance, a weight for backing off and the index of its first pair. */
const WORD_BYTES = 12

/** @param {number} most */
const bitsFor = (most) => 32 - Math.clz32(most)

/**
 * The model's words, pairs and triples, as an ARPA file has them. `<s>` and `</s>` stand for a sentence's ends.
 *
 * @param {import('./words.js').Packages} packages
 */
function readTrigrams(packages) {
  const file = packages.read('sphinx', 'pocketsphinx/model/en-us/en-us.lm.bin')
  const [wordCount, pairCount, tripleCount] = [0, 1, 2].map((order) => file.readUInt32LE(HEADER.length + 1 + 4 * order))
  const [wordBits, linkBits] = [bitsFor(wordCount), bitsFor(tripleCount)]
  const [pairBits, tripleBits] = [wordBits + 2 * INDEX_BITS + linkBits, wordBits + INDEX_BITS]

  const [pairChancesAt, pairBackOffsAt, tripleChancesAt, wordsAt] = [0, 1, 2, 3].map(
    (table) => HEADER.length + 17 + table * TABLE_BYTES,
  )
  // Each array has a last entry that ends the one before, and the packed ones have 8 spare bytes.
  const pairsAt = wordsAt + (wordCount + 1) * WORD_BYTES
  const triplesAt = pairsAt + Math.ceil(((pairCount + 1) * pairBits) / 8) + 8
  const spellingsAt = triplesAt + Math.ceil(((tripleCount + 1) * tripleBits) / 8) + 8 + 4
  const spellings = file.toString('utf8', spellingsAt).split('\0')

  const field = (/** @type {number} */ at, /** @type {number} */ bit, /** @type {number} */ bits) =>
    (file.readUInt32LE(at + (bit >>> 3)) >>> (bit & 7)) & (2 ** bits - 1)
  const logarithm = (/** @type {number} */ at) => file.readFloatLE(at) * TO_BASE_10
  const firstPair = (/** @type {number} */ word) => file.readUInt32LE(wordsAt + word * WORD_BYTES + 8)
  const firstTriple = (/** @type {number} */ pair) => field(pairsAt, (pair + 1) * pairBits - linkBits, linkBits)

  /** @type {Gram[][]} */
  const [words, pairs, triples] = [[], [], []]
  for (let word = 0; word < wordCount; word++) {
    const at = wordsAt + word * WORD_BYTES
    words.push([spellings[word], logarithm(at), logarithm(at + 4)])
    for (let pair = firstPair(word); pair < firstPair(word + 1); pair++) {
      const bit = pair * pairBits
      const both = `${spellings[field(pairsAt, bit, wordBits)]} ${spellings[word]}`
      const [backOff, chance] = [0, INDEX_BITS].map((offset) => field(pairsAt, bit + wordBits + offset, INDEX_BITS))
      pairs.push([both, logarithm(pairChancesAt + 4 * chance), logarithm(pairBackOffsAt + 4 * backOff)])
      for (let triple = firstTriple(pair); triple < firstTriple(pair + 1); triple++) {
        const first = spellings[field(triplesAt, triple * tripleBits, wordBits)]
        const index = field(triplesAt, triple * tripleBits + wordBits, INDEX_BITS)
        triples.push([`${first} ${both}`, logarithm(tripleChancesAt + 4 * index)])
      }
    }
  }
  return [words, pairs, triples]
}

module.exports = { readTrigrams }
