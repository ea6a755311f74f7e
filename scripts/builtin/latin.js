'use strict'

// How people type other scripts in Latin letters. There is no one way, so a word may have several spellings.
// The model itself reads Cyrillic and Hangul as the keys that type them.

const path = require('node:path')

/** @typedef {(word: string) => string[]} Speller Gives the commonest spelling first. */

/**
 * Spells letter by letter, once for each table. A table is `letters:spelling` pairs, and each later table changes the
 * first. A longer run of letters goes before a shorter one.
 *
 * @param {string[]} tables
 * @returns {Speller}
 */
function byTables(...tables) {
  const spellers = tables.map((table) => {
    const rules = Object.fromEntries(`${tables[0]} ${table}`.split(' ').map((rule) => rule.split(':')))
    const longestFirst = Object.keys(rules).toSorted((a, b) => b.length - a.length)
    const pattern = new RegExp(longestFirst.join('|'), 'g')
    return (/** @type {string} */ word) => word.replace(pattern, (letters) => rules[letters])
  })
  return (word) => spellers.map((spell) => spell(word))
}

const russian = byTables(
  'а:a б:b в:v г:g д:d е:e ё:e ж:zh з:z и:i й:y к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:c ч:ch ш:sh щ:sch ъ: ы:y ь: э:e ю:yu я:ya',
  'ё:yo й:i х:kh ц:ts щ:shch ы:i ю:u',
  'ё:jo й:j ю:ju я:ja',
)

const ukrainian = byTables(
  "а:a б:b в:v г:g ґ:g д:d е:e є:ye ж:zh з:z и:y і:i ї:i й:y к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f х:h ц:ts ч:ch ш:sh щ:shch ь: ю:yu я:ya ':",
  'г:h є:ie й:i х:kh ю:iu я:ia',
  'є:e и:i ц:c щ:sch',
)

/** By sound, and by look. */
const greeklish = byTables(
  'α:a β:v γ:g δ:d ε:e ζ:z η:i θ:th ι:i κ:k λ:l μ:m ν:n ξ:x ο:o π:p ρ:r σ:s ς:s τ:t υ:y φ:f χ:x ψ:ps ω:o ου:ou αυ:av ευ:ef',
  'β:b η:h ξ:ks υ:u ω:w αυ:au ευ:eu',
  'χ:ch υ:i',
)
/** @type {Speller} */
const greek = (word) => greeklish(word.normalize('NFD').replace(/\p{M}/gu, ''))

/**
 * Pinyin without tones, with `v` for `ü` as keyboards have it.
 *
 * @param {import('./words.js').Packages} packages
 * @returns {Speller}
 */
function pinyin(packages) {
  // Its readings of whole words are in part from CC-CEDICT, which is share-alike, so each character has one reading.
  const readings = JSON.parse(packages.read('pinyin', 'pypinyin/pinyin_dict.json').toString())
  const spell = (/** @type {string} */ character) => readings[character.codePointAt(0) ?? 0]?.split(',')[0] ?? character
  return (word) => [Array.from(word, spell).join('').normalize('NFD').replaceAll('u\u0308', 'v').replace(/\p{M}/gu, '')]
}

/** Turns Hepburn's system, which is usual, into the one that schools teach. */
const kunrei = byTables('sha:sya shu:syu sho:syo shi:si cha:tya chu:tyu cho:tyo chi:ti tsu:tu fu:hu ji:zi')

/**
 * Romaji: as written (`toukyou`), as it sounds (`tokyo`), with `ー` as a second vowel, and in the system of schools.
 *
 * @param {import('./words.js').Packages} packages
 * @param {{ word: string, kana: string, sound: string }[]} dictionary The likeliest reading of a word first.
 * @returns {Promise<Speller>}
 */
async function romaji(packages, dictionary) {
  /** @type {{ toRomaji: (kana: string) => string }} */
  const { toRomaji } = await packages.unpack('wanakana', (folder) => require(path.join(folder, 'cjs/index.js')))
  const entries = new Map(dictionary.toReversed().map((entry) => [entry.word, entry]))
  const short = (/** @type {string} */ kana) => toRomaji(kana.replaceAll('ー', ''))
  return (word) => {
    const { kana = word, sound = word } = entries.get(word) ?? {}
    return [short(kana), short(sound), toRomaji(kana), ...kunrei(short(kana))].map((text) => text.replaceAll("'", ''))
  }
}

/**
 * By the tag of the list that they make, whose first part is the language.
 *
 * @param {import('./words.js').Packages} packages
 * @param {Parameters<typeof romaji>[1]} japaneseDictionary
 * @returns {Promise<Record<string, Speller>>}
 */
async function readSpellers(packages, japaneseDictionary) {
  return {
    'el-Latn': greek,
    'ja-Latn': await romaji(packages, japaneseDictionary),
    'ru-Latn': russian,
    'uk-Latn': ukrainian,
    'zh-Latn': pinyin(packages),
  }
}

module.exports = { greek, readSpellers, russian, ukrainian }
