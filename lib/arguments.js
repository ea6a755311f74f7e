'use strict'

// The addon converts numbers loosely, ignores unknown keys and quotes bad values, so everything is checked here.

const { invalidArgument } = require('./errors.js')

/** @typedef {'boolean' | 'function' | 'number' | 'string' | 'any'} OptionType */

/**
 * Refuses unknown options, since a misspelt one would quietly weaken the check.
 *
 * @param {unknown} options
 * @param {Record<string, OptionType>} types
 */
function checkOptionNames(options, types) {
  // A filter or a promise in the options' place has no keys, and would pass for no options.
  const isLiteral = options?.constructor === Object
  if (
    !isLiteral &&
    (Object.prototype.toString.call(options) !== '[object Object]' || 'isLeakedAsync' in Object(options))
  ) {
    throw invalidArgument('the options must be a plain object, such as { filter }')
  }
  for (const name in /** @type {object} */ (options)) {
    if (!Object.hasOwn(types, name)) {
      throw invalidArgument(`unknown option "${name}"; the options are ${Object.keys(types).join(', ')}`)
    }
  }
}

/**
 * Options may be inherited or be getters, so callers read them by name and never copy them with a spread.
 *
 * @param {unknown} options
 * @param {Record<string, OptionType>} types
 */
function checkOptions(options, types) {
  checkOptionNames(options, types)
  for (const [name, type] of Object.entries(types)) {
    const value = /** @type {Record<string, unknown>} */ (options)[name]
    if (value !== undefined && type !== 'any' && typeof value !== type) {
      throw invalidArgument(`the option "${name}" must be a ${type}`)
    }
  }
}

/**
 * @param {unknown} value
 * @param {string} expected What the error says of any other value.
 * @returns {Uint8Array}
 */
function toBytes(value, expected) {
  if (!ArrayBuffer.isView(value)) throw invalidArgument(expected)
  try {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
  } catch {
    throw invalidArgument('the buffer has been detached')
  }
}

/**
 * @param {unknown} password
 * @returns {string | Uint8Array}
 */
function toPassword(password) {
  if (typeof password === 'string') return password
  return toBytes(password, 'a password must be a string, a Buffer, a typed array or a DataView')
}

/**
 * @param {unknown} hash
 * @returns {string | Uint8Array}
 */
const toHash = (hash) => (typeof hash === 'string' ? hash : toBytes(hash, 'a hash must be a string or bytes'))

/**
 * @param {unknown} location
 * @param {string} name
 * @returns {string} Absolute, so that it means the same after `process.chdir`.
 */
function toPath(location, name) {
  if (location instanceof URL && location.protocol === 'file:') return require('node:url').fileURLToPath(location)
  if (typeof location !== 'string' || location === '') throw invalidArgument(`${name} must be a path or a file: URL`)
  const path = require('node:path')
  // `resolve` drops `link/..`, as Windows does. Other systems follow the link first.
  if (process.platform === 'win32' || !location.split('/').includes('..')) return path.resolve(location)
  return path.isAbsolute(location) ? location : `${process.cwd()}/${location}`
}

/**
 * @param {unknown} url
 * @param {string} name
 * @returns {URL}
 */
function toHttpUrl(url, name) {
  // Node's own error would carry the URL, and with it any signature.
  const [text, page] = [String(url), globalThis.location?.href]
  const parsed = URL.canParse(text, page) ? new URL(text, page) : undefined
  if (parsed?.protocol === 'http:' || parsed?.protocol === 'https:') return parsed
  throw invalidArgument(`${name} must be an http: or https: URL`)
}

/**
 * @param {number} value
 * @param {string} name
 * @param {number} max
 */
function toPositiveInteger(value, name, max) {
  if (Number.isInteger(value) && value >= 1 && value <= max) return value
  throw invalidArgument(`${name} must be a whole number from 1 to ${max}`, RangeError)
}

module.exports = { checkOptionNames, checkOptions, toBytes, toHash, toHttpUrl, toPassword, toPath, toPositiveInteger }
