'use strict'

// Makes the tarballs of a release in npm/: one for each platform's binary, and leaksieve, which depends on them all.
//
//   node scripts/release/pack.js [--binaries FOLDER] [--repository URL] [--allow-missing]

const fs = require('node:fs')
const path = require('node:path')
const { parseArgs } = require('node:util')
const { NapiCli } = require('@napi-rs/cli')
const { PACKED, ROOT, npm, npmPack } = require('./npm.js')

const NOTICES = ['LICENSE', 'CRATES.txt', 'crates/sieve/data/NOTICE.md']
const [MAIN, PLATFORMS] = [path.join(PACKED, 'leaksieve'), path.join(PACKED, 'leaksieve/npm')]

const { values: flags } = parseArgs({
  options: {
    binaries: { type: 'string', default: ROOT },
    // Provenance needs each manifest to name the repository that it was built from.
    repository: { type: 'string' },
    // For a rehearsal with only this machine's binary.
    'allow-missing': { type: 'boolean' },
  },
})

/** @type {(files: string[], folder: string) => void} */
const copyInto = (files, folder) => files.forEach((file) => fs.cpSync(path.join(ROOT, file), path.join(folder, file)))

/** @type {(folder: string) => any} */
const readManifest = (folder) => JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))

/** @type {(folder: string, manifest: object) => void} */
const writeManifest = (folder, manifest) =>
  fs.writeFileSync(path.join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)

/** @param {string} folder */
const pack = (folder) => console.log(npmPack([folder, '--pack-destination', PACKED]).filename)

/**
 * @param {string} folder As napi made it, with a manifest but no binary.
 * @returns {[name: string, version: string][]} The package, unless it was left out.
 */
function packPlatform(folder) {
  const manifest = readManifest(folder)
  const binary = path.resolve(flags.binaries, manifest.main)
  if (flags['allow-missing'] && !fs.existsSync(binary)) return []
  fs.copyFileSync(binary, path.join(folder, manifest.main))
  copyInto(NOTICES, folder)
  writeManifest(folder, { ...manifest, files: [manifest.main, ...NOTICES] })
  pack(folder)
  return [[manifest.name, manifest.version]]
}

async function main() {
  fs.rmSync(PACKED, { recursive: true, force: true })
  npm(['run', 'build:js'])
  const files = npmPack(['--dry-run']).files.map((file) => file.path)
  copyInto(
    files.filter((file) => !file.endsWith('.node')),
    MAIN,
  )

  const manifest = readManifest(MAIN)
  if (flags.repository) manifest.repository = { type: 'git', url: `git+${flags.repository}.git` }
  writeManifest(MAIN, manifest)
  await new NapiCli().createNpmDirs({ cwd: MAIN, npmDir: PLATFORMS })
  const platforms = fs.readdirSync(PLATFORMS).map((name) => path.join(PLATFORMS, name))
  manifest.optionalDependencies = Object.fromEntries(platforms.flatMap(packPlatform))
  for (const forContributors of ['scripts', 'devDependencies', 'overrides', 'napi', 'ava', 'prettier']) {
    delete manifest[forContributors]
  }
  writeManifest(MAIN, manifest)
  pack(MAIN)
}

void main()
