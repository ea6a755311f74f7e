'use strict'

// The options that shape a new filter, which building and downloading share.

/** @import * as api from 'leaksieve' */
/** @import { Output } from '../native.js' */

const { checkOptions, toPath, toPositiveInteger } = require('../arguments.js')
const { invalidArgument } = require('../errors.js')

const OUTPUT_OPTION_TYPES = /** @type {const} */ ({
  output: 'any',
  falsePositiveRate: 'number',
  minCount: 'number',
  maxSize: 'any',
  also: 'any',
  allowPartial: 'boolean',
  counts: 'boolean',
  hash: 'string',
  force: 'boolean',
  onProgress: 'function',
  signal: 'any',
})

/**
 * @param {unknown} size
 * @returns {number} MB is 10^6 bytes and MiB is 2^20.
 */
function toByteCount(size) {
  const text = typeof size === 'number' || typeof size === 'string' ? String(size) : ''
  const [, amount, prefix = '', binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i)?)?b?$/.exec(text.toLowerCase()) ?? []
  if (!amount) throw invalidArgument('the maximum size must be a number of bytes, or a size such as 50MB or 1GiB')
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ['', 'k', 'm', 'g', 't'].indexOf(prefix))
}

/**
 * @param {api.OutputOptions} options
 * @returns {Output}
 */
function toOutput(options) {
  const { output, falsePositiveRate = 2 ** -16, minCount = 1, maxSize, signal } = options
  const { also = [], counts = false, hash = 'sha1', force = false } = options
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalidArgument('the option "signal" must be an AbortSignal')
  }
  signal?.throwIfAborted()
  if (!Array.isArray(also)) throw invalidArgument('the option "also" must be an array of { output, maxSize }')
  return {
    path: toPath(output, 'the output'),
    falsePositiveRate,
    minCount: toPositiveInteger(minCount === 0 ? 1 : minCount, 'the minimum count', 1e9),
    maxBytes: maxSize === undefined ? undefined : toByteCount(maxSize),
    also: also.map((other) => {
      checkOptions(other, { output: 'any', maxSize: 'any' })
      return [toPath(other.output, 'each output'), toByteCount(other.maxSize)]
    }),
    counts,
    hash,
    force,
  }
}

module.exports = { OUTPUT_OPTION_TYPES, toOutput }
