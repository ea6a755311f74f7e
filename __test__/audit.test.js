'use strict'

// `check` on dumps of accounts and on password managers' exports.

const fs = require('node:fs')
const path = require('node:path')
const { setTimeout: sleep } = require('node:timers/promises')
const test = require('ava').default
const { build, command, filterOf, numbered, sha1, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { rangeApi, send } = require('./helpers/range-api.js')

const STRONG = 'plum-orbit-canvas-thistle'
const LM = 'aad3b435b51404eeaad3b435b51404ee'
/** The NT hashes of `Winter2024!`, of a strong password and of the empty one. */
const WEAK = '7209d1e2b55d242551d2e7aba8604e47'
const GOOD = '778318781fc7604b9fc91e4303e1b6be'
const EMPTY = '31d6cfe0d16ae931b73c59d7e0c089c0'
const XS = 'X'.repeat(32)

const fixture = (name) => path.join(__dirname, 'fixtures/dumps', name)
const weakFilter = build(fixture('weak.txt'), { hash: 'ntlm' })
const pwdump = (name, id, hash, tail = '') => `${name}:${id}:${LM}:${hash}:::${tail}`
const rowsIn = (stdout) => stdout.trim().split('\n').map(JSON.parse)

async function audit(dump, ...flags) {
  const input = Array.isArray(dump) ? dump.join('\n') : dump
  return command(['check', '--hashes', '--filter', await weakFilter, ...flags], input)
}

const NO_HASH = 'Accounts with no hash: 1.\n'
const FIXTURES = {
  'name-and-hash.txt': [1, ['2: ann: leaked', '3: bo: ok', '4: cy: leaked'], `${NO_HASH}3 checked, 2 refused\n`],
  'no-nt-hash.txt': [1, ['2: ann: leaked', '3: bo: ok'], `${NO_HASH}2 checked, 1 refused\n`],
  'joined-exports.txt': [1, ['1: ann: ok', '2: bo: ok', '3: cy: leaked'], '3 checked, 1 refused\n'],
  'history-and-status.txt': [
    0,
    ['1: ann: ok', '2: ann_history0 (history): leaked', '3: ann_history1 (history): leaked'],
    'History rows, counted apart: 2 checked, 2 refused.\n1 checked, 0 refused\n',
  ],
  'shared-hash.txt': [0, ['1: ann: ok', '2: ann.admin: ok', '3: bo: ok'], '3 checked, 0 refused\n'],
}
for (const [name, [status, lines, stderr]] of Object.entries(FIXTURES)) {
  test(`${name} is audited`, async (t) => {
    const stdout = lines.map((line) => `line ${line}\n`).join('')
    t.deepEqual(await audit(fs.readFileSync(fixture(name))), { status, stdout, stderr })
  })
}

test('an NT hash is checked in every layout', async (t) => {
  const named = [
    `bob:${WEAK}`,
    `bob:$NT$${WEAK}`,
    `bob:$NT$${WEAK}:S-1-5-21-1105::`,
    `bob:${WEAK}:Winter2024!`,
    `bob:${LM}:${WEAK}:::`,
    `bob:NO LM-HASH**********************:${WEAK}`,
    `bob:${WEAK}:${'*'.repeat(20)}`,
    `bob: ${LM}:${WEAK}`,
    `bob::${LM}:${WEAK}:S-1-5-21-1105::`,
    `bob:1105::${WEAK}:::`,
    `bob:rc4_hmac:${WEAK}`,
    `bob:1105:${WEAK}`,
    `bob:1105:${WEAK}:::`,
    `bob:${WEAK}:1105`,
    `bob::${WEAK}`,
    `bob:1105:${GOOD}:${WEAK.toUpperCase()}:Bob, of sales::`,
    `bob:1105:${XS}:${WEAK}:[U          ]:LCT-65A1B2C3:`,
  ]
  const { stdout } = await audit([...named, pwdump('[bob]', 1, WEAK), `$NT$${WEAK}:abc123`, `${LM}:${WEAK}`])
  const expected = [...named.map(() => 'bob: '), '[bob]: ', '', '']
  t.is(stdout, expected.map((name, index) => `line ${index + 1}: ${name}leaked\n`).join(''))
})

test('hex digits in a name or a secret do not stop an audit', async (t) => {
  const names = [`corp\\HealthMailbox${GOOD}`, `SM_${GOOD.slice(7)}`]
  const secrets = ['12345678901234', 'abcdef123456', '1234:deadbeef:x'].map((secret) => `corp\\svc:${secret}`)
  const key = `${names[0]}:aes128-cts-hmac-sha1-96:${GOOD}`
  const dump = [...names.map((name) => pwdump(name, 2, WEAK)), `ann:CLEARTEXT:x:${WEAK}`, ...secrets, key, 'bob:2:::::']
  t.deepEqual(await audit(dump), {
    status: 1,
    stdout: `line 1: ${names[0]}: leaked\nline 2: ${names[1]}: leaked\nline 3: leaked\n`,
    stderr: `Lines that hold no hash to check, and were skipped: 4.\n${NO_HASH}3 checked, 3 refused\n`,
  })
})

test('in columns, an empty cell is no hash, and a hash is no name', async (t) => {
  const flags = ['--column', 'nt', '--name-column', 'lm']
  t.deepEqual(await audit(['lm,nt', `${GOOD},${WEAK}`, `${WEAK.toUpperCase()},${WEAK}`, 'bob,'], ...flags), {
    status: 1,
    stdout: 'line 2: leaked\nline 3: leaked\n',
    stderr: `${NO_HASH}2 checked, 2 refused\n`,
  })
  t.is((await audit(['lm,nt', `ann,${GOOD}`, `bob,,${WEAK}`], ...flags)).status, 2)
})

test('--shared takes an account that is listed twice for one', async (t) => {
  const [ann, bob] = [pwdump('ann', 1, GOOD), pwdump('bob', 2, GOOD)]
  t.like(await audit([bob, bob], '--shared', '--quiet'), { status: 0, stdout: '' })
  t.like(await audit([bob, ann, bob, ann], '--shared', '--quiet'), { status: 1, stdout: 'same password: bob, ann\n' })
})

test('UTF-8 that was appended to UTF-16 is an error, and no script is taken for it', async (t) => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le')
  const check = (...parts) => command(['check', '--no-variations'], Buffer.concat(parts))
  for (const appended of ['iloveyou\r\n', 'letmein\r\n', 'iloveyou\n', 'letmein\n', 'letmein\r\nsunshine']) {
    const { status, stderr } = await check(utf16(`${STRONG}\r\n`), Buffer.from(appended))
    t.true(status === 2 && stderr.includes('begins as UTF-16'), stderr)
  }
  t.like(await check(utf16('zq晚上不上网\r\nzqകഊക\r\nzqગુજરાત')), { status: 0, stderr: '3 checked, 0 refused\n' })
})

