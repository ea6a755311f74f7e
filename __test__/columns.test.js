'use strict'

// Lists with columns, and the files in fixtures/lists: each is read right, or refused with the cause.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { BreachFilter } = require('..')
const { build, command, filterOf, newFolder, numbered, sha1, write } = require('./helpers/files.js')

const PASSWORDS = 'tangerine7 quorvane! vexholm99 kelpanvil 20481024 zintrafel oxbowlamp3 murrelet#4'.split(' ')
const COUNTS = [5893, 2785, 1352, 410, 77, 12, 3, 1]
const fixture = (name) => path.join(__dirname, 'fixtures/lists', name)
const listOf = (line, above = []) => write('list', [...above, ...PASSWORDS.map(line)].join('\n'))
const clean = filterOf(PASSWORDS).then((file) => fs.readFileSync(file))

async function run(list, flags = []) {
  const output = path.join(newFolder(), 'filter.sieve')
  return { output, ...(await command(['build', list, '-o', output, ...flags])) }
}

const after = (separator, column, ...more) => ['--separator', separator, '--column', column, ...more]
const emails = (rest) => listOf((password, index) => `u${index}@example.com${rest(password, index)}`)
// Each with the flags that read it, and the refusal's words if it does not name the first two.
const WITH_COLUMNS = {
  'password, spaces, count': [fixture('password-then-count.txt'), after('space', '1', '--count-column', '2')],
  'password,count': [fixture('password-comma-count.csv'), after(',', '1')],
  'user password': [fixture('user-space-password.txt'), after('space', '2')],
  'user:password': [fixture('user-colon-password.txt'), after(':', '2')],
  'email|password': [emails((password) => `|${password}`), after('|', '2')],
  'email password': [emails((password) => ` ${password}`), after('space', '2')],
  'a mix of : and ;': [emails((password, index) => ':;'[index % 2] + password), after(':;', '2')],
  'a mix of : and ; after names': [listOf((word, index) => `user${index}${':;'[index % 2]}${word}`), after(':;', '2')],
  'email, password and address': [emails((password, index) => `\t${password}\t10.0.0.${index}`), after('tab', '2')],
  'ranks before the passwords': [listOf((word, index) => `${index + 1} ${word}`), after('space', '2'), 'may be counts'],
  'one count before each password': [listOf((password) => `5 ${password}`), ['--format', 'counted']],
  'a title, a header and quotes': [
    listOf((word) => `"a, b";"${word}";"two\nlines"`, ['Export', 'Name;Password;Notes']),
    after(';', 'password'),
  ],
  'quotes alone': [listOf((password) => `"${password}"`), after(',', '1')],
  'hash:password': [listOf((password) => `${sha1(password)}:${password}`), after(':', '2'), '--column'],
  'HASH,1,2019': [listOf((password) => `${sha1(password)},1,2019`), ['--column', '1'], '--column'],
  'quoted hashes': [listOf((word) => `"${sha1(word)}","5"`, ['"hash","count"']), ['--column', 'hash'], '--column'],
  'the output of sha1sum': [listOf((password) => `${sha1(password)}  -`), ['--column', '1'], '--column'],
}
for (const [name, [list, flags, words = flags.slice(0, 2).join(' ')]] of Object.entries(WITH_COLUMNS)) {
  test(`a list with ${name} is refused, and read with flags`, async (t) => {
    const refused = await run(list)
    t.true(refused.status === 2 && refused.stderr.replaceAll('"', '').includes(words), refused.stderr)
    t.notRegex(refused.stderr, /tangerine|quorvane|[0-9A-F]{27}/)
    const read = await run(list, flags)
    t.is(read.status, 0, read.stderr)
    t.deepEqual(fs.readFileSync(read.output), await clean)
  })
}

test('counts are read from their column, or from the left of a ranked list', async (t) => {
  for (const [list, options] of [
    [fixture('password-then-count.txt'), { separator: 'space', column: 1, countColumn: 2 }],
    [fixture('password-comma-count.csv'), { column: 1, countColumn: 2 }],
    [fixture('left-aligned-counts.txt'), {}],
    [
      listOf((word, index) => `"${COUNTS[index].toLocaleString('en-US')}",${word}`, ['n,pw']),
      { column: 2, countColumn: 1 },
    ],
    [
      listOf((word, index) => `${sha1(word)},${COUNTS[index]},2019`, ['Hash,N,Year']),
      { column: 'hash', countColumn: 'N' },
    ],
  ]) {
    const filter = BreachFilter.open(await build(list, { ...options, minCount: 410 }))
    t.deepEqual([filter.info.entries, PASSWORDS.filter((word) => filter.isLeaked(word))], [4, PASSWORDS.slice(0, 4)])
  }
})

