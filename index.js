'use strict'

const { PasswordBloomFilter } = require('./lib/filters/bloom.js')
const { BreachFilter } = require('./lib/filters/breach-filter.js')
const { checkPassword, checkPasswordAsync, createPasswordChecker } = require('./lib/check/index.js')
const { hideBodyErrors } = require('./lib/middleware/body-errors.js')
const { createPasswordMiddleware, validatePasswordMiddleware } = require('./lib/middleware/index.js')
const { RemoteBreachFilter } = require('./lib/filters/remote-filter.js')

// A server that only checks passwords never loads the builder or the HTTP client.

/** @type {typeof import('leaksieve').buildFilter} */
const buildFilter = async (options) => require('./lib/make/build.js').buildFilter(options)

/** @type {typeof import('leaksieve').downloadFilter} */
const downloadFilter = async (options) => require('./lib/make/download.js').downloadFilter(options)

// Plain identifiers, which Node.js can offer to ES modules as named exports.
module.exports = {
  BreachFilter,
  PasswordBloomFilter,
  RemoteBreachFilter,
  buildFilter,
  checkPassword,
  checkPasswordAsync,
  createPasswordChecker,
  createPasswordMiddleware,
  downloadFilter,
  hideBodyErrors,
  validatePasswordMiddleware,
}
