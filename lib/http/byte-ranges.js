'use strict'

// Reads parts of one file from a static server.

/** @import { RemoteLocation, RemoteOptions } from 'leaksieve' */
/** @import { ByteRange } from '../native.js' */

const { toHttpUrl } = require('../arguments.js')
const { codedError } = require('../errors.js')
const { LookupClient, bytesOf } = require('./lookup-client.js')
const { TransientFault } = require('./retry.js')
const { nameOf } = require('./urls.js')

const TRANSIENT_STATUSES = /^(408|429|5..)$/

class ByteRangeClient extends LookupClient {
  #location

  /**
   * @param {RemoteLocation} location
   * @param {RemoteOptions['fetch']} fetch
   * @param {RemoteOptions['timeout']} timeout
   */
  constructor(location, fetch, timeout) {
    super({ fetch, timeout })
    this.#location = location
  }

  /** Where the file is now. */
  async locate() {
    const location = this.#location
    if (typeof location !== 'function') return toHttpUrl(location, "the filter's location")
    const tooSlow = () => codedError('LEAKSIEVE_NETWORK', `the function gave no URL within ${this.timeout} ms`)
    return toHttpUrl(await this.withinTimeout(async () => location(), tooSlow), "what the filter's function gives")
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
  read(url, { start, end }, isRepeat) {
    const headers = { range: `bytes=${start}-${end - 1}`, ...(isRepeat && { 'cache-control': 'no-cache' }) }
    return this.get({ url, headers, name: nameOf(url) }, async (response) => {
      if (response.status !== 206) {
        response.body?.cancel?.().catch(() => {})
        if (response.status === 416) return { bytes: new Uint8Array(), fileBytes: NaN }
        throw refusal(url, response)
      }
      const [, first, last, total] =
        /^bytes (\d+)-(\d+)\/(\d+|\*)$/.exec(response.headers.get('content-range') ?? '') ?? []
      const bytes = await bytesOf(response, end - start)
      if (Number(first) !== start || Number(last) + 1 !== start + bytes.length) {
        throw new TransientFault('the response is not the range that was asked for')
      }
      return { bytes, fileBytes: Number(total) }
    })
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
