'use strict'

// Publishes what pack.js left in npm/. Arguments go to npm. After a failure, running it again publishes the rest.

const fs = require('node:fs')
const path = require('node:path')
const { PACKED, npm, npmPack } = require('./npm.js')

const npmFlags = process.argv.slice(2)

/** @param {{ name: string, version: string }} tarball */
function isPublished({ name, version }) {
  try {
    return npm(['view', `${name}@${version}`, 'version', ...npmFlags]).trim() === version
  } catch (error) {
    if (String(Object(error).stderr).includes('E404')) return false
    throw error
  }
}

const tarballs = fs
  .readdirSync(PACKED)
  .filter((name) => name.endsWith('.tgz'))
  .map((name) => npmPack([path.join(PACKED, name), '--dry-run']))
  // leaksieve comes last, as Yarn cannot install it until every platform's package is there.
  .toSorted((a, b) => Number(a.name === 'leaksieve') - Number(b.name === 'leaksieve'))

for (const tarball of tarballs) {
  const { name, version, filename } = tarball
  if (isPublished(tarball)) {
    console.log(`${name}@${version} is already published`)
    continue
  }
  const flags = ['--access', 'public', '--tag', version.includes('-') ? 'next' : 'latest', '--loglevel', 'warn']
  npm(['publish', path.join(PACKED, filename), ...flags, ...npmFlags], { stdio: 'inherit' })
}
