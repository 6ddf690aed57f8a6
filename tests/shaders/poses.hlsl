StructuredBuffer<uint4> rows : register(t0);
RWStructuredBuffer<float4> queries : register(u1);

#define ARCWAY_ROW(index) rows[index]
#include "arcway.hlsl"

// Each query is three rows. It comes as `along`, `more` and `first`.
[numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    uint row = 3u * id.x, first = uint(queries[row].z);
    float2 at = queries[row].xy;
    ArcwayPose pose = arcway_baked_pose(first, at.x);
    if (at.y != 0.0) pose = arcway_baked_pose(first, at.x, at.y);
    queries[row] = float4(pose.position, arcway_baked_length(first));
    queries[row + 1u] = pose.rotation;
    queries[row + 2u] = float4(arcway_rotate(pose, float3(0.0, 0.0, 1.0)), 0.0);
}
