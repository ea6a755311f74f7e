'use strict'

const { sleep } = require('../sleep.js')

const MAX_POLL_MS = 10

/**
 * Waits until a filter has been verified, and rejects if it is bad. The caller releases `verification`.
 *
 * @param {import('../binding.js').Verification} verification
 * @param {(milliseconds: number) => Promise<unknown>} [pause] It ends the wait by rejecting.
 */
async function untilVerified(verification, pause = sleep) {
  for (let delay = 1; !verification.poll(); delay = Math.min(delay + 1, MAX_POLL_MS)) await pause(delay)
}

module.exports = { untilVerified }
