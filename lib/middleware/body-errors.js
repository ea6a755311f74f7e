'use strict'

/**
 * Express knows an error handler by its four parameters.
 *
 * @type {typeof import('leaksieve').hideBodyErrors}
 */
function hideBodyErrors(error, _req, _res, next) {
  const { body, status, statusCode, type, expose } = Object(error)
  // body-parser gives the raw body and a type to whatever its parser or a `verify` throws, whose message may quote it too.
  const holdsBody = (typeof body === 'string' || ArrayBuffer.isView(body)) && type && typeof expose === 'boolean'
  if (!holdsBody) return next(error)
  const fault = status === 400 ? 'is malformed' : `was refused (${type})`
  next(Object.assign(new Error(`The request's body ${fault}.`), { status, statusCode, type, expose }))
}

module.exports = { hideBodyErrors }