test("a dump's other lines are counted, and none is shown", async (t) => {
  const others = [
    'Impacket v0.12.0',
    `[*] Target system bootKey: 0x${GOOD}`,
    `[*] PEK # 0 found and decrypted: ${GOOD}`,
    '[*] Dumping Domain Credentials (domain\\uid:rid:lmhash:nthash)',
    `CORP/ann:$DCC2$10240#ann#${GOOD}: (2026-01-02 10:11:12)`,
    `dpapi_machinekey:0x${sha1('a')}`,
    `NL$KM:${GOOD.repeat(4)}`,
    `ann:aes256-cts-hmac-sha1-96:${GOOD}${GOOD}`,
    `ann:aes128-cts-hmac-sha1-96:${GOOD}`,
    'ann:des-cbc-md5:0123456789abcdef',
    'ann:CLEARTEXT:a:1:b:c',
    'CORP\\svc:12:34:56',
  ]
  const withoutHash = [`cy:1:${XS}:${XS}:[NU ]:LCT-0:`, `di:2:${WEAK}:NO NT-HASH**********************:::`, 'ed:$NT$']
  t.deepEqual(await audit([...others, ...withoutHash, pwdump('ann', 3, GOOD)]), {
    status: 0,
    stdout: 'line 16: ann: ok\n',
    stderr:
      'Lines that hold no hash to check, and were skipped: 12.\nAccounts with no hash: 3.\n1 checked, 0 refused\n',
  })
})

