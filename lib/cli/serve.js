'use strict'

// The command that answers checks over HTTP.

const { InvalidArgumentError } = require('commander')
const { BreachFilter } = require('../filters/breach-filter.js')
const { parseInteger } = require('./flags.js')
const { count, printable } = require('./format.js')
const { checkerOfFlags, onlineFilterOf, withPolicyOptions } = require('./policy-flags.js')
const { print } = require('./print.js')
const { messageOf } = require('./wording.js')

/** While a filter is out of reach, every request fails in the same way. */
const FAILURE_LOG_MS = 1000

/** @param {string} text */
function parsePort(text) {
  if (parseInteger(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.')
  return Number(text)
}

/**
 * Node.js takes an empty host, as from a variable that is not set, for every interface.
 *
 * @param {string} text
 */
function parseHost(text) {
  if (text === '') throw new InvalidArgumentError('Give an address, such as 0.0.0.0 for every interface.')
  return text
}

/** @param {string} text */
const log = (text) => console.error(printable(`leaksieve: ${text}`))

/** @param {any} error */
function describe(error) {
  const { code, advice } = error
  // The library's cure for this is a call that the service has no flag for.
  if (code === 'LEAKSIEVE_WOULD_LOSE_DATA' && advice) return `${advice.cause}; if that is meant, restart`
  // Only our own messages are known to hold no password.
  return String(code).startsWith('LEAKSIEVE_') ? messageOf(error) : error.name
}

/** @returns {(error: any) => void} */
function failureLogger() {
  let quietUntil = 0
  return (error) => {
    if (performance.now() < quietUntil) return
    quietUntil = performance.now() + FAILURE_LOG_MS
    log(`a lookup failed: ${describe(error)}`)
  }
}

/** Settles at the first signal. A second one then ends the process at once. */
const untilSignalled = () =>
  new Promise((resolve) => {
    function onSignal() {
      process.off('SIGTERM', onSignal).off('SIGINT', onSignal)
      resolve(undefined)
    }
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal)
  })

/** @param {import('./policy-flags.js').PolicyFlags & { host: string, port: number, json?: boolean }} flags */
async function serve(flags) {
  const { randomBytes } = require('node:crypto')
  const { openWatched } = require('../serve/filters.js')
  const { Metrics } = require('../serve/metrics.js')
  const { listen } = require('../serve/server.js')

  /** @type {import('../serve/filters.js').Watching} */
  const watching = {
    allowPartial: flags.allowPartial,
    onReload: (name, info) => log(`${name} was replaced, and now holds ${count(info.entries)} entries`),
    onError: (name, error) => log(`${name} could not be read anew: ${describe(error)}`),
  }
  const opened = await Promise.all((flags.filter ?? []).map((location) => openWatched(location, watching)))
  const filters = opened.map(([, filter]) => filter)
  const named = new Map(flags.builtin ? [['builtin', BreachFilter.builtin()], ...opened] : opened)
  const all = [...filters, onlineFilterOf(flags) ?? []].flat()
  /** @type {import('../serve/routes.js').Service} */
  const service = {
    checker: checkerOfFlags(flags, all),
    metrics: new Metrics(named),
    // `--online` is someone else's server, so it is not asked without cause.
    probe: (hasFailed) => Promise.all((hasFailed ? all : filters).map((each) => each.isLeakedAsync(randomBytes(20)))),
    onFailure: failureLogger(),
  }

  const { url, stop } = await listen(service, flags)
  const signalled = untilSignalled()
  print(flags.json, { url }, [`Listening on ${url}`])
  await signalled
  await stop()
}

/** @param {import('commander').Command} program */
function register(program) {
  const command = program
    .command('serve')
    .description('answer checks over HTTP, for programs in other languages')
    .option('--host <address>', 'the address to listen on', parseHost, '127.0.0.1')
    .option('--port <n>', 'the port to listen on; 0 picks a free one', parsePort, 8082)
  withPolicyOptions(command, 'the path or URL of a filter, which is watched for a replacement').action(serve)
}

module.exports = { register }
