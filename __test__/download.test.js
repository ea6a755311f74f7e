'use strict'

const { once } = require('node:events')
const fs = require('node:fs')
const net = require('node:net')
const path = require('node:path')
const { crc32, gzipSync } = require('node:zlib')
const test = require('ava').default
const { BreachFilter, downloadFilter } = require('..')
const { downloadWithOutcome } = require('../lib/make/download.js')
const { PATIENCE } = require('../lib/http/range-api.js')
const {
  build,
  command,
  commandOnFullDisk,
  filterOf,
  isWindows,
  startCommand,
  until,
  write,
} = require('./helpers/files.js')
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

const open = (file) => BreachFilter.open(file, { allowPartial: true })

/** What `build` makes of the first `count` ranges. */
async function built(count, options) {
  const rows = times(count, (range) =>
    rowsOf(range, undefined, options?.hash)
      .map((row) => rangeName(range) + row)
      .join('\n'),
  )
  return fs.readFileSync(await build(write('list', rows.join('\n')), { allowPartial: true, ...options }))
}

/** Its header, but for the options that a download records, and then all the rest. */
const contentsOf = (bytes) => Buffer.concat([bytes.subarray(0, 84), bytes.subarray(96)])

/** A server, and an output that is an empty file. */
async function setUp(t, count, interfere) {
  const api = rangeApi(interfere)
  const options = {
    apiUrl: await serve(t, api),
    output: write('out', ''),
    ranges: `00000-${rangeName(count - 1)}`,
  }
  return {
    api,
    options,
    args: ['download', '-o', options.output, '--api-url', options.apiUrl, '--ranges', options.ranges],
    download: async (more, patience) =>
      (await downloadWithOutcome({ ...options, ...more }, { ...HASTY, ...patience })).info,
    hasChanged: async (more) => (await downloadWithOutcome({ ...options, ifChanged: true, ...more }, HASTY)).changed,
    assertUntouched: () => t.is(fs.readFileSync(options.output, 'utf8'), ''),
    async assertComplete(more) {
      t.true(contentsOf(fs.readFileSync(options.output)).equals(contentsOf(await built(count, more))))
      t.deepEqual(fs.readdirSync(path.dirname(options.output)), ['out'])
    },
  }
}

const SHAPING_OPTIONS = [
  {},
  { falsePositiveRate: 0.01, minCount: 5 },
  { maxSize: '20kB' },
  { counts: true, minCount: 2 },
  { counts: true, maxSize: '50kB' },
  { counts: true, hash: 'ntlm' },
]

