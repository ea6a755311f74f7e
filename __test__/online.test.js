'use strict'

const test = require('ava').default
const { PwnedPasswordsApi, checkPasswordAsync } = require('..')
const { sha1 } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { times } = require('./helpers/random.js')
const { encode, rangeApi, rowsOf, send } = require('./helpers/range-api.js')

// The built-in list and the model pass both.
const [LEAKED, CLEAN] = ['vK7#qzL0-wmx4Rp9', 'Tj2$hbN8_cye6Gd3']
const rowOf = (password, count) => `${sha1(password).slice(5)}:${count}`
const withLeaked = (text) => [...text.split('\r\n'), rowOf(LEAKED, 42)].toSorted().join('\r\n')

/** A filter on a server that knows `LEAKED`, and the requests that the server has had. */
async function setUp(t, answer = (res, text) => send(res, text), options = {}) {
  const requests = []
  const handler = rangeApi(({ req, res, text, attempt }) => {
    requests.push(req)
    answer(res, withLeaked(text), attempt)
    return true
  })
  const apiUrl = await serve(t, handler)
  return { filter: new PwnedPasswordsApi({ apiUrl, ...options }), apiUrl, requests }
}

test('it gives counts, sends five digits and asks for padding', async (t) => {
  const { apiUrl, requests } = await setUp(t)
  const filter = new PwnedPasswordsApi({ apiUrl: `${apiUrl.replace('//', '//ann:p%C3%A4ss@')}/mirror/` })
  const bytes = Buffer.from(LEAKED)
  const counting = filter.countAsync(bytes)
  bytes.fill(0)
  t.deepEqual([await counting, await filter.isLeakedAsync(LEAKED)], [42, true])
  t.deepEqual([await filter.countAsync(CLEAN), await filter.isLeakedAsync(CLEAN)], [0, false])
  t.is(requests[0].url, `/mirror/range/${sha1(LEAKED).slice(0, 5)}`)
  const authorization = `Basic ${Buffer.from('ann:päss').toString('base64')}`
  t.like(requests[0].headers, { 'add-padding': 'true', 'user-agent': 'leaksieve', authorization })
})

test('a check refuses what the service has seen, at its threshold', async (t) => {
  const { filter } = await setUp(t)
  t.like(await checkPasswordAsync(LEAKED, { filter }), { ok: false, reason: 'leaked', count: 42 })
  t.like(await checkPasswordAsync(LEAKED, { filter, threshold: 43 }), { ok: true })
  t.like(await checkPasswordAsync(CLEAN, { filter }), { ok: true })
})

test('only a count needs a request for what the built-in list holds', async (t) => {
  const { filter, requests } = await setUp(t, (res, text) => send(res, `${text}\r\n${rowOf('password', 7)}`))
  t.true(await filter.isLeakedAsync('password'))
  t.like(await checkPasswordAsync('password', { filter }), { ok: false, reason: 'leaked' })
  t.is(requests.length, 0)
  t.is(await filter.countAsync('password'), 7)
})

test("the service's oddities are read, and padding is no password", async (t) => {
  for (const [answer, count] of [
    [(res, text) => send(res, `${text}\r\n${rowOf(CLEAN, 0)}`), 0],
    [(res, text) => res.end(`${rowOf(CLEAN, '1,352')}\n${text.toLowerCase()}\r\n\r\n`), 1352],
    [(res, text) => res.socket.end(`HTTP/1.0 200 OK\r\n\r\n${text}\r\n${rowOf(CLEAN, 0)}`), 0],
  ]) {
    const { filter, requests } = await setUp(t, answer)
    t.deepEqual([await filter.countAsync(CLEAN), requests.length], [count, 1])
  }
})

