'use strict'

// One file of verdicts, through every interface in Node.js. web.test.js runs it in Chromium and workerd.

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const express = require('express')
const leaksieve = require('..')
const { command, runScript, startCommand, until, write } = require('./helpers/files.js')
const { post, serve } = require('./helpers/http.js')
const { assertVerdicts, buildFilters, flagsOf, groups, runGroups } = require('./helpers/verdicts.js')

const [small, large] = [buildFilters(), buildFilters(520_000)]

const CHECKS = {
  checkPassword: (api) => api.checkPassword,
  checkPasswordAsync: (api) => api.checkPasswordAsync,
  'a checker': (api) => (password, options) => api.createPasswordChecker(options).check(password),
  'a checker with the context given at the call':
    (api) =>
    (password, { context, ...options }) =>
      api.createPasswordChecker(options).checkAsync(password, { context }),
  confirm: (api) => (password, options) => api.checkPasswordAsync(password, { ...options, confirm: () => true }),
}

for (const [name, checkOf] of Object.entries(CHECKS)) {
  test(`${name}, with filters in memory and on disk`, async (t) => {
    for (const folder of [await small, await large]) {
      const open = (file) => leaksieve.BreachFilter.open(path.join(folder, file))
      assertVerdicts(t, await runGroups(groups, open, checkOf(leaksieve)))
    }
  })

  test(`${name}, from leaksieve/web`, async (t) => {
    const [web, folder] = [await import('leaksieve/web'), await small]
    const open = (file) => web.BreachFilter.fromBytes(fs.readFileSync(path.join(folder, file)))
    assertVerdicts(t, await runGroups(groups, open, checkOf(web)))
  })
}

test('remote filters, from the addon and from leaksieve/web', async (t) => {
  const url = await serve(t, express().use(express.static(await large)))
  for (const api of [leaksieve, await import('leaksieve/web')]) {
    const open = (file) => api.RemoteBreachFilter.open(`${url}/${file}`)
    assertVerdicts(t, await runGroups(groups, open, api.checkPasswordAsync))
  }
})

test('the middleware', async (t) => {
  const folder = await large
  const check = (password, options) =>
    new Promise((resolve, reject) => {
      const res = { locals: {} }
      const next = (error) => (error ? reject(error) : resolve(res.locals.passwordVerdict))
      leaksieve.createPasswordMiddleware({ ...options, onReject: () => next() })({ body: { password } }, res, next)
    })
  assertVerdicts(t, await runGroups(groups, (file) => leaksieve.BreachFilter.open(path.join(folder, file)), check))
})

test('Node.js with no addon', async (t) => {
  const { stdout, stderr } = await runScript(
    `const { BreachFilter, checkPassword } = require('./')
    const open = (file) => BreachFilter.fromBytes(fs.readFileSync(path.join(${JSON.stringify(await small)}, file)))
    const groups = require(${JSON.stringify(write('groups.json', JSON.stringify(groups)))})
    ;(${runGroups})(groups, open, checkPassword).then((verdicts) => console.log(JSON.stringify(verdicts)))`,
    ['--no-addons'],
  )
  t.is(stderr, '')
  assertVerdicts(t, JSON.parse(stdout))
})

test('the command', async (t) => {
  const verdicts = []
  for (const group of groups) {
    const { stdout } = await command(['check', '--json', ...flagsOf(group, await large)], group.passwords.join('\n'))
    verdicts.push(JSON.parse(`[${stdout.trim().split('\n')}]`))
  }
  assertVerdicts(t, verdicts)
})

test('the service', async (t) => {
  const verdicts = []
  for (const group of groups) {
    const { child, output } = startCommand(['serve', '--port=0', ...flagsOf(group, await large)])
    t.teardown(() => child.kill())
    const address = () => /http:\/\/[\d.:]+/.exec(output.stdout + output.stderr)?.[0]
    await until(address)
    const answers = await Promise.all(group.passwords.map((password) => post(`${address()}/check`, { password })))
    verdicts.push(answers.map(({ text }) => JSON.parse(text)))
    child.kill()
  }
  assertVerdicts(t, verdicts)
})
