'use strict'

/** @import * as api from 'leaksieve' */
/** @typedef {InstanceType<typeof import('../http/byte-ranges.js').ByteRangeClient>} Client */

const { addon } = require('../addon.js')
const { checkOptions, toHttpUrl, toPassword, toPositiveInteger } = require('../arguments.js')
const { codedError, hasCode, invalidArgument } = require('../errors.js')
const { toFilterInfo } = require('./info.js')

const CONSTRUCTOR_KEY = Symbol('RemoteBreachFilter')
/** Reads that disagree are repeated this often, as the file may be replaced between any two requests. */
const ATTEMPTS = 4

/** @typedef {{ header: Uint8Array, layout: import('../native.js').RemoteLayout, info: api.FilterInfo }} Loaded */

/**
 * @param {Client} client
 * @param {Loaded} [known] Kept if the file is still the same.
 * @returns {Promise<Loaded>}
 */
async function load(client, known) {
  const { bytes: header, fileBytes } = await client.read({ start: 0, end: addon.HEADER_BYTES })
  if (known && Buffer.compare(header, known.header) === 0) return known
  const range = addon.RemoteLayout.indexRange(header)
  if (fileBytes && fileBytes !== range.end) {
    throw codedError(
      'LEAKSIEVE_CORRUPT',
      `the filter is damaged: it has ${fileBytes} bytes and should have ${range.end}`,
    )
  }
  const layout = new addon.RemoteLayout(header, (await client.read(range)).bytes)
  return { header, layout, info: toFilterInfo(layout.info()) }
}

/**
 * @template T
 * @param {(isRepeat: boolean) => Promise<T>} read
 * @returns {Promise<T>}
 */
async function untilConsistent(read) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await read(attempt > 1)
    } catch (error) {
      if (attempt === ATTEMPTS || !hasCode(error, 'LEAKSIEVE_CORRUPT')) throw error
    }
  }
}

/** @implements {api.RemoteBreachFilter} */
class RemoteBreachFilter {
  #client
  #loaded
  /** @type {Promise<Loaded> | undefined} */
  #reloading

  /**
   * @param {symbol} key
   * @param {Client} client
   * @param {Loaded} loaded
   */
  constructor(key, client, loaded) {
    if (key !== CONSTRUCTOR_KEY) throw invalidArgument('use RemoteBreachFilter.open()')
    this.#client = client
    this.#loaded = loaded
  }

  /** @type {typeof api.RemoteBreachFilter.open} */
  static async open(url, options = {}) {
    checkOptions(options, { timeout: 'number', fetch: 'function' })
    const timeout = toPositiveInteger(options.timeout ?? 5000, 'timeout', 2 ** 31 - 1)
    const { ByteRangeClient } = require('../http/byte-ranges.js')
    const client = new ByteRangeClient(toHttpUrl(url, "the filter's location"), options.fetch ?? fetch, timeout)
    return new RemoteBreachFilter(CONSTRUCTOR_KEY, client, await untilConsistent(() => load(client)))
  }

  get info() {
    return this.#loaded.info
  }

  /**
   * A page's checksums hold only in the file that the index came from, which is how a replacement shows.
   *
   * @param {api.Password} password
   */
  async isLeakedAsync(password) {
    // Bytes are copied, as the caller may reuse them while we wait.
    const copy = toPassword(password).slice()
    return untilConsistent(async (isRepeat) => {
      const { layout } = isRepeat ? await this.#reload() : this.#loaded
      return layout.answer(copy, (await this.#client.read(layout.pageRange(copy))).bytes)
    })
  }

  /** Lookups that notice a replacement together share one reload. */
  #reload() {
    return (this.#reloading ??= load(this.#client, this.#loaded)
      .then((loaded) => (this.#loaded = loaded))
      .finally(() => (this.#reloading = undefined)))
  }
}

module.exports = { RemoteBreachFilter }
