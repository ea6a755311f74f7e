'use strict'

// Gives the WebAssembly module the addon's interface, in which the calls that must be fast are plain functions.

const glue = /** @type {any} */ (require('./glue.js'))

/**
 * @typedef {object} Parts
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} model
 * @property {boolean} [isModelDeflated]
 * @property {Uint8Array} [list]
 * @property {(length: number) => Uint8Array} allocateBits
 */

/**
 * Call it once.
 *
 * @param {Parts} parts
 * @returns {import('../binding.js').Binding}
 */
function createBinding({ module, model, isModelDeflated = false, list, allocateBits }) {
  glue.initSync({ module })
  glue.load(model, isModelDeflated, list)

  /** @type {Pick<import('../binding.js').FilterHandle, 'lookUp' | 'startVerifying'> & ThisType<any>} */
  const filterMethods = {
    lookUp(isHash, withCount) {
      return (value) => this.sight(value, isHash, withCount)
    },
    startVerifying() {
      this.verify()
      return { poll: () => true, release() {} }
    },
  }
  Object.assign(glue.FilterHandle.prototype, filterMethods)

  /** @type {Pick<import('../binding.js').CheckerHandle, 'checker' | 'runner'> & ThisType<any>} */
  const checkerMethods = {
    checker(mayBlock) {
      return (password, context, previous) => {
        const number = this.check(mayBlock, password, context, previous)
        if (!Number.isNaN(number)) return number
        // It failed, and this throws the error. A caller that may not block makes the same call next.
        if (mayBlock) this.run('check', true, password, context ?? '', previous ?? '', '')
      }
    },
    runner(task, mayBlock) {
      return this.run.bind(this, task, mayBlock)
    },
  }
  Object.assign(glue.CheckerHandle.prototype, checkerMethods)

  class BloomHandle extends glue.BloomHandle {
    /** @param {ConstructorParameters<typeof import('../native.js').BloomHandle>} sizes */
    constructor(...sizes) {
      const bits = allocateBits(Math.ceil(sizes[0] / 8))
      super(bits, ...sizes)
      this.parts = () => ({ bits, add: this.add.bind(this), has: this.has.bind(this) })
    }
  }

  return { ...glue, BloomHandle }
}

module.exports = { createBinding }
