'use strict'

// For code that also runs in browsers, which have no `node:timers/promises`.

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Ends the wait with its reason.
 * @returns {Promise<void>}
 */
function sleep(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const abort = () => (clearTimeout(timer), reject(signal?.reason))
    const timer = setTimeout(() => (signal?.removeEventListener('abort', abort), resolve()), milliseconds)
    signal?.addEventListener('abort', abort)
  })
}

module.exports = { sleep }
