'use strict'

// Makes web/, which `leaksieve/web` points at, from lib/, the committed WebAssembly module and the data.
// The data is in scripts, as that is the one form that every bundler and browser loads with no set-up.

const fs = require('node:fs')
const path = require('node:path')
const { deflateRawSync } = require('node:zlib')
const esbuild = require('esbuild')
const { spell } = require('../lib/wasm/spelling.js')

const ROOT = path.join(__dirname, '..')
const WEB = path.join(ROOT, 'web')
const ENTRY = 'lib/wasm/web-entry.mjs'
const DATA = 'crates/sieve/data'

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(ROOT, file))

/** @type {(name: string, content: string | Buffer) => void} */
const write = (name, content) => fs.writeFileSync(path.join(WEB, name), content)

/** @type {(name: string, bytes: Buffer) => void} */
const embed = (name, bytes) => write(`${name}.mjs`, `export default '${bytes.toString('base64')}'\n`)

/** Base64 would hide a file's repeats from a server's compression. */
const deflated = (/** @type {string} */ file) => deflateRawSync(read(file), { level: 9 })

/** Where each runtime gets the module. Those at the edge compile none from bytes. */
const CODE = {
  index: './code.mjs',
  workerd: '../lib/wasm/sieve.wasm',
  'edge-light': '../lib/wasm/sieve.wasm?module',
}

/** @type {(files: Record<string, string>) => string} */
const partsFrom = (files) =>
  Object.entries(files)
    .map(([part, file]) => `export { default as ${part} } from '${file}'`)
    .join('\n')

/**
 * @param {string} name
 * @param {string} entry
 * @param {string} embedded The source of `embedded:parts` or `#meter`. Their relative imports are kept.
 */
async function bundle(name, entry, embedded) {
  /** @type {esbuild.Plugin['setup']} */
  const setup = (build) => {
    build.onResolve({ filter: /\/host\.js$/ }, () => ({ path: path.join(ROOT, 'lib/wasm/web-host.js') }))
    // Only paths of files need these, and no file is opened.
    build.onResolve({ filter: /^(embedded:|node:|#)/ }, (found) => ({ path: found.path, namespace: 'embedded' }))
    build.onResolve({ filter: /^\./, namespace: 'embedded' }, () => ({ external: true }))
    build.onLoad({ filter: /^/, namespace: 'embedded' }, (found) => ({
      contents: found.path.startsWith('node:') ? '' : embedded,
      resolveDir: ROOT,
    }))
  }
  await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile: path.join(WEB, `${name}.mjs`),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    banner: { js: '/*! leaksieve: see LICENSE, CRATES.txt and crates/sieve/data/NOTICE.md */' },
    plugins: [{ name: 'leaksieve', setup }],
  })
}

async function main() {
  fs.rmSync(WEB, { recursive: true, force: true })
  fs.mkdirSync(WEB)
  write('code.mjs', `export default ${JSON.stringify(spell(read('lib/wasm/sieve.wasm')))}\n`)
  embed('model', deflated(`${DATA}/model.bin`))
  embed('lite-model', deflated(`${DATA}/lite.bin`))
  embed('list', read(`${DATA}/builtin.sieve`))
  // So that the package holds the data once. One that is packed with no build has no web/, and keeps these files.
  fs.writeFileSync(path.join(ROOT, DATA, '.npmignore'), 'model.bin\nbuiltin.sieve\n')
  for (const [name, code] of Object.entries(CODE)) {
    await bundle(name, ENTRY, partsFrom({ code, model: './model.mjs', list: './list.mjs' }))
    await bundle(name === 'index' ? 'lite' : `${name}-lite`, ENTRY, partsFrom({ code, model: './lite-model.mjs' }))
  }
  // Turbopack makes a module that imports WebAssembly asynchronous, so CommonJS cannot require it.
  await bundle(
    'edge-light-zxcvbn',
    'lib/zxcvbn/index.js',
    "export { createPasswordChecker } from './edge-light-lite.mjs'",
  )
}

void main()
