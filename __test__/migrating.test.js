'use strict'

// Runs the code of docs/migrating.md as it stands there.

const test = require('ava').default
const { runExample } = require('./helpers/docs.js')
const { newFolder, sha1, write } = require('./helpers/files.js')
const { buildFilter } = require('..')

const [THRICE, FOUR_TIMES, NEVER] = ['zq-seen-three-times', 'zq-seen-four-times', 'plum-orbit-canvas-thistle']

test.before(async () => {
  process.chdir(newFolder())
  const inputs = write('list.txt', `${sha1(THRICE)}:3\n${sha1(FOUR_TIMES)}:4\n`)
  await buildFilter({ inputs, output: 'hibp.sieve', counts: true })
})
test.after.always(() => process.chdir(__dirname))

test('pwnedPassword gives the count', async (t) => {
  const pwnedPassword = runExample('docs/migrating.md', "From hibp's `pwnedPassword`", {}, 'pwnedPassword')
  t.deepEqual(await Promise.all([THRICE, FOUR_TIMES, NEVER].map(pwnedPassword)), [3, 4, 0])
})

test('uncompromised(3) allows three sightings and refuses four', async (t) => {
  const checkAsync = runExample('docs/migrating.md', "From Laravel's `uncompromised`", {}, 'checkAsync')
  t.deepEqual(await checkAsync(THRICE), { ok: true, count: 3 })
  t.like(await checkAsync(FOUR_TIMES), { reason: 'leaked', count: 4 })
  t.like(await checkAsync('k9$Tq!2z#Vw7'), { reason: 'short' })
})
