'use strict'

/** @import * as api from 'leaksieve' */

/** The numbers of verdicts with a count start here. There are too many of those to keep. */
const FIRST_COUNTED = 256

/** Turns Rust's numbers and keys into a checker's verdicts and sentences in one locale, and asks for each only once. */
class Wording {
  #handle
  #locale
  /** @type {api.Verdict[]} */
  #verdicts = []
  /** @type {Map<string, api.Strength['advice']>} By their keys together. */
  #advice = new Map()

  /**
   * @param {import('../binding.js').CheckerHandle} handle
   * @param {string} locale
   */
  constructor(handle, locale) {
    this.#handle = handle
    this.#locale = locale
  }

  /**
   * @param {any} number Rust refuses any that is not a verdict's.
   * @returns {api.Verdict}
   */
  verdict(number) {
    const verdict = this.#verdicts[number] ?? JSON.parse(this.#handle.verdict(number ?? NaN, this.#locale))
    if (number < FIRST_COUNTED) this.#verdicts[number] = verdict
    return { ...verdict }
  }

  /**
   * @param {[verdict: number, score: api.Strength['score'], guesses: number, endsAndKinds: any[], keys: string]} parts
   * @returns {api.Strength}
   */
  strength([verdict, score, guesses, endsAndKinds, keys]) {
    const pieces = []
    for (let at = 0; at < endsAndKinds.length; at += 2) {
      pieces.push({ start: at === 0 ? 0 : endsAndKinds[at - 2], end: endsAndKinds[at], kind: endsAndKinds[at + 1] })
    }
    const advice = (this.#advice.get(keys) ?? this.#learnAdvice(keys)).map(({ key, text }) => ({ key, text }))
    return { verdict: this.verdict(verdict), score, guesses, pieces, advice }
  }

  /** @param {string} keys A space follows each. */
  #learnAdvice(keys) {
    const advice = keys
      .split(' ')
      .slice(0, -1)
      .map((key) => ({ key, text: this.#handle.sentence(key, this.#locale) }))
    this.#advice.set(keys, advice)
    return advice
  }
}

module.exports = { Wording }
