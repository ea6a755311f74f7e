'use strict'

/** @typedef {Omit<import('leaksieve').Progress, 'phase'> & { phase: string }} Progress */
/** @typedef {Progress & { time: number }} Moment */

const { count, duration, size } = require('./format.js')

const BAR_WIDTH = 20
/** Work that is over sooner shows nothing. */
const QUIET_MS = 500
const REDRAW_MS = 90
const LOG_INTERVAL_MS = 10_000

/**
 * @param {Moment} now
 * @param {Moment} start
 */
function describeRate({ fraction, entries, time }, start) {
  const seconds = (time - start.time) / 1000
  const gained = (fraction ?? 0) - (start.fraction ?? 0)
  const figures = [
    fraction !== undefined && `${Math.floor(fraction * 100)}%`,
    fraction !== undefined && gained > 0 && `${duration(((1 - fraction) * seconds) / gained)} left`,
    entries > start.entries && `${count((entries - start.entries) / seconds)}/s`,
    entries > 0 && `${count(entries)} entries`,
  ]
  return figures.filter(Boolean).join(', ')
}

/** Shows progress on standard error: a bar on a terminal, and a plain line now and then elsewhere. */
class ProgressDisplay {
  #showAt = performance.now() + QUIET_MS
  /** @type {Moment | undefined} */
  #phaseStart
  #hasEstimated = false
  #hasBar = false
  #wasWaiting = false

  /** @param {Progress} progress */
  update(progress) {
    const { stderr } = process
    const time = performance.now()
    if (progress.expectedEntries !== undefined && !this.#hasEstimated) {
      this.#hasEstimated = true
      this.clear()
      stderr.write(
        `Expecting about ${count(progress.expectedEntries)} entries, in ${size(progress.expectedBytes ?? 0)}\n`,
      )
    }
    if (progress.waitingFor !== undefined && !this.#wasWaiting) this.#showAt = time
    this.#wasWaiting = progress.waitingFor !== undefined
    let start = this.#phaseStart
    if (start?.phase !== progress.phase || (progress.fraction ?? 0) < (start.fraction ?? 0)) {
      start = this.#phaseStart = { ...progress, time }
      if (!this.#wasWaiting) return
    }
    if (time < this.#showAt) return
    this.#showAt = time + (stderr.isTTY ? REDRAW_MS : LOG_INTERVAL_MS)

    const { phase, waitingFor } = progress
    const fraction = waitingFor ? undefined : progress.fraction
    const text = waitingFor ? `waiting for ${waitingFor}` : describeRate({ ...progress, time }, start)
    if (stderr.isTTY) {
      const bar = fraction === undefined ? '' : `[${'#'.repeat(fraction * BAR_WIDTH).padEnd(BAR_WIDTH, '-')}] `
      this.clear()
      stderr.write(`${phase} ${bar}${text}`.slice(0, (stderr.columns || 80) - 1))
      this.#hasBar = true
    } else {
      stderr.write(text ? `${phase}: ${text}\n` : `${phase}\n`)
    }
  }

  clear() {
    if (!this.#hasBar) return
    process.stderr.cursorTo(0)
    process.stderr.clearLine(1)
  }
}

module.exports = { ProgressDisplay }
