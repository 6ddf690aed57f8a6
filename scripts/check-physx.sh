#!/usr/bin/env bash
# Runs the runner's scenes on real PhysX, which is built once into ~/.cache/arcway/physx.
# Arguments go to the test program. `--ignored --nocapture` prints the comparison with PxController.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_debian c++ g++
need_debian cmake cmake make

# CMake ties a build to the folder of its sources, so copies let every checkout share one.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/arcway/physx
mkdir -p "$cache/sources"
cmake -E copy_if_different tests/physx/{CMakeLists.txt,host.cpp} "$cache/sources"
cmake -S "$cache/sources" -B "$cache/build" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TARGET_MESSAGES=OFF >/dev/null
cmake --build "$cache/build" --parallel "$(nproc)"

export LIBRARY_PATH=$cache/build LD_LIBRARY_PATH=$cache/build
cargo test --locked --profile "${ARCWAY_PROFILE:-test}" --test physx -- "$@"
