'use strict'

/** @import * as api from 'leaksieve' */
/** @import { FilterHandle } from '../native.js' */

const { addon } = require('../addon.js')
const { checkOptions, toBytes, toPassword, toPath } = require('../arguments.js')
const { codedError, invalidArgument } = require('../errors.js')
const { toFilterInfo } = require('./info.js')

const CONSTRUCTOR_KEY = Symbol('BreachFilter')

/**
 * What a filter answers from. A reload replaces it whole.
 *
 * @param {FilterHandle} handle
 */
function load(handle) {
  return { handle, ...handle.lookups(), nativeInfo: handle.info(), isOnDisk: handle.isOnDisk() }
}

/** @typedef {ReturnType<typeof load>} Loaded */

/** @type {(filter: api.BreachFilter) => Loaded} */
let loadedBy

/** @implements {api.BreachFilter} */
class BreachFilter {
  /** @type {BreachFilter | undefined} */
  static #builtin

  #loaded
  /** @type {api.FilterInfo | undefined} Made on demand: a process's first Date costs it memory. */
  #info
  /** @type {(api.OpenOptions & { path: string }) | undefined} */
  #file
  /** @type {(() => void) | undefined} */
  #stopWatching
  #isClosed = false

  static {
    loadedBy = (filter) => /** @type {BreachFilter} */ (filter).#loaded
  }

  /**
   * @param {symbol} key
   * @param {FilterHandle} handle
   */
  constructor(key, handle) {
    if (key !== CONSTRUCTOR_KEY) throw invalidArgument('use BreachFilter.open(), .builtin() or .fromBytes()')
    this.#loaded = load(handle)
  }

  /** @type {typeof api.BreachFilter.builtin} */
  static builtin() {
    return (BreachFilter.#builtin ??= new BreachFilter(CONSTRUCTOR_KEY, addon.FilterHandle.builtin()))
  }

  /** @type {typeof api.BreachFilter.fromBytes} */
  static fromBytes(bytes) {
    const handle = addon.FilterHandle.fromBytes(toBytes(bytes, 'the bytes must be a Buffer or a Uint8Array'))
    return new BreachFilter(CONSTRUCTOR_KEY, handle)
  }

  /** @type {typeof api.BreachFilter.open} */
  static open(location, options = {}) {
    checkOptions(options, { preload: 'boolean', watch: 'boolean', onReload: 'function', onError: 'function' })
    const path = toPath(location, "the filter's location")
    const { preload = false, watch } = options
    // Begun before the file is opened, so that a swap in between is not missed.
    const watcher = watch ? require('./watch.js').watchFrom(path) : undefined
    const filter = new BreachFilter(CONSTRUCTOR_KEY, addon.FilterHandle.open(path, preload))
    filter.#file = { ...options, path }
    filter.#stopWatching = watcher?.({
      async open() {
        const before = filter.#loaded
        const handle = await addon.FilterHandle.openVerifiedAsync(path, preload)
        // A reload() in the meantime may have opened a newer file.
        return () => (filter.#isClosed || filter.#loaded !== before ? handle.close() : filter.#swap(handle))
      },
      onError: (error) => filter.#report(error),
    })
    return filter
  }

  get info() {
    return (this.#info ??= toFilterInfo(this.#loaded.nativeInfo))
  }

  /** @param {api.Password} password */
  isLeaked(password) {
    return this.#loaded.has(toPassword(password))
  }

  /** @param {api.Password} password */
  async isLeakedAsync(password) {
    const { isOnDisk, handle } = this.#loaded
    return isOnDisk ? handle.hasAsync(toPassword(password)) : this.isLeaked(password)
  }

  /** @param {string | Uint8Array} sha1 */
  isHashLeaked(sha1) {
    return this.#loaded.hasHash(typeof sha1 === 'string' ? sha1 : toBytes(sha1, 'a SHA-1 must be a string or bytes'))
  }

  async verify() {
    await this.#loaded.handle.verify()
  }

  reload() {
    if (this.#isClosed) throw codedError('LEAKSIEVE_CLOSED', 'the filter is closed')
    if (!this.#file) throw invalidArgument('only a filter from BreachFilter.open() can be reloaded')
    let handle
    try {
      handle = addon.FilterHandle.openVerified(this.#file.path, this.#file.preload ?? false)
    } catch (error) {
      return this.#report(error)
    }
    this.#swap(handle)
  }

  close() {
    if (this === BreachFilter.#builtin) return
    this.#isClosed = true
    this.#stopWatching?.()
    this.#loaded.handle.close()
  }

  /** @param {FilterHandle} handle */
  #swap(handle) {
    const replaced = this.#loaded
    if (handle.info().partial && !replaced.nativeInfo.partial) {
      handle.close()
      const message = `${this.#file?.path}: the replacement is partial, and the filter in use is complete`
      return this.#report(codedError('LEAKSIEVE_PARTIAL_INPUT', message))
    }
    this.#loaded = load(handle)
    this.#info = undefined
    replaced.handle.close()
    this.#file?.onReload?.(this.info)
  }

  /** @param {unknown} failure */
  #report(failure) {
    const error = /** @type {api.LeaksieveError} */ (failure)
    if (this.#file?.onError) this.#file.onError(error)
    else process.emitWarning(`leaksieve keeps its old filter: ${error.message}`, { code: error.code })
  }
}

module.exports = { BreachFilter, loadedBy }
