'use strict'

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { inspect } = require('node:util')
const test = require('ava').default
const express = require('express')
const { BreachFilter, RemoteBreachFilter, checkPassword, checkPasswordAsync, createPasswordMiddleware } = require('..')
const { build, filterOf, largeFilterOf, numbered, renameOver, start, until, write } = require('./helpers/files.js')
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
    [filterOf(numbered('smaller', 300_000)), 'smaller'],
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

test('a partial filter needs allowPartial, and replaces no complete one', async (t) => {
  const state = await storage(t)
  const filter = await RemoteBreachFilter.open(state.url, { allowPartial: true })
  renameOver(await build(write('00000', `${'A'.repeat(35)}:1`), { allowPartial: true }), state.file)
  await t.throwsAsync(filter.isLeakedAsync('zq-stored-1'), { code: 'LEAKSIEVE_PARTIAL_INPUT' })
  await t.throwsAsync(RemoteBreachFilter.open(state.url), {
    code: 'LEAKSIEVE_PARTIAL_INPUT',
    message: /allowPartial: true/,
  })
  t.true((await RemoteBreachFilter.open(state.url, { allowPartial: true })).info.partial)

  renameOver(await filterOf(['one']), state.file)
  await t.throwsAsync(filter.isLeakedAsync('zq-stored-1'), { code: 'LEAKSIEVE_WOULD_LOSE_DATA' })
  renameOver(await large, state.file)
  t.true(await filter.isLeakedAsync('zq-stored-1'))
})

test('an absent password costs one request in a filter with counts too', async (t) => {
  const state = await storage(t)
  await t.throwsAsync((await RemoteBreachFilter.open(state.url)).countAsync('x'), { message: /no counts/ })
  const lines = numbered('', 20_000).map((number) => `${Number(number) + 1} zq-stored-${number}`)
  renameOver(await build(write('list', lines.join('\n')), { format: 'counted', counts: true }), state.file)
  const filter = await RemoteBreachFilter.open(state.url)
  state.ranges.length = 0
  t.deepEqual([await filter.countAsync('zq-absent'), state.ranges.length], [0, 1])
  t.is(await filter.countAsync('zq-stored-1351'), 1352)
})

test('a function is asked for another URL when one expires, or a cache mixes two files', async (t) => {
  const state = await storage(t)
  const { origin } = new URL(state.url)
  let [version, asked] = [1, 0]
  const cache = new Map()
  // A cache that keeps each range of each URL for ever, whatever the request says.
  async function throughCache(url, init) {
    if (url.includes('expired')) return new Response(null, { status: 403 })
    const key = url + init.headers.range
    if (!cache.has(key)) {
      cache.set(
        key,
        fetch(url, { headers: init.headers }).then(async (response) => [await response.arrayBuffer(), response]),
      )
    }
    return new Response(...(await cache.get(key)))
  }
  const locate = async () => (asked++ === 0 ? `${origin}/expired` : `${origin}/filter?version=${version}`)
  const filter = await RemoteBreachFilter.open(locate, { fetch: throughCache })
  t.deepEqual([await filter.isLeakedAsync('zq-stored-1'), asked], [true, 2])

  renameOver(await filterOf(numbered('zq-stored-', 521_000), { falsePositiveRate: 2 ** -32 }), state.file)
  version++
  t.deepEqual([new Set(await lookUp(filter, numbered('zq-stored-', 200))), asked], [new Set([true]), 3])
  t.is(filter.info.entries, 521_000)
})

test('credentials in the URL are sent as a header, and shown nowhere', async (t) => {
  const state = await storage(t)
  let authorization
  state.interfere = (req, res) => (({ authorization } = req.headers), res.sendStatus(401))
  const error = await t.throwsAsync(RemoteBreachFilter.open(state.url.replace('//', '//ann:s%C3%A9cret@')), {
    code: 'LEAKSIEVE_NETWORK',
  })
  t.is(authorization, `Basic ${Buffer.from('ann:sécret').toString('base64')}`)
  t.notRegex(inspect(error), /ann:|cret/)
})

test('a burst queues, and stalled storage gets a bounded number of requests', async (t) => {
  const state = await storage(t)
  let [inFlight, most, isStalled, stalled] = [0, 0, false, 0]
  async function counting(url, init) {
    most = Math.max(most, ++inFlight)
    try {
      if (!isStalled) return await fetch(url, init)
      stalled++
      return await new Promise((_, reject) => init.signal.addEventListener('abort', reject))
    } finally {
      inFlight--
    }
  }
  const filter = await RemoteBreachFilter.open(state.url, { fetch: counting, timeout: 3000 })
  t.deepEqual(new Set(await lookUp(filter, numbered('zq-stored-', 1000))), new Set([true]))
  isStalled = true
  const outcomes = numbered('zq-stored-', 1000).map((password) =>
    filter.isLeakedAsync(password).catch(({ code }) => code),
  )
  t.deepEqual(new Set(await Promise.all(outcomes)), new Set(['LEAKSIEVE_NETWORK']))
  t.true(most <= 64 && stalled <= 6 * 64, `${most} at once, ${stalled} in all`)
})
