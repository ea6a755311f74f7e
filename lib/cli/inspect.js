'use strict'

// The commands that look at a filter file.

const { setTimeout: sleep } = require('node:timers/promises')
const { toPath } = require('../arguments.js')
const { BreachFilter } = require('../filters/breach-filter.js')
const { toFilterInfo } = require('../filters/info.js')
const { untilVerified } = require('../filters/verification.js')
const { describeFilter } = require('./format.js')
const { print } = require('./print.js')
const { ProgressDisplay } = require('./progress.js')

/** @typedef {{ json?: boolean }} Json */

/**
 * @param {string | undefined} file
 * @param {Json} flags
 */
function describe(file, { json }) {
  if (file !== undefined) {
    const { info } = BreachFilter.open(file, { allowPartial: true })
    return print(json, info, describeFilter(info))
  }
  const [{ info }, { list, model }] = [BreachFilter.builtin(), require('../../crates/sieve/data/sources.json')]
  /** @param {{ name: string, years: string }[]} sources */
  const credit = (sources) => sources.map(({ name, years }) => `  ${name} (${years})`)
  print(json, { ...info, sources: { list, model } }, [
    'The built-in list, from:',
    ...credit(list),
    ...describeFilter(info),
    '',
    'The built-in model, learned from:',
    ...credit(model),
  ])
}

/**
 * @param {string} file
 * @param {Json} flags
 */
async function verify(file, { json }) {
  const { addon } = require('../addon.js')
  const handle = addon.FilterHandle.open({ path: toPath(file, 'the file'), preload: false, allowPartial: true })
  const [info, verification, display] = [toFilterInfo(handle.info()), handle.startVerifying(), new ProgressDisplay()]
  await untilVerified(verification, (delay) => {
    const fraction = verification.fraction()
    display.update({ phase: 'verifying', fraction, entries: fraction * info.entries })
    return sleep(delay)
  }).finally(() => display.clear())
  print(json, { ok: true, ...info }, [`${file}: ok`])
}

/** @param {import('commander').Command} program */
function register(program) {
  program
    .command('info')
    .description('describe a filter, or with no file the built-in data')
    .argument('[file]')
    .action(describe)

  program.command('verify').description('check every byte of a filter').argument('<file>').action(verify)
}

module.exports = { register }
