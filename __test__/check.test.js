'use strict'

const diagnostics = require('node:diagnostics_channel')
const test = require('ava').default
const { BreachFilter, PasswordBloomFilter, checkPassword, checkPasswordAsync, createPasswordChecker } = require('..')
const { build, filterOf, largeFilterOf, numbered, renameOver, runScript, write } = require('./helpers/files.js')
const { seeded, times } = require('./helpers/random.js')

const INVALID = { code: 'LEAKSIEVE_INVALID_ARGUMENT' }
const STRONG = 'plum-orbit-canvas-thistle'

/** Asserts that both functions give `expected`, a reason or 'ok', for each password. */
async function expect(t, expected, passwords, options) {
  for (const password of passwords) {
    const verdict = checkPassword(password, options)
    t.is(verdict.reason ?? 'ok', expected, typeof password === 'string' ? password : undefined)
    t.deepEqual(await checkPasswordAsync(password, options), verdict)
  }
}

test('only a string of 1 to 4,096 characters is valid', async (t) => {
  const hostile = new Proxy({}, { get: () => t.fail('the value was touched') })
  const values = [
    undefined,
    null,
    '',
    12345678,
    [STRONG],
    hostile,
    Buffer.from(STRONG),
    Symbol('x'),
    1n,
    new String(STRONG),
  ]
  await expect(t, 'invalid', [...values, 'x'.repeat(4097), '🔑'.repeat(4097), 'x'.repeat(1e8)])
  await expect(t, 'ok', ['x'.repeat(4096), '🔑'.repeat(4096), '\ufdfa'.repeat(4096), 'a\ud800\0İẞ'], {
    variations: false,
  })
})

test('a listed password is leaked, as typed or normalised', async (t) => {
  await expect(t, 'leaked', ['12345678', 'password', 'ｐａｓｓｗｏｒｄ', 'йцукен'.normalize('NFD')])
  const [composed, decomposed] = ['ﬁ-café-zq', 'naïve-zq'.normalize('NFD')]
  const filter = BreachFilter.open(await filterOf([composed, decomposed]))
  await expect(t, 'leaked', [composed, composed.normalize('NFD'), decomposed, decomposed.normalize('NFC')], { filter })
})

test('no stray character hides a weak password', async (t) => {
  const hide = (password) => [
    ...['\r\n', '\t', '\0\0', '\ud800', ' '.repeat(40), '\u00a0\u3000', '\ufe0f\u{e0041}'].map((end) => password + end),
    ...['\u200b', '\u00ad', '\u2060\u202e', '\x1b', '\u2800\u2028'].map(
      (stray) => password.slice(0, 4) + stray + password.slice(4),
    ),
    `\ufeff  ${[...password].join('\u200d')} `,
  ]
  await expect(t, 'leaked', [
    ...hide('password'),
    ...hide('1qaz2wsx'),
    ...hide('ｐａｓｓｗｏｒｄ'),
    'password\0k7#Vq2m-Rw9x',
  ])
  await expect(t, 'variation', hide('Dragon2031!'))
  await expect(t, 'context', hide('Zorblax2031!'), { context: 'Zorblax' })
  await expect(t, 'short', hide('k7#Vq2m-Rw9x'), { minLength: 13 })
  await expect(t, 'ok', hide(STRONG))
  const filter = BreachFilter.open(await filterOf(['zq-👩\u200d🚀-k7#Vq2m']))
  await expect(t, 'leaked', [' zq-👩\u200d🚀-k7#Vq2m\n'], { filter })
})

test('a decorated entry is a variation', async (t) => {
  const variations = [
    'Password123!',
    'admin@2024',
    'Summer2026!',
    'P@ssw0rd2027!',
    'dRaGoN',
    '#1Sunshine!',
    'footballq',
    'ПАРОЛЬ2027',
    'liverpool310199',
  ]
  await expect(t, 'variation', variations)
  await expect(t, 'ok', variations, { variations: false })
  await expect(t, 'ok', ['mySecurePass!', 'my password is a tidal oboe', 'xkq-password-vzw', 'password!5839205'])
})

test('generated passwords pass', (t) => {
  const random = seeded(1)
  t.true(times(300_000, () => random.text(16)).filter((password) => !checkPassword(password).ok).length <= 3)
})

