'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { BreachFilter, buildFilter } = require('..')
const {
  COMMAND,
  ROOT,
  build,
  command,
  commandOnFullDisk,
  filterOf,
  isWindows,
  numbered,
  sha1,
  start,
  startCommand,
  until,
  write,
} = require('./helpers/files.js')
const { times } = require('./helpers/random.js')

const posixTest = isWindows ? test.skip : test
const EXACT = { falsePositiveRate: 2 ** -32 }
const found = (file, passwords) => passwords.filter(BreachFilter.prototype.isLeaked, BreachFilter.open(file))
const longList = write('long', numbered('pw', 2_000_000).join('\n'))

const EARLIER = fs.readFileSync(path.join(__dirname, 'fixtures/golden-v1-7.sieve'))

/** An output that already holds something, and a check that it still does and has no company. */
function earlierOutput(t, content = EARLIER) {
  const output = write('out.sieve', content)
  const files = () => fs.readdirSync(path.dirname(output))
  const assertUntouched = () => t.true(fs.readFileSync(output).equals(Buffer.from(content)) && files().length === 1)
  return { output, files, assertUntouched }
}

test('the result describes the file, and progress ends with a summary', async (t) => {
  const { output } = earlierOutput(t, '')
  const events = []
  const inputs = [write('list', '      9 a\n      1 b\n\n      2 c\n      2 c\n')]
  const info = await buildFilter({ inputs, output, minCount: 3, onProgress: (event) => events.push(event) })
  t.deepEqual(info, BreachFilter.open(output).info)
  t.like(info, { entries: 2, falsePositiveRate: 2 ** -16, minCount: 3 })
  t.deepEqual(events.at(-1).summary, {
    inputs: [{ name: inputs[0], format: 'counted', read: 4, skippedLines: 1, notUtf8: 0 }],
    read: 4,
    kept: 2,
    skipped: { duplicates: 1, belowMinCount: 1, overMaxSize: 0 },
    warnings: [],
  })
})

test('minCount adds up duplicates, and never drops an entry with no count', async (t) => {
  const hashes = write(
    'hashes',
    `${sha1('rare')}:999\n${sha1('split')}:600\n${sha1('common')}:1,000\n${sha1('bare')}\n${sha1('both')}:1`,
  )
  const output = await build([hashes, write('counted', '    400 split'), write('plain', 'plain\nboth')], {
    ...EXACT,
    minCount: 1000,
  })
  t.deepEqual(found(output, ['rare', 'split', 'common', 'bare', 'plain', 'both']), [
    'split',
    'common',
    'bare',
    'plain',
    'both',
  ])
  await t.throwsAsync(build(write('counted', '    400 split'), { minCount: 1000 }), { message: /lower minCount/ })
})

test('maxSize keeps the earliest lines of a list with no counts', async (t) => {
  const passwords = numbered('pw', 200_000)
  const output = await filterOf(passwords, { ...EXACT, maxSize: '0.3MB' })
  const { entries, fileBytes, minCount } = BreachFilter.open(output).info
  t.is(minCount, 2 ** 32 - 1)
  t.true(fileBytes <= 300_000 && fileBytes > 297_000)
  t.is(found(output, passwords).join(), passwords.slice(0, entries).join())
  await t.throwsAsync(build([longList, write('counted', '9999999 123456\n      1 a')], { maxSize: '1MB' }), {
    message: /most-seen/,
  })
  t.is(BreachFilter.open(await filterOf(passwords, { maxSize: '1GiB' })).info.entries, 200_000)
})

