'use strict'

// A sign-up page with a strength meter, and the server's check behind it. It stores nothing.

/** @import { NextFunction, Request, Response } from 'express' */
/** @import { Locale } from './signup-page/render.js' */

const { STATUS_CODES } = require('node:http')
const path = require('node:path')
const compression = require('compression')
const express = require('express')
const { createPasswordMiddleware, hideBodyErrors } = require('..') // In your project: require('leaksieve')
const languages = require('./signup-page/public/labels.json')
const rules = require('./signup-page/public/rules.json')
const { renderPage } = require('./signup-page/render.js')

const LOCALES = Object.keys(languages)

/**
 * The language that was chosen on the page, or else the browser's.
 *
 * @param {Request} req
 */
function localeOf(req) {
  const chosen = req.body?.locale ?? req.query.locale
  return /** @type {Locale} */ (LOCALES.includes(chosen) ? chosen : req.acceptsLanguages(LOCALES) || 'en')
}

/** @type {(req: Request) => string} */
const emailOf = (req) => (typeof req.body?.email === 'string' ? req.body.email : '')

/** @type {(req: Request, res: Response, state?: Partial<Parameters<typeof renderPage>[0]>) => unknown} */
const sendPage = (req, res, state) =>
  res.vary('Accept-Language').send(renderPage({ locale: localeOf(req), email: emailOf(req), ...state }))

/**
 * A browser that posts the form itself gets the page again. The page's script, and curl, get JSON.
 *
 * @type {(req: Request, res: Response, json: object, state: Parameters<typeof sendPage>[2]) => unknown}
 */
const answer = (req, res, json, state) =>
  req.accepts('json', 'html') === 'html' ? sendPage(req, res, state) : res.json(json)

const checkPassword = createPasswordMiddleware({
  ...rules,
  context: (req) => [...rules.context, emailOf(req)],
  locale: localeOf,
  onReject({ reason, message }, req, /** @type {Response} */ res) {
    const error = reason === 'invalid' ? 'Invalid Password' : 'Weak Password'
    answer(req, res.status(400), { error, reason, message }, { refusal: message })
  },
})

/** @type {(error: any, req: Request, res: Response, next: NextFunction) => void} */
function handleError(error, req, res, _next) {
  const status = error.status ?? 500
  if (status >= 500) console.error(error)
  answer(req, res.status(status), { error: STATUS_CODES[status] }, { hasFailed: true })
}

const app = express()
app.use(compression())
app.use(express.static(path.join(__dirname, 'signup-page/public')))
app.use('/leaksieve', express.static(path.join(__dirname, '../web'))) // In your project: node_modules/leaksieve/web
app.use(express.json(), express.urlencoded())

app.get(['/', '/signup'], (req, res) => sendPage(req, res))
app.post('/', (req, res) => sendPage(req, res)) // Changes the language where there is no JavaScript.
app.post('/signup', checkPassword, (req, res) => {
  // Create the account here.
  answer(req, res.status(201), { message: languages[localeOf(req)].done }, { isDone: true })
})
app.use(hideBodyErrors, handleError)

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error
  const origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`
  console.log(`Open ${origin}/ in a browser. Or try a leaked password, a variation of one, and a good one:\n`)
  for (const password of ['12345678', 'Summer2026!', 'plum-orbit-canvas-thistle']) {
    console.log(`  curl ${origin}/signup -H 'content-type: application/json' -d '${JSON.stringify({ password })}'`)
  }
})
