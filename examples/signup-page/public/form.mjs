// Adds the meter, and sends the form without leaving the page. Events change the state; `render` shows it.

/** @import { PasswordChecker } from 'leaksieve/web/lite' */

import languages from './labels.json' with { type: 'json' }
import rules from './rules.json' with { type: 'json' } // The server reads the same file.
import { underline } from './underline.mjs'

const TIMEOUT_MS = 15_000
/** A screen reader is told only once typing has paused for this long. */
const PAUSE_MS = 700

/** @type {(id: string) => HTMLInputElement} */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id))
const [email, password, locale, reveal, send] = ['email', 'password', 'locale', 'reveal', 'send'].map(element)
const [meter, score, message, tip, spoken] = ['meter', 'score', 'message', 'tip', 'spoken'].map(element)
const [problem, done, account, changed] = ['problem', 'done', 'account', 'changed'].map(element)
const [form] = document.forms

/** @type {PasswordChecker | undefined} */
let checker
let isSending = false
let hasFailed = problem.textContent !== ''
let pause = 0

/**
 * The server's refusals, by password, so that each is shown only beside the password that it is about.
 *
 * @type {Map<string, { message: string, locale: string, reason?: string, email?: string }>}
 */
const refusals = new Map()
// The form was posted before this script came. That answer stands until there is a new password.
if (password.ariaInvalid) refusals.set('', { message: message.textContent, locale: document.documentElement.lang })

const currentLabels = () => languages[/** @type {keyof typeof languages} */ (locale.value)]

/**
 * What to say about the password that is in the form.
 *
 * @returns {{ texts: string[], level?: number, isRefused?: boolean, weakPieces?: { start: number, end: number }[] }}
 */
function assess() {
  const labels = currentLabels()
  const strength = password.value
    ? checker?.estimate(password.value, { context: email.value, locale: locale.value })
    : undefined

  // The server knows more than the lite build, so its word comes first.
  const refusal = refusals.get(password.value)
  const stands = refusal && (refusal.reason !== 'context' || refusal.email === email.value)
  if (stands && (!strength || strength.verdict.ok || strength.verdict.reason !== refusal.reason)) {
    const text = refusal.locale === locale.value ? refusal.message : labels.refused
    const level = password.value ? Math.min(strength?.score ?? 1, 1) : undefined
    return { texts: [text, labels.hint], level, isRefused: true }
  }

  if (!strength) return { texts: [labels.hint, checker ? labels.checkedHere : labels.checkedByServer] }
  const { verdict, advice, pieces, score: level } = strength
  if (verdict.ok) return { texts: [labels.passed, labels.checkedByServer], level }
  const isAboutLength = verdict.reason === 'short' || verdict.reason === 'invalid'
  const weakPieces = isAboutLength ? [] : pieces.filter(({ kind }) => kind !== 'random' && kind !== 'separator')
  return { texts: advice.map(({ text }) => text), level, isRefused: true, weakPieces }
}

/**
 * A screen reader reads out each change, so the same words are not written again.
 *
 * @param {Element} target
 */
function write(target, text = '') {
  if (target.textContent !== text) target.textContent = text
}

function render() {
  const labels = currentLabels()
  const isShown = password.type === 'text'
  Object.assign(document.documentElement, { lang: locale.value, dir: labels.dir })
  reveal.dataset.label = isShown ? 'hide' : 'show'
  send.dataset.label = isSending ? 'sending' : 'submit'
  for (const target of document.querySelectorAll('[data-label]')) {
    write(target, Reflect.get(labels, String(target.getAttribute('data-label'))))
  }
  send.ariaDisabled = String(isSending) // `disabled` would drop the focus.
  write(problem, hasFailed ? labels.failed : '')

  const { texts, level, isRefused = false, weakPieces = [] } = assess()
  password.ariaInvalid = String(isRefused)
  meter.dataset.score = String(level ?? '')
  write(score, level === undefined ? '' : labels.scores[level])
  write(message, texts[0])
  write(tip, texts[1])
  // Lines under a hidden password would give away its shape.
  underline(password, isShown ? weakPieces : [])

  clearTimeout(pause)
  const news = level !== undefined && `${labels.scores[level]}. ${texts[0]}`
  if (isSending) write(spoken, labels.sending)
  else pause = window.setTimeout(() => write(spoken, news || ''), PAUSE_MS)
}

/** @param {{ email: string, password: string }} sent */
function confirmSignUp(sent) {
  account.textContent = sent.email
  if (sent.email !== email.value || sent.password !== password.value) changed.dataset.label = 'changed'
  password.value = ''
  document.querySelector('title')?.setAttribute('data-label', 'done')
  form.hidden = true
  done.hidden = false
  render()
  done.focus()
}

async function submit() {
  const sent = { email: email.value, password: password.value, locale: locale.value }
  const request = { method: 'POST', body: new URLSearchParams(sent), signal: AbortSignal.timeout(TIMEOUT_MS) }
  const response = await fetch(form.action, request)
  if (response.status === 201) return confirmSignUp(sent)
  const answer = await response.json()
  // Only a verdict has a reason. Anything else is not the password's fault.
  if (!answer.reason) throw new Error(`The server answered ${response.status}.`)
  refusals.set(sent.password, { ...answer, email: sent.email, locale: sent.locale })
}

form.addEventListener('submit', async (event) => {
  event.preventDefault()
  if (isSending) return
  isSending = true
  hasFailed = false
  render()
  await submit().catch(() => (hasFailed = true))
  isSending = false
  render()
})
// A quick answer can come between the clicks of a double click.
send.addEventListener('click', (event) => event.detail > 1 && event.preventDefault())

form.addEventListener('input', () => {
  if (password.value) refusals.delete('')
  render()
})
password.addEventListener('scroll', render)
reveal.addEventListener('click', () => {
  password.type = password.type === 'password' ? 'text' : 'password'
  render()
})
locale.addEventListener('change', () => {
  history.replaceState(null, '', `?locale=${locale.value}`)
  render()
})

reveal.hidden = false
render()

// Loaded last. Until it comes, or if it never does, the page says that the server will check.
import('leaksieve/web/lite')
  .then(({ createPasswordChecker }) => {
    checker = createPasswordChecker(rules)
    render()
  })
  .catch(console.error)
