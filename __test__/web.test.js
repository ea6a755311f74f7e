'use strict'

// leaksieve/web, as a project that has installed the package sees it.

const fs = require('node:fs')
const path = require('node:path')
const { compileFunction } = require('node:vm')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const esbuild = require('esbuild')
const express = require('express')
const leaksieve = require('..')
const {
  chromiumPath,
  firefoxPath,
  launchChromium,
  showInFirefox,
  showInWebKit,
  webkitPath,
} = require('./helpers/browser.js')
const { example } = require('./helpers/docs.js')
const { ROOT, newFolder, sha1, start, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { seeded, times } = require('./helpers/random.js')
const { rangeApi, send } = require('./helpers/range-api.js')
const { assertVerdicts, buildFilters, groups, runGroups } = require('./helpers/verdicts.js')
const { startWorker } = require('./helpers/workerd.js')

const browserTest = chromiumPath ? test.serial : test.skip
const filters = buildFilters()

function newProject() {
  const project = newFolder()
  fs.mkdirSync(path.join(project, 'node_modules'))
  fs.symlinkSync(ROOT, path.join(project, 'node_modules/leaksieve'), 'junction')
  return project
}

/** Passwords of many scripts, some of them ill-formed. */
function mixedPasswords(count) {
  const random = seeded(1)
  const pieces = [
    ...'Summer love 2027 ! qwer пароль é e\u0301 ﬁ İ 🔑 \ud800 \ufeff zq aaa 密码 사랑해 iloveyou'.split(' '),
    ' ',
  ]
  return times(count, () => random.text(1 + random.below(6), pieces) + random.text(random.below(5)))
}

const [ESTIMATED, OPTIONS] = [mixedPasswords(500), { context: 'Zq Lové', previous: 'Summer2026', locale: 'de' }]
/** Only the stand-in for the range API knows it. */
const ONLINE = 'vK7#qzL0-wmx4Rp9'

/** A module whose `run(origin, apiUrl)` gives what `assertResults` expects. */
const runner = (specifier) => `
  import * as api from '${specifier}'
  const [groups, runGroups] = [${JSON.stringify(groups)}, ${runGroups}]
  const run = async (origin, apiUrl) => {
    const bytes = async (file) => new Uint8Array(await (await fetch(origin + '/filters/' + file)).arrayBuffer())
    const filter = new api.PwnedPasswordsApi({ apiUrl, timeout: 60_000 })
    return {
      local: await runGroups(groups, async (file) => api.BreachFilter.fromBytes(await bytes(file)), api.checkPassword),
      remote: await runGroups(groups, (file) => api.RemoteBreachFilter.open(origin + '/filters/' + file), api.checkPasswordAsync),
      estimates: ${JSON.stringify(ESTIMATED)}.map((password) => api.estimatePassword(password, ${JSON.stringify(OPTIONS)})),
      online: await api.checkPasswordAsync('${ONLINE}', { filter }),
    }
  }`

function assertResults(t, { local, remote, estimates, online }) {
  assertVerdicts(t, local)
  assertVerdicts(t, remote)
  t.deepEqual(
    estimates,
    ESTIMATED.map((password) => leaksieve.estimatePassword(password, OPTIONS)),
  )
  t.like(online, { reason: 'leaked', count: 42 })
}

/** Serves the filters beside `app`, and the range API on another origin. Gives the arguments of `run`. */
async function startServers(t, app = express()) {
  const row = `${sha1(ONLINE).slice(5)}:42`
  const answer = rangeApi(({ res, text }) => !send(res, [...text.split('\r\n'), row].toSorted().join('\r\n')))
  const apiUrl = await serve(t, (req, res) => {
    res.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', 'add-padding')
    return req.method === 'OPTIONS' ? res.end() : answer(req, res)
  })
  return [await serve(t, app.use('/filters', express.static(await filters))), apiUrl]
}

const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="./main.js"></script>'

/** Each puts a site into `project`/site. */
const SITES = {
  'a plain module'(project) {
    write('site/index.html', PAGE, project)
    write('site/main.js', `${runner('./web/index.mjs')}; globalThis.run = run`, project)
    fs.cpSync(path.join(ROOT, 'web'), path.join(project, 'site/web'), { recursive: true })
  },
  async esbuild(project) {
    write('site/index.html', PAGE, project)
    const entry = write('main.js', `${runner('leaksieve/web')}; globalThis.run = run`, project)
    await esbuild.build({ entryPoints: [entry], bundle: true, minify: true, outdir: path.join(project, 'site') })
  },
  async Vite(project) {
    write('index.html', PAGE, project)
    write('main.js', `${runner('leaksieve/web')}; globalThis.run = run`, project)
    await (await import('vite')).build({ root: project, logLevel: 'error', build: { outDir: 'site' } })
  },
}

for (const [name, makeSite] of Object.entries(SITES)) {
  browserTest(`Chromium gives the shared verdicts through ${name}, and sends nothing unasked`, async (t) => {
    const project = newProject()
    await makeSite(project)
    const [origin, apiUrl] = await startServers(t, express().use(express.static(path.join(project, 'site'))))
    const browser = await launchChromium()
    t.teardown(() => browser.close())
    const [page, requests] = [await browser.newPage(), []]
    page.on('request', (request) => requests.push(request.url()))
    await page.goto(origin)
    assertResults(t, await page.evaluate((urls) => globalThis.run(...urls), [origin, apiUrl]))
    t.deepEqual(
      requests.filter((url) => !/^\/(|filters\/\w+|[\w/-]+\.m?js)$/.test(url.replace(origin, ''))),
      [`${apiUrl}/range/${sha1(ONLINE).slice(0, 5)}`],
    )
  })
}

for (const [name, program, show] of [
  ['Firefox', firefoxPath, showInFirefox],
  ['WebKit', webkitPath, showInWebKit],
]) {
  const testIfFound = program ? test.serial : test.skip
  testIfFound(`${name} gives the shared verdicts`, async (t) => {
    const [project, app] = [newProject(), express()]
    SITES['a plain module'](project)
    const reported = new Promise((resolve) =>
      app.post('/report', express.text({ limit: '9mb' }), (req) => resolve(req.body)),
    )
    const urls = await startServers(t, app.use(express.static(path.join(project, 'site'))))
    const script = `import('./main.js').then(() => run(...${JSON.stringify(urls)})).then(JSON.stringify, String)
      .then((body) => fetch('/report', { method: 'POST', body }))`
    write('site/index.html', `<!doctype html><meta charset="utf-8"><script>${script}</script>`, project)
    const report = await Promise.race([reported, show(t, urls[0])])
    t.is(report[0], '{', report)
    assertResults(t, JSON.parse(report))
  })
}

function workerFor(t, source, options) {
  const worker = startWorker(source, options)
  t.teardown(() => worker.dispose())
  return worker
}

test.serial('workerd gives the shared verdicts', async (t) => {
  const urls = JSON.stringify(await startServers(t))
  const source = `${runner('leaksieve/web')}; export default { fetch: async () => Response.json(await run(...${urls})) }`
  assertResults(t, await (await workerFor(t, source).dispatchFetch('http://127.0.0.1/')).json())
})

test.serial("the manual's Worker checks against an object in a bucket", async (t) => {
  const worker = workerFor(t, example('docs/web.md', 'In a Worker'), { r2Buckets: ['FILTERS'] })
  const bucket = await worker.getR2Bucket('FILTERS')
  await bucket.put('hibp.sieve', new Uint8Array(fs.readFileSync(path.join(await filters, 'counted'))))
  const check = async (password) => {
    return (
      await worker.dispatchFetch('http://127.0.0.1/', { method: 'POST', body: JSON.stringify({ password }) })
    ).json()
  }
  t.like(await check('rare-k7#Vq2m-Rw9x'), { reason: 'leaked', count: 9 })
  t.deepEqual(await check('plum-orbit-canvas-thistle'), { ok: true })
})

test('the lite build gzips to under 420,000 bytes, with all that it exports', async (t) => {
  const stdin = { contents: "export * from 'leaksieve/web/lite'", resolveDir: newProject() }
  for (const minify of [false, true]) {
    const { outputFiles } = await esbuild.build({ stdin, bundle: true, minify, format: 'esm', write: false })
    const { length } = gzipSync(outputFiles[0].contents)
    t.true(length < 420_000, String(length))
  }
})

test('the lite build says that it has no list, and never checks nothing', async (t) => {
  const { BreachFilter, checkPassword } = await import('leaksieve/web/lite')
  t.false(checkPassword('correct horse battery staple').ok)
  t.throws(() => BreachFilter.builtin(), { code: 'LEAKSIEVE_INVALID_ARGUMENT', message: /no built-in list/ })
  t.throws(() => checkPassword('12345678', { variations: false }), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
  const filter = BreachFilter.fromBytes(fs.readFileSync(path.join(await filters, 'counted')))
  t.is(checkPassword('rare-k7#Vq2m-Rw9x', { variations: false, filter }).reason, 'leaked')
})

test("the manual's page shows the score and the advice", async (t) => {
  const [input, meter, feedback] = [Object.assign(new EventTarget(), { value: 'qwertyuiop' }), {}, {}]
  const { estimatePassword } = await import('leaksieve/web/lite')
  const source = example('docs/web.md', 'In a page').replace(/^import .*/, '')
  const given = { estimatePassword, input, meter, feedback, navigator: { language: 'de' } }
  compileFunction(source, Object.keys(given))(...Object.values(given))
  input.dispatchEvent(new Event('input'))
  t.true(meter.value < 3)
  t.regex(feedback.textContent, /15 Zeichen/)
})

test('a check that fails in the module throws its error', async (t) => {
  const { BreachFilter, createPasswordChecker } = await import('leaksieve/web')
  const filter = BreachFilter.fromBytes(fs.readFileSync(path.join(await filters, 'counted')))
  const checker = createPasswordChecker({ filter })
  filter.close()
  t.throws(() => checker.check(ONLINE), { code: 'LEAKSIEVE_CLOSED' })
  await t.throwsAsync(checker.checkAsync(ONLINE), { code: 'LEAKSIEVE_CLOSED' })
})

test('the module agrees with the addon, and the lite build refuses nothing that they accept', async (t) => {
  const [full, lite, passwords] = [
    await import('leaksieve/web'),
    await import('leaksieve/web/lite'),
    mixedPasswords(20_000),
  ]
  const verdictsOf = (api) => passwords.map((password) => api.checkPassword(password, { context: 'Zq Love' }))
  const verdicts = verdictsOf(leaksieve)
  t.is(JSON.stringify(verdictsOf(full)), JSON.stringify(verdicts))
  t.true(verdictsOf(lite).every(({ ok }, index) => ok || !verdicts[index].ok))
  t.is(lite.checkPassword('12345678').reason, 'variation')
  t.throws(() => full.BreachFilter.open('file'), { code: 'LEAKSIEVE_NO_BINARY' })
  const [inModule, inAddon] = [full, leaksieve].map((api) => ({ ...api.BreachFilter.builtin().info, memoryBytes: 0 }))
  t.deepEqual(inModule, inAddon)
})

test('its types need no @types/node', async (t) => {
  const project = newProject()
  const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: [], lib: ['es2022', 'dom'] }
  write('tsconfig.json', JSON.stringify({ compilerOptions }), project)
  write(
    'form.mts',
    `import { RemoteBreachFilter, createPasswordChecker, type Verdict } from 'leaksieve/web'
    import { checkPassword } from 'leaksieve/web/lite'
    const checker = createPasswordChecker({ filter: await RemoteBreachFilter.open('/hibp.sieve', { fetch }) })
    export const verdicts: Verdict[] = [await checker.checkAsync('x'), checkPassword('x', { minLength: 15 })]
    // @ts-expect-error Nothing of Node's is in scope.
    Buffer.from('x')`,
    project,
  )
  const tsc = JSON.stringify(path.join(ROOT, 'node_modules/.bin/tsc'))
  t.like(await start(tsc, [], { cwd: project, shell: true }).ended, { status: 0, stdout: '' })
})
