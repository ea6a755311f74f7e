'use strict'

// Rankings of words, and how several become one.

/** @typedef {[word: string, score: number]} Scored */

/** Flattens Zipf's law at the top, as in real text. */
const ZIPF_OFFSET = 10

/**
 * The highest score first. Equal scores keep their order.
 *
 * @param {Iterable<Scored>} scored
 */
const ranked = (scored) =>
  Array.from(scored)
    .toSorted((a, b) => b[1] - a[1])
    .map(([word]) => word)

/**
 * @param {Map<string, number>} totals
 * @param {string} word Nothing is added for `''`.
 * @param {number} amount
 */
function add(totals, word, amount) {
  if (word) totals.set(word, (totals.get(word) ?? 0) + amount)
}

/**
 * Each word once, at its first place, and without `''`.
 *
 * @param {string[]} words
 */
const distinct = (words) => [...new Set(words)].filter(Boolean)

/**
 * The frequency that Zipf's law gives a rank, but for a constant factor.
 *
 * @param {number} rank
 */
const frequencyAt = (rank) => 1 / (rank + ZIPF_OFFSET)

/**
 * The ranking that a text would have if it held as much of each ranking's text.
 *
 * @param {string[][]} rankings
 */
function mixed(rankings) {
  /** @type {Map<string, number>} */
  const frequencies = new Map()
  for (const words of rankings) distinct(words).forEach((word, rank) => add(frequencies, word, frequencyAt(rank)))
  return ranked(frequencies)
}

/**
 * `words` in the order of `ranking`. Those that it lacks come last, in their own order.
 *
 * @param {string[]} words
 * @param {string[]} ranking
 */
function orderedBy(words, ranking) {
  const wanted = new Set(words)
  return distinct([...ranking.filter((word) => wanted.has(word)), ...words])
}

module.exports = { add, distinct, frequencyAt, mixed, orderedBy, ranked }