test('filters add to the built-in list, unless it is left out', async (t) => {
  const bloom = new PasswordBloomFilter(1000)
  bloom.add('in-the-bloom-filter')
  const filter = [bloom, BreachFilter.open(await largeFilterOf('zq-stored-'))]
  await expect(t, 'leaked', ['in-the-bloom-filter', 'zq-stored-7', 'password'], { filter })
  await expect(t, 'ok', ['password', 'Summer2026!', 'In-the-bloom-filter1'], { filter, builtin: false })
  filter[1].close()
  t.throws(() => checkPassword(STRONG, { filter }), { code: 'LEAKSIEVE_CLOSED' })
  await t.throwsAsync(checkPasswordAsync(STRONG, { filter }), { code: 'LEAKSIEVE_CLOSED' })
})

test('a password made from a context word is refused', async (t) => {
  const context = ['Zorblax Labs', 'Wren.Okafor+shop@example.com', 'qzv', 'Åsa-Lúcia', undefined, 7, {}, '']
  const made = [
    'zorblax labs',
    'ZorblaxLabs2027!',
    'Z0rbl@xL@bs',
    'wren.okafor1',
    '1WrenOkafor!',
    'wren.okafor+shop@example.com',
    'Qzv#2027',
    'ÅSALÚCIA99'.normalize('NFD'),
  ]
  await expect(t, 'context', made, { context })
  await expect(t, 'context', ['zorblax1'], { context: 'Zorblax', builtin: false })
  await expect(t, 'ok', [STRONG, 'i once worked at zorblax labs'], { context })
})

test('confirm is asked only about a hit, and a no leaves the other checks', async (t) => {
  const filter = BreachFilter.open(await filterOf(['false-alarm-zq', 'Summer2026!']))
  const asked = []
  const answering = (answer) => ({
    filter: [filter, filter],
    confirm: async (password) => (asked.push(password), answer),
  })
  t.true((await checkPasswordAsync(STRONG, answering(true))).ok)
  t.is((await checkPasswordAsync('false-alarm-zq', answering(true))).reason, 'leaked')
  t.true((await checkPasswordAsync('false-alarm-zq', answering(false))).ok)
  t.is((await checkPasswordAsync('Summer2026!', answering(false))).reason, 'variation')
  t.deepEqual(asked, ['false-alarm-zq', 'false-alarm-zq', 'Summer2026!'])

  await t.throwsAsync(checkPasswordAsync('password', answering(undefined)), INVALID)
  const failure = new Error('the database is down')
  await t.throwsAsync(checkPasswordAsync('password', { confirm: () => Promise.reject(failure) }), { is: failure })
  t.throws(() => checkPassword(STRONG, answering(true)), { ...INVALID, message: /checkPasswordAsync/ })
})

test('options that would weaken the check unnoticed throw', (t) => {
  for (const options of [
    { filters: [] },
    { builtin: 'false' },
    { filter: null },
    { filter: 'hibp.sieve' },
    { filter: Promise.resolve() },
    { filter: undefined, builtin: false },
    { filter: [], builtin: false },
    { builtin: false },
    { builtin: false, context: null },
    { builtin: false, banned: [' '] },
    { previous: Buffer.from(STRONG) },
    { banned: 'vexholm' },
    { banned: [5] },
    { threshold: 10 },
    { minLength: '15' },
    { minLength: 1.5 },
    { minGuesses: NaN },
    { minGuesses: 1e12, variations: false },
    { context: () => 'acme' },
    BreachFilter.builtin(),
    new PasswordBloomFilter(10),
    null,
  ]) {
    t.throws(() => checkPassword(STRONG, options), INVALID)
    t.throws(() => createPasswordChecker(options), INVALID)
  }
})

test('a threshold that a filter cannot honour is refused, at the start and at a reload', async (t) => {
  const list = write('list.txt', [...numbered('200 common', 9), ...numbered('5 rare', 2)].join('\n'))
  const from = (minCount) => build(list, { format: 'counted', counts: true, minCount })
  const [file, cut] = [await from(1), await from(100)]
  const filter = BreachFilter.open(cut)
  t.throws(() => checkPassword(STRONG, { filter, threshold: 99 }), { ...INVALID, message: /threshold: 100/ })
  await expect(t, 'ok', [STRONG], { filter, threshold: 100 })
  await expect(t, 'ok', [STRONG], { filter })

  const errors = []
  const live = BreachFilter.open(file, { onError: ({ code }) => errors.push(code) })
  const { check } = createPasswordChecker({ filter: live, threshold: 5 })
  renameOver(cut, file)
  live.reload()
  t.deepEqual([errors, check('rare1').count], [['LEAKSIEVE_WOULD_LOSE_DATA'], 5])
})

