'use strict'

const fs = require('node:fs')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const { checkPassword, estimatePassword } = require('..')
const {
  COMMAND,
  build,
  command,
  filterOf,
  largeFilterOf,
  numbered,
  runScript,
  sha1,
  start,
  until,
  write,
} = require('./helpers/files.js')
const { seeded, times } = require('./helpers/random.js')

const STRONG = 'plum-orbit-canvas-thistle'
const NO_LM = 'aad3b435b51404eeaad3b435b51404ee'
const NTLM = {
  password: '8846f7eaee8fb117ad06bdd830b7586c',
  test: '0cb6948805f797bf2a82807973b89537',
  empty: '31d6cfe0d16ae931b73c59d7e0c089c0',
}
const large = largeFilterOf('zq-stored-')

test('check gives verdicts by line number, and exits 0 or 1', async (t) => {
  t.like(await command(['check'], STRONG), { status: 0, stdout: 'line 1: ok\n' })
  const input = `\ufeff12345678\r\n\r\n${STRONG}\r\nSummer2026!\r\n`
  const expected = {
    status: 1,
    stdout: 'line 1: leaked\nline 3: ok\nline 4: easy to guess (a common word or password with little added)\n',
    stderr: '3 checked, 2 refused\n',
  }
  for (const bytes of [input, Buffer.from(input, 'utf16le'), gzipSync(input)])
    t.deepEqual(await command(['check'], bytes), expected)
  t.is((await command(['check', '--quiet', '--no-variations'], input)).stdout, 'line 1: leaked\n')
  const latin1 = await command(['check'], Buffer.from('contraseña-zq', 'latin1'))
  t.true(latin1.stdout === 'line 1: invalid (not UTF-8)\n' && latin1.stderr.includes('--encoding'))
})

test('with --locale, a refusal has its sentence in that language', async (t) => {
  const { message } = checkPassword('12345678', { locale: 'de' })
  t.not(message, checkPassword('12345678').message)
  t.is((await command(['check', '--locale', 'de-AT'], '12345678')).stdout, `line 1: leaked: ${message}\n`)
  t.like(JSON.parse((await command(['check', '--locale', 'de', '--json'], '12345678')).stdout), { message })
})

test('check takes a lone line for a password, and says if it may be a hash', async (t) => {
  const check = (password) => command(['check', '--no-variations'], password)
  for (const password of ['7 zq dwarves', '   1234 zq', '<html>zq', 'zq:a,b']) {
    t.deepEqual(await check(password), { status: 0, stdout: 'line 1: ok\n', stderr: '1 checked, 0 refused\n' })
  }
  for (const digits of [32, 40]) {
    const { status, stderr } = await check(`${sha1(STRONG).slice(0, digits)}\n`)
    t.true(status === 0 && stderr.includes('--hashes'))
  }
})

test('check never says ok to what a program wrote around a password', async (t) => {
  for (const [input, message] of [
    ['user,password\nann,12345678', /--separator , .*--column/],
    ['ann@example.com:12345678', /--separator : .*--column/],
    ['{"password": "12345678"}', /JSON/],
    [`${sha1('12345678').toLowerCase()}  -\n`, /--hashes/],
    [`${sha1('12345678')}:5`, /--hashes/],
    [`ann:1001:${NO_LM}:${NTLM.password}:::`, /--hashes/],
  ]) {
    const { status, stdout, stderr } = await command(['check'], input)
    t.deepEqual([status, stdout], [2, ''])
    t.regex(stderr, message)
  }
  t.like(await command(['check', '--hashes'], `${sha1('12345678')}  -\n`), { status: 1, stdout: 'line 1: leaked\n' })
})

test('check refuses a padded password that is leaked without its padding', async (t) => {
  const input = `zq-stored-1   \n${STRONG}   \n`
  const { stdout } = await command(['check', '--filter', await large, '--no-builtin'], input)
  t.is(stdout, 'line 1: leaked\nline 2: ok\n')
})

