'use strict'

/** @import * as api from 'leaksieve' */
/** @import { JobSummary, ParsedRange } from '../native.js' */

const { randomInt } = require('node:crypto')
const { addon } = require('../addon.js')
const { checkOptions, toHttpUrl, toPositiveInteger } = require('../arguments.js')
const { hasCode, invalidArgument } = require('../errors.js')
const { toFilterInfo } = require('../filters/info.js')
const { RangeApi, rangeName } = require('../http/range-api.js')
const { DEFAULT_API_URL } = require('../http/range-protocol.js')
const { fetchInOrder } = require('./in-order.js')
const { PROGRESS_MS, finishJob } = require('./job.js')
const { OUTPUT_OPTION_TYPES, toOutput } = require('./options.js')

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
 * @returns {Promise<JobSummary | undefined>} Of the outputs, if all are whole and hold what a sample of ranges says.
 */
async function findUpToDate(fetcher, ranges, options) {
  const { session } = fetcher
  const sample = sampleOf(ranges)
  let holdsAll = await session.outputsHold([])
  const compare = async (/** @type {ParsedRange[]} */ batch) => (holdsAll = await session.outputsHold(batch))
  if (holdsAll) await fetchInOrder(fetcher, { count: sample.length, at: (position) => sample[position] }, compare)
  if (!holdsAll) return undefined
  return finishJob(session.verifyOutputs(), options).catch((error) => {
    if (!hasCode(error, 'LEAKSIEVE_CORRUPT')) throw error
    return undefined
  })
}

/**
 * @param {Fetcher} fetcher
 * @param {Ranges} ranges
 * @param {ReturnType<typeof startReporting>} report
 * @returns {Promise<number[]>} The ranges that were left out.
 */
async function fetchRest(fetcher, { first, last }, report) {
  const { session } = fetcher
  /** @param {ParsedRange[]} batch */
  async function append(batch) {
    const { nextRange, rangesToRecheck, entries, expectedEntries, expectedBytes } = await session.append(batch)
    report({ fraction: (nextRange - first) / (last + 1 - first), entries, expectedEntries, expectedBytes })
    return rangesToRecheck === 0
  }
  for (;;) {
    const { nextRange, rangesToRecheck, leftOut } = await session.append([])
    if (rangesToRecheck > 0) {
      const ranges = { count: rangesToRecheck, at: (/** @type {number} */ position) => first + position }
      await fetchInOrder(fetcher, ranges, (batch) => session.recheck(batch))
    } else if (nextRange <= last) {
      await fetchInOrder(fetcher, { count: last + 1 - nextRange, at: (position) => nextRange + position }, append)
    } else {
      return leftOut
    }
  }
}

/**
 * @param {api.DownloadOptions} options
 * @param {typeof import('../http/range-api.js').PATIENCE} [patience]
 */
async function downloadWithOutcome(options, patience) {
  checkOptions(options, {
    ...OUTPUT_OPTION_TYPES,
    apiUrl: 'any',
    ranges: 'string',
    concurrency: 'number',
    ifChanged: 'boolean',
  })
  const { apiUrl = DEFAULT_API_URL, hash = 'sha1', allowPartial = false, ifChanged, onProgress, signal } = options
  const url = toHttpUrl(apiUrl, 'the API URL')
  const { first, last } = toRanges(options.ranges ?? '00000-FFFFF')
  const concurrency = toPositiveInteger(options.concurrency ?? 64, 'the concurrency', 512)
  const base = url.href.replace(/\/+$/, '')
  const session = await addon.DownloadSession.open(toOutput(options), base, first, last, allowPartial)

  const controller = new AbortController()
  const abort = () => controller.abort(signal?.reason)
  signal?.addEventListener('abort', abort)
  /** @type {JobSummary | undefined} */
  let upToDate
  /** @type {number[]} */
  let leftOut = []
  try {
    signal?.throwIfAborted()
    const rangeApi = new RangeApi(url, hash, controller.signal, patience)
    const fetcher = { session, rangeApi, concurrency, allowPartial, controller }
    const report = startReporting(fetcher, onProgress)
    // An unfinished download is resumed without a sample, which might miss the change that began it.
    const isResumed = (await session.append([])).nextRange > first
    if (ifChanged && !isResumed) upToDate = await findUpToDate(fetcher, { first, last }, options)
    if (upToDate) await session.suspend()
    else leftOut = await fetchRest(fetcher, { first, last }, report)
  } catch (error) {
    // If saving fails too, the last checkpoint stands, and the first failure is the one to report.
    await session.suspend().catch(() => {})
    throw error
  } finally {
    signal?.removeEventListener('abort', abort)
    controller.abort()
  }
  const { info, also, distinct } = upToDate ?? (await finishJob(session.finish(), options))
  onProgress?.({ phase: 'done', fraction: 1, entries: distinct })
  return { info: toFilterInfo(info), also: also.map(toFilterInfo), changed: !upToDate, leftOut: leftOut.map(rangeName) }
}

/** @type {typeof api.downloadFilter} */
async function downloadFilter(options) {
  return (await downloadWithOutcome(options)).info
}

module.exports = { downloadFilter, downloadWithOutcome }
