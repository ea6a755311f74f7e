'use strict'

const fs = require('node:fs')
const path = require('node:path')
const { compileFunction } = require('node:vm')
const { ROOT } = require('./files.js')

/** The first block of code in `language` after `heading` in a page of the docs. */
function example(page, heading, language = 'js') {
  const text = fs.readFileSync(path.join(ROOT, page), 'utf8')
  return new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(text.split(`# ${heading}\n`)[1])[1]
}

/** Runs that block with the values in `given`, and gives the value of the expression `result`. */
function runExample(page, heading, given, result = '') {
  const values = { require, ...given }
  return compileFunction(`${example(page, heading)}return ${result}`, Object.keys(values))(...Object.values(values))
}

/** As `runExample`, for a block that is an ES module. */
async function importExample(page, heading, result) {
  const source = example(page, heading)
    .replace(/^import (.*) from (.*)/gm, 'const $1 = await load($2)')
    .replace(/^export /gm, '')
  return compileFunction(`return (async () => { ${source}return ${result} })()`, ['load'])((name) => import(name))
}

module.exports = { example, importExample, runExample }
