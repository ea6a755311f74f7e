'use strict'

const { once } = require('node:events')
const fs = require('node:fs')
const net = require('node:net')
const test = require('ava').default
const { checkPassword, estimatePassword } = require('..')
const { example } = require('./helpers/docs.js')
const files = require('./helpers/files.js')
const { post, serve } = require('./helpers/http.js')
const { rangeApi, send } = require('./helpers/range-api.js')

const { COMMAND, build, command, filterOf, isWindows, renameOver, sha1, start, until, write } = files
const [STRONG, OWN] = ['plum-orbit-canvas-thistle', 'zq-own-entry-7c1e-vexing']
const NTLM_OF_PASSWORD = '8846F7EAEE8FB117AD06BDD830B7586C'

async function startService(t, args = [], nodeFlags = []) {
  const running = start(process.execPath, [...nodeFlags, COMMAND, 'serve', '--port', '0', '--json', ...args])
  t.teardown(() => running.child.kill('SIGKILL'))
  await until(() => running.output.stdout.endsWith('\n') || running.child.exitCode !== null)
  const { url } = JSON.parse(running.output.stdout)
  t.truthy(url, running.output.stderr)
  async function get(path, options) {
    const response = await fetch(url + path, options)
    return { status: response.status, text: await response.text() }
  }
  const ask = (path) => async (body) => JSON.parse((await post(url + path, body)).text)
  return { ...running, url, get, check: ask('/check'), estimate: ask('/estimate') }
}

/** Sends `text` as it is. `answer` is all that comes back before the connection ends. */
async function sendRaw(url, text) {
  const socket = net.connect(new URL(url).port, '127.0.0.1').setEncoding('utf8')
  await once(socket, 'connect')
  socket.write(text)
  return { socket, answer: socket.toArray().then((parts) => parts.join('')) }
}

/** Serves `bucket.file` by ranges. `bucket.gate`, if set, is awaited before each answer. */
async function startBucket(t, file) {
  const bucket = { file, status: 206 }
  const url = await serve(t, async (req, res) => {
    await bucket.gate?.()
    const whole = fs.readFileSync(bucket.file)
    const [first, last] = req.headers.range.match(/\d+/g).map(Number)
    const part = whole.subarray(first, last + 1)
    res.writeHead(bucket.status, { 'content-range': `bytes ${first}-${first + part.length - 1}/${whole.length}` })
    res.end(part)
  })
  return Object.assign(bucket, { url: `${url}/own.sieve?signature=hush` })
}

test('it listens on loopback, and gives the verdicts of the library', async (t) => {
  const { url, check, estimate, get } = await startService(t)
  t.regex(url, /^http:\/\/127\.0\.0\.1:/)
  for (const password of [STRONG, '123456', 'Summer2026!', 'Zorblax#27', 'пароль', '\ufffd', '', 'x'.repeat(5000)]) {
    for (const context of [undefined, 'zorblax', ['zorblax@example.com', null]]) {
      t.deepEqual(await check({ password, context }), checkPassword(password, { context }))
      t.deepEqual(await estimate({ password, context }), estimatePassword(password, { context }))
    }
  }
  t.deepEqual(await check({ password: STRONG, context: null }), { ok: true })
  t.like(await check('\ufeff{"password":"123456"}'), { reason: 'leaked' })
  t.true('ok' in (await check(`{"password":"${'\\ud83d\\ude00'.repeat(4096)}"}`)))
  t.deepEqual(await get('/healthz?from=probe'), { status: 200, text: 'ok' })
})

test('it takes the check options', async (t) => {
  const { check } = await startService(t, ['--min-length', '10', '--context', 'Zorblax'])
  t.like(await check({ password: 'k9$Tq!2z' }), { reason: 'short' })
  t.like(await check({ password: 'Zorblax#27', context: 'quillfeather' }), { reason: 'context' })
  t.like(await check({ password: 'Quillfeather#27', context: 'quillfeather' }), { reason: 'context' })
})

test('it takes the previous password, and repeats it nowhere', async (t) => {
  const { check, estimate, get, output } = await startService(t)
  const body = { password: `${STRONG}8`, previous: `${STRONG}7` }
  const answers = [await check(body), await estimate(body), await check({ ...body, previous: OWN })]
  t.like(answers, [{ reason: 'previous' }, { verdict: { reason: 'previous' } }, { ok: true }])
  const metrics = (await get('/metrics')).text
  t.regex(metrics, /^leaksieve_checks_total\{reason="previous"\} 1$/m)
  t.regex(metrics, new RegExp(`^leaksieve_estimates_total\\{score="${answers[1].score}"\\} 1$`, 'm'))
  t.notRegex(JSON.stringify([answers, metrics, output]), /plum|thistle/)
})

