'use strict'

// Installs the real tarball, with no scripts, into a project outside the checkout, and uses it as people do.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const esbuild = require('esbuild')
const { example } = require('./helpers/docs.js')
const { ROOT, filterOf, newFolder, start, until, write } = require('./helpers/files.js')
const { freePort, post } = require('./helpers/http.js')
const { installTarball, succeedsIn } = require('./helpers/tarball.js')

const project = newFolder()
const run = (line, cwd = project) => start(line, [], { cwd, shell: true, input: '' }).ended
const tool = (name) => JSON.stringify(path.join(ROOT, 'node_modules/.bin', name))
let packed

const succeeds = (t, line, cwd = project) => succeedsIn(t, cwd, line)

/** Lends one of our development dependencies to the project in `folder`. */
function lend(name, folder, as = name) {
  const link = path.join(folder, 'node_modules', as)
  fs.mkdirSync(path.dirname(link), { recursive: true })
  fs.symlinkSync(path.join(ROOT, 'node_modules', name), link, 'junction')
}

test.before(async (t) => {
  packed = await installTarball(t, project)
  t.deepEqual(
    fs.readdirSync(path.join(project, 'node_modules')).filter((name) => name[0] !== '.'),
    ['commander', 'leaksieve', 'undici'],
  )
  for (const name of ['express', '@types/node', 'better-auth']) lend(name, project)
})

test('the tarball holds only what users need, with the data once and the notices', (t) => {
  const notices = ['LICENSE', 'CRATES.txt', 'crates/sieve/data/NOTICE.md']
  const needed = [
    /^(index\.js|index\.d\.ts|package\.json|README\.md|leaksieve\..*\.node)$/,
    /^lib\/(.*\.js|types\/.*|zxcvbn\/types\.d\.ts|better-auth\/(plugin\.mjs|types\.d\.mts)|wasm\/sieve\.wasm)$/,
    /^web\/[\w-]+\.mjs$/,
    /^crates\/sieve\/data\/sources\.json$/,
  ]
  const others = packed.files.map((file) => file.path).filter((file) => !needed.some((kind) => kind.test(file)))
  t.deepEqual(others.toSorted(), notices.toSorted())
})

test('it declares no peer, as npm would resolve even an optional one against the project', (t) => {
  const { peerDependencies, peerDependenciesMeta } = require('../package.json')
  t.deepEqual([peerDependencies, peerDependenciesMeta], [undefined, { 'better-auth': { optional: true } }])
})

test('publint and attw find nothing', async (t) => {
  await succeeds(t, `${tool('publint')} --strict ${packed.filename}`)
  await succeeds(t, `${tool('attw')} ${packed.filename} --entrypoints .`)
  await succeeds(t, `${tool('attw')} ${packed.filename} --profile esm-only`)
})

for (const [heading, leaked] of [
  ['leaksieve', 'Summer2026!'],
  ['All of Have I Been Pwned', 'zq-own-entry'],
]) {
  test(`the README's server under "${heading}" works`, async (t) => {
    const folder = fs.mkdtempSync(path.join(project, 'server-'))
    fs.copyFileSync(await filterOf([leaked]), path.join(folder, 'hibp.sieve'))
    const PORT = await freePort()
    const { child } = start(process.execPath, [write('server.js', example('README.md', heading), folder)], {
      cwd: folder,
      env: { ...process.env, PORT },
    })
    t.teardown(() => child.kill())
    const status = async (password) => (await post(`http://127.0.0.1:${PORT}/signup`, { password })).status
    await until(() => status('').catch(() => false))
    t.deepEqual(await Promise.all(['12345678', leaked, 'plum-orbit-canvas-thistle'].map(status)), [400, 400, 201])
  })
}

test("the README's checks print what their comments say, also from a bundle", async (t) => {
  const source = example('README.md', 'Without Express')
  const expected = source.match(/(?<=\/\/ ).*\n/g).join('')
  const entry = write('checks.js', source, project)
  t.is(await succeeds(t, 'node checks.js'), expected)
  const outdir = newFolder()
  await esbuild.build({ entryPoints: [entry], outdir, bundle: true, platform: 'node', loader: { '.node': 'copy' } })
  t.is(await succeeds(t, 'node checks.js', outdir), expected)
})

test('the command runs through npx', async (t) => {
  write('list.txt', 'zq-own-entry', project)
  await succeeds(t, 'npx --no leaksieve build list.txt -o own.sieve')
  t.like(await run('npx --no leaksieve check --filter own.sieve < list.txt'), { status: 1, stdout: 'line 1: leaked\n' })
})

test('ES modules get every declared value as a named import', async (t) => {
  const types = fs
    .readdirSync(path.join(ROOT, 'lib/types'))
    .map((name) => fs.readFileSync(path.join(ROOT, 'lib/types', name)))
  const declared = [...new Set(types.join('\n').match(/(?<=^export (class|function) )\w+/gm))]
  write('named.mjs', `import { ${declared} } from 'leaksieve'; console.log(checkPassword('123456').reason)`, project)
  t.is(await succeeds(t, 'node named.mjs'), 'leaked\n')
  t.deepEqual(Object.keys(require('..')).toSorted(), declared.toSorted())
})

