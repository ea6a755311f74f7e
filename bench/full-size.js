'use strict'

// Pipes a synthetic corpus of full size through the command, and examines the result. Linux only; needs 7 GB of disk.
// With --trial, the corpora are a fiftieth of that size.

const { randomInt } = require('node:crypto')
const fs = require('node:fs')
const { BreachFilter } = require('..')
const {
  Reference,
  figure,
  inFreshProcess,
  median,
  nanosecondsEach,
  nativeTool,
  passwords,
  printTable,
  race,
  scratchFolder,
  shell,
} = require('./measure.js')

const SCALE = process.argv.includes('--trial') ? 1 / 50 : 1
const SAMPLE = 10_000_000 * SCALE
const COUNTED_SAMPLE = 1_000_000 * SCALE
const tool = nativeTool()
process.chdir(scratchFolder())

/** What opening the file and a million lookups add to a process that has used the addon. */
function memoryOf(file) {
  return inFreshProcess(`
    const { BreachFilter } = require('..')
    const digest = Buffer.alloc(20)
    const lookUp = (filter) => {
      for (let count = 0; count < 1e6; count++) filter.isHashLeaked((digest.writeUInt32BE(Math.random() * 2 ** 32), digest))
    }
    lookUp(BreachFilter.builtin()), gc()
    const [before, started] = [process.memoryUsage.rss(), process.hrtime.bigint()]
    const filter = BreachFilter.open(${JSON.stringify(file)})
    const openMs = Number(process.hrtime.bigint() - started) / 1e6
    lookUp(filter), gc()
    const bytes = process.memoryUsage.rss() - before
    console.log(JSON.stringify({ bytes, openMs }))`)
}

async function asyncLookupNs(filter, values) {
  const started = performance.now()
  for (const value of values) await filter.isLeakedAsync(value)
  return ((performance.now() - started) * 1e6) / values.length
}

/** Reads like those that lookups of `values` make, each as `[position, length]`. */
function readsLike(values, { entries, falsePositiveRate }) {
  const bits = -Math.log2(falsePositiveRate)
  const blocks = bits < 14 ? 16 : 8
  const [sectorBytes, sectors] = [blocks * 8 * bits + 4, Math.floor(entries / 64 / blocks) - 2]
  // A lookup that begins in a sector's last block needs the next sector too.
  return values.map((_, index) => [96 + randomInt(sectors) * sectorBytes, sectorBytes * (index % blocks === 0 ? 2 : 1)])
}

/** Compares the counts of a sample of the corpus with the filter's. */
function examineCounts(filter, rows) {
  const sample = shell(`${tool} corpus ${rows} 1 ${Math.floor(rows / COUNTED_SAMPLE)}`)
    .stdout.trimEnd()
    .split('\r\n')
  const wrong = sample.filter((row) => filter.countHash(row.slice(0, 40)) !== Number(row.slice(41))).length
  const hits = sample.map((_, index) => sample[(index * 7919) % sample.length].slice(0, 40)).slice(0, 50_000)
  return {
    'Counts wrong': `${wrong} of ${sample.length.toLocaleString('en-US')}`,
    'Count of a hit, cached, ns': race({ hit: [(hash) => filter.countHash(hash), hits] }).hit,
  }
}

