'use strict'

// Opens the service's filters, and keeps them current.

/** @import * as api from 'leaksieve' */

const { toHttpUrl } = require('../arguments.js')
const { BreachFilter } = require('../filters/breach-filter.js')
const { RemoteBreachFilter } = require('../filters/remote-filter.js')

const REMOTE_POLL_MS = 60_000

/**
 * @typedef {object} Watching
 * @property {boolean | undefined} allowPartial
 * @property {(name: string, info: api.FilterInfo) => void} onReload
 * @property {(name: string, error: api.LeaksieveError) => void} onError
 */

/**
 * @param {string} location A path or a URL.
 * @param {Watching} watching
 * @returns {Promise<[name: string, api.BreachFilter | api.RemoteBreachFilter]>} The name has no credentials or query.
 */
async function openWatched(location, { allowPartial, onReload, onError }) {
  if (!/^\w{2,}:\/\//.test(location)) {
    const filter = BreachFilter.open(location, {
      allowPartial,
      watch: true,
      onReload: (info) => onReload(location, info),
      onError: (error) => onError(location, error),
    })
    return [location, filter]
  }
  const url = toHttpUrl(location, "a filter's URL")
  const [name, filter] = [url.origin + url.pathname, await RemoteBreachFilter.open(url, { allowPartial })]
  // Any lookup notices a replacement. This one keeps the metrics true while nobody else asks.
  const poll = () => filter.isLeakedAsync('').catch((error) => onError(name, error))
  setInterval(poll, REMOTE_POLL_MS).unref()
  return [name, filter]
}

module.exports = { openWatched }
