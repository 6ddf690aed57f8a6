#!/usr/bin/env bash
# Plays the sample games and opens the editor on a virtual display, and saves screenshots into DIR.
set -euo pipefail
(($# == 1)) || { echo "usage: scripts/godot-shots.sh DIR" >&2 && exit 2; }
mkdir -p "$1"
ARCWAY_SHOTS=$(realpath "$1")
export ARCWAY_SHOTS
cd "$(dirname "$0")/.."

# shellcheck source=scripts/godot-tools.sh
source scripts/godot-tools.sh
need_godot
need_debian xvfb-run xvfb xauth
need_debian_packages libegl1 libegl-mesa0 libgles2 libgl1-mesa-dri
make_project --debug
GODOT_WRAPPER=(xvfb-run --auto-servernum --server-args '-screen 0 1600x900x24')
in_godot --audio-driver Dummy --fixed-fps 60 --script tests/run.gd -- games
# The unpacked Mesa crashes in the editor, even on an empty project. OpenGL ES uses the system's.
test_editor --rendering-driver opengl3_es --audio-driver Dummy --resolution 1600x900
