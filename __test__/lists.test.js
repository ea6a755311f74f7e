'use strict'

// Files as people have them: each gives the filter of a clean file, or an error that names the cause.

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const { BreachFilter, buildFilter } = require('..')
const { ROOT, build, command, isWindows, newFolder, numbered, sha1, start, write } = require('./helpers/files.js')
const { rowsOf } = require('./helpers/range-api.js')

const BOM = '\ufeff'
const passwords = [' leading', 'trailing ', 'trailing', 'contraseña', '#hash', '12 monkeys', 'a,b']
passwords.push(...numbered('zq-secret-', 39))
const hashes = passwords.map(sha1)
const rows = hashes.map((hash) => `${hash}:1352`)
const counted = passwords.map((password) => `   1352 ${password}`)
const bytesOf = async (inputs, options) => fs.readFileSync(await build(inputs, options)).toString('hex')
const clean = bytesOf(write('clean', passwords.join('\n') + '\n'))

const SAVED = {
  'no final newline': (lines) => lines.join('\n'),
  CRLF: (lines) => lines.join('\r\n') + '\r\n',
  'CR alone': (lines) => lines.join('\r'),
  'blank lines': (lines) => '\n' + lines.join('\n\r\n') + '\n\n',
  'a BOM': (lines) => BOM + lines.join('\n'),
  'a BOM on every line': (lines) => BOM + lines.join(`\n${BOM}`),
  'UTF-16LE': (lines) => Buffer.from(BOM + lines.join('\r\n'), 'utf16le'),
  'UTF-16BE': (lines) => Buffer.from(BOM + lines.join('\r\n'), 'utf16le').swap16(),
  gzip: (lines) => gzipSync(lines.join('\n')),
  'joined gzips': (lines) => Buffer.concat(lines.map((line) => gzipSync(`${line}\n`))),
  'duplicates, backwards': (lines) => [...lines, ...lines].toReversed().join('\n'),
}
for (const [name, save] of Object.entries(SAVED)) {
  test(`every format is read with ${name}`, async (t) => {
    for (const lines of [passwords, counted, hashes, rows]) t.is(await bytesOf(write('list', save(lines))), await clean)
  })
}

const SPELT = {
  'lower-case hex': rows.map((row) => row.toLowerCase()),
  'padded hash lines': rows.map((row) => ` ${row.padEnd(63)}`),
  'thousands commas': hashes.map((hash) => `${hash}:1,352,000`),
  'padding rows': [...rows, `${sha1('padding')}:0`],
  'a title and a header': ['Pwned Passwords, July 2026', '', 'hash:count', ...rows],
  'comments above': [...numbered('# comment ', 60), ...hashes],
  "a spreadsheet's columns": ['hash,count', ...hashes.map((hash, index) => `${hash}${',;\t'[index % 3]}5`)],
  'huge counts': hashes.map((hash) => `${hash}:${'9'.repeat(30)}`),
  '$HEX[..]': passwords.map((password) => `$HEX[${Buffer.from(password).toString('hex')}]`),
  "BSD's uniq, and a count alone": ['  12', ...passwords.map((password) => `   7 ${password}`)],
}
for (const [name, lines] of Object.entries(SPELT)) {
  test(`a list is read with ${name}`, async (t) => t.is(await bytesOf(write('list', lines.join('\n'))), await clean))
}

test('formats mix freely', async (t) => {
  const parts = [passwords.slice(0, 10), counted.slice(10, 20), hashes.slice(20, 30), rows.slice(25)]
  t.is(await bytesOf(parts.map((lines) => write('list', lines.join('\n')))), await clean)
})

test('passwords that resemble other formats stay passwords', async (t) => {
  const odd = [sha1('x'), sha1('y').slice(0, 32), '$HEX[abc]', '$HEX[zz]', '   ', '<html>', '1'.repeat(50)]
  const lists = [[...passwords, ...odd], numbered('123456', 50)]
  for (const list of lists) {
    const filter = BreachFilter.open(await build(write('list', list.join('\n'))))
    t.true(filter.info.entries === list.length && list.every((password) => filter.isLeaked(password)))
  }
  const once = BreachFilter.open(await build(write('list', `$HEX[${Buffer.from('$HEX[61]').toString('hex')}]`)))
  t.deepEqual([once.isLeaked('$HEX[61]'), once.isLeaked('a')], [true, false])
  t.true(BreachFilter.open(await build(write('list', hashes.join('\n')), { format: 'plain' })).isLeaked(hashes[0]))
})

