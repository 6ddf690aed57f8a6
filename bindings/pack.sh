#!/usr/bin/env bash
# pack.sh RUNTIMES OUT: makes the NuGet package and the Unity tarball in OUT.
# RUNTIMES holds the native libraries, as <rid>/native/<file>. The licences of the crates inside
# them go in RUNTIMES/THIRD-PARTY.txt, which both packages then carry.
set -euo pipefail
(($# == 2)) || { echo "usage: $0 RUNTIMES OUT" >&2 && exit 2; }
mkdir -p "$2"
runtimes=$(cd "$1" && pwd)
out=$(cd "$2" && pwd)
cd "$(dirname "$0")/.."

# shellcheck source=bindings/dotnet.sh
source bindings/dotnet.sh
need_dotnet

dotnet pack bindings/csharp/Arcway --verbosity quiet --output "$out" -p:ArcwayRuntimes="$runtimes"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
package=$work/package
version=$(dotnet msbuild bindings/csharp/Arcway -getProperty:Version)
grep -q "\"version\": \"$version\"" bindings/unity/package.json ||
    { echo "bindings/unity/package.json is not at version $version" >&2 && exit 1; }

cp -R bindings/unity "$package"
mkdir "$package/Runtime/Core"
cp bindings/csharp/Arcway/*.cs "$package/Runtime/Core"
cp docs/unity.md "$package/README.md"
cat LICENSE-MIT LICENSE-APACHE >"$package/LICENSE.md"
[[ ! -f $runtimes/THIRD-PARTY.txt ]] || cp "$runtimes/THIRD-PARTY.txt" "$package"
for platform in linux-x64 win-x64 osx-x64 osx-arm64 android-arm64 ios-arm64 browser-wasm; do
    [[ -d $runtimes/$platform ]] || continue
    mkdir -p "$package/Plugins/$platform"
    cp -L "$runtimes/$platform"/native/* "$package/Plugins/$platform"
done
bindings/unity-meta.sh "$package"
tar -czf "$out/com.arcway.arcway-$version.tgz" -C "$work" package
