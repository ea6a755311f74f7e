'use strict'

const { codedError } = require('./errors.js')

/**
 * For each platform, a binary built here and then the published one. Each path is spelled out, inside a `try`, so
 * that bundlers find those that exist. Trying glibc before musl is quicker than asking which this is.
 *
 * @param {number} attempt
 * @param {unknown[]} failures
 */
function requireBinary(attempt, failures) {
  try {
    // prettier-ignore
    switch (`${process.platform}-${process.arch} ${attempt}`) {
      case 'linux-x64 0': return require('../leaksieve.linux-x64-gnu.node')
      case 'linux-x64 1': return require('../leaksieve.linux-x64-musl.node')
      case 'linux-x64 2': return require('@leaksieve/addon-linux-x64-gnu')
      case 'linux-x64 3': return require('@leaksieve/addon-linux-x64-musl')
      case 'linux-arm64 0': return require('../leaksieve.linux-arm64-gnu.node')
      case 'linux-arm64 1': return require('../leaksieve.linux-arm64-musl.node')
      case 'linux-arm64 2': return require('@leaksieve/addon-linux-arm64-gnu')
      case 'linux-arm64 3': return require('@leaksieve/addon-linux-arm64-musl')
      case 'darwin-x64 0': return require('../leaksieve.darwin-x64.node')
      case 'darwin-x64 1': return require('@leaksieve/addon-darwin-x64')
      case 'darwin-arm64 0': return require('../leaksieve.darwin-arm64.node')
      case 'darwin-arm64 1': return require('@leaksieve/addon-darwin-arm64')
      case 'win32-x64 0': return require('../leaksieve.win32-x64-msvc.node')
      case 'win32-x64 1': return require('@leaksieve/addon-win32-x64-msvc')
    }
  } catch (error) {
    failures.push(error)
  }
}

/** @type {NodeJS.ErrnoException[]} */
const failures = []
/** @type {typeof import('./native.js') | undefined} */
let addon
for (let attempt = 0; attempt < 4 && !addon; attempt++) addon = requireBinary(attempt, failures)

function missingAddonError() {
  const cause = failures.find((failure) => failure.code !== 'MODULE_NOT_FOUND')
  return codedError(
    'LEAKSIEVE_NO_BINARY',
    `this needs leaksieve's addon, and there is no ${cause ? 'working ' : ''}binary for ${process.platform}-${process.arch}. ` +
      'Install leaksieve on this platform rather than copying node_modules, keep it external to any bundle, or build it ' +
      `here from its repository with Rust and "npm run build".${cause ? ` Loading failed with: ${cause.message}` : ''}`,
    { cause },
  )
}

module.exports = { addon, missingAddonError }