test('each file of --also is the one that --max-size gives', async (t) => {
  const list = write(
    'list',
    times(40_000, (index) => `${1 + ((((index * 7919) % 1000) ** 3) >> 20)} pw${index}`).join('\n'),
  )
  for (const flags of [[], ['--counts', '--min-count', '2', '--max-size', '50kB']]) {
    const [output, ...others] = ['out', 'a=b', 'c', 'd'].map((name) => write(name, ''))
    const sizes = ['30kB', '2000', '1GB']
    const common = ['build', list, '--format', 'counted', '--json', ...flags]
    const also = others.flatMap((other, index) => ['--also', `${other}=${sizes[index]}`])
    const result = JSON.parse((await command([...common, '-o', output, ...also])).stdout)
    t.like(result.also[1], { output: others[1], fileBytes: fs.statSync(others[1]).size })
    for (const [index, file] of [...others, output].entries()) {
      const alone = write('alone', '')
      await command([...common, '-o', alone, ...(sizes[index] ? ['--max-size', sizes[index]] : [])])
      t.true(fs.readFileSync(file).equals(fs.readFileSync(alone)) && fs.statSync(file).size > 0)
    }
  }
})

test('also has the guards of the output, and a refusal replaces no file', async (t) => {
  const [list, large] = [write('list', 'a\nb'), await filterOf(numbered('pw', 5000))]
  const { output, assertUntouched } = earlierOutput(t, '')
  const attempt = (other, maxSize = '1MB') => buildFilter({ inputs: list, output, also: [{ output: other, maxSize }] })
  for (const [other, message, maxSize] of [
    [write('notes', 'mine'), /notes: .*not a filter/],
    [large, /under half/],
    [output, /two of the outputs/],
    [`${output}.building`, /two of the outputs/],
    [`${path.dirname(output)}/../${path.basename(path.dirname(output))}/out.sieve`, /two of the outputs/],
    [path.dirname(list), /regular file/],
    [`${list}.new`, /too small/, 10],
    [`${list}.new`, /such as 50MB/, 'large'],
  ]) {
    await t.throwsAsync(attempt(other, maxSize), { message })
    assertUntouched()
  }
  await t.throwsAsync(buildFilter({ inputs: list, output, force: true, also: [{ output: list, maxSize: 999 }] }), {
    message: /also an input/,
  })
  t.regex((await command(['build', list, '-o', output, '--also', 'top.sieve'])).stderr, /such as top.sieve=50MB/)
  t.is(BreachFilter.open(large).info.entries, 5000)
})

test('bad options are refused before anything is written', async (t) => {
  const { output, assertUntouched } = earlierOutput(t)
  for (const options of [
    ...[0, 1, NaN, 1e-12, '0.01'].map((falsePositiveRate) => ({ falsePositiveRate })),
    ...[-1, 1.5, NaN, 2 ** 32].map((minCount) => ({ minCount })),
    ...[-1, 10, NaN, 'big', '5 parsecs'].map((maxSize) => ({ maxSize })),
    ...[[], undefined, [5], ['-', '-'], [output]].map((inputs) => ({ inputs })),
    { format: 'csv' },
    { encoding: 'klingon' },
    { output: path.dirname(output) },
    { signal: true },
    { hash: 'md5' },
    { max_size: 5 },
  ]) {
    await t.throwsAsync(buildFilter({ inputs: [longList], output, ...options }), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
  }
  await t.throwsAsync(buildFilter({ inputs: [`${output}.missing`], output }), {
    code: 'LEAKSIEVE_IO',
    message: /missing/,
  })
  assertUntouched()
})

test('a cancelled or failed build leaves the earlier file and nothing else', async (t) => {
  const { output, assertUntouched } = earlierOutput(t)
  const controller = new AbortController()
  await t.throwsAsync(
    buildFilter({
      inputs: longList,
      output,
      signal: controller.signal,
      onProgress: () => controller.abort(new Error('enough')),
    }),
    { message: 'enough' },
  )
  await t.throwsAsync(buildFilter({ inputs: longList, output, signal: controller.signal }), { message: 'enough' })
  await t.throwsAsync(buildFilter({ inputs: longList, output, onProgress: () => JSON.parse('') }), {
    name: 'SyntaxError',
  })
  await t.throwsAsync(buildFilter({ inputs: write('bad', `${sha1('a')}\n${sha1('b')}\njunk`), output }), {
    code: 'LEAKSIEVE_BAD_INPUT',
    message: /line 3/,
  })
  assertUntouched()
})

posixTest('a full disk leaves the earlier file and nothing else', async (t) => {
  const { output, assertUntouched } = earlierOutput(t)
  t.is((await commandOnFullDisk(500, ['build', longList, '-o', output])).status, 2)
  assertUntouched()
})

posixTest('a build that waits on a pipe holds the output, and can be interrupted or killed', async (t) => {
  const { output, files, assertUntouched } = earlierOutput(t)
  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGHUP', 129],
    ['SIGKILL', null],
  ]) {
    const { child, ended } = startCommand(['build', '-', '-o', output])
    // More than a pipe holds, so the build has begun once it is all written.
    await new Promise((resolve) => child.stdin.write(numbered('pw', 200_000).join('\n'), resolve))
    await until(() => files().length > 1)
    await t.throwsAsync(buildFilter({ inputs: longList, output }), { code: 'LEAKSIEVE_BUSY' })
    child.kill(signal)
    t.like(await ended, { status })
    if (signal !== 'SIGKILL') assertUntouched()
  }
  t.true(fs.readFileSync(output).equals(EARLIER))
  fs.chmodSync(output, 0o640)
  await buildFilter({ inputs: write('list', 'a'), output, force: true })
  t.deepEqual([files(), found(output, ['a']), fs.statSync(output).mode & 0o777], [['out.sieve'], ['a'], 0o640])
})

