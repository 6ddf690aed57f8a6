# Builds each SDK on its own system, runs the C harness on it where that is possible, and makes the
# C# packages from them. It zips the Godot add-on for the desktop platforms.
# A version tag also drafts a release, and updates Unity's branch.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

env:
  # The WebAssembly library needs unstable flags, which another compiler may lack.
  RUSTUP_TOOLCHAIN: 1.93.1

defaults:
  run:
    shell: bash

jobs:
  sdk:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, harness: true }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, harness: true }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, harness: true }
          - { os: macos-15, target: aarch64-apple-darwin, harness: true }
          - { os: macos-15-intel, target: x86_64-apple-darwin, harness: true }
          - { os: macos-15, target: aarch64-apple-ios }
          - { os: ubuntu-24.04, target: aarch64-linux-android, clang: aarch64-linux-android23-clang }
          - { os: ubuntu-24.04, target: armv7-linux-androideabi, clang: armv7a-linux-androideabi23-clang }
          - { os: ubuntu-24.04, target: x86_64-linux-android, clang: x86_64-linux-android23-clang }
          - { os: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { os: ubuntu-24.04, target: wasm32-unknown-emscripten }
    runs-on: ${{ matrix.os }}
    env:
      RUST_TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src --target "$RUST_TARGET"
      - name: Link for an old glibc
        if: endsWith(matrix.target, '-linux-gnu')
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild==0.24.0 ziglang==0.13.0
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - name: Link with the NDK
        if: matrix.clang
        env:
          CLANG: ${{ matrix.clang }}
        run: |
          tools=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          echo "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$RUST_TARGET")_LINKER=$tools/$CLANG" >> "$GITHUB_ENV"
      - name: Link with MinGW
        if: endsWith(matrix.target, '-windows-gnu')
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64-win32
      - run: scripts/sdk.sh "$RUST_TARGET"
      - if: matrix.harness
        run: scripts/harness.sh "$RUST_TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: sdk-${{ matrix.target }}
          path: target/dist/*
          if-no-files-found: error

  godot:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: scripts/godot-addon.sh target/godot
      - uses: actions/upload-artifact@v4
        with:
          name: godot-${{ matrix.os }}
          path: target/godot
          if-no-files-found: error

  packages:
    needs: [sdk, godot]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v5
        with:
          pattern: sdk-*
          path: target/dist
          merge-multiple: true
      - run: scripts/pack.sh
      - uses: actions/download-artifact@v5
        with:
          pattern: godot-*
          path: target/godot
          merge-multiple: true
      - run: zip -r ../dist/arcway-godot.zip addons
        working-directory: target/godot
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/dist/*
      - if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Arcway $GITHUB_REF_NAME" --notes-file CHANGELOG.md target/dist/*
      - if: github.ref_type == 'tag'
        run: |
          if git ls-remote --exit-code --heads origin upm; then git fetch origin upm:upm; fi
          scripts/unity-branch.sh target/dist/com.arcway.arcway-*.tgz .
          git push --atomic origin upm "upm-${GITHUB_REF_NAME#v}"
