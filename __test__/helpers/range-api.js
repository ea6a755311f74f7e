'use strict'

// A stand-in for the Pwned Passwords range API, with synthetic rows.

const { createHash } = require('node:crypto')
const { gzipSync } = require('node:zlib')

const rangeName = (range) => range.toString(16).toUpperCase().padStart(5, '0')

/** The rows of a range, ascending. Counts have a long tail, as real ones do. */
function rowsOf(range, count = 200, hash = 'sha1') {
  const bytes = createHash('shake128', { outputLength: count * 20 })
    .update(hash + range)
    .digest()
  return Array.from({ length: count }, (_, row) => {
    const seen = Math.floor((65536 / (1 + bytes.readUInt16LE(row * 20 + 18))) ** 1.6)
    return `${bytes
      .toString('hex', row * 20, row * 20 + 18)
      .slice(0, hash === 'ntlm' ? 27 : 35)
      .toUpperCase()}:${seen}`
  }).toSorted()
}

/** The headers and body with which the service sends `text`. */
function encode(text) {
  const body = gzipSync(text)
  const md5 = createHash('md5').update(text).digest('base64')
  return { headers: { 'content-encoding': 'gzip', 'content-md5': md5, 'content-length': body.length }, body }
}

function send(res, text) {
  const { headers, body } = encode(text)
  res.writeHead(200, headers).end(body)
}

/** A request handler. `interfere({ range, attempt, req, res, text })` returns something truthy if it answers. */
function rangeApi(interfere = () => false, rowCount) {
  const attempts = new Map()
  function handle(req, res) {
    const [, prefix, hash] = /\/range\/([\dA-F]{5})(?:\?mode=(ntlm))?$/i.exec(req.url) ?? []
    if (!prefix) return res.writeHead(404).end()
    if (!req.headers['user-agent']) return res.writeHead(403).end()
    const range = parseInt(prefix, 16)
    attempts.set(range, (attempts.get(range) ?? 0) + 1)
    const text = rowsOf(range, rowCount, hash).join('\r\n')
    if (!interfere({ range, attempt: attempts.get(range), req, res, text })) send(res, text)
  }
  return Object.assign(handle, { attempts })
}

module.exports = { encode, rangeApi, rangeName, rowsOf, send }
