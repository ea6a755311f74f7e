'use strict'

// Runs the field of docs/react.md.

const test = require('ava').default
const esbuild = require('esbuild')
const express = require('express')
const { estimatePassword } = require('..')
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { example } = require('./helpers/docs.js')
const { ROOT, newFolder, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')

const browserTest = chromiumPath ? test : test.skip

const APP = `${example('docs/react.md', 'A password field with a meter', 'jsx')}
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
const field = <PasswordField email="zorblax@example.com" locale="de" />
createRoot(document.querySelector('main')).render(<StrictMode>{field}</StrictMode>)`

browserTest('the React field works before the lite build comes, and then shows the score and advice', async (t) => {
  const outdir = newFolder()
  await esbuild.build({
    stdin: { contents: APP, loader: 'jsx', resolveDir: ROOT },
    bundle: true,
    splitting: true,
    format: 'esm',
    jsx: 'automatic',
    outdir,
    chunkNames: 'chunks/[name]-[hash]',
  })
  write('index.html', '<!doctype html><main></main><script type="module" src="stdin.js"></script>', outdir)
  const browser = await launchChromium()
  t.teardown(() => browser.close())
  const page = await browser.newPage()
  const errors = []
  page.on('pageerror', (error) => errors.push(error))
  page.on(
    'console',
    (line) => line.type() === 'error' && !/favicon/.test(line.location().url) && errors.push(line.text()),
  )
  const held = new Promise((resolve) => page.route('**/chunks/lite-*', resolve))
  await page.goto(await serve(t, express().use(express.static(outdir))))

  const [field, status] = [page.getByLabel('Password'), page.getByRole('status')]
  await field.fill('Zorblax2027!')
  t.regex(await status.textContent(), /server will check/)
  await (await held).continue()
  const [refusal] = estimatePassword('Zorblax2027!', { context: 'zorblax@example.com', locale: 'de' }).advice
  t.is(refusal.key, 'context')
  await page.getByText(refusal.text).waitFor()
  t.is(await field.getAttribute('aria-invalid'), 'true')
  t.notRegex(await page.content(), /Zorblax2027/)

  await field.fill('plum-orbit-canvas-thistle-q7Xv')
  await status.filter({ hasText: 'Strong' }).waitFor()
  t.is(await page.getByRole('meter').getAttribute('value'), '4')
  t.is(await field.getAttribute('aria-invalid'), 'false')
  t.deepEqual(errors, [])
})
