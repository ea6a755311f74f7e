// Run by rehearse.js in a project that has installed leaksieve. Prints which of its parts work there.

import { execFileSync } from 'node:child_process'
import { buildFilter, checkPassword, estimatePassword } from 'leaksieve'
import zxcvbn from 'leaksieve/zxcvbn'

const STRONG = 'plum-orbit-canvas-thistle'
const COMMAND = 'node_modules/.bin/leaksieve'

/** @param {(password: string) => { ok: boolean }} check */
const judges = (check) => !check('iloveyou').ok && !check('Summer2026!').ok && check(STRONG).ok

/** @type {Record<string, () => unknown>} */
const parts = {
  checks: () => judges(checkPassword),
  meter: () => [estimatePassword, zxcvbn].every((meter) => judges((password) => ({ ok: meter(password).score >= 3 }))),
  addon: () => buildFilter({ inputs: 'package.json', format: 'plain', output: 'own.sieve' }),
  web: async () => judges((await import(`${'leaksieve'}/web`)).checkPassword),
  info: () => execFileSync(COMMAND, ['info'], { stdio: 'pipe' }),
  check: () => execFileSync(COMMAND, ['check'], { input: STRONG, stdio: 'pipe' }),
}

for (const [name, attempt] of Object.entries(parts)) {
  if (
    await Promise.resolve()
      .then(attempt)
      .catch(() => false)
  )
    console.log(name)
}
