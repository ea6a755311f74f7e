'use strict'

// What the release scripts share.

const { execFileSync } = require('node:child_process')
const path = require('node:path')

const ROOT = path.join(__dirname, '../..')
/** Where pack.js leaves the tarballs. */
const PACKED = path.join(ROOT, 'npm')

/**
 * @param {string[]} args
 * @param {import('node:child_process').ExecFileSyncOptions} [options]
 * @returns {string} What it prints. A failure throws, with npm's own message.
 */
const npm = (args, options) => execFileSync('npm', args, { cwd: ROOT, stdio: 'pipe', ...options, encoding: 'utf8' })

/**
 * @param {string[]} args A folder or tarball, and flags.
 * @returns {{ name: string, version: string, filename: string, files: { path: string }[] }}
 */
const npmPack = (args) => Object.values(JSON.parse(npm(['pack', '--json', '--ignore-scripts', ...args])))[0]

module.exports = { PACKED, ROOT, npm, npmPack }
