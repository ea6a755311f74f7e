'use strict'

// The side of each public filter that only checks see.

/** @import { BloomHandle, FilterHandle } from '../binding.js' */

/**
 * @typedef {object} Backend
 * @property {FilterHandle | BloomHandle} [handle] Missing for a remote filter.
 * @property {() => { hash?: import('leaksieve').HashKind, counts: boolean }} describe
 * @property {(value: string, isHash: boolean) => number | Promise<number>} sight Gives the count, 0 if absent, or -1 if
 *   it is held with no count. It never blocks on a disk.
 */

/** @type {WeakMap<object, Backend>} */
const backends = new WeakMap()

module.exports = { backends }