for (const [engine, flags] of Object.entries({ 'the addon': [], WebAssembly: ['--no-addons'] })) {
  test(`with ${engine}, memory stays flat however the options change`, async (t) => {
    const { stdout } = await runScript(
      `const { checkPassword } = require('./')
      function after(rounds) {
        for (let round = 0; round < rounds; round++) {
          checkPassword('Vexholm1!', { banned: ['vexholm'] })
          checkPassword('Vexholm1!', { banned: ['word' + round], locale: 'x-' + round })
          checkPassword('Vexholm1!', { minLength: round % 7, variations: round % 2 === 0 })
        }
        gc()
        return process.memoryUsage.rss()
      }
      console.log(-after(10_000) + after(30_000))`,
      ['--expose-gc', '--max-semi-space-size=1', ...flags],
    )
    t.true(Number.parseInt(stdout) < 25e6, stdout)
  })
}

test('a check that waits keeps its options while others come and go', async (t) => {
  const waiting = checkPasswordAsync('password', { confirm: async () => false, banned: ['password'] })
  times(20, (minLength) => checkPassword(STRONG, { minLength }))
  t.is((await waiting).reason, 'banned')
})

test('options are read as they are at each call', async (t) => {
  const [first, second] = await Promise.all(
    ['first', STRONG].map(async (entry) => BreachFilter.open(await filterOf([entry]))),
  )
  const options = { filter: [first] }
  t.true(checkPassword(STRONG, options).ok)
  options.filter.push(second)
  t.is(checkPassword(STRONG, options).reason, 'leaked')
  t.is(checkPassword(STRONG, Object.create({ filter: second })).reason, 'leaked')
  t.is(checkPassword(STRONG, { filter: first, minLength: 30 }).reason, 'short')

  const banned = new Set(['vexholm']).values()
  await expect(t, 'banned', ['Vexholm1!', 'Vexholm2!'], { banned })
})

test("a call's context adds to the checker's", async (t) => {
  const { check, checkAsync } = createPasswordChecker({ context: 'Zorblax', minLength: 9 })
  for (const password of ['Zorblax2027!', 'Carvalhaes2027!']) {
    t.is(check(password, { context: ['João Carvalhaes'] }).reason, 'context')
  }
  t.like(await checkAsync('k7#Vq2m-'), {
    reason: 'short',
    message: 'This password is too short. Please use at least 9 characters.',
  })
  t.throws(() => check(STRONG, { minLength: 1 }), INVALID)
})

test('no context that a request can bring makes a check throw, or crowds out a name', async (t) => {
  const long = ['x'.repeat(1e6), '\n'.repeat(256), '\0'.repeat(300), '\ufdfa'.repeat(256), '\ud800']
  for (const others of [long, times(255, () => 'y'.repeat(256))]) {
    await expect(t, 'context', ['Zorblax2027!'], { context: [...others, `Zorblax ${'y '.repeat(1e6)}`] })
  }
  await expect(t, 'context', ['Zorblax2027!', 'Vexholm2027!'], { context: 'Zor\u00adblax\nvexholm' })
  const padded = [...times(300, () => ''), `${' '.repeat(300)}Zorblax`]
  for (const context of [padded, { name: 'Zorblax' }, new Set(['Zorblax']).values(), [['Ann', 'Zorblax']]]) {
    await expect(t, 'context', ['Zorblax2027!'], { context })
  }
  for (const value of [...long, times(5000, String), 5, null, true, { length: 1 }, [[]]]) {
    await expect(t, 'ok', [STRONG], { context: value, previous: value, locale: value })
  }
  t.is(
    createPasswordChecker({ context: 'Zorblax' }).check('Zorblax1', { context: times(999, String) }).reason,
    'context',
  )
  t.throws(() => createPasswordChecker({ context: times(257, String) }), { ...INVALID, message: /256 entries.*banned/ })
})

test.serial('each verdict is published to those who listen, without the password', async (t) => {
  const events = []
  const listener = (event) => events.push(event)
  diagnostics.subscribe('leaksieve:verdict', listener)
  checkPassword('12345678')
  await checkPasswordAsync(STRONG, { confirm: () => true })
  diagnostics.unsubscribe('leaksieve:verdict', listener)
  checkPassword(STRONG)
  t.deepEqual(
    events.map((event) => ({ ...event, duration: event.duration > 0 })),
    [
      { ok: false, reason: 'leaked', duration: true },
      { ok: true, reason: undefined, duration: true },
    ],
  )
})
