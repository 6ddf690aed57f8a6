#!/usr/bin/env bash
# Builds the C# binding and runs its tests on .NET 8 and on Mono. An argument filters the tests.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=bindings/dotnet.sh
source bindings/dotnet.sh
need_dotnet
need_mono

cargo build --release
dotnet build bindings/csharp/Tests --configuration Release --verbosity quiet
dotnet bindings/csharp/Tests/bin/Release/net8.0/Arcway.Tests.dll "$@"
mono bindings/csharp/Tests/bin/Release/netstandard2.1/Arcway.Tests.dll "$@"
