name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

env:
  MACOSX_DEPLOYMENT_TARGET: '11.0'

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20 }
      - uses: dtolnay/rust-toolchain@stable
        with: { components: 'clippy, rustfmt' }
      - run: bash .ci/run
        env: { CHROMIUM: /usr/bin/google-chrome, FIREFOX: /usr/bin/firefox }

  notices:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo install --locked --features cli cargo-about@0.9.3
      - name: CRATES.txt matches Cargo.lock
        run: npm run notices && git diff --exit-code CRATES.txt

  build:
    name: build ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # cargo-zigbuild takes the oldest glibc to run on from the end of the target's name.
          - { target: x86_64-unknown-linux-gnu, glibc: '.2.17', host: ubuntu-latest, flags: --cross-compile }
          - { target: aarch64-unknown-linux-gnu, glibc: '.2.17', host: ubuntu-latest, flags: --cross-compile }
          - { target: x86_64-unknown-linux-musl, host: ubuntu-latest, flags: --cross-compile }
          - { target: aarch64-unknown-linux-musl, host: ubuntu-latest, flags: --cross-compile }
          - { target: x86_64-apple-darwin, host: macos-latest }
          - { target: aarch64-apple-darwin, host: macos-latest }
          - { target: x86_64-pc-windows-msvc, host: windows-latest }
    runs-on: ${{ matrix.host }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - if: runner.os == 'Linux'
        run: pip install cargo-zigbuild ziglang
      - run: node scripts/build.js --target ${{ matrix.target }}${{ matrix.glibc }} ${{ matrix.flags }}
      - uses: actions/upload-artifact@v7
        with:
          name: bindings-${{ matrix.target }}
          path: leaksieve.*.node
          if-no-files-found: error

  test:
    name: test ${{ matrix.platform.target }} on Node.js ${{ matrix.node }}
    needs: build
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24]
        platform:
          - { target: x86_64-unknown-linux-gnu, host: ubuntu-latest }
          - { target: aarch64-unknown-linux-gnu, host: ubuntu-24.04-arm }
          - { target: x86_64-unknown-linux-musl, host: ubuntu-latest }
          - { target: aarch64-unknown-linux-musl, host: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, host: macos-15-intel }
          - { target: aarch64-apple-darwin, host: macos-latest }
          - { target: x86_64-pc-windows-msvc, host: windows-latest }
    runs-on: ${{ matrix.platform.host }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/download-artifact@v8
        with:
          name: bindings-${{ matrix.platform.target }}
      - if: ${{ !contains(matrix.platform.target, 'musl') }}
        run: npm ci --ignore-scripts && npm run build:js && npx ava
        shell: bash
      # workerd, which web.test.js runs, has no build for musl.
      - if: contains(matrix.platform.target, 'musl')
        run: >-
          docker run --rm --volume "$PWD:/leaksieve" --workdir /leaksieve node:${{ matrix.node }}-alpine
          sh -c 'apk add bash curl python3 && rm __test__/web.test.js && npm ci --ignore-scripts && npm run build:js && npx ava'

  package:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/download-artifact@v8
        with: { pattern: bindings-*, merge-multiple: true, path: artifacts }
      - run: npm ci --ignore-scripts
      - run: node scripts/release/pack.js --binaries artifacts --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      # Before the rehearsal, which runs tools that the lock file does not pin.
      - uses: actions/upload-artifact@v7
        with: { name: tarballs, path: npm/*.tgz, if-no-files-found: error }
      - run: node scripts/release/rehearse.js

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, notices, test, package]
    runs-on: ubuntu-latest
    # npm trusts this workflow, so there is no token. No dependency is installed in this job.
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      # Trusted publishing needs npm 11.5.1, which Node.js 24 has.
      - uses: actions/setup-node@v5
        with: { node-version: 24, check-latest: true }
      - run: test "v$(node -p 'require("./package.json").version')" = "$GITHUB_REF_NAME"
      - uses: actions/download-artifact@v8
        with: { name: tarballs, path: npm }
      - run: node scripts/release/publish.js
