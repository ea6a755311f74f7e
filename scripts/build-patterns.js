'use strict'

// Rebuilds keyboards.txt, months.txt and weekdays.txt in crates/sieve/data from pinned packages. It needs Debian 12's
// apt-get, python3 and libxkbcommon0. Retrain the model if they change.

const fs = require('node:fs')
const path = require('node:path')
const { LANGUAGES } = require('./builtin/languages.js')
const { Packages, run } = require('./builtin/packages.js')

/**
 * @param {string} name
 * @param {string[]} lines
 */
function write(name, lines) {
  fs.writeFileSync(path.join(__dirname, '../crates/sieve/data', name), `${[...new Set(lines)].join('\n')}\n`)
}

/**
 * A line for each language's names, in order and between spaces: as a date has them, and as they stand alone.
 *
 * @param {string} cldr
 * @param {'months' | 'days'} unit
 */
function calendarNames(cldr, unit) {
  // Portuguese and Hebrew put a word for "day" in each name, which people leave out.
  const short = (/** @type {string} */ name) => name.toLowerCase().replace(/-feira$|^.* /, '')
  const lines = Object.keys(LANGUAGES).flatMap((language) => {
    const file = JSON.parse(fs.readFileSync(path.join(cldr, 'main', language, 'ca-gregorian.json'), 'utf8'))
    const names = file.main[language].dates.calendars.gregorian[unit]
    return ['format', 'stand-alone'].map((use) => Object.values(names[use].wide).map(short).join(' '))
  })
  // A month that is a number and a sign is read as a date.
  return lines.filter((line) => !/^\d/.test(line))
}

async function main() {
  const packages = new Packages()
  await packages.unpack('xkb', (folder) => {
    const layouts = run(['python3', path.join(__dirname, 'builtin/keyboards.py'), `${folder}/usr/share/X11/xkb`])
    write('keyboards.txt', layouts.toString().split('\n'))
  })
  await packages.unpack('cldr-dates', (folder) => {
    write('months.txt', calendarNames(folder, 'months'))
    write('weekdays.txt', calendarNames(folder, 'days'))
  })
}

void main()
