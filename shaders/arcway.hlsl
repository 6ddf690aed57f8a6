// Reads Arcway's baked paths, in HLSL for shader model 4 or later. Licence: MIT OR Apache-2.0.
//
// Before this text, define ARCWAY_ROW(index) to give the uint4 at that index of the baked data.
// `first` is the row at which a path's data starts.

#ifndef ARCWAY_HLSL
#define ARCWAY_HLSL

struct ArcwayPose {
    float3 position; // relative to the origin that the path was baked with
    float4 rotation; // a quaternion
};

// The 64-bit number at `index` of a list that starts at `row`, low word first.
uint2 arcway_wide(uint row, uint index) {
    uint4 two = ARCWAY_ROW(row + (index >> 1));
    return (index & 1u) == 0u ? two.xy : two.zw;
}

uint arcway_shifted_down(uint2 wide, uint bits) {
    return bits < 32u ? (wide.y << (32u - bits)) | (wide.x >> bits) : wide.y >> (bits - 32u);
}

// How far a place is past a span's start. Its top bit is set if it lies before.
uint2 arcway_past_start(uint2 place, uint starts, uint span) {
    uint2 start = arcway_wide(starts, span);
    return uint2(place.x - start.x, place.y - (start.y & 0xfffffu) - uint(place.x < start.x));
}

float arcway_baked_length(uint first) {
    return asfloat(ARCWAY_ROW(first + 1u).z);
}

// The pose at the distance `along + more`, which is added without the rounding of floats. A
// distance off the path gives the nearer end.
ArcwayPose arcway_baked_pose(uint first, float along, float more) {
    uint4 parts = ARCWAY_ROW(first), sizes = ARCWAY_ROW(first + 1u);
    uint count = parts.y, starts = first + parts.z, fine_bits = sizes.x;

    float2 high = float2(along, more) * asfloat(sizes.y) * 256.0;
    float2 whole = floor(high), rest = high - whole;
    float low = rest.x + rest.y, top = whole.x + whole.y + floor(low);
    uint2 place = uint2(0u, 0u);
    if (top >= 0.0) place = uint2(uint(frac(low) * 4294967296.0), uint(min(top, 1048575.0)));

    uint span = count - 1u;
    if (int(arcway_past_start(place, starts, span).y) < 0) {
        uint2 sum = arcway_wide(first + parts.w, arcway_shifted_down(place, fine_bits)) + place;
        span = arcway_shifted_down(uint2(sum.x, sum.y + uint(sum.x < place.x)), fine_bits);
    }
    if (span >= count) {
        // Several spans start in this bucket: gallop on from the first, and then home in.
        span -= count;
        uint stride = 1u;
        while (span + stride < count && int(arcway_past_start(place, starts, span + stride).y) >= 0)
            stride <<= 1;
        for (; stride > 0u; stride >>= 1)
            if (span + stride < count && int(arcway_past_start(place, starts, span + stride).y) >= 0)
                span += stride;
    }

    uint2 past = arcway_past_start(place, starts, span);
    float u = (float(past.y) + float(past.x) / 4294967296.0) / 256.0;
    ArcwayPose pose = (ArcwayPose)0;
    for (uint term = 0u; term < 4u; term++) {
        uint row = first + 8u * span + 14u - 2u * term;
        pose.position = pose.position * u + asfloat(ARCWAY_ROW(row).xyz);
        pose.rotation = pose.rotation * u + asfloat(ARCWAY_ROW(row + 1u));
    }
    return pose;
}

ArcwayPose arcway_baked_pose(uint first, float along) {
    return arcway_baked_pose(first, along, 0.0);
}

// A direction in the pose's own space, turned into the world's.
float3 arcway_rotate(ArcwayPose pose, float3 direction) {
    float3 twice = 2.0 * cross(pose.rotation.xyz, direction);
    return direction + pose.rotation.w * twice + cross(pose.rotation.xyz, twice);
}

#endif
