# shellcheck shell=bash
# Installs every cross toolchain that x86-64 Debian can have, and puts them on PATH. Source it from
# the root of the repository.

# shellcheck source=scripts/install.sh
source scripts/install.sh

need_debian cmake cmake make
need_debian x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32

# The oldest Rust that Arcway supports, so these builds check that too. For the other targets,
# scripts/sdk.sh compiles Rust's library from its source.
need_conda rust-cross rust=1.93.1 rust-src=1.93.1 \
    rust-std-{aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc}=1.93.1 \
    rust-std-{aarch64-apple-darwin,x86_64-apple-darwin,aarch64-apple-ios,aarch64-linux-android}=1.93.1
PATH=$CONDA_FOLDER/bin:$PATH

need_conda zigbuild zig=0.13 pip
[[ -x $CONDA_FOLDER/bin/cargo-zigbuild ]] ||
    "$CONDA_FOLDER/bin/pip" install --quiet --root-user-action=ignore --no-deps cargo-zigbuild==0.24.0
PATH=$PATH:$CONDA_FOLDER/bin
