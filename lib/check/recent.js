'use strict'

// `checkPassword` is given its options anew at each call, and making a policy costs several checks.

/** @import { AsyncCheckOptions } from 'leaksieve' */

const { checkOptionNames, checkOptions } = require('../arguments.js')
const { OPTION_TYPES } = require('./options.js')
const { Policy } = require('./policy.js')

const NO_FILTER = {}

/**
 * The latest policy for each first filter. It is held weakly, so that a dropped filter is still collected.
 *
 * @type {WeakMap<object, { options: AsyncCheckOptions, policy: InstanceType<typeof Policy> }>}
 */
const recent = new WeakMap()

/** @type {InstanceType<typeof Policy> | undefined} */
let defaultPolicy

/**
 * @param {AsyncCheckOptions} known
 * @param {AsyncCheckOptions} options
 */
function isSame(known, options) {
  const [before, now] = [known.filter, options.filter]
  return (
    known.builtin === options.builtin &&
    known.variations === options.variations &&
    known.minGuesses === options.minGuesses &&
    known.minLength === options.minLength &&
    known.threshold === options.threshold &&
    known.confirm === options.confirm &&
    (Array.isArray(before) && Array.isArray(now)
      ? before.length === now.length && before.every((filter, index) => filter === now[index])
      : before === now)
  )
}

/** @param {AsyncCheckOptions | undefined} options */
function recentPolicy(options) {
  if (options === undefined) return (defaultPolicy ??= new Policy({}))
  checkOptionNames(options, OPTION_TYPES)
  const { filter, builtin, banned } = options
  const key = (Array.isArray(filter) ? filter[0] : filter) ?? NO_FILTER
  // Banned words may have changed in place, and whether anything is left to check against depends on the context.
  const isReusable = banned === undefined && (builtin !== false || key !== NO_FILTER)
  const known = isReusable && recent.get(key)
  if (known && isSame(known.options, options)) return known.policy

  checkOptions(options, OPTION_TYPES)
  const policy = new Policy(options)
  if (isReusable) {
    const { variations, minGuesses, minLength, threshold, confirm } = options
    const filters = Array.isArray(filter) ? [...filter] : filter
    recent.set(key, {
      options: { filter: filters, builtin, variations, minGuesses, minLength, threshold, confirm },
      policy,
    })
  }
  return policy
}

module.exports = { recentPolicy }
