'use strict'

// Which asynchronous lookups are made in place, and which on a thread.

const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const path = require('node:path')
const test = require('ava').default
const { ROOT, largeFilterOf, newFolder, start } = require('./helpers/files.js')

const large = largeFilterOf('pw')
const testIfRuns = (program, ...args) => (spawnSync(program, args).status === 0 ? test : test.skip)

/** Prints how many of 20 checks had to wait for a thread, with the file cached and then evicted. */
const SCRIPT = `(async () => {
  const [, file, pipe] = process.argv
  const { BreachFilter, checkPasswordAsync } = require('./')
  const filter = BreachFilter.open(file)
  child_process.execFileSync('mkfifo', [pipe])
  // Each holds a thread of libuv's pool until there is a writer, as a hash would for its rounds.
  for (let count = 0; count < 32; count++) fs.open(pipe, () => {})

  async function countWaits() {
    let waits = 0
    for (let index = 0; index < 20; index++) {
      const verdict = checkPasswordAsync('ｐｗ' + (519_999 - index), { filter })
      // A thread's answer needs a turn of the event loop, and this comes before any.
      if (!(await Promise.race([verdict, new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)))]))) waits++
      assert.equal((await verdict).reason, 'leaked')
    }
    return waits
  }
  try {
    fs.readFileSync(file)
    const cached = await countWaits()
    child_process.execSync('sync "$F"; dd if="$F" iflag=nocache count=0', { env: { ...process.env, F: file }, stdio: 'ignore' })
    console.log(JSON.stringify({ cached, evicted: await countWaits() }))
  } finally {
    fs.openSync(pipe, 'r+')
  }
})()`

/** Runs the script on a copy of the filter in `folder`, under the command `wrapper`. */
async function countWaits(t, folder, [program, ...args] = ['env']) {
  const node = [process.execPath, '-e', SCRIPT, path.join(folder, 'filter'), path.join(newFolder(), 'pipe')]
  fs.copyFileSync(await large, path.join(folder, 'filter'))
  const { status, stdout, stderr } = await start(program, [...args, ...node], { cwd: ROOT }).ended
  t.is(status, 0, stderr)
  return JSON.parse(stdout)
}

/** ext4, XFS and Btrfs, which can say that a read would wait. */
const DISK_TYPES = [0xef53, 0x58465342, 0x9123683e]
const testOnDisk =
  process.platform === 'linux' && DISK_TYPES.includes(fs.statfsSync(newFolder()).type) ? test : test.skip

testOnDisk("a cached check is made in place, and a cold one on a thread that is not libuv's", async (t) => {
  const { cached, evicted } = await countWaits(t, newFolder())
  t.is(cached, 0)
  t.true(evicted > 0)
})

const UNSHARE = ['unshare', '--map-root-user', '--mount']

// ramfs stands for FUSE and NFS: like them, it cannot promise that a read will not wait.
for (const [type, waits] of Object.entries({ tmpfs: 0, ramfs: 20 })) {
  testIfRuns(
    ...UNSHARE,
    'mount',
    '-t',
    type,
    type,
    newFolder(),
  )(`on ${type}, ${waits} of 20 checks wait`, async (t) => {
    const folder = newFolder()
    const mount = `mount -t ${type} ${type} "${folder}" && cp "${await large}" "${folder}/filter" && exec "$@"`
    t.deepEqual(await countWaits(t, folder, [...UNSHARE, 'sh', '-c', mount, 'sh']), { cached: waits, evicted: waits })
  })
}

testIfRuns('systemd-analyze', '--version')("checks survive systemd's filter of system calls", async (t) => {
  await countWaits(t, newFolder(), ['python3', path.join(__dirname, 'helpers/system-service.py')])
})