test("the language is the body's, or else the header's, or else the flag's", async (t) => {
  const { get } = await startService(t, ['--locale', 'fr'])
  for (const [locale, header, expected] of [
    ['es', 'de', 'es'],
    [undefined, 'xx, de-AT;q=0.9, en;q=0.8', 'de'],
    [null, 'en;q=0.1, de', 'de'],
    [undefined, '*', 'fr'],
    [undefined, 'xx', 'fr'],
  ]) {
    const body = JSON.stringify({ password: '123456', locale })
    const ask = async (path) =>
      JSON.parse((await get(path, { method: 'POST', headers: { 'accept-language': header }, body })).text)
    t.deepEqual(await ask('/check'), checkPassword('123456', { locale: expected }))
    t.deepEqual(await ask('/estimate'), estimatePassword('123456', { locale: expected }))
  }
})

test('no text that a user types makes a check fail', async (t) => {
  const { check, estimate, output } = await startService(t)
  for (const text of ['\n'.repeat(256), '\0', '\ud800', '__proto__', 'a,'.repeat(5000), '\ufdfa'.repeat(5000)]) {
    for (const context of [text, Array(2000).fill('x y'), [text, 1, null, {}, [[]]]]) {
      const fields = { context, previous: text, locale: text }
      t.true((await check({ password: STRONG, ...fields })).ok)
      t.like(await estimate({ password: '123456', ...fields }), { verdict: { reason: 'leaked' } })
    }
  }
  t.is(output.stderr, '')
})

test('with only an NTLM filter, the built-in list does not answer for SHA-1', async (t) => {
  const { get } = await startService(t, ['--filter', await filterOf([OWN], { hash: 'ntlm' })])
  t.like(await get(`/check/sha1/${sha1(OWN)}`), { status: 503 })
})

test('/healthz fails while the lookups in a file do', async (t) => {
  const file = await files.largeFilterOf('zq-')
  const { get } = await startService(t, ['--filter', file])
  t.like(await get('/healthz'), { status: 200 })
  fs.truncateSync(file, 100)
  t.like(await get('/healthz'), { status: 503 })
})

test('--online asks the range API, and its failure is 503 until it is back', async (t) => {
  let isDown = false
  const api = rangeApi(({ res, range }) => {
    if (isDown) return res.writeHead(404).end()
    if (range !== parseInt(sha1(OWN).slice(0, 5), 16)) return false
    send(res, `${sha1(OWN).slice(5)}:7`)
    return true
  })
  const { url, check, estimate, get } = await startService(t, ['--online', '--api-url', await serve(t, api)])
  t.like([await check({ password: '123456' }), await get('/healthz')], [{ reason: 'leaked' }, { status: 200 }])
  t.is(api.attempts.size, 0)
  t.like(await check({ password: OWN }), { reason: 'leaked', count: 7 })
  t.like(await estimate({ password: OWN }), { verdict: { reason: 'leaked' } })
  t.like(await get(`/check/sha1/${sha1(OWN)}`), { text: '7' })
  t.like(await get(`/check/ntlm/${NTLM_OF_PASSWORD}`), { status: 503 })
  t.true((await check({ password: STRONG })).ok)
  isDown = true
  t.like([await post(`${url}/check`, { password: STRONG }), await get('/healthz')], [{ status: 503 }, { status: 503 }])
  isDown = false
  t.like(await get('/healthz'), { status: 200 })
})

test('a hash gets 1 or 0, and an error where no filter is of its kind', async (t) => {
  const { get } = await startService(t, ['--filter', await filterOf([OWN])])
  const hashes = [sha1('123456'), sha1(OWN), sha1(OWN).toLowerCase(), sha1(STRONG)]
  const answers = await Promise.all(hashes.map((hash) => get(`/check/sha1/${hash}`)))
  t.deepEqual(
    answers,
    ['1', '1', '1', '0'].map((text) => ({ status: 200, text })),
  )
  const { status, text } = await get(`/check/ntlm/${NTLM_OF_PASSWORD}`)
  t.is(status, 503)
  t.regex(text, /No filter holds ntlm/)
})

