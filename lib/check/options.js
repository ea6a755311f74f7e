'use strict'

// Puts JavaScript's values into the shapes that cross to Rust, which knows the options and judges them.

const { invalidArgument } = require('../errors.js')
const { binding } = require('../host.js')

/** @type {(names: string[]) => Record<string, 'any'>} */
const ofAnyType = (names) => Object.fromEntries(names.map((name) => [name, 'any']))

const OPTION_NAMES = binding.optionNames().split(' ')
const OPTION_TYPES = ofAnyType(OPTION_NAMES)
/** Those that each call may give. */
const CALL_OPTION_TYPES = ofAnyType(['context', 'previous', 'locale'])

/** Enough of a text for Rust to see that it is too long. Copying the rest would only cost time. */
const MAX_UNITS = 2 * binding.maxPasswordCharacters() + 1

/** @typedef {{ name: string, kind: string, value: any }} Setting */

/** @param {string} entry */
const toEntry = (entry) => `${entry.includes('\0') ? entry.replaceAll('\0', '') : entry}\0`

/** @type {WeakMap<object, unknown[]>} A generator can be read only once, and the same options may be given again. */
const usedUp = new WeakMap()

/** @param {any} value An object, which may be iterable. */
function entriesOf(value) {
  if (typeof value[Symbol.iterator] !== 'function') return undefined
  const entries = usedUp.get(value) ?? [...value]
  if (typeof value.next === 'function') usedUp.set(value, entries)
  return entries
}

/**
 * @param {string} name
 * @param {any} value
 * @returns {Setting}
 */
function toSetting(name, value) {
  if (typeof value !== 'object' || value === null || value instanceof Promise)
    return { name, kind: typeof value, value }
  const list = entriesOf(value)
  const entries = list ?? Object.entries(value).flat()
  const texts = entries.filter((entry) => typeof entry === 'string')
  const kind = `${texts.length < entries.length ? 'mixed ' : ''}${list ? 'list' : 'record'}`
  return { name, kind, value: texts.map(toEntry).join('') }
}

/**
 * Options may be inherited or be getters, so each is read by its name.
 *
 * @param {any} options Their names have been checked.
 * @param {(value: unknown) => boolean} [isPerCall] Picks the values of `context`, `previous` and `locale` that calls bring.
 * @returns {Setting[]} Equal options give equal settings, and later changes to the options do not reach them.
 */
function toSettings(options, isPerCall) {
  const settings = []
  for (const name of OPTION_NAMES) {
    const value = options[name]
    if (name === 'filter') {
      // Even with no filter in it, it shows that one was meant.
      if (name in options) settings.push({ name, kind: 'undefined', value: undefined })
      for (const filter of Array.isArray(value) ? value : value === undefined ? [] : [value]) {
        settings.push({ name, kind: 'filter', value: filter })
      }
    } else if (value !== undefined) {
      const comesLater = name in CALL_OPTION_TYPES && isPerCall?.(value)
      if (!comesLater) settings.push(toSetting(name, value))
      else if (value !== null) settings.push({ name, kind: 'per call', value: undefined })
    }
  }
  return settings
}

/**
 * What is not a string becomes the empty one.
 *
 * @param {unknown} value
 */
const toText = (value) =>
  typeof value !== 'string' ? '' : value.length > MAX_UNITS ? value.slice(0, MAX_UNITS) : value

/**
 * A call's options often come from a request's body, so anything that could is passed over if it is not text.
 *
 * @param {unknown} value
 */
function toCallText(value) {
  if (typeof value !== 'function' && !(value instanceof Promise) && !ArrayBuffer.isView(value)) return toText(value)
  throw invalidArgument('"context", "previous" and "locale" must be text here, not a function, a promise or bytes')
}

/** @param {any} context An entry, or an iterable or object of them. A field that a form repeats is an array of them. */
function toContextText(context) {
  const text = toCallText(context)
  if (typeof context !== 'object' || context === null) return text && toEntry(text)
  let entries = ''
  for (const entry of Array.isArray(context) ? context : (entriesOf(context) ?? Object.values(context))) {
    if (typeof entry === 'string') entries += toEntry(toText(entry))
    else if (Array.isArray(entry)) entries += entry.map((inner) => toEntry(toText(inner))).join('')
  }
  return entries
}

module.exports = { CALL_OPTION_TYPES, OPTION_TYPES, toCallText, toContextText, toSettings, toText }