test('a hash that cannot be checked is an error', async (t) => {
  const filler = numbered('user', 200).map((name, index) => pwdump(name, index, GOOD))
  for (const line of [
    pwdump('ann', 1, GOOD) + pwdump('bob', 2, WEAK),
    `ann:${GOOD}bob:${WEAK}`,
    `ann:${GOOD}${WEAK}`,
    `ann:CLEARTEXT:secret${pwdump('bob', 2, WEAK)}`,
    WEAK + pwdump('bob', 2, GOOD),
    `ann:aes128-cts-hmac-sha1-96:${GOOD}${WEAK}`,
    `${sha1('a')}  -bob:${WEAK}`,
    `bob,${WEAK}`,
    `bob:1105:x${WEAK}:${GOOD}:::`,
    `bob:1105:${WEAK}::::`,
    `bob:1105:${LM.slice(0, 9)}`,
    `bob:${LM}`,
    `bob:${GOOD}:7209d`,
    `bob:${WEAK.slice(0, 15)}`,
    pwdump('bob', 2, WEAK.slice(0, 4)),
    Buffer.from(`bob:${WEAK}`, 'utf16le').toString(),
  ]) {
    const { status, stdout, stderr } = await audit([...filler, line])
    t.true(status === 2 && stderr.includes('line 201: '), line)
    t.notRegex(stdout + stderr, /7209|7783|secret/)
  }
  const appended = Buffer.concat([fs.readFileSync(fixture('name-and-hash.txt')), Buffer.from(`di:${WEAK}\n`)])
  t.is((await audit(appended)).status, 2)
})

test('history rows and disabled accounts do not set the exit status, but look-alikes do', async (t) => {
  const dump = [
    pwdump('ann', 1, GOOD, ' (status=Enabled)'),
    pwdump('ann_history0', 1, WEAK),
    pwdump('Guest', 2, EMPTY, ' (pwdLastSet=never) (status=Disabled)'),
    pwdump('Guest_history0', 2, GOOD),
    `cy:3:${XS}:${WEAK}:[DU         ]:LCT-65A1B2C3:`,
  ]
  t.deepEqual(await audit(dump, '--quiet', '--shared'), {
    status: 0,
    stdout:
      'line 2: ann_history0 (history): leaked\nline 3: Guest (disabled): invalid (empty password)\n' +
      'line 5: cy (disabled): leaked\n',
    stderr:
      'History rows, counted apart: 2 checked, 1 refused.\nDisabled accounts, counted apart: 2 checked, 2 refused.\n' +
      '1 checked, 0 refused, 0 share a password\n',
  })
  t.deepEqual(rowsIn((await audit(dump, '--json')).stdout).slice(1, 3), [
    { line: 2, account: 'ann_history0', history: true, ok: false, reason: 'leaked' },
    { line: 3, account: 'Guest', disabled: true, ok: false, reason: 'invalid' },
  ])
  for (const account of [pwdump('ann_history1', 9, WEAK), `art_history1:${WEAK}`]) {
    t.is((await audit([dump[0], account])).status, 1)
  }
})

test('--shared names those with one hash or password, however far apart', async (t) => {
  const dump = fs.readFileSync(fixture('shared-hash.txt'))
  t.deepEqual(await audit(dump, '--shared', '--quiet'), {
    status: 1,
    stdout: 'same password: ann, ann.admin\n',
    stderr: '3 checked, 0 refused, 2 share a password\n',
  })
  const passwords = [STRONG, ...numbered(`${STRONG}-`, 30_000), `${STRONG}-0`, STRONG, ...Array(70_000).fill('zq')]
  const flags = ['check', '--shared', '--quiet', '--json', '--no-variations']
  const groups = rowsIn((await command(flags, passwords.join('\n'))).stdout).filter((row) => row.shared)
  t.deepEqual(groups.slice(0, 2), [{ shared: ['line 1', 'line 30003'] }, { shared: ['line 2', 'line 30002'] }])
  t.deepEqual([groups.length, groups[2].shared.length], [3, 70_000])
})

test('--name-column names the entries of an export, as text and never by their password', async (t) => {
  const input = [
    'name,url,password,note',
    'Mail,https://a.example,12345678,Work',
    `"B\x1b[2J\n\u202e""k",https://b.example,${STRONG},Home`,
    `Router ${STRONG.toUpperCase()},https://c.example,${STRONG},`,
    'Shop,https://d.example,zq-first,zq-second,Home',
  ].join('\n')
  const check = (...flags) => command(['check', '--no-variations', '--column', 'password', ...flags], input)
  t.is(
    (await check('--name-column', 'Name', '--shared')).stdout,
    'line 2: Mail: leaked\nline 3: B\ufffd[2J\ufffd\ufffd"k: ok\nline 5: ok\nline 6: Shop: ok\n' +
      'same password: B\ufffd[2J\ufffd\ufffd"k, line 5\n',
  )
  const names = rowsIn((await check('--name-column', '4', '--json')).stdout).map((row) => row.account)
  t.deepEqual(names, ['Work', 'Home', undefined, undefined])
  for (const column of ['3', 'Password']) t.like(await check('--name-column', column), { status: 2, stdout: '' })
  t.regex((await command(['check', '--name-column', '1'], input)).stderr, /give --column/)
})

