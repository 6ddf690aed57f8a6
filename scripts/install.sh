# shellcheck shell=bash
# Installs the tools that a script needs. Source it, then name them.

# need_debian COMMAND PACKAGE...: installs the packages unless the command is there.
need_debian() {
    command -v "$1" >/dev/null || need_debian_packages "${@:2}"
}

# need_debian_packages PACKAGE...: installs them unless they are all there.
need_debian_packages() {
    (($(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) >= $#)) && return
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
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

# need_dotnet, need_mono: put the .NET 8 SDK or Mono on PATH.
need_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    # Build servers would outlive the script.
    export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
    [[ $(dotnet --version 2>/dev/null) == 8.* ]] && return
    need_conda dotnet dotnet-sdk=8
    export DOTNET_ROOT=$CONDA_FOLDER/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
}

need_mono() {
    command -v mono >/dev/null && return
    need_conda mono mono=6.12.0.199
    PATH=$PATH:$CONDA_FOLDER/bin
}
