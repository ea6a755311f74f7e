'use strict'

/** @param {any} error */
function quotesBody(error) {
  const isFromParser = typeof error?.type === 'string' && error.type.startsWith('entity.') && 'body' in error
  return isFromParser || (error?.name === 'SyntaxError' && String(error.message).includes('JSON'))
}

/**
 * Express knows an error handler by its four parameters.
 *
 * @type {typeof import('leaksieve').hideBodyErrors}
 */
function hideBodyErrors(error, _req, _res, next) {
  if (!quotesBody(error)) return next(error)
  const { status, statusCode, type, expose } = Object(error)
  next(Object.assign(new Error("The request's body is malformed."), { status, statusCode, type, expose }))
}

module.exports = { hideBodyErrors }
