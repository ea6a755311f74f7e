'use strict'

// What the checks need from Node.js. The web build puts lib/wasm/web-host.js in this file's place.

const { channel } = require('node:diagnostics_channel')
const { addon, missingAddonError } = require('./find-addon.js')

function loadFallback() {
  try {
    return require('./wasm/fallback.js').loadFallback()
  } catch (error) {
    // A bundle has neither the addon nor the package's files.
    throw Object(error).code === 'ENOENT' ? missingAddonError() : error
  }
}

/** @type {import('./binding.js').Host} */
module.exports = {
  binding: addon ?? loadFallback(),
  verdictChannel: channel('leaksieve:verdict'),
  loadFilterFile: () => require('./filters/filter-file.js').FilterFile,
}
