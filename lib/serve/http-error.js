'use strict'

/** An answer other than 200. Its message goes to the client, so it never repeats any of the request. */
class HttpError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {string} [allow] For 405, the methods that the route takes.
   */
  constructor(status, message, allow) {
    super(message)
    this.status = status
    this.allow = allow
  }
}

module.exports = { HttpError }
