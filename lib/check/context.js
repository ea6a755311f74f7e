'use strict'

const { invalidArgument } = require('../errors.js')

/** The longest e-mail address has 254. */
const MAX_ENTRY_LENGTH = 256

/**
 * Entries often come from a request's body, so what is not text is passed over, and only the start of a long one counts.
 *
 * @param {unknown} context An entry, or an array or set of them.
 * @returns {string} An entry a line, as Rust takes it.
 */
function toContextLines(context) {
  if (typeof context === 'string') return context.slice(0, MAX_ENTRY_LENGTH)
  let lines = ''
  if (Array.isArray(context) || context instanceof Set) {
    for (const entry of context) {
      if (typeof entry === 'string') lines = joinLines(lines, entry.slice(0, MAX_ENTRY_LENGTH))
    }
  }
  return lines
}

/** @param {unknown} context What a programmer gave as the option. */
function contextOptionLines(context) {
  if (context === undefined) return ''
  if (typeof context === 'string' || Array.isArray(context)) return toContextLines(context)
  throw invalidArgument('the option "context" must be a string or an array of strings')
}

/**
 * @param {string} first
 * @param {string} second
 */
const joinLines = (first, second) => (first === '' ? second : second === '' ? first : `${first}\n${second}`)

module.exports = { contextOptionLines, joinLines, toContextLines }
