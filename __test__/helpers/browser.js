'use strict'

const { spawn, spawnSync } = require('node:child_process')
const { once } = require('node:events')
const path = require('node:path')
const { newFolder, write } = require('./files.js')

/** The program that the variable `name` names, or else the first that the shell's `line` prints. Empty if there is none. */
function find(name, line) {
  const found = process.env[name] ?? spawnSync('sh', ['-c', line], { encoding: 'utf8' }).stdout?.split('\n')[0]
  if (!found && process.env[`REQUIRE_${name}`]) throw new Error(`${name} is required but was not found`)
  return found
}

const chromiumPath = find('CHROMIUM', 'command -v chromium')
const firefoxPath = find('FIREFOX', 'command -v firefox-esr')
const webkitPath = find('WEBKIT', 'command -v xvfb-run > /dev/null && ls /usr/lib/*/webkit2gtk-*/MiniBrowser')

const launchChromium = () => require('playwright-core').chromium.launch({ executablePath: chromiumPath })

/** Runs a browser with an empty home until the test ends. The promise rejects if it ends sooner. */
async function runBrowser(t, program, args) {
  const env = { PATH: process.env.PATH, HOME: newFolder() }
  const browser = spawn(program, args, { env, stdio: 'ignore', detached: true })
  const ended = once(browser, 'exit')
  t.teardown(async () => {
    if (browser.exitCode === null) process.kill(-browser.pid)
    await ended
  })
  throw new Error(`${program} ended with ${await ended}`)
}

/** Opens `url`, with no driver: the page must report by itself. That server is also the proxy, so no request goes further. */
function showInFirefox(t, url) {
  const { hostname, port } = new URL(url)
  const proxy = {
    type: 1,
    http: hostname,
    http_port: +port,
    ssl: hostname,
    ssl_port: +port,
    allow_bypass: false,
    failover_direct: false,
  }
  const lines = Object.entries(proxy).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});`,
  )
  const profile = path.dirname(write('user.js', [...lines, 'user_pref("network.dns.disabled", true);'].join('\n')))
  return runBrowser(t, firefoxPath, ['--headless', '--profile', profile, url])
}

/** As `showInFirefox`. WebKitGTK needs a display. */
const showInWebKit = (t, url) => runBrowser(t, 'xvfb-run', ['--auto-servernum', webkitPath, url])

module.exports = { chromiumPath, firefoxPath, launchChromium, showInFirefox, showInWebKit, webkitPath }
