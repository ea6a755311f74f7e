'use strict'

// `leaksieve serve`'s requests a second on loopback, beside a bare server that reads and parses the same body. Needs wrk.

const { spawn } = require('node:child_process')
const { once } = require('node:events')
const fs = require('node:fs')
const path = require('node:path')
const { buildFilter } = require('..')
const { passwords, scratchFolder } = require('./measure.js')
const { compareServers } = require('./wrk.js')

const ROUNDS = 23
const SERVE = [path.join(__dirname, '../lib/cli/main.js'), 'serve', '--port', '0', '--json']
const BARE = `const server = require('node:http').createServer((req, res) => {
  const chunks = []
  req.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
    const text = JSON.stringify({ ok: typeof JSON.parse(Buffer.concat(chunks)).password === 'string' })
    res.writeHead(200, { 'content-type': 'application/json', 'content-length': text.length }).end(text)
  })
})
server.listen(0, '127.0.0.1', () => console.log(JSON.stringify({ url: 'http://127.0.0.1:' + server.address().port })))`

/** @param {string[]} args For Node.js. */
async function startServer(args) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] })
  process.on('exit', () => child.kill())
  const [line] = await once(child.stdout, 'data')
  return `${JSON.parse(line).url}/check`
}

async function main() {
  process.chdir(scratchFolder())
  fs.writeFileSync('list.txt', passwords(2_000_000, 1).join('\n'))
  await buildFilter({ inputs: 'list.txt', format: 'plain', output: 'large.sieve' })
  await compareServers('Server', ROUNDS, {
    'Bare node:http': await startServer(['-e', BARE]),
    'leaksieve serve': await startServer(SERVE),
    'And a filter on disk': await startServer([...SERVE, '--filter', 'large.sieve']),
  })
  process.exit()
}

void main()
