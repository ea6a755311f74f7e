'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const test = require('ava').default
const { BreachFilter } = require('..')
const {
  build,
  command,
  filterOf,
  isWindows,
  largeFilterOf,
  newFolder,
  numbered,
  sha1,
  write,
} = require('./helpers/files.js')

const [INVALID, CORRUPT, CLOSED] = ['INVALID_ARGUMENT', 'CORRUPT', 'CLOSED'].map((name) => ({
  code: `LEAKSIEVE_${name}`,
}))
const [large, other] = [largeFilterOf('pw'), largeFilterOf('other')]
const stored = numbered('pw', 20_000)

test('the built-in list is as promised', (t) => {
  const builtin = BreachFilter.builtin()
  t.like(builtin.info, { falsePositiveRate: 2 ** -18, partial: false, hash: 'sha1', counts: false })
  t.true(builtin.info.entries > 800_000)
  t.true(builtin.info.fileBytes < 2_000_000 && builtin.info.memoryBytes < 2_000_000)
  builtin.close()
  for (const password of ['123456', 'password', 'qwerty123', 'пароль']) t.true(builtin.isLeaked(password))
  t.false(builtin.isLeaked('mySecurePass!'))
})

test('every source gives the same answers', async (t) => {
  const file = await large
  const [onDisk, ...inMemory] = [
    BreachFilter.open(pathToFileURL(file)),
    BreachFilter.open(file, { preload: true }),
    BreachFilter.fromBytes(fs.readFileSync(file)),
  ]
  t.true(onDisk.info.memoryBytes < 20_000 && inMemory.every(({ info }) => info.memoryBytes > info.fileBytes))
  for (const filter of [onDisk, ...inMemory]) {
    t.like(filter.info, { entries: 520_000, fileBytes: fs.statSync(file).size })
    t.true(stored.every((password) => filter.isLeaked(password)))
    t.false(numbered('absent', 20_000).some((password) => filter.isLeaked(password)))
    t.deepEqual(await Promise.all(['pw1', Buffer.from('pw2'), 'absent'].map((value) => filter.isLeakedAsync(value))), [
      true,
      true,
      false,
    ])
    const hashes = [sha1('pw3'), sha1('pw3').toLowerCase(), Buffer.from(sha1('pw3'), 'hex'), sha1('absent')]
    t.deepEqual(
      hashes.map((hash) => filter.isHashLeaked(hash)),
      [true, true, true, false],
    )
    await t.notThrowsAsync(filter.verify())
  }
})

test('what is not a SHA-1 throws', (t) => {
  const hash = sha1('password')
  for (const value of [hash.slice(1), `${hash}0`, `${hash.slice(1)}g`, '', 'password', Buffer.from(hash), 5, null]) {
    t.throws(() => BreachFilter.builtin().isHashLeaked(value), INVALID)
  }
})

test('buffers may be reused as soon as a call returns', async (t) => {
  const [bytes, password] = [fs.readFileSync(await large), Buffer.from('pw7')]
  const [copied, answer] = [BreachFilter.fromBytes(bytes), BreachFilter.open(await large).isLeakedAsync(password)]
  bytes.fill(0)
  password.fill(0)
  t.true((await answer) && copied.isLeaked('pw7'))
})

test('a missing, foreign, later or cut file gives a coded error', async (t) => {
  const bytes = fs.readFileSync(await filterOf(['one']))
  const open = (content) => () => BreachFilter.open(write('filter', content))
  t.throws(() => BreachFilter.open(path.join(newFolder(), 'none')), { code: 'LEAKSIEVE_IO', message: /none/ })
  t.throws(() => BreachFilter.open(newFolder()), { code: 'LEAKSIEVE_NOT_A_FILTER' })
  for (const content of ['', 'password\n'.repeat(50)]) t.throws(open(content), { code: 'LEAKSIEVE_NOT_A_FILTER' })
  t.throws(open(Buffer.from(bytes).fill(9, 8, 9)), { code: 'LEAKSIEVE_UNSUPPORTED_VERSION', message: /version 9/ })
  t.throws(open(bytes.subarray(0, -1)), CORRUPT)
  t.throws(open(Buffer.concat([bytes, bytes])), CORRUPT)
})

const damages = {
  truncated: (file) => fs.truncateSync(file, 1_000_000),
  'given a flipped bit': (file, bytes) => fs.writeFileSync(file, bytes.fill(bytes[500_000] ^ 4, 500_000, 500_001)),
  zeroed: (file, bytes) => fs.writeFileSync(file, bytes.fill(0)),
  'overwritten with another filter': async (file) => fs.writeFileSync(file, fs.readFileSync(await other)),
}
for (const [name, damage] of Object.entries(damages)) {
  test(`a file that is ${name} while open never calls a stored password absent`, async (t) => {
    const bytes = fs.readFileSync(await large)
    const file = write('filter', bytes)
    const filter = BreachFilter.open(file)
    await damage(file, bytes)
    const outcomes = new Set(
      await Promise.all(stored.map((password) => filter.isLeakedAsync(password).catch((error) => error.code))),
    )
    outcomes.delete(true)
    t.deepEqual([...outcomes], [CORRUPT.code])
    t.throws(() => stored.forEach((password) => filter.isLeaked(password)), CORRUPT)
    await t.throwsAsync(filter.verify(), CORRUPT)
  })
}

