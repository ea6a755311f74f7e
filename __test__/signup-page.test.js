'use strict'

const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const axe = require('axe-core')
const { checkPassword } = require('..')
const languages = require('../examples/signup-page/public/labels.json')
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { ROOT, start, until } = require('./helpers/files.js')
const { post } = require('./helpers/http.js')

const { en, de, ar } = languages
const EMAIL = 'zorblax@example.com'
const LEAKED = '12345678'
const STRONG = 'plum-orbit-canvas-thistle'
const leakedIn = (locale) => checkPassword(LEAKED, { locale }).message

const browserTest = chromiumPath ? test.serial : test.skip
let server, origin, browser

test.before(async () => {
  const env = { ...process.env, PORT: '0', NODE_ENV: 'development' }
  server = start(process.execPath, ['examples/signup-server.js'], { cwd: ROOT, env })
  await until(() => server.output.stdout.includes(STRONG))
  origin = /http:\/\/[\d.:]+/.exec(server.output.stdout)[0]
  if (chromiumPath) browser = await launchChromium()
})
test.after.always(async () => {
  server.child.kill()
  await browser?.close()
})

async function stopClock(page) {
  await page.clock.install({ time: 0 })
  await page.clock.pauseAt(3_600_000)
}

/** Requests for `hold` wait until the test takes them with `next`. Without `meter`, the checker fails to load. */
async function open(t, { hold = [], meter = true, ...options } = {}) {
  const page = await browser.newPage(options)
  t.teardown(() => page.close())
  const [held, posts] = [[], []]
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()))
  if (!meter) await page.route('**/lite.mjs', (route) => route.abort())
  for (const name of hold) await page.route(`**/${name}`, (route) => held.push(route))
  await page.goto(origin, { waitUntil: 'commit' })

  const says = (id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor()
  if (options.javaScriptEnabled !== false && !hold.includes('form.mjs')) await page.locator('#reveal').waitFor()
  if (meter && options.javaScriptEnabled !== false && !hold.some((name) => name.endsWith('.mjs'))) {
    await says('tip', en.checkedHere)
  }
  // A held request then times out only when the test says.
  if (hold.includes('signup')) await stopClock(page)
  return {
    page,
    posts,
    says,
    next: () => until(() => held.length).then(() => held.shift()),
    async submit(password) {
      await page.fill('#email', EMAIL)
      await page.fill('#password', password)
      await page.press('#password', 'Enter')
    },
    answered: () => page.locator('#send[aria-disabled=false]').waitFor(),
    isInvalid: async () => (await page.getAttribute('#password', 'aria-invalid')) === 'true',
    score: () => page.getAttribute('#meter', 'data-score'),
    focused: () => page.evaluate('document.activeElement.id'),
  }
}

async function passesAxe(t, page) {
  await page.evaluate(axe.source)
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    t.deepEqual((await page.evaluate('axe.run()')).violations, [])
  }
}

async function postForm(fields, headers) {
  const request = { method: 'POST', body: new URLSearchParams(fields), headers: { accept: 'text/html', ...headers } }
  const response = await fetch(`${origin}/signup`, request)
  return { status: response.status, text: await response.text() }
}

test('the page has every label in every language of the library', (t) => {
  const tags = fs.readdirSync(path.join(ROOT, 'crates/sieve/locales')).map((file) => path.basename(file, '.txt'))
  t.deepEqual(Object.keys(languages).toSorted(), tags.toSorted())
  for (const labels of Object.values(languages)) {
    t.deepEqual(Object.keys(labels), Object.keys(en))
    t.is(new Set(labels.scores).size, 5)
  }
})

test('the server answers curl in JSON, and a bad body with a plain error', async (t) => {
  const refused = await post(`${origin}/signup`, { password: LEAKED })
  t.deepEqual(JSON.parse(refused.text), { error: 'Weak Password', reason: 'leaked', message: leakedIn('en') })
  t.is((await post(`${origin}/signup`, { password: STRONG, email: {}, locale: ['de'] })).status, 201)
  t.is((await post(`${origin}/signup`)).status, 400)
  const broken = await post(`${origin}/signup`, new Blob(['{"password": hunter2}'], { type: 'application/json' }))
  t.deepEqual(broken, { status: 400, text: '{"error":"Bad Request"}' })
  t.like(await postForm({ password: 'hunter2'.repeat(20_000) }), { status: 413 })
  t.notRegex(server.output.stdout + server.output.stderr, /hunter2/)
})

test("the language is the form's, or else the browser's, or else English", async (t) => {
  for (const [locale, accepted, expected] of [
    ['fr', 'de', 'fr'],
    ['constructor', 'sw, de-AT;q=0.8', 'de'],
    ['"><b>', 'sw', 'en'],
  ]) {
    const { text } = await postForm({ password: LEAKED, locale }, { 'accept-language': accepted })
    t.true(text.includes(`<html lang="${expected}"`) && text.includes(leakedIn(expected)), expected)
  }
})

