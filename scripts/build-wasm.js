'use strict'

// Compiles crates/wasm to lib/wasm/sieve.wasm, which is committed so that nobody needs the wasm32 target to install or
// test leaksieve. With --check, it compares instead of writing.

const { execFileSync } = require('node:child_process')
const fs = require('node:fs')
const os = require('node:os')
const path = require('node:path')

/** Another compiler gives other bytes. */
const RUST_VERSION = '1.96.0'
const TARGET = 'wasm32-unknown-unknown'
const ROOT = path.join(__dirname, '..')
const COMMITTED = path.join(ROOT, 'lib/wasm/sieve.wasm')
const CONDA_PREFIX = path.join(os.homedir(), `.cache/leaksieve/rust-${RUST_VERSION}`)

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
  if (fs.existsSync(path.join(CONDA_PREFIX, 'lib/rustlib', TARGET))) return withConda
  try {
    const packages = [`rust=${RUST_VERSION}`, `rust-std-${TARGET}=${RUST_VERSION}`]
    execFileSync('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      CONDA_PREFIX,
      '--channel',
      'conda-forge',
      ...packages,
    ])
    return withConda
  } catch (error) {
    if (Object(error).code !== 'ENOENT') throw error
    run(`rustup toolchain install ${RUST_VERSION} --profile minimal --target ${TARGET}`)
    return { RUSTUP_TOOLCHAIN: RUST_VERSION }
  }
}

/** Messages of panics hold paths, which differ between machines. */
function flagsThatHidePaths() {
  const registries = path.join(process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo'), 'registry/src')
  const folders = fs.readdirSync(registries).map((name) => path.join(registries, name))
  return [...folders, CONDA_PREFIX].map((folder) => `--remap-path-prefix=${folder}=`).join('\x1f')
}

const own = Object.entries(process.env).filter(([name]) => !/^(CARGO_PROFILE_|CARGO_TARGET_DIR|RUSTFLAGS)/.test(name))
const env = { ...Object.fromEntries(own), ...installToolchain() }
run(`cargo fetch --locked --target ${TARGET}`, env)
run(`cargo build --locked --package sieve-wasm --profile wasm --target ${TARGET} --target-dir target/wasm`, {
  ...env,
  CARGO_ENCODED_RUSTFLAGS: flagsThatHidePaths(),
})

const built = fs.readFileSync(path.join(ROOT, 'target/wasm', TARGET, 'wasm/sieve_wasm.wasm'))
if (!process.argv.includes('--check')) {
  fs.writeFileSync(COMMITTED, built)
} else if (!built.equals(fs.readFileSync(COMMITTED))) {
  console.error('lib/wasm/sieve.wasm does not match the source; run node scripts/build-wasm.js')
  process.exitCode = 1
}
