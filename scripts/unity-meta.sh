#!/usr/bin/env bash
# unity-meta.sh PACKAGE: gives each file and folder that lacks one a .meta file.
# A GUID is a hash of the path, so every release has the same one. Move the .meta with a file
# that you rename, or scenes lose their scripts.
set -euo pipefail
cd "$1"

# platform NAME ENABLED SETTING...
platform() {
    printf '  - first:\n      %s\n    second:\n      enabled: %s\n      settings:' "$1" "$2"
    (($# > 2)) || printf ' {}'
    printf '\n'
    (($# == 2)) || printf '        %s\n' "${@:3}"
}

# desktop PLAYER OS CPU
desktop() {
    platform "Editor: Editor" 1 "CPU: $3" "DefaultValueInitialized: true" "OS: $2"
    platform "Standalone: $1" 1 "CPU: $3"
}

# device PLAYER SETTING...
device() {
    platform "Editor: Editor" 0 "DefaultValueInitialized: true"
    platform "$1" 1 "${@:2}"
}

plugin() {
    printf 'PluginImporter:\n  serializedVersion: 2\n  isPreloaded: 0\n  platformData:\n'
    platform "Any:" 0
    case $1 in
    Plugins/linux-x64/*) desktop Linux64 Linux x86_64 ;;
    Plugins/win-x64/*) desktop Win64 Windows x86_64 ;;
    Plugins/osx-x64/*) desktop OSXUniversal OSX x86_64 ;;
    Plugins/osx-arm64/*) desktop OSXUniversal OSX ARM64 ;;
    Plugins/android-arm64/*) device "Android: Android" "CPU: ARM64" ;;
    Plugins/android-arm/*) device "Android: Android" "CPU: ARMv7" ;;
    Plugins/android-x64/*) device "Android: Android" "CPU: X86_64" ;;
    Plugins/ios-arm64/*) device "iPhone: iOS" "CPU: ARM64" ;;
    Plugins/browser-wasm/*) device "WebGL: WebGL" ;;
    *) echo "$1 is for no platform that Unity has" >&2 && return 1 ;;
    esac
}

# Unity does not import a folder whose name ends in ~.
find . -mindepth 1 ! -name '*.meta' ! -name '*~' ! -path './Documentation~/*' | cut -c3- | while read -r asset; do
    [[ -e $asset.meta ]] && continue
    {
        printf 'fileFormatVersion: 2\nguid: %s\n' "$(git hash-object --stdin <<<"arcway/$asset" | cut -c-32)"
        if [[ -d $asset ]]; then
            printf 'folderAsset: yes\n'
        elif [[ $asset == Plugins/* ]]; then
            plugin "$asset"
        fi
    } >"$asset.meta"
done
