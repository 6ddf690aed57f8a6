//! Every struct has one size and one set of field offsets in Rust, C and C#.

mod support;

use arcway::ffi::*;
use arcway::*;
use std::mem::offset_of;
use support::{assert_committed, in_repository, native};

/// One line a struct: its name in C, its size, and each field with its offset.
macro_rules! layouts {
    ($($name:ident $(= $rust:ty)? { $($field:ident $(= $($inner:ident).+)?),* })*) => {
        [$({
            type Rust = layouts!(@either $($rust,)? $name);
            let fields = [$(format!(" {}={}", stringify!($field), layouts!(@offset Rust, $($($inner).+,)? $field))),*];
            format!("{} {}{}\n", stringify!($name), size_of::<Rust>(), fields.concat())
        }),*]
    };
    (@either $first:ty $(, $second:ty)?) => { $first };
    (@offset $rust:ty, $($first:ident).+ $(, $second:ident)?) => { offset_of!($rust, $($first).+) };
}

fn rust_layouts() -> Vec<String> {
    let mut layouts = layouts! {
        Vec3 = DVec3 { x, y, z }
        Quat = DQuat { x, y, z, w }
        Transform = DAffine3 { x_axis = matrix3.x_axis, y_axis = matrix3.y_axis, z_axis = matrix3.z_axis, translation }
        Frame { position, forward, up, right }
        Pose { position, rotation }
        Bounds { min, max }
        Knot { position, handle_in, handle_out }
        PathOptions = RawPathOptions { tolerance, alpha, start_up, closed, smoothing, axes, orientation, chords, vectors, transform, ups, rotations, key_count, corner_radii, corner_radius, start_direction, end_direction }
        MeshOptions = RawMeshOptions { deviation, spacing, uv_length, origin, width, radius, sides, shape, width_channel, height_channel, profile, profile_count }
        MeshBuffers = RawMeshBuffers { positions, normals, uvs, vertex_capacity, indices, index_capacity }
        MeshSize { vertex_count, index_count }
        ProfilePoint { right, up }
        PathInfo { length, tolerance, bounds, version, memory, knot_count, closed, has_frames, axes }
        BakedInfo { length, tolerance, angle_tolerance, origin, data, data_size }
        Marker { distance, id }
        KnotMarker { knot, id }
        Key { at, value }
        Gap { from, to }
        Nearest { distance, gap, position }
        Window { distance, radius }
        Plane { point, normal }
        Crossing { distance, position, direction }
        PathCoordinates { distance, right, up }
        Place { path, distance, direction }
        Link { first, second }
        RouteLeg { path, direction, from, to }
        Junction { id, exit_count, ahead, place }
        NetworkNearest { place, gap, position }
        NetworkInfo { memory, path_count, junction_count }
        NetworkOptions = RawNetworkOptions { gap, max_turn, two_way, forks, two_way_paths, two_way_count, links, link_count }
        RouteStart = RawRouteStart { place, from, to, route }
        Journey = RawJourney { behind, route, follower, costs, cost_count }
        Event { kind, direction, id, index, lap, time, distance, normal }
        Step = RawStep { time_left, distance_left, event_count, more, ended }
        Follower { format, wrap, version, distance, speed, rate, offset, direction, drive, lap, facing, upright, memory }
        FollowerMemory { words }
        DriveSettings = RawDriveSettings { duration, easing, channel, target_speed, acceleration, braking, gravity, drag, friction, stop, has_stop, has_ceiling, ceiling, drive, destination, time }
        SpeedLimits { top, lateral, acceleration, braking }
        Tracker { top_speed, acceleration, damping, trail, memory }
        TrackerMemory { target, lead, has_target }
        RunnerOptions { tick, gravity, steer_speed, fall_threshold, step_height, skin, slope_limit, block_angle, jump_grace, switch_reach, jump_buffer, turn_speed, planar, runs_off_ends, ramps_launch, reserved }
        Sweep { from, to, rotation, up, travel }
        Hit { fraction, normal, depth, collider, point, velocity }
        World = RawWorld { sweep, context }
        Contact { normal, collider }
        Stride = RawStride { from, to, dt, had_floor, floor, axes }
        Body { position, offset, vertical_speed, state, sunk, memory, support, velocity }
        BodyMemory { grace, wall_ahead, wall_beside, support_velocity, lever, carry, carrier, drift, stand_depth, stand_toe, spare_drop, ramp, ramp_run, buffered_speed, buffered_time, crush, since_glance, dip }
        BodyReport { progress, pushed, bumped, held, slid, blocked, landed, fell, sweeps, lead }
        Touches { colliders, seconds }
        LaneSwitch { duration, elapsed, relative }
        Runner { format, state, position, vertical_speed, velocity, support, follower, options, base, lane_switch, report, memory }
        RunnerMemory { body, previous, remainder, settled, circuit, shift, overrun, turn, touches, is_mirrored, is_heading_back, axes, owed }
    };
    layouts.sort();
    layouts.into()
}

#[test]
fn c_lays_out_every_struct_of_the_header_as_rust_does() {
    let (mut statements, mut current) = (Vec::<String>::new(), None);
    for line in std::fs::read_to_string(in_repository("include/arcway.h")).unwrap().lines() {
        if let Some(name) =
            line.strip_prefix("typedef struct Arcway").and_then(|rest| rest.strip_suffix(" {"))
        {
            statements.push(format!("printf(\"\\n{name} %zu\", sizeof(Arcway{name}));"));
            current = Some(name);
        } else if line.starts_with('}') {
            current = None;
        } else if let Some(name) = current.filter(|_| line.ends_with(';') && !line.contains("//")) {
            let field = line.split(['[', ';']).next().unwrap().rsplit([' ', '*']).next().unwrap();
            statements.push(format!("printf(\" {field}=%zu\", offsetof(Arcway{name}, {field}));"));
        }
    }
    let program = format!(
        "#include <arcway.h>\n#include <stdio.h>\nint main(void) {{\n{}\n}}\n",
        statements.join("\n")
    );
    let printed = native::run(&native::scratch("layout.c", &program));
    let mut in_c: Vec<_> = printed.lines().skip(1).map(|line| format!("{line}\n")).collect();
    in_c.sort();
    assert_eq!(in_c, rust_layouts());
}

/// The C# tests hold their structs to this file.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_committed_layouts_are_those_of_rust() {
    assert_committed("tests/layout.txt", &rust_layouts().concat());
}