test('standard input is read though the program has touched process.stdin', async (t) => {
  const { output } = earlierOutput(t, '')
  const source = `console.log(process.stdin.isTTY); require('./').buildFilter({ inputs: '-', output: ${JSON.stringify(output)} })`
  const script = start(process.execPath, ['-e', source], { cwd: ROOT })
  await until(() => script.output.stdout)
  setTimeout(() => script.child.stdin.end('late'), 300)
  t.like(await script.ended, { status: 0 })
  t.deepEqual(found(output, ['late']), ['late'])
})

test('order that breaks late is mended in a file, and named in a pipe', async (t) => {
  const count = 2_000_000
  const ascending = times(
    count,
    (index) =>
      `${Math.floor((index * 2 ** 32) / count)
        .toString(16)
        .padStart(8, '0')}${'0'.repeat(32)}\n`,
  ).join('')
  const { output, assertUntouched } = earlierOutput(t)
  const refused = await command(['build', '-', '-o', output], ascending + sha1('late'))
  t.is(refused.status, 2)
  t.regex(refused.stderr, /standard input: .*line 2000001.*save them to a file/)
  assertUntouched()

  const expected = fs.readFileSync(await build(write('list', ascending + sha1('late'))))
  for (const [inputs, piped] of [
    [['-'], `${sha1('late')}\n${ascending}`],
    [['-', write('list', 'late')], ascending],
  ]) {
    t.is((await command(['build', ...inputs, '-o', output], piped)).status, 0)
    t.true(fs.readFileSync(output).equals(expected))
  }
})

test('minCount says what was really left out', async (t) => {
  const list = write('counted', `${sha1('a')}:500\n${sha1('b')}:100`)
  const minCountOf = async (options) => BreachFilter.open(await build(list, options)).info.minCount
  t.deepEqual([await minCountOf({ minCount: 100 }), await minCountOf({ minCount: 200 })], [1, 200])
})

test('counts are exact to 2^31 with duplicates added up, and need a list that has them', async (t) => {
  const lists = [write('hashes', `${sha1('top')}:${2 ** 31 - 5}\n${sha1('one')}:1`), write('counted', '      5 top')]
  const filter = BreachFilter.open(await build(lists, { ...EXACT, counts: true }))
  t.deepEqual([filter.count('top'), filter.count('one'), filter.count('none')], [2 ** 31, 1, 0])
  await t.throwsAsync(build([...lists, write('plain', 'word')], { counts: true }), {
    code: 'LEAKSIEVE_BAD_INPUT',
    message: /second filter/,
  })
})