test('closing lets lookups in flight finish, and refuses later ones', async (t) => {
  for (const preload of [false, true]) {
    const filter = BreachFilter.open(await large, { preload })
    const inFlight = Promise.all([filter.verify(), filter.isLeakedAsync('pw1')])
    filter.close()
    filter.close()
    t.deepEqual(await inFlight, [undefined, true])
    for (const call of [() => filter.isLeaked('pw1'), () => filter.isHashLeaked(sha1('')), () => filter.reload()])
      t.throws(call, CLOSED)
    await t.throwsAsync(filter.isLeakedAsync('pw1'), CLOSED)
    await t.throwsAsync(filter.verify(), CLOSED)
  }
})

test('misuse throws', async (t) => {
  const [builtin, file] = [BreachFilter.builtin(), await large]
  const detached = new Uint8Array(8)
  structuredClone(detached.buffer, { transfer: [detached.buffer] })
  for (const call of [
    () => builtin.isLeaked(detached),
    () => builtin.isLeaked(123456),
    () => builtin.reload(),
    () => BreachFilter.fromBytes(detached),
    () => BreachFilter.open(file, { preLoad: true }),
    () => BreachFilter.open(file, { watch: 'yes' }),
    () => BreachFilter.open(undefined),
    () => new BreachFilter(),
  ]) {
    t.throws(call, INVALID)
  }
  t.throws(() => builtin.isLeaked.call({}, 'password'), { instanceOf: TypeError })
})

test('info with no file describes the built-in data, with its years', async (t) => {
  t.regex((await command(['info'])).stdout, /built-in list.*\(20\d\d.*Entries: +[\d,]+.*built-in model.*20\d\d/s)
  t.is(JSON.parse((await command(['info', '--json'])).stdout).entries, BreachFilter.builtin().info.entries)
})

test('a partial filter opens only for those who allow it', async (t) => {
  const file = await build(write('00000', `${'A'.repeat(35)}:1`), { allowPartial: true })
  for (const open of [
    (options) => BreachFilter.open(file, options),
    (options) => BreachFilter.fromBytes(fs.readFileSync(file), options),
  ]) {
    t.throws(() => open(), { code: 'LEAKSIEVE_PARTIAL_INPUT', message: /allowPartial: true/ })
    t.true(open({ allowPartial: true }).info.partial)
  }
  for (const name of ['info', 'verify']) t.is((await command([name, file])).status, 0)
  t.regex((await command(['check', '--filter', file], 'x')).stderr, /give --allow-partial/)
})

test('counts are exact in memory and on disk, and a filter with none throws', async (t) => {
  const lines = numbered('', 520_000).map((number) => `${(number % 1000) + 1} pw${number}`)
  const file = await build(write('list', lines.join('\n')), {
    format: 'counted',
    counts: true,
    falsePositiveRate: 2 ** -32,
  })
  for (const preload of [false, true]) {
    const filter = BreachFilter.open(file, { preload })
    t.true(stored.every((password, number) => filter.count(password) === (number % 1000) + 1))
    t.deepEqual([await filter.countAsync('pw999'), filter.countHash(sha1('pw7')), filter.count('absent')], [1000, 8, 0])
  }
  const uncounted = BreachFilter.builtin()
  t.throws(() => uncounted.count('password'), INVALID)
  t.throws(() => uncounted.countHash(sha1('password')), INVALID)
  await t.throwsAsync(uncounted.countAsync('password'), INVALID)
})

test('an NTLM filter hashes in its own way, and refuses a SHA-1', async (t) => {
  const filter = BreachFilter.open(await filterOf(['test'], { hash: 'ntlm' }))
  t.true(filter.isLeaked('test') && filter.isHashLeaked('0CB6948805F797BF2A82807973B89537'))
  t.throws(() => filter.isHashLeaked(sha1('test')), { ...INVALID, message: /NTLM/ })
})

;(isWindows ? test.skip : test)('.. after a symlink means what it means to the system', async (t) => {
  const [real, decoy] = [path.dirname(await filterOf(['real'])), path.dirname(await filterOf(['decoy']))]
  fs.mkdirSync(path.join(real, 'inner'))
  fs.symlinkSync(path.join(real, 'inner'), path.join(decoy, 'link'))
  t.true(BreachFilter.open(`${decoy}/link/../filter.sieve`).isLeaked('real'))
})
