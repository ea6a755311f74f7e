'use strict'

const { PasswordBloomFilter } = require('./filters/bloom.js')
const { BreachFilter } = require('./filters/breach-filter.js')
const {
  checkPassword,
  checkPasswordAsync,
  createPasswordChecker,
  estimatePassword,
  estimatePasswordAsync,
} = require('./check/index.js')
const { hideBodyErrors } = require('./middleware/body-errors.js')
const { createPasswordMiddleware, validatePasswordMiddleware } = require('./middleware/index.js')
const { PwnedPasswordsApi } = require('./filters/pwned-passwords-api.js')
const { RemoteBreachFilter } = require('./filters/remote-filter.js')

// A server that only checks passwords never loads the builder or the HTTP client.

/** @type {typeof import('leaksieve').buildFilter} */
const buildFilter = async (options) => require('./make/build.js').buildFilter(options)

/** @type {typeof import('leaksieve').downloadFilter} */
const downloadFilter = async (options) => require('./make/download.js').downloadFilter(options)

module.exports = {
  BreachFilter,
  PasswordBloomFilter,
  PwnedPasswordsApi,
  RemoteBreachFilter,
  buildFilter,
  checkPassword,
  checkPasswordAsync,
  createPasswordChecker,
  createPasswordMiddleware,
  downloadFilter,
  estimatePassword,
  estimatePasswordAsync,
  hideBodyErrors,
  validatePasswordMiddleware,
}
