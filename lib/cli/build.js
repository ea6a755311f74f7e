'use strict'

/** @import * as api from 'leaksieve' */

const { count, printable } = require('./format.js')
const { printMade, supervise, withOutputOptions } = require('./making.js')
const { withReadingOptions } = require('./reading.js')
const { withFlags } = require('./wording.js')

const FORMAT_NAMES = {
  plain: 'plain passwords',
  counted: 'counted passwords',
  sha1: 'SHA-1 hashes',
  ntlm: 'NTLM hashes',
  ranges: 'ranges of hashes',
  columns: 'a table',
}

/** @param {api.InputSummary} input */
function describeInput({ name, format, read, secondForms, skippedLines }) {
  const twins = secondForms ? ` (${count(secondForms)} of them a line's second form, such as trimmed)` : ''
  return (
    `${name}: read as ${FORMAT_NAMES[format]} (${format}); ${count(read)} entries${twins}, ` +
    `${count(skippedLines)} blank, title or padding lines skipped`
  )
}

/** @param {api.BuildSummary} summary */
function describeBuild({ inputs, read, kept, skipped }) {
  const reasons = [
    `${count(skipped.duplicates)} duplicates`,
    `${count(skipped.belowMinCount)} below --min-count`,
    `${count(skipped.overMaxSize)} over --max-size`,
  ]
  return [
    ...inputs.map(describeInput),
    `Read ${count(read)} entries, kept ${count(kept)}, skipped ${count(read - kept)} (${reasons.join(', ')})`,
  ]
}

/**
 * @param {string[]} inputs
 * @param {Omit<api.BuildOptions, 'inputs'> & { json?: boolean }} flags
 */
async function build(inputs, { json, ...options }) {
  const { buildWithSummary } = require('../make/build.js')
  const { summary, ...made } = await supervise(
    (controls) => buildWithSummary({ ...options, ...controls, inputs }, withFlags),
    'stopped; the output is untouched',
  )
  for (const warning of summary.warnings) console.error(printable(`Warning: ${warning}`))
  printMade({ ...options, json }, made, summary, [...describeBuild(summary), `Wrote ${options.output}`])
}

/** @param {import('commander').Command} program */
function register(program) {
  withReadingOptions(withOutputOptions(program.command('build')))
    .description('build a filter from lists of passwords or hashes')
    .argument('<input...>', 'lists (gzipped or not), folders of ranges, or - for standard input')
    .option('--allow-partial', 'accept an incomplete download of Have I Been Pwned')
    .action(build)
}

module.exports = { register }
