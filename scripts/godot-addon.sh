#!/usr/bin/env bash
# Builds the Godot add-on for this machine into DIR/addons/arcway. --debug builds sooner and runs slower.
set -euo pipefail
case $#:${2:-} in
1:) profile=release folder=release ;;
2:--debug) profile=dev folder=debug ;;
*) echo "usage: scripts/godot-addon.sh DIR [--debug]" >&2 && exit 2 ;;
esac
mkdir -p "$1/addons/arcway"
addon=$(cd "$1/addons/arcway" && pwd)
cd "$(dirname "$0")/../bindings/godot"

host=$(rustc --print host-tuple)
case $host in
*-linux-*) system=linux library=libarcway_godot.so ;;
*-windows-*) system=windows library=arcway_godot.dll ;;
*-darwin) system=macos library=libarcway_godot.dylib ;;
*) echo "the add-on is for Linux, Windows and macOS, not $host" >&2 && exit 1 ;;
esac

cargo build --locked --profile "$profile"
bin=$addon/bin/$system-${host%%-*}
mkdir -p "$bin"
# An open editor has the old file mapped, so it must be replaced and not overwritten.
rm -f "$bin/$library"
cp "${CARGO_TARGET_DIR:-target}/$folder/$library" "$bin"
cp -R addon/. ../../LICENSE-* "$addon"

../../scripts/third-party.sh >"$bin/THIRD-PARTY.txt"
