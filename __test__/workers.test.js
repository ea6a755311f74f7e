'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { ROOT, largeFilterOf, newFolder, numbered, runScript, start, write } = require('./helpers/files.js')

const large = largeFilterOf('pw')
const LOAD = `const { BreachFilter, PasswordBloomFilter, buildFilter, checkPassword } = require(${JSON.stringify(ROOT)})`

test('cluster workers share a file', async (t) => {
  const script = write(
    'cluster.js',
    `${LOAD}
    const cluster = require('node:cluster')
    if (cluster.isPrimary) for (const _ of [1, 2]) cluster.fork().on('message', (text) => console.log(text))
    else BreachFilter.open(${JSON.stringify(await large)}).isLeakedAsync('pw1').then((found) => process.send(String(found), () => process.exit()))`,
  )
  t.like(await start(process.execPath, [script]).ended, { status: 0, stdout: 'true\ntrue\n' })
})

/** Terminates workers in the middle of `work`. The main thread has not loaded the addon until they are gone. */
async function assertSurvives(t, work) {
  const worker = `${LOAD}; require('node:worker_threads').parentPort.postMessage(checkPassword('password').reason); ${work}`
  const outcome = await runScript(`(async () => {
    for (let round = 0; round < 10; round++) {
      const worker = new worker_threads.Worker(${JSON.stringify(worker)}, { eval: true })
      assert.deepEqual(await events.once(worker, 'message'), ['leaked'])
      await timers.promises.setTimeout(5 * round)
      await worker.terminate()
    }
    ${LOAD}
    console.log(checkPassword('password').reason)
  })()`)
  t.deepEqual(outcome, { status: 0, stdout: 'leaked\n', stderr: '' })
}

test('a worker can be terminated in the middle of lookups', async (t) => {
  const open = `const filter = BreachFilter.open(${JSON.stringify(await large)}, { watch: true })`
  await assertSurvives(
    t,
    `${open}; const bloom = new PasswordBloomFilter(); for (;;) filter.isLeaked('pw1'), bloom.add('é'), checkPassword('x', { context: 'y' })`,
  )
  await assertSurvives(
    t,
    `${open}; for (let lane = 0; lane < 50; lane++) (async () => { for (;;) await filter.isLeakedAsync('pw1'), await filter.verify() })()`,
  )
  // Every read of a damaged file goes to the threads for cold reads.
  const damaged = write('damaged', fs.readFileSync(await large).fill(0, 1000, 2_000_000))
  await assertSurvives(
    t,
    `const filter = BreachFilter.open(${JSON.stringify(damaged)})
    for (let lane = 0; lane < 50; lane++) (async () => { for (;;) await filter.isLeakedAsync('pw1').catch(() => {}) })()`,
  )
})

test('a worker can be terminated in the middle of a build, which tidies up', async (t) => {
  const options = {
    inputs: Array(20).fill(write('list', numbered('pw', 2_000_000).join('\n'))),
    output: path.join(newFolder(), 'out'),
  }
  await assertSurvives(t, `buildFilter(${JSON.stringify(options)})`)
  t.deepEqual(fs.readdirSync(path.dirname(options.output)), [])
})