test('filters with counts give them, for each kind of hash', async (t) => {
  const ofSha1 = await build(write('list.txt', `${sha1(OWN)}:41\n`), { counts: true })
  const ofNtlm = await build(write('list.txt', `${NTLM_OF_PASSWORD}:52256179\n`), { counts: true, hash: 'ntlm' })
  const { check, get } = await startService(t, ['--filter', ofSha1, '--filter', ofNtlm, '--threshold', '42'])
  const paths = [`sha1/${sha1(OWN)}`, `ntlm/${NTLM_OF_PASSWORD}`, `ntlm/${'0'.repeat(32)}`]
  const answers = await Promise.all(paths.map((path) => get(`/check/${path}`)))
  t.like(answers, [{ text: '41' }, { text: '52256179' }, { text: '0' }])
  t.deepEqual(await check({ password: OWN }), { ok: true, count: 41 })
})

test('a bad request gets its status, and is repeated nowhere', async (t) => {
  const { url, get, output } = await startService(t)
  const posting = (body) => ['/check', { method: 'POST', body }]
  const cases = [
    [400, ...posting('')],
    [400, ...posting('null')],
    [400, ...posting(`{"password":hunter2}`)],
    [400, ...posting('password=hunter2')],
    [400, ...posting('{"password":["hunter2"]}')],
    [400, ...posting('{"password":"x","hunter2":1}')],
    [400, ...posting('{"password":"hunter2","context":{"name":"x"}}')],
    [400, ...posting(Buffer.from('{"password":"hunter2\xe9"}', 'latin1'))],
    [400, ...posting('{"password":"x","previous":["hunter2"]}')],
    [400, '/estimate', { method: 'POST', body: '{"password":"x","locale":1}' }],
    [413, ...posting(JSON.stringify({ password: 'hunter2'.repeat(1_000_000) }))],
    [400, '/check/sha1/hunter2'],
    [400, `/check/sha1/${'hunter2'.padEnd(40, '0')}`],
    [400, `/check/sha1/${NTLM_OF_PASSWORD}`],
    [404, '/check/plain/hunter2'],
    [404, '/range/5BAA6'],
    [405, '/check?password=hunter2'],
    [405, '/metrics', { method: 'POST' }],
    [431, `/${'hunter2'.repeat(3000)}`],
  ]
  for (const [expected, path, options] of cases) {
    const { status, text } = await get(path, options)
    t.is(status, expected, `${path} ${options?.body?.slice(0, 50)}`)
    t.notRegex(text, /hunter2|8846F/)
  }
  t.regex(await (await sendRaw(url, 'hunter2\r\n\r\n')).answer, /^HTTP\/1.1 400 /)
  t.is(output.stderr, '')
})

test('on loopback, it answers no request that a web page could have made', async (t) => {
  const { url } = await startService(t)
  const statusFor = async (headers) =>
    (await (await sendRaw(url, `GET /metrics HTTP/1.1\r\n${headers}\r\nconnection: close\r\n\r\n`)).answer).slice(9, 12)
  for (const host of ['localhost', 'LOCALHOST:8082', '127.0.0.1:1', '[::1]:8082', 'app.localhost', 'upstream']) {
    t.is(await statusFor(`host: ${host}`), '200', host)
  }
  t.is(await statusFor('host: localhost\r\norigin: http://localhost:5173'), '200')
  for (const headers of [
    ...['site.example:8082', 'localhost.site.example', '127.0.0.1.site.example'].map((host) => `host: ${host}`),
    ...['https://site.example', 'http://localhost.example', 'null'].map((name) => `host: localhost\r\norigin: ${name}`),
    'host: localhost\r\nsec-fetch-site: cross-site',
  ]) {
    t.is(await statusFor(headers), '403', headers)
  }
})

test('a client that pipelines and reads gets every answer', async (t) => {
  const { url } = await startService(t)
  const last = 'GET /healthz HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n'
  const request = 'POST /check HTTP/1.1\r\nhost: x\r\ncontent-length: 16\r\n\r\n{"password":"x"}'
  const { answer } = await sendRaw(url, request.repeat(5000) + last)
  t.is((await answer).match(/HTTP\/1.1 200/g).length, 5001)
})

