'use strict'

// Makes web/, which `leaksieve/web` points at, from lib/, the committed WebAssembly module and the data.
// The data is in scripts, as that is the one form that every bundler and browser loads with no set-up.

const fs = require('node:fs')
const path = require('node:path')
const { deflateRawSync } = require('node:zlib')
const esbuild = require('esbuild')

const ROOT = path.join(__dirname, '..')
const WEB = path.join(ROOT, 'web')

/** @param {string} file */
const read = (file) => fs.readFileSync(path.join(ROOT, file))

/** @type {(name: string, content: string | Buffer) => void} */
const write = (name, content) => fs.writeFileSync(path.join(WEB, name), content)

/** @type {(name: string, bytes: Buffer) => void} */
const embed = (name, bytes) => write(`${name}.mjs`, `export const ${name} = '${bytes.toString('base64')}'\n`)

/**
 * @param {string} name
 * @param {{ hasList: boolean, importsModule: boolean }} variant
 */
async function bundle(name, { hasList, importsModule }) {
  /** @type {Record<string, string>} */
  const embedded = {
    'embedded:inflate': "export { inflateSync } from 'fflate/browser'",
    'embedded:model': "export { model } from './model.mjs'",
    'embedded:list': hasList ? "export { list } from './list.mjs'" : 'export const list = undefined',
    'embedded:code': importsModule
      ? "export { default as code } from './sieve.wasm'"
      : "export { code } from './code.mjs'",
  }
  /** @type {esbuild.Plugin['setup']} */
  const setup = (build) => {
    build.onResolve({ filter: /\/host\.js$/ }, () => ({ path: path.join(ROOT, 'lib/wasm/web-host.js') }))
    // Only paths of files need these, and no file is opened.
    build.onResolve({ filter: /^(embedded|node):/ }, (found) => ({ path: found.path, namespace: 'embedded' }))
    build.onResolve({ filter: /^\./, namespace: 'embedded' }, () => ({ external: true }))
    build.onLoad({ filter: /^/, namespace: 'embedded' }, (found) => ({
      contents: embedded[found.path] ?? '',
      resolveDir: ROOT,
    }))
  }
  await esbuild.build({
    absWorkingDir: ROOT,
    entryPoints: ['lib/wasm/web-entry.mjs'],
    outfile: path.join(WEB, `${name}.mjs`),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    banner: {
      js: `/*! leaksieve: see LICENSE and crates/sieve/data/NOTICE.md. It includes fflate:\n${read('node_modules/fflate/LICENSE')}*/`,
    },
    plugins: [{ name: 'leaksieve', setup }],
  })
}

async function main() {
  fs.mkdirSync(WEB, { recursive: true })
  // Base64 would hide their repeats from a server's compression.
  embed('code', deflateRawSync(read('lib/wasm/sieve.wasm'), { level: 9 }))
  embed('model', deflateRawSync(read('crates/sieve/data/model.bin'), { level: 9 }))
  embed('list', read('crates/sieve/data/builtin.sieve'))
  write('sieve.wasm', read('lib/wasm/sieve.wasm'))
  await bundle('index', { hasList: true, importsModule: false })
  await bundle('lite', { hasList: false, importsModule: false })
  await bundle('workerd', { hasList: true, importsModule: true })
  await bundle('workerd-lite', { hasList: false, importsModule: true })
}

void main()
