'use strict'

// The plugin, on the real better-auth with its database in memory.

const test = require('ava').default
const { BreachFilter, checkPassword } = require('..')
const { filterOf } = require('./helpers/files.js')

const [FIRST, STRONG, LEAKED] = ['maple-tundra-violin-sprocket', 'plum-orbit-canvas-thistle', 'iloveyou']
const USER = { name: 'Zorblax Vantrel', email: 'quillfeather@example.com' }
const [FROM_NAME, FROM_ADDRESS] = ['Zorblax#27', 'Quillfeather#27']
const [ORIGIN, PHONE] = ['http://127.0.0.1:3000', '+15550100']

/** An application with one user, who has the password `FIRST`, and an administrator. */
async function newApp({ options, phoneOptions, hooks, version } = {}) {
  const [{ betterAuth }, { memoryAdapter }, plugins, { leaksieve }] = await Promise.all(
    ['better-auth', 'better-auth/adapters/memory', 'better-auth/plugins', 'leaksieve/better-auth'].map(
      (name) => import(name),
    ),
  )
  const db = { user: [], session: [], account: [], verification: [] }
  const sent = {}
  const auth = betterAuth({
    appName: 'Glimmerwick',
    baseURL: ORIGIN,
    secret: 'only-for-tests-3f9c1b7e5a2d4c6f8e0a',
    database: memoryAdapter(db),
    logger: { disabled: true },
    hooks,
    emailAndPassword: {
      enabled: true,
      password: { hash: async (text) => `#${text}`, verify: async ({ hash, password }) => hash === `#${password}` },
      sendResetPassword: async ({ token }) => Object.assign(sent, { token }),
    },
    plugins: [
      { id: 'version', init: () => version && { context: { version } } },
      leaksieve(options),
      plugins.admin(),
      plugins.bearer(),
      plugins.username(),
      plugins.emailOTP({ sendVerificationOTP: async ({ otp }) => Object.assign(sent, { otp }) }),
      plugins.phoneNumber({
        sendOTP() {},
        sendPasswordResetOTP: ({ code }) => Object.assign(sent, { otp: code }),
        ...phoneOptions,
      }),
    ],
  })

  const answerOf = async (response) => ({ status: response.status, body: await response.json().catch(() => null) })
  async function post(path, body, authorization) {
    const isForm = body instanceof URLSearchParams
    const headers = { origin: ORIGIN, ...(!isForm && { 'content-type': 'application/json' }), ...authorization }
    const init = { method: 'POST', headers, body: isForm ? body : JSON.stringify(body) }
    return answerOf(await auth.handler(new Request(`${ORIGIN}/api/auth${path}`, init)))
  }
  async function signUp(person, fields) {
    const { token, user } = await auth.api.signUpEmail({ body: { ...person, password: FIRST } })
    Object.assign(
      db.user.find(({ id }) => id === user.id),
      fields,
    )
    return { id: user.id, headers: { authorization: `Bearer ${token}` } }
  }
  const user = await signUp(USER, { phoneNumber: PHONE, username: 'known' })
  const admin = await signUp({ name: 'Admin', email: 'admin@example.com' }, { role: 'admin' })
  return { auth, db, sent, post, user, admin }
}

const NEWCOMER = { ...USER, email: 'quillfeather@example.org' }