test('lines that are not UTF-8 are kept as bytes and reported, and an encoding decodes them', async (t) => {
  const list = write('list', Buffer.from(passwords.join('\n'), 'latin1'))
  const { status, stdout, stderr } = await command(['build', list, '-o', `${list}.sieve`, '--json'])
  t.like({ status, ...JSON.parse(stdout).inputs[0] }, { status: 0, format: 'plain', notUtf8: 1 })
  t.regex(stderr, /--encoding/)
  t.true(BreachFilter.open(`${list}.sieve`).isLeaked(Buffer.from('contraseña', 'latin1')))
  t.is(await bytesOf(list, { encoding: 'latin1' }), await clean)
})

test('an encoding leaves alone the lines that are UTF-8 already', async (t) => {
  const mixed = Buffer.concat([Buffer.from(`${BOM}пароль\n`), Buffer.from('café\n', 'latin1')])
  const expected = await bytesOf(write('list', 'пароль\ncafé'))
  t.is(await bytesOf(write('list', mixed), { encoding: 'latin1' }), expected)
  t.is(await bytesOf(write('list', `${BOM}пароль\ncafé`), { encoding: 'shift_jis' }), expected)
})

test('a skipped title is reported', async (t) => {
  const list = write('list', `Hash\n----\n${hashes[0]}`)
  const { inputs, warnings } = JSON.parse((await command(['build', list, '-o', `${list}.sieve`, '--json'])).stdout)
  t.like(inputs[0], { format: 'sha1', read: 1, skippedLines: 2 })
  t.regex(warnings[0], /skipped as a title: 1/)
})

const many = numbered('zq-secret-', 60_000)
const manyRows = many.map((password) => `${sha1(password)}:1`)
const logins = numbered('user', 4).map((user, index) => `${user}@example.com${':; |'[index]}zq-secret`)
const REFUSED = {
  'NTLM rows': [hashes.map((hash) => `${hash.slice(0, 32)}:5`), /line 1: .*NTLM/],
  'an NTLM row among hashes': [[...rows, `${hashes[0].slice(0, 32)}:5`], /line 47: .*NTLM/],
  'HTML among hashes': [[...manyRows, '<html><body>502</body></html>'], /line 60001: .*HTML/],
  'HTML after CRLF rows and a title': [
    ['title\r', ...manyRows.map((row) => `${row}\r`), '<html>'],
    /line 60002: .*HTML/,
  ],
  'an HTML page': [['<!DOCTYPE html>', '<p>zq-secret</p>'], /line 1: .*HTML/],
  'a password among hashes': [[rows[0], 'zq-secret', ...rows], /line 2: expected a SHA-1/],
  'many passwords above hashes': [[...many.slice(0, 5), ...rows], /line 1: expected a SHA-1/],
  'a damaged first hash': [[rows[0].slice(1), ...rows], /line 1: expected a SHA-1/],
  'a cut last hash': [[...rows, rows[0].slice(0, 30)], /line 47: expected a SHA-1/],
  'hashes far down a plain list': [[...many, ...rows], /line 60001: .*mix passwords and hashes/],
  'SHA-256 hashes': [hashes.map((hash) => hash + hash.slice(0, 24)), /line 1: expected a SHA-1/],
  'quoted hashes': [hashes.map((hash) => `"${hash}","5"`), /line 1: expected a SHA-1.*more columns/],
  'a range with no name': [rowsOf(1), /line 1: .*5BAA6\.txt/],
  'numbers that may be counts': [passwords.map((password) => `5 ${password}`), /line 1: .*format: 'counted'/],
  'a table': [['user,password', 'ann,zq-secret-1', 'bo,zq-secret-2'], /line 1: .*several columns/],
  'logins before the passwords': [many.map((password) => `ann@example.com:${password}`), /line 1: .*several columns/],
  'quoted passwords': [passwords.map((password) => `"${password}"`), /line 1: .*quotes/],
  JSON: [[JSON.stringify(passwords)], /line 1: this is JSON/],
  'counts far down a plain list': [[...many, ...counted], /line 60003: .*counted ones/],
  'logins far down a plain list': [[...many, ...logins], /line 60003: .*columns/],
  'zero bytes far down a plain list': [[...many, `zq-sec${'\0'.repeat(4096)}ret`, 'more'], /line 60001: .*zero bytes/],
  'a year after a count': [[...rows, `${hashes[0]},1,2019`], /line 47: expected a SHA-1/],
  'a misplaced comma in a count': [[...rows, `${hashes[0]}:1,2019`], /line 47: expected a SHA-1/],
  'UTF-16 far down a plain list': [[...many, Buffer.from('zq-secret\r\n', 'utf16le')], /line 60003: NUL/],
  'two passwords and a hash': [['zq-secret-1', 'zq-secret-2', hashes[0]], /line 3: .*mix passwords and hashes/],
  'a mistyped first hash': [
    [`${hashes[0].slice(0, 20)}O${hashes[0].slice(21)}`, ...hashes],
    /line 1: expected a SHA-1/,
  ],
  'a hash line over 1 MB': [[rows[0], rows[1] + ' '.repeat(3_000_000), ...rows], /line 2: .*over 1 MB/],
  'a line with no count': [[...counted, 'zq-secret'], /line 47: expected a count/],
  'a line over 1 MB': [[...passwords, 'zq-secret'.repeat(120_000), 'more'], /line 47: .*over 1 MB/],
  'an endless line': [['zq-secret'.repeat(3_000_000)], /line 1: .*over 1 MB/],
  'an archive': [Buffer.from('377abcaf271c00040000', 'hex'), /line 1: .*archive/],
  'a NUL': [['a', 'b', 'zq-secret\0'], /line 3: NUL/],
  'UTF-16 with no BOM': [Buffer.from(passwords.join('\n'), 'utf16le'), /give encoding/],
  'a cut gzip': [gzipSync(manyRows.join('\n')).subarray(0, -9), /cut or damaged/],
  nothing: [[], /no entries/],
  'only blank lines': [[BOM, '', '\r'], /no entries/],
}
for (const [name, [content, message]] of Object.entries(REFUSED)) {
  test(`a file with ${name} is refused`, async (t) => {
    const list = write('suspect.txt', Array.isArray(content) ? content.join('\n') : content)
    const error = await t.throwsAsync(build([write('good', 'fine'), list]), { code: 'LEAKSIEVE_BAD_INPUT', message })
    t.true(error.message.startsWith(list))
    t.notRegex(error.message, /zq-secret/)
  })
}

