'use strict'

const { PasswordBloomFilter } = require('./lib/filters/bloom.js')
const { BreachFilter } = require('./lib/filters/breach-filter.js')
const { checkPassword, checkPasswordAsync } = require('./lib/check.js')
const { createPasswordMiddleware, validatePasswordMiddleware } = require('./lib/middleware.js')
const { RemoteBreachFilter } = require('./lib/filters/remote-filter.js')

// A server that only checks passwords never loads the builder or the HTTP client.

/** @type {typeof import('leaksieve').buildFilter} */
const buildFilter = (options) => require('./lib/make/build.js').buildFilter(options)

/** @type {typeof import('leaksieve').downloadFilter} */
const downloadFilter = (options) => require('./lib/make/download.js').downloadFilter(options)

// Plain identifiers, which Node.js can offer to ES modules as named exports.
module.exports = {
  BreachFilter,
  PasswordBloomFilter,
  RemoteBreachFilter,
  buildFilter,
  checkPassword,
  checkPasswordAsync,
  createPasswordMiddleware,
  downloadFilter,
  validatePasswordMiddleware,
}
