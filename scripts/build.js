'use strict'

// Builds the release addon, the bundle and web/, installing the development tools first in a fresh clone. Arguments go to `napi build`.

const { spawnSync } = require('node:child_process')
const { existsSync } = require('node:fs')
const path = require('node:path')

const root = path.join(__dirname, '..')
const napiFolder = path.join(root, 'node_modules/@napi-rs/cli')

/**
 * @param {string} command
 * @param {string[]} args
 * @param {string} cure
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
function run(command, args, cure, options) {
  // To standard error, as `npm pack` prints its result on standard output.
  if (spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0) return
  console.error(`leaksieve: ${cure}`)
  process.exit(1)
}

run('cargo', ['--version'], 'building from source needs Rust; install it from https://rustup.rs')
if (!existsSync(napiFolder)) {
  // The flags undo what an outer `npm pack --dry-run` or NODE_ENV would pass down.
  run('npm ci --ignore-scripts --include=dev --no-dry-run', [], 'could not install the build tools', { shell: true })
}
const napi = path.join(napiFolder, require(path.join(napiFolder, 'package.json')).bin.napi)
const flags = ['--platform', '--release', '--no-js', '--dts', 'lib/native.d.ts', ...process.argv.slice(2)]
run(process.execPath, [napi, 'build', ...flags], 'could not build the addon')
run(process.execPath, ['scripts/build-bundle.js'], 'could not bundle lib/')
run(process.execPath, ['scripts/build-web.js'], 'could not build leaksieve/web')
