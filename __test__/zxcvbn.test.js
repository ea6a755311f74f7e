'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const express = require('express')
const original = require('zxcvbn')
const originalTimes = require('zxcvbn/lib/time_estimates')
const zxcvbn = require('leaksieve/zxcvbn')
const { checkPassword } = require('..')
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { example } = require('./helpers/docs.js')
const { ROOT, newFolder, start, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { seeded, times } = require('./helpers/random.js')

const STRONG = 'plum-orbit-canvas-thistle'

function newProject(...packages) {
  const project = newFolder()
  fs.mkdirSync(path.join(project, 'node_modules/@types'), { recursive: true })
  fs.symlinkSync(ROOT, path.join(project, 'node_modules/leaksieve'), 'junction')
  for (const name of packages) {
    fs.symlinkSync(path.join(ROOT, 'node_modules', name), path.join(project, 'node_modules', name), 'junction')
  }
  return project
}

/** The keys and types of a value, down to its strings and numbers. */
const shapeOf = (value) =>
  Array.isArray(value) || typeof value !== 'object'
    ? value.constructor.name
    : Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shapeOf(inner)]))

test("the result has zxcvbn's fields, and the times that zxcvbn gives for as many guesses", async (t) => {
  const random = seeded(1)
  t.is((await import('leaksieve/zxcvbn')).default, zxcvbn)
  for (const password of ['', 'password', STRONG, '🔑 Dragon2031', ...times(300, (index) => random.text(index % 14))]) {
    const result = zxcvbn(password)
    t.deepEqual(shapeOf(result), shapeOf(original(password)))
    t.deepEqual(result.crack_times_display, originalTimes.estimate_attack_times(result.guesses).crack_times_display)
    t.is(result.score >= 3, checkPassword(password).ok)
    t.is(result.sequence.map(({ i, j }) => password.slice(i, j + 1)).join(''), password)
  }
  t.deepEqual(zxcvbn(STRONG).feedback, { warning: '', suggestions: [] })
  t.like(zxcvbn(''), { score: 0, guesses: 1, feedback: { warning: '' } })
  t.like(zxcvbn('password'), { score: 0, feedback: { warning: checkPassword('password').message } })
})

test("the user's inputs count, whatever they hold", (t) => {
  const { score, sequence } = JSON.parse(JSON.stringify(zxcvbn('Zorblax83920571', ['zorblax', 83920571, null, {}])))
  t.true(score < 3)
  t.like(sequence[0], { pattern: 'dictionary', dictionary_name: 'user_inputs', i: 0, j: 6, token: 'Zorblax' })
  t.is(zxcvbn('x'.repeat(1e6), times(1000, String)).score, 0)
})

test('its types fit @types/zxcvbn', async (t) => {
  const project = newProject('@types/zxcvbn')
  const compilerOptions = { module: 'nodenext', strict: true, noEmit: true, types: [] }
  write('tsconfig.json', JSON.stringify({ compilerOptions }), project)
  write(
    'meter.mts',
    `import zxcvbn, { type ZXCVBNResult } from 'leaksieve/zxcvbn'
    import type original from 'zxcvbn'
    export const call: typeof original = zxcvbn
    export const result: ZXCVBNResult = zxcvbn('x', ['y'])
    export const warning: string = result.feedback.warning`,
    project,
  )
  write(
    'meter.cts',
    "import zxcvbn = require('leaksieve/zxcvbn')\nexport const score: 0 | 1 | 2 | 3 | 4 = zxcvbn('x').score",
    project,
  )
  const tsc = JSON.stringify(path.join(ROOT, 'node_modules/.bin/tsc'))
  t.like(await start(tsc, [], { cwd: project, shell: true }).ended, { status: 0, stdout: '' })
})

const browserTest = chromiumPath ? test : test.skip

browserTest("react-password-strength-bar shows the lite build's score, with the manual's aliases", async (t) => {
  const project = newProject('react', 'react-dom')
  // A copy, so that it looks for leaksieve in this project.
  const bar = 'node_modules/react-password-strength-bar'
  fs.cpSync(path.join(ROOT, bar), path.join(project, bar), { recursive: true })
  write('vite.config.mjs', example('docs/migrating.md', 'In a package that uses zxcvbn'), project)
  write('index.html', '<!doctype html><main></main><script type="module" src="./main.js"></script>', project)
  write(
    'main.js',
    `import { createElement as h, useState } from 'react'
    import { createRoot } from 'react-dom/client'
    import PasswordStrengthBar from 'react-password-strength-bar'
    function Form() {
      const [password, setPassword] = useState('')
      const onChangeScore = (score, feedback) => (globalThis.feedback = feedback)
      const bar = h(PasswordStrengthBar, { password, userInputs: ['zorblax'], onChangeScore })
      return h('form', {}, h('input', { onChange: (event) => setPassword(event.target.value) }), bar)
    }
    createRoot(document.querySelector('main')).render(h(Form))`,
    project,
  )
  await (await import('vite')).build({ root: project, logLevel: 'error' })
  const assets = fs.readdirSync(path.join(project, 'dist/assets'))
  const script = assets.map((name) => fs.readFileSync(path.join(project, 'dist/assets', name), 'utf8')).join('')
  t.false(script.includes('english_wikipedia'))
  t.true(script.length < fs.statSync(path.join(ROOT, 'crates/sieve/data/builtin.sieve')).size)

  const browser = await launchChromium()
  t.teardown(() => browser.close())
  const page = await browser.newPage()
  await page.goto(await serve(t, express().use(express.static(path.join(project, 'dist')))))
  // zxcvbn gives the second a 4.
  for (const [password, word] of [
    [`${STRONG}-ferry`, 'strong'],
    ['correct horse battery staple', /weak|okay/],
    ['kT7#qvZ2m!Lx9$wB', 'strong'],
    ['Zorblax1', 'weak'],
  ]) {
    await page.fill('input', password)
    await page.locator('p', { hasText: word }).waitFor()
  }
  t.is(
    (await page.evaluate(() => globalThis.feedback)).warning,
    checkPassword('Zorblax1', { context: 'zorblax' }).message,
  )
})
