#!/usr/bin/env bash
# Makes the NuGet package and the Unity tarball from the C SDK archives in target/dist.
# Where two targets share a runtime identifier, the later in scripts/targets.txt is used.
set -euo pipefail
cd "$(dirname "$0")/.."
shopt -s nullglob

dist=$PWD/target/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

while read -r target runtime library; do
    for archive in "$dist"/arcway-*-"$target".*; do
        (cd "$work" && cmake -E tar xf "$archive")
        for file in "$work"/arcway-*-"$target"/"$library"; do
            mkdir -p "$work/runtimes/$runtime/native"
            cp -L "$file" "$work/runtimes/$runtime/native"
            cp "$work"/arcway-*-"$target"/share/doc/arcway/THIRD-PARTY.txt "$work/runtimes"
        done
    done
done < <(grep -v '^#' scripts/targets.txt)

[[ -d $work/runtimes ]] || { echo "target/dist has no library for C#: run scripts/sdk.sh" >&2 && exit 1; }
bindings/pack.sh "$work/runtimes" "$dist"