test('the page and the checker are served compressed, and GET /signup is the form', async (t) => {
  for (const file of ['signup', 'labels.json', 'leaksieve/lite.mjs']) {
    const response = await fetch(`${origin}/${file}`, { headers: { 'accept-encoding': 'gzip' } })
    await response.arrayBuffer()
    t.deepEqual([response.status, response.headers.get('content-encoding')], [200, 'gzip'])
  }
})

browserTest('the page works by keyboard alone, confirms a sign-up, and passes axe', async (t) => {
  const { page, posts, says, isInvalid, score, focused } = await open(t)
  const { keyboard } = page
  await keyboard.press('Tab')
  await keyboard.type(EMAIL)
  await keyboard.press('Tab')
  await keyboard.type('Zorblax2027!')
  await says('message', checkPassword('Zorblax2027!', { context: EMAIL }).message)
  t.true((await isInvalid()) && (await score()) < 3)
  await passesAxe(t, page)

  await keyboard.press('ControlOrMeta+A')
  await keyboard.type(STRONG)
  await says('message', en.passed)
  t.true(!(await isInvalid()) && (await score()) >= 3)
  await passesAxe(t, page)

  await keyboard.press('Tab')
  for (const [type, label] of [
    ['text', en.hide],
    ['password', en.show],
  ]) {
    await keyboard.press('Space')
    t.deepEqual([await page.getAttribute('#password', 'type'), await page.textContent('#reveal')], [type, label])
  }
  t.deepEqual(posts, [])
  await keyboard.press('Tab')
  await keyboard.press('Enter')
  await says('done', EMAIL)
  t.deepEqual([await focused(), await page.title()], ['done', en.done])
  t.false((await page.isVisible('form')) || (await page.getByText(en.changed).isVisible()))
  await passesAxe(t, page)
})

browserTest('with no JavaScript the answer is the form, in the chosen language and without the password', async (t) => {
  const { page, says, submit } = await open(t, { javaScriptEnabled: false })
  const markup = '"><b id="injected">'
  await page.fill('#email', markup)
  await page.fill('#password', STRONG)
  await page.selectOption('#locale', 'de')
  await page.getByRole('button', { name: en.change }).click()
  await says('send', de.submit)
  t.deepEqual([await page.inputValue('#email'), await page.locator('#injected').count()], [markup, 0])
  t.false((page.url() + (await page.content())).includes(STRONG))

  await page.selectOption('#locale', 'ar')
  await submit(LEAKED)
  await says('message', leakedIn('ar'))
  t.deepEqual([await page.getAttribute('html', 'dir'), await page.inputValue('#email')], ['rtl', EMAIL])
  t.false((page.url() + (await page.content())).includes(LEAKED))

  await submit(STRONG)
  await says('done', ar.done)
  t.false((await page.isVisible('form')) || (await page.content()).includes(STRONG))
})

browserTest('the answer to a form sent before the script came stays until there is a new password', async (t) => {
  const { page, says, next, submit, isInvalid } = await open(t, { hold: ['form.mjs'], meter: false })
  await next()
  await submit(LEAKED)
  await (await next()).continue()
  await page.locator('#reveal').waitFor()
  await page.fill('#email', 'other@example.com')
  await says('message', leakedIn('en'))
  await page.fill('#password', STRONG)
  await says('message', en.hint)
  t.false(await isInvalid())
})

browserTest('until the checker comes the server checks, and its refusal goes with the password', async (t) => {
  const { page, says, next, submit, isInvalid } = await open(t, { hold: ['lite.mjs'] })
  await says('tip', en.checkedByServer)
  await submit(LEAKED)
  await says('message', leakedIn('en'))
  t.true(await isInvalid())
  await page.fill('#password', STRONG)
  await says('message', en.hint)
  t.false(await isInvalid())
  await (await next()).continue()
  await says('message', en.passed)
})

browserTest('a late answer is not shown beside another password, and does not take the focus', async (t) => {
  const { page, says, next, submit, answered, isInvalid, focused } = await open(t, { hold: ['signup'] })
  await submit(LEAKED)
  await page.fill('#password', STRONG)
  await page.fill('#email', 'ada')
  await (await next()).continue()
  await answered()
  await page.keyboard.type('@example.com')
  t.deepEqual([await focused(), await page.inputValue('#email')], ['email', 'ada@example.com'])
  t.deepEqual([await page.textContent('#message'), await isInvalid()], [en.passed, false])

  await submit(STRONG)
  await page.fill('#password', LEAKED)
  await page.fill('#email', 'other@example.com')
  await (await next()).continue()
  await says('done', EMAIL)
  t.true(await page.getByText(en.changed).isVisible())
  t.false(await page.isVisible('form'))
})

