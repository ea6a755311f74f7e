'use strict'

// The check options, as the flags that `check` and `serve` share.

/** @import * as api from 'leaksieve' */

const { InvalidArgumentError } = require('commander')
const { contextOptionLines } = require('../check/context.js')
const { Policy } = require('../check/policy.js')
const { invalidArgument } = require('../errors.js')
const { collect, parseInteger } = require('./flags.js')

/**
 * @typedef {object} PolicyFlags
 * @property {string[]} [filter]
 * @property {boolean} [allowPartial]
 * @property {string[]} [context]
 * @property {string[]} [banned]
 * @property {number} [minLength]
 * @property {number} [minGuesses]
 * @property {number} [threshold]
 * @property {boolean} builtin
 * @property {boolean} variations
 */

/** @param {string} text */
function parseGuesses(text) {
  const [base, power = 1] = text.split('^').map(Number)
  if (!(base ** power > 0)) throw new InvalidArgumentError('Give a number such as 1e12, 10^12 or 2^40.')
  return base ** power
}

/**
 * @param {import('commander').Command} command
 * @param {string} filterHelp
 */
const withPolicyOptions = (command, filterHelp) =>
  command
    .option('--filter <file>', `${filterHelp}; may be repeated`, collect)
    .option('--allow-partial', 'accept a filter that was made from an incomplete download')
    .option('--threshold <n>', 'refuse what a filter with counts has seen n times or more (default: 1)', parseInteger)
    .option('--min-length <n>', 'refuse passwords of fewer characters', parseInteger)
    .option('--min-guesses <n>', 'refuse what the model would guess in fewer tries, such as 1e12', parseGuesses)
    .option('--context <word>', 'a name that passwords must not be made from; may be repeated', collect)
    .option('--banned <file>', 'words that passwords must not be made from, one a line; may be repeated', collect)
    .option('--no-builtin', 'leave out the built-in list and the model')
    .option('--no-variations', 'leave out the model')

/** @param {string} file */
function readWords(file) {
  return require('../addon.js').addon.readWords(file)
}

/**
 * @param {PolicyFlags} flags
 * @param {api.AnyFilter[]} filters Those that `flags.filter` names, opened.
 * @returns {{ policy: InstanceType<typeof Policy>, context: string }} The context has an entry a line.
 */
function policyOfFlags({ builtin, variations, minGuesses, minLength, threshold, banned, context }, filters) {
  if (!builtin && filters.length === 0) throw invalidArgument('with --no-builtin, give a --filter to check against')
  const options = { builtin, variations, minGuesses, minLength, threshold, banned: banned?.flatMap(readWords) }
  return { policy: new Policy({ ...options, filter: filters }), context: contextOptionLines(context) }
}

module.exports = { policyOfFlags, withPolicyOptions }
