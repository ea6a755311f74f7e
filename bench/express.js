'use strict'

// Express's requests a second on loopback, with and without the middleware. Needs wrk.

const { once } = require('node:events')
const express = require('express')
const { BreachFilter, createPasswordMiddleware, validatePasswordMiddleware } = require('..')
const { nativeTool, scratchFolder, shell } = require('./measure.js')
const { compareServers } = require('./wrk.js')

const ROUNDS = 41

async function main() {
  const file = `${scratchFolder()}/large.sieve`
  shell(`${nativeTool()} corpus 50000000 1 | leaksieve build - -o ${file}`)
  const guards = {
    None: [],
    'One that does nothing': [(_req, _res, next) => next()],
    'The default': [validatePasswordMiddleware],
    'With a filter on disk': [createPasswordMiddleware({ filter: BreachFilter.open(file) })],
  }
  const [servers, urls] = [[], {}]
  for (const [name, guard] of Object.entries(guards)) {
    const server = express()
      .post('/', express.json(), ...guard, (_req, res) => res.sendStatus(201))
      .listen(0, '127.0.0.1')
    await once(server, 'listening')
    servers.push(server)
    urls[name] = `http://127.0.0.1:${server.address().port}/`
  }
  await compareServers('Middleware', ROUNDS, urls)
  for (const server of servers) server.close()
}

void main()
