#!/usr/bin/env bash
# Runs both shader includes on Mesa's software renderer, and compares them with the library.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=scripts/install.sh
source scripts/install.sh
need_debian cc gcc
need_debian glslangValidator glslang-tools
need_debian spirv-cross spirv-cross
need_debian_packages libegl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
library=$(realpath -m "${CARGO_TARGET_DIR:-target}/debug")
cargo build --locked
cc -std=c99 -Wall -Wextra -pedantic -Werror -O1 -Iinclude tests/shaders/compare.c -o "$work/compare" \
    -L"$library" -Wl,-rpath,"$library" -larcway -lEGL -lGLESv2 -lm
export LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true

# Mesa compiles this one itself. It has no #include, so the text is pasted in.
printf 'GLSL on '
sed -e '/GL_GOOGLE_include/d' -e '/#include/{r shaders/arcway.glsl' -e 'd}' tests/shaders/poses.comp | "$work/compare"

printf 'HLSL on '
glslangValidator --quiet -D -V -S comp -e main -Ishaders tests/shaders/poses.hlsl -o "$work/poses.spv"
spirv-cross --es --version 310 "$work/poses.spv" | "$work/compare"

# The oldest versions that the GLSL claims, which read the data from a texture.
for version in 330 '300 es'; do
    {
        echo "#version $version"
        echo 'uniform highp usampler2D rows;'
        echo '#define ARCWAY_ROW(index) texelFetch(rows, ivec2((index) % 1024u, (index) / 1024u), 0)'
        cat shaders/arcway.glsl
        echo 'void main() { gl_Position = vec4(arcway_baked_pose(0u, 1.0).position, 1.0); }'
    } | glslangValidator --quiet --stdin -S vert
done

# The manual's snippets.
snippet() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' docs/baked.md; }
{
    printf '#version 430\n#extension GL_GOOGLE_include_directive : require\n'
    snippet glsl
    echo 'void main() { gl_Position = vec4(place_vertex(vec3(1.0), 1.0), 1.0); }'
} >"$work/manual.vert"
glslangValidator --quiet -G --auto-map-locations -Ishaders "$work/manual.vert" -o "$work/manual.spv"
{
    snippet hlsl
    echo 'float4 main(float3 vertex : POSITION) : SV_Position { return float4(place_vertex(vertex, 1.0), 1.0); }'
} >"$work/manual.hlsl"
glslangValidator --quiet -D -V -S vert -e main -Ishaders "$work/manual.hlsl" -o "$work/manual.spv"
