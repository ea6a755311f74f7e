'use strict'

/** @import * as api from 'leaksieve' */
/** @import { JobSummary } from '../native.js' */

const { addon } = require('../addon.js')
const { checkOptions, toPath } = require('../arguments.js')
const { toFilterInfo } = require('../filters/info.js')
const { finishJob } = require('./job.js')
const { OUTPUT_OPTION_TYPES, toOutput } = require('./options.js')
const { READING_OPTION_TYPES, toReading } = require('./reading.js')

/** @typedef {(cure: string) => string} Wording Words each `{setting}` of a cure as its interface names it. */

/** @type {Wording} */
const withOptions = (cure) => cure.replace(/\{(\w+)\}/g, 'the option "$1"')

/**
 * @param {JobSummary} job
 * @param {Wording} word
 */
function warningsOf({ inputs, ignoredFiles }, word) {
  const warnings = []
  for (const { name, notUtf8, titles } of inputs) {
    if (notUtf8 > 0) {
      const cure = word('If they are in another encoding, such as latin1, give {encoding}.')
      warnings.push(`${name}: passwords that are not UTF-8, and may match no typed one: ${notUtf8}. ${cure}`)
    }
    if (titles > 0) warnings.push(`${name}: lines above the first entry that were skipped as a title: ${titles}.`)
  }
  if (ignoredFiles > 0) {
    warnings.push(`Files that were not read, as their names are not those of ranges (5BAA6.txt): ${ignoredFiles}.`)
  }
  return warnings
}

/**
 * @param {JobSummary} job
 * @param {Wording} word
 * @returns {api.BuildSummary}
 */
function summarise(job, word) {
  const { info, distinct, commonEnough } = job
  const inputs = job.inputs.map(({ name, format, lines, rows, padding, twins, notUtf8 }) => {
    const skippedLines = lines - rows + padding
    return {
      name,
      format,
      read: rows - padding + twins,
      skippedLines,
      notUtf8,
      ...(twins > 0 && { secondForms: twins }),
    }
  })
  const read = inputs.reduce((total, input) => total + input.read, 0)
  const skipped = {
    duplicates: read - distinct,
    belowMinCount: distinct - commonEnough,
    overMaxSize: commonEnough - info.entries,
  }
  return { inputs, read, kept: info.entries, skipped, warnings: warningsOf(job, word) }
}

/**
 * @param {api.BuildOptions} options
 * @param {Wording} word
 */
async function buildWithSummary(options, word) {
  checkOptions(options, { ...OUTPUT_OPTION_TYPES, ...READING_OPTION_TYPES, inputs: 'any' })
  const inputs = [options.inputs].flat().map((input) => (input === '-' ? null : toPath(input, 'each input')))
  const started = addon.startBuild(inputs, toOutput(options), toReading(options), options.allowPartial ?? false)
  const job = await finishJob(started, options)
  const summary = summarise(job, word)
  options.onProgress?.({ phase: 'done', fraction: 1, entries: summary.read, summary })
  return { info: toFilterInfo(job.info), also: job.also.map(toFilterInfo), summary }
}

/** @type {typeof api.buildFilter} */
async function buildFilter(options) {
  const { info, summary } = await buildWithSummary(options, withOptions)
  for (const warning of summary.warnings) process.emitWarning(warning, 'LeaksieveWarning')
  return info
}

module.exports = { buildFilter, buildWithSummary }
