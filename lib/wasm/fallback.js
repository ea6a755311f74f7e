'use strict'

// For Node.js with no addon: the WebAssembly module and the data, from the package's own files.

const { existsSync, readFileSync } = require('node:fs')
const path = require('node:path')
const { inflateRawSync } = require('node:zlib')
const { createBinding } = require('./binding.js')

const MODEL = path.join(__dirname, '../../crates/sieve/data/model.bin')
const LIST = path.join(__dirname, '../../crates/sieve/data/builtin.sieve')

/**
 * Reads the data in one of leaksieve/web's scripts. The path is hidden from tools that trace a server's files, as they
 * would ship a second copy beside the addon's.
 *
 * @param {string} name
 */
function readEmbedded(name) {
  const file = path.join(/* turbopackIgnore: true */ Object(module).filename, `../../../web/${name}.mjs`)
  return Buffer.from(readFileSync(/* turbopackIgnore: true */ file, 'latin1').split("'")[1], 'base64')
}

function loadFallback() {
  // A package has the data in web/, unless it came from git and was not built.
  const isSource = existsSync(MODEL)
  return createBinding({
    module: new WebAssembly.Module(readFileSync(path.join(__dirname, 'sieve.wasm'))),
    model: isSource ? readFileSync(MODEL) : inflateRawSync(readEmbedded('model')),
    list: isSource ? readFileSync(LIST) : readEmbedded('list'),
    allocateBits: (length) => Buffer.alloc(length),
  })
}

module.exports = { loadFallback }
