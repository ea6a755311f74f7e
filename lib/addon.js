'use strict'

// For what only the addon can do: files, building and downloading. Loading this without one throws.

const { addon, missingAddonError } = require('./find-addon.js')

if (!addon) throw missingAddonError()

module.exports = { addon }
