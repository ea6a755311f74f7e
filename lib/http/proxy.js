'use strict'

// Connections that follow the proxy variables, with one limit on silence whichever way they go.

// By its file, as Bun answers the bare name with a stub of its own.
const { EnvHttpProxyAgent, Pool } = require('undici/index.js')
const { invalidArgument } = require('../errors.js')

/**
 * @param {'http_proxy' | 'https_proxy'} name
 * @returns {string} Empty if it is not set. As for curl, `host:3128` means an HTTP proxy.
 */
function proxyUrl(name) {
  const value = (process.env[name] ?? process.env[name.toUpperCase()] ?? '').trim()
  const url = value === '' || value.includes('://') ? value : `http://${value}`
  if (url === '' || (URL.canParse(url) && /^(https?|socks5?):/i.test(url))) return url
  // The value may hold a password.
  throw invalidArgument(`${name.toUpperCase()} must be a proxy's address, such as http://proxy.example.com:3128`)
}

/** @param {number} stall The longest silence, in milliseconds. */
function createAgent(stall) {
  const limits = { connectTimeout: stall, headersTimeout: stall, bodyTimeout: stall }
  /** @type {(origin: string | URL, options: object) => InstanceType<typeof Pool>} */
  const factory = (origin, options) => new Pool(origin, { ...options, ...limits })
  const proxies = { httpProxy: proxyUrl('http_proxy'), httpsProxy: proxyUrl('https_proxy') }
  return new EnvHttpProxyAgent({ ...proxies, factory, clientFactory: factory, proxyTunnel: false })
}

/**
 * undici reports a proxy's refusal as an error, with the status in its message alone.
 *
 * @param {unknown} error
 * @returns {number | undefined}
 */
function proxyStatusOf(error) {
  const [, status] = /^Proxy [\w ]+\((\d{3})\)/.exec(String(Object(error).message)) ?? []
  return status ? Number(status) : undefined
}

module.exports = { createAgent, proxyStatusOf }
