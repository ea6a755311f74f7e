'use strict'

// The score, the advice, their languages and the old password.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { passwords: realPasswords } = require('zxcvbn/lib/frequency_lists')
const leaksieve = require('..')
const { previous: previousCases } = require('./fixtures/guessable.json')
const { ROOT, build, write } = require('./helpers/files.js')
const { seeded, times } = require('./helpers/random.js')

const { BreachFilter, checkPassword, createPasswordChecker, estimatePassword, estimatePasswordAsync } = leaksieve
const INVALID = { code: 'LEAKSIEVE_INVALID_ARGUMENT' }
const STRONG = 'plum-orbit-canvas-thistle'
const LOCALES = fs.readdirSync(path.join(ROOT, 'crates/sieve/locales')).map((name) => path.parse(name).name)
const PARTS =
  'Summer love 2027 ! qwer пароль é e\u0301 ﬁ ｐ 🔑 \ud800 \u200b \t Zorblax vexholm aaa 密码 비밀 ㅁㄴ \ufdfa'.split(
    ' ',
  )

const keysOf = (strength) => strength.advice.map(({ key }) => key)

function mixedPasswords(count) {
  const random = seeded(2)
  return times(count, () => random.text(random.below(6), [...PARTS, ' ']) + random.text(random.below(9)))
}

const counted = build(write('list.txt', '1 a-k7#Vq2m-Rw9x\n1000 b-k7#Vq2m-Rw9x\n9000000 c-k7#Vq2m-Rw9x\n'), {
  format: 'counted',
  counts: true,
}).then(BreachFilter.open)

test('under every option, the score agrees with the verdict and the pieces cover the password', async (t) => {
  const passwords = [...mixedPasswords(3000), 'a-k7#Vq2m-Rw9x', 'b-k7#Vq2m-Rw9x', STRONG, 'x'.repeat(4096)]
  for (const options of [
    {},
    { variations: false },
    { minGuesses: 1e3 },
    { minGuesses: 1e16, minLength: 15 },
    { context: ['Zorblax'], banned: ['vexholm'], previous: 'Summerlove2027' },
    { filter: await counted, threshold: 10 },
    { filter: await counted, builtin: false },
  ]) {
    const wrong = passwords.filter((password) => {
      const { verdict, score, guesses, pieces, advice } = estimatePassword(password, options)
      const covered = pieces.map(({ start, end }) => password.slice(start, end)).join('')
      return !(
        JSON.stringify(verdict) === JSON.stringify(checkPassword(password, options)) &&
        score >= 3 === verdict.ok &&
        (verdict.reason !== 'leaked' || score <= 1) &&
        Number.isFinite(guesses) &&
        guesses >= 1 &&
        (covered === password || /^[\s\u200b\ud800]*$/.test(password)) &&
        (verdict.ok || advice[0].text === verdict.message)
      )
    })
    t.deepEqual(wrong, [])
  }
})

test('WebAssembly and the asynchronous call give the same estimates', async (t) => {
  const web = await import('leaksieve/web')
  const options = { context: 'Zorblax', locale: 'el', previous: 'qwerqwer2027' }
  for (const password of mixedPasswords(2000)) {
    const expected = JSON.stringify(estimatePassword(password, options))
    t.is(JSON.stringify(web.estimatePassword(password, options)), expected)
    t.is(JSON.stringify(await estimatePasswordAsync(password, { ...options, confirm: () => true })), expected)
  }
})

test('what is not a password scores 0, and is told why', (t) => {
  for (const password of [undefined, null, 5, '', ' \u200b\u3000\t']) {
    t.like(estimatePassword(password), { verdict: { reason: 'invalid' }, score: 0, guesses: 1, pieces: [] })
  }
  for (const length of [4097, 5000, 1e7]) t.regex(checkPassword('x'.repeat(length)).message, /too long.*4,096/)
})

test("a leaked password's guesses follow its rank or its count", async (t) => {
  const options = { filter: await counted, threshold: 10 }
  const [rare, common, commonest] = ['a', 'b', 'c'].map((start) => estimatePassword(`${start}-k7#Vq2m-Rw9x`, options))
  t.true(rare.guesses > common.guesses && common.guesses > commonest.guesses)
  t.deepEqual([rare.score, common.score, commonest.score], [3, 1, 0])
  t.deepEqual(keysOf(rare), ['seen'])
  t.true(estimatePassword('123456').guesses < estimatePassword('sunshine1').guesses)
})

test('a password that is only too short is told so, and nothing else', (t) => {
  const strength = estimatePassword('k7#Vq2m-Rw9x', { minLength: 15 })
  t.deepEqual([strength.score, keysOf(strength)], [2, ['short', 'advice.words']])
  t.is(strength.guesses, estimatePassword('k7#Vq2m-Rw9x').guesses)
  t.is(keysOf(estimatePassword('k7#Vq2m-Rw9x    ', { minLength: 15 }))[0], 'short.padded')
})

test('offsets are into the string that was given, and the result holds none of it', (t) => {
  const password = ' 🔑 Ｚｏｒｂ\u00adlax+qwertyuiop+1987\n'
  const strength = estimatePassword(password, { context: 'Zorblax', previous: 'Vexholm' })
  const textOf = (kind) =>
    strength.pieces.filter((piece) => piece.kind === kind).map((piece) => password.slice(piece.start, piece.end))
  t.deepEqual([textOf('context'), textOf('date')], [['Ｚｏｒｂ\u00adlax'], ['1987\n']])
  t.notRegex(JSON.stringify(strength), /zorb|qwert|vexholm|🔑/i)
})

