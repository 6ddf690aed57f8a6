#!/usr/bin/env bash
# Runs the C harness, golden hashes included, on the release libraries of every target that x86-64
# Debian can emulate. Name some of x86-64, aarch64, armv7, windows and wasm to run only those.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/cross-tools.sh
source scripts/cross-tools.sh

test_x86-64() {
    need_debian qemu-x86_64 qemu-user
    scripts/sdk.sh x86_64-unknown-linux-gnu
    echo "== x86-64, this processor"
    scripts/harness.sh x86_64-unknown-linux-gnu
    # Without SSE4, with SSE4.2, and with AVX2.
    for processor in Opteron_G1 Nehalem Haswell; do
        echo "== x86-64, $processor"
        scripts/harness.sh x86_64-unknown-linux-gnu -DCMAKE_SYSTEM_NAME=Linux \
            "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-x86_64;-cpu;$processor"
    done
}

test_aarch64() {
    need_debian qemu-aarch64 qemu-user
    need_debian aarch64-linux-gnu-gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    scripts/sdk.sh aarch64-unknown-linux-gnu
    echo "== aarch64"
    scripts/harness.sh aarch64-unknown-linux-gnu -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
        "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu"
}

test_armv7() {
    need_debian qemu-arm qemu-user
    need_debian arm-linux-gnueabihf-gcc gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
    scripts/sdk.sh armv7-unknown-linux-gnueabihf
    echo "== armv7"
    scripts/harness.sh armv7-unknown-linux-gnueabihf -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_C_COMPILER=arm-linux-gnueabihf-gcc \
        "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-arm;-L;/usr/arm-linux-gnueabihf"
}

test_windows() {
    need_debian wine wine wine64
    scripts/sdk.sh x86_64-pc-windows-gnu
    echo "== Windows"
    WINEPREFIX=$PWD/target/wine WINEDEBUG=-all \
        scripts/harness.sh x86_64-pc-windows-gnu -DCMAKE_SYSTEM_NAME=Windows \
        -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_CROSSCOMPILING_EMULATOR=wine
}

# wasm_harness FOLDER LINKER_FLAGS [CMAKE_ARGUMENT...]: with the Emscripten whose commands are there.
wasm_harness() {
    local PATH=$1:$PATH
    echo "== wasm, $(emcc --version | sed -n 1p)"
    scripts/harness.sh wasm32-unknown-emscripten \
        -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        "-DCMAKE_EXE_LINKER_FLAGS=-sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME $2" "${@:3}"
}

# Unity 2022.3 bundles Emscripten 3.1.8 and Unity 6 has 3.1.38, which these two lie either side of.
test_wasm() {
    scripts/sdk.sh wasm32-unknown-emscripten
    need_debian_packages emscripten
    # This one would load its module with fetch, where Node has that.
    wasm_harness /usr/bin -sSINGLE_FILE
    need_conda emscripten-3 emscripten=3.1.58
    wasm_harness "$CONDA_FOLDER/bin" -sSTACK_SIZE=1MB
}

(($#)) || set -- x86-64 aarch64 armv7 windows wasm
for platform; do
    "test_$platform"
done
echo "The harness passed on: $*"
