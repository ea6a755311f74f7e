'use strict'

// The commands that look at a filter file.

const { BreachFilter, loadedBy } = require('../filters/breach-filter.js')
const { describeFilter } = require('./format.js')
const { print } = require('./print.js')
const { ProgressDisplay } = require('./progress.js')

const PROGRESS_MS = 100

/** @typedef {{ json?: boolean }} Json */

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

/** @param {import('commander').Command} program */
function register(program) {
  program.command('info').description('describe a filter').argument('<file>').action(describe)

  program.command('verify').description('check every byte of a filter').argument('<file>').action(verify)
}

module.exports = { register }
