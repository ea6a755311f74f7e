'use strict'

/** @import { PolicyFlags } from './policy-flags.js' */
/** @import { ReadingOptions } from '../make/reading.js' */
/** @import { Backend } from '../filters/backends.js' */
/** @import { AuditTotals, StdinAudit } from '../native.js' */

const { once } = require('node:events')
const { fstatSync } = require('node:fs')
const readline = require('node:readline')
const { setImmediate: nextTurn } = require('node:timers/promises')
const { isatty } = require('node:tty')
const { Option } = require('commander')
const { codedError, invalidArgument } = require('../errors.js')
const { withoutEcho } = require('./flags.js')
const { count } = require('./format.js')
const { checkerOfFlags, onlineFilterOf, withPolicyOptions } = require('./policy-flags.js')
const { print } = require('./print.js')
const { ProgressDisplay } = require('./progress.js')
const { withReadingOptions } = require('./reading.js')
const { withFlags } = require('./wording.js')

/** @typedef {{ hashes?: boolean, nameColumn?: string, shared?: boolean, quiet?: boolean, json?: boolean }} OwnFlags */
/** @typedef {PolicyFlags & ReadingOptions & OwnFlags} Flags */

/** The rules that cannot be applied to a hash. */
const PASSWORD_RULES = /** @type {const} */ (['minLength', 'minGuesses', 'context', 'banned'])
const MAX_REQUESTS = 32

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

/**
 * How often the online service has seen each of `hashes`.
 *
 * @param {Backend} service
 * @param {string[]} hashes
 * @param {() => void} onAnswer
 */
async function askOnline(service, hashes, onAnswer) {
  const counts = new Map()
  // The first failure closes a generator, which stops all who share it.
  const unasked = (function* () {
    yield* new Set(hashes)
  })()
  const askInTurn = async () => {
    for (const hash of unasked) {
      counts.set(hash, await service.sight(hash, true, hash.length === 32 ? 'ntlm' : 'sha1'))
      onAnswer()
    }
  }
  await Promise.all(Array.from({ length: MAX_REQUESTS }, askInTurn))
  return hashes.map((hash) => counts.get(hash))
}

/**
 * @param {StdinAudit} audit
 * @param {Backend} [service]
 */
async function printVerdicts(audit, service) {
  const display = new ProgressDisplay()
  let asked = 0
  const showAsked = () => display.update({ phase: 'asking', entries: ++asked })
  try {
    for (let step, counts = []; (step = audit.step(counts));) {
      if (process.stdout.isTTY) display.clear()
      // Text that has been written is freed only when the event loop turns.
      await (process.stdout.write(step.text) ? nextTurn() : once(process.stdout, 'drain'))
      if (service) counts = await askOnline(service, step.questions, showAsked)
      else display.update({ phase: 'checking', fraction: step.fraction, entries: audit.totals().current[0] })
    }
  } finally {
    display.clear()
  }
}

/**
 * @param {import('leaksieve').Strength} strength
 * @param {Flags} flags
 */
function printStrength({ score, guesses, advice }, { json }) {
  print(json, { score, guesses, advice }, [`Score: ${score} of 4`, ...advice.map(({ text }) => text)])
}

/**
 * @param {AuditTotals} totals
 * @param {Flags} flags
 */
