'use strict'

// webpack and Next.js, set up as docs/installing.md says, in a project that has installed the real tarball.

const fs = require('node:fs')
const path = require('node:path')
const { promisify } = require('node:util')
const test = require('ava').default
const express = require('express')
const webpack = promisify(require('webpack'))
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { ROOT, newFolder, start, until, write } = require('./helpers/files.js')
const { freePort, serve } = require('./helpers/http.js')
const { installTarball, succeedsIn } = require('./helpers/tarball.js')

process.env.NEXT_TELEMETRY_DISABLED = '1'
const browserTest = chromiumPath ? test.serial : test.serial.skip

// Inside the checkout, where it finds our Next.js: Turbopack follows no link out of a project's root.
const project = path.join(ROOT, 'target/bundled-project')
const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true })

test.before(async (t) => {
  remove(project)
  fs.mkdirSync(project, { recursive: true })
  await installTarball(t, project)
})
test.after.always(() => remove(project))

/** A module whose `judge()` tells the list from the model alone, and tries zxcvbn's call. */
const judging = (specifier) => `
  import { checkPassword } from '${specifier}'
  import zxcvbn from 'leaksieve/zxcvbn'
  const judge = () => checkPassword('12345678').reason + ' ' + zxcvbn('plum-orbit-canvas-thistle').score\n`
const [FULL, LITE] = ['leaked 4', 'variation 4']

async function titleOf(t, url) {
  const browser = await launchChromium()
  t.teardown(() => browser.close())
  const page = await browser.newPage()
  await page.goto(url)
  await page.waitForFunction(() => document.title)
  return page.title()
}

async function bundle(t, source, options) {
  const [entry, output] = [write('entry.mjs', source, project), { path: path.join(project, 'dist') }]
  const stats = await webpack({ mode: 'production', context: project, entry, output, performance: false, ...options })
  t.is(stats.toString('errors-warnings').replace(/^webpack.*successfully$/, ''), '')
  return output.path
}

browserTest('webpack bundles the lite build for a browser, with no configuration', async (t) => {
  const site = await bundle(t, `${judging('leaksieve/web/lite')} document.title = judge()`)
  write('index.html', '<script src="main.js"></script>', site)
  t.is(await titleOf(t, await serve(t, express().use(express.static(site)))), LITE)
  t.true(fs.statSync(path.join(site, 'main.js')).size < 1e6)
})

test.serial('webpack bundles a server that keeps leaksieve external', async (t) => {
  const options = { target: 'node', externals: ['leaksieve', 'leaksieve/zxcvbn'], externalsType: 'commonjs' }
  const folder = await bundle(t, `${judging('leaksieve')} console.log(judge())`, options)
  t.is(await succeedsIn(t, folder, 'node main.js'), `${FULL}\n`)
})

const APP = {
  // In place of the checkout's tsconfig.json, which maps 'leaksieve' to its types.
  'jsconfig.json': '{}',
  'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>',
  'app/page.js': `'use client'
    import { useEffect } from 'react'
    ${judging('leaksieve/web/lite')}
    export default function Page() {
      useEffect(() => void (document.title = judge()), [])
      return <input />
    }`,
  'app/node/route.js': `${judging('leaksieve')} export const POST = () => new Response(judge())`,
  'app/edge/route.js': `${judging('leaksieve/web/lite')}
    export const runtime = 'edge'
    export const POST = () => new Response(judge())`,
}

/** Builds a standalone server, moves it out of the checkout and gives its folder. */
async function buildNext(t) {
  for (const [name, source] of Object.entries(APP)) write(name, source, project)
  const config = { output: 'standalone', serverExternalPackages: ['leaksieve'], outputFileTracingRoot: ROOT }
  write('next.config.js', `module.exports = ${JSON.stringify(config)}`, project)
  await succeedsIn(t, project, `node "${require.resolve('next/dist/bin/next')}" build`)
  const deployed = newFolder()
  const folder = path.join(deployed, path.relative(ROOT, project))
  fs.cpSync(path.join(project, '.next/standalone'), deployed, { recursive: true, verbatimSymlinks: true })
  fs.cpSync(path.join(project, '.next/static'), path.join(folder, '.next/static'), { recursive: true })
  return folder
}

browserTest('Next.js checks in a page, a route and at the edge, and carries the data only in the addon', async (t) => {
  const [cwd, PORT] = [await buildNext(t), await freePort()]
  const ours = path.join(cwd, 'node_modules/leaksieve')
  const isLarge = (file) => fs.statSync(path.join(ours, file)).size > 1e6
  t.regex(fs.readdirSync(ours, { recursive: true }).filter(isLarge).join(), /^leaksieve\.[\w-]+\.node$/)

  const env = { ...process.env, PORT, HOSTNAME: '127.0.0.1' }
  const { child, output } = start(process.execPath, ['server.js'], { cwd, env })
  t.teardown(() => child.kill())
  const origin = `http://127.0.0.1:${PORT}`
  await until(() => fetch(origin).catch(() => false))
  const ask = async (route) => (await fetch(origin + route, { method: 'POST' })).text()
  t.deepEqual([await ask('/node'), await ask('/edge')], [FULL, LITE], output.stderr)
  t.is(await titleOf(t, origin), LITE)
})