const PARTIAL = { allowPartial: true }
const ranges = ['00000', '0000A', '5BAA6'].map((name) => [name, rowsOf(name)])
const joined = bytesOf(
  write('list', ranges.flatMap(([name, body]) => body.map((row) => name + row)).join('\n')),
  PARTIAL,
)
const LAYOUTS = {
  "the official downloader's": (name, body) => ({
    [`${name}.txt`]: body.join('\r\n'),
    'sha1.index': 'x',
    [`.${name}.1f.tmp`]: 'x',
  }),
  "curl's": (name, body) => ({
    [`${name.slice(0, 2)}/${name}`]: [...body, `${'1'.repeat(35)}:0`].join('\r\n'),
    'curl.out': 'x',
  }),
  'the nested, gzipped': (name, body) => {
    const file = name.toLowerCase().replace(/(..)(..)./, 'sha1/$1/$2/$&')
    return { [`${file}.gz`]: gzipSync(body.toReversed().join('\n')), [`${file}.meta`]: '{}' }
  },
  'the joined gzips': (name, body) => ({
    [`${name}.gz`]: Buffer.concat(body.map((row) => gzipSync(row.padEnd(50) + '\n'))),
  }),
  'the whole-hash': (name, body) => ({ [name]: `${BOM}hash:count\n${body.map((row) => name + row).join('\n')}\n` }),
}
for (const [layout, filesOf] of Object.entries(LAYOUTS)) {
  test(`a folder is read in ${layout} layout`, async (t) => {
    const folder = newFolder()
    for (const [name, content] of ranges.flatMap((range) => Object.entries(filesOf(...range))))
      write(name, content, folder)
    const message =
      /1048573 of 1048576 ranges are missing \(00001-00009, 0000B-5BAA5, 5BAA7-FFFFF\).*allowPartial: true/
    await t.throwsAsync(build(folder), { code: 'LEAKSIEVE_PARTIAL_INPUT', message })
    t.is(await bytesOf(folder, PARTIAL), await joined)
  })
}

test('ranges are read when named one by one, and from bzip2', async (t) => {
  t.is(
    await bytesOf(
      ranges.toReversed().map(([name, body]) => write(`${name}.txt`, body.join('\r\n'))),
      PARTIAL,
    ),
    await joined,
  )
  const filter = BreachFilter.open(
    await build(
      write(
        '5/B/A/5BAA6.bz2',
        Buffer.from(
          'QlpoOTFBWSZTWV1MHHUAAAJMAAAQf/AfACAAMUNNMABRhMEaeo4dklzJaCwV3q2BGJf1BoSheJn4u5IpwoSC6mDjqA==',
          'base64',
        ),
      ),
      PARTIAL,
    ),
    PARTIAL,
  )
  t.true(filter.isLeaked('password') && filter.info.partial)
})

