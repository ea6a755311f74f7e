'use strict'

/** @import * as api from 'leaksieve' */

const { checkOptions } = require('../arguments.js')
const { Checker } = require('../check/checker.js')
const { OPTION_TYPES, toSettings } = require('../check/options.js')
const { invalidArgument } = require('../errors.js')
const { fieldReader, hasUnparsedBody } = require('./fields.js')

/** @type {NonNullable<api.MiddlewareOptions<any, any>['onReject']>} */
function respond({ reason, message }, _req, res) {
  return res.status(400).json({ error: reason === 'invalid' ? 'Invalid Password' : 'Weak Password', message })
}

/**
 * Express takes a falsy value or 'route' for success, and callbacks can throw anything.
 *
 * @param {unknown} thrown
 */
function asError(thrown) {
  return typeof thrown === 'object' && thrown ? thrown : invalidArgument('a callback of the password check threw')
}

/**
 * @param {api.ParsedRequest} req
 * @param {unknown} option The checker already has one that is not a function.
 */
function valueFor(req, option) {
  try {
    return typeof option === 'function' ? option(req) : undefined
  } catch (thrown) {
    // Were this thrown on, nothing would handle the failure of an earlier option's promise.
    return Promise.reject(thrown)
  }
}

/** @param {any} value Query builders return thenables that are not promises. */
const isThenable = (value) => typeof value?.then === 'function'

/**
 * @param {unknown[]} passwords
 * @param {InstanceType<typeof Checker>} checker
 * @param {import('../check/checker.js').Call} [call]
 * @returns {api.Verdict | Promise<api.Verdict>} The first refusal, or else the pass with the highest count. Not a
 *   promise unless something has to wait.
 */
function checkEach(passwords, checker, call) {
  const first = checker.checkSoon(passwords[0], call)
  if (passwords.length <= 1) return first
  return andThen(first, (verdict) => {
    if (!verdict.ok) return verdict
    const others = checkEach(passwords.slice(1), checker, call)
    return andThen(others, (other) => (other.ok && (other.count ?? 0) < (verdict.count ?? 0) ? verdict : other))
  })
}

/**
 * @param {api.Verdict | Promise<api.Verdict>} verdict
 * @param {(verdict: api.Verdict) => api.Verdict | Promise<api.Verdict>} goOn
 */
const andThen = (verdict, goOn) => (verdict instanceof Promise ? verdict.then(goOn) : goOn(verdict))

/**
 * @param {api.MiddlewareOptions<any, any>} [options]
 * @returns {api.Middleware}
 */
function createPasswordMiddleware(options = {}) {
  if (arguments.length === 3 && typeof arguments[2] === 'function') {
    throw invalidArgument('createPasswordMiddleware makes the middleware; call it: createPasswordMiddleware()')
  }
  checkOptions(options, { ...OPTION_TYPES, field: 'any', optional: 'boolean', onReject: 'function' })
  const { field, optional, context, previous, locale, onReject = respond } = options
  const checker = new Checker(toSettings(options, (value) => typeof value === 'function'))
  const readFields = fieldReader(field)

  /**
   * @param {api.ParsedRequest} req
   * @returns {api.Verdict | Promise<api.Verdict>}
   */
  function checkRequest(req) {
    const passwords = readFields(req)
    if (passwords.length === 0 && optional && !hasUnparsedBody(req)) return { ok: true }
    // With no password there may be no body either, and only the language of the refusal matters.
    const [words, old] = passwords.length === 0 ? [] : [valueFor(req, context), valueFor(req, previous)]
    const language = valueFor(req, locale)
    if (isThenable(words) || isThenable(old) || isThenable(language)) {
      return Promise.all([words, old, language]).then((values) =>
        checkEach(passwords, checker, { context: values[0], previous: values[1], locale: values[2] }),
      )
    }
    return checkEach(passwords, checker, { context: words, previous: old, locale: language })
  }

  /**
   * @param {api.Verdict} verdict
   * @param {api.ParsedRequest} req
   * @param {import('node:http').ServerResponse & { locals?: Record<string, unknown> }} res
   * @param {api.Next} next
   */
  function settle(verdict, req, res, next) {
    const locals = (res.locals ??= {})
    locals.passwordVerdict = verdict
    if (verdict.ok) return next()
    const reject = async () => onReject(verdict, req, res, next)
    reject().catch((thrown) => next(asError(thrown)))
  }

  return function passwordMiddleware(req, res, next) {
    let verdict
    try {
      verdict = checkRequest(req)
    } catch (thrown) {
      return next(asError(thrown))
    }
    if (!(verdict instanceof Promise)) return settle(verdict, req, res, next)
    verdict.then(
      (settled) => settle(settled, req, res, next),
      (thrown) => next(asError(thrown)),
    )
  }
}

/** @type {api.Middleware | undefined} */
let defaultMiddleware

/** @type {typeof api.validatePasswordMiddleware} */
function validatePasswordMiddleware(req, res, next) {
  if (typeof next !== 'function') {
    throw invalidArgument(
      'validatePasswordMiddleware is the middleware: pass it uncalled, or use createPasswordMiddleware',
    )
  }
  defaultMiddleware ??= createPasswordMiddleware()
  defaultMiddleware(req, res, next)
}

module.exports = { createPasswordMiddleware, validatePasswordMiddleware }
