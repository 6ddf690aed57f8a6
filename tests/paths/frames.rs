//! The orientation rules, the presets and roll, on shapes with known answers.

use crate::shapes::{
    built, closed, hostile, oriented, polyline, random_rotation, saddle, traced, turn_between,
};
use crate::support::{assert_close, assert_near, even, in_cube, oracle, points};
use arcway::{
    Axes, Cause, DAffine3, DQuat, DVec3, Interpolation, Key, Knot, Orientation, Path, PathOptions,
    Placement,
};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// The angle by which keeping a quaternion as `float`s can turn it.
pub const FLOAT_ROUNDING: f64 = 2e-7;

pub const ORIENTATIONS: [Orientation; 5] = [
    Orientation::Level,
    Orientation::Yaw,
    Orientation::Transport,
    Orientation::Aligned,
    Orientation::Free,
];

/// The angle by which a frame on Unity's axes is banked to the right.
fn bank(path: &Path, distance: f64) -> f64 {
    let frame = path.frame(distance).unwrap();
    libm::atan2(-frame.right.y, frame.up.y)
}

#[track_caller]
pub fn assert_orthonormal(path: &Path, distance: f64) {
    let arcway::Frame { forward, up, right, .. } = path.frame(distance).unwrap();
    let errors = [
        forward.length() - 1.0,
        up.length() - 1.0,
        right.length() - 1.0,
        forward.dot(up),
        up.dot(right),
        right.dot(forward),
    ];
    assert!(errors.iter().all(|error| error.abs() < 1e-12), "{errors:?} at {distance}");
}

#[test]
fn each_presets_quaternion_turns_its_engines_axes_onto_the_frame() {
    let (x, y, z) = (DVec3::X, DVec3::Y, DVec3::Z);
    let presets = [
        (Axes::Unity, z, y, x),
        (Axes::Godot, -z, y, x),
        (Axes::Gltf, z, y, -x),
        (Axes::Unreal, x, z, y),
    ];
    for (axes, forward, up, right) in presets {
        let options = PathOptions { axes, ..PathOptions::default() };
        let path = Path::from_waypoints(&saddle(), &options).unwrap();
        for distance in even(path.length(), 50) {
            let (frame, rotation) =
                (path.frame(distance).unwrap(), path.pose(distance).unwrap().rotation);
            assert_near(frame.forward, path.forward(distance).unwrap(), 1e-4);
            for (axis, direction) in
                [(forward, frame.forward), (up, frame.up), (right, frame.right)]
            {
                assert_near(rotation * axis, direction, 1e-12);
            }
        }
        let right_turn =
            Path::from_quadratics(&[DVec3::ZERO, forward, forward + right], &options).unwrap();
        let banked = right_turn
            .with_roll(
                &[Key { at: 0.0, value: FRAC_PI_2 }],
                Interpolation::Linear,
                Placement::Distance,
            )
            .unwrap();
        for distance in even(right_turn.length(), 10) {
            let frame = right_turn.frame(distance).unwrap();
            assert_near(frame.up, up, 1e-4);
            assert_near(frame.right, right_turn.curvature(distance).unwrap().normalize(), 1e-4);
            assert_near(banked.frame(distance).unwrap().up, frame.right, FLOAT_ROUNDING);
        }
    }
}

#[test]
fn in_2d_up_is_forward_turned_a_quarter_in_the_plane() {
    let drawing: Vec<_> = saddle().into_iter().map(|point| point.with_z(0.0)).collect();
    for (axes, up) in [(Axes::PlaneYUp, DVec3::Y), (Axes::PlaneYDown, -DVec3::Y)] {
        let path = Path::from_waypoints(&drawing, &PathOptions { axes, ..closed() }).unwrap();
        for path in [path.reversed().unwrap(), path] {
            for distance in even(path.length(), 200) {
                let (frame, rotation) =
                    (path.frame(distance).unwrap(), path.pose(distance).unwrap().rotation);
                assert_near(frame.forward, path.forward(distance).unwrap(), 1e-4);
                assert_near(frame.up, DVec3::Z.cross(frame.forward) * up.y, 1e-12);
                assert_near(rotation * DVec3::X, frame.forward, 1e-12);
                assert_near(rotation * up, frame.up, 1e-12);
            }
        }
    }
}

