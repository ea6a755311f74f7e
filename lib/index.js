'use strict'

const { PasswordBloomFilter } = require('./filters/bloom.js')
const { BreachFilter } = require('./filters/breach-filter.js')
const { checkPassword, checkPasswordAsync, createPasswordChecker } = require('./check/index.js')
const { hideBodyErrors } = require('./middleware/body-errors.js')
const { createPasswordMiddleware, validatePasswordMiddleware } = require('./middleware/index.js')
const { RemoteBreachFilter } = require('./filters/remote-filter.js')

// A server that only checks passwords never loads the builder or the HTTP client.

/** @type {typeof import('leaksieve').buildFilter} */
const buildFilter = async (options) => require('./make/build.js').buildFilter(options)

/** @type {typeof import('leaksieve').downloadFilter} */
const downloadFilter = async (options) => require('./make/download.js').downloadFilter(options)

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
