//! Rounded corners, arcs, monotone smoothing, end directions, links and even placing.

use crate::shapes::{closed, polyline, random_rotation, square};
use crate::support::{assert_close, assert_near, between, even, in_cube, points};
use crate::untidy::UNITS;
use arcway::{Axes, CircularArc, DAffine3, DVec3, Path, PathOptions, Pose, Smoothing};
use fastrand::Rng;
use std::f64::consts::{PI, TAU};

fn rounded(corners: &[DVec3], corner_radius: f64, closed: bool) -> Path {
    Path::from_polyline(corners, &PathOptions { corner_radius, closed, ..PathOptions::default() })
        .unwrap()
}

#[test]
fn a_rounded_corner_is_a_circular_arc_with_its_knot_half_way() {
    let path =
        rounded(&points([[0.0, 0.0, 0.0], [0.0, 0.0, 100.0], [100.0, 0.0, 100.0]]), 2.0, false);
    assert_close(path.length(), 196.0 + PI, 1e-6);
    assert_eq!(path.knot_count(), 3);
    assert_close(path.knot_distance(1).unwrap(), 98.0 + PI / 2.0, 1e-6);
    for along in even(PI, 100) {
        let (sine, cosine) = libm::sincos(along / 2.0);
        assert_near(
            path.position(98.0 + along).unwrap(),
            [2.0 - 2.0 * cosine, 0.0, 98.0 + 2.0 * sine],
            1e-6,
        );
    }
    let short = rounded(&points([[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]]), 2.0, false);
    assert_close(short.length(), PI / 2.0, 1e-6);
    assert_eq!(short.position(short.length()), Ok(DVec3::new(1.0, 0.0, 1.0)));
}

#[test]
fn rounded_polylines_have_their_true_length_and_no_corners() {
    let mut random = Rng::with_seed(70);
    for round in 0..90 {
        let (unit, closed) = (UNITS[round % 3], round % 2 == 0);
        let mut corners = vec![DVec3::ZERO];
        for _ in 0..[3, 20, 300][round / 30] {
            corners.push(corners[corners.len() - 1] + in_cube(&mut random, 10.0 * unit));
        }
        let radii: Vec<_> =
            corners.iter().map(|_| between(&mut random, 0.01, 4.0) * unit).collect();
        let options = PathOptions { corner_radii: &radii, closed, ..PathOptions::default() };
        let (path, count) = (Path::from_polyline(&corners, &options).unwrap(), corners.len());
        assert_eq!(path.knot_count(), count);

        let leg = |index: usize| corners[(index + 1) % count] - corners[index % count];
        let angle = |index: usize| match closed || (index > 0 && index < count - 1) {
            true => leg(index + count - 1).angle_between(leg(index)),
            false => 0.0,
        };
        let cut = |index: usize| radii[index % count] * libm::tan(angle(index % count) / 2.0);
        let fit = |index: usize| leg(index).length() / (cut(index) + cut(index + 1));
        let mut length: f64 =
            (0..count - usize::from(!closed)).map(|index| leg(index).length()).sum();
        for index in (0..count).filter(|&index| angle(index) > 0.0) {
            let shrink = fit(index + count - 1).min(fit(index)).min(1.0);
            length += shrink * (radii[index] * angle(index) - 2.0 * cut(index));
            let curvature = path.curvature(path.knot_distance(index).unwrap()).unwrap().length();
            assert_close(curvature * radii[index] * shrink, 1.0, 0.03);
        }
        assert_close(path.length(), length, path.tolerance());
        let knots: Vec<_> = path.knots().collect();
        for knot in &knots[usize::from(!closed)..knots.len() - 1] {
            assert_near(knot.handle_out.normalize(), -knot.handle_in.normalize(), 1e-7);
        }
    }
}

