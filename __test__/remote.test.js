'use strict'

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { inspect } = require('node:util')
const test = require('ava').default
const express = require('express')
const { BreachFilter, RemoteBreachFilter, checkPassword, checkPasswordAsync, createPasswordMiddleware } = require('..')
const { filterOf, largeFilterOf, numbered, renameOver, start, until, write } = require('./helpers/files.js')
const { freePort, post, serve } = require('./helpers/http.js')

const large = largeFilterOf('zq-stored-')
const lookUp = (filter, passwords) => Promise.all(passwords.map((password) => filter.isLeakedAsync(password)))

/** Serves a copy of the large filter behind a signed URL. `state.interfere(req, res)` may answer instead. */
async function storage(t) {
  const state = { file: write('filter', fs.readFileSync(await large)), ranges: [] }
  const app = express().use((req, res) => {
    state.ranges.push(req.headers.range)
    if (state.interfere) state.interfere(req, res)
    else
      res.sendFile(
        state.file,
        { dotfiles: 'allow' },
        (error) => error && !res.headersSent && res.sendStatus(error.status ?? 500),
      )
  })
  return Object.assign(state, { url: `${await serve(t, app)}/filter?signature=secret` })
}

async function assertFollowsReplacements(t, url, file) {
  const filter = await RemoteBreachFilter.open(url)
  t.deepEqual(filter.info, BreachFilter.open(file).info)
  t.deepEqual(new Set(await lookUp(filter, numbered('zq-stored-', 100))), new Set([true]))
  t.deepEqual(new Set(await lookUp(filter, numbered('zq-absent-', 100))), new Set([false]))
  for (const [replacement, prefix] of [
    [largeFilterOf('other'), 'other'],
    [filterOf(numbered('tiny', 30)), 'tiny'],
    [large, 'zq-stored-'],
  ]) {
    renameOver(await replacement, file)
    t.deepEqual(new Set(await lookUp(filter, numbered(prefix, 30))), new Set([true]))
    t.is(filter.info.entries, BreachFilter.open(file).info.entries)
  }
}

test('it answers rightly, and follows replacements', async (t) => {
  const { url, file } = await storage(t)
  await assertFollowsReplacements(t, url, file)
})

const hasNginx = spawnSync('nginx', ['-v']).status === 0
if (!hasNginx && process.env.REQUIRE_NGINX) throw new Error('nginx is required but was not found')

;(hasNginx ? test : test.skip)('the same behind nginx (skipped where nginx is not on the PATH)', async (t) => {
  const file = write('filter', fs.readFileSync(await large))
  const folder = path.dirname(file)
  const address = `127.0.0.1:${await freePort()}`
  const temporaries = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${folder};`)
    .join(' ')
  const config = `daemon off; master_process off; pid ${folder}/pid; events {}
    http { access_log off; gzip on; gzip_types *; ${temporaries} server {
      listen ${address}; root ${folder}; location /whole { max_ranges 0; alias ${file}; } } }`
  const { child } = start('nginx', ['-e', 'stderr', '-c', write('nginx.conf', config, folder)])
  t.teardown(() => child.kill())
  await until(() => fetch(`http://${address}/pid`).catch(() => false))
  await assertFollowsReplacements(t, `http://${address}/filter`, file)
  await t.throwsAsync(RemoteBreachFilter.open(`http://${address}/whole`), { code: 'LEAKSIEVE_RANGE_UNSUPPORTED' })
})

test("a lookup is one request for a whole page, through the user's fetch", async (t) => {
  const { url, ranges } = await storage(t)
  let calls = 0
  const filter = await RemoteBreachFilter.open(url, { fetch: (...args) => (calls++, fetch(...args)) })
  const password = Buffer.from('zq-stored-1')
  const answer = filter.isLeakedAsync(password)
  password.fill(0)
  t.true(await answer)
  const [first, last] = ranges[2].match(/\d+/g)
  t.deepEqual([calls, ranges.length, last - first + 1], [3, 3, 4096 * 4 + 8 * 4])
})