test('check --hashes reports accounts by name and count, and never by hash', async (t) => {
  const filter = await build(write('list', '   9000 password\n      2 test'), { hash: 'ntlm', counts: true })
  const dump = [
    'Impacket v0.12.0',
    '[*] Dumping Domain Credentials (domain\\uid:rid:lmhash:nthash)',
    `corp.example\\ann:1001:${NO_LM}:${NTLM.password}::: (status=Enabled)`,
    `"b\x1b[2J":1002:NO PASSWORD*********************:${NTLM.test.toUpperCase()}:::`,
    `cy:1003:${NO_LM}:${sha1('zq').slice(0, 32)}:::`,
    `Guest:501:${NO_LM}:${NTLM.empty}:::`,
    `ann:aes128-cts-hmac-sha1-96:${NTLM.password}`,
  ].join('\r\n')
  const flags = ['check', '--hashes', '--filter', filter]
  t.deepEqual(await command(flags, dump), {
    status: 1,
    stdout:
      'line 3: corp.example\\ann: leaked (seen 9000 times)\nline 4: "b\ufffd[2J": leaked (seen 2 times)\n' +
      'line 5: cy: ok\nline 6: Guest: invalid (empty password)\n',
    stderr: 'Lines that hold no hash to check, and were skipped: 3.\n4 checked, 3 refused\n',
  })
  const { stdout } = await command([...flags, '--json', '--threshold', '10'], dump)
  t.deepEqual(stdout.split('\n', 2).map(JSON.parse), [
    { line: 3, account: 'corp.example\\ann', ok: false, reason: 'leaked', count: 9000 },
    { line: 4, account: '"b\ufffd[2J"', ok: true, count: 2 },
  ])
  t.regex((await command(flags, `${dump}\ndi:1004:${NO_LM}:8846`)).stderr, /line 8: .*missing or cut/)
  t.is((await command(['check', '--filter', filter, '--no-builtin'], 'test')).stdout, 'line 1: leaked (seen 2 times)\n')
})

test('a hash is not ok just because no filter of its kind was consulted', async (t) => {
  const ntlmFilter = await filterOf(['test'], { hash: 'ntlm' })
  for (const [flags, hash, message] of [
    [[], NTLM.password, /--hash ntlm/],
    [['--filter', await large], NTLM.password, /--hash ntlm/],
    [['--filter', ntlmFilter], sha1('zq'), /--hash sha1/],
  ]) {
    const { status, stdout, stderr } = await command(['check', '--hashes', ...flags], hash)
    t.deepEqual([status, stdout], [2, ''])
    t.regex(stderr, message)
  }
})

test('check reads banned words however they were saved', async (t) => {
  const check = (words) => command(['check', '--banned', write('words', words)], 'Zorblaxian2027')
  t.is(
    (await check(Buffer.from('\ufeffacme\r\n\r\n zorblaxian \r\n', 'utf16le'))).stdout,
    'line 1: too close to a banned word\n',
  )
  t.regex((await check(Buffer.from('acme\ncafé', 'latin1'))).stderr, /line 2: not UTF-8/)
  t.regex((await check('\n')).stderr, /no words/)
})

test('check agrees with checkPassword on a long list', async (t) => {
  const random = seeded(1)
  const stems = ['Summer', 'ｐａｓｓｗｏｒｄ', 'пароль', 'zorblax', 'é', 'x'.repeat(300), 'monkey', STRONG]
  const passwords = [
    ...times(30_000, () => random.pick(stems) + random.text(random.below(4), [...'12!q'])),
    'y'.repeat(4097),
    '1qaz2wsx\t',
    ' 1qaz2wsx',
    '1qaz\u200b2wsx',
    `${STRONG}\t`,
    '   ',
  ]
  const { stdout } = await command(['check', '--json', '--context', 'Zorblax'], passwords.join('\n'))
  const expected = passwords.map((password, index) => {
    const { ok, reason, pattern } = checkPassword(password, { context: 'Zorblax' })
    return JSON.stringify({ line: index + 1, ok, reason, pattern })
  })
  t.deepEqual(
    stdout
      .split('\n')
      .filter((line, index) => line !== expected[index])
      .slice(0, 3),
    [''],
  )
  t.is(stdout.split('\n').length, expected.length + 1)
})

