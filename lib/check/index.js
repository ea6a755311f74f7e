'use strict'

/** @import * as api from 'leaksieve' */

const { checkOptionNames } = require('../arguments.js')
const { Checker } = require('./checker.js')
const { CALL_OPTION_TYPES, OPTION_TYPES, toSettings } = require('./options.js')
const { recentChecker } = require('./recent.js')

/** @param {api.CallOptions | undefined} call */
function checked(call) {
  if (call !== undefined) checkOptionNames(call, CALL_OPTION_TYPES)
  return call
}

/** @type {typeof api.createPasswordChecker} */
function createPasswordChecker(options = {}) {
  checkOptionNames(options, OPTION_TYPES)
  const checker = new Checker(toSettings(options))
  return {
    check: (password, call) => checker.check(password, checked(call)),
    checkAsync: async (password, call) => checker.checkSoon(password, checked(call)),
    estimate: (password, call) => checker.estimate(password, checked(call)),
    estimateAsync: async (password, call) => checker.estimateSoon(password, checked(call)),
  }
}

/** @type {typeof api.checkPassword} */
const checkPassword = (password, options) => recentChecker(options).check(password, options)

/** @type {typeof api.checkPasswordAsync} */
const checkPasswordAsync = async (password, options) => recentChecker(options).checkSoon(password, options)

/** @type {typeof api.estimatePassword} */
const estimatePassword = (password, options) => recentChecker(options).estimate(password, options)

/** @type {typeof api.estimatePasswordAsync} */
const estimatePasswordAsync = async (password, options) => recentChecker(options).estimateSoon(password, options)

module.exports = { checkPassword, checkPasswordAsync, createPasswordChecker, estimatePassword, estimatePasswordAsync }
