#!/usr/bin/env node
'use strict'

const { Command, CommanderError } = require('commander')
const { version } = require('../../package.json')
const { withoutEcho } = require('./flags.js')
const { printable } = require('./format.js')
const { messageOf } = require('./wording.js')

/** 1 means that a password was refused. */
const EXIT_ERROR = 2

const program = new Command('leaksieve')
  .description('Refuse leaked passwords, offline: make, inspect and query filter files.')
  .version(version)
  .exitOverride()

for (const name of ['build', 'download', 'check', 'serve', 'inspect']) require(`./${name}.js`).register(program)
for (const command of program.commands) command.option('--json', 'print JSON')
program.configureOutput(withoutEcho('unknown command or option (see leaksieve --help)'))

/** @param {Error & { code?: string, exitCode?: number }} error */
function fail(error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_ERROR
    return
  }
  process.exitCode = error.exitCode ?? EXIT_ERROR
  console.error(printable(`leaksieve: ${messageOf(error)}`))
  if (program.commands.some((command) => command.opts().json)) {
    console.log(JSON.stringify({ ok: false, error: { code: error.code, message: messageOf(error) } }))
  }
}

// Verdicts that could not be written must not look like a pass.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') console.error(`leaksieve: ${error.message}`)
  process.exit(EXIT_ERROR)
})

program.parseAsync().catch(fail)
