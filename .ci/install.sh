# shellcheck shell=bash
# Installs the tools that a script needs. Source it, then name them.

# need_debian COMMAND PACKAGE...: installs the packages unless the command is there.
need_debian() {
    command -v "$1" >/dev/null && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${@:2}" >/dev/null
}

# need_conda NAME PACKAGE...: installs conda-forge packages into a folder of their own, once, and
# sets CONDA_FOLDER to it.
need_conda() {
    CONDA_FOLDER=${XDG_CACHE_HOME:-$HOME/.cache}/arcway/$1
    [[ -e $CONDA_FOLDER/.complete ]] && return
    command -v micromamba >/dev/null || {
        echo "micromamba is missing: it installs ${*:2} from conda-forge" >&2
        return 1
    }
    micromamba create --yes --quiet --prefix "$CONDA_FOLDER" --channel conda-forge "${@:2}"
    touch "$CONDA_FOLDER/.complete"
}
