'use strict'

// What the service counts, in Prometheus's text format. Each series starts at 0, so that a first event shows as a rise.

/** @import { FilterInfo } from 'leaksieve' */
/** @typedef {[labels: string, value: number]} Sample `labels` is what follows the metric's name. */

/** @param {(string | number)[]} keys */
const zeros = (keys) => Object.fromEntries(keys.map((key) => [key, 0]))

const REASONS = ['ok', 'leaked', 'variation', 'context', 'banned', 'previous', 'short', 'invalid']
/** From a check in memory to a slow bucket. */
const BUCKET_SECONDS = [0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]

/**
 * @param {string} name
 * @param {string} value
 */
const label = (name, value) => `{${name}="${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"}`

/**
 * @param {string} name
 * @param {Record<string, number>} values By the label's value.
 * @returns {Sample[]}
 */
const samplesBy = (name, values) => Object.entries(values).map(([key, value]) => [label(name, key), value])

/**
 * @param {string} name
 * @param {'counter' | 'gauge' | 'histogram'} type
 * @param {string} help
 * @param {Sample[]} samples
 */
const metric = (name, type, help, samples) =>
  `# HELP leaksieve_${name} ${help}\n# TYPE leaksieve_${name} ${type}\n` +
  samples.map(([labels, value]) => `leaksieve_${name}${labels} ${value}\n`).join('')

class Metrics {
  checks = zeros(REASONS)
  estimates = zeros([0, 1, 2, 3, 4])
  lookups = zeros(['sha1', 'ntlm'])
  errors = zeros([400, 403, 404, 405, 408, 413, 431, 503])
  #filters
  /** The last is for what is slower than every bound. */
  #buckets = new Float64Array(BUCKET_SECONDS.length + 1)
  #totalSeconds = 0

  /** @param {Map<string, { info: FilterInfo }>} filters By name. */
  constructor(filters) {
    this.#filters = filters
  }

  /** @param {number} startedAt From `performance.now()`. */
  time(startedAt) {
    const seconds = (performance.now() - startedAt) / 1000
    let bucket = 0
    while (bucket < BUCKET_SECONDS.length && seconds > BUCKET_SECONDS[bucket]) bucket++
    this.#buckets[bucket]++
    this.#totalSeconds += seconds
  }

  /** @returns {Sample[]} */
  #histogram() {
    let count = 0
    /** @type {Sample[]} */
    const buckets = [...this.#buckets].map((within, index) => [
      `_bucket${label('le', String(BUCKET_SECONDS[index] ?? '+Inf'))}`,
      (count += within),
    ])
    return [...buckets, ['_sum', this.#totalSeconds], ['_count', count]]
  }

  /**
   * @param {(info: FilterInfo) => number} measure
   * @returns {Sample[]}
   */
  #ofEachFilter(measure) {
    return [...this.#filters].map(([name, { info }]) => [label('filter', name), measure(info)])
  }

  toText() {
    const entries = this.#ofEachFilter((info) => info.entries)
    const ages = this.#ofEachFilter((info) => Math.floor((Date.now() - info.createdAt.getTime()) / 1000))
    return [
      metric('checks_total', 'counter', 'Passwords checked.', samplesBy('reason', this.checks)),
      metric('estimates_total', 'counter', 'Passwords scored.', samplesBy('score', this.estimates)),
      metric('hash_lookups_total', 'counter', 'Hashes looked up.', samplesBy('hash', this.lookups)),
      metric('errors_total', 'counter', 'Requests that failed.', samplesBy('status', this.errors)),
      metric('duration_seconds', 'histogram', 'Time to judge a password or look up a hash.', this.#histogram()),
      metric('filter_entries', 'gauge', 'Entries that a filter holds.', entries),
      metric('filter_age_seconds', 'gauge', 'Time since a filter was made.', ages),
    ].join('')
  }
}

module.exports = { Metrics }
