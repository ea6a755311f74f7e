'use strict'

const { once } = require('node:events')
const fs = require('node:fs')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const test = require('ava').default
const express = require('express')
const { BreachFilter, buildFilter, createPasswordMiddleware } = require('..')
const {
  build,
  filterOf,
  isWindows,
  largeFilterOf,
  newFolder,
  numbered,
  renameOver,
  runScript,
  until,
  write,
} = require('./helpers/files.js')
const { post, serve } = require('./helpers/http.js')
const { times } = require('./helpers/random.js')

const [first, second] = [largeFilterOf('first'), largeFilterOf('second')]

/** Opens a copy of the first filter, and records what its callbacks are told. */
async function openCopy(t, options, file) {
  file ??= write('live.sieve', fs.readFileSync(await first))
  const [reloads, errors] = [[], []]
  const filter = BreachFilter.open(file, {
    onReload: (info) => reloads.push(info),
    onError: (error) => errors.push(error.code),
    ...options,
  })
  t.teardown(() => filter.close())
  return { file, filter, reloads, errors }
}

test('reload swaps in a replacement, and lookups in flight finish on the old file', async (t) => {
  const { file, filter, reloads } = await openCopy(t)
  renameOver(await filterOf(['new']), file)
  const inFlight = numbered('first', 1000).map((password) => filter.isLeakedAsync(password))
  filter.reload({ force: true })
  t.true((await Promise.all(inFlight)).every(Boolean) && filter.isLeaked('new'))
  t.deepEqual([filter.info.entries, reloads], [1, [filter.info]])
})

for (const watch of [false, true]) {
  test(`a bad replacement leaves the old filter serving, ${watch ? 'when watching' : 'on reload'}`, async (t) => {
    const { file, filter, reloads, errors } = await openCopy(t, { watch })
    const bytes = fs.readFileSync(await second)
    const partial = await build(write('00000', `${'A'.repeat(35)}:1`), { allowPartial: true })
    const tiny = await filterOf(['404: Not Found'])
    const faults = [
      () => renameOver(write('junk', 'junk'), file),
      () => renameOver(write('cut', bytes.subarray(0, -1)), file),
      () => renameOver(write('flipped', Buffer.from(bytes).fill(bytes[1e6] ^ 1, 1e6, 1e6 + 1)), file),
      () => renameOver(partial, file),
      () => renameOver(tiny, file),
      () => fs.rmSync(file),
    ]
    for (const [index, fault] of faults.entries()) {
      fault()
      if (!watch) filter.reload()
      await until(() => errors.length > index)
      t.true(filter.isLeaked('first1'))
    }
    renameOver(await second, file)
    if (!watch) filter.reload()
    await until(() => reloads.length === 1)
    t.true(filter.isLeaked('second1'))
    t.deepEqual(
      errors,
      ['NOT_A_FILTER', 'CORRUPT', 'CORRUPT', 'PARTIAL_INPUT', 'WOULD_LOSE_DATA', 'IO'].map(
        (name) => `LEAKSIEVE_${name}`,
      ),
    )
  })
}

test('with no onError, a bad replacement is a process warning', async (t) => {
  const { file, filter } = await openCopy(t, { onError: undefined })
  renameOver(write('junk', 'junk'), file)
  filter.reload()
  t.is((await once(process, 'warning'))[0].code, 'LEAKSIEVE_NOT_A_FILTER')
})

;(isWindows ? test.skip : test)('watching follows a symlink swapped above the file', async (t) => {
  const data = path.join(newFolder(), '..data')
  fs.symlinkSync(path.dirname(await first), data)
  const { filter, reloads } = await openCopy(t, { watch: true }, path.join(data, 'filter.sieve'))
  fs.symlinkSync(path.dirname(await second), `${data}.new`)
  fs.renameSync(`${data}.new`, data)
  await until(() => reloads.length === 1)
  t.true(filter.isLeaked('second1'))
})

