'use strict'

const { spawnSync } = require('node:child_process')

const onPath = () => spawnSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).stdout?.trim()

/** Empty where there is none. */
const chromiumPath = process.env.CHROMIUM ?? onPath()
if (!chromiumPath && process.env.REQUIRE_CHROMIUM) throw new Error('Chromium is required but was not found')

const launchChromium = () => require('playwright-core').chromium.launch({ executablePath: chromiumPath })

module.exports = { chromiumPath, launchChromium }
