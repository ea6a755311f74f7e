'use strict'

/** @import * as api from 'leaksieve' */
/** @import { JobSummary, ParsedRange } from '../native.js' */

const { randomInt } = require('node:crypto')
const { addon } = require('../addon.js')
const { checkOptions, toHttpUrl, toPositiveInteger } = require('../arguments.js')
const { codedError, hasCode, invalidArgument } = require('../errors.js')
const { toFilterInfo } = require('../filters/info.js')
const { RangeApi } = require('../http/range-api.js')
const { fetchInOrder } = require('./in-order.js')
const { PROGRESS_MS, finishJob } = require('./job.js')
const { OUTPUT_OPTION_TYPES, toOutput } = require('./options.js')

const DEFAULT_API_URL = 'https://api.pwnedpasswords.com'
/** A sample of this many ranges misses a load of N hashes with a chance of e^(-N/1024). */
const SAMPLE_RANGES = 1024
/** After this long with nothing added, progress says what is being waited for. */
const WAIT_REPORT_MS = 1000

/** @typedef {{ first: number, last: number }} Ranges */
/** @typedef {import('./in-order.js').Fetcher} Fetcher */

/**
 * @param {string} text
 * @returns {Ranges}
 */
function toRanges(text) {
  const [, first, last = first] = /^([\da-f]{5})(?:-([\da-f]{5}))?$/i.exec(text) ?? []
  if (!first) throw invalidArgument('the ranges must be two prefixes of five hex digits, as in 00000-000FF')
  return { first: parseInt(first, 16), last: parseInt(last, 16) }
}

/**
 * Reports the progress of fetching, and what holds it up, until it is aborted.
 *
 * @param {Fetcher} fetcher
 * @param {api.OutputOptions['onProgress']} onProgress
 * @returns {(progress: Omit<api.Progress, 'phase'>) => void}
 */
function startReporting({ rangeApi, controller }, onProgress) {
  /** @type {api.Progress} */
  let latest = { phase: 'downloading', fraction: 0, entries: 0 }
  let reportAt = 0
  const timer = setInterval(() => {
    const waitingFor = rangeApi.describeWait()
    try {
      if (waitingFor) onProgress?.({ ...latest, waitingFor })
    } catch (error) {
      controller.abort(error)
    }
  }, WAIT_REPORT_MS)
  controller.signal.addEventListener('abort', () => clearInterval(timer))
  return (progress) => {
    if (controller.signal.aborted) return
    latest = { phase: 'downloading', ...progress }
    timer.refresh()
    if (progress.fraction !== 1 && performance.now() < reportAt) return
    reportAt = performance.now() + PROGRESS_MS
    onProgress?.(latest)
  }
}

/**
 * @param {Ranges} ranges
 * @returns {number[]} One from each of equal stretches, chosen afresh so that what one run misses the next may see.
 */
function sampleOf({ first, last }) {
  const count = Math.min(SAMPLE_RANGES, last + 1 - first)
  const startOf = (/** @type {number} */ stretch) => first + Math.floor((stretch * (last + 1 - first)) / count)
  return Array.from({ length: count }, (_, stretch) => randomInt(startOf(stretch), startOf(stretch + 1)))
}

/**
 * @param {Fetcher} fetcher
 * @param {Ranges} ranges
 * @param {api.OutputOptions} options
 * @returns {Promise<JobSummary | undefined>} The output's, if it is whole and holds what a sample of ranges says.
 */
async function findUpToDate(fetcher, ranges, options) {
  const existing = await fetcher.session.existing()
  if (!existing) return undefined
  try {
    const sample = sampleOf(ranges)
    let holdsAll = true
    const compare = async (/** @type {ParsedRange[]} */ batch) => (holdsAll = await existing.holds(batch))
    await fetchInOrder(fetcher, { count: sample.length, at: (position) => sample[position] }, compare)
    return holdsAll ? await finishJob(existing.verify(), options) : undefined
  } catch (error) {
    if (hasCode(error, 'LEAKSIEVE_CORRUPT')) return undefined
    throw error
  } finally {
    existing.close()
  }
}

/**
 * @param {Fetcher} fetcher
 * @param {Ranges & { next: number }} ranges
 * @param {ReturnType<typeof startReporting>} report
 */
async function fetchRest(fetcher, { first, next, last }, report) {
  /** @param {ParsedRange[]} batch */
  async function append(batch) {
    const { nextRange, ...status } = await fetcher.session.append(batch).catch((error) => {
      if (!hasCode(error, 'LEAKSIEVE_BAD_INPUT')) throw error
      throw codedError('LEAKSIEVE_NETWORK', `${error.message}. The output is untouched; repeat the download.`)
    })
    report({ fraction: (nextRange - first) / (last + 1 - first), ...status })
    return true
  }
  await fetchInOrder(fetcher, { count: last + 1 - next, at: (position) => next + position }, append)
}

/**
 * @param {api.DownloadOptions} options
 * @param {typeof import('../http/range-api.js').PATIENCE} [patience]
 * @returns {Promise<{ info: api.FilterInfo, changed: boolean }>}
 */
async function downloadWithOutcome(options, patience) {
  checkOptions(options, {
    ...OUTPUT_OPTION_TYPES,
    apiUrl: 'any',
    ranges: 'string',
    concurrency: 'number',
    ifChanged: 'boolean',
  })
  const { apiUrl = DEFAULT_API_URL, hash = 'sha1', ifChanged, onProgress, signal } = options
  const url = toHttpUrl(apiUrl, 'the API URL')
  const { first, last } = toRanges(options.ranges ?? '00000-FFFFF')
  const concurrency = toPositiveInteger(options.concurrency ?? 64, 'the concurrency', 512)
  const session = await addon.DownloadSession.open(toOutput(options), url.href.replace(/\/+$/, ''), first, last)

  const controller = new AbortController()
  const abort = () => controller.abort(signal?.reason)
  signal?.addEventListener('abort', abort)
  /** @type {JobSummary | undefined} */
  let upToDate
  try {
    signal?.throwIfAborted()
    const fetcher = { session, rangeApi: new RangeApi(url, hash, controller.signal, patience), concurrency, controller }
    const report = startReporting(fetcher, onProgress)
    const { nextRange: next } = await session.append([])
    // An unfinished download was begun for a reason.
    if (ifChanged && next === first) upToDate = await findUpToDate(fetcher, { first, last }, options)
    await (upToDate ? session.suspend() : fetchRest(fetcher, { first, next, last }, report))
  } catch (error) {
    // If saving fails too, the last checkpoint stands, and the first failure is the one to report.
    await session.suspend().catch(() => {})
    throw error
  } finally {
    signal?.removeEventListener('abort', abort)
    controller.abort()
  }
  const { info, distinct } = upToDate ?? (await finishJob(session.finish(), options))
  onProgress?.({ phase: 'done', fraction: 1, entries: distinct })
  return { info: toFilterInfo(info), changed: !upToDate }
}

/** @type {typeof api.downloadFilter} */
async function downloadFilter(options) {
  return (await downloadWithOutcome(options)).info
}

module.exports = { downloadFilter, downloadWithOutcome }
