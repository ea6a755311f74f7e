'use strict'

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { HashKind, Verdict } from 'leaksieve' */

const { hasCode } = require('../errors.js')
const { parseCheck, readBody } = require('./body.js')
const { HttpError } = require('./http-error.js')

/**
 * @typedef {object} Service
 * @property {InstanceType<typeof import('../check/checker.js').Checker>} checker
 * @property {InstanceType<typeof import('./metrics.js').Metrics>} metrics
 * @property {(error: unknown) => void} onFailure Told of each lookup that fails.
 */

const JSON_TYPE = 'application/json'
const TEXT_TYPE = 'text/plain; charset=utf-8'
const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8'
const HASH_ROUTE = /^\/check\/(sha1|ntlm)\/(.*)$/
const HASH_DIGITS = { sha1: 40, ntlm: 32 }
const ROUTES = 'POST /check, and GET /check/sha1/HASH, /check/ntlm/HASH, /healthz and /metrics'

/** @param {string} allow */
const wrongMethod = (allow) => new HttpError(405, `This route takes only ${allow}.`, { allow })

/**
 * The options were accepted at the start, so an argument that a check refuses came with the request.
 *
 * @param {any} error
 */
const blameRequest = (error) =>
  hasCode(error, 'LEAKSIEVE_INVALID_ARGUMENT')
    ? new HttpError(400, `The request was refused: ${Object(error).advice?.cause ?? error.message}.`)
    : error

/**
 * @param {Service} service
 * @param {() => boolean} isStopping
 * @returns {import('node:http').RequestListener}
 */
function createHandler({ checker, metrics, onFailure }, isStopping) {
  /**
   * @param {ServerResponse} res
   * @param {string} type
   * @param {string} text
   */
  function send(res, type, text, status = 200) {
    if (isStopping()) res.setHeader('connection', 'close')
    res.writeHead(status, ['content-type', type, 'content-length', String(Buffer.byteLength(text))]).end(text)
  }

  /**
   * @param {ServerResponse} res
   * @param {unknown} error
   */
  function fail(res, error) {
    if (!(error instanceof HttpError)) onFailure(error)
    const { status, message, headers } =
      error instanceof HttpError ? error : new HttpError(503, "The lookup failed. The service's log has the cause.")
    metrics.countError(status)
    for (const [name, value] of Object.entries(headers ?? {})) res.setHeader(name, value)
    send(res, JSON_TYPE, JSON.stringify({ error: message }), status)
  }

  /**
   * @param {ServerResponse} res
   * @param {Verdict} verdict
   * @param {number} startedAt
   */
  function sendVerdict(res, verdict, startedAt) {
    metrics.countCheck(verdict, startedAt)
    send(res, JSON_TYPE, JSON.stringify(verdict))
  }

  /**
   * @param {ServerResponse} res
   * @param {Buffer} body
   */
  function check(res, body) {
    try {
      const asked = parseCheck(body)
      const startedAt = performance.now()
      const verdict = checker.checkSoon(asked.password, asked)
      if (!(verdict instanceof Promise)) return sendVerdict(res, verdict, startedAt)
      verdict.then(
        (settled) => sendVerdict(res, settled, startedAt),
        (error) => fail(res, blameRequest(error)),
      )
    } catch (error) {
      fail(res, blameRequest(error))
    }
  }

  /**
   * @param {HashKind} kind
   * @param {string} digits
   */
  async function countHash(kind, digits) {
    if (digits.length !== HASH_DIGITS[kind] || /[^\da-f]/i.test(digits)) {
      throw new HttpError(400, `Give the hash as ${HASH_DIGITS[kind]} hex digits.`)
    }
    const startedAt = performance.now()
    const count = await checker.countHash(digits, kind).catch((error) => {
      if (!hasCode(error, 'LEAKSIEVE_INVALID_ARGUMENT')) throw error
      // Not 404, which a client could take for "not leaked".
      throw new HttpError(503, `No filter holds ${kind} hashes. Start the service with a --filter that does.`)
    })
    metrics.countLookup(kind, startedAt)
    return String(count)
  }

  /**
   * @param {IncomingMessage} req
   * @param {ServerResponse} res
   * @param {string} path
   */
  function route(req, res, path) {
    if (path === '/check') {
      if (req.method !== 'POST') throw wrongMethod('POST')
      return readBody(
        req,
        (body) => check(res, body),
        (error) => fail(res, error),
      )
    }
    const [, kind, digits] = HASH_ROUTE.exec(path) ?? []
    if (!kind && path !== '/healthz' && path !== '/metrics') throw new HttpError(404, `The routes are ${ROUTES}.`)
    if (req.method !== 'GET' && req.method !== 'HEAD') throw wrongMethod('GET, HEAD')
    if (path === '/healthz') return send(res, TEXT_TYPE, 'ok')
    if (path === '/metrics') return send(res, METRICS_TYPE, metrics.toText())
    countHash(/** @type {HashKind} */ (kind), digits).then(
      (count) => send(res, TEXT_TYPE, count),
      (error) => fail(res, error),
    )
  }

  return (req, res) => {
    const { url = '' } = req
    try {
      route(req, res, url.includes('?') ? url.slice(0, url.indexOf('?')) : url)
    } catch (error) {
      fail(res, error)
    }
  }
}

module.exports = { createHandler }
