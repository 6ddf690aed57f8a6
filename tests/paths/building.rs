//! Each way of building, the awkward data that editors produce, and what is refused.

use crate::shapes::{closed, cubic, polyline, saddle, square};
use crate::support::{assert_close, assert_near, even, in_cube, oracle, points, tracks};
use arcway::{Cause, DAffine3, DVec3, Knot, MAX_SEGMENTS, Path, PathOptions, Smoothing};

const SMOOTHINGS: [Smoothing; 3] =
    [Smoothing::CatmullRom, Smoothing::CubicSpline, Smoothing::Midpoints];

fn smoothed(waypoints: &[DVec3], smoothing: Smoothing, closed: bool) -> Path {
    Path::from_waypoints(waypoints, &PathOptions { smoothing, closed, ..PathOptions::default() })
        .unwrap()
}

#[track_caller]
fn assert_runs_along_x(path: &Path, length: f64) {
    assert_close(path.length(), length, 1e-9);
    for distance in even(length, 500).chain([0.0005, 0.001, 0.0015]) {
        assert_near(path.position(distance).unwrap(), [distance, 0.0, 0.0], 1e-6);
        assert_near(path.forward(distance).unwrap(), DVec3::X, 1e-12);
    }
}

#[test]
fn a_repeated_waypoint_keeps_its_knot() {
    let waypoints = points([[0.0, 0.0, 0.0], [5.0, 0.0, 0.0], [5.0, 0.0, 0.0], [10.0, 0.0, 0.0]]);
    for smoothing in SMOOTHINGS {
        let path = smoothed(&waypoints, smoothing, false);
        assert_runs_along_x(&path, 10.0);
        assert_eq!(path.knot_count(), 4);
        for (knot, waypoint) in waypoints.iter().enumerate() {
            assert_close(path.knot_distance(knot).unwrap(), waypoint.x, 1e-9);
        }
    }
}

#[test]
fn repeats_at_both_ends_change_nothing_else() {
    let waypoints = [0.0, 0.0, 0.0, 4.0, 10.0, 10.0].map(|x| DVec3::X * x);
    for smoothing in SMOOTHINGS {
        let path = smoothed(&waypoints, smoothing, false);
        assert_runs_along_x(&path, 10.0);
        assert_eq!(
            (path.knot_count(), path.knot_distance(2), path.knot_distance(4)),
            (6, Ok(0.0), Ok(path.length()))
        );
    }
}

#[test]
fn two_waypoints_make_a_straight_line() {
    for smoothing in SMOOTHINGS {
        assert_runs_along_x(&smoothed(&[DVec3::ZERO, DVec3::X * 7.0], smoothing, false), 7.0);
        assert!(smoothed(&[DVec3::ZERO, DVec3::X * 7.0], smoothing, true).length() > 6.9);
    }
}

#[test]
fn zero_length_handles_leave_the_true_direction() {
    assert_runs_along_x(
        &cubic([[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 0.0]]),
        10.0,
    );
    for noise in [0.0, -3e-7] {
        let path =
            cubic([[0.0, 0.0, 0.0], [noise, noise, noise], [0.0, 0.0, 4.0], [4.0, 0.0, 4.0]]);
        assert_near(path.forward(0.0).unwrap(), DVec3::Z, 1e-6);
        assert_near(path.frame(0.0).unwrap().forward, DVec3::Z, 1e-6);
    }
}

#[test]
fn handles_as_long_as_the_segment_only_pause() {
    let end = DVec3::new(0.3, 0.1, 0.7);
    let path =
        Path::from_cubics(&[DVec3::ZERO, end, DVec3::splat(1e-12), end], &PathOptions::default())
            .unwrap();
    for distance in even(path.length(), 10).chain(path.distance_at_parameter(0.5)) {
        assert_near(path.forward(distance).unwrap(), end.normalize(), 1e-9);
        assert_near(path.frame(distance).unwrap().forward, end.normalize(), 1e-9);
    }
}

#[test]
fn a_last_point_off_by_rounding_does_not_turn_the_end() {
    let path = polyline([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 1e-9, 0.0]]);
    assert_near(path.forward(path.length()).unwrap(), DVec3::X, 1e-12);
    assert_near(path.frame(path.length()).unwrap().forward, DVec3::X, 1e-12);
}

