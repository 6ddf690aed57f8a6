#!/usr/bin/env bash
# Measures the add-on inside Godot against Godot's own nodes, and prints the table of docs/godot.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/godot-tools.sh
source scripts/godot-tools.sh
need_godot
make_project "$@"
in_godot --headless --fixed-fps 60 --script tests/bench.gd
