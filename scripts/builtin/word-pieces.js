'use strict'

// XLM-RoBERTa's vocabulary: 250,000 words and parts of words of 100 languages, with how often the web uses each.

const fs = require('node:fs')

/** Stands before a piece that starts a word. */
const START = '▁'
/** Less than the score of any piece. */
const UNKNOWN_LETTER = -20

class WordPieces {
  /** @type {Map<string, number>} Each piece in lower case, and with no chance each start of one that is no piece. */
  #scores = new Map()

  /** @param {import('./words.js').Packages} packages */
  constructor(packages) {
    /** @type {import('./ranking.js').Scored[]} */
    const pieces = JSON.parse(fs.readFileSync(packages.archive('xlmRoberta'), 'utf8')).model.vocab
    for (const [cased, score] of pieces) {
      const piece = cased.toLowerCase()
      for (let end = 1; end <= piece.length; end++) {
        const known = this.#scores.get(piece.slice(0, end)) ?? -Infinity
        this.#scores.set(piece.slice(0, end), end === piece.length ? Math.max(known, score) : known)
      }
    }
  }

  /** Every piece, without its mark of a word's start. */
  all() {
    return [...this.#scores].filter(([, score]) => score > -Infinity).map(([piece]) => piece.replace(START, ''))
  }

  /**
   * The natural logarithm of the chance of a text's likeliest split into pieces.
   *
   * @param {string} text
   */
  ofText(text) {
    const best = Array.from({ length: text.length + 1 }, (_, end) => end * UNKNOWN_LETTER)
    for (let start = 0; start < text.length; start++) {
      for (let end = start + 1; end <= text.length; end++) {
        const score = this.#scores.get(text.slice(start, end))
        if (score === undefined) break
        best[end] = Math.max(best[end], best[start] + score)
      }
    }
    return best[text.length]
  }

  /**
   * The same, after a space.
   *
   * @param {string} word
   */
  ofWord(word) {
    return this.ofText(START + word)
  }
}

module.exports = { WordPieces }
