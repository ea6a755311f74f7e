'use strict'

// Runs examples/refresh/refresh-filter.sh against a stand-in for the range API, with a folder as the bucket.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const ava = require('ava').default
const express = require('express')
const { RemoteBreachFilter } = require('..')
const { runExample } = require('./helpers/docs.js')
const { COMMAND, ROOT, isWindows, newFolder, sha1, start, write } = require('./helpers/files.js')
const { serve } = require('./helpers/http.js')
const { rangeApi, send } = require('./helpers/range-api.js')

const hasRclone = !isWindows && spawnSync('rclone', ['version']).status === 0
const test = hasRclone || process.env.REQUIRE_RCLONE ? ava : ava.skip

const PASSWORD = 'zq-own-entry'
const [PREFIX, SUFFIX] = [sha1(PASSWORD).slice(0, 5), sha1(PASSWORD).slice(5)]

/** The stand-in has one range, so its filters are partial. */
const leaksieve = { RemoteBreachFilter: { open: (url) => RemoteBreachFilter.open(url, { allowPartial: true }) } }

test('the job uploads only what has changed, and an application follows it (needs rclone)', async (t) => {
  const [bucket, bin] = [newFolder(), newFolder()]
  fs.chmodSync(write('leaksieve', `#!/bin/sh\nexec "${process.execPath}" "${COMMAND}" "$@"`, bin), 0o755)
  write('other.sieve', "someone else's", bucket)
  let count = 3
  const api = rangeApi(({ res, text }) => {
    send(res, [...text.split('\r\n'), `${SUFFIX}:${count}`].toSorted().join('\r\n'))
    return true
  })
  const script = [path.join(ROOT, 'examples/refresh/refresh-filter.sh'), '--api-url', await serve(t, api)]
  const refresh = (BUCKET = bucket) =>
    start('sh', [...script, '--ranges', `${PREFIX}-${PREFIX}`], {
      cwd: newFolder(),
      env: { ...process.env, BUCKET, PATH: `${bin}:${process.env.PATH}`, SOURCE_DATE_EPOCH: undefined },
    }).ended
  async function versionsAfterRefresh() {
    const { status, stderr } = await refresh()
    t.is(status, 0, stderr)
    return fs.readdirSync(bucket).filter((name) => name.startsWith('hibp-'))
  }

  const first = await versionsAfterRefresh()
  const openLatest = runExample(
    'docs/recipes.md',
    'A fresh filter in a bucket',
    { require: () => leaksieve },
    'openLatest',
  )
  const url = await serve(t, express().set('env', 'test').use(express.static(bucket)))
  const running = await openLatest(url)
  t.is(await running.countAsync(PASSWORD), 3)
  t.deepEqual(await versionsAfterRefresh(), first)

  count = 9
  t.is((await versionsAfterRefresh()).length, 2)
  t.deepEqual([await running.countAsync(PASSWORD), await (await openLatest(url)).countAsync(PASSWORD)], [3, 9])
  t.is((await versionsAfterRefresh()).length, 1)
  t.is(await running.countAsync(PASSWORD), 9)
  t.true(fs.existsSync(path.join(bucket, 'other.sieve')))

  api.attempts.clear()
  t.not((await refresh(path.join(bucket, 'missing'))).status, 0)
  t.is(api.attempts.size, 0)
})
