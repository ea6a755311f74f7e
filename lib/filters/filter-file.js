'use strict'

/** @import * as api from 'leaksieve' */

const { addon } = require('../addon.js')
const { checkOptions, toPath } = require('../arguments.js')
const { untilVerified } = require('./verification.js')

const OPTION_TYPES = /** @type {const} */ ({
  preload: 'boolean',
  allowPartial: 'boolean',
  watch: 'boolean',
  onReload: 'function',
  onError: 'function',
})

/** Opens a filter's file, and swaps in its replacements. */
class FilterFile {
  #file
  #afterSwap
  #onError
  /** @type {(() => void) | undefined} */
  #stopPolling
  /** @type {AbortController | undefined} Cancels the reload that is under way in the background. */
  #reloading

  /**
   * @param {unknown} location
   * @param {api.OpenOptions} options
   * @param {() => api.FilterInfo} describeAnew
   */
  constructor(location, options, describeAnew) {
    checkOptions(options, OPTION_TYPES)
    const { preload = false, allowPartial = false, watch, onReload, onError } = options
    this.#file = { path: toPath(location, "the filter's location"), preload, allowPartial }
    this.#onError = onError
    this.#afterSwap = () => {
      const info = describeAnew()
      onReload?.(info)
    }
    // Begun before the file is opened, so that a swap in between is not missed.
    const startPolling = watch ? require('./watch.js').watchFrom(this.#file.path) : undefined
    this.handle = addon.FilterHandle.open(this.#file)
    this.#stopPolling = startPolling?.({
      reload: () => this.#reloadInBackground(),
      onReload: this.#afterSwap,
      onError: (error) => this.#report(error),
    })
  }

  /** @param {boolean} force */
  reload(force) {
    this.#reloading?.abort()
    try {
      this.handle.reload(this.#file, force)
    } catch (error) {
      return this.#report(error)
    }
    this.#afterSwap()
  }

  stopWatching() {
    this.#stopPolling?.()
    this.#reloading?.abort()
  }

  /** @returns {Promise<boolean>} False if it was cancelled. Its timers do not keep the process alive. */
  async #reloadInBackground() {
    const { setTimeout: sleep } = require('node:timers/promises')
    const { signal } = (this.#reloading = new AbortController())
    const verification = this.handle.startReloading(this.#file)
    signal.addEventListener('abort', () => verification.release())
    try {
      await untilVerified(verification, (delay) => sleep(delay, undefined, { signal, ref: false }))
      this.handle.adopt(verification)
      return true
    } catch (error) {
      if (signal.aborted) return false
      throw error
    } finally {
      verification.release()
    }
  }

  /** @param {unknown} failure */
  #report(failure) {
    const error = /** @type {api.LeaksieveError} */ (failure)
    if (this.#onError) this.#onError(error)
    else process.emitWarning(`leaksieve keeps its old filter: ${error.message}`, { code: error.code })
  }
}

module.exports = { FilterFile }
