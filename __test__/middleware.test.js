'use strict'

const { inspect } = require('node:util')
const test = require('ava').default
const {
  BreachFilter,
  checkPassword,
  createPasswordMiddleware,
  hideBodyErrors,
  validatePasswordMiddleware,
} = require('..')
const { largeFilterOf } = require('./helpers/files.js')
const { post, serve } = require('./helpers/http.js')

const STRONG = 'plum-orbit-canvas-thistle'
const PUBLISHED_BODY =
  '{"error":"Weak Password","message":"This password appears in known data breaches. Please choose a safer one."}'
const large = largeFilterOf('zq-stored-')

for (const name of ['express4', 'express']) {
  const express = require(name)
  const version = `Express ${require(`${name}/package.json`).version[0]}`

  /** Gives a function that posts a body. The route answers 201, and its error handler 500. */
  async function route(t, middleware) {
    const app = express()
    app.post('/', express.json(), express.urlencoded({ extended: false }), middleware, (_req, res) =>
      res.sendStatus(201),
    )
    app.use((error, _req, res, _next) => res.status(500).send(error.code ?? error.message))
    const url = await serve(t, app)
    const send = (body) => post(url, body)
    send.statuses = (...bodies) => Promise.all(bodies.map(async (body) => (await send(body)).status))
    return send
  }

  test(`${version}: a leaked password gets the published answer, from JSON or a form`, async (t) => {
    const send = await route(t, validatePasswordMiddleware)
    for (const encode of [(body) => body, (body) => new URLSearchParams(body)]) {
      t.deepEqual(await send(encode({ password: '12345678' })), { status: 400, text: PUBLISHED_BODY })
      t.is((await send(encode({ password: STRONG }))).status, 201)
      const { status, text } = await send(encode({ password: 'Summer2026!' }))
      t.true(status === 400 && text.includes('This password is') && !text.includes('Summer'))
    }
  })

  test(`${version}: no password, or one that is not text, is a 400`, async (t) => {
    const send = await route(t, validatePasswordMiddleware)
    const repeated = new URLSearchParams(`password=${STRONG}&password=123456`)
    for (const body of [
      undefined,
      'text',
      {},
      repeated,
      ...['', null, 12345678, [STRONG], {}].map((password) => ({ password })),
    ]) {
      const { status, text } = await send(body)
      t.deepEqual([status, JSON.parse(text).error], [400, 'Invalid Password'])
    }
  })

  test(`${version}: newPassword is checked too`, async (t) => {
    const send = await route(t, validatePasswordMiddleware)
    const statuses = await send.statuses(
      { password: STRONG, newPassword: '12345678' },
      { password: '12345678', newPassword: STRONG },
      { password: STRONG, newPassword: [STRONG] },
      { currentPassword: '12345678', newPassword: STRONG },
    )
    t.deepEqual(statuses, [400, 400, 400, 201])
  })

  test(`${version}: field is a name, a path or a function`, async (t) => {
    const named = await route(t, createPasswordMiddleware({ field: 'secret' }))
    t.deepEqual(
      await named.statuses({ secret: STRONG, password: '123456' }, { secret: '123456' }, { password: STRONG }),
      [201, 400, 400],
    )
    const dotted = await route(t, createPasswordMiddleware({ field: 'user.secret' }))
    const flat = (secret) => new URLSearchParams({ 'user.secret': secret })
    t.deepEqual(
      await dotted.statuses(
        { user: { secret: STRONG } },
        flat(STRONG),
        { user: { secret: '123456' } },
        flat('123456'),
        { user: null },
      ),
      [201, 201, 400, 400, 400],
    )
    const computed = await route(t, createPasswordMiddleware({ field: (req) => req.body.secrets[0] }))
    t.deepEqual(await computed.statuses({ secrets: [STRONG] }, { secrets: ['123456'] }, {}), [201, 400, 500])
  })

  test(`${version}: optional passes only a password that is really absent`, async (t) => {
    const send = await route(t, createPasswordMiddleware({ optional: true }))
    const unparsed = new FormData()
    unparsed.set('password', '123456')
    const raw = await route(t, [express.text(), createPasswordMiddleware({ optional: true })])
    t.deepEqual(await raw.statuses('password=123456'), [400])
    t.deepEqual(await send.statuses({}, undefined, { name: 'x' }), [201, 201, 201])
    t.deepEqual(
      await send.statuses({ password: '123456' }, { password: '' }, { password: null }, unparsed),
      [400, 400, 400, 400],
    )
  })

  test(`${version}: context is words or a function of the request`, async (t) => {
    for (const context of [
      ['zorblax'],
      (req) => [req.body.name],
      async (req) => req.body.name,
      // oxlint-disable-next-line no-thenable -- as a query builder returns
      (req) => ({ then: (resolve) => resolve(new Set([req.body.name])) }),
    ]) {
      const send = await route(t, createPasswordMiddleware({ context }))
      t.deepEqual(
        await send.statuses({ name: 'zorblax', password: 'Zorblax#27' }, { name: {}, password: STRONG }),
        [400, 201],
      )
    }
  })

  test(`${version}: previous and locale are text or functions of the request`, async (t) => {
    const [old, password] = [`${STRONG}7`, `${STRONG}8`]
    for (const [previous, locale] of [
      [old, 'de'],
      [(req) => req.body.old, (req) => req.body?.language ?? 'de'],
      [async (req) => req.body.old, async () => 'de-AT,en;q=0.5'],
    ]) {
      const send = await route(t, createPasswordMiddleware({ previous, locale }))
      const messageFor = async (body) => JSON.parse((await send(body)).text).message
      t.is(await messageFor({ password, old }), checkPassword(password, { previous: old, locale: 'de' }).message)
      t.is(await messageFor(undefined), checkPassword('', { locale: 'de' }).message)
      t.is((await send({ password: 'maple-tundra-violin-sprocket', old })).status, 201)
    }
  })

  test(`${version}: no value in a request makes a check throw`, async (t) => {
    const odd = (req) => req.body.odd
    const send = await route(t, createPasswordMiddleware({ context: odd, previous: odd, locale: odd }))
    const texts = ['\n'.repeat(256), '\0', '\ud800', '__proto__', 'x y,'.repeat(20_000)]
    const others = [null, 1, true, Array(5000).fill('x y'), [[{}]], JSON.parse('{"then":1,"toString":1,"length":1e9}')]
    for (const value of [...texts, ...others]) {
      t.deepEqual(await send.statuses({ password: STRONG, odd: value }, { password: '123456', odd: value }), [201, 400])
    }
  })

  test(`${version}: onReject answers, or lets the request through`, async (t) => {
    const onReject = ({ reason }, _req, res, next) => (reason === 'variation' ? next() : res.status(422).send(reason))
    const send = await route(t, createPasswordMiddleware({ onReject }))
    t.deepEqual(await send({ password: '123456' }), { status: 422, text: 'leaked' })
    t.is((await send({ password: 'Summer2026!' })).status, 201)
  })

  test(`${version}: a failure never lets a password through`, async (t) => {
    const filter = BreachFilter.open(await large)
    const send = await route(t, createPasswordMiddleware({ filter }))
    t.deepEqual(
      await send.statuses(
        { password: 'zq-stored-5' },
        { password: STRONG, newPassword: 'zq-stored-5' },
        { password: STRONG },
      ),
      [400, 400, 201],
    )
    filter.close()
    t.deepEqual(await send({ password: STRONG }), { status: 500, text: 'LEAKSIEVE_CLOSED' })

    for (const option of ['onReject', 'confirm', 'context', 'previous', 'locale']) {
      for (const thrown of [new Error('failed'), undefined, 'route']) {
        const failing = await route(t, createPasswordMiddleware({ [option]: () => Promise.reject(thrown) }))
        t.is((await failing({ password: '123456' })).status, 500)
      }
    }
  })

  test(`${version}: hideBodyErrors keeps a parser's status and drops the body`, async (t) => {
    const [errors, failure] = [[], new Error('failed')]
    const app = express()
      .post('/', express.json(), validatePasswordMiddleware, (_req, _res, next) => next(failure))
      .use(hideBodyErrors, (error, _req, res, _next) => (errors.push(error), res.sendStatus(error.status ?? 500)))
    const url = await serve(t, app)
    t.is((await post(url, new Blob(['{"password": hunter2}'], { type: 'application/json' }))).status, 400)
    t.is((await post(url, { password: STRONG })).status, 500)
    t.notRegex(inspect(errors[0], { showHidden: true }), /hunter2/)
    t.deepEqual([errors[0].type, errors[1]], ['entity.parse.failed', failure])
  })

  test(`${version}: hideBodyErrors drops the body from every error of a parser, and from no other`, async (t) => {
    const errors = []
    function verify(_req, _res, body) {
      throw Object.assign(new Error(`unsigned: ${body}`), { type: 'signature' })
    }
    const app = express()
      .post('/form', express.urlencoded({ extended: true }))
      .post('/signed', express.urlencoded({ extended: false, verify }))
      .post('/own', function readSettings() {
        JSON.parse('{settings')
      })
      .use(hideBodyErrors, (error, _req, res, _next) => (errors.push(error), res.sendStatus(error.status ?? 500)))
    const url = await serve(t, app)
    for (const [path, more, status] of [
      ['/form', '&a=1'.repeat(1001), 413],
      ['/form', `&a${'[b]'.repeat(40)}=1`, 400],
      ['/signed', '', 403],
    ]) {
      t.is((await post(url + path, new URLSearchParams(`password=hunter2${more}`))).status, status)
      t.false('body' in errors.at(-1))
      t.is(errors.at(-1).message.includes('malformed'), status === 400)
      t.notRegex(inspect(errors.at(-1), { showHidden: true }), /hunter2/)
    }
    await post(`${url}/own`)
    t.true(errors.at(-1) instanceof SyntaxError)
    t.regex(errors.at(-1).stack, /readSettings/)
  })

  test(`${version}: the factory notices being passed uncalled`, async (t) => {
    const send = await route(t, createPasswordMiddleware)
    t.deepEqual(await send({ password: STRONG }), { status: 500, text: 'LEAKSIEVE_INVALID_ARGUMENT' })
  })
}