/** Type-checks a file of consumers/, in a folder that has been lent `packages` under their own names or others. */
async function assertCompiles(t, consumer, packages, options) {
  const folder = fs.mkdtempSync(path.join(project, 'typescript-'))
  for (const [as, name] of Object.entries(packages)) lend(name, folder, as)
  fs.copyFileSync(path.join(__dirname, 'consumers', consumer), path.join(folder, consumer))
  const strict = { target: 'es2022', strict: true, exactOptionalPropertyTypes: true, noEmit: true }
  write('tsconfig.json', JSON.stringify({ compilerOptions: { ...strict, ...options } }), folder)
  await succeeds(t, tool('tsc'), folder)
}

for (const [module, moduleResolution] of [
  ['nodenext', 'nodenext'],
  ['esnext', 'bundler'],
]) {
  const resolution = { module, moduleResolution }
  for (const types of ['types-express4', '@types/express']) {
    test(`strict TypeScript accepts it with ${types} and ${moduleResolution} resolution`, (t) =>
      assertCompiles(t, 'server.mts', { '@types/express': types }, resolution))
  }
  test(`strict TypeScript accepts leaksieve/web with ${moduleResolution} resolution`, (t) =>
    assertCompiles(t, 'page.mts', {}, { ...resolution, types: [] }))
  // better-auth's own declarations need those of Bun and Cloudflare.
  test(`strict TypeScript accepts the better-auth plugin with ${moduleResolution} resolution`, (t) =>
    assertCompiles(t, 'auth.mts', {}, { ...resolution, skipLibCheck: true }))
}

test('the better-auth plugin takes filters, and uses leaksieve/web at the edge', async (t) => {
  const entry = write(
    'plugin.mjs',
    `import { BreachFilter } from 'leaksieve'
    import { leaksieve } from 'leaksieve/better-auth'
    console.log(leaksieve({ filter: BreachFilter.builtin() }).id)`,
    project,
  )
  t.is(await succeeds(t, `node "${entry}"`), 'leaksieve\n')
  for (const condition of ['workerd', 'edge-light']) {
    const { metafile } = await esbuild.build({
      stdin: { contents: "export * from 'leaksieve/better-auth'", resolveDir: project },
      outdir: newFolder(),
      bundle: true,
      format: 'esm',
      conditions: [condition],
      external: ['better-auth'],
      loader: { '.wasm': 'copy' },
      metafile: true,
    })
    t.true(Object.keys(metafile.inputs).some((file) => file.endsWith(`web/${condition}.mjs`)))
  }
})

test('jest runs it and finds no open handle', async (t) => {
  const source = `const { BreachFilter, buildFilter, checkPasswordAsync } = require('leaksieve')
    test('refuses', async () => {
      const output = __filename + '.sieve'
      await buildFilter({ inputs: [__filename], output, format: 'plain' })
      const filter = BreachFilter.open(output, { watch: true })
      expect(filter.isLeaked(Buffer.from('zq'))).toBe(false)
      expect((await checkPasswordAsync('123456', { filter })).reason).toBe('leaked')
    })`
  for (const name of ['first', 'second']) write(`${name}.test.js`, source, project)
  const output = await succeeds(t, `${tool('jest')} --detectOpenHandles`)
  t.regex(output, /2 passed/)
  t.notRegex(output, /open handle/)
})

test('with no binary the checks work, and what needs the addon names the platform and the cure', async (t) => {
  write('other.js', `Object.defineProperty(process, 'arch', { value: 'riscv64' })`, project)
  const source = `const { BreachFilter, buildFilter, checkPassword } = require('leaksieve')
    console.log(checkPassword('123456').reason)
    const open = async () => BreachFilter.open('own.sieve')
    const build = () => buildFilter({ inputs: 'other.js', output: 'other.sieve' })
    for (const call of [open, build]) call().catch(({ code, message }) => console.log(code, message))`
  write('fallback.js', source, project)
  t.regex(
    await succeeds(t, 'node --require ./other.js fallback.js'),
    /^leaked\n(LEAKSIEVE_NO_BINARY .*no binary for \w+-riscv64.*npm run build.*\n){2}$/,
  )
})

test('a clone that is packed with no build, as some installers do from git, checks with WebAssembly', async (t) => {
  const [clone, user] = [newFolder(), newFolder()]
  const isBuilt = (file) => /(\.npmignore|\.bundle\.js)$/.test(file)
  for (const name of ['package.json', 'index.js', 'lib', 'crates/sieve/data']) {
    fs.cpSync(path.join(ROOT, name), path.join(clone, name), { recursive: true, filter: (file) => !isBuilt(file) })
  }
  await installTarball(t, user, clone)
  t.is(await succeeds(t, `node -p "require('leaksieve').checkPassword('123456').reason"`, user), 'leaked\n')
})
