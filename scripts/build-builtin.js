'use strict'

// Rebuilds the two models and the list in crates/sieve/data, byte for byte, from pinned packages. docs/model.md says
// what it needs. With --check, it compares instead of writing.

const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')
const { buildFilter } = require('../index.js')
const { Packages, run } = require('./builtin/packages.js')
const { readPasswords } = require('./builtin/passwords.js')
const { writeWords } = require('./builtin/words.js')

const ROOT = path.join(__dirname, '..')
const DATA = path.join(ROOT, 'crates/sieve/data')
/** Django 5.2's release, the date of the newest list. */
const CREATED_AT = '2025-04-02T00:00:00Z'
/** As many as keep the list under `MOST_BYTES`. */
const ADDITIONS = 110_500
const MOST_BYTES = 1_990_000
const FILES = ['model.bin', 'lite.bin', 'builtin.sieve']

/**
 * Leaves `FILES` in `scratch`.
 *
 * @param {string} scratch
 */
async function rebuild(scratch) {
  const packages = new Packages()
  const lists = readPasswords(packages)
  for (const [name, lines] of Object.entries(lists))
    fs.writeFileSync(path.join(scratch, `${name}.txt`), lines.join('\n'))
  await writeWords(packages, scratch)
  run(['cargo', 'run', '--quiet', '--release', '--package', 'sieve-trainer', '--', scratch], { cwd: ROOT })

  const additions = fs.readFileSync(path.join(scratch, 'additions.txt'), 'utf8').split('\n', ADDITIONS)
  const [list, output] = [path.join(scratch, 'list.txt'), path.join(scratch, 'builtin.sieve')]
  fs.writeFileSync(list, [...lists.listed, ...additions].join('\n'))
  process.env.SOURCE_DATE_EPOCH = String(Date.parse(CREATED_AT) / 1000)
  await buildFilter({ inputs: [list], output, format: 'plain', force: true, falsePositiveRate: 2 ** -18 })
  if (fs.statSync(output).size >= MOST_BYTES) throw new Error(`the list has ${fs.statSync(output).size} bytes`)
}

async function main() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'leaksieve-'))
  process.on('exit', () => fs.rmSync(scratch, { recursive: true }))
  await rebuild(scratch)
  for (const name of FILES) {
    const bytes = fs.readFileSync(path.join(scratch, name))
    const isSame = bytes.equals(fs.readFileSync(path.join(DATA, name)))
    console.log(`${name}: ${bytes.length} bytes, ${isSame ? 'the same as' : 'unlike'} the committed file`)
    if (isSame) continue
    if (process.argv.includes('--check')) process.exitCode = 1
    else fs.writeFileSync(path.join(DATA, name), bytes)
  }
}

void main()
