'use strict'

// A service on loopback is meant for this machine's programs, but a browser here would carry any site's requests to it.

/** A site can point its own name at this machine. It cannot own an address, a name with no dot or one under localhost. */
const UNOWNED_HOST = /^(?:[^.]*|[\d.]+|\[.*]|(?:.*\.)?localhost\.?)(?::\d*)?$/i
const LOCAL_ORIGIN = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1])(?::\d+)?$/

/** @param {string} address */
const isLoopback = (address) => /^(?:(?:::ffff:)?127\.|::1$)/.test(address)

/**
 * @param {import('node:http').IncomingHttpHeaders} headers
 * @param {string} ownName The name that the service was told to listen on.
 */
function mayComeFromSite({ host = '', origin, 'sec-fetch-site': site }, ownName) {
  if (!UNOWNED_HOST.test(host) && host.split(':')[0] !== ownName) return true
  return origin === undefined ? site === 'cross-site' : !LOCAL_ORIGIN.test(origin)
}

module.exports = { isLoopback, mayComeFromSite }
