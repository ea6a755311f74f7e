'use strict'

// Files of every released format version must open for ever. Add to the fixtures; never replace one.

const fs = require('node:fs')
const path = require('node:path')
const { crc32 } = require('node:zlib')
const test = require('ava').default
const { BreachFilter, RemoteBreachFilter } = require('..')
const { build, largeFilterOf, numbered, sha1, write } = require('./helpers/files.js')
const { specReader } = require('./helpers/spec-reader.js')

// The cluster makes the index open several groups.
const hashes = [
  ...numbered('pw', 12_000).map(sha1),
  ...numbered('cluster', 9000).map((word) => `7777777777${sha1(word).slice(10)}`),
]
const strangers = numbered('stranger', 2000).map(sha1)

/** A long tail, with one count of each power of two. */
const countOf = (index) => (index % 600 === 0 ? 2 ** ((index / 600) % 32) : Math.floor(9973 / (1 + (index % 9973))))

// For each version, one rate for each size of sector. Between them, the files use every feature.
const GOLDEN = [
  { name: 'v1-7', formatVersion: 1, bits: 7 },
  { name: 'v1-16', formatVersion: 1, bits: 16 },
  { name: 'v2-16', formatVersion: 2, bits: 16 },
  { name: 'v2-7-ntlm-counts', formatVersion: 2, bits: 7, hash: 'ntlm', counts: true },
]

for (const { name, formatVersion, bits, hash = 'sha1', counts = false } of GOLDEN) {
  const golden = path.join(__dirname, `fixtures/golden-${name}.sieve`)
  const ofKind = (digits) => (hash === 'ntlm' ? digits.slice(0, 32) : digits)
  const [held, absent] = [hashes.map(ofKind), strangers.map(ofKind)]
  const falsePositiveRate = 2 ** -bits

  test(`${name} opens whole`, (t) => {
    const filter = BreachFilter.open(golden)
    t.like(filter.info, {
      entries: 21_000,
      falsePositiveRate,
      formatVersion,
      minCount: 1,
      partial: false,
      hash,
      counts,
    })
    t.deepEqual(filter.info.createdAt, new Date('2023-11-14T22:13:20Z'))
    t.true(held.every((digits) => filter.isHashLeaked(digits)))
    if (hash === 'sha1') t.true(filter.isLeaked('pw11999'))
    if (counts) t.true(held.every((digits, index) => filter.countHash(digits) === countOf(index)))
    t.true(absent.filter((digits) => filter.isHashLeaked(digits)).length <= 2 * absent.length * falsePositiveRate)
  })

  if (hash === 'sha1') {
    test(`${name} answers over HTTP`, async (t) => {
      const bytes = fs.readFileSync(golden)
      const fetch = async (_, { headers }) => {
        const [start, last] = new Headers(headers).get('range').match(/\d+/g).map(Number)
        const range = { 'content-range': `bytes ${start}-${last}/${bytes.length}` }
        return new Response(bytes.subarray(start, last + 1), { status: 206, headers: range })
      }
      const remote = await RemoteBreachFilter.open('http://127.0.0.1:9/golden', { fetch })
      const answers = await Promise.all(['pw0', 'pw11999', 'pw12000'].map((password) => remote.isLeakedAsync(password)))
      t.deepEqual(answers, [true, true, false])
    })
  }

  if (formatVersion === 2) {
    test(`the builder writes the bytes of ${name}`, async (t) => {
      const list = write('hashes', held.map((digits, index) => `${digits}:${countOf(index)}`).join('\n'))
      const built = await build(list, { falsePositiveRate, hash, counts })
      t.true(fs.readFileSync(built).equals(fs.readFileSync(golden)))
    })
  }

  test(`a reader written from the specification agrees on ${name}`, (t) => {
    const [lookUp, filter] = [specReader(fs.readFileSync(golden)), BreachFilter.open(golden)]
    const ends = ['0'.repeat(40), 'F'.repeat(40)].map(ofKind)
    const sample = [...held.filter((_, index) => index % 20 === 0), ...absent.slice(0, 500), ...ends]
    t.deepEqual(
      sample.map(lookUp),
      sample.map((digits) => (counts ? filter.countHash(digits) || false : filter.isHashLeaked(digits))),
    )
  })
}

test('version 1 answers from disk', async (t) => {
  // The golden files are small enough to be read whole. A large one differs from version 2 in its header alone.
  const bytes = fs.readFileSync(await largeFilterOf('pw'))
  const header = Buffer.from(bytes.subarray(0, 64))
  header.writeUInt32LE(1, 8)
  header.writeUInt32LE(crc32(header.subarray(0, 60)), 60)
  const filter = BreachFilter.open(write('v1', Buffer.concat([header, bytes.subarray(96)])))
  t.true(filter.info.formatVersion === 1 && filter.info.memoryBytes < 20_000)
  t.true(numbered('pw', 520_000).every((password) => filter.isLeaked(password)))
  t.deepEqual([await filter.isLeakedAsync('pw1'), await filter.isLeakedAsync('absent')], [true, false])
  await filter.verify()
})
