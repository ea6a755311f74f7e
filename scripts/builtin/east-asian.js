'use strict'

// The words of Chinese, Japanese and Korean. Tesseract has no pairs for them, and their scripts have no capitals.

const fs = require('node:fs')
const path = require('node:path')
const { wordOf } = require('./languages.js')
const { add, distinct, mixed, ranked } = require('./ranking.js')

/** @typedef {import('./words.js').Packages} Packages */
/** @typedef {import('./words.js').WordPieces} WordPieces */

/** MeCab's costs are natural logarithms times this, as IPADIC's `dicrc` says. */
const COST_FACTOR = 800
/** The cost given to a word that IPADIC lacks, which is about that of its rare nouns. */
const UNLISTED_COST = 7000
/** How much likelier a word is, as a natural logarithm, if Tesseract saw it on the web. */
const SEEN_ON_THE_WEB = 8

/**
 * Jieba's counts are from the news, so they are mixed with the web's.
 *
 * @param {Packages} packages
 * @param {WordPieces} pieces
 */
function chineseWords(packages, pieces) {
  const lines = packages.read('jieba', 'dict.txt').toString().trim().split('\n')
  const rows = lines.map((line) => line.split(' '))
  const inNews = distinct(ranked(rows.map(([text, count]) => [wordOf('zh', text), Number(count)])))
  return mixed([inNews, ranked(inNews.map((word) => [word, pieces.ofText(word)]))])
}

/**
 * IPADIC's words and names, cheapest first, each with its reading in katakana.
 *
 * @param {Packages} packages
 */
async function readIpadic(packages) {
  const text = await packages.unpack('ipadic', (root) => {
    const folder = path.join(root, 'usr/share/mecab/dic/ipadic')
    const names = fs.readdirSync(folder).filter((name) => name.endsWith('.csv'))
    const files = names.toSorted().map((name) => fs.readFileSync(path.join(folder, name)))
    return new TextDecoder('euc-jp').decode(Buffer.concat(files))
  })
  const rows = text.split('\n').map((line) => line.split(','))
  return rows
    .map((row) => ({ word: wordOf('ja', row[0]), cost: Number(row[3]), isName: row[6] === '人名', reading: row[11] }))
    .filter(({ word }) => word)
    .toSorted((a, b) => a.cost - b.cost)
}

/**
 * @param {{ word: string, cost: number }[]} dictionary Cheapest first.
 * @param {string[]} spellings Tesseract's.
 * @param {WordPieces} pieces
 */
function japaneseWords(dictionary, spellings, pieces) {
  const costs = new Map(dictionary.toReversed().map(({ word, cost }) => [word, cost]))
  const onTheWeb = new Set(spellings.map((text) => wordOf('ja', text)))
  return ranked(
    distinct([...onTheWeb, ...costs.keys()]).map((word) => [
      word,
      pieces.ofText(word) -
        (costs.get(word) ?? UNLISTED_COST) / COST_FACTOR +
        (onTheWeb.has(word) ? SEEN_ON_THE_WEB : 0),
    ]),
  )
}

/**
 * Korean joins particles and endings to a word. The commoner it is, the more of Tesseract's words begin with it.
 *
 * @param {string[]} spellings Tesseract's.
 * @param {WordPieces} pieces
 */
function koreanWords(spellings, pieces) {
  const onTheWeb = spellings.map((text) => wordOf('ko', text))
  /** @type {Map<string, number>} */
  const beginnings = new Map()
  for (const word of onTheWeb) for (let end = 1; end <= word.length; end++) add(beginnings, word.slice(0, end), 1)
  const words = distinct([...onTheWeb, ...pieces.all().map((piece) => wordOf('ko', piece))])
  return mixed([
    ranked(words.map((word) => [word, beginnings.get(word) ?? 0])),
    ranked(words.map((word) => [word, Math.max(pieces.ofWord(word), pieces.ofText(word))])),
  ])
}

module.exports = { chineseWords, japaneseWords, koreanWords, readIpadic }