#[test]
fn a_cusp_is_measured_exactly_and_turns_about_up() {
    let path = cubic([[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    let cusp = path.distance_at_parameter(0.5).unwrap();
    assert_close(path.length(), 2.0 * 2.0_f64.sqrt() - 1.0, 1e-6);
    assert_near(path.position(path.length() / 2.0).unwrap(), [0.5, 0.0, 0.75], 1e-6);
    assert_near(path.forward(cusp).unwrap(), -DVec3::Z, 1e-9);
    assert_eq!(path.curvature(cusp).unwrap(), DVec3::ZERO);
    assert_near(path.frame(cusp).unwrap().forward, -DVec3::Z, 1e-9);
    assert_near(path.frame(cusp).unwrap().up, DVec3::Y, 1e-9);
}

#[test]
fn a_curve_that_doubles_back_is_measured_both_ways() {
    let path =
        Path::from_quadratics(&[DVec3::ZERO, DVec3::X, DVec3::ZERO], &PathOptions::default())
            .unwrap();
    assert_close(path.length(), 1.0, 1e-6);
    assert_near(path.position(0.75).unwrap(), [0.25, 0.0, 0.0], 1e-6);
}

#[test]
fn a_millimetre_beside_a_kilometre_is_exact() {
    let corners = [[0.0, 0.0, 0.0], [0.001, 0.0, 0.0], [1000.0, 0.0, 0.0]];
    assert_runs_along_x(&polyline(corners), 1000.0);
    for smoothing in SMOOTHINGS {
        assert_runs_along_x(&smoothed(&points(corners), smoothing, false), 1000.0);
    }
}

#[test]
fn the_transform_comes_before_measuring() {
    for side in [10.0, -10.0] {
        let transform = Some(DAffine3::from_scale(DVec3::new(side, 1.0, 1.0)));
        let corners = points([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]]);
        let path =
            Path::from_polyline(&corners, &PathOptions { transform, ..PathOptions::default() })
                .unwrap();
        assert_close(path.length(), 11.0, 1e-9);
        assert_near(path.position(10.5).unwrap(), [side, 0.0, 0.5], 1e-9);
    }
}

#[test]
fn a_corner_gives_the_outgoing_direction() {
    let path = square();
    for (knot, outgoing) in
        [DVec3::X, DVec3::Z, -DVec3::X, -DVec3::Z, DVec3::X].into_iter().enumerate()
    {
        let corner = path.knot_distance(knot).unwrap();
        assert_near(path.forward(corner).unwrap(), outgoing, 1e-12);
        assert_near(path.frame(corner).unwrap().forward, outgoing, 1e-12);
    }
}

#[test]
fn a_polyline_of_whole_numbers_has_its_corners_at_whole_distances() {
    let path = polyline([[0.0, 0.0, 0.0], [100.0, 0.0, 0.0], [100.0, 0.0, 7.0], [103.0, 4.0, 7.0]]);
    assert_eq!([1, 2, 3].map(|knot| path.knot_distance(knot).unwrap()), [100.0, 107.0, 112.0]);
}

#[test]
fn closing_is_the_same_with_the_first_point_repeated() {
    type Build = fn(&[DVec3], &PathOptions) -> arcway::Result<Path>;
    let from_knots: Build = |points, options| {
        let knots: Vec<_> = points
            .iter()
            .map(|&position| Knot { position, handle_in: -DVec3::X, handle_out: DVec3::Z })
            .collect();
        Path::from_knots(&knots, options)
    };
    let builds: [(Build, usize); 5] = [
        (Path::from_cubics, 2),
        (Path::from_quadratics, 3),
        (Path::from_polyline, 6),
        (Path::from_waypoints, 6),
        (from_knots, 6),
    ];
    let open = saddle();
    for ((build, knots), smoothing) in
        builds.into_iter().flat_map(|build| SMOOTHINGS.map(|smoothing| (build, smoothing)))
    {
        let options = PathOptions { smoothing, ..closed() };
        let once = build(&open, &options).unwrap();
        for rounding in [0.0, 1e-7] {
            let twice = build(&[&open[..], &[open[0] + rounding]].concat(), &options).unwrap();
            assert_eq!((once.knot_count(), twice.knot_count()), (knots, knots));
            assert_close(once.length(), twice.length(), 10.0 * rounding);
            assert_eq!(twice.position(0.0), twice.position(twice.length()));
        }
    }
}

#[test]
fn knots_are_the_cubics_that_their_handles_stand_for() {
    let track = tracks::track64();
    let knot = |index: usize| {
        let (before, after) = (track[index.max(1) - 1], track[index.min(63)]);
        let position = if index < 64 { after[0] } else { before[3] };
        Knot { position, handle_in: before[2] - before[3], handle_out: after[1] - after[0] }
    };
    let knots: Vec<_> = (0..=64).map(knot).collect();
    crate::accuracy::assert_keeps_its_promise(
        &Path::from_knots(&knots, &PathOptions::default()).unwrap(),
        &track,
        5,
    );
}

#[test]
fn the_cubic_spline_has_continuous_curvature_and_natural_ends() {
    for closed in [false, true] {
        let path = smoothed(&saddle(), Smoothing::CubicSpline, closed);
        for (knot, &waypoint) in saddle().iter().enumerate() {
            let distance = path.knot_distance(knot).unwrap();
            assert_eq!(path.position(distance).unwrap(), waypoint);
            let before = if closed || (1..5).contains(&knot) {
                path.curvature(path.wrap(distance - 1e-8).unwrap()).unwrap()
            } else {
                DVec3::ZERO
            };
            assert_near(path.curvature(distance).unwrap(), before, 1e-7);
        }
    }
}

#[test]
fn midpoint_smoothing_is_quadratics_between_the_midpoints() {
    let (waypoints, path) = (saddle(), smoothed(&saddle(), Smoothing::Midpoints, true));
    for (knot, &waypoint) in waypoints.iter().enumerate() {
        let [from, to] = [5, 1].map(|step| waypoint.midpoint(waypoints[(knot + step) % 6]));
        for t in even(1.0, 8) {
            let on_path =
                path.position_at_parameter((knot as f64 + t - 0.5).rem_euclid(6.0)).unwrap();
            assert_near(on_path, from.lerp(waypoint, t).lerp(waypoint.lerp(to, t), t), 1e-12);
        }
    }
}

#[test]
fn bounds_are_tight() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..50 {
        let controls: Vec<_> = (0..10).map(|_| in_cube(&mut random, 10.0)).collect();
        let bounds = Path::from_cubics(&controls, &PathOptions::default()).unwrap().bounds();
        let cubics = oracle::cubics(&controls);
        let samples =
            cubics.iter().flat_map(|&cubic| even(1.0, 4000).map(move |t| oracle::point(cubic, t)));
        assert_near(bounds.min, samples.clone().fold(DVec3::INFINITY, DVec3::min), 1e-5);
        assert_near(bounds.max, samples.fold(DVec3::NEG_INFINITY, DVec3::max), 1e-5);
    }
}

#[test]
fn a_path_with_no_length_is_refused() {
    for count in [1, 4] {
        let same = vec![DVec3::ONE; count];
        for options in [PathOptions::default(), closed()] {
            for build in [Path::from_cubics, Path::from_polyline, Path::from_waypoints] {
                assert_eq!(build(&same, &options).unwrap_err().to_string(), "path has no length");
            }
        }
    }
}

#[test]
fn bad_input_is_refused_by_name() {
    let refusal =
        |points: &[DVec3], options| Path::from_cubics(points, &options).unwrap_err().to_string();
    let (line, options) = ([DVec3::ZERO, DVec3::X, DVec3::X, DVec3::X], PathOptions::default());
    assert_eq!(refusal(&line[..3], options), "points has 3 items, but needs 3n + 1");
    assert_eq!(refusal(&[], options), "points has 0 items, but needs 3n + 1");
    assert_eq!(
        refusal(&[line[0], line[1], DVec3::NAN, line[3]], options),
        "points[2] is not finite"
    );
    assert!(
        refusal(&[line[0], line[1], line[2], DVec3::X * 1.1e9], options)
            .starts_with("points[3] is 1100000000.0, outside")
    );
    for tolerance in [1e-20, -1.0] {
        assert!(
            refusal(&line, PathOptions { tolerance: Some(tolerance), ..options })
                .contains("tolerance cannot be met")
        );
    }
    let chords = PathOptions { tolerance: Some(1e-9), chords: Some(8), ..options };
    assert!(refusal(&line, chords).contains("tolerance cannot be met"));
    let transform = Some(DAffine3::from_scale(DVec3::splat(1e10)));
    assert!(
        refusal(&line, PathOptions { transform, ..options }).starts_with("transformed knots[0]")
    );
    let knots = [Knot::default(), Knot { handle_in: DVec3::INFINITY, ..Knot::default() }];
    assert_eq!(
        Path::from_knots(&knots, &options).unwrap_err().to_string(),
        "knots[1].handle_in is not finite"
    );
    let too_many = Path::from_polyline(&vec![DVec3::ZERO; MAX_SEGMENTS + 2], &options).unwrap_err();
    assert!(matches!(too_many.cause, Cause::TooLarge { limit: MAX_SEGMENTS, .. }));
}

#[test]
fn rounding_past_an_end_is_the_end_and_more_is_an_error() {
    let path = polyline([[0.0, 0.0, 0.0], [1000.0, 0.0, 0.0]]);
    assert_eq!(path.position(1000.0009), Ok(DVec3::X * 1000.0));
    assert_eq!(path.position(-0.0009), Ok(DVec3::ZERO));
    assert_eq!(
        path.position(1000.0011).unwrap_err().to_string(),
        "distance is 1000.0011, outside 0.0 to 1000.0"
    );
    assert_eq!(path.position(f64::NAN).unwrap_err().cause, Cause::NotFinite);
    assert_eq!(
        [-250.0, 1000.0, 3250.0, -1e-300].map(|distance| path.wrap(distance).unwrap()),
        [750.0, 0.0, 250.0, 0.0]
    );
}

#[test]
fn the_version_follows_the_curve_alone() {
    let version =
        |points: &[DVec3], options| Path::from_waypoints(points, &options).unwrap().version();
    let (waypoints, options) = (saddle(), PathOptions::default());
    let refitted =
        PathOptions { tolerance: Some(1e-3), orientation: arcway::Orientation::Yaw, ..options };
    assert_eq!(version(&waypoints, options), version(&waypoints, refitted));
    assert_ne!(version(&waypoints, options), version(&waypoints, closed()));
    assert_ne!(version(&waypoints, options), version(&waypoints[1..], options));
    // Saved followers hold versions, so these numbers must stay the same in every release.
    let saved = SMOOTHINGS.map(|smoothing| smoothed(&waypoints, smoothing, true).version());
    assert_eq!(saved, [4264135989768790956, 142747922021184556, 11016538255669283405]);
}