browserTest("the server's refusal overrules a pass by the lite build, for that password", async (t) => {
  const { page, says, next, submit, isInvalid, score } = await open(t, { hold: ['signup'] })
  await page.selectOption('#locale', 'de')
  await submit(STRONG)
  t.true((await score()) >= 3)
  // What lite passes depends on the model, so the server is sent a leaked password instead.
  const route = await next()
  await route.continue({ postData: route.request().postData().replace(STRONG, LEAKED) })
  await says('message', leakedIn('de'))
  await page.fill('#email', 'other@example.com')
  await page.fill('#password', `${STRONG}s`)
  await says('message', de.passed)
  await page.fill('#password', STRONG)
  await says('message', leakedIn('de'))
  await page.selectOption('#locale', 'ar')
  await says('message', ar.refused)
  t.deepEqual([await score(), await isInvalid()], ['1', true])
})

browserTest('a refusal for being close to the address goes when the address changes', async (t) => {
  const { page, says, submit, isInvalid } = await open(t, { meter: false })
  await submit('Zorblax2027!')
  await says('message', checkPassword('Zorblax2027!', { context: EMAIL }).message)
  await page.fill('#email', 'other@example.com')
  await says('tip', en.checkedByServer)
  t.false(await isInvalid())
})

browserTest('one request is sent at a time, and its failure is not blamed on the password', async (t) => {
  const { page, posts, says, next, submit, answered, isInvalid } = await open(t, { hold: ['signup'] })
  const faults = [
    () => page.clock.fastForward(20_000),
    (route) => route.abort(),
    (route) => route.fulfill({ status: 503, json: {} }),
    (route) => route.fulfill({ status: 200, contentType: 'text/html', body: 'Log in to this network' }),
  ]
  for (const fail of faults) {
    await submit(STRONG)
    await page.press('#password', 'Enter')
    await says('send', en.sending)
    t.is(await page.textContent('#problem'), '')
    await fail(await next())
    await says('problem', en.failed)
    t.deepEqual([await page.textContent('#message'), await isInvalid()], [en.passed, false])
  }
  t.is(posts.length, faults.length)

  // A double click, with the answer between its clicks.
  await page.click('#send')
  await (await next()).abort()
  await answered()
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  t.is(await page.textContent('#send'), en.submit)
})

browserTest('a screen reader is told once, when typing pauses', async (t) => {
  const { page } = await open(t)
  await stopClock(page)
  await page.evaluate(() => {
    const region = document.querySelector('[role=status]')
    window.heard = []
    new MutationObserver(() => window.heard.push(region.textContent)).observe(region, { childList: true })
  })
  for (const [field, text] of [
    ['#password', STRONG],
    ['#email', 'ada'],
  ]) {
    await page.locator(field).pressSequentially(text)
    await page.clock.runFor(1000)
  }
  t.deepEqual(await page.evaluate('heard'), [`${await page.textContent('#score')}. ${en.passed}`])
})

browserTest('the weak parts are underlined only while the password is shown, and are not in the HTML', async (t) => {
  const { page } = await open(t)
  const lines = () => page.locator('#password').evaluate((input) => input.style.backgroundImage)
  await page.fill('#password', 'monkey1987')
  t.is(await lines(), '')
  await page.click('#reveal')
  t.regex(await lines(), /linear-gradient/)
  t.notRegex(await page.content(), /monkey/)
  await page.fill('#password', STRONG)
  t.is(await lines(), '')
})

browserTest('at 360 px nothing moves or overflows in any language, and a change of it keeps the form', async (t) => {
  const { page, says } = await open(t, { viewport: { width: 360, height: 640 } })
  const passwords = ['', 'k7#', 'Summer2026!', 'Password1!', 'iloveyou monkey', 'leaksieve1', 'x'.repeat(5000), STRONG]
  const faulty = await page.evaluate((values) => {
    const [locale, password, send] = ['locale', 'password', 'send'].map((id) => document.getElementById(id))
    const tags = [...locale.options].map((option) => option.value)
    return tags.filter((tag) => {
      locale.value = tag
      const tops = values.map((value) => {
        password.value = value
        password.dispatchEvent(new Event('input', { bubbles: true }))
        return send.offsetTop
      })
      return new Set(tops).size > 1 || document.documentElement.scrollWidth > innerWidth
    })
  }, passwords)
  t.deepEqual(faulty, [])

  await page.selectOption('#locale', 'ar')
  await says('message', ar.passed)
  t.is(await page.inputValue('#password'), STRONG)
  t.deepEqual([await page.getAttribute('html', 'lang'), await page.getAttribute('html', 'dir')], ['ar', 'rtl'])
  const shown = await page.evaluate(() => document.title + document.querySelector('main').textContent)
  t.notRegex(shown.replace(await page.textContent('#spoken'), ''), /[a-z]/i)
  t.is(page.url(), `${origin}/?locale=ar`)
})
