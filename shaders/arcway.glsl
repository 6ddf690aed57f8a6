// Reads Arcway's baked paths, in GLSL 3.30, GLSL ES 3.00 or later. Licence: MIT OR Apache-2.0.
//
// Before this text, define ARCWAY_ROW(index) to give the uvec4 at that index of the baked data. In
// GLSL ES, floats and integers must be highp. `first` is the row at which a path's data starts.

struct ArcwayPose {
    vec3 position; // relative to the origin that the path was baked with
    vec4 rotation; // a quaternion
};

// The 64-bit number at `index` of a list that starts at `row`, low word first.
uvec2 arcway_wide(uint row, uint index) {
    uvec4 two = ARCWAY_ROW(row + (index >> 1));
    return (index & 1u) == 0u ? two.xy : two.zw;
}

uint arcway_shifted_down(uvec2 wide, uint bits) {
    return bits < 32u ? (wide.y << (32u - bits)) | (wide.x >> bits) : wide.y >> (bits - 32u);
}

// How far a place is past a span's start. Its top bit is set if it lies before.
uvec2 arcway_past_start(uvec2 place, uint starts, uint span) {
    uvec2 start = arcway_wide(starts, span);
    return uvec2(place.x - start.x, place.y - (start.y & 0xfffffu) - uint(place.x < start.x));
}

float arcway_baked_length(uint first) {
    return uintBitsToFloat(ARCWAY_ROW(first + 1u).z);
}

// The pose at the distance `along + more`, which is added without the rounding of floats. A
// distance off the path gives the nearer end.
ArcwayPose arcway_baked_pose(uint first, float along, float more) {
    uvec4 parts = ARCWAY_ROW(first), sizes = ARCWAY_ROW(first + 1u);
    uint count = parts.y, starts = first + parts.z, fine_bits = sizes.x;

    vec2 high = vec2(along, more) * uintBitsToFloat(sizes.y) * 256.0;
    vec2 whole = floor(high), rest = high - whole;
    float low = rest.x + rest.y, top = whole.x + whole.y + floor(low);
    uvec2 place = top >= 0.0 ? uvec2(fract(low) * 4294967296.0, min(top, 1048575.0)) : uvec2(0u);

    uint span = count - 1u;
    if (int(arcway_past_start(place, starts, span).y) < 0) {
        uvec2 sum = arcway_wide(first + parts.w, arcway_shifted_down(place, fine_bits)) + place;
        span = arcway_shifted_down(uvec2(sum.x, sum.y + uint(sum.x < place.x)), fine_bits);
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

    uvec2 past = arcway_past_start(place, starts, span);
    float u = (float(past.y) + float(past.x) / 4294967296.0) / 256.0;
    ArcwayPose pose = ArcwayPose(vec3(0.0), vec4(0.0));
    for (uint term = 0u; term < 4u; term++) {
        uint row = first + 8u * span + 14u - 2u * term;
        pose.position = pose.position * u + uintBitsToFloat(ARCWAY_ROW(row).xyz);
        pose.rotation = pose.rotation * u + uintBitsToFloat(ARCWAY_ROW(row + 1u));
    }
    return pose;
}

ArcwayPose arcway_baked_pose(uint first, float along) {
    return arcway_baked_pose(first, along, 0.0);
}

// A direction in the pose's own space, turned into the world's.
vec3 arcway_rotate(ArcwayPose pose, vec3 direction) {
    vec3 twice = 2.0 * cross(pose.rotation.xyz, direction);
    return direction + pose.rotation.w * twice + cross(pose.rotation.xyz, twice);
}
