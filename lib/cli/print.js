'use strict'

const { printable } = require('./format.js')

/**
 * @param {boolean | undefined} json
 * @param {object} result
 * @param {string[]} lines
 */
function print(json, result, lines) {
  console.log(json ? JSON.stringify(result) : printable(lines.join('\n')))
}

module.exports = { print }
