'use strict'

// The commands that make and inspect filter files.

/** @import * as api from 'leaksieve' */

const { signals } = require('node:os').constants
const { BreachFilter, loadedBy } = require('../filters/breach-filter.js')
const { PROGRESS_MS } = require('../make/output.js')
const { describeBuild, describeFilter, printable } = require('./format.js')
const { ProgressDisplay } = require('./progress.js')

/** @typedef {{ json?: boolean }} Json */

/**
 * @param {boolean | undefined} json
 * @param {object} result
 * @param {string[]} lines
 */
function print(json, result, lines) {
  console.log(json ? JSON.stringify(result) : printable(lines.join('\n')))
}

/**
 * Runs long work with a progress display. A signal lets it tidy up; a second one ends the process.
 *
 * @template T
 * @param {(controls: Pick<api.OutputOptions, 'signal' | 'onProgress'>) => Promise<T>} work
 * @param {string} whenStopped
 */
async function supervise(work, whenStopped) {
  const [controller, display] = [new AbortController(), new ProgressDisplay()]
  for (const name of /** @type {const} */ (['SIGINT', 'SIGTERM'])) {
    process.once(name, () => controller.abort(Object.assign(new Error(whenStopped), { exitCode: 128 + signals[name] })))
  }
  try {
    return await work({ signal: controller.signal, onProgress: (progress) => display.update(progress) })
  } finally {
    display.clear()
  }
}

/**
 * @param {string[]} inputs
 * @param {Omit<api.BuildOptions, 'inputs'> & Json} flags
 */
async function build(inputs, { json, ...options }) {
  const { buildWithSummary } = require('../make/build.js')
  const { info, summary } = await supervise(
    (controls) => buildWithSummary({ ...options, ...controls, inputs }),
    'stopped; the output is untouched',
  )
  for (const warning of summary.warnings) console.error(printable(`Warning: ${warning}`))
  print(json, { ...info, ...summary }, [...describeBuild(summary), `Wrote ${options.output}`, ...describeFilter(info)])
}

/** @param {api.DownloadOptions & Json} flags */
async function download({ json, ...options }) {
  const { downloadFilter } = require('../make/download.js')
  const info = await supervise(
    (controls) => downloadFilter({ ...options, ...controls }),
    'stopped; run the same command to resume',
  )
  print(json, info, [`Wrote ${options.output}`, ...describeFilter(info)])
}

/**
 * @param {string} file
 * @param {Json} flags
 */
function describe(file, { json }) {
  const { info } = BreachFilter.open(file)
  print(json, info, describeFilter(info))
}

/**
 * @param {string} file
 * @param {Json} flags
 */
async function verify(file, { json }) {
  const filter = BreachFilter.open(file)
  const display = new ProgressDisplay()
  const timer = setInterval(() => {
    const fraction = loadedBy(filter).handle.verifiedFraction()
    display.update({ phase: 'verifying', fraction, entries: fraction * filter.info.entries })
  }, PROGRESS_MS)
  await filter.verify().finally(() => {
    clearInterval(timer)
    display.clear()
  })
  print(json, { ok: true, ...filter.info }, [`${file}: ok`])
}

module.exports = { build, describe, download, verify }
