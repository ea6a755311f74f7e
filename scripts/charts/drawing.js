'use strict'

// What the charts share. Their numbers come from the tables of docs/performance.md.

const fs = require('node:fs')
const path = require('node:path')

const DOCS = path.join(__dirname, '../../docs')
const [OURS, THEIRS, GRID] = ['#0b63c5', '#57606a', '#e4e7eb']

const rows = fs
  .readFileSync(path.join(DOCS, 'performance.md'), 'utf8')
  .split('\n')
  .map((line) => line.split('|').map((cell) => cell.trim()))

/**
 * The numbers of the first row that has this name.
 *
 * @param {string} name
 */
function figures(name) {
  const row = rows.find((cells) => cells[1] === name)
  if (!row) throw new Error(`performance.md has no row "${name}"`)
  return row.slice(2, -1).map((cell) => Number(cell.replaceAll(',', '')))
}

/** @type {(left: number, top: number, words: string, attributes?: string) => string} */
const text = (left, top, words, attributes = '') => `<text x="${left}" y="${top}" ${attributes}>${words}</text>`

/**
 * @param {string} name
 * @param {[width: number, height: number]} size
 * @param {string[]} elements
 */
function save(name, [width, height], elements) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13">`
  const background = `<rect width="${width}" height="${height}" fill="white"/>`
  fs.writeFileSync(path.join(DOCS, name), [svg, background, ...elements, '</svg>\n'].join('\n'))
}

module.exports = { GRID, OURS, THEIRS, figures, save, text }
