'use strict'

// Tells a new password from the current one, and from the other fields that speak of passwords.

const MAX_NAME_LENGTH = 100

/** A form's parser may leave a nested name flat, as `user[password]` or `user.password`. This splits at the last one. */
const AROUND_PASSWORD = /^(?:(.*)[.[])?([^.[]*)(pass[-_ ]?(?:word|phrase)|passwd|pwd|pass|pw)(.*)$/s
/** The words that leave a password a password, as in `password_new`, `userPassword` and `passwordInput`. */
const NEUTRAL = /^(?:new|user|plain|raw|clear|text|txt|value|field|input|first|second|one|two|[^a-z])*$/
const OLD = 'old|current|curr?|existing|prev(?:ious)?|orig(?:inal)?|former|last|actual|present'
const ENDS_IN_OLD = new RegExp(`(?:^|[.[])(?:${OLD})]?$`, 'i')
/** A confirmation may be of the current password. If it is of the new one, it is a copy. */
const REPEATED = 'confirm(?:ation)?|verify|repeat|retype|re'
const SWITCH = 'show|hide|toggle|has|is|use|remember|save|keep|generate|forgot|requires?|send|skip'
const OTHER_PURPOSE = new RegExp(`(?<![a-z])(?:${OLD}|${REPEATED}|${SWITCH}|one.?time|otp)(?:user|new)?(?![a-z])`)
/** What a checkbox or an unused input sends. */
const SWITCH_VALUE = /^(?:|0|1|on|off|true|false|yes|no|y|n)$/i

/** @param {string} name */
const mayNamePassword = (name) => name.length <= MAX_NAME_LENGTH && /pass|pw/i.test(name)

/** @param {string} name */
const holdsOldValues = (name) => ENDS_IN_OLD.test(name)

/** @param {unknown} value */
const couldBeTyped = (value) =>
  (typeof value === 'string' || typeof value === 'number') && !SWITCH_VALUE.test(`${value}`)

/**
 * @param {string} name
 * @param {unknown} value
 */
function isNewPassword(name, value) {
  if (name === 'password') return true
  if (!mayNamePassword(name)) return false
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()
  const [, path = '', before, noun, after] = AROUND_PASSWORD.exec(words) ?? []
  if (!noun || !NEUTRAL.test(after) || holdsOldValues(path) || OTHER_PURPOSE.test(before)) return false
  // `new_pass` and `pass1` are passwords, but `pass` and `boardingPass` may be tickets.
  if (noun === 'pass' && !(NEUTRAL.test(before) && /[a-z\d]/.test(before + after))) return false
  // Whatever these hold is checked, so that what is not text is refused.
  if (noun.endsWith('word') && /^(?:new|user|[^a-z])*$/.test(before + after)) return true
  // `adminPassword` or `resetPassword` could also be a switch, or a group of fields.
  return [value].flat().some(couldBeTyped)
}

module.exports = { holdsOldValues, isNewPassword, mayNamePassword }
