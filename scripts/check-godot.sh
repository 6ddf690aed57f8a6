#!/usr/bin/env bash
# Lints the Godot add-on, installs it in a project outside the checkout, and tests it in the engine.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/godot-tools.sh
source scripts/godot-tools.sh
need_godot
need_gdtoolkit

(
    cd bindings/godot
    cargo fmt --check
    cargo clippy --locked -- -D warnings
    gdformat --check sample tests
    gdlint sample tests
)
make_project --debug
in_godot --headless --fixed-fps 60 --script tests/run.gd -- \
    follow replacing edits interpolation crowd camera queries network timing manual
for physics in 'Jolt Physics' GodotPhysics3D; do
    echo "On $physics:"
    printf '[physics]\n3d/physics_engine="%s"\n' "$physics" >"$PROJECT/override.cfg"
    in_godot --headless --fixed-fps 60 --script tests/run.gd -- runner one_way side_scroller clutter road games
done
test_editor --headless
