'use strict'

// Reads parts of one file from a static server.

/** @import { RemoteLocation, RemoteOptions } from 'leaksieve' */
/** @import { ByteRange } from '../native.js' */

const { toHttpUrl } = require('../arguments.js')
const { codedError } = require('../errors.js')
const { TransientFault, readBody, withRetries } = require('./retry.js')
const { Turnstile } = require('./turnstile.js')

/** Someone is waiting to sign up. */
const PATIENCE = { attempts: 3, firstDelay: 100, maxDelay: 200, maxRetryAfter: 2000 }
const TRANSIENT_STATUSES = /^(408|429|5..)$/
const MAX_IN_FLIGHT = 64

/**
 * For messages: without credentials or a signature.
 *
 * @param {URL} url
 */
const nameOf = (url) => url.origin + url.pathname

/**
 * `fetch` refuses credentials in a URL, so they go in a header.
 *
 * @param {URL} url
 * @returns {{ href: string, headers: Record<string, string> }}
 */
function splitCredentials(url) {
  if (!url.username && !url.password) return { href: url.href, headers: {} }
  // Unlike `decodeURIComponent`, this gives bytes, as `btoa` wants them.
  const authorization = `Basic ${btoa(unescape(`${url.username}:${url.password}`))}`
  return { href: nameOf(url) + url.search, headers: { authorization } }
}

class ByteRangeClient {
  #location
  #fetch
  #turnstile

  /**
   * @param {RemoteLocation} location
   * @param {NonNullable<RemoteOptions['fetch']>} fetch
   * @param {number} timeout
   */
  constructor(location, fetch, timeout) {
    this.#location = location
    this.#fetch = fetch
    this.#turnstile = new Turnstile(MAX_IN_FLIGHT, timeout)
    this.timeout = timeout
  }

  /** Where the file is now. */
  async locate() {
    const location = this.#location
    if (typeof location !== 'function') return toHttpUrl(location, "the filter's location")
    const tooSlow = () => codedError('LEAKSIEVE_NETWORK', `the function gave no URL within ${this.timeout} ms`)
    return toHttpUrl(await this.#withinTimeout(async () => location(), tooSlow), "what the filter's function gives")
  }

  /**
   * Whether `error` is a refusal, as of an expired signature or a deleted version, that another URL could cure.
   *
   * @param {unknown} error
   */
  isWorthAnotherUrl(error) {
    return typeof this.#location === 'function' && refusals.has(Object(error))
  }

  /**
   * @param {URL} url
   * @param {ByteRange} range
   * @param {boolean} isRepeat Whether a cache may have given a stale answer.
   * @returns {Promise<{ bytes: Uint8Array, fileBytes: number }>} Fewer bytes if the file ends sooner. `fileBytes` is
   *   NaN if the server does not say.
   */
  async read(url, range, isRepeat) {
    const tooSlow = () => new TransientFault(`no answer within ${this.timeout} ms`)
    const attempt = () => this.#withinTimeout((signal) => this.#request(url, range, isRepeat, signal), tooSlow)
    try {
      return await withRetries(() => this.#turnstile.run(attempt), PATIENCE)
    } catch (error) {
      if (error instanceof TransientFault) throw codedError('LEAKSIEVE_NETWORK', `${nameOf(url)}: ${error.message}`)
      throw error
    }
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work
   * @param {() => Error} tooSlow
   */
  async #withinTimeout(work, tooSlow) {
    const controller = new AbortController()
    let timer
    // A race, since a user's function may ignore the signal.
    /** @type {Promise<never>} */
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(() => reject(tooSlow()), this.timeout)
    })
    try {
      return await Promise.race([work(controller.signal), timeout])
    } catch (error) {
      controller.abort()
      throw error
    } finally {
      clearTimeout(timer)
    }
  }

  /**
   * @param {URL} url
   * @param {ByteRange} range
   * @param {boolean} isRepeat
   * @param {AbortSignal} signal
   */
  async #request(url, { start, end }, isRepeat, signal) {
    /** @type {(error: unknown) => never} */
    const rethrowSafely = (error) => {
      throw TransientFault.from(error)
    }
    const [fetch, { href, headers }] = [this.#fetch, splitCredentials(url)]
    headers.range = `bytes=${start}-${end - 1}`
    if (isRepeat) headers['cache-control'] = 'no-cache'
    const response = await (async () => fetch(href, { headers, signal }))().catch(rethrowSafely)
    const { status, body } = response
    if (status !== 206 || !body) {
      body?.cancel?.().catch(() => {})
      if (status === 416) return { bytes: new Uint8Array(), fileBytes: NaN }
      throw refusal(url, response)
    }
    const [, first, last, total] =
      /^bytes (\d+)-(\d+)\/(\d+|\*)$/.exec(response.headers.get('content-range') ?? '') ?? []
    const bytes = await readBody(body, end - start).catch(rethrowSafely)
    if (Number(first) !== start || Number(last) + 1 !== start + bytes.length) {
      throw new TransientFault('the response is not the range that was asked for')
    }
    return { bytes, fileBytes: Number(total) }
  }
}

/** @type {WeakSet<Error>} */
const refusals = new WeakSet()

/**
 * @param {URL} url
 * @param {Response} response
 */
function refusal(url, { status, headers }) {
  if (TRANSIENT_STATUSES.test(String(status))) return new TransientFault(`HTTP ${status}`, headers.get('retry-after'))
  if (status === 200) {
    const cure = 'serve the file uncompressed from a server that supports range requests'
    return codedError('LEAKSIEVE_RANGE_UNSUPPORTED', `${nameOf(url)}: the server ignores the Range header; ${cure}`)
  }
  const error = codedError('LEAKSIEVE_NETWORK', `${nameOf(url)}: HTTP ${status}`)
  refusals.add(error)
  return error
}

module.exports = { ByteRangeClient }