#[test]
fn rounding_leaves_repeats_straight_runs_and_reversals_as_they_are() {
    let corners = points([
        [0.0; 3],
        [0.0; 3],
        [5.0, 0.0, 0.0],
        [9.0, 0.0, 0.0],
        [9.0, 0.0, 0.0],
        [7.0, 0.0, 0.0],
        [7.0, 0.0, 0.0],
    ]);
    let path = rounded(&corners, 1.0, false);
    assert_eq!(
        [0, 1, 2, 3, 4, 5, 6].map(|knot| path.knot_distance(knot).unwrap()),
        [0.0, 0.0, 5.0, 9.0, 9.0, 11.0, 11.0]
    );
    let ring = rounded(&square().knots().map(|knot| knot.position).collect::<Vec<_>>(), 99.0, true);
    assert_close(ring.length(), 10.0 * PI, 1e-6);
    let refusal = |options| Path::from_polyline(&corners, &options).unwrap_err().to_string();
    assert!(
        refusal(PathOptions { corner_radius: -1.0, ..closed() })
            .starts_with("options.corner_radius is -1.0")
    );
    assert!(
        refusal(PathOptions { corner_radii: &[1.0], ..closed() })
            .starts_with("options.corner_radii has 1 items")
    );
}

#[test]
fn arcs_circles_and_helices_are_within_the_tolerance_of_the_truth() {
    let mut random = Rng::with_seed(71);
    for round in 0..120 {
        let radius = libm::pow(10.0, between(&mut random, -2.0, 4.0));
        let radians =
            [TAU, between(&mut random, -3.0, 3.0), between(&mut random, -200.0, 200.0)][round % 3];
        let rise = between(&mut random, -3.0, 3.0) * radius * radians * (round % 2) as f64;
        let (turn, centre) = (random_rotation(&mut random), in_cube(&mut random, 1000.0));
        let arc = CircularArc {
            centre: centre + turn * DVec3::Z * 7.0,
            axis: turn * DVec3::Z * 3.0,
            start: centre + turn * DVec3::X * radius,
            radians,
            rise,
        };
        let (scale, tolerance) = ([1.0, 100.0][round / 60], (round % 5 == 0).then_some(1e-3));
        let transform = Some(DAffine3::from_scale(DVec3::splat(scale)));
        let path = Path::from_arc(
            &arc,
            &PathOptions { closed: round % 6 == 0, transform, tolerance, ..closed() },
        )
        .unwrap();
        let length = libm::hypot(radius * radians, rise) * scale;
        assert_close(path.length(), length, path.tolerance());
        assert_eq!(path.knot_count(), 2 - usize::from(path.is_closed()));
        for share in even(1.0, 997) {
            let (sine, cosine) = libm::sincos(radians * share);
            let truth =
                (centre + turn * DVec3::new(radius * cosine, radius * sine, rise * share)) * scale;
            assert_near(path.position(share * length).unwrap(), truth, path.tolerance());
        }
    }
    let on_axis =
        CircularArc { axis: DVec3::Y, start: DVec3::Y, radians: 1.0, ..CircularArc::default() };
    assert_eq!(
        Path::from_arc(&on_axis, &closed()).unwrap_err().to_string(),
        "start is on the axis, so there is no radius"
    );
    let endless = CircularArc { start: DVec3::X, radians: 1e9, ..on_axis };
    assert!(matches!(
        Path::from_arc(&endless, &closed()).unwrap_err().cause,
        arcway::Cause::TooLarge { .. }
    ));
}

