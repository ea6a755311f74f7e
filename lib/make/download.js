'use strict'

/** @import * as api from 'leaksieve' */
/** @import { DownloadSession } from '../native.js' */

const { EventEmitter, once, setMaxListeners } = require('node:events')
const { addon } = require('../addon.js')
const { checkOptions, toHttpUrl, toPositiveInteger } = require('../arguments.js')
const { invalidArgument } = require('../errors.js')
const { RangeApi } = require('../http/range-api.js')
const { toFilterInfo } = require('../filters/info.js')
const { OUTPUT_OPTION_TYPES, PROGRESS_MS, finishJob, toOutput } = require('./output.js')

const DEFAULT_API_URL = 'https://api.pwnedpasswords.com'
/** How far fetching may run ahead of a slow range. This bounds memory (32 MB), and what a resumed run repeats. */
const MAX_RANGES_AHEAD = 1024
const MAX_ENTRIES_AHEAD = 2_000_000
/** Range 00000 is a quarter larger than most, so an estimate needs a few more. */
const RANGES_FOR_ESTIMATE = 16

/** @typedef {{ first: number, last: number }} Ranges */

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
 * Fetches ranges side by side while the session builds with them in order. The first failure aborts `controller`.
 *
 * @param {DownloadSession} session
 * @param {InstanceType<typeof RangeApi>} rangeApi
 * @param {Ranges & { concurrency: number, onProgress: api.OutputOptions['onProgress'] }} plan
 * @param {AbortController} controller
 */
async function fetchAll(session, rangeApi, { first, last, concurrency, onProgress }, controller) {
  const { signal } = controller
  const events = new EventEmitter()
  setMaxListeners(0, events, signal)
  let status = await session.advance()
  let nextToFetch = status.nextRange
  let entriesAhead = 0
  /** @type {Set<number>} */
  const accepted = new Set()

  async function fetchRanges() {
    while (nextToFetch <= last) {
      signal.throwIfAborted()
      if (nextToFetch - status.nextRange >= MAX_RANGES_AHEAD || entriesAhead >= MAX_ENTRIES_AHEAD) {
        await once(events, 'built', { signal })
        continue
      }
      const range = nextToFetch++
      const entries = await rangeApi.fetch(range, (body, contentMd5) => session.accept(range, body, contentMd5))
      entriesAhead += entries
      if (range >= status.nextRange) accepted.add(range)
      if (range === status.nextRange) events.emit('next accepted')
    }
  }

  async function buildRanges() {
    for (let reportAt = 0; status.nextRange <= last;) {
      if (!accepted.has(status.nextRange)) await once(events, 'next accepted', { signal })
      const before = status.nextRange
      status = await session.advance()
      for (let range = before; range < status.nextRange; range++) accepted.delete(range)
      entriesAhead -= status.appendedEntries
      events.emit('built')

      const { nextRange, entries, expectedEntries, expectedBytes } = status
      if (nextRange > last || (nextRange - first >= RANGES_FOR_ESTIMATE && performance.now() >= reportAt)) {
        reportAt = performance.now() + PROGRESS_MS
        const fraction = (nextRange - first) / (last + 1 - first)
        onProgress?.({ phase: 'downloading', fraction, entries, expectedEntries, expectedBytes })
      }
    }
  }

  const tasks = [buildRanges(), ...Array.from({ length: concurrency }, fetchRanges)]
  await Promise.all(tasks.map((task) => task.catch((error) => controller.abort(error))))
  signal.throwIfAborted()
}

/**
 * @param {api.DownloadOptions} options
 * @param {typeof import('../http/range-api.js').PATIENCE} [patience]
 * @returns {Promise<api.FilterInfo>}
 */
async function downloadFilter(options, patience) {
  checkOptions(options, { ...OUTPUT_OPTION_TYPES, apiUrl: 'any', ranges: 'string', concurrency: 'number' })
  const { apiUrl = DEFAULT_API_URL, onProgress, signal } = options
  const url = toHttpUrl(apiUrl, 'the API URL')
  const { first, last } = toRanges(options.ranges ?? '00000-FFFFF')
  const concurrency = toPositiveInteger(options.concurrency ?? 64, 'the concurrency', 512)
  const session = await addon.DownloadSession.open(toOutput(options), url.href.replace(/\/+$/, ''), first, last)

  const controller = new AbortController()
  const abort = () => controller.abort(signal?.reason)
  signal?.addEventListener('abort', abort)
  try {
    signal?.throwIfAborted()
    const rangeApi = new RangeApi(url, controller.signal, patience)
    await fetchAll(session, rangeApi, { first, last, concurrency, onProgress }, controller)
  } catch (error) {
    // If saving fails too, the last checkpoint stands, and the first failure is the one to report.
    await session.suspend().catch(() => {})
    throw error
  } finally {
    signal?.removeEventListener('abort', abort)
    controller.abort()
  }
  const { info, distinct } = await finishJob(session.finish(), options)
  onProgress?.({ phase: 'done', fraction: 1, entries: distinct })
  return toFilterInfo(info)
}

module.exports = { downloadFilter }
