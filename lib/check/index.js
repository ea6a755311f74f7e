'use strict'

/** @import * as api from 'leaksieve' */

const { checkOptionNames, checkOptions } = require('../arguments.js')
const { contextOptionLines, joinLines } = require('./context.js')
const { OPTION_TYPES } = require('./options.js')
const { Policy } = require('./policy.js')
const { recentPolicy } = require('./recent.js')

const CALL_OPTION_TYPES = /** @type {const} */ ({ context: 'any' })

/** @type {typeof api.createPasswordChecker} */
function createPasswordChecker(options = {}) {
  checkOptions(options, OPTION_TYPES)
  const [policy, ownContext] = [new Policy(options), contextOptionLines(options.context)]
  /** @param {api.CallOptions | undefined} call */
  function contextOf(call) {
    if (call === undefined) return ownContext
    checkOptionNames(call, CALL_OPTION_TYPES)
    return joinLines(ownContext, contextOptionLines(call.context))
  }
  return {
    check: (password, call) => policy.check(password, contextOf(call)),
    checkAsync: async (password, call) => policy.checkSoon(password, contextOf(call)),
  }
}

/** @type {typeof api.checkPassword} */
function checkPassword(password, options) {
  return recentPolicy(options).check(password, contextOptionLines(options?.context))
}

/** @type {typeof api.checkPasswordAsync} */
async function checkPasswordAsync(password, options) {
  return recentPolicy(options).checkSoon(password, contextOptionLines(options?.context))
}

module.exports = { checkPassword, checkPasswordAsync, createPasswordChecker }
