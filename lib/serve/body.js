'use strict'

// Reads the body of `POST /check` and `POST /estimate`.

const { isUtf8 } = require('node:buffer')
const { HttpError } = require('./http-error.js')

/** Holds the longest password, even with every character written as a pair of escapes. */
const MAX_BODY_BYTES = 65_536
const FIELDS = ['password', 'context', 'previous', 'locale']
const BYTE_ORDER_MARK = 0xfeff

/**
 * Takes callbacks, as a promise for each request would cost as much as the check.
 *
 * @param {import('node:http').IncomingMessage} req
 * @param {(body: Buffer) => void} onBody
 * @param {(error: Error) => void} onTooLarge The rest of the body is then read and dropped, or the client would miss the answer.
 */
function readBody(req, onBody, onTooLarge) {
  /** @type {Buffer[]} */
  const chunks = []
  let size = 0
  req.on('data', (chunk) => {
    if (size > MAX_BODY_BYTES) return
    size += chunk.length
    if (size > MAX_BODY_BYTES) onTooLarge(new HttpError(413, `The body is over ${MAX_BODY_BYTES} bytes.`))
    else chunks.push(chunk)
  })
  req.on('end', () => {
    if (size <= MAX_BODY_BYTES) onBody(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks))
  })
}

/** @param {Buffer} body */
function parseJson(body) {
  const text = body.toString()
  // Mended text would be another password, and so might pass.
  if (text.includes('\ufffd') && !isUtf8(body)) throw new HttpError(400, 'The body is not UTF-8.')
  try {
    return JSON.parse(text.charCodeAt(0) === BYTE_ORDER_MARK ? text.slice(1) : text)
  } catch {
    throw new HttpError(400, 'The body is not JSON.')
  }
}

/**
 * @param {Buffer} body
 * @returns {{ password: string, context?: unknown, previous?: string, locale?: string }}
 */
function parseFields(body) {
  const fields = parseJson(body)
  if (typeof fields?.password !== 'string')
    throw new HttpError(400, 'The body must have a "password" that is a string.')
  // A field that is misspelt or of the wrong type would quietly weaken the check.
  for (const name in fields) {
    if (!FIELDS.includes(name)) throw new HttpError(400, `The body may have only the fields ${FIELDS.join(', ')}.`)
    const value = fields[name]
    if (typeof value === 'string' || value === null || (name === 'context' && Array.isArray(value))) continue
    throw new HttpError(400, `"${name}" must be a string${name === 'context' ? ' or an array of strings' : ''}.`)
  }
  return fields
}

module.exports = { parseFields, readBody }
