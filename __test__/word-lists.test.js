'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { wordOf } = require('../scripts/builtin/languages.js')
const { greek, russian, ukrainian } = require('../scripts/builtin/latin.js')
const { PINS } = require('../scripts/builtin/pins.js')
const { mixed, orderedBy } = require('../scripts/builtin/ranking.js')
const { rankWebWords } = require('../scripts/builtin/web-words.js')

test('a word is taken in lower case, without the punctuation around it', (t) => {
  for (const [language, text, word] of [
    ['de', '(Größe),', 'größe'],
    ['en', 'Don’t', "don't"],
    ['tr', 'IŞIK', 'ışık'],
    ['tr', 'İzmir', 'izmir'],
    ['ro', 'şi', 'și'],
    ['el', 'Κόσμος', 'κόσμος'],
    ['el', 'και', 'και'],
    ['ar', 'كِتـاب', 'كتاب'],
    ['ja', 'ﾊﾟｽﾜｰﾄﾞ', 'パスワード'],
  ])
    t.is(wordOf(language, text), word)
})

test('what is no word of the language is left out', (t) => {
  for (const [language, text] of [
    ['sv', 'www.example.se'],
    ['sv', 'mp3'],
    ['sv', 'jaaaaa'],
    ['ru', 'windows'],
    ['uk', 'который'],
    ['el', 'ΚΟΣΜΟΣ'],
  ])
    t.is(wordOf(language, text), '', text)
})

test('a word with more pairs or spellings ranks higher', (t) => {
  const lists = { spellings: ['sällan', 'ofta', 'Ofta', 'och', 'Och,'], pairs: ['och ofta', 'Och sedan'] }
  t.deepEqual(rankWebWords('sv', lists, { ofWord: () => 0 }), ['och', 'ofta', 'sällan'])
})

test('rankings mix by frequency, and keep the words that only one has', (t) => {
  t.deepEqual(
    mixed([
      ['web', 'both'],
      ['film', '', 'both'],
    ]),
    ['both', 'web', 'film'],
  )
  t.deepEqual(orderedBy(['rare', 'second', 'first'], ['first', 'other', 'second']), ['first', 'second', 'rare'])
})

test('other scripts get their usual spellings in Latin letters', (t) => {
  t.deepEqual(russian('любовь'), ['lyubov', 'lubov', 'ljubov'])
  t.true(ukrainian('кохання').includes('kokhannia'))
  t.deepEqual(greek('ψυχή'), ['psyxi', 'psuxh', 'psichi'])
})

test('the notice names each pinned package and its version', (t) => {
  const notice = fs.readFileSync(path.join(__dirname, '../crates/sieve/data/NOTICE.md'), 'utf8')
  for (const [client, specifier] of Object.values(PINS)) {
    const [, name, version] = specifier.match(
      client === 'curl' ? /\.co\/(.+)\/resolve\/(.{7})/ : /^(.+?)(?:@|==?)(.+)$/,
    )
    const family = name.replace(/(?<=^@tesseract\.js-data\/).+/, '*')
    t.true(
      notice.split('\n').some((line) => line.includes(`\`${family}\``) && line.includes(version)),
      specifier,
    )
  }
})
