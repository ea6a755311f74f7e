'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { deflateRawSync, gzipSync } = require('node:zlib')
const test = require('ava').default
const { checkPassword, createPasswordChecker } = require('..')
const careful = require('./fixtures/careful.json')
const cases = require('./fixtures/passwords.json')
const guessable = require('./fixtures/guessable.json')
const { seeded, times } = require('./helpers/random.js')
const { LAYOUTS, SHAPES, walk } = require('./helpers/walks.js')

const LETTERS = 'abcdefghijklmnopqrstuvwxyz'
const passing = (passwords, options) => passwords.filter((password) => checkPassword(password, options).ok)

function expect(t, reason, passwords, options) {
  for (const password of passwords) t.is(checkPassword(password, options).reason ?? 'ok', reason, password)
}

for (const [name, { refuse, accept }] of Object.entries({ awful: cases, guessable })) {
  test(`nine in ten ${name} passwords are refused, and no good one`, (t) => {
    const bad = Object.values(refuse).flat()
    t.true(passing(bad).length <= bad.length / 10, passing(bad).join('\n'))
    expect(t, 'ok', accept)
  })
}

test('at most one in a hundred careful passphrases is refused', (t) => {
  const all = Object.values(careful.accept).flat()
  const refused = all.filter((password) => !checkPassword(password).ok)
  t.true(refused.length <= all.length / 100, refused.join('\n'))
})

test('a common word is refused with capitals, leetspeak or a few characters more', (t) => {
  t.deepEqual(
    passing(['dRaGoN', 'Summer2026!', 'abc123!!', '#1Sunshine!', 'footballq', 'LoveLove', 'P@ssw0rd2027!']),
    [],
  )
})

test('a famous passphrase is called leaked only if a list holds it', (t) => {
  expect(t, 'leaked', ['thequickbrownfox', 'tobeornottobe'])
  expect(t, 'variation', ['correct horse battery staple', 'CorrectHorseBatteryStaple1!', 'Tr0ub4dor&3'])
})

test('a percent sign does not end a known phrase', (t) => {
  for (const password of ['Margaret Thatcher is 110% sexy', 'margaret-thatcher-is-110%-sexy1!']) {
    t.is(checkPassword(password).reason, 'variation', password)
  }
})

test('nine in ten walks of each shape are refused', (t) => {
  const random = seeded(2)
  for (const shape of SHAPES) {
    for (const shift of [false, true]) {
      const passed = passing(times(2000, () => walk(random, { layout: random.pick(LAYOUTS), shape, shift })))
      t.true(passed.length <= 200, `${passed.length} ${shape}: ${passed.slice(0, 5).join(' ')}`)
    }
  }
})

test('context words are cheap pieces', (t) => {
  for (const { context, refuse, accept } of [...cases.context, ...guessable.context]) {
    expect(t, 'context', refuse, { context })
    expect(t, 'ok', accept, { context })
  }
})

test('banned words are cheap pieces', (t) => {
  for (const { banned, refuse, accept } of cases.banned) {
    expect(t, 'banned', refuse, { banned })
    expect(t, 'ok', accept, { banned })
  }
})

test('100,000 banned words are all refused, and leave strong passwords alone', (t) => {
  const random = seeded(4)
  const banned = times(100_000, (index) => random.text(6 + (index % 6), [...LETTERS]))
  const { check } = createPasswordChecker({ banned })
  t.deepEqual(
    banned.filter((word) => check(`${word.toUpperCase()}#27`).ok),
    [],
  )
  t.deepEqual(
    cases.accept.filter((password) => !check(password).ok),
    [],
  )
})

test('minGuesses moves the limit both ways', (t) => {
  expect(t, 'ok', ['Sunshine2027!'], { minGuesses: 1e4 })
  expect(t, 'variation', ['Sunshine2027!'])
  expect(t, 'ok', ['kT9wq2Zp'])
  expect(t, 'variation', ['kT9wq2Zp'], { minGuesses: 1e16 })
  for (const minGuesses of [0, 999, 1e17, NaN, Infinity]) {
    t.throws(() => checkPassword('x', { minGuesses }), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
  }
})

test('the built-in data keeps within its sizes', (t) => {
  const [list, model, lite] = ['builtin.sieve', 'model.bin', 'lite.bin'].map((name) =>
    fs.readFileSync(path.join(__dirname, '../crates/sieve/data', name)),
  )
  t.true(list.length < 2_000_000)
  t.true(gzipSync(list).length + gzipSync(model).length < 6_000_000)
  t.true(deflateRawSync(lite, { level: 9 }).length <= 255_000)
})
