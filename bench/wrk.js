'use strict'

// Compares servers under wrk, which posts random passwords. Linux only. ROUNDS=3 makes a brief run.

const { execFile } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const { promisify } = require('node:util')
const { buildFilter } = require('..')
const { median, passwords, printTable, scratchFolder } = require('./measure.js')

const ROUNDS = Number(process.env.ROUNDS ?? 31)

/** The script's arguments are the fields of the body. */
const SCRIPT = `wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
init = function(args) names = args end
request = function()
  local fields = {}
  for index, name in ipairs(names) do
    local text = ""
    for _ = 1, 16 do text = text .. string.char(math.random(48, 90)) end
    fields[index] = '"' .. name .. '":"' .. text .. '"'
  end
  return wrk.format(nil, nil, nil, "{" .. table.concat(fields, ",") .. "}")
end`

const folder = scratchFolder()
const script = path.join(folder, 'post.lua')
fs.writeFileSync(script, SCRIPT)

/** @typedef {{ url: string, pid: number, fields?: string[] }} Server */

/** The path of a filter that is too large to be read into memory: FILTER, or one of 2 million synthetic passwords. */
async function filterOnDisk() {
  if (process.env.FILTER) return process.env.FILTER
  const [inputs, output] = [path.join(folder, 'list.txt'), path.join(folder, 'large.sieve')]
  fs.writeFileSync(inputs, passwords(2_000_000, 1).join('\n'))
  await buildFilter({ inputs, format: 'plain', output })
  return output
}

/** @param {number} pid How long its main thread has run. Unlike a rate, this leaves out the time that others took. */
const cpuMicroseconds = (pid) => parseInt(fs.readFileSync(`/proc/${pid}/schedstat`, 'utf8')) / 1000

/** @param {Server} server */
async function loadForASecond({ url, pid, fields = ['password'] }) {
  const before = cpuMicroseconds(pid)
  const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c32', '-d1s', '-s', script, url, '--', ...fields])
  // A filter's false positives are refused too.
  if (Number(/Non-2xx.*: (\d+)/.exec(stdout)?.[1]) > 10) throw new Error(`${url} refused requests:\n${stdout}`)
  const cost = (cpuMicroseconds(pid) - before) / Number(/(\d+) requests in/.exec(stdout)[1])
  return { rate: Number(/Requests\/sec: +([\d.]+)/.exec(stdout)[1]), cost }
}

/**
 * Short turns in a rotating order, each compared with its own round, since the machine's speed drifts by more than the
 * difference.
 *
 * @param {string} heading
 * @param {Record<string, Server>} named The others are compared with the first.
 */
async function compareServers(heading, named) {
  const [servers, rounds] = [Object.values(named), []]
  while (rounds.length < ROUNDS) {
    const round = []
    for (let turn = 0; turn < servers.length; turn++) {
      const at = (turn + rounds.length) % servers.length
      round[at] = await loadForASecond(servers[at])
    }
    rounds.push(round)
  }
  printTable([
    [heading, 'Requests a second', '% of the first', 'CPU a request, µs', '% of the first, by CPU'],
    ...Object.keys(named).map((name, at) => [
      name,
      median(rounds.map((round) => round[at].rate)),
      median(rounds.map((round) => (100 * round[at].rate) / round[0].rate)),
      median(rounds.map((round) => round[at].cost)),
      median(rounds.map((round) => (100 * round[0].cost) / round[at].cost)),
    ]),
  ])
}

module.exports = { compareServers, filterOnDisk }
