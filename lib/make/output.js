'use strict'

// What building and downloading share: the options that shape a filter, and waiting for the addon to write it.

/** @import * as api from 'leaksieve' */
/** @import { Job, JobSummary, Output } from '../native.js' */

const { setTimeout: sleep } = require('node:timers/promises')
const { toPath, toPositiveInteger } = require('../arguments.js')
const { invalidArgument } = require('../errors.js')

const PROGRESS_MS = 100
const MAX_POLL_MS = 10

const OUTPUT_OPTION_TYPES = /** @type {const} */ ({
  output: 'any',
  falsePositiveRate: 'number',
  minCount: 'number',
  maxSize: 'any',
  counts: 'boolean',
  hash: 'string',
  force: 'boolean',
  onProgress: 'function',
  signal: 'any',
})

/**
 * @param {unknown} size
 * @returns {number} MB is 10^6 bytes and MiB is 2^20.
 */
function toByteCount(size) {
  const text = typeof size === 'number' || typeof size === 'string' ? String(size) : ''
  const [, amount, prefix = '', binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i)?)?b?$/.exec(text.toLowerCase()) ?? []
  if (!amount) throw invalidArgument('the maximum size must be a number of bytes, or a size such as 50MB or 1GiB')
  return Math.floor(Number(amount) * (binary ? 1024 : 1000) ** ['', 'k', 'm', 'g', 't'].indexOf(prefix))
}

/**
 * @param {api.OutputOptions} options
 * @returns {Output}
 */
function toOutput(options) {
  const { output, falsePositiveRate = 2 ** -16, minCount = 1, maxSize, signal } = options
  const { counts = false, hash = 'sha1', force = false } = options
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    throw invalidArgument('the option "signal" must be an AbortSignal')
  }
  signal?.throwIfAborted()
  return {
    path: toPath(output, 'the output'),
    falsePositiveRate,
    minCount: toPositiveInteger(minCount === 0 ? 1 : minCount, 'the minimum count', 1e9),
    maxBytes: maxSize === undefined ? undefined : toByteCount(maxSize),
    counts,
    hash,
    force,
  }
}

/**
 * Settles only once the job has ended, so that its temporary files are gone.
 *
 * @param {Job} job
 * @param {api.OutputOptions} options
 * @returns {Promise<JobSummary>}
 */
async function finishJob(job, { onProgress, signal }) {
  /** @type {{ reason: unknown } | undefined} */
  let stop
  for (let delay = 1, reportAt = 0; ; delay = Math.min(delay + 1, MAX_POLL_MS)) {
    try {
      if (!stop && performance.now() >= reportAt) {
        reportAt = performance.now() + PROGRESS_MS
        onProgress?.(job.progress())
      }
      signal?.throwIfAborted()
    } catch (reason) {
      stop ??= { reason }
      job.cancel()
    }
    await sleep(delay)
    try {
      // A job that ended before it saw the cancellation has replaced the output, and says so.
      const summary = job.poll()
      if (summary) return summary
    } catch (error) {
      throw stop ? stop.reason : error
    }
  }
}

module.exports = { OUTPUT_OPTION_TYPES, PROGRESS_MS, finishJob, toOutput }