function printTotals(totals, flags) {
  const { current, history, disabled, sharing, notUtf8, skipped, withoutHash, loneHash, wasLookedUp } = totals
  /** @param {number[]} pair */
  const outcome = ([checked, refused]) => `${count(checked)} checked, ${count(refused)} refused`
  const lines = [
    wasLookedUp && 'This was checked as a password, and looked up as a hash. If it is a hash, give --hashes.',
    loneHash &&
      !wasLookedUp &&
      'Warning: this was checked as a password only. It was not looked up as a hash, since no filter holds its kind. ' +
        `To do so, give --hashes, and --online or a --filter that was made with --hash ${loneHash}.`,
    notUtf8 > 0 && `Lines that are not UTF-8: ${count(notUtf8)}. Give --encoding, such as latin1.`,
    skipped > 0 && `Lines that hold no hash to check, and were skipped: ${count(skipped)}.`,
    withoutHash > 0 && `Accounts with no hash: ${count(withoutHash)}.`,
    history[0] > 0 && `History rows, counted apart: ${outcome(history)}.`,
    disabled[0] > 0 && `Disabled accounts, counted apart: ${outcome(disabled)}.`,
    !flags.json && outcome(current) + (flags.shared ? `, ${count(sharing)} share a password` : ''),
  ]
  for (const line of lines) if (line) console.error(line)
}

/** @param {Flags} flags */
async function check(flags) {
  const { addon } = require('../addon.js')
  const { backendOf } = require('../filters/backends.js')
  const { BreachFilter } = require('../filters/breach-filter.js')
  const { toReading } = require('../make/reading.js')
  const { allowPartial, nameColumn, threshold = 1, shared = false, quiet = false, json = false } = flags
  const hashes = flags.hashes ?? (flags.format === 'sha1' || flags.format === 'ntlm')
  const rule = hashes && PASSWORD_RULES.find((name) => flags[name] !== undefined)
  if (rule) throw invalidArgument(withFlags(`{${rule}} needs the password, and cannot judge a hash; leave it out`))

  const filters = (flags.filter ?? []).map((path) => BreachFilter.open(path, { allowPartial }))
  const online = onlineFilterOf(flags)
  const checker = checkerOfFlags(flags, online ? [...filters, online] : filters)
  if (filters.some((filter) => filter.info.partial)) {
    console.error('Warning: a filter is partial, so leaked passwords may pass.')
  }

  const typed = isatty(0) ? await askHidden(hashes ? 'Hash: ' : 'Password: ') : undefined
  const stdin = fstatSync(0)
  const audit = new addon.StdinAudit(
    checker.handle,
    filters.map((filter) => backendOf(filter).handle),
    {
      hashes,
      json,
      quiet,
      shared,
      typed,
      explains: flags.locale !== undefined && typed === undefined,
      online: online && threshold,
      inputBytes: stdin.isFile() ? stdin.size : undefined,
      reading: typed === undefined ? { ...toReading(flags), nameColumn } : hashes ? {} : { format: 'plain' },
    },
  )
  await printVerdicts(audit, online && backendOf(online))

  const totals = audit.totals()
  const [checked, refused] = totals.current
  if (checked + totals.disabled[0] === 0) throw codedError('LEAKSIEVE_BAD_INPUT', 'nothing to check on standard input')
  if (typed !== undefined && !hashes) {
    const strength = await checker.estimateSoon(typed)
    // What was typed may have been refused as a hash, which has no score.
    if (strength.verdict.ok === (refused === 0)) printStrength(strength, flags)
  }
  printTotals(totals, flags)
  process.exitCode = refused + totals.sharing > 0 ? 1 : 0
}

/** @param {import('commander').Command} program */
function register(program) {
  const command = withPolicyOptions(program.command('check'), 'a filter to consult besides the built-in list')
  withReadingOptions(command)
    .description('check passwords from standard input, one a line, or from a hidden prompt')
    .addOption(new Option('--hashes', 'read SHA-1 or NTLM hashes, or a dump of accounts').conflicts('format'))
    .option('--name-column <column>', 'the column that names each entry, given like --column')
    .option('--shared', 'name the entries that have the same password or hash')
    .option('-q, --quiet', 'print only the lines that are refused')
    .addHelpText('after', '\nExits with 0 if all pass, 1 if any is refused or shared, and 2 on an error.')
    .configureOutput(withoutEcho('unknown argument or option; check reads passwords from standard input (see --help)'))
    .action(check)
}

module.exports = { register }
