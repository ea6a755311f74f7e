'use strict'

/** @import * as api from 'leaksieve' */

const { parseInteger } = require('./flags.js')
const { describeFilter } = require('./format.js')
const { supervise, withOutputOptions } = require('./making.js')
const { print } = require('./print.js')

/** @param {api.DownloadOptions & { json?: boolean }} flags */
async function download({ json, ...options }) {
  const { downloadWithOutcome } = require('../make/download.js')
  const { info, changed } = await supervise(
    (controls) => downloadWithOutcome({ ...options, ...controls }),
    'stopped; run the same command to resume',
  )
  const outcome = changed ? `Wrote ${options.output}` : `${options.output} is up to date`
  print(json, { ...info, changed }, [outcome, ...describeFilter(info)])
}

/** @param {import('commander').Command} program */
function register(program) {
  withOutputOptions(program.command('download'))
    .description('build a filter from the Pwned Passwords API; repeat the command to resume')
    .option('--api-url <url>', 'the base for /range/XXXXX (default: https://api.pwnedpasswords.com)')
    .option('--ranges <first-last>', 'fetch only a part, such as 00000-000FF, and mark the filter partial')
    .option('--concurrency <n>', 'requests at a time (default: 64)', parseInteger)
    .option('--if-changed', 'stop if a sample of ranges shows that the output is up to date')
    .action(download)
}

module.exports = { register }