test('it works in the async check and the middleware, and is refused by the sync check', async (t) => {
  const state = await storage(t)
  const filter = await RemoteBreachFilter.open(state.url)
  t.is((await checkPasswordAsync('zq-stored-1', { filter })).reason, 'leaked')
  t.throws(() => checkPassword('password', { filter }), { message: /checkPasswordAsync/ })
  const app = express().post('/', express.json(), createPasswordMiddleware({ filter }), (_req, res) =>
    res.sendStatus(201),
  )
  const url = await serve(
    t,
    app.use((_error, _req, res, _next) => res.sendStatus(503)),
  )
  const status = async (password) => (await post(url, { password })).status
  t.deepEqual([await status('zq-stored-1'), await status('zq-absent-1')], [400, 201])
  state.interfere = (_req, res) => res.sendStatus(500)
  t.is(await status('zq-absent-1'), 503)
})

function endless(res) {
  const timer = setInterval(() => res.write(Buffer.alloc(100_000)), 1)
  res.on('close', () => clearInterval(timer))
}
const asAsked = (req, res) => res.writeHead(206, { 'content-range': `${req.headers.range.replace('=', ' ')}/*` })
const TRANSIENT = {
  503: (_req, res) => res.sendStatus(503),
  reset: (req) => req.socket.resetAndDestroy(),
  stall: () => {},
  'stalled body': (req, res) => asAsked(req, res).write('x'),
  'short body': (req, res) => asAsked(req, res).end('x'),
  'endless body': (req, res) => endless(asAsked(req, res)),
  'wrong range': (_req, res) => res.writeHead(206, { 'content-range': 'bytes 1-1/2' }).end('x'),
}
for (const [name, fault] of Object.entries(TRANSIENT)) {
  test(`a ${name} is retried briefly, then is an error`, async (t) => {
    const state = await storage(t)
    const filter = await RemoteBreachFilter.open(state.url, { timeout: 1500 })
    state.interfere = (req, res) => ((state.interfere = undefined), fault(req, res))
    t.true(await filter.isLeakedAsync('zq-stored-1'))
    state.interfere = fault
    t.notRegex(
      inspect(await t.throwsAsync(filter.isLeakedAsync('zq-stored-1'), { code: 'LEAKSIEVE_NETWORK' })),
      /secret/,
    )
  })
}

test('lasting faults are errors that keep the signature to themselves', async (t) => {
  const state = await storage(t)
  const refuses = async (code, promise) =>
    t.notRegex(inspect(await t.throwsAsync(promise, { code: `LEAKSIEVE_${code}` })), /secret/)
  const filter = await RemoteBreachFilter.open(state.url)
  fs.writeFileSync(state.file, fs.readFileSync(state.file).fill(0, 64, 2_100_000))
  await refuses('CORRUPT', filter.isLeakedAsync('zq-stored-1'))
  fs.truncateSync(state.file, 1000)
  await refuses('CORRUPT', RemoteBreachFilter.open(state.url))
  for (const content of ['', '<html>']) {
    fs.writeFileSync(state.file, content)
    await refuses('NOT_A_FILTER', RemoteBreachFilter.open(state.url))
  }
  state.interfere = (_req, res) => res.sendStatus(403)
  await refuses('NETWORK', filter.isLeakedAsync('zq-stored-1'))
  state.interfere = (_req, res) => endless(res)
  await refuses('RANGE_UNSUPPORTED', RemoteBreachFilter.open(state.url))
  await refuses('NETWORK', RemoteBreachFilter.open(state.url, { fetch: (url) => Promise.reject(new Error(url)) }))
  await refuses('NETWORK', RemoteBreachFilter.open(state.url, { fetch: () => new Promise(() => {}), timeout: 10 }))
  await refuses('INVALID_ARGUMENT', RemoteBreachFilter.open('bucket/filter?signature=secret'))
})
