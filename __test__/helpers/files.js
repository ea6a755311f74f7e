'use strict'

const { spawn } = require('node:child_process')
const { createHash } = require('node:crypto')
const { once } = require('node:events')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const { buildFilter } = require('../..')
const { times } = require('./random.js')

// Files then compare equal, here and from the command.
process.env.SOURCE_DATE_EPOCH = '1700000000'

const ROOT = path.join(__dirname, '../..')
const COMMAND = path.join(ROOT, 'lib/cli/main.js')

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'leaksieve-test-'))
process.on('exit', () => {
  try {
    fs.rmSync(scratch, { recursive: true, force: true })
  } catch (error) {
    // Windows may keep the folder of a filter that is still open.
    if (!isWindows) throw error
  }
})

const newFolder = () => fs.mkdtempSync(path.join(scratch, 'case-'))

/** Writes a file, in a new folder unless one is given. */
function write(name, content, folder = newFolder()) {
  const file = path.join(folder, name)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, content)
  return file
}

const sha1 = (password) => createHash('sha1').update(password).digest('hex').toUpperCase()

const numbered = (prefix, count) => times(count, (index) => `${prefix}${index}`)

/** Builds a filter in a folder of its own, and gives its path. */
async function build(inputs, options) {
  const output = path.join(newFolder(), 'filter.sieve')
  await buildFilter({ inputs, output, ...options })
  return output
}

const filterOf = (passwords, options) => build(write('list.txt', passwords.join('\n')), { format: 'plain', ...options })

/** A filter of `${prefix}0` and on, just too large to be read into memory. */
const largeFilterOf = (prefix) => filterOf(numbered(prefix, 520_000), { falsePositiveRate: 2 ** -32 })

/** Starts a program. `ended` gives its status and output. */
function start(program, args, { input, ...options } = {}) {
  const child = spawn(program, args, options)
  const output = { stdout: '', stderr: '' }
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  // A program that refuses its input need not read all of it.
  child.stdin.on('error', () => {})
  if (input !== undefined) child.stdin.end(input)
  return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) }
}

const startCommand = (args, options) => start(process.execPath, [COMMAND, ...args], options)
const command = (args, input = '', options) => startCommand(args, { input, ...options }).ended
const runScript = (source, flags = []) => start(process.execPath, [...flags, '-e', source], { cwd: ROOT }).ended

/** Runs the command where no file may grow past `kilobytes`, as on a full disk. */
const commandOnFullDisk = (kilobytes, args) =>
  start('bash', ['-c', `ulimit -f ${kilobytes}; exec "$@"`, 'bash', process.execPath, COMMAND, ...args]).ended

async function until(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(10)) {
    if (Date.now() > deadline) throw new Error(`never happened: ${condition}`)
  }
}

/** Replaces `target` with a copy of `source`, in one step. */
function renameOver(source, target) {
  fs.copyFileSync(source, `${target}.new`)
  // On Windows, Node.js cannot rename over a file that is open, but can move it away.
  if (isWindows && fs.existsSync(target)) fs.renameSync(target, path.join(newFolder(), 'replaced'))
  fs.renameSync(`${target}.new`, target)
}

const isWindows = process.platform === 'win32'

module.exports = {
  COMMAND,
  ROOT,
  build,
  command,
  commandOnFullDisk,
  filterOf,
  isWindows,
  largeFilterOf,
  newFolder,
  numbered,
  renameOver,
  runScript,
  sha1,
  start,
  startCommand,
  until,
  write,
}