test('following the advice works on refused real passwords', (t) => {
  const random = seeded(3)
  const nouns =
    'anchor badger candle dune easel fjord gravel hammock igloo jigsaw kettle lantern mitten nutmeg otter pulley quilt radish saddle tulip umpire violin walrus yarn zipper'.split(
      ' ',
    )
  const fourWords = () =>
    nouns
      .toSorted(() => random.below(3) - 1)
      .slice(0, 4)
      .join(' ')
  const failures = realPasswords.slice(0, 10_000).filter((password) => {
    const { verdict, advice } = estimatePassword(password, { minLength: 8 })
    if (verdict.ok) return false
    const leadsToWords = /four or more unrelated words/.test(advice.at(-1).text)
    const candidates = [fourWords(), `${password} ${fourWords()}`]
    return !leadsToWords || candidates.some((candidate) => !checkPassword(candidate, { minLength: 8 }).ok)
  })
  t.deepEqual(failures, [])
})

test('each of the 25 languages has its own sentences, and any other locale falls back', (t) => {
  const messageIn = (locale, options) => checkPassword('k7#Vq2m', { locale, minLength: 12, ...options }).message
  t.is(new Set(LOCALES.map((locale) => messageIn(locale))).size, 25)
  t.true(LOCALES.every((locale) => messageIn(locale).includes('12')))
  for (const locale of ['de-AT', 'DE_ch', 'th, de;q=0.9, en;q=0.8']) t.is(messageIn(locale), messageIn('de'))
  for (const locale of [undefined, 'th', '*', '', 'constructor', '../de']) t.is(messageIn(locale), messageIn('en'))

  const { check, estimate } = createPasswordChecker({ locale: 'fr', minLength: 12 })
  t.is(check('k7#Vq2m', { locale: 'th' }).message, messageIn('fr'))
  t.is(estimate('k7#Vq2m', { locale: 'ja' }).advice[0].text, messageIn('ja'))
})

test('messages replaces sentences by key, and the manual lists every key', (t) => {
  const messages = { short: 'Use "{minLength}"\\\n<b>', 'advice.words': 'Words!' }
  const { verdict, advice } = estimatePassword('k7#', { minLength: 9, locale: 'de', messages })
  t.deepEqual([verdict.message, advice[1].text], ['Use "9"\\\n<b>', 'Words!'])
  messages.short = 'Changed'
  t.is(checkPassword('k7#', { minLength: 9, messages }).message, 'Changed')
  t.throws(() => checkPassword(STRONG, { messages: { shrot: '' } }), { ...INVALID, message: /"shrot".*short/ })
  for (const wrong of [{ short: 5 }, 'short', ['short'], null, Promise.resolve({})]) {
    t.throws(() => checkPassword(STRONG, { messages: wrong }), INVALID)
  }
  const [english, manual] = ['crates/sieve/locales/en.txt', 'docs/messages.md'].map((file) =>
    fs.readFileSync(path.join(ROOT, file), 'utf8'),
  )
  for (const key of english.match(/^[^=\n]+(?==)/gm)) t.true(manual.includes(`\`${key}\``), key)
  t.notRegex(english, /symbol|digit|capital|special/i)
})

test('the old password is refused, and so is a small edit, reordering or extension of it', (t) => {
  for (const { previous, refuse, accept } of [
    ...previousCases,
    {
      previous: 'k7#Vq2m-R',
      refuse: ['k8#Vq3m-R', 'R-m2qV#7k', 'Vk-R72#mq', 'K7#vQ2M-r ', 'k7#Vq2m-R-January-2027', 'k7#Vq2m-Rk7#Vq2m-R'],
      accept: ['k7#Vq2m-R tidal oboe fennel quartz', 'x4!Pz8w+T'],
    },
    {
      previous: 'Žirafa čte noviny ve vaně',
      refuse: ['zirafa-cte-noviny-ve-vane2', 'Z1r4f4 ct3 n0v1ny v3 v4n3'],
      accept: [],
    },
    {
      previous: '灯台が青い傘を三本食べた',
      refuse: ['灯台が赤い傘を四本食べた'],
      accept: ['冷蔵庫の奥で麒麟が将棋を指す'],
    },
    { previous: 'oak-elm-fig-yew-ash', refuse: ['yew fig ash oak elm', 'ash.yew.fig.elm.oak2027'], accept: [] },
    { previous: 'xK9#mQ2$vL', refuse: ['vL2$mQ9#xK1', 'x-K-9-#-m-Q-2-$-v-L', 'xK9#mQ2$vL-plum-orbit'], accept: [] },
    { previous: 'tidal-oboe-fennel-quartz7', refuse: ['71d41-0b03-f3nn31-qu4r7z7'], accept: [] },
    { previous: 'a', refuse: [], accept: [STRONG] },
  ]) {
    for (const password of refuse) t.is(checkPassword(password, { previous }).reason, 'previous', password)
    for (const password of accept) t.true(checkPassword(password, { previous }).ok, password)
  }
  t.is(createPasswordChecker({ previous: STRONG, variations: false }).check(STRONG).reason, 'previous')
  t.is(estimatePassword(`${STRONG}2`, { previous: STRONG }).score, 1)
})

test('a generated password is not taken for an unrelated old one, and its edit is, at any length', (t) => {
  const random = seeded(4)
  for (const alphabet of ['0123456789', '0123456789abcdef', 'abcdefghijklmnopqrstuvwxyz']) {
    for (const length of [20, 64, 65, 500, 4096]) {
      const pairs = times(200, () => times(2, () => random.text(length, alphabet)))
      const isClose = (password, previous) => checkPassword(password, { previous }).reason === 'previous'
      t.is(pairs.filter(([password, previous]) => isClose(password, previous)).length, 0, `${alphabet} ${length}`)
      t.true(pairs.every(([password]) => isClose(`${password.slice(9)}!${password.slice(0, 8)}`, password)))
    }
  }
})
