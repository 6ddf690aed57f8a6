#!/usr/bin/env bash
# Tests the C# binding on .NET 8 and on Mono, and then both packages as their users get them.
# With an argument, it runs only the binding's tests whose names contain it.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_dotnet
need_mono

build() { dotnet build --configuration Release --verbosity quiet "$@"; }

# snippets FILE...: the C# blocks of Markdown files as one source, with its directives first.
snippets() {
    local code directive='^using [A-Za-z.]*;$'
    code=$(awk '/^```/ { inside = /csharp/; next } inside || FILENAME ~ /\.cs$/' "$@")
    grep "$directive" <<<"$code" | sort -u
    grep -v "$directive" <<<"$code"
}

cargo build --release
build bindings/csharp/Tests
dotnet bindings/csharp/Tests/bin/Release/net8.0/Arcway.Tests.dll "$@"
mono bindings/csharp/Tests/bin/Release/netstandard2.1/Arcway.Tests.dll "$@"
(($# == 0)) || exit 0

build bindings/csharp/Benchmark --framework net8.0
build examples/tower_defence
cc -std=c99 -Wall -Wextra -Werror -fsyntax-only -Iinclude bindings/csharp/Benchmark/through_c.c

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
native=$work/runtimes/$(dotnet msbuild bindings/csharp/Arcway -getProperty:NETCoreSdkPortableRuntimeIdentifier)/native
mkdir -p "$native"
cp bindings/csharp/Tests/bin/Release/net8.0/libarcway.* "$native"
scripts/pack.sh "$work/runtimes" "$work/feed"

echo "The NuGet package, outside the checkout:"
# consume FILE...: runs their C# as a program that uses the package.
consume() {
    rm -rf "$work/Consumer"
    cp -R bindings/csharp/Consumer "$work"
    snippets "$@" >"$work/Consumer/Program.cs"
    NUGET_PACKAGES=$work/packages build "$work/Consumer" --source "$work/feed" --output "$work/Consumer/bin" >&2 &&
        diff -r "$work/runtimes" "$work/Consumer/bin/runtimes" >&2 &&
        dotnet "$work/Consumer/bin/Consumer.dll"
}
consume README.md
printed=$(consume bindings/csharp/Consumer/Program.cs docs/csharp.md docs/moving-from-the-probe.md)
# 4 × the t of half the probe's length, the changed Y, and 1.5 s at 12 a second.
[[ $printed == "2.442933 1 18.0000" ]] || { echo "It printed $printed" >&2 && exit 1; }
diff -r shaders "$work"/packages/arcway/*/shaders
readme=("$work"/packages/arcway/*/README.md)
! grep -P '\]\((?!https?:|#)' "${readme[0]}" || { echo "The NuGet README has a relative link" >&2 && exit 1; }
diff <(snippets docs/csharp.md) <(snippets "${readme[0]}")

echo "The Unity package, on Mono against stand-ins:"
cp -R bindings/unity "$work/metas"
scripts/unity-meta.sh "$work/metas"
diff -r bindings/unity "$work/metas" || { echo "Run scripts/unity-meta.sh bindings/unity" >&2 && exit 1; }
(
    # shellcheck disable=SC2046 # These names have no spaces.
    unset $(git rev-parse --local-env-vars)
    git init --quiet --bare "$work/releases"
    scripts/unity-branch.sh "$work"/feed/*.tgz "$work/releases"
    git clone --quiet --branch upm "file://$work/releases" "$work/package"
)
mkdir "$work/tarball"
tar -xzf "$work"/feed/*.tgz -C "$work/tarball"
diff -r --exclude .git "$work/tarball/package" "$work/package"
for page in "$work/package/README.md" "$work/package/Documentation~"/*.md; do
    perl -ne 'print "$1\n" while /\]\((?!https?:)([^)#]+)/g' "$page" | while read -r link; do
        [[ -e ${page%/*}/$link ]] || { echo "${page#"$work"/} has a dead link: $link" >&2 && exit 1; }
    done
done
diff shaders/arcway.hlsl "$work/package/Shaders/arcway.hlsl"
snippets docs/unity.md >"$work/Snippets.cs"
build bindings/unity-tests/Package -p:UnityPackage="$work/package" -p:UnityPlayer=true
build bindings/unity-tests/Tests -p:UnityPackage="$work/package" -p:UnitySnippets="$work/Snippets.cs"
mono bindings/unity-tests/Tests/bin/Release/netstandard2.1/Arcway.UnityTests.dll

dotnet format whitespace bindings --folder --verify-no-changes --exclude '**/obj/**'
