'use strict'

// From a caller's options to what a native policy is made of.

/** @import * as api from 'leaksieve' */
/** @import { Backend } from '../filters/backends.js' */

const { toPositiveInteger } = require('../arguments.js')
const { invalidArgument } = require('../errors.js')
const { backends } = require('../filters/backends.js')
const { BreachFilter } = require('../filters/breach-filter.js')
const { binding, hasNoList } = require('../host.js')

const OPTION_TYPES = /** @type {const} */ ({
  filter: 'any',
  builtin: 'boolean',
  variations: 'boolean',
  minGuesses: 'number',
  minLength: 'number',
  threshold: 'number',
  banned: 'any',
  context: 'any',
  confirm: 'function',
})

/** @typedef {Omit<api.AsyncCheckOptions, 'context'> & { context?: unknown }} PolicyOptions */

/**
 * @param {PolicyOptions} options
 * @returns {Backend[]} The built-in list comes first.
 */
function toBackends(options) {
  const { filter, builtin = true, context, banned } = options
  const given = Array.isArray(filter) ? filter : filter === undefined ? [] : [filter]
  if (!builtin && given.length === 0 && ('filter' in options || (context ?? banned) === undefined)) {
    throw invalidArgument('"builtin" is false and there is no "filter", so every leaked password would pass')
  }
  return (builtin && !hasNoList ? [BreachFilter.builtin(), ...given] : given).map((each) => {
    const backend = backends.get(each)
    if (backend) return backend
    const hint = each instanceof Promise ? '; await RemoteBreachFilter.open() first' : ''
    throw invalidArgument(`the option "filter" must be one of leaksieve's filters, or an array of them${hint}`)
  })
}

/** @type {WeakMap<object, unknown[]>} A generator can be read only once, and the same options may be given again. */
const usedUp = new WeakMap()

/**
 * @param {any} banned
 * @returns {string} A word a line.
 */
function toBannedLines(banned) {
  if (banned === undefined) return ''
  const wrongType = () => invalidArgument('the option "banned" must be an array or other iterable of strings')
  if (typeof banned !== 'object' || typeof banned?.[Symbol.iterator] !== 'function') throw wrongType()
  const words = usedUp.get(banned) ?? [...banned]
  if (typeof banned.next === 'function') usedUp.set(banned, words)
  if (words.some((word) => typeof word !== 'string')) throw wrongType()
  return words.join('\n')
}

/**
 * @param {PolicyOptions} options
 * @param {Backend[]} consulted
 * @returns {import('../native.js').PolicySettings}
 */
function toSettings({ builtin = true, variations = true, minGuesses, minLength, threshold, banned }, consulted) {
  if (minGuesses !== undefined && !(builtin && variations)) {
    throw invalidArgument('a number of guesses sets the model, which is off without the built-in data or variations')
  }
  if (Number.isNaN(minGuesses)) throw invalidArgument('the number of guesses must be a number', RangeError)
  return {
    variations: builtin && variations,
    minGuesses,
    minLength:
      minLength === undefined || minLength === 0
        ? undefined
        : toPositiveInteger(minLength, 'the minimum length', binding.MAX_PASSWORD_CHARACTERS),
    threshold: threshold === undefined ? undefined : toPositiveInteger(threshold, 'the threshold', 2 ** 32 - 1),
    hasCounts: consulted.some((backend) => backend.describe().counts),
    banned: toBannedLines(banned),
  }
}

module.exports = { OPTION_TYPES, toBackends, toSettings }
