'use strict'

// zxcvbn's call and result, on leaksieve's estimate.

/** @import * as api from 'leaksieve' */

// package.json makes this the lite build in a browser, and leaksieve elsewhere.
const { createPasswordChecker } = /** @type {typeof api} */ (require('#meter'))
const { crackTimes, inWords } = require('./crack-times.js')

const { estimate } = createPasswordChecker()

/** @type {Record<api.PieceKind, string>} */
const PATTERNS = {
  word: 'dictionary',
  phrase: 'dictionary',
  context: 'dictionary',
  banned: 'dictionary',
  repeat: 'repeat',
  sequence: 'sequence',
  keyboard: 'spatial',
  date: 'date',
  number: 'bruteforce',
  separator: 'bruteforce',
  random: 'bruteforce',
}

/** @param {unknown} input */
const toText = (input) => (typeof input === 'number' || typeof input === 'boolean' ? String(input) : input)

/**
 * @param {string} password
 * @param {api.Strength['pieces'][number]} piece
 * @param {api.CallOptions | undefined} call
 */
function toMatch(password, { start, end, kind }, call) {
  const [pattern, token] = [PATTERNS[kind], password.slice(start, end)]
  const { guesses } = estimate(token, kind === 'context' ? call : undefined)
  const match = { pattern, i: start, j: end - 1, token, guesses, guesses_log10: Math.log10(guesses) }
  if (pattern !== 'dictionary') return match
  const dictionary_name = kind === 'context' ? 'user_inputs' : 'passwords'
  return { ...match, dictionary_name, matched_word: token.toLowerCase(), rank: guesses }
}

const PENDING = Symbol('sequence')

/** Each match costs an estimate, and few callers read them, so they are made when they are first read. */
const LAZY_SEQUENCE = {
  enumerable: true,
  configurable: true,
  /** @this {any} */
  get() {
    const pending = this[PENDING]
    return (pending.sequence ??= pending.make())
  },
  /** @type {(this: any, sequence: unknown) => void} */
  set(sequence) {
    this[PENDING].sequence = sequence
  },
}

/** @type {typeof import('./types.js')} */
function zxcvbn(password, userInputs) {
  const startedAt = Date.now()
  const call = userInputs?.length ? { context: Array.from(userInputs, toText) } : undefined
  const { guesses, score, pieces, advice } = estimate(password, call)
  const suggestions = advice.map(({ text }) => text)
  // Meters show the warning as a fault, which a field that is still empty does not have.
  const warning = (password && suggestions.shift()) || ''
  const seconds = crackTimes(guesses)
  /** @type {any} */
  const result = {
    password,
    guesses,
    guesses_log10: Math.log10(guesses),
    calc_time: Date.now() - startedAt,
    crack_times_seconds: seconds,
    crack_times_display: inWords(seconds),
    score,
    feedback: { warning, suggestions },
  }
  const make = () => pieces.map((piece) => toMatch(password, piece, call))
  return Object.defineProperty(Object.defineProperty(result, PENDING, { value: { make } }), 'sequence', LAZY_SEQUENCE)
}

module.exports = zxcvbn
