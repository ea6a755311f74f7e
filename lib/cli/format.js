'use strict'

// Numbers and summaries, for people.

/** @import { FilterInfo } from 'leaksieve' */

const HASH_NAMES = { sha1: 'SHA-1', ntlm: 'NTLM' }
/** The `minCount` of a filter from which entries with no count were left out. */
const UNKNOWN_MIN_COUNT = 2 ** 32 - 1

/** @param {number} number */
const count = (number) => Math.round(number).toLocaleString('en-US')

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3)
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['bytes', 'kB', 'MB', 'GB'][power]}`
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`
}

/**
 * A file's name may hold escape sequences, which a terminal would obey.
 *
 * @param {string} text
 */
const printable = (text) => text.replace(/(?!\n)\p{Cc}/gu, '\ufffd')

/** @param {FilterInfo} info */
function describeFilter(info) {
  const rate = info.falsePositiveRate
  return Object.entries({
    Entries: count(info.entries),
    'False-positive rate': `1 in ${count(1 / rate)} (2^${Math.log2(rate)})`,
    'File size': `${size(info.fileBytes)} (${count(info.fileBytes)} bytes)`,
    'Memory when open': size(info.memoryBytes),
    Created: info.createdAt.toISOString(),
    Hash: HASH_NAMES[info.hash],
    Counts: info.counts ? 'yes' : 'no',
    'Minimum count':
      info.minCount === UNKNOWN_MIN_COUNT ? 'unknown: entries with no count were left out' : count(info.minCount),
    Partial: info.partial ? 'yes: ranges are missing, and their passwords pass' : 'no',
    'Format version': info.formatVersion,
  }).map(([name, value]) => `${`${name}:`.padEnd(21)}${value}`)
}

module.exports = { count, describeFilter, duration, printable, size }
