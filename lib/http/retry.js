'use strict'

// It runs in browsers too, so it uses nothing of Node's.

const { sleep } = require('../sleep.js')

/**
 * @typedef {object} Patience
 * @property {number} attempts
 * @property {number} firstDelay Milliseconds, doubled after each attempt.
 * @property {number} maxDelay
 * @property {number} maxRetryAfter A server that asks for a longer wait is given up on.
 */

/** A failed request that may succeed if it is repeated. Its message is safe to show. */
class TransientFault extends Error {
  /**
   * @param {string} message
   * @param {unknown} [retryAfter] The header: seconds or a date.
   */
  constructor(message, retryAfter) {
    super(message)
    const text = String(retryAfter)
    /** Milliseconds. */
    this.retryAfter = Math.max(0, (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0)
    if (this.retryAfter > 0) this.message += `, asking to wait ${Math.ceil(this.retryAfter / 1000)} s`
  }

  /**
   * Keeps only the kind of a client's error. Its message may repeat a signed URL.
   *
   * @param {unknown} error
   */
  static from(error) {
    if (error instanceof TransientFault) return error
    const { code, cause, name } = Object(error)
    const kind = [cause?.code, code, name].find((text) => typeof text === 'string' && /^\w+$/.test(text))
    return new TransientFault(kind === 'TimeoutError' ? 'the request timed out' : `the request failed (${kind})`)
  }
}

/**
 * Repeats `attempt` while it throws a `TransientFault`, and in the end throws the last.
 *
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {Patience} patience
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
async function withRetries(attempt, { attempts, firstDelay, maxDelay, maxRetryAfter }, signal) {
  for (let failures = 1; ; failures++) {
    try {
      return await attempt()
    } catch (error) {
      if (!(error instanceof TransientFault) || failures === attempts || error.retryAfter > maxRetryAfter) throw error
      // The random share keeps requests that failed together from returning together.
      const backOff = Math.min(maxDelay, firstDelay * 2 ** (failures - 1)) * (0.5 + Math.random() / 2)
      await sleep(error.retryAfter + backOff, signal)
    }
  }
}

/**
 * Reads a body, and stops at once if it is longer than it may be.
 *
 * @param {AsyncIterable<Uint8Array> | Iterable<Uint8Array>} body
 * @param {number} maxBytes
 */
async function readBody(body, maxBytes) {
  const chunks = []
  let length = 0
  for await (const chunk of body) {
    length += chunk.length
    if (length > maxBytes) throw new TransientFault(`the response is over ${maxBytes} bytes`)
    chunks.push(chunk)
  }
  if (chunks.length === 1) return chunks[0]
  const bytes = new Uint8Array(length)
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0)
  return bytes
}

module.exports = { TransientFault, readBody, withRetries }
