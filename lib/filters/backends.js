'use strict'

// The side of each public filter that only checks see.

const { invalidArgument } = require('../errors.js')

/**
 * @typedef {object} Backend
 * @property {any} [handle] Missing for a filter that is asked over HTTP.
 * @property {() => { hash: string, counts: boolean, minCount: number, entries?: number, isOnline?: boolean }} [describe] Only for those.
 * @property {(value: string, isHash: boolean, hash?: import('leaksieve').HashKind) => number | Promise<number>} sight
 *   Gives the count, 0 if absent, or -1 if it is held with no count. It never blocks on a disk.
 */

/** @type {WeakMap<object, Backend>} */
const backends = new WeakMap()

/** @param {any} filter */
function backendOf(filter) {
  const backend = backends.get(filter)
  if (backend) return backend
  const hint = filter instanceof Promise ? '; await RemoteBreachFilter.open() first' : ''
  throw invalidArgument(`the option "filter" must be one of leaksieve's filters, or an array of them${hint}`)
}

module.exports = { backendOf, backends }