test('only force replaces what is not a filter, or a filter that holds much more', async (t) => {
  const counted = fs.readFileSync(await build(write('counted', '      5 a'), { counts: true }))
  const hashes = numbered('pw', 30_000).map((password) => `0${sha1(password).slice(1)}`)
  for (const [earlier, options, code, message] of [
    ['a list\n', {}, 'WOULD_LOSE_DATA', /not a filter/],
    [EARLIER, {}, 'WOULD_LOSE_DATA', /under half/],
    [EARLIER, { inputs: longList, maxSize: 5000 }, 'WOULD_LOSE_DATA', /under half/],
    [EARLIER, { inputs: write('part', hashes.join('\n')), allowPartial: true }, 'PARTIAL_INPUT', /is partial/],
    [counted, {}, 'WOULD_LOSE_DATA', /no counts/],
    [Buffer.from(EARLIER).fill(9, 8, 9), {}, 'WOULD_LOSE_DATA', /later leaksieve/],
  ]) {
    const { output, assertUntouched } = earlierOutput(t, earlier)
    const attempt = (force) => buildFilter({ inputs: write('list', 'word'), output, force, ...options })
    t.regex((await t.throwsAsync(attempt(false), { code: `LEAKSIEVE_${code}`, message })).message, /force: true/)
    assertUntouched()
    t.is((await attempt(true)).formatVersion, 2)
  }
})

test("a repeated output is refused, and another's file with the name for unfinished work is kept", async (t) => {
  const { output, files } = earlierOutput(t, '')
  const repeated = await command(['build', longList, '-o', output, '-o', `${output}2`])
  t.deepEqual([repeated.status, files()], [2, ['out.sieve']])
  t.regex(repeated.stderr, /only once/)
  fs.writeFileSync(`${output}.building`, 'mine')
  await t.throwsAsync(buildFilter({ inputs: longList, output }), { code: 'LEAKSIEVE_WOULD_LOSE_DATA' })
  t.is(fs.readFileSync(`${output}.building`, 'utf8'), 'mine')
})

posixTest('a link stays a link, and its target is made or replaced', async (t) => {
  const link = path.join(path.dirname(write('releases/notes', '')), '../current')
  fs.symlinkSync('releases/one', link)
  for (const password of ['first', 'second']) {
    await buildFilter({ inputs: write('list', password), output: link, ...EXACT })
    t.true(fs.lstatSync(link).isSymbolicLink())
    t.deepEqual(found(path.join(link, '../releases/one'), ['first', 'second']), [password])
  }
})

const rootTest = process.getuid?.() === 0 ? test : test.skip
rootTest('a rebuild by root keeps the owner', async (t) => {
  const { output } = earlierOutput(t, '')
  fs.chownSync(output, 1234, 5678)
  await buildFilter({ inputs: write('list', 'a'), output })
  t.like(fs.statSync(output), { uid: 1234, gid: 5678 })
})

posixTest('a build outlives a standard error that is closed or full', async (t) => {
  const redirections = ['2> >(:)', ...(fs.existsSync('/dev/full') ? ['2>/dev/full'] : [])]
  for (const redirection of redirections) {
    const { output, files } = earlierOutput(t, '')
    // The pause outlasts the quiet time, so progress is written.
    const script = `(echo first; sleep 2; echo last) | "$@" ${redirection}`
    const { ended } = start('bash', ['-c', script, 'bash', process.execPath, COMMAND, 'build', '-', '-o', output])
    t.deepEqual([(await ended).status, files(), found(output, ['last'])], [0, ['out.sieve'], ['last']])
  }
})
