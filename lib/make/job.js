'use strict'

// Waits for work that the addon does on a thread of its own.

/** @import * as api from 'leaksieve' */
/** @import { Job, JobSummary } from '../native.js' */

const { setTimeout: sleep } = require('node:timers/promises')

const PROGRESS_MS = 100
const MAX_POLL_MS = 10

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
      // A job that ended before it saw the cancellation has replaced the output, so that is a success.
      const summary = job.poll()
      if (summary) return summary
    } catch (error) {
      throw stop ? stop.reason : error
    }
  }
}

module.exports = { PROGRESS_MS, finishJob }
