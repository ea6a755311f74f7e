'use strict'

// The check options, as the flags that `check` and `serve` share.

/** @import * as api from 'leaksieve' */

const { InvalidArgumentError } = require('commander')
const { Checker } = require('../check/checker.js')
const { toSettings } = require('../check/options.js')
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
 */
function checkerOfFlags(flags, filters) {
  return new Checker(toSettings({ ...flags, banned: flags.banned?.flatMap(readWords), filter: filters }))
}

module.exports = { checkerOfFlags, withPolicyOptions }
