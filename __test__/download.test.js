'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const { BreachFilter } = require('..')
const { downloadFilter } = require('../lib/make/download.js')
const { PATIENCE } = require('../lib/http/range-api.js')
const { build, command, commandOnFullDisk, isWindows, startCommand, until, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { times } = require('./helpers/random.js')
const { encode, rangeApi, rangeName, rowsOf, send } = require('./helpers/range-api.js')

// Whatever is not for 127.0.0.1 goes to a proxy that is not there, so no test can reach the real service.
Object.assign(process.env, {
  http_proxy: 'http://127.0.0.1:9',
  https_proxy: 'http://127.0.0.1:9',
  no_proxy: '127.0.0.1',
})

const posixTest = isWindows ? test.skip : test.serial
const HASTY = { ...PATIENCE, firstDelay: 2, maxDelay: 10, stall: 1500, deadline: 3000 }

/** What `build` makes of the first `count` ranges. */
async function built(count, options) {
  const rows = times(count, (range) =>
    rowsOf(range)
      .map((row) => rangeName(range) + row)
      .join('\n'),
  )
  return fs.readFileSync(await build(write('list', rows.join('\n')), { allowPartial: true, ...options }))
}

/** A server, and an output that holds an earlier file. */
async function setUp(t, count, interfere) {
  const api = rangeApi(interfere)
  const options = {
    apiUrl: await serve(t, api),
    output: write('out', 'earlier'),
    ranges: `00000-${rangeName(count - 1)}`,
  }
  return {
    api,
    options,
    args: ['download', '-o', options.output, '--api-url', options.apiUrl, '--ranges', options.ranges],
    download: (more) => downloadFilter({ ...options, ...more }, HASTY),
    assertUntouched: () => t.is(fs.readFileSync(options.output, 'utf8'), 'earlier'),
    async assertComplete(more) {
      t.true(fs.readFileSync(options.output).equals(await built(count, more)))
      t.deepEqual(fs.readdirSync(path.dirname(options.output)), ['out'])
    },
  }
}

test.serial('a download gives the filter that build gives, with every option', async (t) => {
  for (const options of [{}, { falsePositiveRate: 0.01, minCount: 5 }, { maxSize: '20kB' }]) {
    const { download, assertComplete } = await setUp(t, 256)
    const events = []
    const info = await download({ ...options, onProgress: (event) => events.push(event) })
    await assertComplete(options)
    t.true(info.partial)
    t.true(
      Math.abs(events[0].expectedEntries / info.entries - 1) < 0.1 &&
        Math.abs(events[0].expectedBytes / info.fileBytes - 1) < 0.1,
    )
  }
})

test.serial('requests name the client, ask for gzip and share connections', async (t) => {
  const [sockets, headers] = [new Set(), new Set()]
  const { download, options } = await setUp(t, 64, ({ req }) => {
    sockets.add(req.socket)
    headers.add(`${req.headers['user-agent']} ${req.headers['accept-encoding']} ${req.url.slice(0, -5)}`)
  })
  await download({ concurrency: 2, apiUrl: `${options.apiUrl}/mirror/` })
  t.regex([...headers].join(), /^leaksieve\/[\d.]+ gzip \/mirror\/range\/$/)
  t.true(sockets.size <= 4)
})

const ODDITIES = {
  'comma counts': (text) => text.replace(/\d(?=(\d{3})+(\r|$))(?<=:\d+)/g, '$&,'),
  'a final empty line': (text) => `${text}\r\n\r\n`,
  'padding rows': (text) => `${text}\r\n${'0'.repeat(35)}:0`,
  'unsorted rows': (text) => text.split('\r\n').toReversed().join('\n'),
}
test.serial('odd but whole bodies are read at once', async (t) => {
  const oddities = Object.values(ODDITIES)
  const { api, download, assertComplete } = await setUp(t, 64, ({ range, res, text }) =>
    res.end(oddities[range % 4](text)),
  )
  await download({ minCount: 1000 })
  await assertComplete({ minCount: 1000 })
  t.is(Math.max(...api.attempts.values()), 1)
})

const firstRows = (text) => text.split('\r\n').slice(0, 50).join('\r\n')
const FAULTS = {
  empty: (res) => res.end(),
  'only padding': (res) => res.end(`${'0'.repeat(35)}:0`),
  HTML: (res) => send(res, '<html><body>Just a moment</body></html>'),
  NTLM: (res, text) => send(res, `${text}\r\n${'A'.repeat(27)}:3`),
  'cut within a row': (res, text) => res.end(text.slice(0, 20)),
  'cut against its length': (res, text) =>
    res.writeHead(200, { 'content-length': text.length }).write(firstRows(text), () => res.destroy()),
  'cut against its MD5': (res, text) =>
    res.writeHead(200, { 'content-md5': encode(text).headers['content-md5'] }).end(firstRows(text)),
  'cut with nothing to show it': (res, text) => res.socket.end(`HTTP/1.0 200 OK\r\n\r\n${firstRows(text)}`),
  'cut within its gzip': (res, text) =>
    res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(text).subarray(0, -4)),
  oversized: (res, text) => res.end(`${text}\r\n`.repeat(400)),
  'oversized once unpacked': (res, text) => send(res, `${text}\r\n`.repeat(400)),
  reset: (res) => res.socket.resetAndDestroy(),
  'stalled before the headers': () => {},
  'stalled in the body': (res, text) => res.write(firstRows(text)),
  trickling(res) {
    const timer = setInterval(() => res.write('\r\n'), 100)
    res.on('close', () => clearInterval(timer))
  },
  ...Object.fromEntries([404, 429, 500, 502, 503].map((status) => [status, (res) => res.writeHead(status).end()])),
}
test.serial('every fault is retried', async (t) => {
  const faults = Object.entries(FAULTS)
  const { api, download, assertComplete } = await setUp(t, 32, ({ range, attempt, res, text }) => {
    return attempt === 1 && faults[range] && (faults[range][1](res, text), true)
  })
  await download()
  await assertComplete()
  faults.forEach(([name], range) => t.true(api.attempts.get(range) >= 2, name))
})