test('when pipelined answers pile up, the connection that has waited longest is dropped', async (t) => {
  const bucket = await startBucket(t, await filterOf([OWN]))
  const { url, get } = await startService(t, ['--filter', bucket.url])
  // A first answer that never comes holds up the rest, as does a client that never reads.
  let lookups = 0
  bucket.gate = () => new Promise(() => lookups++)
  const requests = ['/healthz', ...Array(1000).fill('/')].map((path) => `GET ${path} HTTP/1.1\r\nhost: x\r\n\r\n`)
  const answers = []
  while (answers.length < 4) {
    const { socket, answer } = await sendRaw(url, requests.join(''))
    t.teardown(() => socket.destroy())
    answers.push(answer.catch(() => ''))
    await until(() => lookups >= answers.length)
  }
  t.is(await answers[0], '')
  t.like(await get('/metrics'), { status: 200 })
})

test('a slow client is timed out', async (t) => {
  const { url, get } = await startService(t)
  const starts = ['POST /check HTTP/1.1\r\n', 'POST /check HTTP/1.1\r\nhost: x\r\ncontent-length: 30\r\n\r\n{"pass']
  for (const { answer } of await Promise.all(starts.map((text) => sendRaw(url, text)))) {
    t.regex(await answer, /^HTTP\/1.1 408 /)
  }
  t.regex((await get('/metrics')).text, /^leaksieve_errors_total\{status="408"\} 2$/m)
})

test('a replaced file is picked up, and a bad one is not', async (t) => {
  const file = await filterOf(['zq-earlier'])
  const { check, output } = await startService(t, ['--filter', file])
  t.true((await check({ password: OWN })).ok)
  renameOver(await filterOf([OWN]), file)
  await until(() => output.stderr.includes('was replaced'))
  renameOver(write('other.txt', 'no filter'), file)
  await until(() => output.stderr.includes('could not be read anew'))
  t.like(await check({ password: OWN }), { reason: 'leaked' })
})

test('a much smaller replacement is refused, with advice that the service can follow', async (t) => {
  const [file, remote] = await Promise.all([1, 2].map(() => filterOf(files.numbered('zq-', 5000))))
  const bucket = await startBucket(t, remote)
  const { get, output } = await startService(t, ['--filter', file, '--filter', bucket.url])
  renameOver(await filterOf([OWN]), file)
  await until(() => output.stderr.includes('could not be read anew'))
  bucket.file = await filterOf([OWN])
  t.like(await get('/healthz'), { status: 503 })
  await until(() => output.stderr.includes('a lookup failed'))
  t.regex(output.stderr, /^(.*if that is meant, restart\n){2}$/)
})

test('a filter at a URL is followed, and its failure is 503', async (t) => {
  const bucket = await startBucket(t, await filterOf(['zq-earlier']))
  const { url, check, get, output } = await startService(t, ['--filter', bucket.url])
  t.true((await check({ password: OWN })).ok)
  bucket.file = await filterOf(['zq-earlier', OWN])
  t.like(await check({ password: OWN }), { reason: 'leaked' })
  bucket.status = 403
  const answers = [await post(`${url}/check`, { password: STRONG }), await get(`/check/sha1/${sha1(STRONG)}`)]
  t.like(answers, [{ status: 503 }, { status: 503 }])
  await until(() => output.stderr.includes('HTTP 403'))
  const metrics = (await get('/metrics')).text
  t.regex(metrics, /^leaksieve_errors_total\{status="503"\} 2$/m)
  t.regex(metrics, /^leaksieve_filter_entries\{filter="http:.*own.sieve"\} 2$/m)
  t.notRegex(JSON.stringify([answers, output, metrics]), new RegExp(`hush|${STRONG}|${sha1(STRONG).slice(0, 8)}`, 'i'))
  t.like(await get('/healthz'), { status: 503 })
  bucket.status = 206
  t.like(await get('/healthz'), { status: 200 })
})

