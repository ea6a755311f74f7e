'use strict'

// `checkPassword` is given its options anew at each call, and setting up a checker costs several checks.

/** @import { Setting } from './options.js' */

const { checkOptionNames } = require('../arguments.js')
const { Checker } = require('./checker.js')
const { OPTION_TYPES, toSettings } = require('./options.js')

/** Past this, the oldest is set up anew. Rust would free a dropped one only once the event loop turned. */
const MAX_KEPT = 4
const NO_FILTER = {}

/** @type {WeakMap<object, { settings: Setting[], checker: InstanceType<typeof Checker> }[]>} Weak by first filter, so that a dropped one is still collected. */
const recent = new WeakMap()

/** @type {InstanceType<typeof Checker> | undefined} */
let defaultChecker

/** @type {(left: Setting[], right: Setting[]) => boolean} */
const isSame = (left, right) =>
  left.length === right.length &&
  left.every(
    ({ name, kind, value }, at) => name === right[at].name && kind === right[at].kind && value === right[at].value,
  )

const always = () => true

/** @param {import('leaksieve').AsyncCheckOptions | undefined} options Their `context`, `previous` and `locale` are not kept. */
function recentChecker(options) {
  if (options === undefined) return (defaultChecker ??= new Checker([]))
  checkOptionNames(options, OPTION_TYPES)
  const settings = toSettings(options, always)
  const first = settings.find(({ kind }) => kind === 'filter')
  const key = first ? Object(first.value) : NO_FILTER
  const kept = recent.get(key) ?? []
  for (const known of kept) if (isSame(known.settings, settings)) return known.checker

  const oldest = kept.length === MAX_KEPT ? kept.shift()?.checker : undefined
  const reusable = oldest?.waiting === 0 ? oldest : undefined
  reusable?.configure(settings)
  const checker = reusable ?? new Checker(settings)
  kept.push({ settings, checker })
  recent.set(key, kept)
  return checker
}

module.exports = { recentChecker }
