'use strict'

/** An answer other than 200. Its message goes to the client, so it never repeats any of the request. */
class HttpError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   * @param {Record<string, string>} [headers]
   */
  constructor(status, message, headers) {
    super(message)
    this.status = status
    this.headers = headers
  }
}

module.exports = { HttpError }
