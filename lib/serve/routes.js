'use strict'

/** @import { IncomingMessage, ServerResponse } from 'node:http' */
/** @import { HashKind, Strength, Verdict } from 'leaksieve' */

const { hasCode } = require('../errors.js')
const { parseFields, readBody } = require('./body.js')
const { HttpError } = require('./http-error.js')

/**
 * @typedef {object} Service
 * @property {InstanceType<typeof import('../check/checker.js').Checker>} checker
 * @property {InstanceType<typeof import('./metrics.js').Metrics>} metrics
 * @property {(hasFailed: boolean) => Promise<unknown>} probe Rejects unless the filters answer.
 * @property {(error: unknown) => void} onFailure Told of each lookup that fails.
 */

const JSON_TYPE = 'application/json'
const TEXT_TYPE = 'text/plain; charset=utf-8'
const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8'
const HASH_ROUTE = /^\/check\/(sha1|ntlm)\/(.*)$/
const HASH_DIGITS = { sha1: 40, ntlm: 32 }
const ROUTES = 'POST /check and /estimate, and GET /check/sha1/HASH, /check/ntlm/HASH, /healthz and /metrics'
const FROM_SITE = 'On loopback, the service answers no web page. A proxy must send "Host: localhost" and no "Origin".'

/** @param {string} allow */
const wrongMethod = (allow) => new HttpError(405, `This route takes only ${allow}.`, allow)

/**
 * @param {Service} service
 * @param {{ isStopping: () => boolean, isFromSite: (req: IncomingMessage) => boolean }} server
 * @returns {import('node:http').RequestListener}
 */
function createHandler({ checker, metrics, probe, onFailure }, { isStopping, isFromSite }) {
  /** Whether a lookup has failed since the last good probe. */
  let hasFailed = false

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
    if (!(error instanceof HttpError)) {
      hasFailed = true
      onFailure(error)
    }
    const { status, message, allow } =
      error instanceof HttpError ? error : new HttpError(503, "The lookup failed. The service's log has the cause.")
    metrics.errors[status]++
    if (allow) res.setHeader('allow', allow)
    send(res, JSON_TYPE, JSON.stringify({ error: message }), status)
  }

  /**
   * @param {ServerResponse} res
   * @param {Verdict | Strength} result
   * @param {number} startedAt
   */
  function sendResult(res, result, startedAt) {
    if ('score' in result) metrics.estimates[result.score]++
    else metrics.checks[result.ok ? 'ok' : result.reason]++
    metrics.time(startedAt)
    send(res, JSON_TYPE, JSON.stringify(result))
  }

  /**
   * @param {IncomingMessage} req
   * @param {ServerResponse} res
   * @param {Buffer} body
   * @param {boolean} isEstimate
   */
  function judge(req, res, body, isEstimate) {
    try {
      const { password, context, previous, locale } = parseFields(body)
      const call = { context, previous, locale: locale || req.headers['accept-language'] }
      const startedAt = performance.now()
      const result = isEstimate ? checker.estimateSoon(password, call) : checker.checkSoon(password, call)
      if (!(result instanceof Promise)) return sendResult(res, result, startedAt)
      result.then(
        (settled) => sendResult(res, settled, startedAt),
        (error) => fail(res, error),
      )
    } catch (error) {
      fail(res, error)
    }
  }

  async function health() {
    await probe(hasFailed)
    hasFailed = false
    return 'ok'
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
    metrics.lookups[kind]++
    metrics.time(startedAt)
    return String(count)
  }

  /**
   * @param {IncomingMessage} req
   * @param {ServerResponse} res
   * @param {string} path
   */
  function route(req, res, path) {
    if (isFromSite(req)) throw new HttpError(403, FROM_SITE)
    if (path === '/check' || path === '/estimate') {
      if (req.method !== 'POST') throw wrongMethod('POST')
      const isEstimate = path === '/estimate'
      return readBody(
        req,
        // Requests that arrive together are judged together, on warm caches. A pipelined one does not wait, since
        // only its unsent answer tells Node.js to stop reading.
        (body) => (res.socket ? setImmediate(judge, req, res, body, isEstimate) : judge(req, res, body, isEstimate)),
        (error) => fail(res, error),
      )
    }
    const [, kind, digits] = HASH_ROUTE.exec(path) ?? []
    if (!kind && path !== '/healthz' && path !== '/metrics') throw new HttpError(404, `The routes are ${ROUTES}.`)
    if (req.method !== 'GET' && req.method !== 'HEAD') throw wrongMethod('GET, HEAD')
    if (path === '/metrics') return send(res, METRICS_TYPE, metrics.toText())
    const answer = kind ? countHash(/** @type {HashKind} */ (kind), digits) : health()
    answer.then(
      (text) => send(res, TEXT_TYPE, text),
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