const rows = (text, count) => text.split('\r\n').slice(0, count).join('\r\n')
const FAULTS = {
  HTML: (res) => send(res, '<html><body>Just a moment</body></html>'),
  empty: (res) => res.end(),
  'no content': (res) => res.writeHead(204).end(),
  'only padding': (res) => res.end(rowOf(CLEAN, 0)),
  NTLM: (res, text) => send(res, `${text}\r\n${'A'.repeat(27)}:3`),
  'cut within a row': (res, text) => res.end(text.slice(0, 20)),
  'cut at the end of a row': (res, text) => send(res, rows(text, 100)),
  'cut against its length': (res, text) =>
    res.writeHead(200, { 'content-length': text.length }).write(rows(text, 199), () => res.destroy()),
  'cut against its MD5': (res, text) =>
    res.writeHead(200, { 'content-md5': encode(text).headers['content-md5'] }).end(rows(text, 199)),
  'cut with nothing to show it': (res, text) => res.socket.end(`HTTP/1.0 200 OK\r\n\r\n${rows(text, 199)}`),
  'cut within its gzip': (res, text) =>
    res.writeHead(200, { 'content-encoding': 'gzip' }).end(encode(text).body.subarray(0, 2000)),
  'with an MD5 that is not base64': (res, text) => res.writeHead(200, { 'content-md5': '?' }).end(text),
  oversized: (res, text) => send(res, `${text}\r\n`.repeat(400)),
  reset: (res) => res.socket.resetAndDestroy(),
  silent: () => {},
  'stalled in the body': (res, text) => res.write(rows(text, 199)),
  ...Object.fromEntries([403, 404, 429, 502].map((status) => [status, (res) => res.writeHead(status).end()])),
}
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a response that is ${name} is retried, and then is an error that holds none of the hash`, async (t) => {
    const { filter } = await setUp(t, fault, { timeout: 1000 })
    const error = await t.throwsAsync(checkPasswordAsync(CLEAN, { filter }), { code: 'LEAKSIEVE_NETWORK' })
    t.notRegex(error.message, new RegExp(`${sha1(CLEAN).slice(0, 5)}|${CLEAN.slice(4)}`))

    const recovering = await setUp(t, (res, text, attempt) => (attempt === 1 ? fault : send)(res, text))
    t.is(await recovering.filter.countAsync(LEAKED), 42)
  })
}

test('the first few rows of a range are an error, but a small mock is read', async (t) => {
  const countIn = (lines) =>
    new PwnedPasswordsApi({ fetch: async () => new Response(lines.join('\r\n')) }).countAsync(LEAKED)
  const cuts = times(29, (index) => rowsOf(index, 2000).slice(0, 3 + index))
  await Promise.all(cuts.map((cut) => t.throwsAsync(countIn(cut), { message: /cut short/ })))
  for (const mock of [
    ...times(40, (index) => rowsOf(index, 1 + index)),
    times(5, (index) => `${String(index).padStart(35, '0')}:1`),
    times(20, (index) => `${String(index).padStart(2, '0').padEnd(35, 'A')}:1`),
  ]) {
    t.deepEqual([await countIn(mock), await countIn([...mock, rowOf(LEAKED, 3)])], [0, 3])
  }
  t.is(await countIn([...cuts[2], rowOf(LEAKED, 3)]), 3)
})

test('it uses the fetch that it is given, with at most 64 requests at a time', async (t) => {
  let [inFlight, most] = [0, 0]
  async function fetch() {
    most = Math.max(most, ++inFlight)
    await new Promise((resolve) => setTimeout(resolve, 5))
    inFlight--
    return new Response(rowOf(LEAKED, 3))
  }
  const filter = new PwnedPasswordsApi({ apiUrl: 'http://127.0.0.1:9', fetch })
  t.deepEqual(new Set(await Promise.all(times(200, () => filter.countAsync(LEAKED)))), new Set([3]))
  t.is(most, 64)
})

test('bad arguments are refused', async (t) => {
  const expected = { code: 'LEAKSIEVE_INVALID_ARGUMENT' }
  for (const options of [
    { url: 'x' },
    { apiUrl: 'ftp://127.0.0.1' },
    { timeout: 0 },
    { fetch: 1 },
    'http://127.0.0.1',
  ]) {
    t.throws(() => new PwnedPasswordsApi(options), expected)
  }
  const { filter } = await setUp(t)
  await t.throwsAsync(filter.isLeakedAsync(undefined), expected)
  await t.throwsAsync(filter.countAsync(5), expected)
})