#[test]
fn a_line_straight_up_has_one_frame() {
    for orientation in [Orientation::Level, Orientation::Yaw, Orientation::Transport] {
        let path =
            Path::from_polyline(&[DVec3::ZERO, DVec3::Y, DVec3::Y * 50.0], &oriented(orientation))
                .unwrap();
        for distance in even(50.0, 100) {
            assert_orthonormal(&path, distance);
            assert!(
                turn_between(
                    path.pose(distance).unwrap().rotation,
                    path.pose(0.0).unwrap().rotation
                ) < 1e-12
            );
        }
    }
}

#[test]
fn up_points_at_the_centre_all_round_a_loop() {
    let centre = DVec3::Y * 5.0;
    let circle = traced(1, 16, |_, sin, cos| {
        (centre + DVec3::new(sin, -cos, 0.0) * 5.0, DVec3::new(cos, sin, 0.0) * 5.0)
    });
    let flat = |x: f64| [Knot { position: DVec3::X * x, ..Knot::default() }];
    let ride = Path::from_knots(
        &[&flat(-10.0), &circle[..], &flat(10.0)].concat(),
        &PathOptions::default(),
    )
    .unwrap();
    for distance in even(ride.length(), 1000) {
        let frame = ride.frame(distance).unwrap();
        let in_loop = distance > 10.0 && distance < ride.length() - 10.0;
        assert_near(
            frame.up,
            if in_loop { (centre - frame.position).normalize() } else { DVec3::Y },
            2e-4,
        );
    }
    // Closed, and started anywhere round it.
    for start in 0..16 {
        let knots = [&circle[start..16], &circle[..start]].concat();
        let wheel = Path::from_knots(&knots, &closed()).unwrap();
        for frame in even(wheel.length(), 200).map(|distance| wheel.frame(distance).unwrap()) {
            assert_near(frame.up, (centre - frame.position).normalize(), 2e-4);
        }
    }
}

#[test]
fn a_helix_stays_flat_when_level_and_rolls_when_transported() {
    let (slope, turns) = (libm::tan(10.0_f64.to_radians()), 10);
    let knots = traced(turns, 64, |angle, sin, cos| {
        (DVec3::new(cos, angle * slope, sin) * 8.0, DVec3::new(-sin, slope, cos) * 8.0)
    });
    let [level, carried] = [Orientation::Level, Orientation::Transport]
        .map(|rule| Path::from_knots(&knots, &oriented(rule)).unwrap());
    for share in even(1.0, 777) {
        assert_close(bank(&level, share * level.length()), 0.0, 1e-4);
        let expected = share * turns as f64 * TAU * libm::sin(10.0_f64.to_radians());
        assert_close(
            libm::remainder(bank(&carried, share * level.length()) + expected, TAU),
            0.0,
            1e-4,
        );
    }
}

#[test]
fn transport_matches_many_small_turns() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..30 {
        let controls: Vec<_> = (0..10).map(|_| in_cube(&mut random, 50.0)).collect();
        let (cubics, start_up) = (oracle::cubics(&controls), in_cube(&mut random, 1.0));
        let path = built(
            &cubics,
            PathOptions { start_up: Some(start_up), ..oriented(Orientation::Transport) },
        );
        let mut forward = oracle::velocity(cubics[0], 0.0).normalize();
        let mut up = start_up.reject_from(forward).normalize();
        for (index, &cubic) in cubics.iter().enumerate() {
            for (step, t) in even(1.0, 10_000).enumerate() {
                let next = oracle::velocity(cubic, t).normalize();
                up -= (forward + next) * up.dot(next) / (1.0 + forward.dot(next));
                forward = next;
                if step % 100 == 50 {
                    assert_near(
                        path.frame(path.distance_at_parameter(index as f64 + t).unwrap())
                            .unwrap()
                            .up,
                        up,
                        1e-4,
                    );
                }
            }
        }
    }
}

#[test]
fn a_closed_path_meets_itself_in_every_orientation() {
    let mut random = fastrand::Rng::with_seed(7);
    let rotations: Vec<_> = (0..6).map(|_| random_rotation(&mut random)).collect();
    for orientation in ORIENTATIONS {
        let path = Path::from_waypoints(
            &saddle(),
            &PathOptions { orientation, rotations: &rotations, ..closed() },
        )
        .unwrap();
        let keys = [Key { at: 1.0, value: 0.3 }, Key { at: 4.0, value: 6.0 }];
        for path in [path.with_roll(&keys, Interpolation::Smooth, Placement::Knot).unwrap(), path] {
            let [start, almost, end] = [0.0, path.length() - 1e-7, path.length()]
                .map(|distance| path.pose(distance).unwrap().rotation);
            assert!(
                turn_between(start, end) < 1e-12
                    && turn_between(almost, end) < 1e-6
                    && almost.dot(end) > 0.0,
                "{orientation:?}"
            );
        }
    }
}

