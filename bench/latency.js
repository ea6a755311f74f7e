'use strict'

// How long one check can take: behind password hashing, from a cold disk, and for the worst requests. Linux only.
// ENTRIES=5000000 makes a brief run.

const { scrypt } = require('node:crypto')
const { BreachFilter, checkPasswordAsync, createPasswordMiddleware, estimatePassword } = require('..')
const { seeded, times } = require('../__test__/helpers/random.js')
const { median, nativeTool, passwords, printTable, scratchFolder, shell } = require('./measure.js')

const random = seeded(1)

/** Microseconds that each call held the event loop, and that its answer took. */
async function timeEach(call, values) {
  const [held, answered] = [[], []]
  for (const value of values) {
    const started = performance.now()
    const answer = call(value)
    held.push((performance.now() - started) * 1000)
    await answer
    answered.push((performance.now() - started) * 1000)
  }
  return [median(answered), median(held), held.toSorted((a, b) => a - b)[Math.floor(held.length * 0.99)]]
}

async function whileHashing(work) {
  let isDone = false
  const hash = () => scrypt('password', 'salt', 64, () => isDone || hash())
  times(32, hash)
  return work().finally(() => (isDone = true))
}

async function asyncChecks() {
  const file = `${scratchFolder()}/large.sieve`
  shell(`${nativeTool()} corpus ${process.env.ENTRIES ?? 200_000_000} 1 | leaksieve build - -o ${file}`)
  const filter = BreachFilter.open(file)
  const check = (password) => checkPasswordAsync(password, { filter })
  const evict = () => shell(`dd if=${file} iflag=nocache count=0`)
  const rows = [
    ['`isLeakedAsync`, cached', ...(await timeEach((value) => filter.isLeakedAsync(value), passwords(100_000, 1)))],
    ['`checkPasswordAsync`, cached', ...(await timeEach(check, passwords(100_000, 2)))],
    [
      'The same, with 32 `scrypt` calls in flight',
      ...(await whileHashing(() => timeEach(check, passwords(20_000, 3)))),
    ],
  ]
  evict()
  rows.push(['`checkPasswordAsync`, cold', ...(await timeEach(check, passwords(1000, 4)))])
  evict()
  rows.push([
    'The same, with 32 `scrypt` calls in flight',
    ...(await whileHashing(() => timeEach(check, passwords(1000, 5)))),
  ])
  printTable([['Call', 'Answer, µs', 'On the event loop, µs', 'Its 99th percentile, µs'], ...rows])
}

async function worstRequests() {
  const accents = '\u0344'.repeat(1400) + '\u0f73'.repeat(2696)
  const texts = {
    'accents out of order': accents,
    'a character that expands 18-fold': '\ufdfa'.repeat(4096),
    'Korean syllables': random.text(4096, [...'각난닫랄맘밥']),
    'one letter': 'a'.repeat(4096),
    'a repeated word': 'password'.repeat(512),
    'short words': times(1024, () => random.text(3, [...'aeilnost']) + ' ').join(''),
  }
  const middleware = createPasswordMiddleware({
    context: (req) => req.context,
    previous: (req) => req.previous,
    onReject() {},
  })
  const timeCall = async (call) => (await timeEach(call, times(51, Number)))[0]
  const time = (req) => timeCall(() => middleware(req, {}, () => {}))
  const rows = []
  for (const [name, password] of Object.entries(texts)) {
    const context = times(15, (index) => password.slice(index * 100, index * 100 + 256))
    const previous = [...password].toReversed().join('')
    // Each has to pass for the next to be checked.
    const users = times(3, () => ({ password: random.text(20) + password.slice(0, 1340) }))
    const crowded = { ...Object.fromEntries(times(1990, (index) => [`field_number_${index}`, 1])), users, password }
    rows.push([
      name,
      await time({ body: { password } }),
      await time({ body: { password }, context }),
      await time({ body: { password }, context, previous }),
      await time({ body: crowded, context, previous }),
      await timeCall(() => estimatePassword(password, { context, previous })),
    ])
  }
  const columns = ['Alone', 'With the most context', 'And `previous`', 'And the most fields', 'An estimate with both']
  printTable([['4,096 characters of', ...columns.map((column) => `${column}, µs`)], ...rows])
}

void worstRequests().then(asyncChecks)
