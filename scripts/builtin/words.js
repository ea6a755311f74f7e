'use strict'

// Writes the words, names and runs of words that the trainer reads. They fill in what the leaked lists lack, which are
// mostly English and nearly all ASCII.

const fs = require('node:fs')
const path = require('node:path')
const { chineseWords } = require('./chinese.js')
const { englishWords } = require('./english.js')
const { japaneseWords, readIpadic } = require('./japanese.js')
const { koreanWords } = require('./korean.js')
const { LANGUAGES, wordOf } = require('./languages.js')
const { readSpellers } = require('./latin.js')
const { readCensus, readFaker } = require('./names.js')
const { add, distinct, frequencyAt, mixed, orderedBy, ranked } = require('./ranking.js')
const { readSubtitles } = require('./subtitles.js')
const { readTesseract } = require('./tesseract.js')
const { readTrigrams } = require('./trigrams.js')
const { rankWebWords } = require('./web-words.js')
const { WordPieces } = require('./word-pieces.js')

/** @typedef {InstanceType<typeof import('./packages.js').Packages>} Packages */
/** @typedef {InstanceType<typeof WordPieces>} Pieces */
/** @typedef {import('./languages.js').Language} Language */

/** More than the model has room for. English goes on to the end of its dictionary. */
const DEPTH = 50_000
/** How many times less a word's second and third spellings in Latin letters count for than its first. */
const OTHER_SPELLING = 4

/**
 * A list in Latin letters.
 *
 * @param {string[]} words Commonest first.
 * @param {import('./latin.js').Speller} spell
 */
function inLatinLetters(words, spell) {
  /** @type {Map<string, number>} */
  const frequencies = new Map()
  for (const [rank, word] of words.entries()) {
    const spellings = distinct(spell(word)).filter((spelling) => /^[a-z]+$/.test(spelling))
    spellings.forEach((spelling, index) => add(frequencies, spelling, frequencyAt(rank) / (index ? OTHER_SPELLING : 1)))
  }
  return ranked(frequencies).slice(0, DEPTH)
}

/**
 * Writes into `folder`:
 *
 * - `words/<tag>.txt` and `names/<tag>.txt`: one a line, commonest first, in lower case and NFKC.
 * - `ngrams/en-<1, 2 or 3>.tsv`: the words with spaces between them, the last one's chance after the others, and for 1
 *   and 2 the weight for backing off. Both are logarithms to base 10.
 *
 * @param {Packages} packages
 * @param {string} folder
 */
async function writeWords(packages, folder) {
  const write = (/** @type {string} */ name, /** @type {string[]} */ lines) => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true })
    fs.writeFileSync(path.join(folder, name), `${lines.join('\n')}\n`)
  }

  const grams = readTrigrams(packages)
  const asLine = (/** @type {import('./trigrams.js').Gram} */ [words, ...numbers]) =>
    [words, ...numbers.map((number) => number?.toFixed(3))].join('\t')
  grams.forEach((list, index) => write(`ngrams/en-${index + 1}.tsv`, list.map(asLine)))
  const spoken = ranked(grams[0].map(([text, chance]) => [wordOf('en', text), chance]))

  const pieces = new WordPieces(packages)
  const ipadic = await readIpadic(packages)
  const wordsOf = async (/** @type {Language} */ language) => {
    if (language === 'zh') return chineseWords(packages, pieces).slice(0, DEPTH)
    const lists = await readTesseract(packages, language)
    if (language === 'ja') return japaneseWords(ipadic, lists.spellings, pieces).slice(0, DEPTH)
    if (language === 'ko') return koreanWords(packages, lists.spellings, pieces).slice(0, DEPTH)
    const rankings = [rankWebWords(language, lists, pieces), readSubtitles(packages, language)]
    return language === 'en' ? englishWords(packages, mixed([...rankings, spoken])) : mixed(rankings).slice(0, DEPTH)
  }

  const faker = await readFaker(packages)
  /** @type {Record<string, string[]>} */
  const rankedNames = { en: readCensus(packages), ja: ipadic.filter(({ isName }) => isName).map(({ word }) => word) }
  const spellers = Object.entries(await readSpellers(packages, ipadic))

  for (const language of /** @type {Language[]} */ (Object.keys(LANGUAGES))) {
    const words = await wordsOf(language)
    const names = mixed([orderedBy(faker[language], words), rankedNames[language] ?? []])
    for (const [kind, list] of Object.entries({ words, names })) {
      write(`${kind}/${language}.txt`, list)
      for (const [tag, spell] of spellers)
        if (tag.startsWith(`${language}-`)) write(`${kind}/${tag}.txt`, inLatinLetters(list, spell))
    }
  }
}

module.exports = { writeWords }