test.serial('Retry-After is honoured, within reason', async (t) => {
  const moments = []
  const { download } = await setUp(t, 2, ({ range, attempt, res }) => {
    if (range === 0) moments.push(performance.now())
    return (range === 1 || attempt === 1) && res.writeHead(429, { 'retry-after': range === 0 ? '1' : '86400' }).end()
  })
  await download({ ranges: '00000' })
  t.true(moments[1] - moments[0] >= 1000)
  await t.throwsAsync(download({ ranges: '00001' }), { message: /range 00001.*HTTP 429.*86400 s/ })
})

for (const options of [{}, { maxSize: 30_000 }]) {
  test.serial(
    `a failing range ends the run, and the next resumes there, with ${JSON.stringify(options)}`,
    async (t) => {
      let isBroken = true
      const { api, download, assertUntouched, assertComplete } = await setUp(t, 256, ({ range, res }) => {
        // Late, so that the ranges before it are in by the time it is given up.
        return isBroken && range === 0xc8 && setTimeout(() => res.writeHead(502).end(), 100)
      })
      await t.throwsAsync(download(options), { code: 'LEAKSIEVE_NETWORK', message: /range 000C8.*HTTP 502/ })
      assertUntouched()
      for (const changed of [
        { minCount: 2 },
        { falsePositiveRate: 0.01 },
        { maxSize: 999 },
        { ranges: '00001-000FF' },
        { apiUrl: 'http://127.0.0.1:9' },
      ]) {
        await t.throwsAsync(download({ ...options, ...changed }), {
          code: 'LEAKSIEVE_OPTIONS_CHANGED',
          message: /out\.download/,
        })
      }
      isBroken = false
      api.attempts.clear()
      await download({ ...options, concurrency: 3 })
      await assertComplete(options)
      t.is(Math.min(...api.attempts.keys()), 0xc8)
    },
  )
}

