'use strict'

const test = require('ava').default
const axe = require('axe-core')
const { chromiumPath, launchChromium } = require('./helpers/browser.js')
const { ROOT, start, until } = require('./helpers/files.js')
const { post } = require('./helpers/http.js')

const STRONG = 'plum-orbit-canvas-thistle'
const browserTest = chromiumPath ? test : test.skip

async function startExample(t) {
  const env = { ...process.env, PORT: '0', NODE_ENV: 'development' }
  const { child, output } = start(process.execPath, ['examples/signup-server.js'], { cwd: ROOT, env })
  t.teardown(() => child.kill())
  await until(() => output.stdout.includes(STRONG))
  return { output, origin: /http:\/\/[\d.:]+/.exec(output.stdout)[0] }
}

async function openPage(t, prepare) {
  const [{ origin }, browser] = [await startExample(t), await launchChromium()]
  t.teardown(() => browser.close())
  const page = await browser.newPage()
  await prepare?.(page)
  await page.goto(origin)
  return { page, says: (text) => page.getByRole('status').filter({ hasText: text }).waitFor() }
}

test('the example server checks passwords, and repeats none', async (t) => {
  const { origin, output } = await startExample(t)
  t.regex((await post(`${origin}/signup`, { password: '12345678' })).text, /known data breaches/)
  t.is((await post(`${origin}/signup`, { password: STRONG })).status, 201)
  const broken = await post(`${origin}/signup`, new Blob(['{"password": hunter2}'], { type: 'application/json' }))
  await until(() => output.stderr)
  t.is(broken.status, 400)
  t.notRegex(broken.text + output.stderr, /hunter2/)
})

browserTest('the page works by keyboard alone, gives reasons as you type, and passes axe', async (t) => {
  const posts = []
  const { page, says } = await openPage(t, (fresh) => {
    fresh.on('request', (request) => request.method() === 'POST' && posts.push(request.url()))
  })
  const { keyboard } = page
  await keyboard.press('Tab')
  await keyboard.type('zorblax@example.com')
  await keyboard.press('Tab')
  for (const [password, reason] of [
    ['k7#', 'at least 8 characters'],
    ['12345678', 'appears in known data breaches'],
    ['Zorblax2027!', 'too close to your name'],
    [STRONG, 'not easy to guess'],
  ]) {
    await keyboard.press('ControlOrMeta+A')
    await keyboard.type(password)
    await says(reason)
    t.is(await page.locator('#password').getAttribute('aria-invalid'), String(password !== STRONG))
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme })
      t.deepEqual((await page.evaluate(`${axe.source}; axe.run()`)).violations, [])
    }
  }
  await keyboard.press('Tab')
  await keyboard.press('Space')
  t.is(await page.locator('#password').getAttribute('type'), 'text')
  t.deepEqual(posts, [])
  await keyboard.press('Tab')
  await keyboard.press('Enter')
  await says('Signed up.')
})

browserTest("the server's check stands where the page's does not load", async (t) => {
  const { page, says } = await openPage(t, (fresh) => fresh.route('**/leaksieve/*', (route) => route.abort()))
  await page.locator('#email').fill('zorblax@example.com')
  await page.locator('#password').fill('12345678')
  await page.getByRole('button', { name: 'Sign up' }).click()
  await says('appears in known data breaches')
  t.is(await page.evaluate('document.activeElement.id'), 'password')
})
