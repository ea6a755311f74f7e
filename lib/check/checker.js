'use strict'

/** @import * as api from 'leaksieve' */
/** @import { Backend } from '../filters/backends.js' */
/** @import { Setting } from './options.js' */

const { invalidArgument } = require('../errors.js')
const { backendOf } = require('../filters/backends.js')
const { binding, verdictChannel } = require('../host.js')
const { toCallText, toContextText, toText } = require('./options.js')

/** @typedef {{ context?: unknown, previous?: unknown, locale?: unknown }} Call */
/** @typedef {{ id: number, filter?: number, subject: string }} Question */
/** @typedef {'check' | 'estimate' | api.HashKind} Task */

/** The numbers of verdicts with a count start here. There are too many of those to keep. */
const FIRST_COUNTED = 256
/** Locales come from requests, so there may be any number. */
const MAX_KEPT_LOCALES = 64
/** @type {Call} */
const NO_CALL = { context: undefined, previous: undefined, locale: undefined }

/** The time at which a check begins, or 0 if nobody wants to know. */
const startTiming = () => (verdictChannel?.hasSubscribers ? performance.now() : 0)

/**
 * @param {api.Verdict} verdict
 * @param {number} startedAt
 */
function publish(verdict, startedAt) {
  if (startedAt === 0) return verdict
  const reason = verdict.ok ? undefined : verdict.reason
  verdictChannel?.publish({ ok: verdict.ok, reason, duration: performance.now() - startedAt })
  return verdict
}

/** The checker is in Rust. This fetches what it asks for. The methods named `Soon` give a promise only if they must. */
class Checker {
  handle = new binding.CheckerHandle()
  /** How many of its checks are waiting for an answer. */
  waiting = 0
  #check = this.handle.checker(true)
  #checkAtHand = this.handle.checker(false)
  /** @type {ReturnType<typeof this.handle.runner> | undefined} */
  #estimate
  /** @type {{ [task in Task]?: ReturnType<typeof this.handle.runner> }} */
  #runners = {}
  /** @type {Backend[]} */
  #backends = []
  /** @type {api.AsyncCheckOptions['confirm']} */
  #confirm
  /** @type {Map<string, api.Verdict[]>} By locale and number. */
  #verdicts = new Map()

  /** @param {Setting[]} settings */
  constructor(settings) {
    this.configure(settings)
  }

  /** @param {Setting[]} settings */
  configure(settings) {
    const { handle } = this
    handle.clear()
    this.#verdicts.clear()
    this.#backends = settings.filter(({ kind }) => kind === 'filter').map(({ value }) => backendOf(value))
    this.#confirm = settings.find(({ name }) => name === 'confirm')?.value
    for (const { name, kind, value } of settings) {
      const isNumeric = kind === 'number' || kind === 'boolean'
      handle.set(name, kind, isNumeric ? Number(value) : 0, typeof value === 'string' ? value : '')
    }
    for (const backend of this.#backends) addFilter(handle, backend)
    handle.finish()
  }

  /**
   * @param {unknown} password
   * @returns {api.Verdict}
   */
  check(password, call = NO_CALL) {
    const startedAt = startTiming()
    return publish(this.#toVerdict(callCheck(this.#check, password, call), call), startedAt)
  }

  /**
   * @param {unknown} password
   * @returns {api.Verdict | Promise<api.Verdict>}
   */
  checkSoon(password, call = NO_CALL) {
    const startedAt = startTiming()
    const number = callCheck(this.#checkAtHand, password, call)
    if (typeof number === 'number') return publish(this.#toVerdict(number, call), startedAt)
    return Promise.resolve(this.#run('check', password, call)).then((verdict) => publish(verdict, startedAt))
  }

  /**
   * @param {unknown} password
   * @returns {api.Strength}
   */
  estimate(password, { context, previous, locale } = NO_CALL) {
    this.#estimate ??= this.handle.runner('estimate', true)
    return JSON.parse(
      this.#estimate(toText(password), toContextText(context), toCallText(previous), toCallText(locale), ''),
    )
  }

  /**
   * @param {unknown} password
   * @returns {api.Strength | Promise<api.Strength>}
   */
  estimateSoon(password, call = NO_CALL) {
    return this.#run('estimate', password, call)
  }

  /**
   * How often the filters of that kind have seen a hash: 1 if it is held with no count.
   *
   * @param {string} digits
   * @param {api.HashKind} kind
   * @returns {Promise<number>}
   */
  async countHash(digits, kind) {
    return this.#run(kind, digits, NO_CALL)
  }

  /**
   * @param {any} number Rust refuses any value that is not a verdict's.
   * @param {Call} call
   * @returns {api.Verdict}
   */
  #toVerdict(number, call) {
    const locale = toCallText(call.locale)
    if (!(number < FIRST_COUNTED)) return JSON.parse(this.handle.verdict(number, locale))
    let known = this.#verdicts.get(locale)
    if (!known) {
      if (this.#verdicts.size === MAX_KEPT_LOCALES) this.#verdicts.clear()
      this.#verdicts.set(locale, (known = []))
    }
    return { ...(known[number] ??= JSON.parse(this.handle.verdict(number, locale))) }
  }

  /**
   * @param {Task} task
   * @param {unknown} subject
   * @param {Call} call
   * @returns {any} The result, or a promise of it.
   */
  #run(task, subject, call) {
    const run = (this.#runners[task] ??= this.handle.runner(task, false))
    const [text, context] = [toText(subject), toContextText(call.context)]
    const [previous, locale] = [toCallText(call.previous), toCallText(call.locale)]
    /** @param {string} answers */
    const step = (answers) => JSON.parse(run(text, context, previous, locale, answers))
    const first = step('')
    return first.ask ? this.#answerAll(first, step, task === 'sha1' || task === 'ntlm') : first
  }

  /**
   * @param {{ ask?: Question }} outcome
   * @param {(answers: string) => { ask?: Question }} step
   * @param {boolean} isHash
   */
  async #answerAll(outcome, step, isHash) {
    this.waiting++
    try {
      for (let answers = ''; outcome.ask; outcome = step(answers)) {
        const { id, filter, subject } = outcome.ask
        const answer =
          filter === undefined ? this.#askToConfirm(subject) : this.#backends[filter].sight(subject, isHash)
        answers += `${id} ${await answer}\0`
      }
      return outcome
    } finally {
      this.waiting--
    }
  }

  /** @param {string} form */
  async #askToConfirm(form) {
    const confirm = this.#confirm
    const answer = await confirm?.(form)
    if (typeof answer !== 'boolean') throw invalidArgument('"confirm" must answer true or false')
    return Number(answer)
  }
}

/**
 * @param {import('../binding.js').CheckerHandle} checker
 * @param {Backend} backend
 */
function addFilter(checker, { handle, describe }) {
  if (describe) {
    const { hash, counts, minCount, entries = 0, isOnline = false } = describe()
    checker.addRemote(hash, counts, minCount, entries, isOnline)
  } else if (handle instanceof binding.BloomHandle) checker.addBloom(handle)
  else checker.addFilter(handle)
}

/**
 * @param {ReturnType<import('../binding.js').CheckerHandle['checker']>} check
 * @param {unknown} password
 * @param {Call} call
 */
function callCheck(check, password, { context, previous }) {
  if (context === undefined && previous === undefined) return check(toText(password))
  return check(toText(password), toContextText(context), toCallText(previous))
}

module.exports = { Checker }
