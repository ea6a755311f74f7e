'use strict'

// leaksieve/web, as a project that has installed the package sees it.

const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const esbuild = require('esbuild')
const express = require('express')
const { Miniflare } = require('miniflare')
const leaksieve = require('..')
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { example } = require('./helpers/docs.js')
const { ROOT, newFolder, start, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { seeded, times } = require('./helpers/random.js')
const { assertVerdicts, buildFilters, groups, runGroups } = require('./helpers/verdicts.js')

const browserTest = chromiumPath ? test.serial : test.skip
const filters = buildFilters()

function newProject() {
  const project = newFolder()
  fs.mkdirSync(path.join(project, 'node_modules'))
  fs.symlinkSync(ROOT, path.join(project, 'node_modules/leaksieve'), 'junction')
  return project
}

/** A module whose `run(origin)` gives the verdicts with filters as bytes, and then with remote ones. */
const runner = (specifier) => `
  import { BreachFilter, RemoteBreachFilter, checkPassword, checkPasswordAsync } from '${specifier}'
  const [groups, runGroups] = [${JSON.stringify(groups)}, ${runGroups}]
  const run = async (origin) => {
    const bytes = async (file) => new Uint8Array(await (await fetch(origin + '/filters/' + file)).arrayBuffer())
    return [
      await runGroups(groups, async (file) => BreachFilter.fromBytes(await bytes(file)), checkPassword),
      await runGroups(groups, (file) => RemoteBreachFilter.open(origin + '/filters/' + file), checkPasswordAsync),
    ]
  }`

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
    const app = express().use(express.static(path.join(project, 'site')))
    const origin = await serve(t, app.use('/filters', express.static(await filters)))
    const browser = await launchChromium()
    t.teardown(() => browser.close())
    const [page, requests] = [await browser.newPage(), []]
    page.on('request', (request) => requests.push(request.url()))
    await page.goto(origin)
    for (const verdicts of await page.evaluate((url) => globalThis.run(url), origin)) assertVerdicts(t, verdicts)
    t.deepEqual(
      requests.filter((url) => !/^\/(|filters\/\w+|[\w/-]+\.m?js)$/.test(url.replace(origin, ''))),
      [],
    )
  })
}

/** Bundles a Worker as Wrangler does, and starts it. */
async function startWorker(t, source, options) {
  const project = newProject()
  const { metafile } = await esbuild.build({
    absWorkingDir: project,
    entryPoints: [write('worker.js', source, project)],
    outdir: 'out',
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    metafile: true,
  })
  const modules = Object.keys(metafile.outputs)
    .toSorted((a, b) => a.endsWith('.wasm') - b.endsWith('.wasm'))
    .map((file) => ({ type: file.endsWith('.wasm') ? 'CompiledWasm' : 'ESModule', path: path.join(project, file) }))
  const worker = new Miniflare({
    modules,
    modulesRoot: project,
    cf: false,
    compatibilityDate: '2025-01-01',
    ...options,
  })
  t.teardown(() => worker.dispose())
  return worker
}

test.serial('workerd gives the shared verdicts', async (t) => {
  const origin = await serve(t, express().use('/filters', express.static(await filters)))
  const worker = await startWorker(
    t,
    `${runner('leaksieve/web')}
    export default { fetch: async () => Response.json(await run('${origin}')) }`,
  )
  for (const verdicts of await (await worker.dispatchFetch('http://127.0.0.1/')).json()) assertVerdicts(t, verdicts)
})

test.serial("the manual's Worker checks against an object in a bucket", async (t) => {
  const worker = await startWorker(t, example('docs/web.md', 'In a Worker'), { r2Buckets: ['FILTERS'] })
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

test('the full build gzips to under 3 MB, and the lite one to under 1 MB', async (t) => {
  for (const [specifier, limit] of [
    ['leaksieve/web', 3e6],
    ['leaksieve/web/lite', 1e6],
  ]) {
    const stdin = { contents: `export * from '${specifier}'`, resolveDir: newProject() }
    const { outputFiles } = await esbuild.build({ stdin, bundle: true, format: 'esm', write: false })
    const { length } = gzipSync(outputFiles[0].contents)
    t.true(length < limit, `${specifier}: ${length}`)
  }
})

test('the module agrees with the addon, and the lite build refuses nothing that they accept', async (t) => {
  const [full, lite, random] = [await import('leaksieve/web'), await import('leaksieve/web/lite'), seeded(1)]
  const pieces = [
    'Summer',
    'love',
    '2027',
    '!',
    'qwer',
    'пароль',
    'é',
    '🔑',
    '\ud800',
    '\ufeff',
    ' ',
    'zq',
    'aaa',
    '密码',
  ]
  const passwords = times(20_000, () => random.text(1 + random.below(6), pieces) + random.text(random.below(5)))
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
