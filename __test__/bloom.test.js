'use strict'

const { createHash } = require('node:crypto')
const test = require('ava').default
const { PasswordBloomFilter } = require('..')
const vectors = require('./fixtures/bloom-vectors.json')
const { numbered, runScript } = require('./helpers/files.js')
const { PlainBloom } = require('./helpers/plain-bloom.js')
const { seeded, times } = require('./helpers/random.js')

const INVALID = { code: 'LEAKSIEVE_INVALID_ARGUMENT' }
const setBits = (bytes) => times(bytes.length * 8, (bit) => bit).filter((bit) => bytes[bit >> 3] & (1 << (bit & 7)))

for (const Bloom of [PasswordBloomFilter, PlainBloom]) {
  test(`${Bloom.name} matches the published vectors`, (t) => {
    for (const { n, p, m, k } of vectors.sizes) t.like(new Bloom(n, p), { m, k })
    for (const { password, set } of vectors.bits) {
      const filter = new Bloom(1000, 0.01)
      filter.add(password)
      t.deepEqual(setBits(filter.bitArray), set)
    }
    for (const { n, p, added, numbered: count, bitArraySha256 } of vectors.filled) {
      const filter = new Bloom(n, p)
      for (const password of added ?? numbered('pw', count)) filter.add(password)
      t.is(createHash('sha256').update(filter.bitArray).digest('hex'), bitArraySha256)
    }
  })
}

test('any string or view sets the same bits and gets the same answers', (t) => {
  const random = seeded(1)
  const alphabets = [[...'abc\0 \x7f'], [...'aé\x80ÿ'], [...'a€\u0141🔑', '\ud800', '\udc00']]
  const bytes = () => Uint8Array.from(times(128, () => random.below(256))).buffer
  const value = () =>
    random.pick([
      () => random.text(random.below(70), random.pick(alphabets)),
      () => random.text(random.below(70), random.pick(alphabets)),
      () => 'x'.repeat(40 + random.below(12)) + random.text(random.below(3), alphabets[2]),
      () => random.text(random.below(3000)),
      () => Buffer.from(bytes(), random.below(9), random.below(100)),
      () => new (random.pick([Uint16Array, Float64Array, BigInt64Array, DataView]))(bytes(), 8, random.below(9)),
    ])()
  for (let round = 0; round < 30; round++) {
    const [n, p] = [300 + random.below(3000), (1 + random.below(400)) / 1000]
    const [ours, plain] = [new PasswordBloomFilter(n, p), new PlainBloom(n, p)]
    const [added, others] = [times(200, value), times(200, value)]
    for (const filter of [ours, plain]) added.forEach((password) => filter.add(password))
    t.true(ours.bitArray.equals(plain.bitArray))
    t.true(added.every((password) => ours.isLeaked(password)))
    t.true(others.every((password) => ours.isLeaked(password) === plain.isLeaked(password)))
  }
})

test('the defaults and numeric strings are as published', (t) => {
  t.deepEqual({ ...new PasswordBloomFilter() }, { n: 1e7, p: 0.01, m: 95850584, k: 7 })
  t.deepEqual({ ...new PasswordBloomFilter('1000', '0.01') }, { n: '1000', p: '0.01', m: 9586, k: 7 })
})

test('arguments that give a useless filter throw', (t) => {
  for (const n of [0, -1, NaN, Infinity, 1e15, 1e-300, null, 'many', {}])
    t.throws(() => new PasswordBloomFilter(n), INVALID)
  for (const p of [0, 1, -0.1, 2, NaN, 0.9, null]) t.throws(() => new PasswordBloomFilter(1000, p), INVALID)
})

test('bitArray is live, and assigning copies bits of the right length only', (t) => {
  const [first, second] = [new PasswordBloomFilter(1000), new PasswordBloomFilter(1000)]
  const view = first.bitArray
  first.add('secret')
  second.bitArray = view
  view.fill(0)
  t.deepEqual([first.isLeaked('secret'), second.isLeaked('secret')], [false, true])
  for (const bits of [Buffer.alloc(view.length + 1), Buffer.alloc(0), [], null])
    t.throws(() => (second.bitArray = bits), INVALID)
  t.true(second.isLeaked('secret'))
})