test('bad options are refused when the middleware is made', (t) => {
  for (const options of [
    { feild: 'x' },
    { field: '' },
    { field: 'a..b' },
    { field: 1 },
    { optional: 1 },
    { filter: {} },
    { context: 1 },
    { builtin: false },
    Object.create({ optional: 1 }),
  ]) {
    t.throws(() => createPasswordMiddleware(options), { code: 'LEAKSIEVE_INVALID_ARGUMENT' })
  }
  t.throws(() => validatePasswordMiddleware(), { message: /uncalled/ })
})

test('with nothing to wait for, it answers at once as the published one does', (t) => {
  const calls = []
  const res = { status: (code) => (calls.push(code), res), json: (body) => calls.push(JSON.stringify(body)) }
  for (const password of ['12345678', STRONG])
    validatePasswordMiddleware({ body: { password } }, res, () => calls.push('next'))
  t.deepEqual(calls, [400, PUBLISHED_BODY, 'next'])
})

/** Calls the middleware with no server, and gives the reason, 'ok' or the error's status. */
function outcomeOf(middleware, body) {
  let outcome
  const res = { locals: {}, status: () => res, json: () => (outcome = res.locals.passwordVerdict.reason) }
  middleware({ body }, res, (error) => (outcome = error ? error.status : 'ok'))
  return outcome
}

