'use strict'

// The check options, as the flags that `check` and `serve` share.

/** @import * as api from 'leaksieve' */

const { InvalidArgumentError } = require('commander')
const { Checker } = require('../check/checker.js')
const { toSettings } = require('../check/options.js')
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
 * @property {string} [locale]
 * @property {boolean} [online]
 * @property {string} [apiUrl]
 * @property {boolean} builtin
 * @property {boolean} variations
 */

/** The longest silence on a connection to the online service, in milliseconds. */
const STALL_MS = 5000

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
    .option('--online', 'also ask the Pwned Passwords API, which is sent five digits of each hash')
    .option('--api-url <url>', 'the base for /range/XXXXX, with --online (default: https://api.pwnedpasswords.com)')
    .option('--threshold <n>', 'refuse what a filter with counts has seen n times or more (default: 1)', parseInteger)
    .option('--min-length <n>', 'refuse passwords of fewer characters', parseInteger)
    .option('--min-guesses <n>', 'refuse what the model would guess in fewer tries, such as 1e12', parseGuesses)
    .option('--context <word>', 'a name that passwords must not be made from; may be repeated', collect)
    .option('--banned <file>', 'words that passwords must not be made from, one a line; may be repeated', collect)
    .option('--locale <tag>', "the language of the sentences for a password's owner, such as de or pt-BR")
    .option('--no-builtin', 'leave out the built-in list and the model')
    .option('--no-variations', 'leave out the model')

/** @param {string} file */
function readWords(file) {
  return require('../addon.js').addon.readWords(file)
}

/**
 * Like `download`, it follows the proxy variables.
 *
 * @param {PolicyFlags} flags
 */
function onlineFilterOf({ online, apiUrl }) {
  if (!online && apiUrl !== undefined) throw invalidArgument('--api-url has no effect without --online')
  if (!online) return undefined
  const { PwnedPasswordsApi } = require('../filters/pwned-passwords-api.js')
  const dispatcher = require('../http/proxy.js').createAgent(STALL_MS)
  /** @type {any} undici's types differ from those of the global `fetch` in what is not used here. */
  const { fetch } = require('undici/index.js')
  return new PwnedPasswordsApi({ apiUrl, fetch: (url, request) => fetch(url, { ...request, dispatcher }) })
}

/**
 * @param {PolicyFlags} flags
 * @param {api.AnyFilter[]} filters Those that `flags.filter` names, opened, and then any online one.
 */
function checkerOfFlags(flags, filters) {
  return new Checker(toSettings({ ...flags, banned: flags.banned?.flatMap(readWords), filter: filters }))
}

module.exports = { checkerOfFlags, onlineFilterOf, withPolicyOptions }
