//! Which way up and which way round things are, on untidy data.

use crate::shapes::{closed, oriented, turn_between};
use crate::support::{assert_close, assert_near, between, even, in_cube, points, real};
use crate::untidy::{Untidy, heading, legs};
use arcway::{Axes, DVec3, Frame, Orientation, Path, PathOptions, Smoothing};
use fastrand::Rng;
use std::f64::consts::{PI, TAU};

const NOISES: [f64; 3] = [0.0, 0.002, 0.02];

/// As a polyline, and under each smoothing.
fn each_curve(points: &[DVec3], options: PathOptions) -> impl Iterator<Item = Path> {
    let smoothed = [Smoothing::CatmullRom, Smoothing::CubicSpline, Smoothing::Midpoints]
        .map(|smoothing| Path::from_waypoints(points, &PathOptions { smoothing, ..options }));
    smoothed.into_iter().chain([Path::from_polyline(points, &options)]).map(Result::unwrap)
}

fn frame_at(path: &Path, parameter: f64) -> Frame {
    path.frame(path.distance_at_parameter(parameter).unwrap()).unwrap()
}

/// The frame half way along each segment.
fn middles(path: &Path) -> impl Iterator<Item = Frame> {
    (1..path.knot_count()).map(|knot| frame_at(path, knot as f64 - 0.5))
}

/// A level run, a vertical loop that drifts sideways, and another run; and each point's true up.
fn looping(random: &mut Rng) -> (Vec<DVec3>, Vec<DVec3>) {
    let (radius, steps) = (between(random, 2.0, 30.0), [12, 16, 50, 200, 700][random.usize(..5)]);
    let (ahead, drift) = (heading(between(random, 0.0, TAU)), between(random, 0.0, 0.15) * radius);
    let (side, spacing) = (DVec3::Y.cross(ahead) * drift, TAU * radius / f64::from(steps));
    let place = |step: i32| {
        let inside = step.clamp(0, steps);
        let angle = TAU * f64::from(inside) / f64::from(steps);
        let up = DVec3::Y * libm::cos(angle) - ahead * libm::sin(angle);
        ((DVec3::Y - up) * radius + side * angle + ahead * spacing * f64::from(step - inside), up)
    };
    (-5..=steps + 5).map(place).unzip()
}

#[test]
fn loops_are_ridden_on_the_inside() {
    let mut random = Rng::with_seed(30);
    for _ in 0..12 {
        let (points, ups) = looping(&mut random);
        for untidy in Untidy::all(&NOISES, &mut random) {
            for path in each_curve(&untidy.points(&points, &mut random), PathOptions::default()) {
                for (index, frame) in middles(&path).enumerate() {
                    let up = (ups[index] + ups[index + 1]).normalize();
                    assert!(frame.up.dot(up) > 0.9, "{untidy:?}: {frame:?} of {}", points.len());
                }
            }
        }
    }
}

#[test]
fn a_point_repeated_but_for_rounding_does_not_roll_a_loop() {
    let mut random = Rng::with_seed(31);
    for _ in 0..150 {
        let (mut points, mut ups) = looping(&mut random);
        let index = random.usize(5..points.len() - 5);
        points.insert(index, points[index] + in_cube(&mut random, 3e-5));
        ups.insert(index, ups[index]);
        let paths = [Path::from_waypoints, Path::from_polyline]
            .map(|build| build(&points, &PathOptions::default()));
        for path in paths.map(Result::unwrap) {
            for (segment, frame) in middles(&path).enumerate().filter(|middle| middle.0 != index) {
                assert!(
                    frame.up.dot(ups[segment]) > 0.85,
                    "{segment}, repeated at {index} of {}",
                    points.len()
                );
            }
        }
    }
}