#[test]
fn aligned_and_free_meet_their_keys() {
    let mut random = fastrand::Rng::with_seed(8);
    let rotations: Vec<_> = (0..6).map(|_| random_rotation(&mut random)).collect();
    let turn = DQuat::from_rotation_z(0.7);
    let build = |rule| {
        let options = PathOptions {
            rotations: &rotations,
            transform: Some(DAffine3::from_quat(turn)),
            ..oriented(rule)
        };
        Path::from_waypoints(&saddle(), &options).unwrap()
    };
    let (aligned, free) = (build(Orientation::Aligned), build(Orientation::Free));
    for (knot, rotation) in rotations.iter().map(|&rotation| turn * rotation).enumerate() {
        let distance = aligned.knot_distance(knot).unwrap();
        let up = (rotation * DVec3::Y).reject_from(aligned.forward(distance).unwrap()).normalize();
        assert_near(aligned.frame(distance).unwrap().up, up, FLOAT_ROUNDING);
        assert_near(aligned.frame((distance - 1e-7).max(0.0)).unwrap().up, up, 1e-6);
        assert!(turn_between(free.pose(distance).unwrap().rotation, rotation) < FLOAT_ROUNDING);
    }
}

#[test]
fn a_rotation_and_its_negative_do_not_spin() {
    let rotation = DQuat::from_scaled_axis(DVec3::new(0.3, 1.0, 0.2));
    for orientation in [Orientation::Aligned, Orientation::Free] {
        let options =
            PathOptions { rotations: &[rotation, -rotation, rotation], ..oriented(orientation) };
        let path =
            Path::from_waypoints(&[DVec3::ZERO, DVec3::X, DVec3::X * 3.0], &options).unwrap();
        assert!(even(3.0, 60).all(|distance| {
            path.pose(distance).unwrap().rotation.dot(path.pose(0.0).unwrap().rotation)
                > 1.0 - 1e-12
        }));
    }
}

#[test]
fn roll_keys_may_be_several_turns_apart() {
    let keys = [Key { at: 0.0, value: 0.0 }, Key { at: 10.0, value: 4.0 * PI }];
    let path = polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]])
        .with_roll(&keys, Interpolation::Linear, Placement::Distance)
        .unwrap();
    for distance in even(10.0, 333) {
        assert_close(libm::remainder(bank(&path, distance) - 0.4 * PI * distance, TAU), 0.0, 1e-6);
    }
}

#[test]
fn level_then_straight_up_then_back_is_upright_on_both_legs() {
    let corners = points([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0], [0.0, 10.0, 0.0]]);
    let rounded = PathOptions { smoothing: arcway::Smoothing::Midpoints, ..PathOptions::default() };
    let square = Path::from_polyline(&corners, &PathOptions::default()).unwrap();
    for path in [&square, &Path::from_waypoints(&corners, &rounded).unwrap()] {
        for distance in [0.0, 4.0, path.length() - 4.0, path.length()] {
            assert_near(path.frame(distance).unwrap().up, DVec3::Y, 1e-4);
        }
    }
    // The half turn is spread evenly up the vertical leg.
    for share in even(0.99, 9) {
        assert_close(square.frame(10.0 + 10.0 * share).unwrap().up.x, -libm::cos(PI * share), 1e-4);
    }
}

#[test]
fn doubling_back_on_a_steep_ramp_stays_upright_despite_rounding() {
    let mut random = fastrand::Rng::with_seed(19);
    let ramp = DVec3::new(0.3, 0.9, 0.1);
    for orientation in [Orientation::Level, Orientation::Transport] {
        for _ in 0..100 {
            let noisy = [0.0, 5.0, 9.0, 10.0, 9.5, 5.0, 0.0]
                .map(|along| ramp * along + in_cube(&mut random, 1e-5));
            let waypoints =
                [&[DVec3::new(-9.0, 0.0, -3.0)], &noisy[..], &[DVec3::new(-9.0, 0.0, -3.0)]]
                    .concat();
            let path = Path::from_waypoints(&waypoints, &oriented(orientation)).unwrap();
            let [rising, falling] =
                [2, 6].map(|knot| path.frame(path.knot_distance(knot).unwrap()).unwrap().up);
            assert!(rising.y > 0.3 && rising.distance(falling) < 0.01, "{rising} and {falling}");
        }
    }
}

