'use strict'

// fixtures/verdicts.json, made ready for any interface.

const fs = require('node:fs')
const path = require('node:path')
const fixture = require('../fixtures/verdicts.json')
const { build, newFolder, numbered, write } = require('./files.js')

const spell = (password) => (Array.isArray(password) ? password[0].repeat(password[1]) : password)

const groups = fixture.groups.map(({ filters = [], options, cases }) => ({
  filters,
  options,
  passwords: cases.map(([password]) => spell(password)),
}))

const expected = fixture.groups.map(({ cases }) =>
  cases.map(([, reason, more]) => (reason === 'ok' ? { ok: true, ...more } : { ok: false, reason, ...more })),
)

/** Builds the filters into a folder, each under its name. With 520,000 fillers they stay on disk when opened. */
async function buildFilters(fillers = 0) {
  const folder = newFolder()
  for (const [name, { passwords, counts, hash }] of Object.entries(fixture.filters)) {
    const lines = counts
      ? [...Object.entries(counts).map(([password, count]) => `${count} ${password}`), ...numbered('1 filler', fillers)]
      : [...passwords.map(spell), ...numbered('filler', fillers)]
    const options = { format: counts ? 'counted' : 'plain', counts: Boolean(counts), hash, falsePositiveRate: 2 ** -32 }
    fs.renameSync(await build(write('list', lines.join('\n')), options), path.join(folder, name))
  }
  return folder
}

/** Asserts that `verdicts`, by group, are the expected ones. Messages are not compared. */
function assertVerdicts(t, verdicts) {
  t.deepEqual(
    verdicts.map((group) => group.map(({ message: _message, line: _line, ...verdict }) => verdict)),
    expected,
  )
}

/** The command's flags for a group. */
function flagsOf(
  { filters, options: { variations, builtin, minLength, minGuesses, threshold, context, banned } },
  folder,
) {
  return [
    ...filters.map((name) => `--filter=${path.join(folder, name)}`),
    variations === false && '--no-variations',
    builtin === false && '--no-builtin',
    minLength && `--min-length=${minLength}`,
    minGuesses && `--min-guesses=${minGuesses}`,
    threshold && `--threshold=${threshold}`,
    ...(context ?? []).map((entry) => `--context=${entry}`),
    banned && `--banned=${write('banned.txt', banned.join('\n'))}`,
  ].filter(Boolean)
}

/**
 * Runs the groups through a library. It uses nothing outside itself, so its source can be sent to another runtime.
 * `open(name)` gives a filter.
 */
async function runGroups(all, open, check) {
  const verdicts = []
  for (const { filters, options, passwords } of all) {
    const filter = await Promise.all(filters.map(open))
    verdicts.push(await Promise.all(passwords.map((password) => check(password, { ...options, filter }))))
  }
  return verdicts
}

module.exports = { assertVerdicts, buildFilters, flagsOf, groups, runGroups }
