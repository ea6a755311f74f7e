'use strict'

// Compiles crates/wasm to lib/wasm/sieve.wasm and glue.js, which are committed so that nobody needs the wasm32 target to install or
// test leaksieve. With --check, it compares instead of writing.

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')

/** Another compiler gives other bytes. */
const RUST_VERSION = '1.96.0'
/** It must be that of the crate in Cargo.lock. */
const BINDGEN_VERSION = '0.2.132'
const TARGET = 'wasm32-unknown-unknown'
const ROOT = path.join(__dirname, '..')
const CONDA_PREFIX = path.join(os.homedir(), `.cache/leaksieve/rust-${RUST_VERSION}`)
const BINDGEN_PREFIX = path.join(os.homedir(), `.cache/leaksieve/wasm-bindgen-${BINDGEN_VERSION}`)
const OUT = 'target/wasm/bound'

/**
 * @param {string} command
 * @param {NodeJS.ProcessEnv} [env]
 */
function run(command, env = process.env) {
  const [program, ...args] = command.split(' ')
  execFileSync(program, args, { cwd: ROOT, env, stdio: ['ignore', 2, 2] })
}

/** @returns {NodeJS.ProcessEnv} What makes `cargo` that compiler: from conda-forge if micromamba is here, or from rustup. */
function installToolchain() {
  const withConda = { PATH: `${path.join(CONDA_PREFIX, 'bin')}${path.delimiter}${process.env.PATH}` }
  if (fs.existsSync(path.join(CONDA_PREFIX, 'lib/rustlib/src'))) return withConda
  try {
    const packages = [`rust=${RUST_VERSION}`, `rust-src=${RUST_VERSION}`]
    execFileSync('micromamba', ['create', '-y', '-q', '--prefix', CONDA_PREFIX, '-c', 'conda-forge', ...packages])
    return withConda
  } catch (error) {
    if (Object(error).code !== 'ENOENT') throw error
    run(`rustup toolchain install ${RUST_VERSION} --profile minimal --component rust-src`)
    return { RUSTUP_TOOLCHAIN: RUST_VERSION }
  }
}

const own = Object.entries(process.env).filter(([name]) => !/^(CARGO_PROFILE_|CARGO_TARGET_DIR|RUSTFLAGS)/.test(name))
const env = { ...Object.fromEntries(own), ...installToolchain() }
// The standard library is rebuilt for size, with panics that only trap. That saves a fifth of the download, and leaves
// no path of this machine in it. The flags are unstable, but the compiler is pinned.
const small = '-Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size'
run(`cargo build --locked --package sieve-wasm --profile wasm --target ${TARGET} --target-dir target/wasm ${small}`, {
  ...env,
  RUSTC_BOOTSTRAP: '1',
  RUSTFLAGS: '-Zunstable-options -Cpanic=immediate-abort -Ctarget-feature=+simd128',
})

if (!fs.existsSync(path.join(BINDGEN_PREFIX, 'bin'))) {
  // Unoptimised, it compiles in a quarter of the time.
  const quick = { ...env, CARGO_INSTALL_ROOT: BINDGEN_PREFIX, CARGO_PROFILE_RELEASE_OPT_LEVEL: '0' }
  run(`cargo install wasm-bindgen-cli --version ${BINDGEN_VERSION} --locked --bin wasm-bindgen`, quick)
}
const flags =
  '--target no-modules --no-typescript --omit-default-module-path --remove-name-section --remove-producers-section'
run(`wasm-bindgen target/wasm/${TARGET}/wasm/sieve_wasm.wasm --out-dir ${OUT} ${flags}`, {
  PATH: path.join(BINDGEN_PREFIX, 'bin'),
})

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(ROOT, OUT, name))
const built = {
  'sieve.wasm': read('sieve_wasm_bg.wasm'),
  'glue.js': Buffer.from(
    `// @ts-nocheck Made by scripts/build-wasm.js.\n${read('sieve_wasm.js')}module.exports = wasm_bindgen;\n`,
  ),
}
for (const [name, bytes] of Object.entries(built)) {
  const committed = path.join(ROOT, 'lib/wasm', name)
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(committed, bytes)
  } else if (!bytes.equals(fs.readFileSync(committed))) {
    console.error(`lib/wasm/${name} does not match the source; run node scripts/build-wasm.js`)
    process.exitCode = 1
  }
}
