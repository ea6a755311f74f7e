'use strict'

// What lib/cli/check.js uses, until it calls the policy itself.

const { toContextLines } = require('./check/context.js')
const { Policy } = require('./check/policy.js')
const { BreachFilter } = require('./filters/breach-filter.js')

/** @param {any} options */
const policyOf = (options) => ({
  policy: new Policy(options),
  filters: [...(options.builtin ? [BreachFilter.builtin()] : []), ...(options.filter ?? [])],
  variations: options.builtin && options.variations,
  words: toContextLines(options.context),
})

/** @type {(password: unknown, policy: ReturnType<typeof policyOf>) => import('leaksieve').Verdict} */
const judge = (password, { policy, words }) => policy.check(password, words)

module.exports = { judge, policyOf }
