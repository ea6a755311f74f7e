'use strict'

// The options that say how lists are read.

/** @import * as api from 'leaksieve' */

const { invalidArgument } = require('../errors.js')

const READING_OPTION_TYPES = /** @type {const} */ ({
  format: 'string',
  encoding: 'string',
  separator: 'string',
  column: 'any',
  countColumn: 'any',
})

/** @typedef {Pick<api.BuildOptions, keyof typeof READING_OPTION_TYPES>} ReadingOptions */

/** @param {unknown} column */
function toColumn(column) {
  if (column === undefined) return undefined
  if (typeof column === 'number' || typeof column === 'string') return String(column)
  throw invalidArgument('a column must be a number or a string')
}

/**
 * @param {ReadingOptions} options
 * @returns {import('../native.js').Reading}
 */
function toReading({ format, encoding, separator, column, countColumn }) {
  return { format, encoding, separator, column: toColumn(column), countColumn: toColumn(countColumn) }
}

module.exports = { READING_OPTION_TYPES, toReading }