/** Each prepares a way to set a password, and gives a function that tries one. Tokens and codes are sent only once. */
const WAYS = {
  'sign-up':
    ({ post }) =>
    (password) =>
      post('/sign-up/email', { ...NEWCOMER, password }),
  'sign-up from a form':
    ({ post }) =>
    (password) =>
      post('/sign-up/email', new URLSearchParams({ ...NEWCOMER, password })),
  'a change':
    ({ post, user }) =>
    (newPassword) =>
      post('/change-password', { currentPassword: FIRST, newPassword }, user.headers),
  async 'a reset by link'({ post, sent }) {
    await post('/request-password-reset', { email: USER.email })
    return (newPassword) => post('/reset-password', { token: sent.token, newPassword })
  },
  async 'a reset with the token in the query'({ post, sent }) {
    await post('/request-password-reset', { email: USER.email })
    return (newPassword) => post(`/reset-password?token=${sent.token}`, { newPassword })
  },
  async 'a reset by e-mailed code'({ post, sent }) {
    await post('/email-otp/request-password-reset', { email: USER.email })
    return (password) => post('/email-otp/reset-password', { email: USER.email.toUpperCase(), otp: sent.otp, password })
  },
  async 'a reset by phone'({ post, sent }) {
    await post('/phone-number/request-password-reset', { phoneNumber: PHONE })
    return (newPassword) => post('/phone-number/reset-password', { phoneNumber: PHONE, otp: sent.otp, newPassword })
  },
  "an administrator's new user":
    ({ post, admin }) =>
    (password) =>
      post('/admin/create-user', { ...NEWCOMER, password }, admin.headers),
  "an administrator's change":
    ({ post, admin, user }) =>
    (newPassword) =>
      post('/admin/set-user-password', { userId: user.id, newPassword }, admin.headers),
  'setPassword on the server'({ auth, db, user }) {
    db.account.find(({ userId }) => userId === user.id).password = null
    return (newPassword) =>
      auth.api.setPassword({ body: { newPassword }, headers: user.headers }).then(
        () => ({ status: 200 }),
        ({ statusCode, body }) => ({ status: statusCode, body }),
      )
  },
}

for (const [name, prepare] of Object.entries(WAYS)) {
  test(`${name} refuses weak passwords, and then takes a strong one`, async (t) => {
    const app = await newApp()
    const attempt = await prepare(app)
    const stored = () => app.db.account.map(({ password }) => password)
    const before = stored()
    const { message } = checkPassword(LEAKED)
    t.like(await attempt(LEAKED), { status: 400, body: { code: 'PASSWORD_COMPROMISED', reason: 'leaked', message } })
    // More often than a code may be got wrong.
    for (const password of [FROM_NAME, FROM_ADDRESS, 'Glimmerwick#27', FROM_NAME, FROM_ADDRESS]) {
      t.like(await attempt(password), { status: 400, body: { reason: 'context' } }, password)
    }
    t.like(await attempt('123456'), { status: 400 })
    t.deepEqual(stored(), before)
    t.like(await attempt(STRONG), { status: 200 })
    t.true(stored().includes(`#${STRONG}`))
  })
}

test("an administrator's new user is refused before anything is stored, even for a short password", async (t) => {
  const { post } = await newApp()
  // With no session, only the first step can give this answer.
  t.like(await post('/admin/create-user', { ...NEWCOMER, password: '123456' }), { body: { reason: 'leaked' } })
})

test('a change refuses a small edit of the current password', async (t) => {
  const attempt = WAYS['a change'](await newApp())
  for (const password of [FIRST, `${FIRST}2`]) {
    const answer = await attempt(password)
    t.like(answer, { status: 400, body: { reason: 'previous' } })
    t.notRegex(JSON.stringify(answer), /maple/)
  }
})

test('locale is a tag or a function of the request', async (t) => {
  const [headers, body] = [{ 'accept-language': 'de-AT,en;q=0.5' }, { ...NEWCOMER, password: LEAKED }]
  const { message } = checkPassword(LEAKED, { locale: 'de' })
  for (const locale of ['de', (request) => request.headers.get('accept-language')]) {
    const { auth, post } = await newApp({ options: { locale } })
    t.like(await post('/sign-up/email', body, headers), { body: { message } })
    t.like(await t.throwsAsync(auth.api.signUpEmail({ body, headers })), { body: { message } })
  }
})

test('no name, and no other value in a request, blocks a reset', async (t) => {
  for (const name of ['\n'.repeat(256), 'x y\n'.repeat(50_000), '\ud800\0', { length: 1e9 }]) {
    const app = await newApp()
    app.db.user[0].name = name
    await app.post('/request-password-reset', { email: USER.email })
    const body = { token: app.sent.token, name, data: name, currentPassword: name }
    t.like(await app.post('/reset-password', { ...body, newPassword: LEAKED }), { body: { reason: 'leaked' } })
    t.like(await app.post('/reset-password', { ...body, newPassword: STRONG }), { status: 200 })
  }
})

