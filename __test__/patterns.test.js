'use strict'

const test = require('ava').default
const { checkPassword } = require('..')
const cases = require('./fixtures/guessable.json')
const { seeded, times } = require('./helpers/random.js')
const { LAYOUTS, SHAPES, walk } = require('./helpers/walks.js')

const passing = (passwords) => passwords.filter((password) => checkPassword(password).ok)

/** `expected` is a pattern, another reason or 'ok'. What the built-in list holds is refused as leaked instead. */
function expect(t, expected, passwords, options) {
  const found = passwords.map((password) => {
    const { pattern, reason } = checkPassword(password, options)
    return [password, pattern ?? reason ?? 'ok']
  })
  t.deepEqual(
    found.filter(([, verdict]) => verdict !== expected && (verdict !== 'leaked' || expected === 'ok')),
    [],
  )
}

test('the model-labelled walks and patterns are refused', (t) => {
  t.deepEqual(passing([...cases.refuse.keyboards, ...cases.refuse.patterns]), [])
})

test('nine in ten walks are refused on each layout, with and without separators', (t) => {
  const random = seeded(1)
  for (const layout of LAYOUTS) {
    for (const separator of ['', ' ', '-']) {
      const shapeAndShift = () => ({ shape: random.pick(SHAPES), shift: random.below(2) === 0 })
      const passed = passing(times(500, () => walk(random, { layout, separator, ...shapeAndShift() })))
      // A hyphen is also a key, which makes some walks ambiguous.
      t.true(
        passed.length <= (separator === '-' ? 75 : 50),
        `${passed.length} on ${layout}: ${passed.slice(0, 5).join('   ')}`,
      )
    }
  }
})

test('rows of keys are known in other scripts', (t) => {
  expect(t, 'sequence', ['ασδφγηξκλζχψ', 'ضصثقفغعهخح', 'שדגכעיחלךף', 'たていすかんなにらせ', 'ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ'])
  expect(t, 'sequence', ['!"№;%:?*()_+', 'q-w-e-r-t-y-u-i', 'uiopasdfghjklzxcv'])
})

test('alphabets, numbers and names in order are sequences', (t) => {
  expect(t, 'sequence', ['アイウエオカキクケコサシ', '가나다라마바사아자', '甲乙丙丁戊己庚辛', 'abcçdefgğhıijk'])
  expect(t, 'sequence', ['c.d.e.f.g.h.i.j', '7 8 9 10 11 12 13', '15202530354045', '2024-2025-2026-2027'])
  expect(t, 'sequence', [
    'FebMarAprMayJunJul',
    'montag, dienstag, mittwoch',
    'средачетвергпятница',
    '星期一星期二星期三',
  ])
  expect(t, 'sequence', ['three four five six seven', 'unodostrescuatrocincoseis'])
})

test('a repeat is refused at any length, with or without separators', (t) => {
  const units = ['abcdefghijklmnopqrstuvwxyz', '1234567890', 'Dragon', '密码', '👍🏽', '❤️', '🇩🇪', '👨‍👩‍👧‍👦']
  for (const separator of ['', '-', ', ']) {
    const repeats = units.flatMap((unit) => [3, 11, 24, 130].map((count) => times(count, () => unit).join(separator)))
    t.deepEqual(passing(repeats), [])
  }
  expect(t, 'repeat', ['passwordpasswordpassword', 'pass1pass2pass3pass4', 'zzzzkkkkmmmm'])
})

test('a date may have words or signs, anywhere in a password', (t) => {
  expect(t, 'date', [
    'Friday 13th June 2025',
    '3 października 1991',
    '1990년 1월 15일',
    '2001年9月3号',
    '14 juillet 1789',
  ])
  expect(t, 'date', ['2027-01-04T12:00:00Z', '1990-01-15 14:35', '平成2年1月15日', '令和元年5月1日'])
  expect(t, 'date', ['15 января 1990 года', '3 maja 1991 roku'])
  t.deepEqual(passing(['love15March1990', '#23 Aralık 1987', '1990年1月15日abc']), [])
})

test("a refusal's pattern is true of it", (t) => {
  expect(t, 'decorated', ['пароль12345', 'Dragon2031!'])
  expect(t, 'words', ['monkeydragon77', 'purple tiger'])
  expect(t, 'number', ['+49 171 3920584', '73920584617', '(11) 97392-0584'])
  expect(t, 'short', ['^Q~z|', 'xq7zk2v'])
  expect(t, 'predictable', ['Kazubu27!'], { minGuesses: 1e14 })
})

test('the context is known with a slip, backwards and in Punycode', (t) => {
  for (const { context, refuse, accept } of cases.context) {
    expect(t, 'context', refuse, { context })
    expect(t, 'ok', accept, { context })
  }
  const slips = ['Vantrek1987!', 'Vnatreck#1', 'vanttreck12', 'Vantrwck!', 'antreck12', 'kcertnaV99']
  expect(t, 'context', slips, { context: ['Marisol Vantreck'], variations: false })
  expect(t, 'ok', ['anne1987', 'Vnatrek#1'], { context: ['Anna Vantreck'], variations: false })
})

test("a mail provider's name is personal only as part of the address", (t) => {
  const options = { context: ['hans@outlook.com', 'hans@zorblax.de'], variations: false }
  expect(t, 'ok', ['Outlook#2931', 'kooltuo#2931'], options)
  expect(t, 'context', ['hans@outlook.com1', 'Zorblax#2931'], options)
  expect(t, 'context', ['Outlook#2931'], { context: ['Outlook'], variations: false })
})

test('an entry of the context may hold any character', (t) => {
  for (const entry of ['Wren (Okafor)', '"Wren" <okafor@x.io>', '🔑Okafor🔑', 'Wren\nOkafor', 'Wren、Okafor']) {
    expect(t, 'context', ['Okafor#2931'], { context: [entry, '\n'.repeat(256), 'xn--9999999999'] })
  }
})
