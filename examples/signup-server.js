'use strict'

// A sign-up page with feedback as you type, and the server's check behind it. It stores nothing.

const path = require('node:path')
const express = require('express')
const { createPasswordMiddleware, hideBodyErrors } = require('..') // In your project: require('leaksieve')
const rules = require('./signup-page/rules.json')

const app = express()
app.use(express.static(path.join(__dirname, 'signup-page')))
app.use('/leaksieve', express.static(path.join(__dirname, '../web'))) // In your project: node_modules/leaksieve/web

const checkPassword = createPasswordMiddleware({ ...rules, context: (req) => [...rules.context, req.body.email] })
app.post('/signup', express.json(), express.urlencoded(), checkPassword, (_req, res) => {
  res.status(201).json({ message: 'Signed up.' })
})
app.use(hideBodyErrors)

const server = app.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', (error) => {
  if (error) throw error
  const origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`
  console.log(`Open ${origin}/ in a browser. Or try a leaked password, a variation of one, and a good one:\n`)
  for (const password of ['12345678', 'Summer2026!', 'plum-orbit-canvas-thistle']) {
    console.log(`  curl ${origin}/signup -H 'content-type: application/json' -d '${JSON.stringify({ password })}'`)
  }
})
