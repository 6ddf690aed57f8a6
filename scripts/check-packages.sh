#!/usr/bin/env bash
# Uses Arcway from outside the checkout, in each way that a C or Rust project can, then plays the
# raylib example's script and lints the workflows. Other targets are in scripts/cross-test.sh.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_debian c++ g++
need_debian cmake cmake make
need_debian pkg-config pkg-config
need_debian readelf binutils
need_conda actionlint actionlint=1.7.12
"$CONDA_FOLDER/bin/actionlint" .github/workflows/*.yml

# Only compiled dependencies are kept between runs.
checkout=$PWD kept=$PWD/target/packages
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
IFS=. read -r major minor _ < <(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
soname=libarcway.so.$major
((major > 0)) || soname+=.$minor

# quietly COMMAND...: shows its output only if it fails.
quietly() { "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }; }

# build SOURCES FOLDER [CMAKE_ARGUMENT...]
build() {
    quietly cmake -S "$1" -B "$2" -DARCWAY_CARGO_TARGET_DIR="$kept/cargo" "${@:3}"
    quietly cmake --build "$2"
}

# check NAME LINKAGE: runs the program in the folder NAME, which must be linked that way.
check() {
    local linkage=static
    [[ $(readelf --dynamic "$1/follow") != *"[$soname]"* ]] || linkage=shared
    [[ $linkage == "$2" ]] || { echo "$1 is $linkage, not $2" >&2 && return 1; }
    printf '%-20s' "$1"
    "$1/follow"
}

# A repository of the tracked files as they are now, committed or not.
mkdir "$work/arcway"
git ls-files -z | tar --create --null --files-from=- | tar --extract --touch --directory="$work/arcway"
cp -R tests/consumer "$work"
cd "$work"
# shellcheck disable=SC2046 # These names have no spaces.
unset $(git rev-parse --local-env-vars)
git -C arcway init --quiet --initial-branch=main
git -C arcway add --all
git -C arcway -c user.name=Arcway -c user.email= commit --quiet --no-gpg-sign --message=Snapshot

# The clone has the newest files, so cargo reuses its build for the next two.
build consumer fetched -DGIT_URL="file://$work/arcway" -DBUILD_SHARED_LIBS=ON
check fetched shared
build arcway sdk-build -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --install sdk-build --prefix before-moving
mv before-moving sdk
rm -r sdk-build
build consumer subdirectory -DSOURCES="$work/arcway" -DARCWAY_BUILD_SHARED=ON
check subdirectory static

build consumer found-static -DCMAKE_PREFIX_PATH="$work/sdk" -DWANTED_VERSION="$major.$minor"
check found-static static
build consumer found-shared -DCMAKE_PREFIX_PATH="$work/sdk" -DBUILD_SHARED_LIBS=ON
check found-shared shared

export PKG_CONFIG_PATH=$work/sdk/lib/pkgconfig
mkdir pkg-config-shared pkg-config-static
read -ra flags < <(pkg-config --cflags --libs arcway)
cc consumer/follow.c "${flags[@]}" -Wl,-rpath,"$work/sdk/lib" -o pkg-config-shared/follow
check pkg-config-shared shared
read -ra flags < <(pkg-config --cflags --libs --static arcway)
cc consumer/follow.c "${flags[@]}" -static -o pkg-config-static/follow 2>log || { cat log && false; }
check pkg-config-static static
echo '#include <arcway.hpp>' | c++ -std=c++17 -fsyntax-only -I sdk/include -x c++ -
diff -r arcway/shaders sdk/share/arcway/shaders

quietly cargo new --vcs none --name follow crate
cp consumer/follow.rs crate/src/main.rs
(
    cd crate
    quietly cargo add arcway --git "file://$work/arcway"
    printf '%-20s' cargo
    cargo run --quiet --target-dir "$kept/crate"
    cargo clean --quiet --target-dir "$kept/crate" --package arcway --package follow
)

build "$checkout/examples/raylib" "$kept/raylib" -DPLATFORM=Memory -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_REQUIRE_FIND_PACKAGE_arcway=ON -Darcway_DIR="$work/sdk/lib/cmake/arcway"
"$kept/raylib/three_lanes" --script screenshot.png </dev/null
test -s screenshot.png
