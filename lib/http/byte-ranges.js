'use strict'

// Reads parts of one file from a static server.

/** @import { RemoteOptions } from 'leaksieve' */
/** @import { ByteRange } from '../native.js' */

const { codedError } = require('../errors.js')
const { TransientFault, readBody, withRetries } = require('./retry.js')

/** Someone is waiting to sign up. */
const PATIENCE = { attempts: 3, firstDelay: 100, maxDelay: 200, maxRetryAfter: 2000 }
const TRANSIENT_STATUSES = /^(408|429|5..)$/

class ByteRangeClient {
  #url
  #fetch
  #timeout

  /**
   * @param {URL} url
   * @param {NonNullable<RemoteOptions['fetch']>} fetch
   * @param {number} timeout
   */
  constructor(url, fetch, timeout) {
    this.#url = url.href
    this.#fetch = fetch
    this.#timeout = timeout
    /** For messages: without credentials or a signature. */
    this.name = url.origin + url.pathname
  }

  /**
   * @param {ByteRange} range
   * @returns {Promise<{ bytes: Uint8Array, fileBytes: number }>} Fewer bytes if the file ends sooner. `fileBytes` is
   *   NaN if the server does not say.
   */
  async read(range) {
    try {
      return await withRetries(() => this.#attempt(range), PATIENCE)
    } catch (error) {
      if (error instanceof TransientFault) throw codedError('LEAKSIEVE_NETWORK', `${this.name}: ${error.message}`)
      throw error
    }
  }

  /** @param {ByteRange} range */
  async #attempt(range) {
    const controller = new AbortController()
    let timer
    // A race, since a user's fetch may ignore the signal.
    /** @type {Promise<never>} */
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new TransientFault(`no answer within ${this.#timeout} ms`)), this.#timeout)
    })
    try {
      return await Promise.race([this.#request(range, controller.signal), timeout])
    } catch (error) {
      controller.abort()
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  /**
   * @param {ByteRange} range
   * @param {AbortSignal} signal
   */
  async #request({ start, end }, signal) {
    /** @type {(error: unknown) => never} */
    const rethrowSafely = (error) => {
      throw TransientFault.from(error)
    }
    const [fetch, headers] = [this.#fetch, { range: `bytes=${start}-${end - 1}` }]
    const response = await (async () => fetch(this.#url, { headers, signal }))().catch(rethrowSafely)
    const { status, body } = response
    if (status !== 206 || !body) {
      body?.cancel?.().catch(() => {})
      if (status === 416) return { bytes: new Uint8Array(), fileBytes: NaN }
      throw this.#refusal(response)
    }
    const [, first, last, total] =
      /^bytes (\d+)-(\d+)\/(\d+|\*)$/.exec(response.headers.get('content-range') ?? '') ?? []
    const bytes = await readBody(body, end - start).catch(rethrowSafely)
    if (Number(first) !== start || Number(last) + 1 !== start + bytes.length) {
      throw new TransientFault('the response is not the range that was asked for')
    }
    return { bytes, fileBytes: Number(total) }
  }

  /** @param {Response} response */
  #refusal({ status, headers }) {
    if (TRANSIENT_STATUSES.test(String(status))) return new TransientFault(`HTTP ${status}`, headers.get('retry-after'))
    if (status !== 200) return codedError('LEAKSIEVE_NETWORK', `${this.name}: HTTP ${status}`)
    const cure = 'serve the file uncompressed from a server that supports range requests'
    return codedError('LEAKSIEVE_RANGE_UNSUPPORTED', `${this.name}: the server ignores the Range header; ${cure}`)
  }
}

module.exports = { ByteRangeClient }
