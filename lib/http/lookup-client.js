'use strict'

// Makes the requests that a check waits for, through `fetch`: few at a time, each with a time limit, and soon given up.

const { toPositiveInteger } = require('../arguments.js')
const { codedError } = require('../errors.js')
const { TransientFault, readBody, withRetries } = require('./retry.js')
const { Turnstile } = require('./turnstile.js')
const { credentialsOf, nameOf } = require('./urls.js')

/** Short, because a user is waiting for the answer. */
const PATIENCE = { attempts: 3, firstDelay: 100, maxDelay: 200, maxRetryAfter: 2000 }
const MAX_IN_FLIGHT = 64

class LookupClient {
  #fetch
  #turnstile

  /** @param {Pick<import('leaksieve').RemoteOptions, 'fetch' | 'timeout'>} options */
  constructor({ fetch = (url, init) => globalThis.fetch(url, init), timeout = 5000 }) {
    this.timeout = toPositiveInteger(timeout, 'timeout', 2 ** 31 - 1)
    this.#fetch = fetch
    this.#turnstile = new Turnstile(MAX_IN_FLIGHT, timeout)
  }

  /**
   * @template T
   * @param {{ url: URL, headers: Record<string, string>, name: string }} request Errors begin with `name`.
   * @param {(response: Response) => Promise<T>} read The request is repeated if this throws a `TransientFault`.
   * @returns {Promise<T>}
   */
  async get({ url, headers, name }, read) {
    const fetch = this.#fetch
    /** @param {AbortSignal} signal */
    const request = async (signal) =>
      fetch(nameOf(url) + url.search, { headers: { ...credentialsOf(url), ...headers }, signal })
    const tooSlow = () => new TransientFault(`no answer within ${this.timeout} ms`)
    const attempt = () => this.withinTimeout((signal) => request(signal).then(read, rethrowSafely), tooSlow)
    try {
      return await withRetries(() => this.#turnstile.run(attempt), PATIENCE)
    } catch (error) {
      throw error instanceof TransientFault ? codedError('LEAKSIEVE_NETWORK', `${name}: ${error.message}`) : error
    }
  }

  /**
   * @template T
   * @param {(signal: AbortSignal) => Promise<T>} work Its signal is aborted if it fails, which frees its connection.
   * @param {() => Error} tooSlow
   */
  async withinTimeout(work, tooSlow) {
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
}

/** @type {(error: unknown) => never} */
const rethrowSafely = (error) => {
  throw TransientFault.from(error)
}

/** @param {ReadableStream<Uint8Array>} stream Safari cannot iterate over one. */
async function* chunksOf(stream) {
  const reader = stream.getReader()
  for (let chunk; !(chunk = await reader.read()).done;) yield chunk.value
}

/**
 * @param {Response} response That of node-fetch has a stream of Node's.
 * @param {number} maxBytes
 */
function bytesOf({ body }, maxBytes) {
  return readBody(body?.getReader ? chunksOf(body) : (body ?? []), maxBytes).catch(rethrowSafely)
}

module.exports = { LookupClient, bytesOf }
