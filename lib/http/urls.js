'use strict'

/**
 * For messages: without credentials or a signature.
 *
 * @param {URL} url
 */
const nameOf = (url) => url.origin + url.pathname

/**
 * HTTP clients refuse or drop the credentials in a URL, so they go in a header.
 *
 * @param {URL} url
 * @returns {Record<string, string>}
 */
function credentialsOf({ username, password }) {
  // Unlike `decodeURIComponent`, `unescape` gives bytes, as `btoa` wants them.
  return username || password ? { authorization: `Basic ${btoa(unescape(`${username}:${password}`))}` } : {}
}

module.exports = { credentialsOf, nameOf }
