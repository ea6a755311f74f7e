// The better-auth plugin. It checks a new password in two steps:
//
// 1. Before the route runs, with only what the request says. The answer is then the same whether or not the account
//    exists, and nothing has been used up.
// 2. When the route comes to hash the password, with the stored name and address too. By then the caller has shown a
//    session, a token or a code, so a refusal tells a stranger nothing, and better-auth has yet to spend it.
//
// Sign-in also hashes, for unknown accounts only, which is why `hash` is wrapped for one request and not for all.

/** @import { GenericEndpointContext as Call } from 'better-auth' */

import { APIError, createAuthMiddleware } from 'better-auth/api'
// package.json makes this leaksieve/web in a Worker, and leaksieve elsewhere.
import { createPasswordChecker } from '#checks'

/** That of better-auth's haveIBeenPwned plugin, which clients may already handle. */
const CODE = 'PASSWORD_COMPROMISED'

/** Older versions spend a reset's link or code before they hash, which is too early for step 2. */
const OLDEST_VERSION = '1.7.16'

/** The field of the new password, by route. Going by a field's name alone would let a stray one in at sign-in. */
const FIELDS = new Map([
  ['/sign-up/email', 'password'],
  ['/change-password', 'newPassword'],
  ['/reset-password', 'newPassword'],
  ['/email-otp/reset-password', 'password'],
  ['/phone-number/reset-password', 'newPassword'],
  ['/admin/create-user', 'password'],
  ['/admin/set-user-password', 'newPassword'],
])

/** @param {{ path?: string, body?: any }} call */
const newPasswordOf = ({ path = '', body }) => body?.[FIELDS.get(path) ?? 'newPassword']

/**
 * `setPassword` has no path, as only the server can call it.
 *
 * @param {{ path?: string, body?: any }} call
 */
const setsPassword = (call) => (!call.path || FIELDS.has(call.path)) && typeof newPasswordOf(call) === 'string'

/** @param {any} person A user, or a request's body. */
const wordsOf = (person) => [person?.name, person?.email, person?.username, person?.phoneNumber].filter(Boolean)

/**
 * @param {Call} call
 * @returns {Promise<unknown>} The stored user whose password is being set, if there is one yet.
 */
async function findOwner({ path, body, query, context: { adapter, internalAdapter, options, session } }) {
  switch (path) {
    case '/sign-up/email':
    case '/admin/create-user':
      return undefined
    case '/admin/set-user-password':
      return internalAdapter.findUserById(String(body.userId))
    case '/reset-password': {
      const token = await internalAdapter.findVerificationValue(`reset-password:${body.token || query?.token}`)
      return token && internalAdapter.findUserById(token.value)
    }
    case '/email-otp/reset-password':
      return (await internalAdapter.findUserByEmail(body.email))?.user
    case '/phone-number/reset-password':
      // An application's own verifier has spent the code by now, so a refusal would leave the user with none.
      if (options.plugins?.some((plugin) => plugin.id === 'phone-number' && plugin.options?.verifyOTP)) return undefined
      return adapter.findOne({ model: 'user', where: [{ field: 'phoneNumber', value: body.phoneNumber }] })
    default:
      return session?.user
  }
}

/** @param {Call} call One through `auth.api` has at most headers. */
const requestOf = ({ request, headers }) => request ?? new Request('http://localhost', { headers })

/** @param {{ version?: string }} context */
function requireVersion({ version = '0' }) {
  if (version.localeCompare(OLDEST_VERSION, 'en', { numeric: true }) >= 0) return
  const message = `leaksieve needs better-auth ${OLDEST_VERSION} or later to guard a password reset; upgrade better-auth`
  throw Object.assign(new Error(message), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
}

/** @type {typeof import('./types.mjs').leaksieve} */
export function leaksieve(options = {}) {
  const { locale } = options
  // Options may be inherited, so they are not copied.
  const fixed = typeof locale === 'function' ? Object.create(options, { locale: { value: undefined } }) : options
  const { checkAsync } = createPasswordChecker(fixed)

  /**
   * @param {Call} call
   * @param {string} password
   * @param {unknown[]} context
   */
  async function refusalOf(call, password, context) {
    const verdict = await checkAsync(password, {
      context,
      previous: call.path === '/change-password' ? call.body.currentPassword : undefined,
      locale: typeof locale === 'function' ? ((await locale(requestOf(call))) ?? undefined) : undefined,
    })
    if (verdict.ok) return undefined
    const { message, reason, pattern } = verdict
    return new APIError('BAD_REQUEST', { code: CODE, message, reason, pattern })
  }

  const handler = createAuthMiddleware(async (call) => {
    const password = newPasswordOf(call)
    const words = [call.context.options.appName, ...wordsOf(call.body), ...wordsOf(call.body.data)]
    const { hash, config } = call.context.password
    // better-auth has errors of its own for a wrong length. This route has no minimum, and may add the user before hashing.
    const minLength = call.path === '/admin/create-user' ? 1 : config.minPasswordLength
    const isCheckedFirst = password.length >= minLength && password.length <= config.maxPasswordLength
    const refusal = isCheckedFirst && (await refusalOf(call, password, words))
    // better-auth makes a response of what a hook returns, but not of what it throws.
    if (refusal && Object(call).asResponse) return refusal
    if (refusal) throw refusal

    /** @param {string} final Another hook may have changed it. */
    async function checkAndHash(final) {
      const stored = wordsOf(await findOwner(call))
      const hasPassed = isCheckedFirst && final === password && stored.length === 0
      const lateRefusal = !hasPassed && (await refusalOf(call, final, [...stored, ...words]))
      if (lateRefusal) throw lateRefusal
      return hash(final)
    }
    // Each request has its own copy of the context.
    call.context.password = { ...call.context.password, hash: checkAndHash }
  })

  return {
    id: 'leaksieve',
    init: requireVersion,
    hooks: { before: [{ matcher: setsPassword, handler }] },
    $ERROR_CODES: { [CODE]: { code: CODE, message: 'This password is too easy to guess. Please choose another.' } },
  }
}
