# shellcheck shell=bash
# Gets Godot and makes projects for it. Source it from the repository's root.

# shellcheck source=scripts/install.sh
source scripts/install.sh
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/arcway

# need_godot: puts Godot on PATH. Unless it is there already, Debian unstable's is unpacked into the
# cache with Mesa's software renderer. It needs a newer glibc than most systems, so it gets its own.
need_godot() {
    command -v godot >/dev/null && return
    local home=$CACHE/godot
    PATH=$home/bin:$PATH
    [[ -x $home/bin/godot ]] && return

    local keys=/usr/share/keyrings/debian-archive-keyring.gpg mirror package
    need_debian_packages debian-archive-keyring
    rm -rf "$home"
    mkdir -p "$home"/{bin,root,apt/{lists/partial,cache/archives/partial,empty}}
    local apt=(apt-get -qq -o "Dir::State::lists=$home/apt/lists" -o "Dir::Cache=$home/apt/cache"
        -o Acquire::Languages=none)
    "${apt[@]}" update
    # shellcheck disable=SC2016
    mirror=$("${apt[@]}" indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    [[ $mirror ]] || { echo "Godot is missing: put 4.5 or later on PATH as godot" >&2 && return 1; }
    echo "deb [signed-by=$keys] $mirror sid main" >"$home/apt/sources.list"
    touch "$home/apt/status"
    apt+=(-o "Dir::Etc::sourcelist=$home/apt/sources.list" -o "Dir::Etc::sourceparts=$home/apt/empty"
        -o "Dir::State::status=$home/apt/status")
    "${apt[@]}" update
    "${apt[@]}" install --yes --download-only --no-install-recommends godot libgl1 libglx-mesa0 libgl1-mesa-dri
    for package in "$home"/apt/cache/archives/*.deb; do dpkg-deb --extract "$package" "$home/root"; done
    rm -r "$home/apt"

    local libraries loader
    libraries=$home/root/usr/lib/$(uname -m)-linux-gnu
    loader=("$libraries"/ld-linux-*)
    printf '#!/bin/sh\nexec "%s" --library-path "%s" "%s" "$@"\n' "${loader[0]}" \
        "$libraries:$libraries/pulseaudio:$home/root/usr/lib" "$home/root/usr/bin/godot" >"$home/bin/godot"
    chmod +x "$home/bin/godot"
}

# need_gdtoolkit: puts gdlint and gdformat on PATH.
need_gdtoolkit() {
    PATH=$PATH:$CACHE/gdtoolkit/bin
    command -v gdlint >/dev/null && return
    python3 -c 'import ensurepip' 2>/dev/null || need_debian_packages python3-venv
    python3 -m venv "$CACHE/gdtoolkit"
    "$CACHE/gdtoolkit/bin/pip" install --quiet gdtoolkit==4.5.0
}

# make_project [--debug]: sets PROJECT to a temporary copy of the sample, with the tests and the add-on.
make_project() {
    PROJECT=$(mktemp -d)
    trap 'rm -rf "$PROJECT"' EXIT
    cp -R bindings/godot/sample/. bindings/godot/tests "$PROJECT"
    cp tests/support/track64.txt docs/godot.md "$PROJECT/tests"
    scripts/godot-addon.sh "$PROJECT" "$@"
    # The editor would write this, but a headless one crashes on leaving if it has just found an extension.
    mkdir "$PROJECT/.godot"
    echo res://addons/arcway/arcway.gdextension >"$PROJECT/.godot/extension_list.cfg"
}

# in_godot ARGUMENT...: runs Godot on the project, with settings of its own.
in_godot() {
    XDG_CONFIG_HOME=$PROJECT/.home XDG_DATA_HOME=$PROJECT/.home XDG_CACHE_HOME=$PROJECT/.home \
        timeout 600 "${GODOT_WRAPPER[@]}" godot --no-header --path "$PROJECT" "$@"
}
GODOT_WRAPPER=()

# test_editor ARGUMENT...: opens the editor with the plugin that tests the nodes there.
test_editor() {
    # The editor describes no extension until it has cached its own help, which its first run does.
    in_godot --headless --import >/dev/null
    printf '[editor_plugins]\nenabled=PackedStringArray("res://tests/editor/plugin.cfg")\n' >>"$PROJECT/project.godot"
    in_godot --editor "$@" res://nodes.tscn
}
