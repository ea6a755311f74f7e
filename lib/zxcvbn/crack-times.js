'use strict'

// How long zxcvbn's four attackers would need, with its rates and units.

const DAY = 86_400
const YEAR = 12 * 31 * DAY
/** Largest first. */
const UNITS = Object.entries({ year: YEAR, month: 31 * DAY, day: DAY, hour: 3600, minute: 60, second: 1 })

/** @param {number} guesses */
const crackTimes = (guesses) => ({
  online_throttling_100_per_hour: guesses * 36,
  online_no_throttling_10_per_second: guesses / 10,
  offline_slow_hashing_1e4_per_second: guesses / 1e4,
  offline_fast_hashing_1e10_per_second: guesses / 1e10,
})

/** @param {number} seconds */
function describe(seconds) {
  if (seconds >= 100 * YEAR) return 'centuries'
  const unit = UNITS.find((known) => seconds >= known[1])
  if (!unit) return 'less than a second'
  const count = Math.round(seconds / unit[1])
  return `${count} ${unit[0]}${count === 1 ? '' : 's'}`
}

/** @param {ReturnType<typeof crackTimes>} times */
const inWords = (times) => ({
  online_throttling_100_per_hour: describe(times.online_throttling_100_per_hour),
  online_no_throttling_10_per_second: describe(times.online_no_throttling_10_per_second),
  offline_slow_hashing_1e4_per_second: describe(times.offline_slow_hashing_1e4_per_second),
  offline_fast_hashing_1e10_per_second: describe(times.offline_fast_hashing_1e10_per_second),
})

module.exports = { crackTimes, inWords }
