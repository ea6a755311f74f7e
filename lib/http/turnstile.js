'use strict'

const { TransientFault } = require('./retry.js')

/** Bounds the requests in flight. The others queue, and fail once no request has been answered for the timeout. */
class Turnstile {
  #capacity
  #timeout
  /** @type {Set<{ enteredAt: number }>} */
  #inside = new Set()
  /** @type {Set<() => void>} */
  #queue = new Set()
  #answeredAt = 0

  /**
   * @param {number} capacity
   * @param {number} timeout Milliseconds that a request may take.
   */
  constructor(capacity, timeout) {
    this.#capacity = capacity
    this.#timeout = timeout
  }

  /**
   * @template T
   * @param {() => Promise<T>} request It must settle within the timeout.
   * @returns {Promise<T>}
   */
  async run(request) {
    const ticket = { enteredAt: 0 }
    if (this.#queue.size === 0 && this.#hasRoom()) this.#enter(ticket)
    else await this.#waitToEnter(ticket)
    try {
      const answer = await request()
      this.#answeredAt = Date.now()
      return answer
    } finally {
      this.#inside.delete(ticket)
      this.#admitWaiting()
    }
  }

  #hasRoom() {
    // An edge runtime drops the work of a cancelled request without settling it.
    for (const ticket of this.#inside) {
      if (Date.now() - ticket.enteredAt <= 2 * this.#timeout) break
      this.#inside.delete(ticket)
    }
    return this.#inside.size < this.#capacity
  }

  /** @param {{ enteredAt: number }} ticket */
  #enter(ticket) {
    ticket.enteredAt = Date.now()
    this.#inside.add(ticket)
  }

  #admitWaiting() {
    for (const admit of this.#queue) {
      if (!this.#hasRoom()) break
      admit()
    }
  }

  /**
   * @param {{ enteredAt: number }} ticket
   * @returns {Promise<void>}
   */
  #waitToEnter(ticket) {
    return new Promise((resolve, reject) => {
      const leaveQueue = () => (clearInterval(timer), this.#queue.delete(admit))
      const admit = () => (leaveQueue(), this.#enter(ticket), resolve())
      const timer = setInterval(() => {
        if (Date.now() - this.#answeredAt < this.#timeout) return
        leaveQueue()
        reject(new Stalled(`no request has been answered for ${this.#timeout} ms`))
      }, this.#timeout)
      this.#queue.add(admit)
      this.#admitWaiting()
    })
  }
}

/** The server is not answering those ahead in the queue, so trying again would only lengthen it. */
class Stalled extends TransientFault {
  retryAfter = Infinity
}

module.exports = { Turnstile }