#[test]
fn monotone_smoothing_never_leaves_the_range_of_its_neighbours() {
    let mut random = Rng::with_seed(72);
    for round in 0..100 {
        let mut waypoints =
            points([[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [0.0, 5.0, 25.0], [0.0, 5.0, 45.0]])
                .to_vec();
        for _ in 0..round % 10 {
            let size = libm::pow(10.0, between(&mut random, -2.0, 2.0));
            waypoints.push(waypoints[waypoints.len() - 1] + in_cube(&mut random, size));
        }
        let options = PathOptions {
            smoothing: Smoothing::Monotone,
            alpha: random.f64(),
            closed: round % 4 == 3,
            ..closed()
        };
        let path = Path::from_waypoints(&waypoints, &options).unwrap();
        for (knot, pair) in waypoints.windows(2).enumerate() {
            for t in even(1.0, 40) {
                let point = path.position_at_parameter(knot as f64 + t).unwrap();
                assert_near(point.clamp(pair[0].min(pair[1]), pair[0].max(pair[1])), point, 1e-12);
            }
        }
        // Where it can go on smoothly, it does.
        assert_near(path.forward(20.0 - 1e-7).unwrap(), path.forward(20.0 + 1e-7).unwrap(), 1e-4);
    }
}

#[test]
fn waypoints_start_and_end_in_the_directions_given() {
    let mut random = Rng::with_seed(73);
    for smoothing in
        [Smoothing::CatmullRom, Smoothing::CubicSpline, Smoothing::Midpoints, Smoothing::Monotone]
    {
        for count in 2..8 {
            let waypoints: Vec<_> = (0..count).map(|_| in_cube(&mut random, 20.0)).collect();
            let [start, end] = [(); 2].map(|()| in_cube(&mut random, 3.0));
            let options = PathOptions {
                smoothing,
                start_direction: Some(start),
                end_direction: Some(end),
                ..PathOptions::default()
            };
            let path = Path::from_waypoints(&waypoints, &options).unwrap();
            assert_near(path.forward(0.0).unwrap(), start.normalize(), 1e-9);
            assert_near(path.forward(path.length()).unwrap(), end.normalize(), 1e-9);
            for knot in (1..count - 1).filter(|_| smoothing == Smoothing::CubicSpline) {
                let [before, after] = [-1e-7, 1e-7]
                    .map(|step| path.curvature(path.knot_distance(knot).unwrap() + step).unwrap());
                assert_near(before, after, 1e-3 * after.length());
            }
            let refusal =
                Path::from_waypoints(&waypoints, &PathOptions { closed: true, ..options });
            assert_eq!(
                refusal.unwrap_err().to_string(),
                "options.start_direction needs an open path"
            );
        }
    }
}

#[test]
fn a_link_meets_both_frames_and_rolls_smoothly_between() {
    let mut random = Rng::with_seed(74);
    for axes in [Axes::Unity, Axes::Godot, Axes::Unreal] {
        for _ in 0..30 {
            let ends = [(); 2].map(|()| {
                axes.frame(Pose {
                    position: in_cube(&mut random, 50.0),
                    rotation: random_rotation(&mut random),
                })
            });
            let link = Path::from_link(
                &ends[0],
                &ends[1],
                &PathOptions { axes, ..PathOptions::default() },
            )
            .unwrap();
            for (end, frame) in
                ends.iter().zip([0.0, link.length()].map(|at| link.frame(at).unwrap()))
            {
                assert_eq!(frame.position, end.position);
                assert_near(frame.forward, end.forward, 1e-6);
                assert_near(frame.up, end.up, 1e-6);
            }
            // Up turns no faster than the bend makes it, but for half a turn of roll in all.
            let frames: Vec<_> =
                even(link.length(), 5000).map(|at| link.frame(at).unwrap()).collect();
            for pair in frames.windows(2) {
                let bend = pair[0].forward.distance(pair[1].forward);
                assert!(pair[0].up.distance(pair[1].up) < 1.5 * bend + 0.01, "{pair:?}");
            }
        }
    }
    let [from, to] = [
        polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 1.0]]),
        polyline([[10.0, 0.0, 10.0], [11.0, 0.0, 10.0]]),
    ]
    .map(|path| path.frame(0.0).unwrap());
    assert_close(
        Path::from_link(&from, &to, &PathOptions::default()).unwrap().length(),
        5.0 * PI,
        0.01,
    );
}

#[test]
fn things_are_placed_evenly_fitted_or_not() {
    let line = polyline([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]);
    let spaced = |path: &Path, start, spacing, fitted| {
        path.spaced_distances(start, spacing, fitted).unwrap().collect::<Vec<_>>()
    };
    assert_eq!(spaced(&line, 0.0, 4.5, false), [0.0, 4.5, 9.0]);
    assert_eq!(spaced(&line, 0.0, 4.5, true), [0.0, 5.0, 10.0]);
    assert_eq!(spaced(&line, 1.0, 4.5, true), [1.0, 5.0, 9.0]);
    assert_eq!(spaced(&line, 0.0, 99.0, true), [0.0, 10.0]);
    assert_eq!(spaced(&line, 0.0, 0.1, false).len(), 101);
    assert_eq!(spaced(&square(), 0.0, 10.0, false), [0.0, 10.0, 20.0, 30.0]);
    assert_eq!(spaced(&square(), 15.0, 11.0, false), [15.0, 26.0, 37.0, 8.0]);
    assert_eq!(spaced(&square(), 15.0, 11.0, true), [15.0, 25.0, 35.0, 5.0]);
    assert!(
        line.spaced_distances(0.0, 0.0, true).is_err()
            && line.spaced_distances(0.0, 1e-9, true).is_err()
    );
}
