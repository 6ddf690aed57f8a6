#!/usr/bin/env bash
# Times the C# binding on .NET 8 and on Mono, on Linux. Run it on a quiet machine.
# Arguments are files of paths from `cargo bench --bench survey -- export`. The default is track64.
set -euo pipefail
files=()
for file; do files+=("$(realpath "$file")"); done
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_dotnet
need_mono

project=bindings/csharp/Benchmark
cargo rustc --release --crate-type cdylib
dotnet build $project --configuration Release --verbosity quiet

# run RUNTIME FRAMEWORK
run() {
    local folder=$PWD/$project/bin/Release/$2
    cc -O2 -std=c99 -Wall -Wextra -Werror -shared -fPIC -Iinclude $project/through_c.c \
        -L"$folder" -larcway -Wl,-rpath,"$folder" -o "$folder/libthrough_c.so"
    "$1" "$folder/Arcway.Benchmark.dll" "${files[@]}"
}
run dotnet net8.0
# Mono's default way to stop threads adds about 40 ns to every native call.
MONO_THREADS_SUSPEND=preemptive run mono netstandard2.1
