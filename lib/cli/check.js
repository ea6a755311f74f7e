'use strict'

/** @import * as api from 'leaksieve' */
/** @import { Policy } from '../check.js' */

const { once } = require('node:events')
const { fstatSync } = require('node:fs')
const readline = require('node:readline')
const { isatty } = require('node:tty')
const { Option } = require('commander')
const { addon } = require('../addon.js')
const { BreachFilter, loadedBy } = require('../filters/breach-filter.js')
const { judge, policyOf } = require('../check.js')
const { codedError, invalidArgument } = require('../errors.js')
const { collect, withoutEcho } = require('./flags.js')
const { count } = require('./format.js')
const { ProgressDisplay } = require('./progress.js')
const { withReadingOptions } = require('./reading.js')

/** By their number in core/src/audit.rs. */
const FINDINGS = /** @type {const} */ (['blank', 'ok', 'leaked', 'variation', 'context', 'not UTF-8', 'referred'])

/** @typedef {'ok' | 'not UTF-8' | api.Reason} Outcome */

/**
 * @typedef {object} Flags
 * @property {string[]} [filter]
 * @property {string[]} [context]
 * @property {boolean} builtin
 * @property {boolean} variations
 * @property {boolean} [hashes]
 * @property {string} [format]
 * @property {string} [encoding]
 * @property {boolean} [quiet]
 * @property {boolean} [json]
 */

/** Collects a line of output for each verdict, and counts them. */
class Report {
  checked = 0
  refused = 0
  #text = ''
  #flags

  /** @param {Flags} flags */
  constructor(flags) {
    this.#flags = flags
  }

  /**
   * @param {number} line
   * @param {Outcome} outcome
   */
  add(line, outcome) {
    this.checked++
    if (outcome !== 'ok') this.refused++
    else if (this.#flags.quiet) return
    const reason = outcome === 'not UTF-8' ? 'invalid' : outcome
    if (!this.#flags.json)
      this.#text += `line ${line}: ${reason}${reason === outcome ? '' : ' (not UTF-8; give --encoding)'}\n`
    else
      this.#text +=
        reason === 'ok' ? `{"line":${line},"ok":true}\n` : `{"line":${line},"ok":false,"reason":"${reason}"}\n`
  }

  async flush() {
    const text = this.#text
    this.#text = ''
    if (!process.stdout.write(text)) await once(process.stdout, 'drain')
  }
}

/**
 * @param {string | undefined} password
 * @param {Policy} policy
 * @returns {Outcome}
 */
function outcomeOf(password, policy) {
  const verdict = judge(password, policy)
  return verdict.ok ? 'ok' : verdict.reason
}

/**
 * With no output stream, readline echoes nothing.
 *
 * @param {string} question
 */
async function askHidden(question) {
  const prompt = readline.createInterface({ input: process.stdin, terminal: true, historySize: 0 })
  process.stderr.write(question)
  try {
    for await (const line of prompt) return line
  } finally {
    prompt.close()
    process.stderr.write('\n')
  }
}

/**
 * @param {Policy} policy
 * @param {boolean} asHash
 * @param {Report} report
 */
async function checkPrompted(policy, asHash, report) {
  const answer = await askHidden(asHash ? 'SHA-1: ' : 'Password: ')
  if (!answer) return
  if (asHash) report.add(1, filtersOf(policy).some((filter) => filter.isHashLeaked(answer.trim())) ? 'leaked' : 'ok')
  else report.add(1, outcomeOf(answer, policy))
  await report.flush()
}

/**
 * The addon judges most lines, on all cores, and refers the rest here.
 *
 * @param {Policy} policy
 * @param {import('../native.js').Reading} reading
 * @param {Report} report
 */
async function checkPiped(policy, reading, report) {
  const handles = filtersOf(policy).map((filter) => loadedBy(filter).handle)
  const input = fstatSync(0)
  const audit = new addon.StdinAudit(
    handles,
    policy.variations ? handles[0] : null,
    policy.words,
    reading,
    input.isFile() ? input.size : 0,
  )
  const display = new ProgressDisplay()
  try {
    for (let findings; (findings = audit.read());) {
      const { linesBefore, byLine, referred, fraction } = findings
      for (let index = 0, nextReferred = 0; index < byLine.length; index++) {
        const finding = FINDINGS[byLine[index]]
        if (finding === 'blank') continue
        report.add(
          linesBefore + index + 1,
          finding === 'referred' ? outcomeOf(referred[nextReferred++], policy) : finding,
        )
      }
      if (process.stdout.isTTY) display.clear()
      await report.flush()
      display.update({ phase: 'checking', fraction, entries: report.checked })
    }
  } finally {
    display.clear()
  }
}

/** @param {Policy} policy */
const filtersOf = (policy) => /** @type {api.BreachFilter[]} */ (policy.filters)

/** @param {Flags} flags */
async function check(flags) {
  const { builtin, variations, context, encoding } = flags
  const format = flags.hashes ? 'sha1' : flags.format
  if (!builtin && !flags.filter) throw invalidArgument('with --no-builtin, give a --filter to check against')
  const policy = policyOf({
    filter: flags.filter?.map((path) => BreachFilter.open(path)),
    builtin,
    variations,
    context,
  })
  if (filtersOf(policy).some((filter) => filter.info.partial)) {
    console.error('Warning: a filter is partial, so leaked passwords may pass.')
  }

  const report = new Report(flags)
  await (isatty(0)
    ? checkPrompted(policy, format === 'sha1', report)
    : checkPiped(policy, { format, encoding }, report))
  if (report.checked === 0) throw codedError('LEAKSIEVE_BAD_INPUT', 'nothing to check on standard input')
  if (!flags.json) console.error(`${count(report.checked)} checked, ${count(report.refused)} refused`)
  process.exitCode = report.refused > 0 ? 1 : 0
}

/** @param {import('commander').Command} program */
function register(program) {
  withReadingOptions(program.command('check'))
    .description('check passwords from standard input, one a line, or from a hidden prompt')
    .option('--filter <file>', 'a filter to consult besides the built-in list; may be repeated', collect)
    .addOption(new Option('--hashes', 'read SHA-1 hashes').conflicts('format'))
    .option('--context <word>', 'a word that passwords must not be made from; may be repeated', collect)
    .option('--no-builtin', 'leave out the built-in list and its variations')
    .option('--no-variations', 'leave out variations of the built-in list')
    .option('-q, --quiet', 'print only the lines that are refused')
    .addHelpText('after', '\nExits with 0 if all pass, 1 if any is refused, and 2 on an error.')
    .configureOutput(withoutEcho('unknown argument or option; check reads passwords from standard input (see --help)'))
    .action(check)
}

module.exports = { register }