test('with no addon it serves the built-in data and a URL, and says that a path needs one', async (t) => {
  const bucket = await startBucket(t, await filterOf([OWN]))
  const { check, get } = await startService(t, ['--filter', bucket.url], ['--no-addons'])
  const verdicts = await Promise.all([STRONG, OWN, 'iloveyou'].map((password) => check({ password })))
  t.like(verdicts, [{ ok: true }, { reason: 'leaked' }, { reason: 'leaked' }])
  t.like(await get(`/check/sha1/${sha1(OWN)}`), { text: '1' })
  t.regex((await get('/metrics')).text, /filter="builtin"/)
  const args = ['--no-addons', COMMAND, 'serve', '--port', '0', '--filter', bucket.file]
  t.regex((await start(process.execPath, args).ended).stderr, /needs leaksieve's addon/)
})

test('the metrics count checks, lookups, errors and time, and describe each filter', async (t) => {
  const file = write(isWindows ? 'own.sieve' : 'o"w\\n\n.sieve', fs.readFileSync(await filterOf([OWN])))
  const { check, get } = await startService(t, ['--filter', file])
  for (const password of [STRONG, OWN, '123456', 1]) await check({ password })
  await get(`/check/sha1/${sha1(OWN)}`)
  const lines = (await get('/metrics')).text.split('\n')
  const valueOf = (series) => Number(lines.find((line) => line.startsWith(`leaksieve_${series} `))?.match(/\S+$/))
  const expected = {
    'checks_total{reason="ok"}': 1,
    'checks_total{reason="leaked"}': 2,
    'checks_total{reason="context"}': 0,
    'hash_lookups_total{hash="sha1"}': 1,
    'errors_total{status="400"}': 1,
    'duration_seconds_bucket{le="+Inf"}': 4,
    duration_seconds_count: 4,
    [`filter_entries{filter=${JSON.stringify(file)}}`]: 1,
  }
  for (const [series, value] of Object.entries(expected)) t.is(valueOf(series), value, series)
  t.true(valueOf('filter_entries{filter="builtin"}') > 100_000)
  const madeAt = Date.now() / 1000 - valueOf(`filter_age_seconds{filter=${JSON.stringify(file)}}`)
  t.true(Math.abs(madeAt - process.env.SOURCE_DATE_EPOCH) < 600)
})

// Windows has no signals.
const testWithSignals = isWindows ? test.skip : test

testWithSignals('SIGTERM closes idle connections, and lets requests in flight finish', async (t) => {
  const bucket = await startBucket(t, await filterOf([OWN]))
  const { url, child, ended, check, get } = await startService(t, ['--filter', bucket.url])
  const body = JSON.stringify({ password: OWN })
  const arriving = await sendRaw(url, `POST /check HTTP/1.1\r\nhost: x\r\ncontent-length: ${body.length}\r\n\r\n`)
  let release
  bucket.gate = () => new Promise((resolve) => (release = resolve))
  const waiting = check({ password: OWN })
  await until(() => release)
  bucket.gate = undefined
  const idle = await Promise.all(['', 'GET /hea'].map((text) => sendRaw(url, text)))
  await get('/metrics')

  child.kill('SIGTERM')
  // Were these kept until the deadline, it would cut off the requests in flight too.
  t.deepEqual(await Promise.all(idle.map(({ answer }) => answer)), ['', ''])
  await until(async () => !(await get('/healthz').catch(() => false)))
  release()
  arriving.socket.write(body)
  t.like(await waiting, { reason: 'leaked' })
  t.regex(await arriving.answer, /^HTTP\/1.1 200 .*connection: close.*"leaked"/s)
  t.like(await ended, { status: 0, stderr: '' })
})

test('it does not start with a bad filter, address or port', async (t) => {
  const taken = new URL(await serve(t, () => {})).port
  for (const [args, cause] of [
    [['--port', '0', '--filter', 'missing.sieve'], /missing\.sieve/],
    [['--port', '0', '--filter', 's3://bucket/hibp.sieve'], /http: or https:/],
    [['--port', '0', '--no-builtin'], /--filter/],
    [['--port', '0', '--host', ''], /Give an address/],
    [['--port', '65536'], /Give a port/],
    [['--port', taken], /already in use/],
  ]) {
    const { status, stderr } = await command(['serve', ...args])
    t.is(status, 2)
    t.regex(stderr, cause)
  }
})

/** Runs an example of docs/service.md against a service of its own, and gives what it prints. */
async function runAgainstService(t, program, source) {
  const { url } = await startService(t)
  const input = source.replace('http://127.0.0.1:8082', url)
  const { status, stdout, stderr } = await start(program, [], { input, env: { ...process.env, no_proxy: '*' } }).ended
  t.is(status, 0, stderr)
  return stdout
}

const testWithUnixTools = isWindows ? test.skip : test

testWithUnixTools("the docs' curl example prints what they say", async (t) => {
  const printed = await runAgainstService(t, 'sh', example('docs/service.md', 'From curl', 'sh'))
  t.deepEqual(JSON.parse(printed), JSON.parse(example('docs/service.md', 'From curl', 'json')))
})

testWithUnixTools("the docs' Python example prints what its comments say", async (t) => {
  const source = example('docs/service.md', 'From Python', 'python')
  t.is(await runAgainstService(t, 'python3', source), source.match(/(?<=# ).*\n/g).join(''))
})
