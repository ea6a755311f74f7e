'use strict'

// Polls, because change events miss a swapped symlink above the file and do not cross network file systems.

const fs = require('node:fs')
const { hasCode } = require('../errors.js')

const POLL_MS = 200

/**
 * @typedef {object} Reloader
 * @property {() => Promise<boolean>} reload Swaps in the replacement, unless it is cancelled.
 * @property {() => void} onReload
 * @property {(error: unknown) => void} onError
 */

/** @param {fs.BigIntStats | undefined} stats */
const versionOf = (stats) => stats && [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join()

/**
 * Notes the file as it is now. The function returned starts to watch for any other, and gives one that stops.
 *
 * @param {string} path
 * @returns {(reloader: Reloader) => () => void}
 */
function watchFrom(path) {
  /** @type {string | undefined} */
  let settled
  try {
    settled = versionOf(fs.statSync(path, { bigint: true }))
  } catch {
    // Opening the filter comes next, and reports the cause.
  }

  return ({ reload, onReload, onError }) => {
    let isStopped = false
    /** @type {{ version: string | undefined, times: number } | undefined} */
    let failed

    async function poll() {
      const version = versionOf(await fs.promises.stat(path, { bigint: true }).catch(() => undefined))
      if (isStopped || version === settled) return
      try {
        if (!(await reload())) return
      } catch (error) {
        failed = { version, times: failed && failed.version === version ? failed.times + 1 : 1 }
        // The first failure may be a copy under way. The system's own refusals can pass with the file unchanged.
        if (failed.times === 2 && !hasCode(error, 'LEAKSIEVE_IO')) settled = version
        if (failed.times === 2 && !isStopped) onError(error)
        return
      }
      settled = version
      failed = undefined
      if (!isStopped) onReload()
    }

    const timer = setTimeout(async () => {
      // A callback that throws must end neither the watching nor the server.
      await poll().catch((error) => process.emitWarning(error instanceof Error ? error : 'a reload callback threw'))
      if (!isStopped) timer.refresh()
    }, POLL_MS).unref()

    return () => {
      isStopped = true
      clearTimeout(timer)
    }
  }
}

module.exports = { watchFrom }
