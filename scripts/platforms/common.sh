# shellcheck shell=bash
# What the scripts beside this one share. They set `platform` first.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
root=$PWD
work="$root/target/platforms/${platform:?}"
mkdir -p "$work"

# Compiles the standard library too, so that rustup need not have the target. These binaries are for tests only.
build_addon() {
  RUSTC_BOOTSTRAP=1 CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
    nice cargo build --locked --release -Zbuild-std --target-dir "$root/target/platforms/build" --target "$@"
}

# Enters a copy of the checkout in which the given file is the only addon, so that no other can be loaded in its place.
enter_copy_with() {
  rm -rf "$work/checkout"
  mkdir "$work/checkout"
  git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents --target-directory "$work/checkout"
  cp "$root/target/platforms/build/$1" "$work/checkout/leaksieve.$platform.node"
  ln -s "$root/node_modules" "$work/checkout/node_modules"
  cd "$work/checkout" || exit
  npm run --silent build:js
}

# The others test packaging and browsers, not the addon.
default_tests() {
  find __test__ -maxdepth 1 -name '*.test.js' | grep -Ev '/(bundlers|package|react|signup-page|web|zxcvbn)\.' | sort
}
