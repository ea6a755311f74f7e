'use strict'

// Calls into the WebAssembly module, in the way that crates/wasm/src/host.rs expects.

const { codedError } = require('../errors.js')

/** @typedef {Record<string, (...parameters: (number | boolean)[]) => number>} Exports */

const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

class Instance {
  #memory
  /** @type {Error | undefined} */
  #failure
  /** @type {any[]} What the last call gave besides its number. */
  emitted = []

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, Function>} imports Besides those for passing values.
   */
  constructor(module, imports) {
    const host = {
      ...imports,
      emit_number: (/** @type {number} */ number) => void this.emitted.push(number),
      emit_text: (/** @type {number} */ start, /** @type {number} */ length) =>
        void this.emitted.push(decoder.decode(this.#view(start, length))),
      fail: () => void (this.#failure = codedError(this.emitted.at(-2), this.emitted.at(-1))),
    }
    const { exports } = new WebAssembly.Instance(module, { host })
    this.exports = /** @type {Exports} */ (exports)
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory)
  }

  /**
   * @param {string} name
   * @param {(string | Uint8Array)[]} values
   * @param {(number | boolean)[]} parameters
   * @returns {number}
   */
  call(name, values, ...parameters) {
    for (const value of values) this.#push(value)
    this.emitted = []
    this.#failure = undefined
    let result
    try {
      result = this.exports[name](...parameters)
    } catch (cause) {
      throw codedError('LEAKSIEVE_INTERNAL', 'leaksieve failed internally; please report this as a bug', { cause })
    }
    if (this.#failure) throw this.#failure
    return result
  }

  /** @param {string | Uint8Array} value */
  #push(value) {
    const capacity = typeof value === 'string' ? 3 * value.length : value.length
    const start = this.exports.push_argument(Math.min(capacity, 2 ** 32 - 1))
    if (start === 0) throw codedError('LEAKSIEVE_IO', `cannot allocate ${capacity} bytes`)
    if (capacity === 0) return
    if (typeof value !== 'string') this.#view(start, capacity).set(value)
    else this.exports.trim_argument(encoder.encodeInto(value, this.#view(start, capacity)).written)
  }

  /**
   * @param {number} start Signed, as WebAssembly gives it.
   * @param {number} length
   */
  #view(start, length) {
    return new Uint8Array(this.#memory.buffer, start >>> 0, length)
  }
}

module.exports = { Instance }
