'use strict'

/** @import { PolicyFlags } from './policy-flags.js' */
/** @import { ReadingOptions } from '../make/reading.js' */
/** @import { StdinAudit } from '../native.js' */

const { once } = require('node:events')
const { fstatSync } = require('node:fs')
const readline = require('node:readline')
const { isatty } = require('node:tty')
const { Option } = require('commander')
const { codedError } = require('../errors.js')
const { withoutEcho } = require('./flags.js')
const { count } = require('./format.js')
const { checkerOfFlags, withPolicyOptions } = require('./policy-flags.js')
const { ProgressDisplay } = require('./progress.js')
const { withReadingOptions } = require('./reading.js')

/** @typedef {PolicyFlags & ReadingOptions & { hashes?: boolean, quiet?: boolean, json?: boolean }} Flags */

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
    return ''
  } finally {
    prompt.close()
    process.stderr.write('\n')
  }
}

/** @param {Flags} flags */
async function startAudit(flags) {
  const { addon } = require('../addon.js')
  const { backendOf } = require('../filters/backends.js')
  const { BreachFilter } = require('../filters/breach-filter.js')
  const { toReading } = require('../make/reading.js')
  const { allowPartial, quiet = false, json = false } = flags
  const hashes = flags.hashes ?? (flags.format === 'sha1' || flags.format === 'ntlm')
  const filters = (flags.filter ?? []).map((path) => BreachFilter.open(path, { allowPartial }))
  const { handle } = checkerOfFlags(flags, filters)
  const handles = filters.map((filter) => backendOf(filter).handle)
  if (filters.some((filter) => filter.info.partial)) {
    console.error('Warning: a filter is partial, so leaked passwords may pass.')
  }

  const settings = { hashes, json, quiet }
  if (isatty(0)) {
    const typed = await askHidden(hashes ? 'Hash: ' : 'Password: ')
    return new addon.StdinAudit(handle, handles, { ...settings, typed, reading: hashes ? {} : { format: 'plain' } })
  }
  const input = fstatSync(0)
  const inputBytes = input.isFile() ? input.size : undefined
  return new addon.StdinAudit(handle, handles, { ...settings, inputBytes, reading: toReading(flags) })
}

/**
 * Prints the verdicts as they come, and adds them up.
 *
 * @param {StdinAudit} audit
 */
async function printVerdicts(audit) {
  const totals = { checked: 0, refused: 0, notUtf8: 0, skipped: 0 }
  const display = new ProgressDisplay()
  try {
    for (let report; (report = audit.read());) {
      totals.checked += report.checked
      totals.refused += report.refused
      totals.notUtf8 += report.notUtf8
      totals.skipped += report.skipped
      if (process.stdout.isTTY) display.clear()
      if (!process.stdout.write(report.text)) await once(process.stdout, 'drain')
      display.update({ phase: 'checking', fraction: report.fraction, entries: totals.checked })
    }
  } finally {
    display.clear()
  }
  return totals
}

/** @param {Flags} flags */
async function check(flags) {
  const audit = await startAudit(flags)
  const { checked, refused, notUtf8, skipped } = await printVerdicts(audit)
  if (checked === 0) throw codedError('LEAKSIEVE_BAD_INPUT', 'nothing to check on standard input')
  if (audit.mayBeHash) console.error('This was checked as a password. If it is a hash, give --hashes.')
  if (notUtf8 > 0) console.error(`Lines that are not UTF-8: ${count(notUtf8)}. Give --encoding, such as latin1.`)
  if (skipped > 0) console.error(`Lines that hold no hash to check, and were skipped: ${count(skipped)}.`)
  if (!flags.json) console.error(`${count(checked)} checked, ${count(refused)} refused`)
  process.exitCode = refused > 0 ? 1 : 0
}

/** @param {import('commander').Command} program */
function register(program) {
  const command = withPolicyOptions(program.command('check'), 'a filter to consult besides the built-in list')
  withReadingOptions(command)
    .description('check passwords from standard input, one a line, or from a hidden prompt')
    .addOption(new Option('--hashes', 'read SHA-1 or NTLM hashes, or a dump of accounts').conflicts('format'))
    .option('-q, --quiet', 'print only the lines that are refused')
    .addHelpText('after', '\nExits with 0 if all pass, 1 if any is refused, and 2 on an error.')
    .configureOutput(withoutEcho('unknown argument or option; check reads passwords from standard input (see --help)'))
    .action(check)
}

module.exports = { register }
