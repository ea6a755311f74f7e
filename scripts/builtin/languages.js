'use strict'

// The languages of the word lists, and what counts as a word of each.

const LATIN = /^[a-zß-öø-ž\u0219\u021b]+(?:'[a-zà-öø-ÿ]+)?$/
/** It has an accent or only one syllable. The others are what is left of words that were seen in capitals. */
const GREEK = /^(?=.*[ά-ίό-ώΐΰ]|[^αεηιουω]*[αεηιουω]+[^αεηιουω]*$)[ΐά-ώ]+$/

/** For each language, how its words look in lower case, and the locales of Faker that have its names. */
const LANGUAGES = {
  ar: { word: /^[\u0621-\u063a\u0641-\u064a]+$/, locales: ['ar'] },
  cs: { word: LATIN, locales: ['cs_CZ'] },
  da: { word: LATIN, locales: ['da'] },
  de: { word: LATIN, locales: ['de', 'de_AT', 'de_CH'] },
  el: { word: GREEK, locales: ['el'] },
  en: { word: LATIN, locales: ['en', 'en_AU', 'en_GB', 'en_IE', 'en_IN', 'en_NG', 'en_ZA'] },
  es: { word: LATIN, locales: ['es', 'es_MX'] },
  fi: { word: LATIN, locales: ['fi'] },
  fr: { word: LATIN, locales: ['fr', 'fr_BE', 'fr_CH'] },
  he: { word: /^[א-ת]+$/, locales: ['he'] },
  hu: { word: LATIN, locales: ['hu'] },
  id: { word: /^[a-z]+$/, locales: ['id_ID'] },
  it: { word: LATIN, locales: ['it'] },
  ja: { word: /^[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー]+$/u, locales: ['ja'] },
  ko: { word: /^[가-힣]+$/, locales: ['ko'] },
  nb: { word: LATIN, locales: ['nb_NO'] },
  nl: { word: LATIN, locales: ['nl', 'nl_BE'] },
  pl: { word: LATIN, locales: ['pl'] },
  pt: { word: LATIN, locales: ['pt_BR', 'pt_PT'] },
  ro: { word: LATIN, locales: ['ro'] },
  ru: { word: /^[а-яё]+$/, locales: ['ru'] },
  sv: { word: LATIN, locales: ['sv'] },
  tr: { word: LATIN, locales: ['tr'] },
  uk: { word: /^[а-щьюяєіїґ]+(?:'[яюєї][а-щьюяєіїґ]*)?$/, locales: ['uk'] },
  zh: { word: /^\p{sc=Han}+$/u, locales: ['zh_CN'] },
}

/** @typedef {keyof typeof LANGUAGES} Language */
/** @typedef {Exclude<Language, 'zh'>} Tesseracts The languages whose words are Tesseract's. */

/**
 * The word that a piece of text spells, in lower case and without the punctuation around it, or `''` if it is none.
 *
 * @param {Language} language
 * @param {string} text
 */
function wordOf(language, text) {
  let word = text.normalize('NFKC').replace('’', "'")
  word = language === 'tr' ? word.replaceAll('I', 'ı').replaceAll('İ', 'i').toLowerCase() : word.toLowerCase()
  // Older Romanian text has cedillas for commas.
  if (language === 'ro') word = word.replaceAll('ş', 'ș').replaceAll('ţ', 'ț')
  const isWord = LANGUAGES[language].word
  if (!isWord.test(word)) word = word.replace(/^\p{P}+|\p{P}+$|[\p{M}\u0640]/gu, '')
  return isWord.test(word) && !/(.)\1{3}/.test(word) ? word : ''
}

module.exports = { LANGUAGES, wordOf }
