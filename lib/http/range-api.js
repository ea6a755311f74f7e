'use strict'

// A client of the Pwned Passwords range API.

const { unescape } = require('node:querystring')
const { setTimeout: sleep } = require('node:timers/promises')
// By its file, as Bun answers the bare name with a stub of its own.
const { EnvHttpProxyAgent } = require('undici/index.js')
const { version } = require('../../package.json')
const { addon } = require('../addon.js')
const { codedError, hasCode } = require('../errors.js')
const { TransientFault, readBody, withRetries } = require('./retry.js')

/** `stall` is the longest silence, and `deadline` the longest that a trickling body may take. */
const PATIENCE = {
  attempts: 8,
  firstDelay: 250,
  maxDelay: 8000,
  maxRetryAfter: 600_000,
  stall: 10_000,
  deadline: 60_000,
}

/** @param {number} range */
const rangeName = (range) => range.toString(16).toUpperCase().padStart(5, '0')

class RangeApi {
  #agent
  #url
  #headers
  #patience
  #signal
  /** A server that asks one request to wait means all of them. */
  #pausedUntil = 0

  /**
   * @param {URL} url
   * @param {AbortSignal} signal Ends all requests.
   * @param {typeof PATIENCE} [patience]
   */
  constructor(url, signal, patience = PATIENCE) {
    const { stall } = patience
    this.#agent = new EnvHttpProxyAgent({
      connectTimeout: stall,
      headersTimeout: stall,
      bodyTimeout: stall,
      proxyTunnel: false,
    })
    this.#url = { origin: url.origin, base: url.pathname.replace(/\/+$/, ''), query: url.search }
    const credentials = Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64')
    this.#headers = {
      'user-agent': `leaksieve/${version}`,
      'accept-encoding': 'gzip',
      ...(url.username && { authorization: `Basic ${credentials}` }),
    }
    this.#patience = patience
    this.#signal = signal
    signal.addEventListener('abort', () => void this.#agent.destroy().catch(() => {}))
  }

  /**
   * Fetches a range until `accept` takes its body. The body is as it was sent: the addon unpacks it, off this thread.
   *
   * @template T
   * @param {number} range
   * @param {(body: Uint8Array, contentMd5: Uint8Array | undefined) => Promise<T>} accept
   * @returns {Promise<T>}
   */
  async fetch(range, accept) {
    const attempt = async () => {
      const pause = this.#pausedUntil - performance.now()
      if (pause > 0) await sleep(pause, undefined, { signal: this.#signal })
      const { body, contentMd5 } = await this.#request(range).catch((error) => {
        throw TransientFault.from(error)
      })
      return accept(body, contentMd5).catch((error) => {
        throw hasCode(error, 'LEAKSIEVE_BAD_INPUT') ? new TransientFault(error.message.split(';')[0]) : error
      })
    }
    return withRetries(attempt, this.#patience, this.#signal).catch((error) => {
      if (!(error instanceof TransientFault)) throw error
      throw codedError(
        'LEAKSIEVE_NETWORK',
        `range ${rangeName(range)} from ${this.#url.origin} keeps failing: ${error.message}. ` +
          'The output is untouched; run the same command later to resume.',
      )
    })
  }

  /** @param {number} range */
  async #request(range) {
    const { origin, base, query } = this.#url
    const path = `${base}/range/${rangeName(range)}${query}`
    const { statusCode, headers, body } = await this.#agent.request({
      origin,
      path,
      method: 'GET',
      headers: this.#headers,
    })
    const deadline = setTimeout(
      () => body.destroy(new TransientFault('the response is too slow')),
      this.#patience.deadline,
    )
    try {
      if (statusCode !== 200) {
        await body.dump()
        const fault = new TransientFault(`HTTP ${statusCode}`, headers['retry-after'])
        this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + fault.retryAfter)
        throw fault
      }
      const bytes = await readBody(body, addon.MAX_RANGE_BYTES)
      // Rows have no terminator, so without one of these a body cut at a row's end would look whole.
      if (
        !['content-length', 'transfer-encoding', 'content-md5'].some((name) => name in headers) &&
        headers['content-encoding'] !== 'gzip'
      ) {
        throw new TransientFault('the response has no Content-Length, so it may be cut short')
      }
      const contentMd5 = headers['content-md5']
      return { body: bytes, contentMd5: contentMd5 ? Buffer.from(String(contentMd5), 'base64') : undefined }
    } finally {
      clearTimeout(deadline)
    }
  }
}

module.exports = { PATIENCE, RangeApi }
