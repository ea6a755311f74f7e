'use strict'

// The memory and time of `check` on long synthetic inputs, with its output in a file.

const fs = require('node:fs')
const { nativeTool, passwords, printTable, scratchFolder, shell } = require('./measure.js')

const MILLION = 1_000_000
const ACCOUNTS = 10 * MILLION
const NO_LM = 'aad3b435b51404eeaad3b435b51404ee'

const tool = nativeTool()
process.chdir(scratchFolder())
for (let part = 0; part < 30; part++) fs.appendFileSync('plain', passwords(MILLION, part + 1).join('\n') + '\n')
shell(`head -n ${3 * MILLION} plain > few; head -n 1000 plain | leaksieve build - --hash ntlm -o ntlm.sieve`)
// The last digits of sorted hashes are in no order.
shell(
  `${tool} corpus ${ACCOUNTS} 1 | awk '{ print "corp.example\\\\user" NR ":" NR ":${NO_LM}:" substr($0, 9, 32) ":::" }' > dump`,
)
shell(`sed 's/[0-9A-F]*:::$/${'1'.repeat(32)}:::/' dump > alike`)

/** @type {(name: string, entries: number, flags: string) => (string | number)[]} */
const row = (name, entries, flags) => {
  const { seconds, peakBytes } = shell(`leaksieve check ${flags} > out`)
  return [name, entries.toLocaleString('en-US'), seconds, entries / seconds / MILLION, peakBytes / 1e6]
}
const hashes = '--hashes --filter ntlm.sieve'
printTable([
  ['Input', 'Entries', 'Seconds', 'Millions a second', 'Peak MB'],
  row('`check`, passwords', 3 * MILLION, '< few'),
  row('`check`, ten times as many', 30 * MILLION, '< plain'),
  row('`check --hashes`, a dump', ACCOUNTS, `${hashes} < dump`),
  row('`check --hashes --shared`, all distinct', ACCOUNTS, `${hashes} --shared < dump`),
  row('`check --hashes --shared`, all alike', ACCOUNTS, `${hashes} --shared < alike`),
])
