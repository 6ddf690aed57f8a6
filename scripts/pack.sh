#!/usr/bin/env bash
# Makes the NuGet package and the Unity tarball.
#   pack.sh                 from the C SDK archives in target/dist, into that folder
#   pack.sh RUNTIMES OUT    from native libraries laid out as RUNTIMES/<rid>/native/<file>
# Both packages carry RUNTIMES/THIRD-PARTY.txt, the licences of the crates inside the libraries.
set -euo pipefail
shopt -s nullglob

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Where two targets share a runtime identifier, the later in scripts/targets.txt is used.
unpack_sdks() {
    while read -r target runtime library; do
        for archive in "$out"/arcway-*-"$target".*; do
            (cd "$work" && cmake -E tar xf "$archive")
            for file in "$work"/arcway-*-"$target"/"$library"; do
                mkdir -p "$runtimes/$runtime/native"
                cp -L "$file" "$runtimes/$runtime/native"
                cp "$work"/arcway-*-"$target"/share/doc/arcway/THIRD-PARTY.txt "$runtimes"
            done
        done
    done < <(grep -v '^#' scripts/targets.txt)
    [[ -d $runtimes ]] || { echo "target/dist has no library for C#: run scripts/sdk.sh" >&2 && exit 1; }
}

root=$(cd "$(dirname "$0")/.." && pwd)
case $# in
0) runtimes=$work/runtimes out=$root/target/dist ;;
2) runtimes=$(cd "$1" && pwd) out=$(mkdir -p "$2" && cd "$2" && pwd) ;;
*) echo "usage: scripts/pack.sh [RUNTIMES OUT]" >&2 && exit 2 ;;
esac
cd "$root"
(($# == 2)) || unpack_sdks

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_dotnet

dotnet pack bindings/csharp/Arcway --verbosity quiet --output "$out" -p:ArcwayRuntimes="$runtimes"

package=$work/package
version=$(dotnet msbuild bindings/csharp/Arcway -getProperty:Version)
grep -q "\"version\": \"$version\"" bindings/unity/package.json ||
    { echo "bindings/unity/package.json is not at version $version" >&2 && exit 1; }

cp -R bindings/unity "$package"
mkdir "$package/Runtime/Core"
cp bindings/csharp/Arcway/*.cs "$package/Runtime/Core"
mkdir "$package/Shaders"
cp shaders/arcway.hlsl "$package/Shaders"
# The manual goes with it. A link to the rest of the repository keeps only its words.
cp -R docs "$package/Documentation~"
perl -0pi -e 's/!?\[([^]]*)\]\(\.\.\/[^)]*\)/$1/g' "$package/Documentation~"/*.md
perl -pe 's/\]\((?!#|https?:)/](Documentation~\//g' "$package/Documentation~/unity.md" >"$package/README.md"
cat LICENSE-MIT LICENSE-APACHE >"$package/LICENSE.md"
[[ ! -f $runtimes/THIRD-PARTY.txt ]] || cp "$runtimes/THIRD-PARTY.txt" "$package"
for platform in linux-x64 win-x64 osx-x64 osx-arm64 android-arm64 android-arm android-x64 ios-arm64 browser-wasm; do
    [[ -d $runtimes/$platform ]] || continue
    mkdir -p "$package/Plugins/$platform"
    cp -L "$runtimes/$platform"/native/* "$package/Plugins/$platform"
done
scripts/unity-meta.sh "$package"
tar -czf "$out/com.arcway.arcway-$version.tgz" -C "$work" package