/** `uncounted` is the result for the same corpus without counts, and asks for counts. */
async function examine(rows, rate, uncounted) {
  const file = `${process.cwd()}/full.sieve`
  const flags = `--false-positive-rate ${rate} ${uncounted ? '--counts' : ''}`
  const built = shell(`${tool} corpus ${rows} 1 | leaksieve build - -o ${file} ${flags}`)
  const filter = BreachFilter.open(file)
  const { entries, fileBytes, falsePositiveRate, memoryBytes } = filter.info
  const verified = shell(`leaksieve verify ${file}`)
  const checked = shell(
    `${tool} corpus ${rows} 1 ${Math.floor(rows / SAMPLE)} | leaksieve check --hashes --no-builtin --filter ${file} | grep -c ': ok$'`,
  )
  let falsePositives = 0
  for (let index = 0; index < SAMPLE; index++) falsePositives += filter.isLeaked(`stranger ${index}`)

  const [reference, values] = [new Reference(), passwords(200_000, 1)]
  for (const value of values.slice(0, 100_000)) reference.add(value)
  const [descriptor, buffer] = [fs.openSync(file), Buffer.alloc(4200)]
  const warm = race({
    read: [([at, length]) => fs.readSync(descriptor, buffer, 0, length, at), readsLike(values, filter.info)],
    ours: [(value) => filter.isLeaked(value), values],
    reference: [(value) => reference.isLeaked(value), values],
  })
  fs.closeSync(descriptor)
  const native = JSON.parse(shell(`${tool} reads ${file}`).stdout)
  const counts = uncounted && examineCounts(filter, rows)
  const warmAsync = await asyncLookupNs(filter, values)
  const processes = [1, 2, 3, 4, 5].map(() => memoryOf(file))
  shell(`dd if=${file} iflag=nocache count=0`)
  const cold = nanosecondsEach((value) => filter.isLeaked(value), values.slice(0, 5000))
  const coldAsync = await asyncLookupNs(filter, values.slice(5000, 10_000))
  filter.close()
  fs.rmSync(file)

  const countBits = uncounted && ((fileBytes - uncounted.fileBytes) * 8) / entries
  const entropy = Number(shell(`${tool} entropy`).stdout)
  const figures = {
    Entries: entries.toLocaleString('en-US'),
    'Rate asked for, and given': `${rate}, 2^${Math.log2(falsePositiveRate)}`,
    'Build, seconds, the generator sharing the cores': built.seconds,
    'Build, peak MB': built.peakBytes / 1e6,
    'File, bytes': fileBytes.toLocaleString('en-US'),
    ...(uncounted
      ? {
          'Counts, bits an entry': countBits,
          'Counts, times their entropy': `${figure(countBits / entropy)} (of ${figure(entropy)} bits)`,
          'Build, % of the rate without counts': (100 * uncounted.seconds) / built.seconds,
          ...counts,
        }
      : { 'File, % over the limit': 100 * ((fileBytes * 8) / (entries * -Math.log2(falsePositiveRate)) - 1) }),
    'Open, ms': median(processes.map(({ openMs }) => openMs)),
    '`info.memoryBytes`, MB': memoryBytes / 1e6,
    'Resident memory after a million lookups, MB': median(processes.map(({ bytes }) => bytes)) / 1e6,
    'Stored hashes missed': `${Number(checked.stdout)} of ${/([\d,]+) checked/.exec(checked.stderr)[1]}`,
    [`False positives in ${SAMPLE.toLocaleString('en-US')} (expected)`]: `${falsePositives.toLocaleString('en-US')} (${Math.round(SAMPLE * falsePositiveRate).toLocaleString('en-US')})`,
    'Lookup, cached, ns (times the reference)': `${figure(warm.ours)} (${figure(warm.reference / warm.ours)})`,
    'Bare `fs.readSync`, ns (the lookup, times that)': `${figure(warm.read)} (${figure(warm.ours / warm.read)})`,
    'In Rust, a lookup by key and a bare read, ns': `${figure(native.lookupNs)} and ${figure(native.readNs)} (${figure(native.lookupNs / native.readNs)} times)`,
    'Async lookup, cached, one at a time, ns': warmAsync,
    'Lookup, cold, ns': cold,
    'Async lookup, cold, one at a time, ns': coldAsync,
    '`verify`, cached, seconds': verified.seconds,
  }
  return { fileBytes, seconds: built.seconds, figures }
}

async function main() {
  const hibpRows = Math.round(2_068_408_781 * SCALE)
  const all = await examine(hibpRows, '2^-16')
  const results = [all, await examine(hibpRows, '2^-16', all), await examine(800_000_000 * SCALE, '1%')]
  const names = new Set(results.flatMap(({ figures }) => Object.keys(figures)))
  printTable([
    ['Synthetic corpus', 'Size of HIBP', 'With counts', "The articles' case"],
    ...[...names].map((name) => [name, ...results.map(({ figures }) => figures[name] ?? '')]),
  ])
}

void main()
