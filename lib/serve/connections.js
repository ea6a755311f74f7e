'use strict'

// Keeps clients from holding the service's memory, or from holding up its stop.

/** @import { IncomingMessage, Server, ServerResponse } from 'node:http' */

/**
 * Answers that wait behind another on their connection, over all clients. Node.js parses 64 KiB of pipelined requests
 * before it looks at whether the client reads, so there is room for one such batch.
 */
const MAX_QUEUED = 3000

class Connections {
  /** @type {Map<import('node:net').Socket, ServerResponse | undefined>} The latest answer on each. */
  #open = new Map()
  /** @type {Set<IncomingMessage>} Oldest first. */
  #queued = new Set()

  /** @param {Server} server */
  constructor(server) {
    server.on('connection', (socket) => {
      this.#open.set(socket, undefined)
      socket.on('close', () => this.#open.delete(socket))
    })
  }

  /**
   * @param {IncomingMessage} req
   * @param {ServerResponse} res
   * @returns {boolean} Whether there is still a connection to answer on.
   */
  admit(req, res) {
    if (req.socket.destroyed) return false
    this.#open.set(req.socket, res)
    if (res.socket) return true
    this.#queued.add(req)
    res.on('socket', () => this.#queued.delete(req))
    if (this.#queued.size > MAX_QUEUED) this.#dropOldest()
    return true
  }

  #dropOldest() {
    const [oldest] = this.#queued
    for (const req of this.#queued) if (req.socket === oldest.socket) this.#queued.delete(req)
    if (oldest.socket.destroyed) return
    // Its memory is freed only at the end of this turn of the event loop, so no other batch may come in before.
    const sockets = [...this.#open.keys()]
    for (const socket of sockets) socket.pause()
    oldest.socket.destroy().on('close', () => sockets.forEach((socket) => socket.resume()))
  }

  /** Closes those that are owed no answer or do not read it. Node.js spares one that has yet to send a request. */
  closeIdle() {
    for (const [socket, res] of this.#open) {
      if (!res || res.writableFinished || socket.writableLength > 0) socket.destroy()
    }
  }
}

module.exports = { Connections }
