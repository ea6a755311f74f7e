'use strict'

/** @import * as api from 'leaksieve' */
/** @import { Wording } from '../native.js' */

const { invalidArgument } = require('../errors.js')
const { binding, verdictChannel } = require('../host.js')
const { toBackends, toSettings } = require('./options.js')

const { MAX_PASSWORD_CHARACTERS, VERDICT_KINDS } = binding

/**
 * What is not text, or is too long to be worth copying, goes to Rust as the empty password, which is as invalid.
 *
 * @param {unknown} password
 */
const toText = (password) =>
  typeof password === 'string' && password.length <= 2 * MAX_PASSWORD_CHARACTERS ? password : ''

/** The time at which a check begins, or 0 if nobody wants to know. */
const startTiming = () => (verdictChannel?.hasSubscribers ? performance.now() : 0)

/** Options, resolved once. The rules are in Rust: this fetches what they ask for, and makes objects of their answers. */
class Policy {
  #backends
  #confirm
  #check
  #checkAtHand
  /** Whether a check has to come back to JavaScript between its two steps. */
  #asksOutside
  /** @type {(Wording | null)[]} By kind of verdict, as they come up. */
  #wordings = []

  /** @param {import('./options.js').PolicyOptions} options Their names and simple types have been checked. */
  constructor(options) {
    this.#backends = toBackends(options)
    this.#confirm = options.confirm
    const handles = this.#backends.flatMap(({ handle }) => handle ?? [])
    this.#asksOutside = this.#confirm !== undefined || handles.length < this.#backends.length
    /** Holds the filters that are in this process. */
    this.handle = new binding.PolicyHandle(toSettings(options, this.#backends), handles)
    this.#check = this.handle.checker()
    this.#checkAtHand = this.handle.checkerAtHand()
  }

  /**
   * @param {unknown} password
   * @param {string} context An entry a line.
   * @returns {api.Verdict}
   */
  check(password, context) {
    if (this.#asksOutside) {
      throw invalidArgument('this check cannot wait for a RemoteBreachFilter or "confirm"; use checkPasswordAsync')
    }
    const [startedAt, text] = [startTiming(), toText(password)]
    return this.#toVerdict(context === '' ? this.#check(text) : this.#check(text, context), startedAt)
  }

  /**
   * @param {unknown} password
   * @param {string} context
   * @returns {api.Verdict | Promise<api.Verdict>} Not a promise unless something has to be waited for.
   */
  checkSoon(password, context) {
    const [startedAt, text] = [startTiming(), toText(password)]
    const outcome = this.#asksOutside
      ? this.#checkInTwoSteps(text, context)
      : ((context === '' ? this.#checkAtHand(text) : this.#checkAtHand(text, context)) ??
        this.handle.checkLater(text, context))
    if (typeof outcome === 'number') return this.#toVerdict(outcome, startedAt)
    return outcome.then((number) => this.#toVerdict(number, startedAt))
  }

  /**
   * How often the filters of that kind have seen a hash: 1 if it is held with no count.
   *
   * @param {string} digits
   * @param {api.HashKind} kind
   */
  async countHash(digits, kind) {
    const ofKind = this.#backends.filter((backend) => backend.describe().hash === kind)
    if (ofKind.length === 0) throw invalidArgument(`no filter holds ${kind} hashes`)
    const sightings = await Promise.all(ofKind.map(async (backend) => backend.sight(digits, true)))
    return Math.max(...sightings.map(Math.abs))
  }

  /**
   * @param {string} password
   * @param {string} context
   */
  async #checkInTwoSteps(password, context) {
    const forms = this.handle.forms(password)
    const byForm = await Promise.all(forms.map((form) => this.#sightEverywhere(form)))
    /** @type {number[]} */
    const believed = []
    for (const [index, sightings] of byForm.entries()) {
      const wouldDecide = this.handle.isLeaked(sightings) && !this.handle.isLeaked(believed)
      if (!wouldDecide || (await this.#isConfirmed(forms[index]))) believed.push(...sightings)
    }
    return this.handle.conclude(password, context, believed)
  }

  /** @param {string} form */
  async #sightEverywhere(form) {
    /** @type {number[]} */
    const sightings = []
    for (const { describe, sight } of this.#backends) {
      if (describe().counts || !this.handle.isLeaked(sightings)) sightings.push(await sight(form, false))
    }
    return sightings
  }

  /** @param {string} form */
  async #isConfirmed(form) {
    const confirm = this.#confirm
    const answer = confirm ? await confirm(form) : true
    if (typeof answer !== 'boolean') throw invalidArgument('"confirm" must answer true or false')
    return answer
  }

  /**
   * @param {number} number
   * @param {number} startedAt
   * @returns {api.Verdict}
   */
  #toVerdict(number, startedAt) {
    const kind = number % VERDICT_KINDS
    const wording = kind === 0 ? null : (this.#wordings[kind] ??= this.handle.wording(kind))
    /** @type {api.Verdict} */
    const verdict = wording ? { ok: false, reason: wording.reason, message: wording.message } : { ok: true }
    if (!verdict.ok && wording?.pattern) verdict.pattern = wording.pattern
    if (number > kind) verdict.count = (number - kind) / VERDICT_KINDS
    if (startedAt > 0) {
      verdictChannel?.publish({ ok: verdict.ok, reason: wording?.reason, duration: performance.now() - startedAt })
    }
    return verdict
  }
}

module.exports = { Policy }
