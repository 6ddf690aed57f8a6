//! Smooth paths from noisy points.

use crate::shapes::{built, closed};
use crate::support::{assert_close, between, even, in_cube, tracks};
use crate::untidy::{UNITS, heading, legs};
use arcway::{CircularArc, DVec3, Path, PathOptions};
use fastrand::Rng;

/// Points along a path, each coordinate off by up to `scatter`, with a stop now and then.
fn record(truth: &Path, step: f64, scatter: f64, random: &mut Rng) -> Vec<DVec3> {
    let steps = (truth.length() / step) as usize;
    let stops = [0, steps].map(|end| if random.bool() { end } else { random.usize(..steps) });
    let distances = even(truth.length(), steps).enumerate();
    let distances =
        distances.flat_map(|(index, at)| vec![at; if stops.contains(&index) { 60 } else { 1 }]);
    distances.map(|at| truth.position(at).unwrap() + in_cube(random, scatter)).collect()
}

#[track_caller]
fn assert_fits(path: &Path, points: &[DVec3], error: f64) {
    let worst = points.iter().map(|&point| path.nearest(point).unwrap().gap).fold(0.0, f64::max);
    assert!(worst <= 2.0 * error, "{worst} for {error}");
}

#[test]
fn a_straight_with_scatter_and_stops_is_straight() {
    let mut random = Rng::with_seed(80);
    for round in 0..60 {
        let (unit, ahead) = (UNITS[round % 3], heading(between(&mut random, 0.0, 6.0)));
        let truth =
            Path::from_polyline(&[DVec3::ZERO, ahead * 1000.0 * unit], &PathOptions::default())
                .unwrap();
        let points =
            record(&truth, [5.0, 5.0, 1.0, 0.2][round % 4] * unit, 0.5 * unit, &mut random);
        let path = Path::from_recording(&points, 0.5 * unit, &PathOptions::default()).unwrap();
        assert_fits(&path, &points, 0.5 * unit);
        assert_close(path.length(), truth.length(), 0.002 * truth.length());
        for distance in even(path.length(), 500) {
            let degrees = path.forward(distance).unwrap().angle_between(ahead).to_degrees();
            assert!(
                degrees < 1.0,
                "round {round}: {degrees} at {distance} of {} knots",
                path.knot_count()
            );
        }
        assert!(
            20 * path.memory()
                < Path::from_waypoints(&points, &PathOptions::default()).unwrap().memory()
        );
    }
}

#[test]
fn winding_roads_and_laps_are_followed_with_few_knots_and_no_loops() {
    let mut random = Rng::with_seed(81);
    for round in 0..24 {
        let circle = CircularArc {
            axis: DVec3::Y,
            start: DVec3::X * between(&mut random, 30.0, 300.0),
            radians: std::f64::consts::TAU,
            ..Default::default()
        };
        let transform = Some(arcway::DAffine3::from_scale(DVec3::splat(8.0)));
        let truth = match round % 2 {
            0 => built(
                &tracks::winding(30, round),
                PathOptions { transform, ..PathOptions::default() },
            ),
            _ => Path::from_arc(&circle, &closed()).unwrap(),
        };
        let (error, step) = ([0.05, 0.5][round as usize / 12], [0.3, 2.0, 5.0][round as usize % 3]);
        let points = record(&truth, step, error, &mut random);
        let path = Path::from_recording(
            &points,
            error,
            &PathOptions { closed: truth.is_closed(), ..closed() },
        )
        .unwrap();
        assert_fits(&path, &points, error);
        assert_close(path.length(), truth.length(), 0.003 * truth.length());
        assert!(
            path.knot_count() * 4 < points.len(),
            "round {round}: {} of {}",
            path.knot_count(),
            points.len()
        );
        for distance in even(path.length(), 2000) {
            let (frame, abreast) = (
                path.frame(distance).unwrap(),
                truth.nearest(path.position(distance).unwrap()).unwrap(),
            );
            let agreement = frame.forward.dot(truth.forward(abreast.distance).unwrap());
            assert!(
                abreast.gap < 3.0 * error && agreement > 0.9 && frame.up.y > 0.8,
                "round {round}: {abreast:?}, {agreement}, {:?}",
                truth.curvature(abreast.distance)
            );
        }
    }
}

#[test]
fn corners_reversals_and_sparse_or_exact_points_are_kept() {
    let mut random = Rng::with_seed(82);
    for round in 0..200 {
        let mut corners: Vec<_> =
            (0..random.usize(2..7)).map(|_| in_cube(&mut random, 100.0)).collect();
        corners.extend((round % 3 == 0).then_some(corners[corners.len() - 2]));
        let error = [0.0, 0.01, 0.5][round / 3 % 3];
        let points: Vec<_> = legs(&corners, [0.3, 4.0, 500.0][round / 9 % 3])
            .iter()
            .map(|&point| point + in_cube(&mut random, error / 2.0))
            .collect();
        let path = Path::from_recording(
            &points,
            error,
            &PathOptions { closed: round % 5 == 0, ..closed() },
        )
        .unwrap();
        assert_fits(&path, &points, error.max(1e-4));
        let polyline =
            Path::from_polyline(&corners, &PathOptions { closed: round % 5 == 0, ..closed() })
                .unwrap();
        assert!(
            path.length() < 1.6 * polyline.length(),
            "round {round}: {} for {}",
            path.length(),
            polyline.length()
        );
    }
}

#[test]
fn a_lap_closes_however_small_its_error() {
    let mut random = Rng::with_seed(83);
    for power in 1..300 {
        let lap = [DVec3::ZERO, DVec3::X * 10.0 + in_cube(&mut random, 5.0).round(), DVec3::ZERO];
        let path = Path::from_recording(&lap, libm::pow(0.1, power.into()), &closed()).unwrap();
        assert_fits(&path, &lap, libm::pow(0.1, power.into()).max(1e-6));
    }
}

#[test]
fn a_recording_that_goes_nowhere_or_is_damaged_is_refused() {
    let refusal = |points: &[DVec3], error| {
        Path::from_recording(points, error, &closed()).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(&[DVec3::ZERO, DVec3::X], 1.0),
        "points all lie within their error of one place"
    );
    assert!(refusal(&[DVec3::ZERO, DVec3::X * 1e-160], 0.0).contains("one place"));
    assert_eq!(refusal(&[], 0.0), "points all lie within their error of one place");
    assert_eq!(refusal(&[DVec3::ZERO, DVec3::NAN], 1.0), "points[1] is not finite");
    assert!(refusal(&[DVec3::ZERO, DVec3::X], -1.0).starts_with("error is -1.0"));
}
