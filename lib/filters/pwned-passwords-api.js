'use strict'

/** @import * as api from 'leaksieve' */

const { checkOptions, toHttpUrl, toPassword } = require('../arguments.js')
const { binding, hasNoList } = require('../host.js')
const { LookupClient, bytesOf } = require('../http/lookup-client.js')
const { DEFAULT_API_URL, MAX_RANGE_BYTES, rangeUrl, requireKnownLength } = require('../http/range-protocol.js')
const { TransientFault } = require('../http/retry.js')
const { backends } = require('./backends.js')
const { BreachFilter } = require('./breach-filter.js')

/** @param {Response} response */
async function readRange(response) {
  const { status, headers, type } = response
  if (status !== 200) throw new TransientFault(`HTTP ${status}`, headers.get('retry-after'))
  const body = await bytesOf(response, MAX_RANGE_BYTES)
  // Padding comes after the last row, so it shows the end too. Only a "basic" response has all its headers.
  const endsWithPadding = /:0\s*$/.test(String.fromCharCode(...body.subarray(-4)))
  if (type === 'basic' && !endsWithPadding) requireKnownLength((name) => headers.has(name))
  return body
}

/** @param {string | null} base64 */
const decode = (base64) => (base64 ? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) : undefined)

/** @implements {api.PwnedPasswordsApi} */
class PwnedPasswordsApi {
  #url
  #client

  /** @param {api.PwnedPasswordsApiOptions} [options] */
  constructor(options = {}) {
    checkOptions(options, { apiUrl: 'any', timeout: 'number', fetch: 'function' })
    this.#url = toHttpUrl(options.apiUrl ?? DEFAULT_API_URL, 'the API URL')
    this.#client = new LookupClient(options)
    backends.set(this, {
      describe: () => ({ hash: 'sha1', counts: true, minCount: 1, isOnline: true }),
      sight: (value, isHash, /** @type {api.HashKind} */ hash = 'sha1') => this.#count(value, isHash, hash),
    })
  }

  /** @param {api.Password} password */
  async isLeakedAsync(password) {
    if (!hasNoList && BreachFilter.builtin().isLeaked(password)) return true
    return (await this.countAsync(password)) > 0
  }

  /** @param {api.Password} password */
  async countAsync(password) {
    // Bytes are copied, as the caller may reuse them while we wait.
    return this.#count(toPassword(password).slice(), false, 'sha1')
  }

  /**
   * @param {string | Uint8Array} value
   * @param {boolean} isHash
   * @param {api.HashKind} hash
   * @returns {Promise<number>}
   */
  async #count(value, isHash, hash) {
    const url = rangeUrl(this.#url, binding.rangePrefix(value, isHash, hash), hash)
    // The service wants a User-Agent. A browser sends its own, and CORS would have to allow any other.
    const headers = { 'add-padding': 'true', ...(globalThis.location === undefined && { 'user-agent': 'leaksieve' }) }
    // Errors name the origin alone, since the path holds a part of the password's hash.
    return this.#client.get({ url, headers, name: url.origin }, async (response) => {
      const body = await readRange(response)
      try {
        return binding.countInRange(value, isHash, hash, body, decode(response.headers.get('content-md5')))
      } catch (error) {
        throw new TransientFault(Object(error).message)
      }
    })
  }
}

module.exports = { PwnedPasswordsApi }