test('sign-in is as without the plugin, for known and unknown accounts', async (t) => {
  const { post, db, user } = await newApp()
  t.like(await post('/sign-up/email', { ...NEWCOMER, password: STRONG }), { status: 200 })
  for (const [path, known, unknown] of [
    ['/sign-in/email', { email: USER.email }, { email: 'nobody@example.com' }],
    ['/sign-in/username', { username: 'known' }, { username: 'nobody' }],
    ['/sign-in/phone-number', { phoneNumber: PHONE }, { phoneNumber: '+15550199' }],
  ]) {
    const answer = await post(path, { ...known, password: LEAKED })
    t.is(answer.status, 401)
    t.deepEqual(await post(path, { ...unknown, password: LEAKED }), answer)
    t.deepEqual(await post(path, { ...unknown, password: LEAKED, newPassword: STRONG }), answer)
  }
  db.account.find(({ userId }) => userId === user.id).password = `#${LEAKED}`
  t.like(await post('/sign-in/email', { email: USER.email, password: LEAKED }), { status: 200 })
  t.like(await post('/change-password', { currentPassword: LEAKED, newPassword: STRONG }, user.headers), {
    status: 200,
  })
})

test('a stranger learns neither that an account exists nor its name', async (t) => {
  const { post, user } = await newApp()
  for (const [path, field, known, unknown] of [
    ['/email-otp/reset-password', 'password', { email: USER.email }, { email: 'nobody@example.com' }],
    ['/phone-number/reset-password', 'newPassword', { phoneNumber: PHONE }, { phoneNumber: '+15550199' }],
    ['/admin/set-user-password', 'newPassword', { userId: user.id }, { userId: 'nobody' }],
  ]) {
    for (const password of [LEAKED, FROM_NAME, STRONG]) {
      const ask = (who) => post(path, { ...who, otp: '000000', [field]: password })
      t.deepEqual(await ask(known), await ask(unknown), `${path} ${password}`)
    }
  }
  const signUp = (email) => post('/sign-up/email', { name: 'Someone', email, password: LEAKED })
  t.deepEqual(await signUp(USER.email), await signUp('nobody@example.com'))
})

test("a code that the application's own verifier spends is not lost", async (t) => {
  let uses = 0
  const app = await newApp({ phoneOptions: { verifyOTP: () => ++uses === 1 } })
  const attempt = (newPassword) =>
    app.post('/phone-number/reset-password', { phoneNumber: PHONE, otp: '123456', newPassword })
  t.like(await attempt(LEAKED), { body: { reason: 'leaked' } })
  t.like(await attempt(FROM_NAME), { status: 200 })
})

test('a password that another hook changes is checked as it is stored', async (t) => {
  const { createAuthMiddleware } = await import('better-auth/api')
  const before = createAuthMiddleware(async ({ body }) => ({
    context: { body: { password: body.password.split(':').at(-1) } },
  }))
  const { post } = await newApp({ hooks: { before } })
  const password = `${STRONG}:${LEAKED}`
  t.true(checkPassword(password).ok)
  t.like(await post('/sign-up/email', { ...NEWCOMER, password }), { body: { reason: 'leaked' } })
})

test('a better-auth that would spend a reset before the check is refused at start-up', async (t) => {
  for (const version of ['1.7.15', '1.7.7', '1.6.34']) {
    await t.throwsAsync(newApp({ version }), { code: 'LEAKSIEVE_INVALID_ARGUMENT', message: /1\.7\.16 or later/ })
  }
  for (const version of ['1.7.16', '1.10.0', '2.0.0']) await t.notThrowsAsync(newApp({ version }))
})

test("better-auth's own errors stay", async (t) => {
  const { post } = await newApp()
  const codeOf = async (password) => (await post('/sign-up/email', { ...NEWCOMER, password })).body.code
  t.deepEqual(await Promise.all(['123456', 'a'.repeat(200), [LEAKED]].map(codeOf)), [
    'PASSWORD_TOO_SHORT',
    'PASSWORD_TOO_LONG',
    'VALIDATION_ERROR',
  ])
})

test('it takes the check options, and a failed lookup sets no password', async (t) => {
  const filter = BreachFilter.open(await filterOf([STRONG]))
  const { auth, db } = await newApp({ options: { filter } })
  const signUp = () => auth.api.signUpEmail({ body: { ...NEWCOMER, password: STRONG } })
  t.like(await t.throwsAsync(signUp), { body: { reason: 'leaked' } })
  filter.close()
  await t.throwsAsync(signUp, { code: 'LEAKSIEVE_CLOSED' })
  t.is(db.user.length, 2)
  await t.throwsAsync(newApp({ options: { paths: [] } }), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
})
