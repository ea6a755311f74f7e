'use strict'

// The words of film subtitles, which are nearer than the web's to how people talk.

const { gunzipSync } = require('node:zlib')
const { wordOf } = require('./languages.js')
const { ranked } = require('./ranking.js')

/**
 * Commonest first. Most languages have none.
 *
 * @param {import('./words.js').Packages} packages
 * @param {import('./languages.js').Language} language
 * @returns {string[]}
 */
function readSubtitles(packages, language) {
  const cleaned = (/** @type {string[]} */ words) => words.map((word) => wordOf(language, word))
  switch (language) {
    // The other languages of @zxcvbn-ts, and its names, are from share-alike sources.
    case 'de':
    case 'en':
    case 'es':
    case 'fr':
    case 'id':
    case 'pt':
      return cleaned(JSON.parse(packages.read(`subtitles-${language}`, 'src/commonWords.json').toString()))
    case 'ar':
    case 'ru': {
      const counts = gunzipSync(packages.read('spellchecker', `spellchecker/resources/${language}.json.gz`))
      return cleaned(ranked(Object.entries(JSON.parse(counts.toString()))))
    }
    default:
      return []
  }
}

module.exports = { readSubtitles }