test.serial('a download gives the filter that build gives, with every option', async (t) => {
  for (const options of SHAPING_OPTIONS) {
    const { options: where, assertComplete } = await setUp(t, 256)
    const events = []
    const info = await downloadFilter({ ...where, ...options, onProgress: (event) => events.push(event) })
    await assertComplete(options)
    t.true(info.partial)
    // The room that counts take is a guess until some are written, and these synthetic ones take far more than real.
    const estimate = events.find((event) => event.expectedEntries !== undefined)
    const isNear = (expected, actual) => Math.abs(expected / actual - 1) < 0.1
    if (!options.counts || !options.maxSize) t.true(isNear(estimate.expectedEntries, info.entries))
    if (!options.counts || options.maxSize) t.true(isNear(estimate.expectedBytes, info.fileBytes))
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
  'cut to one row': (res, text) => send(res, text.split('\r\n')[0]),
  'cut near its end': (res, text) => send(res, text.split('\r\n').slice(0, 140).join('\r\n')),
  "another range's": (res) => send(res, rowsOf(31).join('\r\n')),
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

for (const options of [{}, { maxSize: 30_000 }, { counts: true }, { counts: true, maxSize: 30_000 }]) {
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
        { counts: !options.counts },
        { hash: 'ntlm' },
        { falsePositiveRate: 0.01 },
        { maxSize: 999 },
        { also: [{ output: write('other', ''), maxSize: 999 }] },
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
    ['counts', { counts: true }],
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

/** Makes the saved progress eight days older. The checkpoint begins with its time and ends with a CRC. */
function age(output) {
  const file = path.join(`${output}.download`, 'checkpoint')
  const bytes = fs.readFileSync(file)
  const seed = bytes.readInt32LE(bytes.length - 4) ^ crc32(bytes.subarray(0, -4))
  bytes.writeUInt32LE(bytes.readUInt32LE(0) - 8 * 86_400, 0)
  bytes.writeInt32LE(seed ^ crc32(bytes.subarray(0, -4)), bytes.length - 4)
  fs.writeFileSync(file, bytes)
}

const failLate = (res) => setTimeout(() => res.writeHead(502).end(), 100)

test.serial('progress outlasts a range that is down for weeks, unless the service has changed', async (t) => {
  const added = '7'.repeat(35)
  for (const hasLoad of [false, true]) {
    let isBroken = true
    const { api, download, options, assertComplete } = await setUp(t, 1200, ({ range, res, text }) => {
      if (isBroken) return range === 1150 && failLate(res)
      return hasLoad && range === 900 && (send(res, `${text}\r\n${added}:1`), true)
    })
    for (let week = 0; week < 2; week++) {
      await t.throwsAsync(download(), { message: /range 0047E/ })
      age(options.output)
    }
    isBroken = false
    await download()
    t.is(api.attempts.get(1100), hasLoad ? 2 : 1)
    if (hasLoad) t.true(open(options.output).isHashLeaked(rangeName(900) + added))
    else await assertComplete()
  }
})

test.serial('allowPartial goes on without a range that stays down or cut, and says so', async (t) => {
  let isBroken = true
  const { args, download, hasChanged, options, assertComplete } = await setUp(t, 128, ({ range, res, text }) => {
    if (isBroken && range === 20) res.end(firstRows(text))
    return isBroken && (range === 20 || (range === 100 && failLate(res)))
  })
  const { advice } = await t.throwsAsync(download(), { message: /range 00014.*allowPartial: true/ })
  t.regex(advice.cure, /\{allowPartial=true\}/)
  const { info, leftOut } = await downloadWithOutcome({ ...options, allowPartial: true }, HASTY)
  t.deepEqual([info.entries, info.partial, leftOut], [126 * 200, true, ['00014', '00064']])
  isBroken = false
  t.true(await hasChanged({ allowPartial: true }))
  t.like(JSON.parse((await command([...args, '--allow-partial', '--if-changed', '--json'])).stdout), { changed: false })
  await assertComplete()
})

test.serial('allowPartial leaves nothing out when the whole service is down', async (t) => {
  let requests = 0
  const { download, assertComplete } = await setUp(t, 256, ({ res }) => ++requests > 100 && failLate(res))
  await t.throwsAsync(download({ allowPartial: true }, { attempts: 2 }), { code: 'LEAKSIEVE_NETWORK' })
  requests = -Infinity
  await download()
  await assertComplete()
})

test.serial('progress with a range left out is not resumed as if it were whole', async (t) => {
  const { download } = await setUp(t, 256, ({ range, res }) => range === 9 && res.writeHead(502).end())
  const controller = new AbortController()
  const onProgress = ({ fraction }) => fraction > 0.1 && controller.abort(new Error('enough'))
  await t.throwsAsync(download({ allowPartial: true, onProgress, signal: controller.signal }), { message: 'enough' })
  await t.throwsAsync(download(), { code: 'LEAKSIEVE_OPTIONS_CHANGED', message: /left out range 00009/ })
})

const sendTripled = (res, range) => (send(res, rowsOf(range, 600).join('\r\n')), true)

test.serial('a service that grows midway is fetched anew, in the same run', async (t) => {
  let requests = 0
  const { download } = await setUp(t, 600, ({ range, res }) => ++requests > 300 && sendTripled(res, range))
  t.is((await download({ concurrency: 4 })).entries, 600 * 600)
})

test.serial('ranges that stay far smaller than the others keep the progress, and need allowPartial', async (t) => {
  const { api, download, assertUntouched } = await setUp(t, 600, ({ range, res }) => {
    return range >= 300 && sendTripled(res, range)
  })
  await t.throwsAsync(download({ concurrency: 4 }, { attempts: 2 }), { message: /cut short.*allowPartial: true/ })
  assertUntouched()
  api.attempts.clear()
  t.is((await download({ allowPartial: true })).entries, 300 * 200 + 300 * 600)
  t.false(api.attempts.has(200))
  api.attempts.clear()
  await download({ allowPartial: true, ifChanged: true })
  t.is(api.attempts.size, 600)
})

for (const options of [{}, { counts: true, maxSize: '90kB', minCount: 2 }]) {
  test.serial(`also survives resuming, and ifChanged judges every file, with ${JSON.stringify(options)}`, async (t) => {
    let isBroken = true
    const { api, download, hasChanged, assertComplete } = await setUp(t, 256, ({ range, res }) => {
      return isBroken && range === 200 && failLate(res)
    })
    const also = ['40kB', 5000].map((maxSize) => ({ output: write('other', ''), maxSize }))
    await t.throwsAsync(download({ ...options, also }), { code: 'LEAKSIEVE_NETWORK' })
    for (const { output } of also) t.is(fs.statSync(output).size, 0)
    isBroken = false
    await download({ ...options, also })
    t.is(api.attempts.get(100), 1)
    await assertComplete(options)
    for (const { output, maxSize } of also) {
      const alone = await setUp(t, 256)
      await alone.download({ ...options, maxSize })
      t.true(fs.readFileSync(output).equals(fs.readFileSync(alone.options.output)))
      t.deepEqual(fs.readdirSync(path.dirname(output)), ['other'])
    }

    const [{ output }, whole] = [also[1], fs.readFileSync(also[1].output)]
    for (const spoil of [
      () => fs.rmSync(output),
      () => fs.writeFileSync(output, Buffer.from(whole).fill(0, 999, 1010)),
    ]) {
      t.false(await hasChanged({ ...options, also }))
      spoil()
      t.true(await hasChanged({ ...options, also }))
      t.true(fs.readFileSync(output).equals(whole))
    }
  })
}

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
  ['SIGHUP', 129],
  ['SIGKILL', null],
]) {
  posixTest(`after ${signal} the same command resumes, and meanwhile a second is turned away`, async (t) => {
    let isSlow = true
    const { api, args, options, assertUntouched, assertComplete } = await setUp(t, 512, ({ range, res, text }) => {
      return isSlow && (range >= 400 || setTimeout(() => send(res, text), 20))
    })
    const { child, ended } = startCommand([...args, '--concurrency', '2'])
    await until(() => api.attempts.has(401))
    for (const second of [args, ['build', write('list', 'a'), '-o', options.output]]) {
      t.regex((await command(second)).stderr, /another leaksieve is writing/)
    }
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

test.serial('the proxy variables are followed, with no scheme too', async (t) => {
  const { args, options } = await setUp(t, 4, ({ res }) => res.writeHead(500).end())
  const proxy = rangeApi()
  const env = { ...process.env, http_proxy: new URL(await serve(t, proxy)).host, no_proxy: '', NO_PROXY: '' }
  const { status, stderr } = await command(args, '', { env })
  t.deepEqual([status, proxy.attempts.size, open(options.output).info.entries], [0, 4, 800])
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

test.serial('one body for every range, or a range that stays cut short, is never taken', async (t) => {
  for (const [answer, message] of [
    [({ res }) => send(res, rowsOf(7).join('\n')), /range 00000.*same rows as range 00001/],
    [
      ({ range, res, text }) => send(res, range < 20 ? text.slice(0, 37) : text),
      /range 00000.*about 200 rows and it has 1/,
    ],
    [({ range, res, text }) => send(res, range >= 90 ? text.slice(0, 37) : text), /range 0005A.*cut short/],
    [({ range, res, text }) => send(res, range < 1100 ? text.slice(0, 37) : text), /range 00[0-4]...*cut short/],
  ]) {
    let isBroken = true
    const { download, assertUntouched, assertComplete } = await setUp(t, 1200, (request) => {
      return isBroken && (answer(request), true)
    })
    await t.throwsAsync(download({}, { attempts: 2 }), { code: 'LEAKSIEVE_NETWORK', message })
    assertUntouched()
    isBroken = false
    await download()
    await assertComplete()
  }
})

test.serial('a trial does not replace a complete filter, and fetches nothing to find that out', async (t) => {
  const { api, args, options, assertComplete } = await setUp(t, 4)
  for (const [earlier, code] of [
    [fs.readFileSync(await filterOf(['complete'])), 'LEAKSIEVE_PARTIAL_INPUT'],
    [Buffer.from('a list'), 'LEAKSIEVE_WOULD_LOSE_DATA'],
  ]) {
    fs.writeFileSync(options.output, earlier)
    await t.throwsAsync(downloadFilter(options), { code, message: /force: true/ })
    t.regex((await command(args)).stderr, /--force/)
    t.deepEqual([fs.readFileSync(options.output), fs.readdirSync(path.dirname(options.output))], [earlier, ['out']])
  }
  t.is(api.attempts.size, 0)
  t.like(await command([...args, '--force']), { status: 0 })
  await assertComplete()
})

test.serial('a finished download that is refused is kept, and force finishes it without fetching', async (t) => {
  const { api, download, options, assertComplete } = await setUp(t, 64)
  await download({ ranges: '00000-000FF' })
  await t.throwsAsync(download({ counts: true }), { code: 'LEAKSIEVE_WOULD_LOSE_DATA', message: /half.*is kept/ })
  t.is(open(options.output).info.entries, 256 * 200)
  api.attempts.clear()
  await download({ counts: true, force: true })
  t.is(api.attempts.size, 0)
  await assertComplete({ counts: true })
})

test.serial('a refusal of one of the other files replaces none, and keeps the download', async (t) => {
  const { api, download, assertUntouched, assertComplete } = await setUp(t, 64)
  const larger = await setUp(t, 256)
  await larger.download()
  const options = { counts: true, also: [{ output: larger.options.output, maxSize: '1MB' }] }
  await t.throwsAsync(download(options), { code: 'LEAKSIEVE_WOULD_LOSE_DATA', message: /half.*is kept/ })
  assertUntouched()
  api.attempts.clear()
  await download({ ...options, force: true })
  t.deepEqual([api.attempts.size, open(larger.options.output).info.entries], [0, 64 * 200])
  await assertComplete({ counts: true })
})

test.serial("others' files in the download's folder are left alone", async (t) => {
  const { download, options } = await setUp(t, 4)
  const folder = `${options.output}.download`
  const notes = write('notes', 'mine', folder)
  for (const name of ['pages', 'counts', 'checkpoint']) {
    const mine = write(name, 'mine', folder)
    await t.throwsAsync(download(), { code: 'LEAKSIEVE_WOULD_LOSE_DATA', message: new RegExp(`${name}: `) })
    t.is(fs.readFileSync(mine, 'utf8'), 'mine')
    fs.rmSync(mine)
  }
  await download()
  t.deepEqual([fs.readdirSync(folder), fs.readFileSync(notes, 'utf8')], [['notes'], 'mine'])
})

test.serial('ifChanged stops for a filter that is up to date, and for no other', async (t) => {
  for (const options of SHAPING_OPTIONS) {
    let change = (text) => text
    const { hasChanged, options: where } = await setUp(t, 128, ({ range, res, text }) => {
      return range === 100 && (send(res, change(text)), true)
    })
    t.deepEqual([await hasChanged(options), await hasChanged(options)], [true, false])
    t.deepEqual(fs.readdirSync(path.dirname(where.output)), ['out'])
    const [rare, added] = ['1', '2'].map((digit) => digit.repeat(options.hash ? 27 : 35))
    change = (text) => `${text}\r\n${rare}:1`
    t.is(await hasChanged(options), !options.minCount && !options.maxSize)
    change = (text) => `${text}\r\n${added}:90000000`
    t.deepEqual([await hasChanged(options), await hasChanged(options)], [true, false])
    change = (text) => `${text}\r\n${added}:90000001`
    t.is(await hasChanged(options), options.counts === true)
    for (const other of [{ falsePositiveRate: 1e-6 }, { minCount: 3 }, { maxSize: '1GB' }, { ranges: '00001-0007F' }]) {
      await hasChanged({ ...options, force: true })
      t.true(await hasChanged({ ...options, ...other, force: true }))
    }
  }
})

test.serial('ifChanged fetches a fresh sample, and replaces a damaged filter', async (t) => {
  const api = rangeApi(undefined, 150)
  const output = write('out', '')
  const flags = ['--api-url', await serve(t, api), '--ranges', '00000-00FFF', '--false-positive-rate', '2^-32']
  const run = async () => {
    api.attempts.clear()
    const { stdout } = await command(['download', '-o', output, ...flags, '--if-changed', '--json'])
    return { changed: JSON.parse(stdout).changed, asked: [...api.attempts.keys()].toSorted() }
  }
  const [first, second, third] = [await run(), await run(), await run()]
  t.deepEqual([first.changed, first.asked.length, second.changed, second.asked.length], [true, 4096, false, 1024])
  t.notDeepEqual(second.asked, third.asked)

  const whole = fs.readFileSync(output)
  fs.writeFileSync(output, Buffer.from(whole).fill(0, 1_000_000, 1_000_010))
  t.true((await run()).changed)
  t.true(fs.readFileSync(output).equals(whole))
})

test.serial('a long wait is reported, and a range that drips is given up', async (t) => {
  const { args, download } = await setUp(t, 2, ({ range, res }) => {
    return range === 0 ? res.writeHead(429, { 'retry-after': '300' }).end() : (FAULTS.trickling(res), true)
  })
  const { child, output, ended } = startCommand(args)
  await until(() => /waiting for \d+ s more, as the server asked/.test(output.stderr))
  child.kill()
  await ended

  const waits = new Set()
  const dripping = download(
    { ranges: '00001', onProgress: ({ waitingFor }) => waits.add(waitingFor) },
    { rangeDeadline: 1 },
  )
  await t.throwsAsync(dripping, { code: 'LEAKSIEVE_NETWORK', message: /range 00001.*too slow/ })
  t.true(waits.has('range 00001, which is arriving slowly'))
})

test.serial('a proxy that is silent, wants a password or is misspelt is named at once', async (t) => {
  const { download } = await setUp(t, 1)
  let [answer, connections] = ['', 0]
  const proxy = net.createServer((socket) => {
    connections++
    socket.on('error', () => {}).on('data', () => socket.write(answer))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const [saved, address] = [{ ...process.env }, `127.0.0.1:${proxy.address().port}`]
  t.teardown(() => void (Object.assign(process.env, saved), proxy.close()))
  Object.assign(process.env, { http_proxy: address, https_proxy: address, no_proxy: '' })

  for (const apiUrl of ['https://127.0.0.1:9', 'http://127.0.0.1:9']) {
    answer = ''
    await t.throwsAsync(download({ apiUrl }, { attempts: 1, stall: 300 }), { message: /TIMEOUT|timed out/ })
    answer = 'HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n'
    connections = 0
    await t.throwsAsync(download({ apiUrl }), { code: 'LEAKSIEVE_NETWORK', message: /^the proxy wants a user name/ })
    t.true(connections <= 2)
  }
  process.env.https_proxy = 'user:secret@[broken'
  const error = await t.throwsAsync(download(), { code: 'LEAKSIEVE_INVALID_ARGUMENT', message: /HTTPS_PROXY/ })
  t.notRegex(error.message, /secret/)
})
