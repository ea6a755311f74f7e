'use strict'

// The words of Japanese, from MeCab's dictionary IPADIC and from Tesseract's list.

const fs = require('node:fs')
const path = require('node:path')
const { wordOf } = require('./languages.js')
const { distinct, mixed, ranked } = require('./ranking.js')

/** IPADIC's costs are natural logarithms times this, as its `dicrc` says. */
const COST_FACTOR = 800
/** The cost given to a word that IPADIC lacks, which is about that of its rare nouns. */
const UNLISTED_COST = 7000
/** How much likelier a word is, as a natural logarithm, if Tesseract saw it on the web. */
const SEEN_ON_THE_WEB = 8

/**
 * IPADIC's words and names, cheapest first, each as it is written in katakana and as it sounds.
 *
 * @param {import('./words.js').Packages} packages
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
    .map((row) => ({
      word: wordOf('ja', row[0]),
      cost: Number(row[3]),
      isName: row[6] === '人名',
      kana: row[11],
      sound: row[12],
    }))
    .filter(({ word }) => word)
    .toSorted((a, b) => a.cost - b.cost)
}

/**
 * Commonest first.
 *
 * @param {{ word: string, cost: number }[]} dictionary Cheapest first.
 * @param {string[]} spellings Tesseract's.
 * @param {import('./words.js').Pieces} pieces
 */
function japaneseWords(dictionary, spellings, pieces) {
  const costs = new Map(dictionary.toReversed().map(({ word, cost }) => [word, cost]))
  const onTheWeb = new Set(distinct(spellings.map((text) => wordOf('ja', text))))
  const score = (/** @type {string} */ word) =>
    pieces.ofText(word) - (costs.get(word) ?? UNLISTED_COST) / COST_FACTOR + (onTheWeb.has(word) ? SEEN_ON_THE_WEB : 0)
  // A cost is a word's share of its part of speech, so the costs alone put nouns before particles.
  const inBoth = [...onTheWeb].filter((word) => costs.has(word))
  return mixed([
    ranked(distinct([...onTheWeb, ...costs.keys()]).map((word) => [word, score(word)])),
    ranked(inBoth.map((word) => [word, pieces.ofText(word)])),
  ])
}

module.exports = { japaneseWords, readIpadic }
