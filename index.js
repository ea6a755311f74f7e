'use strict'

/** @param {string} file */
const changedAt = (file) =>
  require('node:fs').statSync(`${__dirname}/lib/${file}`, { throwIfNoEntry: false })?.mtimeMs ?? 0

/**
 * In a checkout, an edit counts at once. An installed package's times are those of unpacking, and say nothing.
 *
 * @param {string[]} sources
 */
function isEdited(sources) {
  return !__dirname.includes('node_modules') && Math.max(...sources.map(changedAt)) > changedAt('index.bundle.js')
}

/** @returns {typeof import('./lib/index.js')} */
function load() {
  try {
    // scripts/build-bundle.js says why there is one.
    const bundle = /** @type {any} */ (require('./lib/index.bundle.js'))
    if (!isEdited(bundle.sources)) return bundle
  } catch (error) {
    // An install from git may have run no scripts.
    if (Object(error).code !== 'MODULE_NOT_FOUND') throw error
  }
  return require('./lib/index.js')
}

const library = load()

// One by one, so that Node.js can offer them to ES modules as named exports.
exports.BreachFilter = library.BreachFilter
exports.PasswordBloomFilter = library.PasswordBloomFilter
exports.PwnedPasswordsApi = library.PwnedPasswordsApi
exports.RemoteBreachFilter = library.RemoteBreachFilter
exports.buildFilter = library.buildFilter
exports.checkPassword = library.checkPassword
exports.checkPasswordAsync = library.checkPasswordAsync
exports.createPasswordChecker = library.createPasswordChecker
exports.createPasswordMiddleware = library.createPasswordMiddleware
exports.downloadFilter = library.downloadFilter
exports.estimatePassword = library.estimatePassword
exports.estimatePasswordAsync = library.estimatePasswordAsync
exports.hideBodyErrors = library.hideBodyErrors
exports.validatePasswordMiddleware = library.validatePasswordMiddleware
