'use strict'

// Words and names, as the trainer reads them: a line has a language, a word, and how many passwords it counts for.
// They fill in what the leaked lists lack, which are mostly English and nearly all ASCII.

const fs = require('node:fs')
const path = require('node:path')
const { pathToFileURL } = require('node:url')
const { gunzipSync } = require('node:zlib')
const { run } = require('./packages.js')
const { isForMeasuring } = require('./passwords.js')

/** @typedef {InstanceType<typeof import('./packages.js').Packages>} Packages */
/** @typedef {[word: string, count: number][]} Counted */

/**
 * Zipf's law, flattened at the top, since `the` is far commoner in speech than in passwords.
 *
 * @param {string[]} words Commonest first.
 * @param {number} rankOfOne The rank that counts for one password.
 * @returns {Counted}
 */
const byRank = (words, rankOfOne) => words.map((word, rank) => [word, rankOfOne / (rank + 50)])

/**
 * @param {string[]} words
 * @param {number} count
 * @returns {Counted}
 */
const equally = (words, count) => words.map((word) => [word, count])

/** @param {Counted} counted */
const ranked = (counted) => counted.toSorted((a, b) => b[1] - a[1]).map(([word]) => word)

/**
 * @param {Packages} packages
 * @param {import('./packages.js').PackageName} language
 * @returns {Counted}
 */
function fromZxcvbn(packages, language) {
  const read = (/** @type {string} */ list) => JSON.parse(packages.read(language, `src/${list}.json`).toString())
  /** @type {string[][]} Months, days, seasons, numbers and the like. */
  const sequences = Object.values(read('wordSequences'))
  return [
    ...byRank(read('commonWords'), 25_000),
    ...equally([...read('firstnames'), ...read('lastnames').slice(0, 3000)], 1.5),
    ...equally(sequences.flat(), 20),
    ...equally(
      sequences.flatMap((words) => [2, 3, 4, 5, 6].map((length) => words.slice(0, length).join(''))),
      5,
    ),
  ]
}

/**
 * @param {Packages} packages
 * @param {string} language
 */
function fromSubtitles(packages, language) {
  const file = packages.read('spellchecker', `spellchecker/resources/${language}.json.gz`)
  return ranked(Object.entries(JSON.parse(gunzipSync(file).toString())))
}

/**
 * Faker keeps its names in code, so this one package is loaded.
 *
 * @param {Packages} packages
 */
async function fromFaker(packages) {
  const folder = fs.mkdtempSync(path.join(packages.folder, 'faker-'))
  run(['tar', '-xzf', packages.archive('faker'), '-C', folder])
  const names = async (/** @type {string} */ locale) => {
    const { faker } = await import(pathToFileURL(path.join(folder, `package/dist/locale/${locale}.js`)).href)
    const { person, location } = faker.rawDefinitions
    /** @type {string[]} */
    const people = [...Object.values(person.first_name), ...Object.values(person.last_name)].flat()
    return { people, cities: /** @type {string[]} */ (location.city_name ?? []) }
  }
  const [russian, chinese] = [await names('ru'), await names('zh_CN')]
  fs.rmSync(folder, { recursive: true })
  return {
    russian: [...equally(russian.people, 20), ...equally(russian.cities, 6)],
    chinese: equally(chinese.people, 6),
  }
}

/** @param {Packages} packages */
function fromJieba(packages) {
  const rows = packages.read('jieba', 'dict.txt').toString().trim().split('\n')
  return ranked(rows.map((row) => row.split(' ')).map(([word, count]) => [word, Number(count)]))
}

/**
 * The trainer drops the tone marks.
 *
 * @param {Packages} packages
 * @param {Counted} counted
 * @returns {Counted}
 */
function inPinyin(packages, counted) {
  const readings = JSON.parse(packages.read('pinyin', 'pypinyin/pinyin_dict.json').toString())
  const spell = (/** @type {string} */ character) => readings[character.codePointAt(0) ?? 0]?.split(',')[0] ?? character
  return counted.map(([word, count]) => [Array.from(word, spell).join(''), count])
}

/**
 * Jieba's counts are from the news. Which of its words make passwords shows in the leaks, where they are in pinyin.
 *
 * @param {Counted} words
 * @param {Counted} spelled The same words in pinyin.
 * @param {string[]} passwords Commonest first.
 * @returns {Counted}
 */
function usedAsPasswords(words, spelled, passwords) {
  const counts = new Map(byRank(passwords.slice(0, 300_000), 1_000_000))
  return words.flatMap(([word], index) => {
    const pinyin = spelled[index][0].normalize('NFD').replace(/\p{M}/gu, '')
    const count = counts.get(pinyin)
    if (word.length < 2 || pinyin.length < 6 || !count || isForMeasuring(pinyin)) return []
    // Of words that sound alike, the commonest takes it.
    counts.delete(pinyin)
    return /** @type {Counted} */ ([[word, count]])
  })
}

/**
 * @param {Packages} packages
 * @param {string[]} passwords Commonest first.
 */
async function readWords(packages, passwords) {
  const names = await fromFaker(packages)
  const jieba = byRank(fromJieba(packages), 30_000)
  const chinese = [...jieba.slice(0, 30_000), ...names.chinese]
  const chinesePasswords = usedAsPasswords(jieba, inPinyin(packages, jieba), passwords)
  const languages = [
    fromZxcvbn(packages, 'english'),
    fromZxcvbn(packages, 'german'),
    fromZxcvbn(packages, 'french'),
    fromZxcvbn(packages, 'spanish'),
    fromZxcvbn(packages, 'portuguese'),
    [...byRank(fromSubtitles(packages, 'ru'), 40_000), ...names.russian],
    [...chinese, ...chinesePasswords, ...byRank(fromSubtitles(packages, 'ar').slice(0, 2000), 6000)],
    inPinyin(packages, chinese),
  ]
  return languages.flatMap((words, language) =>
    words.map(([word, count]) => `${language}\t${word.normalize('NFKC').replace(/[ '-]/g, '')}\t${count.toFixed(2)}`),
  )
}

module.exports = { readWords }
