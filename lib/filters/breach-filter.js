'use strict'

/** @import * as api from 'leaksieve' */
/** @import { FilterHandle } from '../binding.js' */

const { checkOptions, toBytes, toHash, toPassword } = require('../arguments.js')
const { codedError, invalidArgument } = require('../errors.js')
const { binding, loadFilterFile } = require('../host.js')
const { backends } = require('./backends.js')
const { requireCounts, toFilterInfo } = require('./info.js')
const { untilVerified } = require('./verification.js')

const CONSTRUCTOR_KEY = Symbol('BreachFilter')

/** @type {(handle: FilterHandle, isHash: boolean, withCount: boolean) => (value: string | Uint8Array) => number} */
const lookUpNow = (handle, isHash, withCount) => /** @type {any} */ (handle.lookUp(isHash, withCount, true))

/**
 * @param {FilterHandle} handle
 * @param {boolean} isHash
 * @param {boolean} withCount
 * @returns {(value: string | Uint8Array) => number | Promise<number>} A promise only where a disk must be waited for.
 */
function lookUpSoon(handle, isHash, withCount) {
  const atHand = handle.lookUp(isHash, withCount, false)
  return (value) => atHand(value) ?? handle.lookUpLater(value, isHash, withCount)
}

/** @implements {api.BreachFilter} */
class BreachFilter {
  /** @type {BreachFilter | undefined} */
  static #builtin

  #handle
  #nativeInfo
  /** @type {api.FilterInfo | undefined} Made on demand: a process's first Date costs it memory. */
  #info
  /** @type {InstanceType<ReturnType<typeof loadFilterFile>> | undefined} */
  #file
  #isClosed = false
  #has
  #hasHash
  #hasSoon
  #count
  #countHash
  #countSoon

  /**
   * @param {symbol} key
   * @param {FilterHandle} handle
   */
  constructor(key, handle) {
    if (key !== CONSTRUCTOR_KEY) throw invalidArgument('use BreachFilter.open(), .builtin() or .fromBytes()')
    this.#handle = handle
    this.#nativeInfo = handle.info()
    this.#has = lookUpNow(handle, false, false)
    this.#hasHash = lookUpNow(handle, true, false)
    this.#hasSoon = lookUpSoon(handle, false, false)
    this.#count = lookUpNow(handle, false, true)
    this.#countHash = lookUpNow(handle, true, true)
    this.#countSoon = lookUpSoon(handle, false, true)
    const countHashSoon = lookUpSoon(handle, true, true)
    backends.set(this, {
      handle,
      sight: (value, isHash) => (isHash ? countHashSoon(value) : this.#countSoon(value)),
    })
  }

  /** @type {typeof api.BreachFilter.builtin} */
  static builtin() {
    return (BreachFilter.#builtin ??= new BreachFilter(CONSTRUCTOR_KEY, binding.FilterHandle.builtin()))
  }

  /** @type {typeof api.BreachFilter.fromBytes} */
  static fromBytes(bytes, options = {}) {
    checkOptions(options, { allowPartial: 'boolean' })
    const view = toBytes(bytes, 'the bytes must be a Buffer or a Uint8Array')
    return new BreachFilter(CONSTRUCTOR_KEY, binding.FilterHandle.fromBytes(view, options.allowPartial ?? false))
  }

  /** @type {typeof api.BreachFilter.open} */
  static open(location, options = {}) {
    const FilterFile = loadFilterFile()
    const file = new FilterFile(location, options, () => filter.#describeAnew())
    const filter = new BreachFilter(CONSTRUCTOR_KEY, file.handle)
    filter.#file = file
    return filter
  }

  get info() {
    return (this.#info ??= toFilterInfo(this.#nativeInfo))
  }

  /** @param {api.Password} password */
  isLeaked(password) {
    return this.#has(toPassword(password)) !== 0
  }

  /** @param {api.Password} password */
  async isLeakedAsync(password) {
    return (await this.#hasSoon(toPassword(password))) !== 0
  }

  /** @param {string | Uint8Array} hash */
  isHashLeaked(hash) {
    return this.#hasHash(toHash(hash)) !== 0
  }

  /** @param {api.Password} password */
  count(password) {
    requireCounts(this.#nativeInfo)
    return this.#count(toPassword(password))
  }

  /** @param {api.Password} password */
  async countAsync(password) {
    requireCounts(this.#nativeInfo)
    return this.#countSoon(toPassword(password))
  }

  /** @param {string | Uint8Array} hash */
  countHash(hash) {
    requireCounts(this.#nativeInfo)
    return this.#countHash(toHash(hash))
  }

  async verify() {
    const verification = this.#handle.startVerifying()
    await untilVerified(verification).finally(() => verification.release())
  }

  /** @param {api.ReloadOptions} [options] */
  reload(options = {}) {
    checkOptions(options, { force: 'boolean' })
    if (this.#isClosed) throw codedError('LEAKSIEVE_CLOSED', 'the filter is closed')
    if (!this.#file) throw invalidArgument('only a filter from BreachFilter.open() can be reloaded')
    this.#file.reload(options.force ?? false)
  }

  close() {
    if (this === BreachFilter.#builtin) return
    this.#isClosed = true
    this.#file?.stopWatching()
    this.#handle.close()
  }

  /** @returns {api.FilterInfo} */
  #describeAnew() {
    this.#nativeInfo = this.#handle.info()
    return (this.#info = toFilterInfo(this.#nativeInfo))
  }
}

module.exports = { BreachFilter }
