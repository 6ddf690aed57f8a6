#!/usr/bin/env bash
# Builds the crate as a Rust user gets it: from its package, on the least Rust version, with and
# without the C layer, and for WebAssembly.
set -euo pipefail
cd "$(dirname "$0")/.."

MOST_CRATES=20

# shellcheck source=scripts/install.sh
source scripts/install.sh
least=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
need_conda "rust-$least" "rust=$least" "rust-std-wasm32-unknown-unknown=$least"

fail() { echo "$1" >&2 && exit 1; }

cargo clippy --locked --lib --no-default-features -- -D warnings
tree=(cargo tree --locked --edges "normal,build" --prefix none)
crates=$("${tree[@]}" --no-default-features | cut -d ' ' -f 1,2 | sort -u | wc -l)
((crates <= MOST_CRATES)) || fail "Without the C layer a user builds $crates crates, over $MOST_CRATES"
glam=$("${tree[@]}" --format '{p} {f}' | grep '^glam ')
[[ $glam != *libm* ]] || fail "glam's libm feature would change the host's maths: $glam"

folder=$PWD/target/crate
rm -rf "$folder/package"
mkdir -p "$folder"
cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$folder" 2>"$folder.log" ||
    fail "$(cat "$folder.log")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar --extract --touch --strip-components=1 --directory="$work" --file "$folder"/package/*.crate
cd "$work"

export PATH=$CONDA_FOLDER/bin:$PATH CARGO_TARGET_DIR=$folder
[[ $(rustc --version) == "rustc $least."* ]] || fail "$(rustc --version) is not Rust $least"
cargo check --quiet
cargo build --quiet --no-default-features --target wasm32-unknown-unknown
cargo clean --quiet --package arcway
cargo clean --quiet --package arcway --target wasm32-unknown-unknown
echo "The crate builds on Rust $least, and with $crates crates for WebAssembly."