test('above 2^32 bits the hashes are 64 bits wide', (t) => {
  const filter = new PasswordBloomFilter(450_000_000, 0.01)
  filter.add('password')
  const digest = createHash('sha256').update('password').digest()
  for (let round = 0n; round < filter.k; round++) {
    const bit = (digest.readBigUInt64BE(0) + round * digest.readBigUInt64BE(8)) % BigInt(filter.m)
    t.truthy(filter.bitArray[Number(bit / 8n)] & (1 << Number(bit % 8n)))
  }
})

test('add throws at about twice the expected items, and loses nothing', (t) => {
  for (const [n, p] of [
    [1000, 0.01],
    [50_000, 0.0001],
    [20_000, 0.4],
  ]) {
    const filter = new PasswordBloomFilter(n, p)
    let added = 0
    t.throws(() => numbered('pw', 4 * n).forEach((password) => (filter.add(password), added++)), {
      code: 'LEAKSIEVE_FILTER_FULL',
    })
    t.true(added > 1.8 * n && added < 2.2 * n, `${added} of ${n}`)
    t.true(numbered('pw', added).every((password) => filter.isLeaked(password)))
    t.notThrows(() => filter.add('pw0'))

    const loaded = new PasswordBloomFilter(n, p)
    loaded.bitArray = filter.bitArray
    t.throws(() => loaded.add(`pw${added}`), { code: 'LEAKSIEVE_FILTER_FULL' })
    filter.bitArray.fill(0)
    t.notThrows(() => filter.add(`pw${added}`))
  }
})

test('duplicates do not fill a filter', (t) => {
  const filter = new PasswordBloomFilter(10)
  t.notThrows(() => times(10_000, (index) => filter.add(`pw${index % 10}`)))
})

test('a value that is no password throws without being quoted', (t) => {
  const filter = new PasswordBloomFilter(10)
  for (const value of [12345678, ['12345678'], { password: '12345678' }, null, undefined]) {
    t.notRegex(t.throws(() => filter.add(value), INVALID).stack, /12345678/)
    t.throws(() => filter.isLeaked(value), INVALID)
  }
})

test('the bits outlive the filter', async (t) => {
  const { stdout } = await runScript(
    `const { PasswordBloomFilter } = require('./')
    const bits = (() => { const filter = new PasswordBloomFilter(1e6); filter.add('x'); return filter.bitArray })()
    gc(); setImmediate(() => { gc(); console.log(bits.filter(Boolean).length) })`,
    ['--expose-gc'],
  )
  t.is(stdout.trim(), '7')
})

test('where a Buffer cannot share the bits, bitArray throws rather than load nothing', async (t) => {
  const { stdout } = await runScript(`
    const { prototype } = require('./lib/addon.js').addon.BloomHandle
    const { parts } = prototype
    prototype.parts = function () { return { ...parts.call(this), bits: undefined } }
    const filter = new (require('./').PasswordBloomFilter)(1000)
    assert.throws(() => (filter.bitArray = Buffer.alloc(1199)), /cannot be read or loaded/)
    filter.add('x')
    console.log(filter.isLeaked('x'))`)
  t.is(stdout, 'true\n')
})

test('with no addon, the bits and the answers are the same', async (t) => {
  const source = `const { PasswordBloomFilter, checkPassword } = require('./')
    const [filter, loaded] = [new PasswordBloomFilter(1000), new PasswordBloomFilter(1000)]
    const { bitArray } = filter
    for (const password of ['é', '\\ud800', '', Buffer.from('a'), 'x'.repeat(1e7), 'k7#Vq2m-Rw9x']) filter.add(password)
    loaded.bitArray = bitArray
    assert.throws(() => { for (let count = 0; count < 3000; count++) filter.add('pw' + count) }, { code: 'LEAKSIEVE_FILTER_FULL' })
    console.log(bitArray.toString('hex'), loaded.isLeaked('é'), loaded.isLeaked('pw1'), checkPassword('k7#Vq2m-Rw9x', { filter: loaded }).reason)`
  const withAddon = await runScript(source)
  t.regex(withAddon.stdout, /true false leaked/)
  t.deepEqual(await runScript(source, ['--no-addons']), withAddon)
})
