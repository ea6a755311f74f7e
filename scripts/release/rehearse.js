'use strict'

// Publishes what pack.js left in npm/ to a registry of its own on loopback, and installs from there with each
// installer, with no Rust on the PATH. With --git, it installs the last commit instead, as from a git host.

const { execFileSync, spawn, spawnSync } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const net = require('node:net')
const os = require('node:os')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { dependencies } = require('../../package.json')
const { ROOT, npm, npmPack } = require('./npm.js')

/** These versions run on Node.js 20. */
const TOOLS = ['verdaccio@6.2.1', 'pnpm@10', 'yarn@1', '@yarnpkg/cli-dist@4', 'bun@1']
const ALL_PARTS = ['checks', 'meter', 'addon', 'web', 'info', 'check']

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'leaksieve-rehearsal-'))
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }))
const toolFolder = path.join(ROOT, 'target/installers')
const tool = (/** @type {string} */ file) => path.join(toolFolder, 'node_modules', file)

const INSTALLERS = {
  npm: ['npm', 'install'],
  pnpm: [tool('.bin/pnpm'), 'add'],
  'Yarn 1': [tool('yarn/bin/yarn.js'), 'add'],
  'Yarn 4': [tool('@yarnpkg/cli-dist/bin/yarn.js'), 'add'],
  Bun: [tool('.bin/bun'), 'add'],
}

const PATH_WITHOUT_RUST = (process.env.PATH ?? '')
  .split(path.delimiter)
  .filter((folder) => !fs.existsSync(path.join(folder, 'cargo')))
  .join(path.delimiter)

/**
 * @param {string} program
 * @param {(port: number) => string[]} argsFor
 * @returns {Promise<number>} The port on 127.0.0.1, once the server listens there.
 */
async function startServer(program, argsFor) {
  const placeholder = net.createServer().listen(0, '127.0.0.1')
  await once(placeholder, 'listening')
  const { port } = /** @type {net.AddressInfo} */ (placeholder.address())
  await once(placeholder.close(), 'close')
  const server = spawn(program, argsFor(port), { stdio: ['ignore', 'ignore', 'inherit'] })
  process.on('exit', () => server.kill())
  server.unref()
  for (; server.exitCode === null; await sleep(200)) {
    const socket = net.connect(port, '127.0.0.1')
    if (
      await once(socket, 'connect').then(
        () => socket.end(),
        () => false,
      )
    )
      return port
  }
  throw new Error(`${program} did not start`)
}

/** The registry has no uplink, so it is given our dependencies too. */
async function publishOnLoopback() {
  const config = path.join(scratch, 'verdaccio.json')
  const packages = { '**': { access: '$all', publish: '$all' } }
  fs.writeFileSync(config, JSON.stringify({ storage: path.join(scratch, 'storage'), max_body_size: '50mb', packages }))
  const port = await startServer(tool('.bin/verdaccio'), (at) => ['--config', config, '--listen', `127.0.0.1:${at}`])
  const registry = `http://127.0.0.1:${port}/`
  // npm publishes nothing without a token, and this registry asks for none.
  const flags = [
    `--registry=${registry}`,
    `--@leaksieve:registry=${registry}`,
    `--//127.0.0.1:${port}/:_authToken=none`,
  ]
  for (const [name, range] of Object.entries(dependencies)) {
    const { filename } = npmPack([`${name}@${range}`, '--pack-destination', scratch])
    npm(['publish', path.join(scratch, filename), '--provenance=false', ...flags])
  }
  // Twice, as after a release that failed half-way.
  for (let run = 0; run < 2; run++) {
    execFileSync(process.execPath, [path.join(__dirname, 'publish.js'), ...flags], { stdio: 'inherit' })
  }
  return { spec: `leaksieve@${require('../../package.json').version}`, registry, PATH: PATH_WITHOUT_RUST }
}

async function serveLastCommit() {
  const repository = path.join(scratch, 'leaksieve.git')
  execFileSync('git', ['clone', '--quiet', '--bare', ROOT, repository])
  const flags = ['--export-all', '--listen=127.0.0.1', `--base-path=${scratch}`]
  const daemon = path.join(execFileSync('git', ['--exec-path'], { encoding: 'utf8' }).trim(), 'git-daemon')
  const port = await startServer(daemon, (at) => [...flags, `--port=${at}`, repository])
  const registry = npm(['config', 'get', 'registry']).trim()
  return { spec: `leaksieve@git://127.0.0.1:${port}/leaksieve.git`, registry, PATH: process.env.PATH }
}

/**
 * @param {string[]} installer
 * @param {{ spec: string, registry: string, PATH: string | undefined }} source
 * @returns {string[]} The parts that work.
 */
function installAndProbe([program, ...args], { spec, registry, PATH }) {
  const [cwd, cache] = ['project-', 'cache-'].map((prefix) => fs.mkdtempSync(path.join(scratch, prefix)))
  fs.writeFileSync(path.join(cwd, 'package.json'), '{ "name": "app", "private": true }')
  fs.copyFileSync(path.join(__dirname, 'probe.mjs'), path.join(cwd, 'probe.mjs'))
  const yarn4 = {
    npmRegistryServer: registry,
    unsafeHttpWhitelist: [new URL(registry).hostname],
    nodeLinker: 'node-modules',
    enableGlobalCache: false,
    enableTelemetry: false,
    npmMinimalAgeGate: 0,
    approvedGitRepositories: ['git://127.0.0.1:*/**'],
  }
  fs.writeFileSync(path.join(cwd, '.yarnrc.yml'), JSON.stringify(yarn4))
  fs.writeFileSync(path.join(cwd, '.yarnrc'), `registry "${registry}"\ndisable-self-update-check true\n`)
  // Empty caches, since every rehearsal has the same version.
  const caches = { XDG_CACHE_HOME: cache, XDG_DATA_HOME: cache, BUN_INSTALL_CACHE_DIR: cache, npm_config_cache: cache }
  const env = { ...process.env, ...caches, PATH, npm_config_registry: registry, NPM_CONFIG_REGISTRY: registry }
  const { status, stdout, stderr } = spawnSync(program, [...args, spec], { cwd, env, encoding: 'utf8' })
  if (status !== 0) {
    console.error(stdout, stderr)
    return []
  }
  return execFileSync(process.execPath, ['probe.mjs'], { cwd, env, encoding: 'utf8' }).split('\n').filter(Boolean)
}

async function main() {
  const isFromGit = process.argv.includes('--git')
  // The two Yarns have the same command.
  npm(['install', '--prefix', toolFolder, '--force', '--no-audit', ...TOOLS])
  const source = isFromGit ? await serveLastCommit() : await publishOnLoopback()
  for (const [name, installer] of Object.entries(INSTALLERS)) {
    const working = installAndProbe(installer, source)
    console.log(`${name}: ${working.join(', ') || 'nothing works'}`)
    if (!(isFromGit ? ['checks', 'meter'] : ALL_PARTS).every((part) => working.includes(part))) process.exitCode = 1
  }
}

void main()
