'use strict'

// Reads the word lists in a language file of Tesseract, the OCR engine. They come from the web, and have no counts.

const fs = require('node:fs')
const path = require('node:path')
const { gunzipSync } = require('node:zlib')

/** The numbers of a file's parts. Each of the two engines has its own alphabet. */
const PARTS = { alphabet: 1, words: 7, pairs: 14, neuralWords: 19, neuralAlphabet: 21 }
/** The flags of an edge, which stand between its letter and the node that it leads to. */
const [IS_LAST_EDGE, ENDS_WORD, FLAG_VALUES] = [1, 4, 8]

/**
 * Every string in a word graph.
 *
 * @param {Buffer} graph A mark, the alphabet's size and the number of edges, then 8 bytes for each edge.
 * @param {Buffer} alphabet A count, then a line for each letter.
 */
function stringsOf(graph, alphabet) {
  const lines = alphabet.toString().split('\n').slice(1)
  const letters = lines.map((line, index) => (index === 0 ? ' ' : line.split(' ')[0]))
  const letterValues = 2 ** Math.ceil(Math.log2(graph.readInt32LE(2) + 1))
  /** @type {string[]} */
  const strings = []
  const visit = (/** @type {number} */ node, /** @type {string} */ prefix) => {
    for (let index = node; ; index++) {
      const edge = graph.readUIntLE(10 + 8 * index, 6)
      const flags = Math.floor(edge / letterValues) % FLAG_VALUES
      const next = Math.floor(edge / letterValues / FLAG_VALUES)
      const string = prefix + letters[edge % letterValues]
      if (flags & ENDS_WORD) strings.push(string)
      if (next) visit(next, string)
      if (flags & IS_LAST_EDGE) return
    }
  }
  visit(0, '')
  return strings
}

/**
 * @param {import('./words.js').Packages} packages
 * @param {import('./languages.js').Tesseracts} language
 */
async function languageFile(packages, language) {
  if (language !== 'ru') return gunzipSync(packages.read(`tesseract-${language}`, '4.0.0/*.traineddata.gz'))
  // Debian's files have only the neural engine's list.
  return packages.unpack('tesseract-ru', (folder) =>
    fs.readFileSync(path.join(folder, 'usr/share/tesseract-ocr/5/tessdata/rus.traineddata')),
  )
}

/**
 * A language's words, once for each case and each mark of punctuation that they were often seen with, and its
 * commonest pairs of words. Arabic, Japanese, Korean and Russian have no pairs.
 *
 * @param {import('./words.js').Packages} packages
 * @param {import('./languages.js').Tesseracts} language
 */
async function readTesseract(packages, language) {
  const file = await languageFile(packages, language)
  const starts = Array.from({ length: file.readInt32LE(0) }, (_, part) => Number(file.readBigInt64LE(4 + 8 * part)))
  const bytesOf = (/** @type {number} */ part) => {
    const end = starts.find((start) => start > starts[part])
    return file.subarray(starts[part], end)
  }
  const list = (/** @type {number} */ graph, /** @type {number} */ alphabet) =>
    starts[graph] < 0 ? [] : stringsOf(bytesOf(graph), bytesOf(alphabet))
  // The older engine reads from left to right, whatever the script.
  const inReadingOrder = (/** @type {string[]} */ strings) =>
    language === 'he' ? strings.map((string) => Array.from(string).toReversed().join('')) : strings
  // The Japanese file's neural list was made with another alphabet than the file holds.
  const neuralWords = language === 'ja' ? [] : list(PARTS.neuralWords, PARTS.neuralAlphabet)
  return {
    spellings: inReadingOrder(list(PARTS.words, PARTS.alphabet)).concat(neuralWords),
    pairs: inReadingOrder(list(PARTS.pairs, PARTS.alphabet)),
  }
}

module.exports = { readTesseract }
