'use strict'

// What `build` and `download` share.

/** @import * as api from 'leaksieve' */
/** @import { Command } from 'commander' */

const { signals } = require('node:os').constants
const { InvalidArgumentError } = require('commander')
const { onlyOnce, parseInteger, parseRate } = require('./flags.js')
const { count, describeFilter, size } = require('./format.js')
const { print } = require('./print.js')
const { ProgressDisplay } = require('./progress.js')

/** @type {(text: string, earlier?: api.OtherOutput[]) => api.OtherOutput[]} */
function parseAlso(text, earlier = []) {
  const [, output, maxSize] = /^(.+)=([^=]+)$/s.exec(text) ?? []
  if (!output) throw new InvalidArgumentError('Give a file and its size, such as top.sieve=50MB.')
  return [...earlier, { output, maxSize }]
}

/** @param {Command} command */
const withOutputOptions = (command) =>
  command
    .requiredOption('-o, --output <file>', 'the filter to write; replaced only once the new one is whole', onlyOnce)
    .option('--false-positive-rate <rate>', 'such as 0.0001, 0.01% or 2^-20 (default: 2^-16)', parseRate)
    .option('--min-count <n>', 'keep what was seen n times or more', parseInteger)
    .option('--max-size <size>', 'keep the most-seen entries that fit, such as 50MB')
    .option('--also <file=size>', 'in the same pass, make what --max-size would; repeatable', parseAlso)
    .option('--counts', 'store how often each entry was seen')
    .option('--hash <kind>', 'sha1 or ntlm (default: sha1)')
    .option('--force', 'replace an output that is not a filter, or that holds much more')

/**
 * Runs long work with a progress display. A signal lets it tidy up; a second one ends the process.
 *
 * @template T
 * @param {(controls: Pick<api.OutputOptions, 'signal' | 'onProgress'>) => Promise<T>} work
 * @param {string} whenStopped
 */
async function supervise(work, whenStopped) {
  const [controller, display] = [new AbortController(), new ProgressDisplay()]
  /** @param {NodeJS.Signals} name */
  const stop = (name) => controller.abort(Object.assign(new Error(whenStopped), { exitCode: 128 + signals[name] }))
  process.once('SIGINT', stop).once('SIGTERM', stop)
  // A terminal that closes may send this twice, and the second must not cut the tidying short.
  process.on('SIGHUP', stop)
  // The work goes on if standard error is closed or full.
  process.stderr.on('error', () => {})
  try {
    return await work({ signal: controller.signal, onProgress: (progress) => display.update(progress) })
  } finally {
    display.clear()
  }
}

/**
 * @param {api.OutputOptions & { json?: boolean }} flags
 * @param {{ info: api.FilterInfo, also: api.FilterInfo[] }} made
 * @param {object} details For JSON.
 * @param {string[]} lines For people.
 */
function printMade({ json, also: others = [] }, { info, also: infos }, details, lines) {
  const also = infos.map((other, index) => ({ output: others[index].output, ...other }))
  print(json, { ...info, ...details, ...(also.length > 0 && { also }) }, [
    ...lines,
    ...describeFilter(info),
    ...also.map(({ output, entries, fileBytes }) => `Also ${output}: ${count(entries)} entries, ${size(fileBytes)}`),
  ])
}

module.exports = { printMade, supervise, withOutputOptions }
