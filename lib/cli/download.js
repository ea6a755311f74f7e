'use strict'

/** @import * as api from 'leaksieve' */

const { parseInteger } = require('./flags.js')
const { printMade, supervise, withOutputOptions } = require('./making.js')

/** @param {api.DownloadOptions & { json?: boolean }} flags */
async function download({ json, ...options }) {
  const { downloadWithOutcome } = require('../make/download.js')
  const { changed, leftOut, ...made } = await supervise(
    (controls) => downloadWithOutcome({ ...options, ...controls }),
    'stopped; run the same command to resume',
  )
  const outcome = changed ? `Wrote ${options.output}` : `${options.output} is up to date`
  if (leftOut.length > 0) console.error(`Warning: the passwords of these ranges will pass: ${leftOut.join(', ')}`)
  printMade({ ...options, json }, made, { changed, leftOut }, [outcome])
}

/** @param {import('commander').Command} program */
function register(program) {
  withOutputOptions(program.command('download'))
    .description('build a filter from the Pwned Passwords API, fetching 43 GB for any size; repeat to resume')
    .option('--api-url <url>', 'the base for /range/XXXXX (default: https://api.pwnedpasswords.com)')
    .option('--ranges <first-last>', 'fetch only a part, such as 00000-000FF, and mark the filter partial')
    .option('--allow-partial', 'go on without a range that keeps failing, and mark the filter partial')
    .option('--concurrency <n>', 'requests at a time (default: 64)', parseInteger)
    .option('--if-changed', 'stop if a sample of ranges shows that the output is up to date')
    .action(download)
}

module.exports = { register }
