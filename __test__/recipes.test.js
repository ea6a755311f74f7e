'use strict'

// Runs the code of docs/recipes.md as it stands there.

const { inspect } = require('node:util')
const test = require('ava').default
const express = require('express')
const fastify = require('fastify')
const { Hono } = require('hono')
const { importExample, runExample } = require('./helpers/docs.js')
const { post, serve } = require('./helpers/http.js')

const [STRONG, LEAKED, SHORT] = ['plum-orbit-canvas-thistle', '123456789987654321', 'k9$Tq!2z#Vw7']
const FROM_NAME = 'Zorblax-Zorblax#27'

const save = (_req, res) => res.status(201).send()
const run = (heading, given, result) => runExample('docs/recipes.md', heading, { save, ...given }, result)

/** Asserts that `send` accepts a strong password, and refuses a leaked, short or missing one without repeating it. */
async function assertGuards(t, send) {
  const [strong, leaked, short, missing] = await Promise.all(
    [STRONG, LEAKED, SHORT, ''].map((password) => send(password)),
  )
  t.deepEqual([strong.status, leaked.status, short.status, missing.status], [201, 400, 400, 400])
  t.true(leaked.text.includes('known data breaches') && !leaked.text.includes(LEAKED))
}

/** Asserts that `send`, which is like `fetch`, refuses each malformed request, and repeats none of it. */
async function assertRefusesMalformed(t, send, statuses = [400]) {
  const json = ['{"password":hunter2}', '{"password":"hunter2', 'hunter2', '"hunter2"', '["hunter2"]', 'null', '']
  for (const [type, body] of [
    ...json.map((text) => ['application/json', text]),
    ['application/json', '{"password":{"a":"hunter2"},"newPassword":["hunter2"],"currentPassword":1,"email":{}}'],
    ['multipart/form-data; boundary=x', '--x\r\npassword: hunter2'],
  ]) {
    const response = await send({ method: 'POST', headers: { 'content-type': type }, body })
    t.true(statuses.includes(response.status), `${response.status} for ${body}`)
    t.notRegex(await response.text(), /hunter2/)
  }
}

async function expressWith(t, heading, given) {
  const app = express()
  run(heading, { app, ...given })
  app.use((error, _req, res, _next) => res.status(error.status ?? 400).send(inspect(error)))
  return serve(t, app)
}

test('changing a password', async (t) => {
  const url = await expressWith(t, 'Express: changing a password')
  const send = (newPassword) => post(`${url}/password`, { password: LEAKED, newPassword })
  await assertGuards(t, send)
  t.is((await send(FROM_NAME)).status, 400)
  const edited = await post(`${url}/password`, { currentPassword: `${STRONG}7`, newPassword: `${STRONG}8` })
  t.regex(edited.text, /the old one/)
})

test('a multipart form', async (t) => {
  const url = await expressWith(t, 'Express: a multipart form')
  await assertGuards(t, (password) => {
    const form = new FormData()
    form.set('avatar', new Blob(['picture']))
    form.set('password', password)
    return post(`${url}/signup`, form)
  })
})

test('express-validator', async (t) => {
  const url = await expressWith(t, 'express-validator')
  await assertGuards(t, (password) => post(`${url}/signup`, { password }))
  t.is((await post(`${url}/signup`, { password: [STRONG] })).status, 400)
})

test('zod', async (t) => {
  const SignUp = run('zod', {}, 'SignUp')
  const parse = (password) => SignUp.safeParse({ email: 'zorblax@example.com', password })
  await assertGuards(t, (password) => ({
    status: parse(password).success ? 201 : 400,
    text: parse(password).error?.message,
  }))
  t.false(parse(FROM_NAME).success)
})

test('Fastify', async (t) => {
  let log = ''
  const app = fastify({ logger: { level: 'trace', stream: { write: (line) => (log += line) } } })
  t.teardown(() => app.close())
  run('Fastify', { app })
  const url = await app.listen({ host: '127.0.0.1', port: 0 })
  await assertGuards(t, (password) => post(`${url}/signup`, { password }))
  await assertRefusesMalformed(t, (request) => fetch(`${url}/signup`, request), [400, 415])
  t.notRegex(log, /hunter2/)
})

for (const [heading, path] of [
  ['Express: changing a password', '/password'],
  ['Express: a multipart form', '/signup'],
  ['express-validator', '/signup'],
  ['At sign-in', '/signin'],
]) {
  test(`${heading}: the error of a malformed body does not quote it`, async (t) => {
    const url = await expressWith(t, heading, { users: { verify() {} } })
    await assertRefusesMalformed(t, (request) => fetch(url + path, request), [400, 401])
  })
}

test('Next.js', async (t) => {
  const POST = await importExample('docs/recipes.md', 'Next.js', 'POST')
  const send = (request) => POST(new Request('http://127.0.0.1/signup', request))
  await assertGuards(t, async (password) => {
    const response = await send({ method: 'POST', body: JSON.stringify({ password }) })
    return { status: response.status, text: await response.text() }
  })
  await assertRefusesMalformed(t, send)
})

test('Hono', async (t) => {
  const app = new Hono()
  run('Hono', { app, save: async (c) => c.text((await c.req.json()).email, 201) })
  async function send(password) {
    const body = JSON.stringify({ email: 'zorblax@example.com', password })
    const response = await app.request('/signup', { method: 'POST', body })
    return { status: response.status, text: await response.text() }
  }
  await assertGuards(t, send)
  t.is((await send(FROM_NAME)).status, 400)
  await assertRefusesMalformed(t, (request) => app.request('/signup', request))
})

test('better-auth', async (t) => {
  Object.assign(process.env, { BETTER_AUTH_URL: 'http://127.0.0.1', BETTER_AUTH_SECRET: STRONG + SHORT })
  const auth = await importExample('docs/recipes.md', 'better-auth', 'auth')
  async function send(password) {
    const user = { name: 'Ann', email: 'ann@example.com', password }
    const response = await auth.api.signUpEmail({ body: user, asResponse: true })
    return { status: response.ok ? 201 : response.status, text: await response.text() }
  }
  await assertGuards(t, send)
  t.regex((await send(FROM_NAME)).text, /"reason":"context"/)
  const handle = (request) => auth.handler(new Request('http://127.0.0.1/api/auth/sign-up/email', request))
  await assertRefusesMalformed(t, handle, [400, 415])
})

test('at sign-in, only a verified password flags an account, and nobody is locked out', async (t) => {
  const [passwords, flagged] = [{ ann: STRONG, bob: 'iloveyou', cy: 'Password123!', di: 'Welcome1!' }, []]
  const users = {
    verify: async (email, password) => (passwords[email] === password ? email : undefined),
    requireNewPassword: async (user) => flagged.push(user),
  }
  const url = await expressWith(t, 'At sign-in', { users })
  const signIn = (email, password) => post(`${url}/signin`, { email, password })
  const wrong = await signIn('ann', LEAKED)
  t.is(wrong.status, 401)
  t.deepEqual([await signIn('nobody', LEAKED), await signIn('nobody', STRONG)], [wrong, wrong])
  for (const [email, password] of Object.entries(passwords)) t.like(await signIn(email, password), { status: 201 })
  t.deepEqual(flagged, ['bob', 'cy', 'di'])
})
