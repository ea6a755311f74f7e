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
  /** @type {Record<string, string>} */
  #sentences = {}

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
   * @param {Omit<api.Strength, 'verdict' | 'advice'> & { verdict: number, advice: string[] }} strength
   * @returns {api.Strength}
   */
  strength({ verdict, score, guesses, pieces, advice }) {
    /** @param {string} key */
    const withText = (key) => ({ key, text: (this.#sentences[key] ??= this.#handle.sentence(key, this.#locale)) })
    return { verdict: this.verdict(verdict), score, guesses, pieces, advice: advice.map(withText) }
  }
}

module.exports = { Wording }