test('padded passwords are found with and without their padding, and the summary adds up', async (t) => {
  for (const name of ['padded-plain.txt', 'padded-counted.txt']) {
    const { output, stdout } = await run(fixture(name), ['--json'])
    const filter = BreachFilter.open(output)
    t.true(PASSWORDS.every((password) => filter.isLeaked(password) && filter.isLeaked(`${password}    `)))
    const summary = JSON.parse(stdout)
    t.like(summary, { read: 16, kept: 16, skipped: { duplicates: 0 } })
    t.like(summary.inputs[0], { read: 16, secondForms: 8, skippedLines: 0 })
  }
  const filter = BreachFilter.open(await build(fixture('padded-counted.txt'), { minCount: 13 }))
  t.deepEqual([filter.isLeaked('20481024'), filter.isLeaked('zintrafel')], [true, false])
})

test('a line that can be read in two ways is found in both', async (t) => {
  const phrases = fs.readFileSync(fixture('falling-numbers.txt'), 'utf8').trim().split('\n')
  for (const [list, found, options] of [
    [fixture('falling-numbers.txt'), [...phrases, 'dalmatians']],
    [write('indented', phrases.map((phrase) => `    ${phrase}`).join('\n')), phrases],
    [fixture('empty-last-column.txt'), PASSWORDS.slice(0, 4)],
    [listOf((password) => `${password},,`), [...PASSWORDS, 'tangerine7,,']],
    [listOf((word) => `a b,https://a.example,${word}`, ['sep=,', 'name,url,pw']), PASSWORDS, { column: 'pw' }],
    [fixture('literal-hex.pot'), ['Winter2024!', 'otter', '$HEX[6f74746572]'], { separator: ':', column: 2 }],
  ]) {
    const filter = BreachFilter.open(await build(list, options))
    t.deepEqual(
      found.filter((password) => !filter.isLeaked(password)),
      [],
    )
  }
})

test('an export is refused as what it is', async (t) => {
  for (const [list, message] of [
    [fixture('pretty-export.json'), /line 1: this is JSON/],
    [fixture('export.xml'), /line 1: this is XML/],
    [fixture('multiline-cells.csv'), /line 1: .*several columns.*separator: ',' and the passwords' column/],
    [fixture('two-row.csv'), /line 1: .*several columns.*separator: ','/],
    [fixture('list.txt.tar.gz'), /an archive/],
    [await filterOf(PASSWORDS), /a filter/],
  ]) {
    await t.throwsAsync(build(list), { code: 'LEAKSIEVE_BAD_INPUT', message })
  }
  const filter = BreachFilter.open(await build(fixture('two-row.csv'), { column: 'Password' }))
  t.true(filter.info.entries === 1 && filter.isLeaked('tangerine7'))
})

test('the bytes in $HEX[..] are decoded, or warned of, like any other line', async (t) => {
  t.regex((await run(fixture('hex-latin1.txt'))).stderr, /not UTF-8.*: 1\..*--encoding/)
  t.true(BreachFilter.open(await build(fixture('hex-latin1.txt'), { encoding: 'latin1' })).isLeaked('möwe-Zintra'))
})

test('a quoted cell may go on in the next chunk', async (t) => {
  const passwords = numbered('zq-secret-', 30_000)
  const rows = passwords.map((password) => `"${'a, ""note""\r\n'.repeat(5)}",${password}`)
  const list = write('list', ['notes,password', ...rows].join('\r\n'))
  t.deepEqual(fs.readFileSync(await build(list, { column: 'password' })), fs.readFileSync(await filterOf(passwords)))
  fs.appendFileSync(list, '\r\nshort')
  await t.throwsAsync(build(list, { column: 'password' }), { message: /line 180002: .*too few columns/ })
})

test('settings that do not fit are refused', async (t) => {
  const list = fixture('two-row.csv')
  for (const [options, code, message] of [
    [{ separator: ',' }, 'INVALID_ARGUMENT', /give column/],
    [{ column: 0 }, 'INVALID_ARGUMENT', /from 1/],
    [{ column: 1.5 }, 'INVALID_ARGUMENT', /from 1/],
    [{ column: true }, 'INVALID_ARGUMENT', /number or a string/],
    [{ column: 1, separator: '::' }, 'INVALID_ARGUMENT', /separator/],
    [{ column: 1, format: 'counted' }, 'INVALID_ARGUMENT', /countColumn/],
    [{ column: 'Secret' }, 'BAD_INPUT', /no header/],
    [{ column: 5 }, 'BAD_INPUT', /line 1: .*too few columns/],
    [{ column: 3, countColumn: 2 }, 'BAD_INPUT', /line 2: .*not a whole number/],
    [{ column: 3, countColumn: 'password' }, 'BAD_INPUT', /one column/],
  ]) {
    await t.throwsAsync(build(list, options), { code: `LEAKSIEVE_${code}`, message })
  }
})
