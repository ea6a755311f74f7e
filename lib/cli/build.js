'use strict'

/** @import * as api from 'leaksieve' */

const { describeBuild, describeFilter, printable } = require('./format.js')
const { supervise, withOutputOptions } = require('./making.js')
const { print } = require('./print.js')
const { withReadingOptions } = require('./reading.js')

/**
 * @param {string[]} inputs
 * @param {Omit<api.BuildOptions, 'inputs'> & { json?: boolean }} flags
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

/** @param {import('commander').Command} program */
function register(program) {
  withReadingOptions(withOutputOptions(program.command('build')))
    .description('build a filter from lists of passwords or SHA-1 hashes')
    .argument('<input...>', 'lists (gzipped or not), folders of ranges, or - for standard input')
    .option('--allow-partial', 'accept an incomplete download of Have I Been Pwned')
    .action(build)
}

module.exports = { register }
