'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { gzipSync } = require('node:zlib')
const test = require('ava').default
const { checkPassword, createPasswordChecker } = require('..')
const cases = require('./fixtures/passwords.json')
const { seeded, times } = require('./helpers/random.js')
const { LAYOUTS, SHAPES, walk } = require('./helpers/walks.js')

const [DIGITS, LETTERS] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz']
const passing = (passwords, options) => passwords.filter((password) => checkPassword(password, options).ok)

function expect(t, reason, passwords, options) {
  for (const password of passwords) t.is(checkPassword(password, options).reason ?? 'ok', reason, password)
}

test('nine in ten awful passwords are refused, and no good one', (t) => {
  const awful = Object.values(cases.refuse).flat()
  t.true(passing(awful).length <= awful.length / 10, passing(awful).join('\n'))
  expect(t, 'ok', cases.accept)
})

test('what the hand-made rule gave as examples is still refused', (t) => {
  t.deepEqual(
    passing(['dRaGoN', 'Summer2026!', 'abc123!!', '#1Sunshine!', 'footballq', 'LoveLove', 'P@ssw0rd2027!']),
    [],
  )
})

test('famous passphrases are listed', (t) => {
  expect(t, 'leaked', ['correct horse battery staple', 'CorrectHorseBatteryStaple1!', 'Tr0ub4dor&3'])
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

test('generated passwords are refused within their budgets', (t) => {
  const random = seeded(3)
  const alphanumeric = LETTERS + LETTERS.toUpperCase() + DIGITS
  for (const [length, alphabet, oneIn] of [
    [8, alphanumeric, 2000],
    [10, LETTERS, 5000],
    [12, alphanumeric, 100_000],
    [16, DIGITS, 100_000],
  ]) {
    const characters = [...alphabet]
    const generated = times(400_000, () => random.text(length, characters))
    t.true(generated.length - passing(generated).length < generated.length / oneIn, `${length} of ${alphabet}`)
  }
})

test('context words are cheap pieces', (t) => {
  for (const { context, refuse, accept } of cases.context) {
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
  const [list, model] = ['builtin.sieve', 'model.bin'].map((name) =>
    fs.readFileSync(path.join(__dirname, '../data', name)),
  )
  t.true(list.length < 2_000_000)
  t.true(gzipSync(list).length + gzipSync(model).length < 2_850_000)
})