test('a slow copy in place gives errors or right answers, then recovers', async (t) => {
  const { file, filter, reloads } = await openCopy(t, { watch: true })
  const [bytes, descriptor] = [fs.readFileSync(await second), fs.openSync(file, 'w')]
  for (let offset = 0; offset < bytes.length; offset += 300_000) {
    const answers = await Promise.all(
      numbered('first', 200).map((password) => filter.isLeakedAsync(password).catch(() => true)),
    )
    t.false(answers.includes(false))
    await sleep(100)
    fs.writeSync(descriptor, bytes.subarray(offset, offset + 300_000))
  }
  fs.closeSync(descriptor)
  await until(() => reloads.length > 0)
  t.true(numbered('second', 2000).every((password) => filter.isLeaked(password)))
})

test('closing cancels a reload that is verifying', async (t) => {
  const { file, filter, reloads, errors } = await openCopy(t, { watch: true })
  const { FilterHandle } = require('../lib/addon.js').addon
  const { startReloading } = FilterHandle.prototype
  let isClosed = false
  // The moment at which the verification has just begun.
  FilterHandle.prototype.startReloading = function (options) {
    if (options.path === file) queueMicrotask(() => (filter.close(), (isClosed = true)))
    return startReloading.call(this, options)
  }
  renameOver(await second, file)
  await until(() => isClosed)
  await sleep(500)
  t.deepEqual([reloads, errors], [[], []])
  t.throws(() => filter.isLeaked('second1'), { code: 'LEAKSIEVE_CLOSED' })
})

test('watching does not keep the process alive', async (t) => {
  t.like(await runScript(`require('./').BreachFilter.open(${JSON.stringify(await first)}, { watch: true })`), {
    status: 0,
  })
})

;(process.platform === 'linux' ? test : test.skip)('a thousand reloads leak no memory or descriptors', async (t) => {
  for (const preload of [false, true]) {
    const { stdout } = await runScript(`
      const filter = require('./').BreachFilter.open(${JSON.stringify(await first)}, { preload: ${preload} })
      const after = (count) => {
        while (count--) filter.reload()
        return [fs.readdirSync('/proc/self/fd').length, process.memoryUsage.rss()]
      }
      console.log(JSON.stringify([after(50), after(1000)]))`)
    const [[descriptors, bytes], [laterDescriptors, laterBytes]] = JSON.parse(stdout)
    t.is(laterDescriptors, descriptors)
    t.true(laterBytes - bytes < 10e6, `grew by ${laterBytes - bytes} bytes`)
  }
})

test('Express under load sees 100 swaps with no failed request and no leaked password accepted', async (t) => {
  const versions = await Promise.all(
    [520_000, 521_000].map((count) => filterOf(numbered('zq-stored-', count), { falsePositiveRate: 2 ** -32 })),
  )
  const { file, filter, reloads, errors } = await openCopy(
    t,
    { watch: true },
    write('live', fs.readFileSync(versions[0])),
  )
  const url = await serve(
    t,
    express().post('/', express.json(), createPasswordMiddleware({ filter }), (_req, res) => res.sendStatus(201)),
  )
  const outcomes = new Set()
  const load = times(4, async () => {
    for (let index = 0; reloads.length < 100 && index < 500_000; index++) {
      const prefix = index % 2 ? 'zq-stored-' : 'zq-absent-'
      outcomes.add(prefix + (await post(url, { password: prefix + index })).status)
    }
  })
  for (let swap = 1; swap <= 100; swap++) {
    renameOver(versions[swap % 2], file)
    await until(() => reloads.length >= swap)
  }
  await Promise.all(load)
  t.deepEqual([[...outcomes].toSorted(), errors], [['zq-absent-201', 'zq-stored-400'], []])
  t.is((await post(url, { password: 'zq-stored-520500' })).status, 201)
})

test('a build replaces a filter that is open, and leaves nothing beside it', async (t) => {
  const output = await largeFilterOf('old')
  const filter = BreachFilter.open(output)
  await buildFilter({ inputs: write('list.txt', 'zq-new'), output, force: true })
  t.true(filter.isLeaked('old1'))
  filter.reload({ force: true })
  t.true(filter.isLeaked('zq-new'))
  t.deepEqual(fs.readdirSync(path.dirname(output)), [path.basename(output)])
})
