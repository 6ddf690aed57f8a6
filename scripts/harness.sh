#!/usr/bin/env bash
# Runs the C harness against the SDK that scripts/sdk.sh built for a target.
# Further arguments go to CMake, to name a cross compiler and an emulator.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?usage: scripts/harness.sh RUST_TARGET [CMAKE_ARGUMENT...]}

build=target/harness/$target
# CMake would remember the last run's emulator.
rm -rf "$build"
cmake -S tests/harness -B "$build" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TARGET_MESSAGES=OFF -Darcway_DIR="$PWD/target/sdk/$target/lib/cmake/arcway" "${@:2}"
cmake --build "$build" --config Debug
ctest --test-dir "$build" --build-config Debug --output-on-failure --no-tests=error
