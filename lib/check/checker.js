'use strict'

/** @import * as api from 'leaksieve' */
/** @import { Backend } from '../filters/backends.js' */
/** @import { Setting } from './options.js' */

const { invalidArgument } = require('../errors.js')
const { backendOf } = require('../filters/backends.js')
const { binding, verdictChannel } = require('../host.js')
const { toCallText, toContextText, toText } = require('./options.js')
const { Wording } = require('./wording.js')

/** @typedef {{ context?: unknown, previous?: unknown, locale?: unknown }} Call */
/** @typedef {{ id: number, filter?: number, subject: string }} Question */
/** @typedef {'check' | 'estimate' | api.HashKind} Task */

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
  /** @type {Map<string, InstanceType<typeof Wording>>} By locale. */
  #wordings = new Map()

  /** @param {Setting[]} settings */
  constructor(settings) {
    this.configure(settings)
  }

  /** @param {Setting[]} settings */
  configure(settings) {
    const { handle } = this
    handle.clear()
    this.#wordings.clear()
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
    const [startedAt, wording] = [startTiming(), this.#wordingFor(call)]
    return publish(wording.verdict(callCheck(this.#check, password, call)), startedAt)
  }

  /**
   * @param {unknown} password
   * @returns {api.Verdict | Promise<api.Verdict>}
   */
  checkSoon(password, call = NO_CALL) {
    const [startedAt, wording] = [startTiming(), this.#wordingFor(call)]
    const number = callCheck(this.#checkAtHand, password, call)
    if (typeof number === 'number') return publish(wording.verdict(number), startedAt)
    return this.#run('check', password, call, (late) => publish(wording.verdict(late), startedAt))
  }

  /**
   * @param {unknown} password
   * @returns {api.Strength}
   */
  estimate(password, call = NO_CALL) {
    this.#estimate ??= this.handle.runner('estimate', true)
    const json = this.#estimate(toText(password), toContextText(call.context), toCallText(call.previous), '')
    return this.#wordingFor(call).strength(JSON.parse(json))
  }

  /**
   * @param {unknown} password
   * @returns {api.Strength | Promise<api.Strength>}
   */
  estimateSoon(password, call = NO_CALL) {
    const wording = this.#wordingFor(call)
    return this.#run('estimate', password, call, (strength) => wording.strength(strength))
  }

  /**
   * How often the filters of that kind have seen a hash: 1 if it is held with no count.
   *
   * @param {string} digits
   * @param {api.HashKind} kind
   */
  async countHash(digits, kind) {
    return this.#run(kind, digits, NO_CALL, Number)
  }

  /** @param {Call} call */
  #wordingFor(call) {
    const locale = toCallText(call.locale)
    let wording = this.#wordings.get(locale)
    if (!wording) {
      if (this.#wordings.size === MAX_KEPT_LOCALES) this.#wordings.clear()
      this.#wordings.set(locale, (wording = new Wording(this.handle, locale)))
    }
    return wording
  }

  /**
   * @template T
   * @param {Task} task
   * @param {unknown} subject
   * @param {Call} call
   * @param {(result: any) => T} finish
   * @returns {T | Promise<T>}
   */
  #run(task, subject, call, finish) {
    const run = (this.#runners[task] ??= this.handle.runner(task, false))
    const [text, context, previous] = [toText(subject), toContextText(call.context), toCallText(call.previous)]
    const isHash = task === 'sha1' || task === 'ntlm'
    let outcome = JSON.parse(run(text, context, previous, ''))
    if (!outcome.ask) return finish(outcome)

    const answerAll = async () => {
      this.waiting++
      try {
        for (let answers = ''; outcome.ask; outcome = JSON.parse(run(text, context, previous, answers))) {
          answers += `${outcome.ask.id} ${await this.#answer(outcome.ask, isHash)}\0`
        }
        return finish(outcome)
      } finally {
        this.waiting--
      }
    }
    return answerAll()
  }

  /**
   * @param {Question} question
   * @param {boolean} isHash
   * @returns {Promise<number>} The number of a sighting.
   */
  async #answer({ filter, subject }, isHash) {
    if (filter !== undefined) return this.#backends[filter].sight(subject, isHash)
    const confirm = this.#confirm
    const answer = await confirm?.(subject)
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
