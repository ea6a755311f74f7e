'use strict'

// `download` from a server on loopback, beside the same HTTP client fetching and discarding. The ranges are synthetic,
// gzipped, and of today's size. The last run fetches all of them, and needs 5 GB of disk.
// With --also it makes filters of 50 MB and 1 MB too, and needs 8 GB.

const { fork } = require('node:child_process')
const { once } = require('node:events')
const http = require('node:http')
const { promisify } = require('node:util')
const gunzip = promisify(require('node:zlib').gunzip)
const { Agent } = require('undici')
const { BreachFilter } = require('..')
const { times } = require('../__test__/helpers/random.js')
const { encode, rangeName, rowsOf } = require('../__test__/helpers/range-api.js')
const { median, printTable, scratchFolder, shell } = require('./measure.js')

const [ROWS, BODIES, CONCURRENCY] = [1973, 1536, 64]
const [TRIAL_RANGES, ALL_RANGES] = [20_000, 2 ** 20]
/** Beyond the trials. It is held up for eight seconds, to fill the client's window. */
const SLOW_RANGE = 0x80000

/** Rows lack their range's digits, so bodies can come round again, further apart than a download compares them. */
function runServer() {
  const responses = times(BODIES, (index) => encode(rowsOf(index, ROWS).join('\r\n')))
  const server = http.createServer((req, res) => {
    const range = parseInt(req.url.slice(-5), 16)
    const answer = () => res.writeHead(200, responses[range % BODIES].headers).end(responses[range % BODIES].body)
    if (range === SLOW_RANGE) setTimeout(answer, 8000)
    else answer()
  })
  server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`))
  process.on('disconnect', () => process.exit())
}

async function discardRate(origin, unpack) {
  const [agent, started] = [new Agent(), performance.now()]
  let next = 0
  async function fetchRanges() {
    while (next < TRIAL_RANGES) {
      const { body } = await agent.request({ origin, method: 'GET', path: `/range/${rangeName(next++)}` })
      await unpack(await body.bytes())
    }
  }
  await Promise.all(times(CONCURRENCY, fetchRanges))
  await agent.close()
  return TRIAL_RANGES / ((performance.now() - started) / 1000)
}

async function main() {
  const server = fork(__filename)
  const [origin] = await once(server, 'message')
  const output = `${scratchFolder()}/out.sieve`
  const also = process.argv.includes('--also') ? `--also ${output}.a=50MB --also ${output}.b=1MB` : ''
  const download = (ranges) =>
    shell(`leaksieve download -o ${output} ${also} --api-url ${origin} --ranges 00000-${rangeName(ranges - 1)}`)
  const [raw, unpacked, ours] = [[], [], []]
  for (let round = 0; round < 3; round++) {
    raw.push(await discardRate(origin, () => {}))
    unpacked.push(await discardRate(origin, (body) => gunzip(body, { chunkSize: 96 << 10 })))
    ours.push(TRIAL_RANGES / download(TRIAL_RANGES).seconds)
  }
  const row = (name, rate) => [name, rate, (100 * rate) / median(unpacked)]
  printTable([
    ['Client', 'Ranges a second', '% of fetch and unpack'],
    row('undici: fetch and discard, still gzipped', median(raw)),
    row('undici: fetch, unpack and discard', median(unpacked)),
    row('`leaksieve download`', median(ours)),
  ])
  if (!process.argv.includes('--trials-only')) {
    const { seconds, peakBytes } = download(ALL_RANGES)
    const filter = BreachFilter.open(output)
    const rows = times(BODIES, (index) => rowsOf(index, ROWS))
    const missed = times(
      ALL_RANGES,
      (range) => rangeName(range) + rows[range % BODIES][range % ROWS].slice(0, 35),
    ).filter((hash) => !filter.isHashLeaked(hash))
    printTable([
      ['All ranges: entries', 'Partial', 'Seconds', 'Peak MB', 'Missed, of one hash a range'],
      [
        filter.info.entries.toLocaleString('en-US'),
        String(filter.info.partial),
        seconds,
        peakBytes / 1e6,
        missed.length,
      ],
    ])
  }
  server.disconnect()
}

if (process.send) runServer()
else void main()
