#version 310 es
#extension GL_GOOGLE_include_directive : require
precision highp float;
precision highp int;

layout(local_size_x = 1) in;
layout(std430, binding = 0) readonly buffer Data { uvec4 rows[]; };
layout(std430, binding = 1) buffer Queries { vec4 queries[]; };

#define ARCWAY_ROW(index) rows[index]
#include "arcway.glsl"

// Each query is three rows. It comes as `along`, `more` and `first`.
void main() {
    uint row = 3u * gl_GlobalInvocationID.x, first = uint(queries[row].z);
    vec2 at = queries[row].xy;
    ArcwayPose pose = arcway_baked_pose(first, at.x);
    if (at.y != 0.0) pose = arcway_baked_pose(first, at.x, at.y);
    queries[row] = vec4(pose.position, arcway_baked_length(first));
    queries[row + 1u] = pose.rotation;
    queries[row + 2u] = vec4(arcway_rotate(pose, vec3(0.0, 0.0, 1.0)), 0.0);
}
