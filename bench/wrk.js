'use strict'

// Compares servers under wrk, which posts random passwords.

const { execFile } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { promisify } = require('node:util')
const { median, printTable, scratchFolder } = require('./measure.js')

const SCRIPT = `wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
request = function()
  local password = ""
  for _ = 1, 16 do password = password .. string.char(math.random(48, 90)) end
  return wrk.format(nil, nil, nil, '{"password":"' .. password .. '"}')
end`

/**
 * Short turns in a rotating order, each compared with its own round, since the machine's speed drifts by more than the
 * difference.
 *
 * @param {string} heading
 * @param {number} roundCount Each server has a second in each round.
 * @param {Record<string, string>} servers URLs by name. The others are compared with the first.
 */
async function compareServers(heading, roundCount, servers) {
  const [script, urls] = [path.join(scratchFolder(), 'post.lua'), Object.values(servers)]
  fs.writeFileSync(script, SCRIPT)
  const rounds = []
  while (rounds.length < roundCount) {
    const rates = []
    for (let turn = 0; turn < urls.length; turn++) {
      const at = (turn + rounds.length) % urls.length
      const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c32', '-d1s', '-s', script, urls[at]])
      rates[at] = Number(/Requests\/sec: +([\d.]+)/.exec(stdout)[1])
    }
    rounds.push(rates)
  }
  printTable([
    [heading, 'Requests a second', '% of the first'],
    ...Object.keys(servers).map((name, at) => [
      name,
      median(rounds.map((rates) => rates[at])),
      median(rounds.map((rates) => (100 * rates[at]) / rates[0])),
    ]),
  ])
}

module.exports = { compareServers }
