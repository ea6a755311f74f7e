'use strict'

// Fetches ranges side by side and hands them over in order. This is the only place where they are reordered.

/** @import { DownloadSession, ParsedRange, Suspect } from '../native.js' */

const { EventEmitter, once, setMaxListeners } = require('node:events')
const { hasCode } = require('../errors.js')

/** How far fetching may run ahead of a slow range. This bounds memory (32 MB), and what a resumed run repeats. */
const MAX_RANGES_AHEAD = 1024
const MAX_ENTRIES_AHEAD = 2_000_000
/** Ranges are judged at least this many together, and the last few wait to be judged beside those that follow. */
const JUDGED_TOGETHER = 48
const HELD_BACK = 16

/**
 * @typedef {object} Fetcher
 * @property {DownloadSession} session
 * @property {InstanceType<typeof import('../http/range-api.js').RangeApi>} rangeApi
 * @property {number} concurrency
 * @property {boolean} allowPartial Whether a range that keeps failing is left out.
 * @property {AbortController} controller The first failure aborts it, which ends all requests.
 */

/**
 * @param {Fetcher} fetcher
 * @param {{ count: number, at: (position: number) => number }} ranges
 * @param {(batch: ParsedRange[]) => Promise<boolean>} take Gets the next plausible ranges, and says whether to go on.
 *   When fetching fails, it still gets those before the failure.
 */
async function fetchInOrder({ session, rangeApi, concurrency, allowPartial, controller }, ranges, take) {
  const { signal } = controller
  const events = new EventEmitter()
  setMaxListeners(0, events, signal)
  /** @type {ParsedRange[]} What has arrived, from position `taken` on, with holes for what has not. */
  const arrived = []
  let [taken, unbroken, nextToFetch, entriesAhead, end] = [0, 0, 0, 0, ranges.count]
  const isReady = () => unbroken >= Math.min(JUDGED_TOGETHER, end - taken)

  /** @param {number} range */
  const fetchRange = (range) => rangeApi.fetch(range, (body, contentMd5) => session.parse(range, body, contentMd5))

  /**
   * @param {number} position
   * @param {ParsedRange} parsed
   */
  function receive(position, parsed) {
    entriesAhead += parsed.entries - (arrived[position - taken]?.entries ?? 0)
    arrived[position - taken] = parsed
    while (arrived[unbroken]) unbroken++
    if (isReady()) events.emit('ready')
  }

  /**
   * @param {number} position
   * @param {unknown} error Why its range was given up.
   */
  async function leaveOutOrThrow(position, error) {
    if (!allowPartial || !hasCode(error, 'LEAKSIEVE_NETWORK')) throw error
    // If another range fails too, the whole service is down, and nothing should be left out.
    await fetchRange(rangeApi.lastAnswered ?? ranges.at(position) ^ 1)
    receive(position, session.leaveOut(ranges.at(position)))
  }

  /** @param {number} position */
  const fetchOne = (position) =>
    fetchRange(ranges.at(position)).then(
      (parsed) => receive(position, parsed),
      (error) => leaveOutOrThrow(position, error),
    )

  async function keepFetching() {
    while (nextToFetch < end) {
      signal.throwIfAborted()
      const ahead = nextToFetch - taken
      const isFull = ahead >= MAX_RANGES_AHEAD || (ahead >= JUDGED_TOGETHER && entriesAhead >= MAX_ENTRIES_AHEAD)
      await (isFull ? once(events, 'taken', { signal }) : fetchOne(nextToFetch++))
    }
  }

  /** @param {number} count Of the first that have arrived. */
  async function refetchImplausible(count) {
    let suspects = /** @type {Suspect[]} */ ([])
    async function refetch() {
      for (let first = 0; first < suspects.length; first += concurrency) {
        await Promise.all(suspects.slice(first, first + concurrency).map(({ index }) => fetchOne(taken + index)))
      }
      suspects = session.suspects(arrived.slice(0, count))
      return suspects[0] && { range: ranges.at(taken + suspects[0].index), cause: suspects[0].cause }
    }
    await rangeApi.retryWhileBad(refetch).catch(async (error) => {
      if (suspects.length === 0) throw error
      for (const { index } of suspects) await leaveOutOrThrow(taken + index, error)
    })
  }

  /** @param {number} count */
  async function handOver(count) {
    const batch = arrived.splice(0, count)
    taken += count
    unbroken -= count
    if (!(await take(batch))) end = taken
    entriesAhead -= batch.reduce((entries, parsed) => entries + parsed.entries, 0)
    events.emit('taken')
  }

  async function keepTaking() {
    while (taken < end) {
      signal.throwIfAborted()
      if (!isReady()) await once(events, 'ready', { signal })
      const judged = unbroken
      await refetchImplausible(judged)
      await handOver(taken + judged === end ? judged : judged - HELD_BACK)
    }
  }

  const tasks = [keepTaking(), ...Array.from({ length: concurrency }, keepFetching)]
  await Promise.all(tasks.map((task) => task.catch((error) => controller.abort(error))))
  if (signal.aborted && taken < end) {
    const sound = session.suspects(arrived.slice(0, unbroken))[0]?.index ?? unbroken
    // The first failure is the one to report.
    await handOver(sound).catch(() => {})
  }
  signal.throwIfAborted()
}

module.exports = { fetchInOrder }
