'use strict'

// For Node.js with no addon: the WebAssembly module and the data, from the package's own files.

const { readFileSync } = require('node:fs')
const path = require('node:path')
const { createBinding } = require('./binding.js')

function loadFallback() {
  return createBinding({
    module: new WebAssembly.Module(readFileSync(path.join(__dirname, 'sieve.wasm'))),
    model: readFileSync(path.join(__dirname, '../../crates/sieve/data/model.bin')),
    list: readFileSync(path.join(__dirname, '../../crates/sieve/data/builtin.sieve')),
    allocateBits: (length) => Buffer.alloc(length),
  })
}

module.exports = { loadFallback }