test('check consults filters, and takes hashes only when told', async (t) => {
  const passwords = ['zq-stored-1', 'zq-own', 'password', STRONG]
  const filters = ['--filter', await large, '--filter', await filterOf(['zq-own'])]
  const verdicts = async (...args) => (await command(...args)).stdout.match(/\w+$/gm).join()
  t.is(await verdicts(['check', ...filters], passwords.join('\n')), 'leaked,leaked,leaked,ok')
  t.is(await verdicts(['check', ...filters, '--no-builtin'], passwords.join('\n')), 'leaked,leaked,ok,ok')
  t.is(await verdicts(['check', ...filters, '--hashes'], passwords.map(sha1).join('\n')), 'leaked,leaked,leaked,ok')
  const unannounced = await command(['check'], passwords.map(sha1).join('\n'))
  t.true(unannounced.status === 2 && unannounced.stderr.includes('--hashes'))
})

test('an error exits 2, and never repeats a password', async (t) => {
  const damaged = write('damaged', fs.readFileSync(await large).fill(0, 100, 2_000_000))
  for (const [args, input] of [
    [['check', 'hunter2']],
    [['check', '--password=hunter2']],
    [['hunter2']],
    [['check'], ''],
    [['check', '--hashes'], `${sha1('a')}\nhunter2`],
    [['check', '--hashes'], `hunter2\n${sha1('a')}`],
    [['check', '--no-builtin'], 'hunter2'],
    [['check', '--filter', damaged], numbered('hunter2-', 50).join('\n')],
    [['verify', damaged]],
    [['info', write('list', 'hunter2')]],
    [['build', '-']],
    [['build', '-', '-o', `${damaged}.out`, '--min-count', 'many']],
    [[]],
  ]) {
    const { status, stdout, stderr } = await command(args, input)
    t.is(status, 2, args.join(' '))
    t.notRegex(stdout + stderr, /hunter2|: ok/)
  }
})

test('build, info and verify report to people and to programs', async (t) => {
  const list = write('list', 'a\nb\nb\n')
  const output = `${list}.sieve`
  const built = await command(['build', list, '-o', output, '--false-positive-rate', '1%'])
  t.regex(built.stdout, /read as plain passwords.*\nRead 3 entries, kept 2, skipped 1 \(1 duplicates/)
  t.regex((await command(['info', output])).stdout, /Entries: +2\nFalse-positive rate: 1 in 128/)
  t.like(JSON.parse((await command(['info', output, '--json'])).stdout), {
    entries: 2,
    createdAt: '2023-11-14T22:13:20.000Z',
  })
  t.like(JSON.parse((await command(['verify', await large, '--json'])).stdout), { ok: true, entries: 520_000 })
  t.like(JSON.parse((await command(['verify', list, '--json'])).stdout), {
    ok: false,
    error: { code: 'LEAKSIEVE_NOT_A_FILTER' },
  })
})

test('every command has help', async (t) => {
  for (const name of ['build', 'download', 'check', 'info', 'verify']) {
    const { status, stdout } = await command([name, '--help'])
    t.true(status === 0 && stdout.includes('--json'))
  }
})

test("the library does not load the command's or the downloader's dependencies", async (t) => {
  const { stdout } = await runScript(`require('./').checkPassword('x'); console.log(Object.keys(require.cache).join())`)
  t.regex(stdout, /index\.js/)
  t.notRegex(stdout, /commander|undici/)
})

const terminalTest = process.platform === 'linux' && fs.existsSync('/usr/bin/script') ? test : test.skip

terminalTest('on a terminal, check asks without showing what is typed', async (t) => {
  const { child, output, ended } = start('script', ['-qec', `"${process.execPath}" "${COMMAND}" check`, '/dev/null'])
  await until(() => output.stdout.includes('Password: '))
  child.stdin.write('iloveyoux\x7f\r')
  const { status, stdout } = await ended
  t.true(status === 1 && stdout.includes('line 1: leaked') && !stdout.includes('ilove'))
  t.regex(stdout, /Score: 0 of 4/)
  t.true(estimatePassword('iloveyou').advice.every(({ text }) => stdout.includes(text)))
})
