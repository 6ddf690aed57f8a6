# shellcheck shell=bash
# Puts the .NET 8 SDK or Mono on PATH. Source it from the repository's root.

# shellcheck source=.ci/install.sh
source .ci/install.sh

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# Build servers would outlive the script.
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

need_dotnet() {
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
