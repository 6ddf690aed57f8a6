//! Every call that reads a path.

use crate::checks::{listed, many, one, strided};
use crate::input::Input;
use crate::sound::is_unit;
use arcway::ffi::*;
use arcway::*;

/// The most lines asked of a mesh. More are allowed, but only spend the fuzzer's time.
pub const MAX_LINES: f64 = 1e4;

pub fn sample(input: &Input, source: &Path) {
    let (path, distance) = (input.pointer(source), input.distance(source));
    unsafe {
        one(|out| arcway_path_length(path, out));
        one(|out| arcway_path_position(path, distance, out));
        let forward = one(|out| arcway_path_forward(path, distance, out));
        assert!(forward.is_none_or(|forward| is_unit(forward.length())), "forward is {forward:?}");
        one(|out| arcway_path_curvature(path, distance, out));
        one(|out| arcway_path_frame(path, distance, out));
        one(|out| arcway_path_pose(path, distance, out));
        one(|out| arcway_path_parameter(path, distance, out));
        one(|out| arcway_path_is_gap(path, distance, out));
        for channel in 0..2 {
            one(|out| arcway_path_channel(path, channel, distance, out));
            one(|out| arcway_path_channel_speed(path, channel, distance, out));
        }
        let time = input.up_to(12.0);
        one(|out| arcway_path_duration(path, out));
        one(|out| arcway_path_speed_at_time(path, time, out));
        one(|out| arcway_path_time_at_distance(path, distance, out));
        if let Some(distance) = one(|out| arcway_path_distance_at_time(path, time, out)) {
            assert!((0.0..=source.length()).contains(&distance));
        }
        let parameter = input.up_to(6.0);
        one(|out| arcway_path_distance_at_parameter(path, parameter, out));
        one(|out| arcway_path_position_at_parameter(path, parameter, out));
        one(|out| arcway_path_knot_distance(path, input.choice(12) as usize, out));
        one(|out| arcway_path_wrap(path, input.number(), out));
        one(|out| arcway_path_shortest_way(path, distance, input.distance(source), out));
    }
}

pub fn batch(input: &Input, source: &Path) {
    let distances = input.list(19, || input.distance(source));
    let (path, room, origin) = (input.pointer(source), distances.len(), input.vector());
    let (first, count) = (input.array(&distances), input.count(&distances));
    let origin = input.optional(&origin);
    let _ = unsafe {
        [
            many(room, |out| arcway_path_positions(path, first, count, out)),
            many(room, |out| arcway_path_forwards(path, first, count, out)),
            many(room, |out| arcway_path_curvatures(path, first, count, out)),
            many(room, |out| arcway_path_parameters(path, first, count, out)),
            many(room, |out| arcway_path_frames(path, first, count, out)),
            many(room, |out| arcway_path_poses(path, first, count, out)),
            strided(input, room, 3, |out, stride| {
                arcway_path_positions_float(path, first, count, origin, out, stride)
            }),
            strided(input, room, 7, |out, stride| {
                arcway_path_poses_float(path, first, count, origin, out, stride)
            }),
        ]
    };
}

pub fn search(input: &Input, source: &Path) {
    let (path, distance) = (input.pointer(source), input.distance(source));
    let near = if input.flag() { source.position(distance).ok() } else { None };
    let point = near.unwrap_or_default() + input.vector();
    let window = Window { distance, radius: input.distance(source) };
    unsafe {
        match input.below(8) {
            0 => {
                let found = [
                    one(|out| arcway_path_nearest(path, input.pointer(&point), out)),
                    one(|out| {
                        arcway_path_nearest_within(path, &point, input.pointer(&window), out)
                    }),
                ];
                for nearest in found.into_iter().flatten() {
                    check_nearest(source, point, distance, nearest);
                }
                one(|out| arcway_path_to_coordinates(path, &point, input.optional(&window), out));
            }
            1 => {
                let points = input.list(5, || input.vector());
                let (first, count) = (input.array(&points), input.count(&points));
                let _ = many(points.len(), |out| arcway_path_nearest_many(path, first, count, out));
            }
            2 => {
                let plane = Plane { point, normal: input.vector() };
                listed(input, |out, capacity, count| {
                    arcway_path_crossings(path, input.pointer(&plane), out, capacity, count)
                });
            }
            3 => {
                let place = PathCoordinates { distance, right: point.x, up: point.y };
                one(|out| arcway_path_to_world(path, input.pointer(&place), out));
                listed(input, |out, room, count| arcway_path_markers(path, out, room, count));
            }
            4 => {
                let length = input.distance(source) * if input.flag() { -1.0 } else { 1.0 };
                one(|out| arcway_path_reach(path, distance, length, out));
            }
            5 => mesh(input, source),
            6 => {
                let up = input.vector();
                one(|out| arcway_path_look_at(path, distance, &point, input.optional(&up), out));
            }
            _ => {
                let (behind, ahead) = (input.distance(source), input.distance(source));
                one(|out| arcway_path_look_along(path, distance, behind, ahead, out));
            }
        }
    }
}

/// The answer is on the path, and no further off than the point at `distance`, which was searched.
fn check_nearest(path: &Path, point: DVec3, distance: f64, nearest: Nearest) {
    assert!((0.0..=path.length()).contains(&nearest.distance), "{nearest:?}");
    if let Ok(rival) = path.position(distance) {
        let slack = 4.0 * path.tolerance() + 1e-6 * (path.length() + nearest.gap);
        assert!(nearest.gap <= rival.distance(point) + slack, "{rival} is nearer than {nearest:?}");
    }
}

fn mesh(input: &Input, path: &Path) {
    let (deviation, spacing) = (input.up_to(0.1 * path.length()), input.distance(path));
    let lines = [(path.length() / deviation).sqrt(), path.length() / spacing];
    let allowed_but_slow = MAX_LINES..MAX_MESH_DISTANCES as f64;
    if !lines.iter().any(|lines| allowed_but_slow.contains(lines)) {
        listed(input, |out, capacity, count| unsafe {
            arcway_path_mesh_distances(path, deviation, spacing, out, capacity, count)
        });
    }
}
