#!/usr/bin/env bash
# Prints the licences of the crates inside the library that this folder builds. Arguments go to
# `cargo tree`. Some crates carry no text, so each is named with its terms and its source.
set -euo pipefail

cargo tree --locked --edges normal,no-proc-macro --prefix none --no-dedupe --format '{p} {l} {r}' "$@" |
    grep -v '^arcway' | sort -u | while read -r crate version terms; do
    echo "==== $crate $version: $terms ===="
    find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${version#v}" -maxdepth 1 -name 'LICENSE*' -exec cat {} +
done
