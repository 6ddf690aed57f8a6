#!/usr/bin/env bash
# unity-branch.sh TARBALL REPOSITORY: commits the Unity package to that repository's branch `upm`, and
# tags it upm-VERSION, for the Package Manager to install by git URL. It leaves the checkout alone.
set -euo pipefail
(($# == 2)) || { echo "usage: scripts/unity-branch.sh TARBALL REPOSITORY" >&2 && exit 2; }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -xzf "$1" -C "$work"
GIT_DIR=$(git -C "$2" rev-parse --absolute-git-dir)
export GIT_DIR GIT_WORK_TREE=$work/package GIT_INDEX_FILE=$work/index
cd "$work/package"
version=$(sed -n 's/^  "version": "\(.*\)",/\1/p' package.json)
git() { command git -c user.name=Arcway -c user.email= -c core.autocrlf=false "$@"; }

# Forced, since people ignore *.so and *~ in all their repositories.
git add --all --force
parents=()
last=$(git rev-parse --quiet --verify refs/heads/upm) && parents=(-p "$last")
commit=$(git commit-tree "${parents[@]}" -m "Release the Unity package $version" "$(git write-tree)")
git tag --no-sign "upm-$version" "$commit"
git update-ref refs/heads/upm "$commit"
