#!/usr/bin/env bash
# Builds the release archives into target/dist: a C SDK for every target whose toolchain is present,
# the NuGet package and the Unity tarball. With --cross, first installs the cross toolchains.
set -euo pipefail
cd "$(dirname "$0")/.."

case $* in
'') ;;
--cross)
    # shellcheck source=scripts/cross-tools.sh
    source scripts/cross-tools.sh
    ;;
*) echo "usage: scripts/release.sh [--cross]" >&2 && exit 2 ;;
esac

NO_TOOLCHAIN=3
rm -rf target/dist
while read -r -u 3 target _; do
    scripts/sdk.sh "$target" || (($? == NO_TOOLCHAIN))
done 3< <(grep -v '^#' scripts/targets.txt)

scripts/pack.sh
ls target/dist
