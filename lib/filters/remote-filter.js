'use strict'

/** @import * as api from 'leaksieve' */
/** @import { RemoteLayout } from '../binding.js' */
/** @typedef {InstanceType<typeof import('../http/byte-ranges.js').ByteRangeClient>} Client */

const { checkOptions, toPassword } = require('../arguments.js')
const { hasCode, invalidArgument } = require('../errors.js')
const { binding } = require('../host.js')
const { backends } = require('./backends.js')
const { requireCounts, toFilterInfo } = require('./info.js')

const CONSTRUCTOR_KEY = Symbol('RemoteBreachFilter')
/** Reads that disagree are repeated this often, as the file may be replaced between any two requests. */
const ATTEMPTS = 4

/**
 * One version of the file, and where it was found.
 *
 * @typedef {{ url: URL, header: Uint8Array, layout: RemoteLayout, info: api.FilterInfo }} Loaded
 */

/**
 * @param {Client} client
 * @param {boolean} allowPartial
 * @param {boolean} isRepeat
 * @param {Loaded} [known] Kept if the file is still the same.
 * @returns {Promise<Loaded>}
 */
async function load(client, allowPartial, isRepeat, known) {
  const url = await client.locate()
  const { bytes: header, fileBytes } = await client.read(url, { start: 0, end: binding.headerBytes() }, isRepeat)
  if (known?.header.every((byte, index) => byte === header[index])) return { ...known, url }
  const range = binding.RemoteLayout.locateIndex(header, fileBytes, allowPartial, known?.header)
  const layout = new binding.RemoteLayout(header, (await client.read(url, range, isRepeat)).bytes)
  return { url, header, layout, info: toFilterInfo(layout.info()) }
}

/**
 * Repeats `read` after a failure that a replaced file explains, and once after one that an expired URL does.
 *
 * @template T
 * @param {Client} client
 * @param {(isRepeat: boolean) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function untilConsistent(client, read) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read(attempt > 1)
    } catch (error) {
      const mayMend = hasCode(error, 'LEAKSIEVE_CORRUPT') || (attempt === 1 && client.isWorthAnotherUrl(error))
      if (attempt === ATTEMPTS || !mayMend) throw error
    }
  }
}

/** @implements {api.RemoteBreachFilter} */
class RemoteBreachFilter {
  #client
  #loaded
  #allowPartial
  /** @type {{ done: Promise<Loaded>, sharedUntil: number } | undefined} */
  #reloading

  /**
   * @param {symbol} key
   * @param {Client} client
   * @param {Loaded} loaded
   * @param {boolean} allowPartial
   */
  constructor(key, client, loaded, allowPartial) {
    if (key !== CONSTRUCTOR_KEY) throw invalidArgument('use RemoteBreachFilter.open()')
    this.#client = client
    this.#loaded = loaded
    this.#allowPartial = allowPartial
    backends.set(this, { describe: () => this.info, sight: (value, isHash) => this.#lookUp(value, isHash, true) })
  }

  /** @type {typeof api.RemoteBreachFilter.open} */
  static async open(url, options = {}) {
    checkOptions(options, { timeout: 'number', fetch: 'function', allowPartial: 'boolean' })
    const { allowPartial = false } = options
    const { ByteRangeClient } = require('../http/byte-ranges.js')
    const client = new ByteRangeClient(url, options.fetch, options.timeout)
    const loaded = await untilConsistent(client, (isRepeat) => load(client, allowPartial, isRepeat))
    return new RemoteBreachFilter(CONSTRUCTOR_KEY, client, loaded, allowPartial)
  }

  get info() {
    return this.#loaded.info
  }

  /** @param {api.Password} password */
  async isLeakedAsync(password) {
    return (await this.#lookUp(toPassword(password), false, false)) !== 0
  }

  /** @param {api.Password} password */
  async countAsync(password) {
    requireCounts(this.info)
    return this.#lookUp(toPassword(password), false, true)
  }

  /**
   * A page's checksums hold only in the file that the index came from, which is how a replacement shows.
   *
   * @param {string | Uint8Array} value
   * @param {boolean} isHash
   * @param {boolean} withCount
   * @returns {Promise<number>}
   */
  #lookUp(value, isHash, withCount) {
    // Bytes are copied, as the caller may reuse them while we wait.
    const copy = value.slice()
    let loaded = this.#loaded
    return untilConsistent(this.#client, async (isRepeat) => {
      if (isRepeat) loaded = await this.#replacementOf(loaded)
      for (const responses = []; ;) {
        const step = loaded.layout.step(copy, isHash, withCount, responses)
        if (typeof step === 'number') return step
        responses.push((await this.#client.read(loaded.url, step, isRepeat)).bytes)
      }
    })
  }

  /**
   * Lookups that notice a replacement together share one reload, though not for ever: an edge runtime drops the work
   * of a cancelled request without settling it.
   *
   * @param {Loaded} stale
   */
  async #replacementOf(stale) {
    if (this.#loaded !== stale) return this.#loaded
    if (this.#reloading && Date.now() < this.#reloading.sharedUntil) return this.#reloading.done
    const done = load(this.#client, this.#allowPartial, true, stale)
    this.#reloading = { done, sharedUntil: Date.now() + this.#client.timeout }
    try {
      return (this.#loaded = await done)
    } finally {
      this.#reloading = undefined
    }
  }
}

module.exports = { RemoteBreachFilter }
