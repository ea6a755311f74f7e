'use strict'

/** @import * as api from 'leaksieve' */

const { addon } = require('../addon.js')
const { checkOptions, toPath } = require('../arguments.js')
const { toFilterInfo } = require('../filters/info.js')
const { finishJob } = require('./job.js')
const { OUTPUT_OPTION_TYPES, toOutput } = require('./options.js')

/**
 * @param {import('../native.js').JobSummary} job
 * @returns {api.BuildSummary}
 */
function summarise({ info, inputs: tallies, distinct, commonEnough, ignoredFiles }) {
  const inputs = tallies.map(({ name, format, lines, rows, padding, notUtf8 }) => {
    return { name, format, read: rows - padding, skippedLines: lines - rows + padding, notUtf8 }
  })
  const warnings = inputs
    .filter((input) => input.notUtf8 > 0)
    .map(
      ({ name, notUtf8 }) =>
        `${name}: lines that are not UTF-8: ${notUtf8}. They were kept as bytes, which no typed password matches. ` +
        'If they are in another encoding, give --encoding, as in --encoding latin1.',
    )
  for (const { name, titles } of tallies.filter((input) => input.titles > 0)) {
    warnings.push(`${name}: lines above the first hash that were skipped as a title: ${titles}.`)
  }
  if (ignoredFiles > 0) {
    warnings.push(`Files that were not read, as their names are not those of ranges (5BAA6.txt): ${ignoredFiles}.`)
  }
  const read = inputs.reduce((total, input) => total + input.read, 0)
  const skipped = {
    duplicates: read - distinct,
    belowMinCount: distinct - commonEnough,
    overMaxSize: commonEnough - info.entries,
  }
  return { inputs, read, kept: info.entries, skipped, warnings }
}

/** @param {api.BuildOptions} options */
async function buildWithSummary(options) {
  checkOptions(options, {
    ...OUTPUT_OPTION_TYPES,
    inputs: 'any',
    format: 'string',
    encoding: 'string',
    allowPartial: 'boolean',
  })
  const { format, encoding, allowPartial = false } = options
  const inputs = [options.inputs].flat().map((input) => (input === '-' ? null : toPath(input, 'each input')))
  const job = await finishJob(addon.startBuild(inputs, toOutput(options), { format, encoding }, allowPartial), options)
  const summary = summarise(job)
  options.onProgress?.({ phase: 'done', fraction: 1, entries: summary.read, summary })
  return { info: toFilterInfo(job.info), summary }
}

/** @type {typeof api.buildFilter} */
async function buildFilter(options) {
  const { info, summary } = await buildWithSummary(options)
  for (const warning of summary.warnings) process.emitWarning(warning, 'LeaksieveWarning')
  return info
}

module.exports = { buildFilter, buildWithSummary }
