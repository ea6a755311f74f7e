'use strict'

// Reads the values of flags.

const { InvalidArgumentError } = require('commander')

/** @param {string} text */
function parseRate(text) {
  const power = /^2\^(-\d+)$/.exec(text)
  const rate = power ? 2 ** Number(power[1]) : text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text)
  if (Number.isNaN(rate)) throw new InvalidArgumentError('Give a rate such as 0.0001, 0.01% or 2^-16.')
  return rate
}

/** @param {string} text */
function parseInteger(text) {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.')
  return Number(text)
}

/**
 * For a flag whose earlier value would otherwise be dropped without a word.
 *
 * @param {string} value
 * @param {string} [earlier]
 */
function onlyOnce(value, earlier) {
  if (earlier !== undefined) throw new InvalidArgumentError('Give this flag only once.')
  return value
}

/** @type {(value: string, earlier?: string[]) => string[]} */
const collect = (value, earlier = []) => [...earlier, value]

/**
 * Someone may type a password as an argument, so what is not understood is not repeated.
 *
 * @param {string} advice
 * @returns {import('commander').OutputConfiguration}
 */
const withoutEcho = (advice) => ({
  outputError: (text, write) => write(/^error: (unknown|too many)/.test(text) ? `error: ${advice}\n` : text),
})

module.exports = { collect, onlyOnce, parseInteger, parseRate, withoutEcho }
