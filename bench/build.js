'use strict'

// The command's `build` and `check` on synthetic inputs in the page cache, beside the reference and xorf.

const fs = require('node:fs')
const path = require('node:path')
const { Reference, nativeTool, passwords, printTable, race, scratchFolder, shell } = require('./measure.js')

const ROWS = 100_000_000
const LINES = 10_000_000
const RANGES = 25_000
const CHECKED = 4_000_000

const tool = nativeTool()
process.chdir(scratchFolder())
shell(
  `${tool} corpus ${ROWS} 1 > sorted; head -n ${LINES} sorted | gzip -1 > sorted.gz; head -n ${3 * LINES} sorted | shuf > shuffled`,
)
for (let part = 0; part < 10; part++) fs.appendFileSync('plain', passwords(LINES / 10, part + 1).join('\n') + '\n')
shell(
  `head -n 1000 plain > small; head -n ${CHECKED} plain > checked; head -n ${CHECKED} shuffled | cut -c 1-40 > hashes`,
)
shell(`sed 's/^/ann@example.com:/' plain > logins`)
shell(`${tool} corpus ${3 * LINES} 3 | cut -c 20-34 > long`)
// Rows lack their range's digits, so one text serves under any name.
const bodies = shell(`${tool} corpus ${1973 * 64} 2 | cut -c 6-`).stdout.split('\r\n')
fs.mkdirSync('ranges')
for (let range = 0, texts = []; range < RANGES; range++) {
  texts[range % 64] ??= bodies
    .slice((range % 64) * 1973, ((range % 64) + 1) * 1973)
    .toSorted()
    .join('\r\n')
  fs.writeFileSync(path.join('ranges', `${range.toString(16).toUpperCase().padStart(5, '0')}.txt`), texts[range % 64])
}
shell('sync')

const reference = new Reference()
const referenceRate = 1e9 / race({ add: [(password) => reference.add(password), passwords(200_000, 1)] }).add
const xorf = JSON.parse(shell(`${tool} peers ${ROWS}`).stdout.split('\n')[0])
const row = (name, entries, line) => {
  const run = () => {
    fs.rmSync('out', { force: true })
    return shell(line)
  }
  const [, { seconds, peakBytes }] = [run(), run(), run()].toSorted((a, b) => a.seconds - b.seconds)
  return [
    name,
    entries.toLocaleString('en-US'),
    seconds,
    entries / seconds / 1e6,
    entries / seconds / referenceRate,
    peakBytes / 1e6,
  ]
}
printTable([
  ['Input', 'Entries', 'Seconds', 'Millions a second', 'Times the reference', 'Peak MB'],
  ['Reference `add` loop', '', '', referenceRate / 1e6, 1, ''],
  [
    'xorf from ready keys, one core',
    ROWS.toLocaleString('en-US'),
    ROWS / xorf.buildRate,
    xorf.buildRate / 1e6,
    xorf.buildRate / referenceRate,
    '',
  ],
  row('`build`, sorted hashes', ROWS, 'leaksieve build sorted -o all.sieve'),
  row('`build`, sorted hashes, `--counts`', ROWS, 'leaksieve build sorted -o out --counts'),
  row('`build`, sorted hashes from a pipe', ROWS, 'cat sorted | leaksieve build - -o out'),
  row('`build`, sorted hashes, `--max-size 10MB`', ROWS, 'leaksieve build sorted -o out --max-size 10MB'),
  row(
    '`build`, sorted hashes, `--also` 10MB and 1MB',
    ROWS,
    'leaksieve build sorted -o out --also a=10MB --also b=1MB',
  ),
  row('`build`, sorted hashes, gzipped', LINES, 'leaksieve build sorted.gz -o out --allow-partial'),
  row('`build`, shuffled hashes', 3 * LINES, 'leaksieve build shuffled -o out --allow-partial'),
  row('`build`, a folder of 25,000 ranges', RANGES * 1973, 'leaksieve build ranges -o out --allow-partial'),
  row('`build`, plain passwords', LINES, 'leaksieve build plain -o out'),
  row('`build`, plain passwords, three times as many', 3 * LINES, 'leaksieve build long -o out'),
  row('`build`, plain passwords as NTLM', LINES, 'leaksieve build plain -o out --hash ntlm'),
  row('`build`, passwords in a column', LINES, 'leaksieve build logins -o out --separator : --column 2'),
  row('`build`, a short plain list', 1000, 'leaksieve build small -o out'),
  row('`check`, passwords', CHECKED, 'leaksieve check < checked > /dev/null'),
  row('`check --filter`, passwords', CHECKED, 'leaksieve check --filter all.sieve < checked > /dev/null'),
  row(
    '`check --filter --no-variations`',
    CHECKED,
    'leaksieve check --filter all.sieve --no-variations < checked > /dev/null',
  ),
  row('`check --filter --hashes`', CHECKED, 'leaksieve check --filter all.sieve --hashes < hashes > /dev/null'),
])
