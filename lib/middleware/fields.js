'use strict'

// Finds the passwords in a request.

/** @import * as api from 'leaksieve' */

const { codedError, invalidArgument } = require('../errors.js')
const { newPasswordsIn, prefixWithin } = require('./field-names.js')

/** As in `data.attributes.user.credentials.password`. */
const MAX_DEPTH = 5
/** With these, no body keeps the event loop for long. */
const MAX_VALUES = 2000
const MAX_PASSWORDS = 4
/** Of three or more passwords together. */
const MAX_TOTAL_LENGTH = 8192

/** @param {string} limit */
function tooLarge(limit) {
  const message = `the body has over ${limit}; give the middleware a "field" that says where the password is`
  return Object.assign(codedError('LEAKSIEVE_BAD_INPUT', message), { status: 413 })
}

/**
 * @param {any} holder
 * @param {string} prefix The holder's name and a dot, if that is part of its fields' names, as in `plainPassword.first`.
 * @param {number} depth
 * @param {unknown[]} passwords Gains each distinct one.
 * @param {number} room How many more values may be looked at.
 * @returns {number} The room that is left.
 */
function collect(holder, prefix, depth, passwords, room) {
  if (typeof holder !== 'object' || holder === null || depth > MAX_DEPTH || ArrayBuffer.isView(holder)) return room
  if (Array.isArray(holder)) {
    for (const item of holder)
      if (typeof item === 'object') room = collect(item, prefixWithin(prefix, ''), depth + 1, passwords, spend(room))
    return room
  }
  for (const name in holder) {
    const value = holder[name]
    room = spend(room)
    const found = newPasswordsIn(prefix + name, value) ?? []
    for (const password of found) {
      if (password !== undefined && !passwords.includes(password)) passwords.push(password)
      if (passwords.length > MAX_PASSWORDS) throw tooLarge(`${MAX_PASSWORDS} passwords`)
    }
    if (typeof value === 'object' && found[0] !== value) {
      room = collect(value, prefixWithin(prefix, name), depth + 1, passwords, room)
    }
  }
  return room
}

/** @param {number} room */
function spend(room) {
  if (room === 0) throw tooLarge('2,000 fields')
  return room - 1
}

/** @param {api.ParsedRequest} req */
function findPasswords({ body }) {
  /** @type {unknown[]} */
  const passwords = []
  // A route that expects fields would find none in an array.
  if (!Array.isArray(body)) collect(body, '', 1, passwords, MAX_VALUES)
  if (
    passwords.length > 2 &&
    passwords.filter((value) => typeof value === 'string').join('').length > MAX_TOTAL_LENGTH
  ) {
    throw tooLarge('8,192 characters of passwords')
  }
  return passwords
}

/** @param {unknown[]} values */
const present = (values) => values.filter((value) => value !== undefined)

/**
 * @param {api.MiddlewareOptions['field']} field
 * @returns {(req: api.ParsedRequest) => unknown[]} Gives the values to check.
 */
function fieldReader(field) {
  if (field === undefined) return findPasswords
  if (typeof field === 'function') return (req) => present([field(req)])
  if (typeof field !== 'string' || field.split('.').includes('')) {
    throw invalidArgument('the option "field" must be a name, a dotted path or a function')
  }
  const path = field.split('.')
  if (path.length === 1) return ({ body }) => present([body?.[field]])
  // A form's parser leaves a dotted name flat.
  return ({ body }) => present([path.reduce((value, name) => value?.[name], body), body?.[field]])
}

/**
 * A body that has not been parsed into fields may hold a password, so it does not count as having none.
 *
 * @param {api.ParsedRequest} req
 */
function hasUnparsedBody({ body, headers, readableEnded }) {
  if (typeof body === 'string' || Array.isArray(body) || ArrayBuffer.isView(body)) return Object(body).length > 0
  if (readableEnded !== false || Object.keys(body ?? {}).length > 0) return false
  return Number(headers['content-length']) > 0 || 'transfer-encoding' in headers
}

module.exports = { fieldReader, hasUnparsedBody }
