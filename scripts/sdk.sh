#!/usr/bin/env bash
# Builds the C SDK for one Rust target into target/sdk/TARGET, and its archive into target/dist.
# It holds the static library, and the shared one too if there is a linker for the target.
# Exits with 3 if Rust cannot compile for the target.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?usage: scripts/sdk.sh RUST_TARGET}

# The oldest glibc that Rust's own library runs on.
GLIBC=2.17

has() { command -v "$1" >/dev/null; }
for tool in cargo cmake; do
    has $tool || { echo "$tool is missing" >&2 && exit 1; }
done

host=$(rustc --print host-tuple)
cargo=cargo cargo_flags='' cargo_target=$target cargo_folder=cargo shared=OFF

# Panic messages hold the paths of sources, which should not name the builder's home. This also
# keeps the builder's own flags, such as target-cpu, out of a release.
rust_flags=("--remap-path-prefix=$HOME=~")

# build_std CRATES: has cargo compile Rust's own library too.
build_std() {
    [[ -d $(rustc --print sysroot)/lib/rustlib/src ]] ||
        { echo "$target needs the source of Rust's library: rustup component add rust-src" >&2 && exit 3; }
    # In a shared folder this variable would make cargo rebuild every target's dependencies.
    export RUSTC_BOOTSTRAP=1
    cargo_flags=-Zbuild-std=$1 cargo_folder=cargo-build-std
}

if [[ $target == *-emscripten ]]; then
    # Rust's prebuilt library throws WebAssembly exceptions, which the Emscripten in Unity cannot link.
    build_std std,panic_abort
    rust_flags+=(-Cpanic=abort -Zemscripten-wasm-eh=false -Ctarget-cpu=mvp)
elif [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
    build_std std
fi

case $target in
*-linux-gnu)
    if has cargo-zigbuild; then
        cargo=cargo-zigbuild cargo_target=$target.$GLIBC shared=ON
    elif [[ $target == "$host" ]]; then
        shared=ON
    fi
    ;;
*-apple-darwin)
    if [[ $host == *-apple-darwin ]]; then
        shared=ON
    elif has cargo-zigbuild; then
        cargo=cargo-zigbuild shared=ON
    fi
    ;;
*-windows-msvc) [[ $host != *-windows-msvc ]] || shared=ON ;;
x86_64-pc-windows-gnu)
    has x86_64-w64-mingw32-gcc || { echo "MinGW is missing: $target needs it" >&2 && exit 3; }
    shared=ON
    ;;
*-linux-android*)
    linker=CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_LINKER
    [[ -z ${!linker:-} ]] || shared=ON
    ;;
esac

CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${rust_flags[*]}")
export CARGO_ENCODED_RUSTFLAGS

build=target/sdk-build/$target sdk=target/sdk/$target
cmake -S . -B "$build" --log-level=WARNING -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DARCWAY_CARGO="$(command -v $cargo)" -DARCWAY_CARGO_FLAGS="$cargo_flags" \
    -DARCWAY_CARGO_TARGET_DIR="$PWD/target/sdk-build/$cargo_folder" \
    -DARCWAY_RUST_TARGET="$cargo_target" -DARCWAY_BUILD_SHARED=$shared
cmake --build "$build" --config Release
rm -rf "$sdk"
cmake --install "$build" --config Release --prefix "$sdk"
if grep -qis vcruntime1 "$sdk/bin/arcway.dll"; then
    echo "arcway.dll needs the Visual C++ redistributable" >&2 && exit 1
fi

# The libraries contain these crates, whose licences ask to go with them.
scripts/third-party.sh --target "$target" >"$sdk/share/doc/arcway/THIRD-PARTY.txt"

name=arcway-$(sed -n 's/^version = "\(.*\)".*/\1/p' Cargo.toml)-$target
mkdir -p target/dist
cd "$build"
rm -rf "$name"
cp -RP "../../sdk/$target" "$name"
case $target in
*-windows-*) cmake -E tar cf "../../dist/$name.zip" --format=zip "$name" ;;
*) cmake -E tar czf "../../dist/$name.tar.gz" "$name" ;;
esac
echo "Built $name (shared library: $shared)"