test('with no field, every new password is found, and no old one', (t) => {
  const withStrong = (fields) => outcomeOf(validatePasswordMiddleware, { password: STRONG, ...fields })
  const newNames = `Password PASSWORD new_password new-password NewPassword pass_word password_new userPassword
    USERPASSWORD password1 new_password2 adminPassword txtPassword passwordInput signup-password householdPassword
    passwd pwd newPwd pw pass1 user_pass passphrase bypassPassword password_admin passwordAdmin password_signup
    passwordRegister password_change password_reset resetPassword passwordUpdate password_next passwordString passwordB
    passwords newPasswords admin_pass adminPass reg_pass signup_pass psw pswd passwort newpw confirmNewPassword`
  for (const name of [...newNames.split(/\s+/), 'new password']) {
    for (const fields of [
      { [name]: '12345678' },
      { user: { [name]: '12345678' } },
      { data: { attributes: { users: [{ [name]: '12345678' }] } } },
      { [`user[${name}]`]: '12345678' },
      { [`user.${name}`]: '12345678' },
    ]) {
      t.is(withStrong(fields), 'leaked', JSON.stringify(fields))
    }
  }
  t.is(withStrong({ user: { password: 12345678 } }), 'invalid')
  t.is(withStrong({ new_password: '' }), 'invalid')
  for (const fields of [
    { adminPassword: [STRONG, '12345678'] },
    { adminPassword: 'admin' },
    { resetPassword: '12345' },
    { last: { password: '12345678' } },
    { current: { newPassword: '12345678' } },
    { userPassword: { current: STRONG, new: '12345678' } },
  ]) {
    t.is(withStrong(fields), 'leaked', JSON.stringify(fields))
  }
  for (const fields of [
    { password2: '', userPassword: '', password1: null, pw: 120, upw: '5' },
    { masked_password: '********', resetPassword: 'email', changePassword: 'later' },
    { userPassword: { current: '12345678', new: STRONG, username: 'admin' } },
    { current: { users: [{ password: '12345678' }] } },
  ]) {
    t.is(withStrong(fields), 'ok', JSON.stringify(fields))
  }
  t.is(withStrong({ plainPassword: { first: '12345678' } }), 'leaked')
  t.is(withStrong({ 'form[plainPassword][first]': '12345678' }), 'leaked')
  t.is(withStrong({ changePassword: { current: STRONG, new: '12345678' } }), 'leaked')
  t.is(withStrong({ changePassword: { current: '12345678', new: STRONG } }), 'ok')
  for (const value of [true, false, null, 1, '', 'on', 'false', ['0', '1']]) {
    t.is(withStrong({ resetPassword: value, mustChangePassword: value, passphrase: value }), 'ok')
  }
  const otherNames = `currentPassword old_password OLD-PASSWORD old.password user[current][password] oldpassword
    password_old passwordCurrent currentUserPassword userOldPassword existingPassword prev_pwd old_password1
    confirmPassword password_confirmation oneTimePassword passwordHint passwordStrength showPassword
    rememberPassword pass boardingPass passport bypass upwork stopwords passwordless newPasswordHint passwordResetToken
    passwordChangedAt password_expires password_hash passwordPolicy.value passwordMinLength`
  for (const name of otherNames.split(/\s+/)) {
    t.is(withStrong({ [name]: '12345678', user: { [name]: '12345678' } }), 'ok', name)
  }
  t.is(withStrong({ current: { password: '12345678' } }), 'ok')
  t.is(outcomeOf(validatePasswordMiddleware, { currentPassword: STRONG }), 'invalid')
  t.is(outcomeOf(validatePasswordMiddleware, [{ password: STRONG }]), 'invalid')
})

test('a body past the limits is an error, never a pass', (t) => {
  const many = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index)))
  for (const fields of [
    many(2000, (index) => [index, 1]),
    many(4, (index) => [index, { password: STRONG + index }]),
    many(2, (index) => [index, { password: STRONG.padEnd(4096, index) }]),
  ]) {
    t.is(outcomeOf(validatePasswordMiddleware, { password: STRONG, ...fields }), 413)
    t.is(outcomeOf(createPasswordMiddleware({ field: 'password' }), { password: STRONG, ...fields }), 'ok')
  }
  const circular = { password: STRONG, picture: Array(100_000).fill(0) }
  t.is(outcomeOf(validatePasswordMiddleware, Object.assign(circular, { circular: { circular } })), 'ok')
})

test('inherited options count', async (t) => {
  const filter = BreachFilter.open(await large, { preload: true })
  class Options {
    get filter() {
      return filter
    }
  }
  for (const options of [Object.create({ filter }), new Options()]) {
    t.is(outcomeOf(createPasswordMiddleware(options), { password: 'zq-stored-5' }), 'leaked')
  }
})
