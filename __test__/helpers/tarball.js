'use strict'

const { ROOT, start, write } = require('./files.js')

/** Runs a shell command that must succeed, and gives its output. */
async function succeedsIn(t, cwd, line) {
  const { status, stdout, stderr } = await start(line, [], { cwd, shell: true, input: '' }).ended
  t.is(status, 0, stdout + stderr)
  return stdout + stderr
}

/** Makes `project` one that has installed the real tarball, with no scripts. Gives npm's account of the tarball. */
async function installTarball(t, project, source = ROOT) {
  const pack = `npm pack --json --silent --ignore-scripts --pack-destination "${project}"`
  const [packed] = Object.values(JSON.parse(await succeedsIn(t, source, pack)))
  write('package.json', '{ "private": true }', project)
  await succeedsIn(t, project, `npm install --ignore-scripts --prefer-offline --no-audit ./${packed.filename}`)
  return packed
}

module.exports = { installTarball, succeedsIn }
