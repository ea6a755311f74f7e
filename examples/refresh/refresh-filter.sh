#!/bin/sh
# Keeps a filter of Have I Been Pwned fresh in a bucket. Needs leaksieve, rclone, and disk room here for two filters.
#
# BUCKET is a folder as rclone names it, such as store:files/hibp. Arguments go to `leaksieve download`.
set -eu
: "${BUCKET:?set it to a folder as rclone names it, such as store:files/hibp}"

# A bucket that cannot be read stops the job here, and is not taken for an empty one.
names=$(rclone lsf "$BUCKET")
current=
if echo "$names" | grep -qx latest.txt; then
  current=$(rclone cat "$BUCKET/latest.txt")
  rclone copyto "$BUCKET/$current" hibp.sieve
  # Applications that still use an earlier version ask latest.txt again once it is gone.
  rclone delete "$BUCKET" --filter "- /$current" --filter '+ /hibp-*.sieve' --filter '- *'
fi

leaksieve download --if-changed --counts -o hibp.sieve "$@"

# Named after its content, so that no name ever stands for two files.
latest="hibp-$(sha256sum hibp.sieve | cut -c 1-16).sieve"
[ "$latest" != "$current" ] || exit 0

leaksieve verify hibp.sieve
rclone copyto hibp.sieve "$BUCKET/$latest" --header-upload 'Cache-Control: public, max-age=86400, immutable'
echo "$latest" | rclone rcat "$BUCKET/latest.txt" --header-upload 'Cache-Control: no-cache'
echo "The latest filter is now $latest"
