'use strict'

// Joins the files that `require('leaksieve')` always loads. Finding twenty files takes Node.js longer than running them,
// and wakes its optimising compiler, which costs the process 3 MB.

const fs = require('node:fs')
const path = require('node:path')
const esbuild = require('esbuild')

const LIB = path.join(__dirname, '../lib')
/** These stay apart. They share no state with the bundle. */
const LOADED_ON_DEMAND = /\/(watch|byte-ranges|fallback|make\/\w+)\.js$/

/** @type {esbuild.Plugin['setup']} */
function setup(build) {
  build.onResolve({ filter: LOADED_ON_DEMAND }, (found) => {
    const fromLib = path.relative(LIB, path.join(found.resolveDir, found.path))
    return { path: `./${fromLib.replaceAll(path.sep, '/')}`, external: true }
  })
}

async function main() {
  const { metafile } = await esbuild.build({
    metafile: true,
    absWorkingDir: LIB,
    entryPoints: ['index.js'],
    outfile: 'index.bundle.js',
    bundle: true,
    platform: 'node',
    packages: 'external',
    external: ['*.node'],
    // Bundling renames what is exported. `keepNames` would undo that, but slows down every closure.
    footer: {
      js: "for (const [value, exported] of Object.entries(module.exports)) Object.defineProperty(exported, 'name', { value });",
    },
    banner: { js: '// @ts-nocheck Made by scripts/build-bundle.js.' },
    plugins: [{ name: 'leaksieve', setup }],
  })
  const sources = JSON.stringify(Object.keys(metafile.inputs))
  fs.appendFileSync(path.join(LIB, 'index.bundle.js'), `module.exports.sources = ${sources};\n`)
}

void main()
