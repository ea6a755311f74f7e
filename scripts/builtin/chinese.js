'use strict'

// The words of Chinese, in simplified characters.

const { wordOf } = require('./languages.js')
const { distinct, mixed, ranked } = require('./ranking.js')

/**
 * Commonest first. Jieba's counts are from the news, so they are mixed with the web's.
 *
 * @param {import('./words.js').Packages} packages
 * @param {import('./words.js').Pieces} pieces
 */
function chineseWords(packages, pieces) {
  const lines = packages.read('jieba', 'dict.txt').toString().trim().split('\n')
  const rows = lines.map((line) => line.split(' '))
  const inNews = distinct(ranked(rows.map(([text, count]) => [wordOf('zh', text), Number(count)])))
  return mixed([inNews, ranked(inNews.map((word) => [word, pieces.ofText(word)]))])
}

module.exports = { chineseWords }
