'use strict'

// Gives the WebAssembly module the addon's interface. Everything is in memory, so nothing is ever waited for.

/** @import * as addon from '../native.js' */

const { Instance } = require('./instance.js')

/**
 * @typedef {object} Parts
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} model
 * @property {boolean} [isModelDeflated]
 * @property {() => Uint8Array} readList
 * @property {(length: number) => Uint8Array} allocateBits
 */

/** @param {number[]} numbers */
const toBytes = (numbers) => new Uint8Array(Float64Array.from(numbers).buffer)

/**
 * @param {Parts} parts
 * @returns {import('../binding.js').Binding}
 */
function createBinding({ module, model, isModelDeflated = false, readList, allocateBits }) {
  /** @type {Map<number, Uint8Array>} */
  const bloomBits = new Map()
  /** @type {Uint8Array} */
  let selected
  let bloomsMade = 0
  const wasm = new Instance(module, {
    select_bloom: (/** @type {number} */ key) => void (selected = /** @type {Uint8Array} */ (bloomBits.get(key))),
    read_bloom_byte: (/** @type {number} */ index) => selected[index >>> 0],
    write_bloom_byte: (/** @type {number} */ index, /** @type {number} */ byte) => void (selected[index >>> 0] = byte),
  })
  wasm.call('load_model', [model], isModelDeflated)

  // Workers with a compatibility date before May 2025 have no registry, and free an object only with its isolate.
  const registry =
    typeof FinalizationRegistry === 'undefined'
      ? undefined
      : new FinalizationRegistry((/** @type {() => void} */ free) => free())
  /** @type {(number: number, bloomKey?: number) => () => void} Made apart, so that it holds no handle. */
  const freeing =
    (number, bloomKey = -1) =>
    () => (wasm.exports.forget(number), bloomBits.delete(bloomKey))

  class Handle {
    /** What the module knows the object by. */
    number

    /**
     * @param {number} number
     * @param {number} [bloomKey]
     */
    constructor(number, bloomKey) {
      this.number = number
      registry?.register(this, freeing(number, bloomKey))
    }
  }

  /**
   * @param {number} entries
   * @returns {addon.Info}
   */
  function emittedInfo(entries) {
    const [hash, falsePositiveRate, fileBytes, memoryBytes, createdAt, minCount, partial, formatVersion, counts] =
      wasm.emitted
    const sizes = { entries, falsePositiveRate, fileBytes, memoryBytes }
    return { ...sizes, createdAt, minCount, partial: partial === 1, formatVersion, hash, counts: counts === 1 }
  }

  const emittedRange = () => ({ start: wasm.emitted[0], end: wasm.emitted[1] })

  class FilterHandle extends Handle {
    static builtin = () => new FilterHandle(wasm.call('filter_builtin', [readList()]))

    /** @type {(bytes: Uint8Array, allowPartial: boolean) => FilterHandle} */
    static fromBytes = (bytes, allowPartial) => new FilterHandle(wasm.call('filter_from_bytes', [bytes], allowPartial))

    info = () => emittedInfo(wasm.call('filter_info', [], this.number))
    close = () => void wasm.call('filter_close', [], this.number)

    /** @type {addon.FilterHandle['lookUp']} */
    lookUp = (isHash, withCount) => (value) =>
      wasm.call('filter_look_up', [value], this.number, isHash, typeof value === 'string', withCount)
    lookUpAtHand = this.lookUp
    /** @type {addon.FilterHandle['lookUpLater']} */
    lookUpLater = async (value, isHash, withCount) => this.lookUp(isHash, withCount)(value)

    startVerifying() {
      wasm.call('filter_verify', [], this.number)
      return { poll: () => true, release() {} }
    }
  }

  class BloomHandle extends Handle {
    #bits

    /** @param {ConstructorParameters<typeof addon.BloomHandle>} sizes */
    constructor(...sizes) {
      const [key, bits] = [bloomsMade++, allocateBits(Math.ceil(sizes[0] / 8))]
      super(wasm.call('bloom_new', [], key, ...sizes), key)
      bloomBits.set(key, (this.#bits = bits))
    }

    /** @type {addon.BloomHandle['parts']} */
    parts = () => ({
      bits: /** @type {Buffer} */ (this.#bits),
      add: (password) => void wasm.call('bloom_add', [password], this.number),
      has: (password) => wasm.call('bloom_has', [password], this.number) === 1,
    })
  }

  class PolicyHandle extends Handle {
    /**
     * @param {addon.PolicySettings} settings
     * @param {Handle[]} filters
     */
    constructor({ variations, minGuesses, minLength = NaN, threshold = NaN, hasCounts, banned }, filters) {
      const values = [banned, toBytes(filters.map((filter) => filter.number))]
      super(wasm.call('policy_new', values, variations, minGuesses ?? NaN, minLength, threshold, hasCounts))
      /** Keeps their bits alive. */
      this.filters = filters
    }

    /** @type {addon.PolicyHandle['checker']} */
    checker =
      () =>
      (password, context = '') =>
        wasm.call('policy_check', [password, context], this.number)
    checkerAtHand = this.checker
    /** @type {addon.PolicyHandle['checkLater']} */
    checkLater = async (password, context) => this.checker()(password, context)

    /** @type {addon.PolicyHandle['forms']} */
    forms = (password) => (wasm.call('policy_forms', [password], this.number), wasm.emitted)
    /** @type {addon.PolicyHandle['isLeaked']} */
    isLeaked = (sightings) => wasm.call('policy_is_leaked', [toBytes(sightings)], this.number) === 1
    /** @type {addon.PolicyHandle['conclude']} */
    conclude = (password, context, sightings) =>
      wasm.call('policy_conclude', [password, context, toBytes(sightings)], this.number)

    /** @param {number} kind */
    wording(kind) {
      wasm.call('policy_wording', [], this.number, kind)
      const [reason, message, pattern] = wasm.emitted
      return { reason, message, pattern }
    }
  }

  class RemoteLayout extends Handle {
    /** @type {typeof addon.RemoteLayout.locateIndex} */
    static locateIndex(header, fileBytes, allowPartial, replacedHeader) {
      wasm.call('remote_locate_index', [header, replacedHeader ?? ''], fileBytes, allowPartial)
      return emittedRange()
    }

    /**
     * @param {Uint8Array} header
     * @param {Uint8Array} index
     */
    constructor(header, index) {
      super(wasm.call('remote_new', [header, index]))
    }

    info = () => emittedInfo(wasm.call('remote_info', [], this.number))

    /** @type {addon.RemoteLayout['step']} */
    step(value, isHash, withCount, responses) {
      const sighting = wasm.call(
        'remote_step',
        [value, ...responses],
        this.number,
        isHash,
        typeof value === 'string',
        withCount,
      )
      return wasm.emitted.length > 0 ? emittedRange() : sighting
    }
  }

  return {
    BloomHandle,
    FilterHandle,
    PolicyHandle,
    RemoteLayout,
    HEADER_BYTES: wasm.exports.header_bytes(),
    MAX_PASSWORD_CHARACTERS: wasm.exports.max_password_characters(),
    VERDICT_KINDS: wasm.exports.verdict_kinds(),
  }
}

module.exports = { createBinding }