test('a list of your own does not hide a download that stopped early', async (t) => {
  const stopped = write(
    'stopped',
    [0, 1, 2, 3].flatMap((range) => rowsOf(range).map((row) => `0000${range}${row}`)).join('\n'),
  )
  await t.throwsAsync(build([stopped, write('own', manyRows.join('\n'))]), {
    code: 'LEAKSIEVE_PARTIAL_INPUT',
    message: /00004-FFFFF/,
  })
})

test('a bad range, or a folder with none, is refused by name', async (t) => {
  const inFolder = (name, content) => build(path.dirname(write(name, content)), PARTIAL)
  await t.throwsAsync(inFolder('00001.txt', '<html>'), { message: /00001\.txt, line 1: .*HTML/ })
  await t.throwsAsync(inFolder('00001.txt', `${'A'.repeat(27)}:1`), { message: /00001\.txt, line 1: .*NTLM/ })
  await t.throwsAsync(inFolder('00001.txt', rowsOf(1).join('\r\n').replace(/:\d+$/, '')), {
    message: /line 200: .*again/,
  })
  await t.throwsAsync(inFolder('00001.txt', `${'A'.repeat(35)}:1\n`.repeat(60_000)), { message: /too large/ })
  await t.throwsAsync(inFolder('passwords.txt', 'x'), { message: /no range files/ })
})

test('a file in a folder is not overwritten by the filter made of it, even by force', async (t) => {
  const output = write('00000.txt', rowsOf(0).join('\n'))
  const options = { inputs: path.dirname(output), output, force: true, ...PARTIAL }
  await t.throwsAsync(buildFilter(options), { message: /also an input/ })
  t.is(fs.readFileSync(output, 'utf8'), rowsOf(0).join('\n'))
})

test('NTLM is built from passwords, hashes or ranges, and is never guessed', async (t) => {
  const [hash, options] = ['8846F7EAEE8FB117AD06BDD830B7586C', { hash: 'ntlm', ...PARTIAL }]
  const inputs = [write('list', 'password'), write('list', `${hash}:5`), write('8846F.txt', `${hash.slice(5)}:5`)]
  for (const input of [...inputs, path.dirname(inputs[2])]) {
    const filter = BreachFilter.open(await build(input, options), PARTIAL)
    t.true(filter.info.hash === 'ntlm' && filter.isLeaked('password') && filter.isHashLeaked(hash))
    if (input !== inputs[0]) await t.throwsAsync(build(input, PARTIAL), { message: /line 1: .*hash: 'ntlm'/ })
  }
  await t.throwsAsync(build(write('list', rows.join('\n')), options), { message: /line 1: this is a SHA-1/ })
  await t.throwsAsync(build(inputs[1], { format: 'ntlm' }), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
})

test('counts are refused by input and line where there are none, and a second form has its line’s', async (t) => {
  const options = { counts: true }
  const late = write('late', [...manyRows, hashes[0]].join('\n'))
  await t.throwsAsync(build(late, options), { message: /late, line 60001: .*filter/ })
  await t.throwsAsync(build([late, write('plain', 'zq')], options), { message: /plain, line 1: .*filter/ })
  const filter = BreachFilter.open(await build(write('list', '      7 padded  \n      5 bare'), options))
  t.deepEqual(
    ['padded  ', 'padded', 'bare'].map((password) => filter.count(password)),
    [7, 7, 5],
  )
})

const pipeTest = isWindows ? test.skip : test

pipeTest('an aborted build leaves a named pipe to the next', async (t) => {
  const pipe = path.join(newFolder(), 'pipe')
  execFileSync('mkfifo', [pipe])
  await t.throwsAsync(build(pipe, { signal: AbortSignal.timeout(200) }), { any: true, name: 'TimeoutError' })
  const [output] = await Promise.all([build(pipe), fs.promises.writeFile(pipe, many.join('\n'))])
  t.is(BreachFilter.open(output).info.entries, many.length)
})

pipeTest('an aborted build leaves standard input to the next', async (t) => {
  const script = `
    const options = { inputs: '-', output: ${JSON.stringify(path.join(newFolder(), 'out'))} }
    require('./').buildFilter({ ...options, signal: AbortSignal.timeout(200) }).catch(async () => {
      console.log('aborted')
      console.log((await require('./').buildFilter(options)).entries)
    })`
  const { child, ended } = start(process.execPath, ['-e', script], { cwd: ROOT })
  child.stdout.once('data', () => child.stdin.end(many.join('\n')))
  t.like(await ended, { status: 0, stdout: `aborted\n${many.length}\n` })
})