test('--hashes refuses the flags that need the password', async (t) => {
  const needless = [
    ['--min-length', '8'],
    ['--min-guesses', '1e9'],
    ['--context', 'acme'],
    ['--banned', write('words', 'acme')],
  ]
  for (const flags of needless) {
    for (const mode of [['--hashes'], ['--format', 'sha1']]) {
      const { status, stderr } = await command(['check', ...mode, ...flags], sha1('a'))
      t.true(status === 2 && stderr.includes(flags[0]), stderr)
    }
  }
})

test('a password that looks like a hash is looked up both ways', async (t) => {
  const [hash, filter] = [sha1('zq-own'), await filterOf(['zq-own', sha1(STRONG)])]
  for (const [flags, input, status] of [
    [[], sha1('12345678'), 1],
    [['--filter', filter], hash.toLowerCase(), 1],
    [['--filter', filter], sha1(STRONG), 1],
    [['--filter', filter], [...numbered(STRONG, 20), hash].join('\n'), 1],
    [['--filter', await weakFilter], sha1('12345678'), 1],
    [['--filter', await weakFilter], WEAK, 1],
    [['--filter', filter, '--format', 'plain'], hash, 0],
    [[], `bob:${WEAK}`, 2],
  ]) {
    t.is((await command(['check', ...flags], input)).status, status, input)
  }
  t.regex((await command(['check'], `\ufeff${WEAK}\r\n`)).stderr, /not looked up as a hash.*--hash ntlm/)
  t.notRegex((await command(['check', '--filter', await weakFilter], GOOD)).stderr, /not looked up/)
})

/** A range API that has seen `hashes` 7 times each. */
async function mockApi(t, hashes) {
  const seen = { urls: [], inFlight: 0, mostInFlight: 0 }
  const api = rangeApi(({ req, res, text }) => {
    const [prefix, digits] = [req.url.slice(7, 12), req.url.endsWith('ntlm') ? 32 : 40]
    const own = hashes.filter((hash) => hash.length === digits && hash.toUpperCase().startsWith(prefix))
    seen.urls.push(req.url)
    seen.mostInFlight = Math.max(seen.mostInFlight, ++seen.inFlight)
    return sleep(5).then(() => {
      seen.inFlight--
      send(res, [...own.map((hash) => `${hash.slice(5).toUpperCase()}:7`), text].join('\r\n'))
    })
  })
  return { seen, flags: ['--online', '--api-url', await serve(t, api)] }
}

test('--online asks about what is not refused as leaked already, a few at a time', async (t) => {
  const { seen, flags } = await mockApi(t, [sha1(STRONG), sha1('Summer2026!')])
  const input = ['12345678', `${STRONG}\t`, 'Summer2026!', ...numbered(`${STRONG}-`, 300)].join('\n')
  t.like(await command(['check', '--quiet', ...flags], input), {
    status: 1,
    stdout: 'line 1: leaked\nline 2: leaked (seen 7 times)\nline 3: leaked (seen 7 times)\n',
  })
  t.false(seen.urls.includes(`/range/${sha1('12345678').slice(0, 5)}`))
  t.true(seen.mostInFlight <= 32 && seen.urls.every((url) => /^\/range\/[\dA-F]{5}$/.test(url)))
  t.like(await command(['check', '--threshold', '8', '--no-builtin', ...flags], STRONG), {
    status: 0,
    stdout: 'line 1: ok (seen 7 times)\n',
  })
})

test('--online audits hashes of both kinds', async (t) => {
  const { flags } = await mockApi(t, [sha1(STRONG), WEAK])
  t.like(await command(['check', '--hashes', ...flags], [`ann:${WEAK}`, `bo:${GOOD}`, sha1(STRONG)].join('\n')), {
    status: 1,
    stdout: 'line 1: ann: leaked (seen 7 times)\nline 2: bo: ok\nline 3: leaked (seen 7 times)\n',
  })
})

test('a failed request is an error, and --api-url alone asks nothing', async (t) => {
  const url = await serve(t, (_, res) => res.end('<html>Please sign in</html>'))
  for (const flags of [['--online'], ['--online', '--hashes'], []]) {
    t.like(await command(['check', ...flags, '--api-url', url], sha1(STRONG)), { status: 2, stdout: '' })
  }
})
