'use strict'

// Runs the code of docs/recipes.md as it stands there.

const { inspect } = require('node:util')
const { compileFunction } = require('node:vm')
const test = require('ava').default
const express = require('express')
const fastify = require('fastify')
const { Hono } = require('hono')
const { example, runExample } = require('./helpers/docs.js')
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

async function expressWith(t, heading, given) {
  const app = express()
  run(heading, { app, ...given })
  app.use((error, _req, res, _next) => res.status(error.status).send(inspect(error)))
  return serve(t, app)
}

test('changing a password', async (t) => {
  const url = await expressWith(t, 'Express: changing a password')
  const send = (newPassword) => post(`${url}/password`, { password: LEAKED, newPassword })
  await assertGuards(t, send)
  t.is((await send(FROM_NAME)).status, 400)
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
  const app = fastify()
  t.teardown(() => app.close())
  run('Fastify', { app })
  const url = await app.listen({ host: '127.0.0.1', port: 0 })
  await assertGuards(t, (password) => post(`${url}/signup`, { password }))
})

const MALFORMED = { method: 'POST', headers: { 'content-type': 'application/json' }, body: '{"password":hunter2}' }

for (const [heading, path] of [
  ['Express: changing a password', '/password'],
  ['express-validator', '/signup'],
  ['At sign-in', '/signin'],
]) {
  test(`${heading}: the error of a malformed body does not quote it`, async (t) => {
    const response = await fetch((await expressWith(t, heading)) + path, MALFORMED)
    t.is(response.status, 400)
    t.notRegex(await response.text(), /hunter2/)
  })
}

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
  t.is((await app.request('/signup', MALFORMED)).status, 400)
})

test('better-auth', async (t) => {
  Object.assign(process.env, { BETTER_AUTH_URL: 'http://127.0.0.1', BETTER_AUTH_SECRET: STRONG + SHORT })
  const source = example('docs/recipes.md', 'better-auth')
  const resolved = await Promise.all(['better-auth', 'leaksieve/better-auth'].map((name) => import(name)))
  const body = source.replace(/^import .*/gm, '').replace('export const auth =', 'return')
  const auth = compileFunction(body, [], { contextExtensions: resolved.map((exported) => ({ ...exported })) })()
  async function send(password) {
    const user = { name: 'Ann', email: 'ann@example.com', password }
    const response = await auth.api.signUpEmail({ body: user, asResponse: true })
    return { status: response.ok ? 201 : response.status, text: await response.text() }
  }
  await assertGuards(t, send)
  t.regex((await send(FROM_NAME)).text, /"reason":"context"/)
})

test('at sign-in, only a verified password flags an account, and nobody is locked out', async (t) => {
  const [passwords, flagged] = [{ ann: STRONG, bob: 'iloveyou' }, []]
  const users = {
    verify: async (email, password) => (passwords[email] === password ? email : undefined),
    requireNewPassword: async (user) => flagged.push(user),
  }
  const url = await expressWith(t, 'At sign-in', { users })
  const signIn = (email, password) => post(`${url}/signin`, { email, password })
  const wrong = await signIn('ann', LEAKED)
  t.is(wrong.status, 401)
  t.deepEqual([await signIn('nobody', LEAKED), await signIn('nobody', STRONG)], [wrong, wrong])
  t.like([await signIn('ann', STRONG), await signIn('bob', 'iloveyou')], [{ status: 201 }, { status: 201 }])
  t.deepEqual(flagged, ['bob'])
})
