'use strict'

// The download's client of the Pwned Passwords range API. It is more patient than a check, and follows proxies.

/** @import { HashKind } from 'leaksieve' */

const { setTimeout: sleep } = require('node:timers/promises')
const { version } = require('../../package.json')
const { codedError, hasCode } = require('../errors.js')
const { createAgent, proxyStatusOf } = require('./proxy.js')
const { MAX_RANGE_BYTES, rangeUrl, requireKnownLength } = require('./range-protocol.js')
const { TransientFault, readBody, withRetries } = require('./retry.js')
const { credentialsOf } = require('./urls.js')

const PATIENCE = {
  attempts: 8,
  firstDelay: 250,
  maxDelay: 8000,
  /** The longest that a server may ask one range to wait, in all. */
  maxRetryAfter: 600_000,
  /** The longest silence. */
  stall: 10_000,
  /** The longest that one trickling body may take. */
  deadline: 60_000,
  /** A range is not asked for again once its requests have taken this long. */
  rangeDeadline: 120_000,
}
const PROXY_AUTHENTICATION_REQUIRED = 407

/** @param {number} range */
const rangeName = (range) => range.toString(16).toUpperCase().padStart(5, '0')

class RangeApi {
  #agent
  #url
  #hash
  #headers
  #patience
  #signal
  /** A Retry-After on any response pauses all requests. */
  #pausedUntil = 0
  /**
   * What holds up each range that is under way.
   *
   * @type {Map<number, string>}
   */
  #holdups = new Map()
  /** @type {number | undefined} The range that most recently arrived whole. */
  lastAnswered

  /**
   * @param {URL} url
   * @param {HashKind} hash
   * @param {AbortSignal} signal Ends all requests.
   * @param {typeof PATIENCE} [patience]
   */
  constructor(url, hash, signal, patience = PATIENCE) {
    this.#agent = createAgent(patience.stall)
    this.#url = url
    this.#hash = hash
    this.#headers = { 'user-agent': `leaksieve/${version}`, 'accept-encoding': 'gzip', ...credentialsOf(url) }
    this.#patience = patience
    this.#signal = signal
    signal.addEventListener('abort', () => void this.#agent.destroy().catch(() => {}))
  }

  /**
   * Fetches a range until `parse` takes its body. The body is as it was sent: the addon unpacks it, off this thread.
   *
   * @template T
   * @param {number} range
   * @param {(body: Uint8Array, contentMd5: Uint8Array | undefined) => Promise<T>} parse
   * @returns {Promise<T>}
   */
  async fetch(range, parse) {
    const { maxRetryAfter, rangeDeadline } = this.#patience
    let [spent, askedToWait] = [0, 0]
    const attempt = async () => {
      const pause = this.#pausedUntil - performance.now()
      if (pause > 0) await sleep(pause, undefined, { signal: this.#signal })
      const began = performance.now()
      try {
        const { body, contentMd5 } = await this.#request(range)
        const parsed = await parse(body, contentMd5)
        this.lastAnswered = range
        return parsed
      } catch (error) {
        const fault = hasCode(error, 'LEAKSIEVE_BAD_INPUT') ? new TransientFault(error.message) : error
        if (!(fault instanceof TransientFault)) throw fault
        this.#holdups.set(range, `to be tried again (${fault.message})`)
        spent += performance.now() - began
        askedToWait += fault.retryAfter
        if (spent >= rangeDeadline || askedToWait > maxRetryAfter) throw this.#givenUp(range, fault)
        this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + fault.retryAfter)
        throw fault
      }
    }
    try {
      this.#holdups.set(range, 'which has not been answered')
      return await withRetries(attempt, this.#patience, this.#signal)
    } catch (error) {
      throw error instanceof TransientFault ? this.#givenUp(range, error) : error
    } finally {
      this.#holdups.delete(range)
    }
  }

  /**
   * Repeats `attempt`, as patiently as a request, for as long as it names a range whose response is bad.
   *
   * @param {() => Promise<{ range: number, cause: string } | undefined>} attempt
   */
  async retryWhileBad(attempt) {
    let range = -1
    const attemptOrThrow = async () => {
      this.#holdups.delete(range)
      const bad = await attempt()
      if (!bad) return
      range = bad.range
      this.#holdups.set(range, `to be tried again (${bad.cause})`)
      throw new TransientFault(bad.cause)
    }
    await withRetries(attemptOrThrow, this.#patience, this.#signal).catch((error) => {
      throw error instanceof TransientFault ? this.#givenUp(range, error) : error
    })
  }

  /** @returns {string | undefined} What the download waits for, in words. */
  describeWait() {
    const pause = Math.ceil((this.#pausedUntil - performance.now()) / 1000)
    if (pause > 0) return `${pause} s more, as the server asked (Retry-After)`
    if (this.#holdups.size === 0) return undefined
    const range = Math.min(...this.#holdups.keys())
    return `range ${rangeName(range)}, ${this.#holdups.get(range)}`
  }

  /**
   * @param {number} range
   * @param {Error} fault
   */
  #givenUp(range, fault) {
    const cause = `range ${rangeName(range)} from ${this.#url.origin} keeps failing: ${fault.message}`
    /** @param {string} option */
    const cure = (option) =>
      'the output is untouched. Repeat the download later to resume it. ' +
      `If other ranges are answered, ${option} goes on now and marks the filter partial`
    const error = codedError('LEAKSIEVE_NETWORK', `${cause}; ${cure('allowPartial: true')}`)
    return Object.defineProperty(error, 'advice', { value: { cause, cure: cure('{allowPartial=true}') } })
  }

  /** @param {number} range */
  async #request(range) {
    const { origin, pathname, search } = rangeUrl(this.#url, rangeName(range), this.#hash)
    const path = pathname + search
    /** @type {NodeJS.Timeout | undefined} */
    let deadline
    try {
      const response = await this.#agent.request({ origin, path, method: 'GET', headers: this.#headers })
      this.#holdups.set(range, 'which is arriving slowly')
      const tooSlow = () => response.body.destroy(new TransientFault('the response is too slow'))
      deadline = setTimeout(tooSlow, this.#patience.deadline)
      return await readResponse(response)
    } catch (error) {
      const proxyStatus = proxyStatusOf(error)
      if (proxyStatus === PROXY_AUTHENTICATION_REQUIRED) {
        throw codedError(
          'LEAKSIEVE_NETWORK',
          'the proxy wants a user name and password, or refuses those it was given (HTTP 407); ' +
            'put them in HTTPS_PROXY or HTTP_PROXY, as in http://user:password@proxy.example.com:3128',
        )
      }
      throw proxyStatus ? new TransientFault(`the proxy answers HTTP ${proxyStatus}`) : TransientFault.from(error)
    } finally {
      clearTimeout(deadline)
    }
  }
}

/** @param {import('undici').Dispatcher.ResponseData} response */
async function readResponse({ statusCode, headers, body }) {
  if (statusCode !== 200) {
    await body.dump()
    throw new TransientFault(`HTTP ${statusCode}`, headers['retry-after'])
  }
  const bytes = await readBody(body, MAX_RANGE_BYTES)
  // A gzip that is cut fails to unpack.
  if (headers['content-encoding'] !== 'gzip') requireKnownLength((name) => name in headers)
  const contentMd5 = headers['content-md5']
  return { body: bytes, contentMd5: contentMd5 ? Buffer.from(String(contentMd5), 'base64') : undefined }
}

module.exports = { PATIENCE, RangeApi, rangeName }
