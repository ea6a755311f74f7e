'use strict'

const path = require('node:path')
const esbuild = require('esbuild')
const { Miniflare } = require('miniflare')
const { ROOT, newFolder } = require('./files.js')

/** Bundles a Worker as Wrangler does, and starts it. The caller disposes of it. */
function startWorker(contents, options) {
  const folder = newFolder()
  const { metafile } = esbuild.buildSync({
    absWorkingDir: folder,
    stdin: { contents, resolveDir: ROOT },
    outdir: folder,
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    metafile: true,
  })
  const modules = Object.keys(metafile.outputs)
    .toSorted((a, b) => a.endsWith('.wasm') - b.endsWith('.wasm'))
    .map((file) => ({ type: file.endsWith('.wasm') ? 'CompiledWasm' : 'ESModule', path: path.join(folder, file) }))
  return new Miniflare({ modules, modulesRoot: folder, cf: false, compatibilityDate: '2025-01-01', ...options })
}

module.exports = { startWorker }
