#!/usr/bin/env bash
# Runs the C programs under valgrind and ThreadSanitizer, and lints the fuzz target.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_debian cc gcc
need_debian c++ g++
need_debian valgrind valgrind
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

# Valgrind cannot work under a memory cap, so the programs that set one are left out.
ARCWAY_C_RUNNER="valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all" \
    cargo test --locked --test c_library --test c_linux -- every_program_of_the_c_harness threads_share

# The standard library is not rebuilt. Its generic code, atomics included, is compiled with ours.
host=$(rustc --print host-tuple)
folder=${CARGO_TARGET_DIR:-target}/thread-sanitizer
RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zsanitizer=thread -Cunsafe-allow-abi-mismatch=sanitizer" \
    cargo rustc --locked --lib --crate-type staticlib --target "$host" --target-dir "$folder"
cc -std=c99 -Wall -Wextra -Werror -O1 -g -fsanitize=thread -Iinclude -c tests/c_linux/threads.c -o "$folder/threads.o"
# Rust's own runtime, since gcc's may be older than the calls that rustc emits.
cc "$folder/threads.o" "$folder/$host/debug/libarcway.a" -o "$folder/threads" \
    tests/c_linux/tsan_fence.c -Wl,--wrap=__tsan_atomic64_fetch_sub \
    -Wl,--whole-archive "$(rustc --print target-libdir)"/librustc*_rt.tsan.a -Wl,--no-whole-archive \
    -lm -ldl -pthread
"$folder/threads"

cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --locked -- -D warnings
