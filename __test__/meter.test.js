'use strict'

const test = require('ava').default
const { estimatePassword } = require('..')
const { seeded, times } = require('./helpers/random.js')

const [DIGITS, LETTERS] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz']
const ALPHANUMERIC = LETTERS + LETTERS.toUpperCase() + DIGITS

const bits = (password, options) => Math.log2(estimatePassword(password, options).guesses)
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1]
const piecesOf = (password, options) =>
  estimatePassword(password, options).pieces.map(({ start, end, kind }) => `${kind}:${password.slice(start, end)}`)

test('the commonest passwords take as many guesses as their rank', (t) => {
  const guesses = ['123456', 'password', 'dragon', 'pepperoni', 'Pepperoni2031!'].map((password) => 2 ** bits(password))
  t.is(guesses[0], 1)
  t.true(guesses[1] <= 3 && guesses[2] <= 50, `${guesses}`)
  t.true(guesses.every((count, index) => index === 0 || count > guesses[index - 1]))
})

test('random passwords come out within a twentieth of their entropy', (t) => {
  const random = seeded(1)
  for (const alphabet of [LETTERS, `${DIGITS}abcdef`, ALPHANUMERIC]) {
    for (const length of [8, 16, 32]) {
      const found = median(times(51, () => bits(random.text(length, [...alphabet]))))
      t.true(Math.abs(found / (length * Math.log2(alphabet.length)) - 1) < 0.05, `${length} of ${alphabet}: ${found}`)
    }
  }
})

test('each unrelated word adds about as much as one from a list for dice', (t) => {
  const words = ['trough', 'copied', 'announcer', 'confetti', 'relish', 'jukebox', 'amnesty']
  for (const separator of [' ', '-', '']) {
    for (const count of [4, 5, 6, 7]) {
      const found = bits(words.slice(0, count).join(separator))
      t.true(Math.abs(found / (count * Math.log2(7776)) - 1) < 0.1, `${count} words: ${found}`)
    }
  }
})

test('context and banned words take few guesses', (t) => {
  t.true(bits('Vantreck1987', { context: ['Vantreck'] }) < 15)
  t.true(bits('Vantreck1987', { banned: ['Vantreck'] }) < 15)
  t.true(bits('Vantreck1987') > 25)
})

test('context never raises the guesses', (t) => {
  const random = seeded(4)
  const words = ['Bucka', 'dragon', '1987', '!', 'Summer', 'qwer', ' ', 'fennel']
  for (const password of times(2000, () => random.text(2 + random.below(3), words))) {
    const start = random.below(password.length)
    const context = [password.slice(start, start + 3 + random.below(3))]
    t.true(bits(password, { context }) <= bits(password), `${password} with ${context}`)
  }
})

test('pieces are what they are called', (t) => {
  t.deepEqual(piecesOf('Dragon2031!'), ['word:Dragon', 'date:2031', 'random:!'])
  t.deepEqual(piecesOf('fennel quartz'), ['word:fennel', 'separator: ', 'word:quartz'])
  t.deepEqual(piecesOf('пароль12345'), ['word:пароль', 'sequence:12345'])
  t.deepEqual(piecesOf('dfghjkl%%%%%%'), ['keyboard:dfghjkl', 'repeat:%%%%%%'])
  t.deepEqual(piecesOf('Okafor739205', { context: ['Okafor'] }), ['context:Okafor', 'number:739205'])
  t.deepEqual(piecesOf('this is my new password'), ['phrase:this is my new password'])
})

test('random text is seldom said to hold words', (t) => {
  const random = seeded(2)
  for (const alphabet of [LETTERS, ALPHANUMERIC]) {
    const pieces = times(1000, () => estimatePassword(random.text(16, [...alphabet])).pieces)
    t.true(pieces.filter((found) => found.some(({ kind }) => kind === 'word' || kind === 'phrase')).length < 50)
  }
})

test('any text has finite guesses, and pieces that cover it', (t) => {
  const random = seeded(3)
  const alphabets = ['01', 'the -.', 'a1!|@A', 'ßæ가각ᄀя密🔑👨\u0301', 'may 12,月日', ALPHANUMERIC]
  for (let round = 0; round < 3000; round++) {
    const unit = random.text(1 + random.below(12), [...random.pick(alphabets)])
    const password = `x${unit.repeat(random.pick([1, 2, 300]))}${random.text(random.pick([1, 9, 400]))}`
    const { guesses, pieces } = estimatePassword(password, { context: [unit] })
    const isCovered = pieces.every(({ start, end }, index) => start === (pieces[index - 1]?.end ?? 0) && start < end)
    if (!(guesses >= 1 && guesses < Infinity && isCovered && pieces.at(-1).end === password.length)) t.fail(password)
  }
  t.pass()
})
