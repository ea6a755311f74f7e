'use strict'

// What the checks need from Node.js. The web build puts lib/wasm/web-host.js in this file's place.

const { channel } = require('node:diagnostics_channel')
const { addon, missingAddonError } = require('./find-addon.js')

if (!addon) throw missingAddonError()

/** @type {import('./binding.js').Host} */
module.exports = {
  binding: addon,
  verdictChannel: channel('leaksieve:verdict'),
  loadFilterFile: () => require('./filters/filter-file.js').FilterFile,
}