#[test]
fn a_recorded_drive_with_stops_is_upright() {
    let mut random = Rng::with_seed(32);
    for _ in 0..10 {
        let (spacing, mut angle) =
            (between(&mut random, 0.5, 20.0), between(&mut random, 0.0, TAU));
        let (mut points, mut moving, mut at) = (Vec::new(), Vec::new(), DVec3::ZERO);
        let scatter = spacing * libm::pow(10.0, between(&mut random, -5.0, -1.7));
        for index in 0..200 {
            moving.push(index % 40 < 30);
            if moving[index] {
                angle += between(&mut random, -0.05, 0.05);
                at += heading(angle) * spacing;
            }
            points.push(at + in_cube(&mut random, scatter));
        }
        for untidy in Untidy::all(&[0.0], &mut random) {
            let points = untidy.points(&points, &mut random);
            for orientation in [Orientation::Level, Orientation::Transport] {
                for path in [Path::from_waypoints, Path::from_polyline]
                    .map(|build| build(&points, &oriented(orientation)).unwrap())
                {
                    for (index, frame) in middles(&path).enumerate() {
                        // Inside a stop the tangent points anywhere, but level track is still upright.
                        let is_level =
                            orientation == Orientation::Level && frame.forward.y.abs() < 0.86;
                        let least = if moving[index + 1] {
                            0.95
                        } else if is_level {
                            0.0
                        } else {
                            -1.1
                        };
                        assert!(
                            frame.up.y > least,
                            "{orientation:?} at {index}, {scatter} in {spacing}: {frame:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn floors_between_ladders_and_spiral_stairs_are_upright() {
    let mut random = Rng::with_seed(33);
    for round in 0..24 {
        let (height, ahead) =
            (between(&mut random, 1.0, 10.0), heading(between(&mut random, 0.0, TAU)));
        let (up, side) = (DVec3::Y * height, DVec3::Y.cross(ahead));
        let floor = height * between(&mut random, 6.0, 30.0);
        let corners = match round % 3 {
            // Back over the way it came, and down.
            0 => vec![
                -ahead * floor,
                DVec3::ZERO,
                up,
                up - ahead * floor,
                -ahead * floor + up * 0.1,
                up * 0.1,
            ],
            // A floor that is short, but turns round.
            1 => [
                -ahead,
                DVec3::ZERO,
                DVec3::Y,
                DVec3::Y - ahead,
                DVec3::Y - ahead + side,
                DVec3::Y + side,
                side,
                side - ahead,
            ]
            .map(|corner| corner * height)
            .into(),
            // Turns and a half of steep stairs, each way.
            _ => {
                let stairs = (0..=24)
                    .map(|step| heading(TAU * f64::from(step) / 16.0) + DVec3::Y * f64::from(step));
                let climb: Vec<_> =
                    [DVec3::new(-9.0, 0.0, 1.0)].into_iter().chain(stairs).collect();
                let descent = climb.iter().rev().map(|point| point.with_x(-20.0 - point.x));
                climb.iter().copied().chain(descent).map(|point| point * height).collect()
            }
        };
        for untidy in Untidy::all(&NOISES, &mut random) {
            let points =
                untidy.points(&legs(&corners, height * [0.25, 99.0][round % 2]), &mut random);
            for path in [Path::from_waypoints, Path::from_polyline]
                .map(|build| build(&points, &PathOptions::default()).unwrap())
            {
                for frame in middles(&path).filter(|frame| frame.forward.y.abs() < 0.5) {
                    assert!(frame.up.y > 0.8, "round {round}, {untidy:?}: {frame:?}");
                }
            }
        }
    }
}

#[test]
fn going_there_and_back_does_not_turn_anything_over() {
    let mut random = Rng::with_seed(34);
    for _ in 0..20 {
        let ahead = heading(between(&mut random, 0.0, TAU));
        let pitch = between(&mut random, 0.0, 1.4);
        let slope = ahead * libm::cos(pitch) + DVec3::Y * libm::sin(pitch);
        let corners = [-ahead * 5.0, DVec3::ZERO, slope * 8.0, DVec3::ZERO, -ahead * 5.0];
        let up = DVec3::Y.reject_from(slope).normalize();
        for untidy in Untidy::all(&NOISES, &mut random) {
            let points = untidy.points(&legs(&corners, 1.0), &mut random);
            for orientation in [Orientation::Level, Orientation::Transport] {
                for path in each_curve(&points, oriented(orientation)) {
                    for frame in middles(&path).skip(7).take(12) {
                        assert!(
                            frame.up.dot(up) > 0.9,
                            "{orientation:?} at {pitch}, {untidy:?}: {frame:?}"
                        );
                    }
                }
            }
        }
    }
}

/// The heading's whole turn between two distances, its net turn, and its largest in one step.
fn turning(path: &Path, from: f64, to: f64) -> [f64; 3] {
    let forwards: Vec<_> =
        even(to - from, 500).map(|along| path.frame(from + along).unwrap().forward).collect();
    let steps =
        forwards.windows(2).map(|pair| libm::atan2(pair[0].cross(pair[1]).y, pair[0].dot(pair[1])));
    steps.fold([0.0; 3], |[whole, net, most], step| {
        [whole + step.abs(), net + step, most.max(step.abs())]
    })
}

#[test]
fn yaw_turns_the_short_way_smoothly_up_a_lift() {
    let mut random = Rng::with_seed(35);
    for round in 0..30 {
        let (start, turn) = (
            between(&mut random, 0.0, TAU),
            [0.0, PI / 2.0, between(&mut random, -2.8, 2.8)][round % 3],
        );
        let (stops, rise) =
            (random.usize(1..30), between(&mut random, 3.0, 8.0) * [1.0, -1.0][round % 2]);
        let top = DVec3::Y * rise * stops as f64;
        let mut points = vec![heading(start) * -20.0, heading(start) * -10.0];
        points.extend(legs(&[DVec3::ZERO, top], rise.abs()));
        points.extend([10.0, 20.0].map(|along| top + heading(start + turn) * along));
        for untidy in Untidy::all(&NOISES, &mut random) {
            for path in each_curve(&untidy.points(&points, &mut random), oriented(Orientation::Yaw))
            {
                let [from, to] =
                    [0.5, stops as f64 + 3.5].map(|knot| path.distance_at_parameter(knot).unwrap());
                let [whole, net, most] = turning(&path, from, to);
                let context =
                    format!("{stops} stops, turn {turn}, {untidy:?}: {whole}, {net}, {most}");
                assert!(
                    (net - turn).abs() < 0.3 && most < 0.3 && whole < 2.0 * turn.abs() + 0.8,
                    "{context}"
                );
                assert_near(path.frame(path.length() / 2.0).unwrap().up, DVec3::Y, 1e-9);
            }
        }
    }
}

#[test]
fn yaw_eases_across_a_vertical_leg_and_holds_at_the_ends() {
    let corners = points([
        [0.0, -5.0, 0.0],
        [0.0, 0.0, 0.0],
        [4.0, 3.0, 0.0],
        [4.0, 8.0, 1e-7],
        [4.0, 8.0, 5.0],
    ]);
    let path = Path::from_polyline(&corners, &oriented(Orientation::Yaw)).unwrap();
    for distance in even(20.0, 80) {
        let share = ((distance - 10.0) / 5.0).clamp(0.0, 1.0);
        let expected = heading(PI / 2.0 * (1.0 - share * share * (3.0 - 2.0 * share)));
        assert_near(path.frame(distance).unwrap().forward, expected, 1e-4);
    }
}

#[test]
fn yaw_in_2d_stays_in_the_plane_up_a_lift() {
    for exit in [1.0, -1.0] {
        let corners = points([
            [-10.0, 0.0, 0.0],
            [0.0, 0.0, 0.0],
            [0.0, 20.0, 0.0],
            [10.0 * exit, 20.0, 0.0],
        ]);
        let options = PathOptions { axes: Axes::PlaneYUp, ..oriented(Orientation::Yaw) };
        for path in each_curve(&legs(&corners, 5.0), options) {
            let frames: Vec<_> =
                even(path.length(), 400).map(|at| path.frame(at).unwrap()).collect();
            assert!(
                frames
                    .iter()
                    .all(|frame| frame.forward.x.abs() > 1.0 - 1e-9 && frame.up.y > 1.0 - 1e-9)
            );
            let flips = frames.windows(2).filter(|pair| pair[0].forward.dot(pair[1].forward) < 0.0);
            assert_eq!(flips.count(), usize::from(exit < 0.0));
            assert!(path.reversed().unwrap().frame(1.0).unwrap().up.y > 0.99);
        }
    }
}

#[test]
fn yaw_turns_with_a_steep_spiral() {
    let mut random = Rng::with_seed(36);
    for (pitch, noise) in
        [(65.0, 0.02), (75.0, 0.02), (80.0, 0.01), (84.0, 0.005), (88.0, 0.001), (89.5, 0.0)]
    {
        for steps in [6, 16, 40] {
            let place = |step: i32| {
                let angle = TAU * f64::from(step) / f64::from(steps);
                2.0 * (heading(angle) + DVec3::Y * angle * libm::tan(f64::to_radians(pitch)))
            };
            let points: Vec<_> = (0..=3 * steps).map(place).collect();
            for untidy in Untidy::all(&[0.0, noise], &mut random) {
                let path = Path::from_waypoints(
                    &untidy.points(&points, &mut random),
                    &oriented(Orientation::Yaw),
                )
                .unwrap();
                let [_, net, _] = turning(&path, path.length() / 6.0, path.length() * 5.0 / 6.0);
                assert!((net - 2.0 * TAU).abs() < 0.7, "{net} at {pitch} by {steps}, {untidy:?}");
            }
        }
    }
}

#[test]
fn a_vertical_start_is_upright_where_it_levels_out() {
    let mut random = Rng::with_seed(37);
    for round in 0..16 {
        let top = DVec3::Y * between(&mut random, 4.0, 30.0) * [1.0, -1.0][round % 2];
        let corners = [DVec3::ZERO, top, top + heading(between(&mut random, 0.0, TAU)) * 30.0];
        for untidy in Untidy::all(&NOISES, &mut random) {
            let points = untidy.points(&legs(&corners, [2.0, 7.0][round / 8]), &mut random);
            let ups = vec![DVec3::Y; points.len()];
            let start_up = (round % 4 == 0).then_some(DVec3::Y);
            for orientation in [Orientation::Transport, Orientation::Aligned] {
                for path in each_curve(
                    &points,
                    PathOptions { ups: &ups, start_up, ..oriented(orientation) },
                ) {
                    let up = middles(&path).last().unwrap().up;
                    assert!(up.y > 0.97, "{orientation:?}, {untidy:?}: {up}");
                }
            }
            // Nor does it spin on the way.
            let path = Path::from_polyline(
                &points,
                &PathOptions { ups: &ups, ..oriented(Orientation::Aligned) },
            )
            .unwrap();
            let back = (corners[1] - corners[2]).normalize() * top.y.signum();
            assert!(path.frame(0.0).unwrap().up.dot(back) > 0.97, "{untidy:?}");
        }
    }
}

#[test]
fn a_circle_worked_out_in_float_closes_on_its_first_point() {
    let mut random = Rng::with_seed(38);
    for round in 0..600 {
        let (steps, radius) = (random.usize(3..400), libm::powf(10.0, random.f32() * 4.0 - 0.5));
        let (centre, start) = (
            in_cube(&mut random, f64::from(radius) * 50.0).as_vec3() * (round % 2) as f32,
            random.f32() * 6.3,
        );
        let (step, mut summed) = (std::f32::consts::TAU / steps as f32, start);
        let point = |index| {
            let angle = if round % 3 == 0 { summed } else { start + step * index as f32 };
            summed += step;
            (centre + glam::Vec3::new(libm::cosf(angle), 0.0, libm::sinf(angle)) * radius)
                .as_dvec3()
        };
        let mut points: Vec<_> = (0..=steps).map(point).collect();
        for path in each_curve(&points, closed()) {
            assert_eq!(path.knot_count(), steps, "round {round}: {radius} round {centre}");
        }
        // A last point that is merely near is still a knot.
        points[steps] = points[0].lerp(points[steps - 1], 0.05);
        assert_eq!(Path::from_waypoints(&points, &closed()).unwrap().knot_count(), steps + 1);
    }
}

#[test]
fn a_handle_that_is_zero_but_for_float_rounding_has_no_direction() {
    let mut random = Rng::with_seed(39);
    for untidy in
        (0..20).flat_map(|_| Untidy::all(&[0.0], &mut random)).filter(|untidy| untidy.floats)
    {
        let mut controls = points([[0.0; 3], [0.0; 3], [0.0, 0.0, 4.0], [4.0, 0.0, 4.0]])
            .map(|point| untidy.point(point));
        controls[1].y = f64::from((controls[1].y as f32).next_up());
        let path = Path::from_cubics(&controls, &PathOptions::default()).unwrap();
        assert_near(path.forward(0.0).unwrap(), DVec3::Z, 1e-4);
        assert_near(path.frame(0.0).unwrap().up, DVec3::Y, 1e-4);
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn real_paths_keep_their_frames() {
    let mut random = Rng::with_seed(40);
    for real in real::paths() {
        let axes = if real.flat { Axes::PlaneYUp } else { Axes::Unity };
        // Authored curves are only rounded, and are also walked as a recorder would.
        let authored = real.path();
        let walked = match real.waypoints.is_empty() {
            true => even(authored.length(), 200)
                .take(201 - usize::from(real.closed))
                .map(|at| authored.position(at).unwrap())
                .collect(),
            false => real.waypoints.clone(),
        };
        for orientation in [Orientation::Level, Orientation::Yaw, Orientation::Transport] {
            let options = PathOptions { axes, closed: real.closed, ..oriented(orientation) };
            let clean = Path::from_waypoints(&walked, &options).unwrap();
            for untidy in Untidy::all(&NOISES, &mut random) {
                let mut points = untidy.points(&walked, &mut random);
                if real.flat {
                    points.iter_mut().for_each(|point| point.z = 0.0);
                }
                let path = Path::from_waypoints(&points, &options).unwrap();
                assert_eq!(path.knot_count(), clean.knot_count(), "{}", real.name);
                for (index, (frame, expected)) in middles(&path).zip(middles(&clean)).enumerate() {
                    // Where a recording comes to a stop, rounding swamps the points' spacing.
                    let hop = clean.knot_distance(index + 1).unwrap()
                        - clean.knot_distance(index).unwrap();
                    let is_lost = hop < 0.01 * clean.length() / walked.len() as f64;
                    assert!(
                        is_lost || frame.up.dot(expected.up) > 0.8,
                        "{} {orientation:?} at {index}, {untidy:?}: {frame:?} {expected:?}",
                        real.name
                    );
                }
                if untidy.noise == 0.0 && !real.segments.is_empty() {
                    let controls = crate::support::oracle::controls(&real.segments);
                    let rounded =
                        Path::from_cubics(&untidy.points(&controls, &mut random), &options)
                            .unwrap();
                    let exact = real.build(options);
                    assert_eq!(rounded.knot_count(), exact.knot_count(), "{}", real.name);
                    for (index, (frame, expected)) in
                        middles(&rounded).zip(middles(&exact)).enumerate()
                    {
                        let [a, b] = [frame, expected].map(|frame| axes.pose(frame).rotation);
                        assert!(
                            turn_between(a, b) < 0.01,
                            "{} {orientation:?} at {index}, {untidy:?}",
                            real.name
                        );
                    }
                    assert_close(
                        rounded.length() / untidy.unit,
                        exact.length(),
                        1e-3 * exact.length(),
                    );
                }
            }
        }
    }
}
