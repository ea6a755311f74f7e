'use strict'

// Listening, time limits and stopping.

const { once } = require('node:events')
const http = require('node:http')
const { Connections } = require('./connections.js')
const { isLoopback, mayComeFromSite } = require('./loopback.js')
const { createHandler } = require('./routes.js')

/** For a whole request to arrive. */
const REQUEST_MS = 10_000
/** Longer than load balancers keep an idle connection, so that we never close one that they are about to use. */
const IDLE_MS = 75_000
/** Longer than a lookup's retries, and shorter than the 30 s that Kubernetes waits. */
const STOP_MS = 25_000
/** While stopping, a client that has just connected gets this long to send its request. */
const GRACE_MS = 500

/** @type {Record<string, number>} */
const STATUS_OF_FAULT = { ERR_HTTP_REQUEST_TIMEOUT: 408, HPE_HEADER_OVERFLOW: 431 }

/**
 * @param {import('./routes.js').Service} service
 * @param {{ host: string, port: number }} where
 * @returns {Promise<{ url: string, stop: () => Promise<void> }>} `stop` lets the requests in flight finish.
 */
async function listen(service, { host, port }) {
  let isStopping = false
  const server = http.createServer({
    requestTimeout: REQUEST_MS,
    keepAliveTimeout: IDLE_MS,
    connectionsCheckingInterval: 1000,
  })
  const connections = new Connections(server)

  // As Node.js would answer by itself, but counted.
  server.on('clientError', (/** @type {NodeJS.ErrnoException} */ { code = '' }, socket) => {
    if (socket.writable && code !== 'ECONNRESET') {
      const status = STATUS_OF_FAULT[code] ?? 400
      service.metrics.errors[status]++
      socket.write(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nconnection: close\r\n\r\n`)
    }
    socket.destroy()
  })

  await once(server.listen(port, host), 'listening')
  const bound = /** @type {import('node:net').AddressInfo} */ (server.address())
  const isLocal = isLoopback(bound.address)
  const handle = createHandler(service, {
    isStopping: () => isStopping,
    isFromSite: (req) => isLocal && mayComeFromSite(req.headers, host),
  })
  server.on('request', (req, res) => connections.admit(req, res) && handle(req, res))

  async function stop() {
    isStopping = true
    // A server that is closing no longer times its clients out.
    const deadline = setTimeout(() => server.closeAllConnections(), STOP_MS)
    const sweep = setInterval(() => connections.closeIdle(), GRACE_MS)
    await once(server.close(), 'close')
    clearInterval(sweep)
    clearTimeout(deadline)
  }

  return { url: `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`, stop }
}

module.exports = { listen }
