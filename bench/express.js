'use strict'

// Express's requests a second on loopback, with and without the middleware. Needs wrk.

const { once } = require('node:events')
const express = require('express')
const { BreachFilter, createPasswordMiddleware, validatePasswordMiddleware } = require('..')
const { compareServers, filterOnDisk } = require('./wrk.js')

async function main() {
  const guards = {
    None: [],
    'One that does nothing': [(_req, _res, next) => next()],
    'The default': [validatePasswordMiddleware],
    'With a filter on disk': [createPasswordMiddleware({ filter: BreachFilter.open(await filterOnDisk()) })],
    'With `previous`': [createPasswordMiddleware({ previous: (req) => req.body.old })],
  }
  const servers = {}
  for (const [name, guard] of Object.entries(guards)) {
    const server = express()
      .post('/', express.json(), ...guard, (_req, res) => res.sendStatus(201))
      .listen(0, '127.0.0.1')
    await once(server, 'listening')
    servers[name] = { url: `http://127.0.0.1:${server.address().port}/`, pid: process.pid }
  }
  servers['With `previous`'].fields = ['password', 'old']
  await compareServers('Middleware', servers)
  process.exit()
}

void main()
