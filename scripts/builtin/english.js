'use strict'

// All of English's dictionary words, from SCOWL. It sorts them into sizes, the smallest of which holds the commonest.

const fs = require('node:fs')
const path = require('node:path')
const { wordOf } = require('./languages.js')
const { distinct, mixed, orderedBy } = require('./ranking.js')

/** The size of Debian's `wamerican-huge` and `wbritish-huge`. */
const LARGEST_SIZE = 80
/** The size of Debian's `wamerican`, all of whose words count as ordinary. */
const ORDINARY_SIZE = 50
/** A word that the dictionary lacks is kept if it is among so many of the commonest: the rest are mostly slips. */
const UNLISTED_DEPTH = 60_000

/** @param {string} word */
const isPossessive = (word) => word.endsWith("'s")

/**
 * @param {import('./words.js').Packages} packages
 * @param {string[]} inUse The words of real text, commonest first.
 */
async function englishWords(packages, inUse) {
  const lists = await packages.unpack('scowl', (root) => {
    const folder = path.join(root, 'usr/share/dict/scowl')
    const names = fs.readdirSync(folder).filter((name) => !/^(australian|canadian)/.test(name))
    return names.toSorted().map((name) => ({
      size: Number(path.extname(name).slice(1)),
      lines: fs.readFileSync(path.join(folder, name), 'utf8').split('\n'),
    }))
  })
  const bySize = lists.toSorted((a, b) => a.size - b.size)
  const upTo = (/** @type {number} */ most) =>
    distinct(
      bySize
        .flatMap(({ size, lines }) => (size <= most ? lines : []))
        .map((line) => (isPossessive(line) ? '' : wordOf('en', line))),
    )
  const common = inUse.slice(0, UNLISTED_DEPTH)
  const ordinary = mixed([common, orderedBy(upTo(ORDINARY_SIZE), inUse)])
  return distinct([...ordinary, ...orderedBy(upTo(LARGEST_SIZE), inUse)])
}

module.exports = { englishWords }