test.serial('saved progress that is damaged is fetched again', async (t) => {
  for (const [file, options] of [
    ['pages', {}],
    ['checkpoint', {}],
    ['candidates', { maxSize: 30_000 }],
  ]) {
    const {
      download,
      assertComplete,
      options: { output },
    } = await setUp(t, 256)
    const controller = new AbortController()
    const onProgress = ({ fraction }) => fraction > 0.5 && controller.abort(new Error('enough'))
    await t.throwsAsync(download({ ...options, onProgress, signal: controller.signal }), { message: 'enough' })
    const saved = path.join(`${output}.download`, file)
    fs.writeFileSync(saved, fs.readFileSync(saved).fill(1, 200, 210))
    await download(options)
    await assertComplete(options)
  }
})

test.serial('fetching does not run far ahead of a slow range', async (t) => {
  let release
  const { api, options, assertComplete } = await setUp(
    t,
    1500,
    ({ range, res, text }) => range === 0 && (release = () => send(res, text)),
  )
  const done = downloadFilter(options)
  await until(() => api.attempts.size >= 1024)
  await new Promise((resolve) => setTimeout(resolve, 300))
  t.is(api.attempts.size, 1024)
  release()
  await done
  await assertComplete()
})

for (const [signal, status] of [
  ['SIGINT', 130],
  ['SIGKILL', null],
]) {
  posixTest(`after ${signal} the same command resumes, and meanwhile a second is turned away`, async (t) => {
    let isSlow = true
    const { api, args, assertUntouched, assertComplete } = await setUp(t, 512, ({ range, res, text }) => {
      return isSlow && (range >= 400 || setTimeout(() => send(res, text), 20))
    })
    const { child, ended } = startCommand([...args, '--concurrency', '2'])
    await until(() => api.attempts.has(401))
    t.regex((await command(args)).stderr, /another leaksieve is writing/)
    child.kill(signal)
    t.like(await ended, { status })
    assertUntouched()
    isSlow = false
    api.attempts.clear()
    t.like(await command(args), { status: 0 })
    await assertComplete()
    t.true(Math.min(...api.attempts.keys()) > 0)
  })
}

posixTest('after a full disk the same command gives the same filter', async (t) => {
  const { args, assertUntouched, assertComplete } = await setUp(t, 1024)
  t.is((await commandOnFullDisk(200, args)).status, 2)
  assertUntouched()
  t.is((await command(args)).status, 0)
  await assertComplete()
})

test.serial('the proxy variables are followed', async (t) => {
  const { args, options } = await setUp(t, 4, ({ res }) => res.writeHead(500).end())
  const proxy = rangeApi()
  const env = { ...process.env, http_proxy: await serve(t, proxy), no_proxy: '', NO_PROXY: '' }
  const { status, stderr } = await command(args, '', { env })
  t.deepEqual([status, proxy.attempts.size, BreachFilter.open(options.output).info.entries], [0, 4, 800])
  t.regex(stderr, /Expecting about 800 entries/)
})

test.serial('bad options, or a wrong address, leave nothing behind', async (t) => {
  const { download, options } = await setUp(t, 4)
  for (const bad of [
    { ranges: '0-FF' },
    { ranges: '00002-00001' },
    { concurrency: 0 },
    { apiUrl: 'ftp://127.0.0.1' },
    { inputs: [] },
  ]) {
    await t.throwsAsync(download(bad), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
  }
  const error = await t.throwsAsync(download({ apiUrl: 'http://user:secret@127.0.0.1:9/?key=secret' }), {
    message: /ECONNREFUSED/,
  })
  t.notRegex(error.message, /secret/)
  t.deepEqual(fs.readdirSync(path.dirname(options.output)), ['out'])
})