#[test]
fn a_steep_start_is_carried_from_the_level_track_after_it() {
    let path = polyline([[0.0, 0.0, 0.0], [0.0, 10.0, 0.0], [10.0, 10.0, 0.0], [10.0, 0.0, 0.0]]);
    for (distance, up) in
        [(0.0, -DVec3::X), (9.0, -DVec3::X), (15.0, DVec3::Y), (21.0, DVec3::X), (30.0, DVec3::X)]
    {
        assert_near(path.frame(distance).unwrap().up, up, 1e-9);
    }
}

#[test]
fn hostile_curves_have_sound_frames_that_follow_their_rule() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..200 {
        let cubics = hostile(&mut random);
        let knots = cubics.len() + 1;
        let rotations: Vec<_> = (0..knots).map(|_| random_rotation(&mut random)).collect();
        for orientation in ORIENTATIONS {
            let path = built(
                &cubics,
                PathOptions {
                    rotations: &rotations,
                    closed: round % 4 == 0,
                    ..oriented(orientation)
                },
            );
            for parameter in even(cubics.len() as f64, 40 * cubics.len()) {
                let distance = path.distance_at_parameter(parameter).unwrap();
                assert_orthonormal(&path, distance);
                let (frame, forward) =
                    (path.frame(distance).unwrap(), path.forward(distance).unwrap());

                // Nothing is promised beside a corner or cusp, or at a radius under 10,000 tolerances.
                let nearby = [-1e-3, 1e-3].map(|step| (distance + step).clamp(0.0, path.length()));
                let turns = nearby
                    .iter()
                    .any(|&other| path.forward(other).unwrap().distance(forward) > 0.1);
                let stops =
                    path.parameter(nearby[1]).unwrap() - path.parameter(nearby[0]).unwrap() > 0.05;
                if turns || stops || path.curvature(distance).unwrap().length() > 100.0 {
                    continue;
                }
                let flat = forward.with_y(0.0);
                // A segment that ends nearly above its start is a lift wherever it is steep.
                let [start, .., end] = cubics[(parameter as usize).min(cubics.len() - 1)];
                let is_lift = (end - start).normalize_or_zero().y.abs() > 0.989;
                let error = match orientation {
                    Orientation::Yaw if flat.length() > if is_lift { 0.51 } else { 0.2 } => {
                        frame.forward.distance(flat.normalize())
                    }
                    Orientation::Yaw | Orientation::Free => 0.0,
                    Orientation::Level if flat.length() > 0.51 => {
                        frame.forward.distance(forward).max(frame.right.y.abs())
                    }
                    _ => frame.forward.distance(forward),
                };
                assert!(
                    error <= 1e-4,
                    "{orientation:?} is {error} off at {parameter} on {cubics:?}"
                );
            }
        }
    }
}

#[test]
fn missing_frames_and_keys_are_errors() {
    let bare = Path::from_waypoints(&saddle(), &oriented(Orientation::None)).unwrap();
    assert_eq!(bare.frame(0.0).unwrap_err().cause, Cause::NoFrames);
    let refusal = |options| Path::from_waypoints(&saddle(), &options).unwrap_err().to_string();
    assert_eq!(
        refusal(oriented(Orientation::Free)),
        "options.rotations has 0 items, but needs one for each knot"
    );
    let ups = [DVec3::Y, DVec3::Y, DVec3::ZERO, DVec3::Y, DVec3::Y, DVec3::Y];
    assert!(
        refusal(PathOptions { ups: &ups, ..oriented(Orientation::Aligned) })
            .starts_with("options.ups[2] is zero")
    );
}

#[test]
fn the_total_roll_is_limited_and_so_is_its_memory() {
    let line = polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 1000.0]]);
    let zigzag = |count: u32, size: f64, interpolation| {
        let key = |index| Key {
            at: 1000.0 * f64::from(index) / f64::from(count),
            value: size * f64::from(index % 2),
        };
        line.with_roll(&(0..count).map(key).collect::<Vec<_>>(), interpolation, Placement::Distance)
    };
    let refusal = zigzag(100, 1e4, Interpolation::Linear).unwrap_err();
    assert_eq!(refusal.to_string(), "keys needs 990000 radians of roll, past the limit of 30314");
    assert!(zigzag(4, 1e4, Interpolation::Smooth).unwrap().memory() < 16_000_000);
    // Jumps cost nothing, and a long track may bank at every key.
    assert!(zigzag(100, 1e4, Interpolation::Stepped).unwrap().memory() < 30_000);
    zigzag(50_000, 1.0, Interpolation::Linear).unwrap();
}
