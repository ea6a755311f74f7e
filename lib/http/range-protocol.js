'use strict'

// What a download and an online check both know of the Pwned Passwords range API.

const { TransientFault } = require('./retry.js')

const DEFAULT_API_URL = 'https://api.pwnedpasswords.com'
/** 27 times the size of a range in 2026. */
const MAX_RANGE_BYTES = 2 << 20

/**
 * @param {URL} api
 * @param {string} prefix Five hex digits.
 * @param {import('leaksieve').HashKind} hash
 */
function rangeUrl(api, prefix, hash) {
  const url = new URL(api)
  url.pathname = `${api.pathname.replace(/\/+$/, '')}/range/${prefix}`
  if (hash === 'ntlm') url.search += api.search ? '&mode=ntlm' : 'mode=ntlm'
  return url
}

/**
 * Nothing follows the last row, so without one of these headers a body cut at a row's end would look whole.
 *
 * @param {(header: string) => boolean} has
 */
function requireKnownLength(has) {
  if (!['content-length', 'transfer-encoding', 'content-md5'].some(has)) {
    throw new TransientFault('the response has no Content-Length, so it may be cut short')
  }
}

module.exports = { DEFAULT_API_URL, MAX_RANGE_BYTES, rangeUrl, requireKnownLength }
