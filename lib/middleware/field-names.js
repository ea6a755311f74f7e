'use strict'

// Tells a new password from the current one, and from the other fields that speak of passwords.

const MAX_NAME_LENGTH = 100

/** @param {string} list Alternatives, with white space between them. */
const anyWordOf = (list) => new RegExp(`(?<![a-z])(?:${list.split(/\s+/).join('|')})(?:s|user)?(?![a-z])`)

const NOUN = 'pass[-_ ]?(?:wor[dt]|phrase)|passwd|ps?wd|\\bpword|(?:passw?|ps?w)(?=new|[^a-z]|$)'
/** A form's parser may leave a nested name flat, as `user[password][first]`. This splits around the last noun. */
const AROUND_NOUN = new RegExp(`^(?:(.*)[.[])?([^.[]*)(${NOUN})([^.[]*)(.*)$`, 's')
/** `password` and `new_password` can be nothing else. */
const CERTAIN = /^[-_ ]*(?:new[-_ ]*)?pass[-_ ]?word]?$/
/** The members of a group that are its password, as in `plainPassword.first`. */
const MEMBER = /^(?:new|plain|raw|clear|text|value|first|second|one|two|[^a-z])*$/
/** `admin_pass` and `pass1` are passwords, but `pass` and `boardingPass` may be tickets. */
const AROUND_PASS = /^(?:new|user|admin|root|account|db|login|reg|register|sign.?up|plain|txt|field|input|[^a-z])*$/
const OLD_GROUP = /(?:^|[.[])(?:old|current)]?(?:$|[.[])/i
/** A confirmation may be of the current password. If it is of the new one, it is a copy. */
const NOT_NEW = anyWordOf(`old current curr? existing prev(?:ious)? orig(?:inal)? former last actual present
  confirm(?:ation)? verify repeat retype re one.?time otp masked hashed encrypted
  show hide toggle has is use remember save keep generate forgot require send skip`)
/** After the noun, these name a fact about a password. */
const FACT = anyWordOf(`hint reminder question answer policy rule requirement strength score complexity length len min
  max hash digest salt algorithm token code id url link email type mode method format source status state reason option
  setting date time timestamp at on age day expir[a-z]* changed updated modified created required enabled protected
  visible visibility valid error message label placeholder help history attempt count manager less`)
const ACTION = anyWordOf('reset change update set')
/** What a checkbox or an unused input sends. */
const SWITCH_VALUE = /^(?:.?|on|off|true|false|yes|no)$/i
/** What a choice sends, as in `resetPassword: 'email'`. */
const CHOICE_VALUE = /^[a-z]{2,5}$/

/** @param {string} name */
const mayNamePassword = (name) => name.length <= MAX_NAME_LENGTH && /pass|ps?w/i.test(name)

/**
 * What the names of a group's fields are read with, as `plainPassword.` is before `first`.
 *
 * @param {string} prefix That of the group's own name.
 * @param {string} name
 */
const prefixWithin = (prefix, name) =>
  (OLD_GROUP.test(prefix + name) ? 'old.' : '') + (mayNamePassword(name) ? `${name}.` : '')

/**
 * The new passwords that a field holds, if its name is that of one.
 *
 * @param {string} name
 * @param {unknown} value
 * @returns {unknown[] | undefined}
 */
function newPasswordsIn(name, value) {
  if (name === 'password') return [value]
  if (!mayNamePassword(name)) return
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()
  const [, path = '', before, noun, after, member] = AROUND_NOUN.exec(words) ?? []
  if (!noun || FACT.test(after) || !MEMBER.test(member)) return
  const around = `${before} ${after} ${member}`
  const saysNew = /(?<![a-z])new/.test(around)
  if (!saysNew && (OLD_GROUP.test(path) || NOT_NEW.test(around))) return
  if (noun === 'pass' && !(AROUND_PASS.test(around) && /[a-z\d]/.test(around))) return
  // Whatever these hold is checked, so that what is not text is refused.
  if (CERTAIN.test(before + noun + after + member)) return [value]
  // Any other could also be a switch, an unused input or a group of fields.
  const mayBeChoice = !saysNew && ACTION.test(around)
  return [value]
    .flat()
    .filter((text) => typeof text === 'string' && !SWITCH_VALUE.test(text) && !(mayBeChoice && CHOICE_VALUE.test(text)))
}

module.exports = { newPasswordsIn, prefixWithin }
