'use strict'

// Ranks Tesseract's words. Its lists have no counts, but they hold only what was common on the web. So the commoner a
// word is, the more of its spellings (`word`, `Word`, `word,`) are listed, and the more pairs it is in.

const { wordOf } = require('./languages.js')
const { add, ranked } = require('./ranking.js')

/** What each kind of evidence counts for. They were chosen on Finnish, Greek, Polish and Swedish. */
const WEIGHTS = { pairs: 1.5, spellings: 1.5, pieces: 0.05 }

/**
 * Commonest first.
 *
 * @param {import('./languages.js').Language} language
 * @param {{ spellings: string[], pairs: string[] }} lists
 * @param {import('./words.js').Pieces} pieces
 */
function rankWebWords(language, lists, pieces) {
  const counted = (/** @type {string[]} */ lines) => {
    /** @type {Map<string, number>[]} */
    const [texts, words] = [new Map(), new Map()]
    for (const line of lines) for (const text of line.split(' ')) add(texts, text, 1)
    for (const [text, count] of texts) add(words, wordOf(language, text), count)
    return words
  }
  const [pairs, spellings] = [counted(lists.pairs), counted(lists.spellings)]
  return ranked(
    Array.from(spellings, ([word, count]) => [
      word,
      WEIGHTS.pairs * Math.log(1 + (pairs.get(word) ?? 0)) +
        WEIGHTS.spellings * Math.log(1 + count) +
        WEIGHTS.pieces * pieces.ofWord(word),
    ]),
  )
}

module.exports = { rankWebWords }
