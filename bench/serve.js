'use strict'

// `leaksieve serve`'s requests a second on loopback, beside a bare server that reads and parses the same body. Needs wrk.

const { spawn } = require('node:child_process')
const { once } = require('node:events')
const path = require('node:path')
const { compareServers, filterOnDisk } = require('./wrk.js')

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
  return { url: `${JSON.parse(line).url}/check`, pid: child.pid }
}

async function main() {
  const service = await startServer(SERVE)
  await compareServers('Server', {
    'Bare node:http': await startServer(['-e', BARE]),
    'leaksieve serve': service,
    'And a filter on disk': await startServer([...SERVE, '--filter', await filterOnDisk()]),
    'With `previous`': { ...service, fields: ['password', 'previous'] },
    '`POST /estimate`': { ...service, url: service.url.replace('/check', '/estimate') },
  })
  process.exit()
}

void main()
