'use strict'

// The policy: which checks run on a password, in which order, and what the user is told.

/** @import * as api from 'leaksieve' */

const { addon } = require('./addon.js')
const { checkOptions } = require('./arguments.js')
const { PasswordBloomFilter } = require('./filters/bloom.js')
const { BreachFilter, loadedBy } = require('./filters/breach-filter.js')
const { invalidArgument } = require('./errors.js')
const { RemoteBreachFilter } = require('./filters/remote-filter.js')

const MAX_CHARACTERS = 4096
const NOT_ASCII = /[\u0080-\uffff]/

const OPTION_TYPES = /** @type {const} */ ({
  filter: 'any',
  builtin: 'boolean',
  variations: 'boolean',
  context: 'any',
  confirm: 'function',
})

const MESSAGES = {
  leaked: 'This password appears in known data breaches. Please choose a safer one.',
  variation: 'This password is too close to one that appears in known data breaches. Please choose a safer one.',
  context:
    'This password is too close to your name, your e-mail address or the name of this service. Please choose a safer one.',
  invalid: 'A password is required, as text of 1 to 4,096 characters.',
}

/**
 * @typedef {object} Policy
 * @property {api.AnyFilter[]} filters The built-in list comes first.
 * @property {boolean} variations
 * @property {string} words The context, a word a line.
 * @property {api.AsyncCheckOptions['confirm']} confirm
 */

/**
 * @param {api.AsyncCheckOptions} options Their names and simple types have been checked.
 * @returns {Policy}
 */
function toPolicy(options) {
  const { filter, builtin = true, variations = true, context, confirm } = options
  /** @type {Policy['filters']} */
  const filters = builtin ? [BreachFilter.builtin()] : []
  for (const given of Array.isArray(filter) ? filter : filter === undefined ? [] : [filter]) {
    if (!(
      given instanceof BreachFilter ||
      given instanceof PasswordBloomFilter ||
      given instanceof RemoteBreachFilter
    )) {
      const hint = given instanceof Promise ? '; await RemoteBreachFilter.open() first' : ''
      throw invalidArgument(`the option "filter" must be one of leaksieve's filters, or an array of them${hint}`)
    }
    filters.push(given)
  }
  if (filters.length === 0 && 'filter' in options) {
    throw invalidArgument('"builtin" is false and "filter" is empty, so every leaked password would pass')
  }
  if (context !== undefined && typeof context !== 'string' && !Array.isArray(context)) {
    throw invalidArgument('the option "context" must be a string or an array of strings')
  }
  return { filters, variations: builtin && variations, words: contextWords(context), confirm }
}

/**
 * Words often come from a request's body, so anything that could not be a password is passed over.
 *
 * @param {unknown} context
 */
function contextWords(context) {
  if (context === undefined) return ''
  const words = (Array.isArray(context) || context instanceof Set ? [...context] : [context]).filter(isValid).join('\n')
  return NOT_ASCII.test(words) ? words.normalize('NFKC') : words
}

/** @type {Policy | undefined} */
let defaultPolicy

/** @param {api.AsyncCheckOptions | undefined} options */
function policyOf(options) {
  if (options === undefined) return (defaultPolicy ??= toPolicy({}))
  checkOptions(options, OPTION_TYPES)
  return toPolicy(options)
}

/**
 * @param {api.Reason} reason
 * @returns {api.Refusal}
 */
function refusal(reason) {
  return { ok: false, reason, message: MESSAGES[reason] }
}

/**
 * @param {unknown} password
 * @returns {password is string}
 */
function isValid(password) {
  if (typeof password !== 'string' || password === '' || password.length > 2 * MAX_CHARACTERS) return false
  return password.length <= MAX_CHARACTERS || [...password].length <= MAX_CHARACTERS
}

/**
 * An application may normalise a password before it stores it, and a list may have been saved decomposed.
 *
 * @param {string} password
 */
function formsOf(password) {
  if (!NOT_ASCII.test(password)) return [password]
  const [compatible, decomposed] = [password.normalize('NFKC'), password.normalize('NFD')]
  // Whatever is in NFKC is in NFC too.
  if (compatible === password) return decomposed === password ? [password] : [password, decomposed]
  return [...new Set([password, password.normalize('NFC'), compatible, decomposed])]
}

/**
 * The checks that follow the filters.
 *
 * @param {string[]} forms
 * @param {Policy} policy
 * @returns {api.Verdict}
 */
function judgeUnlisted(forms, { variations, words }) {
  const { hasVariation } = variations ? loadedBy(BreachFilter.builtin()) : {}
  if (hasVariation && forms.some((form) => hasVariation(form))) return refusal('variation')
  if (words !== '' && forms.some((form) => addon.isContextVariation(form, words))) return refusal('context')
  return { ok: true }
}

/**
 * @param {unknown} password
 * @param {Policy} policy With no remote filter and no `confirm`.
 * @returns {api.Verdict}
 */
function judge(password, policy) {
  if (!isValid(password)) return refusal('invalid')
  const forms = formsOf(password)
  for (const filter of /** @type {(api.BreachFilter | api.PasswordBloomFilter)[]} */ (policy.filters)) {
    for (const form of forms) if (filter.isLeaked(form)) return refusal('leaked')
  }
  return judgeUnlisted(forms, policy)
}

/**
 * @param {unknown} password
 * @param {Policy} policy
 * @returns {Promise<api.Verdict>}
 */
async function judgeAsync(password, policy) {
  if (!isValid(password)) return refusal('invalid')
  const forms = formsOf(password)
  for (const form of forms) {
    for (const filter of policy.filters) {
      if (!(mustWaitFor(filter) ? await filter.isLeakedAsync(form) : filter.isLeaked(form))) continue
      const confirmed = policy.confirm ? await policy.confirm(form) : true
      if (typeof confirmed !== 'boolean') throw invalidArgument('"confirm" must answer true or false')
      if (confirmed) return refusal('leaked')
      break
    }
  }
  return judgeUnlisted(forms, policy)
}

/**
 * @param {api.AnyFilter} filter
 * @returns {filter is api.RemoteBreachFilter} Or a filter on disk, which is asked in the same way.
 */
function mustWaitFor(filter) {
  return filter instanceof BreachFilter ? loadedBy(filter).isOnDisk : filter instanceof RemoteBreachFilter
}

/** @type {typeof api.checkPassword} */
function checkPassword(password, options) {
  const policy = policyOf(options)
  if (options && (policy.confirm || policy.filters.some((filter) => filter instanceof RemoteBreachFilter))) {
    throw invalidArgument('checkPassword cannot wait for a RemoteBreachFilter or "confirm"; use checkPasswordAsync')
  }
  return judge(password, policy)
}

/** @type {typeof api.checkPasswordAsync} */
async function checkPasswordAsync(password, options) {
  return judgeAsync(password, policyOf(options))
}

module.exports = {
  OPTION_TYPES,
  checkPassword,
  checkPasswordAsync,
  contextWords,
  judge,
  judgeAsync,
  mustWaitFor,
  policyOf,
  refusal,
}
