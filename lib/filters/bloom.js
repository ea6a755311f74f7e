'use strict'

/** @import * as api from 'leaksieve' */

const { toBytes, toPassword } = require('../arguments.js')
const { codedError, invalidArgument } = require('../errors.js')
const { binding } = require('../host.js')
const { backends } = require('./backends.js')

/** The most that a Buffer holds on every supported Node.js: 3.5 billion passwords at 1%. */
const MAX_BYTES = 2 ** 32

/**
 * @param {unknown} value
 * @returns {number}
 */
const toNumber = (value) => (typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN)

/** @implements {api.PasswordBloomFilter} */
class PasswordBloomFilter {
  #bits
  #add
  #has

  constructor(expectedItems = 10_000_000, falsePositiveRate = 0.01) {
    const [items, rate] = [toNumber(expectedItems), toNumber(falsePositiveRate)]
    if (!(items > 0)) throw invalidArgument('expectedItems must be a number above 0', RangeError)
    if (!(rate > 0 && rate < 1)) throw invalidArgument('falsePositiveRate must be above 0 and below 1', RangeError)

    this.n = expectedItems
    this.p = falsePositiveRate
    // Rust's logarithm differs from V8's in the last place, and an m that is off by one finds nothing.
    this.m = Math.ceil(-(items * Math.log(rate)) / Math.log(2) ** 2)
    this.k = Math.round((this.m / items) * Math.log(2))
    if (this.m > MAX_BYTES * 8) {
      throw invalidArgument('the filter would be over 4 GiB, too large to allocate; use a BreachFilter', RangeError)
    }
    if (!(this.k > 0)) {
      throw invalidArgument('falsePositiveRate is so high that every password would count as leaked', RangeError)
    }
    if (this.k > 2 ** 16) throw invalidArgument('expectedItems is too close to 0', RangeError)
    for (const name of ['n', 'p', 'm', 'k']) Object.defineProperty(this, name, { writable: false })

    const handle = new binding.BloomHandle(this.m, this.k, items)
    const { bits, add, has } = handle.parts()
    this.#bits = bits
    this.#add = add
    this.#has = has
    backends.set(this, { handle, sight: (password) => (has(password) ? -1 : 0) })
  }

  /** @returns {Buffer} */
  get bitArray() {
    if (this.#bits) return this.#bits
    const cause = "this runtime does not let a Buffer share the addon's memory, so bitArray cannot be read or loaded"
    throw codedError('LEAKSIEVE_NO_BINARY', `${cause}; add the passwords, or use a BreachFilter`)
  }

  /** @param {Uint8Array} bits */
  set bitArray(bits) {
    const bytes = toBytes(bits, 'bitArray must be a Buffer')
    const expected = Math.ceil(this.m / 8)
    if (bytes.length !== expected) {
      const cure = 'create the filter with the arguments that the bits were made with'
      throw invalidArgument(`bitArray must have ${expected} bytes, not ${bytes.length}; ${cure}`, RangeError)
    }
    this.bitArray.set(bytes)
  }

  /** @param {api.Password} password */
  add(password) {
    this.#add(toPassword(password))
  }

  /** @param {api.Password} password */
  isLeaked(password) {
    return this.#has(toPassword(password))
  }
}

module.exports = { PasswordBloomFilter }
