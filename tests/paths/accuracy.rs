//! The accuracy promise, against closed forms, published samples and a slow integrator.

use crate::shapes::{built, hostile, oriented};
use crate::support::oracle::{self, Bezier};
use crate::support::{assert_close, assert_near, even, points, real, tracks};
use arcway::{DAffine3, DVec3, Orientation, Path, PathOptions};

const TOLERANCES: [Option<f64>; 3] = [None, Some(1e-3), Some(1e-9)];

fn within(tolerance: Option<f64>) -> PathOptions<'static> {
    PathOptions { tolerance, ..PathOptions::default() }
}

/// Checks every query by distance against the integrator, at `steps` places on each cubic.
#[track_caller]
pub fn assert_keeps_its_promise(path: &Path, cubics: &[Bezier], steps: usize) {
    let (tolerance, truths) = (path.tolerance(), oracle::walk(cubics, steps));
    let context = || format!("{tolerance:e} on {:?}", &cubics[..cubics.len().min(6)]);
    assert!(
        (path.length() - truths[truths.len() - 1].distance).abs() <= tolerance,
        "length: {}",
        context()
    );
    assert_eq!(path.position(0.0).unwrap(), cubics[0][0]);
    assert_eq!(path.position(path.length()).unwrap(), cubics[cubics.len() - 1][3]);
    for truth in truths {
        let distance = truth.distance.min(path.length());
        let errors = [
            path.position(distance).unwrap().distance(truth.position),
            path.position_at_parameter(path.parameter(distance).unwrap())
                .unwrap()
                .distance(truth.position),
            (path.distance_at_parameter(truth.parameter).unwrap() - truth.distance).abs(),
        ];
        assert!(
            errors.iter().all(|&error| error <= tolerance),
            "{errors:?} at {truth:?}: {}",
            context()
        );
    }
}

#[test]
fn a_parabola_meets_its_closed_form_near_and_far_from_the_origin() {
    let true_distance = |t: f64| 2.0 * t * (1.0 + 4.0 * t * t).sqrt() + libm::asinh(2.0 * t);
    let far = (None, DVec3::new(1e6, 0.0, 1e6));
    for (tolerance, shift) in
        TOLERANCES.map(|tolerance| (tolerance, DVec3::ZERO)).into_iter().chain([far])
    {
        let controls =
            points([[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [4.0, 4.0, 0.0]]).map(|point| point + shift);
        let path = Path::from_quadratics(&controls, &within(tolerance)).unwrap();
        let tolerance = tolerance.unwrap_or(1e-6);
        assert_eq!(path.tolerance(), tolerance);
        assert_close(path.length(), 5.91577143017839, tolerance);
        for t in even(1.0, 2000) {
            let distance = true_distance(t).min(path.length());
            let (tangent, stretch) = (DVec3::new(1.0, 2.0 * t, 0.0).normalize(), 1.0 + 4.0 * t * t);
            assert_near(
                path.position(distance).unwrap() - shift,
                [4.0 * t, 4.0 * t * t, 0.0],
                tolerance,
            );
            assert_close(true_distance(path.parameter(distance).unwrap()), distance, tolerance);
            assert_near(path.forward(distance).unwrap(), tangent, tolerance);
            assert_near(
                path.curvature(distance).unwrap(),
                DVec3::Z.cross(tangent) * 0.5 / (stretch * stretch.sqrt()),
                tolerance,
            );
        }
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn real_paths_meet_their_samples() {
    for real in real::paths() {
        for tolerance in TOLERANCES {
            let (path, tolerance) = (real.build(within(tolerance)), tolerance.unwrap_or(1e-6));
            assert_close(path.length(), real.length.unwrap_or(path.length()), tolerance);
            for row in &real.samples {
                assert_near(
                    path.position(row[0]).unwrap(),
                    DVec3::from_slice(&row[1..]),
                    tolerance,
                );
            }
            assert_keeps_its_promise(&path, &real.cubics(), 12);
        }
    }
}

fn assert_errors_do_not_add_up(track: &[oracle::Bezier]) {
    let path = built(track, PathOptions::default());
    assert_eq!(path.tolerance(), 1e-6);
    assert_keeps_its_promise(&path, track, 23);
}

#[test]
fn errors_do_not_add_up_along_a_long_generated_track() {
    assert_errors_do_not_add_up(&tracks::track64());
    assert_errors_do_not_add_up(&tracks::winding(4096, 1));
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn errors_do_not_add_up_along_the_benchmarks_long_track() {
    assert_errors_do_not_add_up(&tracks::shared_track4096());
}

#[test]
fn hostile_curves_keep_the_promise() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..400 {
        let cubics = hostile(&mut random);
        for tolerance in TOLERANCES {
            assert_keeps_its_promise(&built(&cubics, within(tolerance)), &cubics, 61);
        }
    }
}

#[test]
fn the_least_tolerance_allowed_can_be_built() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let cubics = hostile(&mut random);
        let refusal =
            Path::from_cubics(&oracle::controls(&cubics), &within(Some(1e-30))).unwrap_err();
        let arcway::Cause::Tolerance { least, .. } = refusal.cause else { panic!("{refusal}") };
        let path = built(&cubics, within(Some(least)));
        assert_eq!(path.tolerance(), least);
        // The integrator itself is good to about 1e-13 of the size.
        let truth = oracle::walk(&cubics, 8).last().unwrap().distance;
        assert_close(path.length(), truth, least + 1e-13 * truth);
    }
}

#[test]
fn forward_is_the_true_direction_on_hostile_curves() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let cubics = hostile(&mut random);
        // At this tolerance, no handle that counts as zero is long enough to bend the direction.
        let path =
            built(&cubics, PathOptions { tolerance: Some(1e-9), ..oriented(Orientation::None) });
        let truths = oracle::walk(&cubics, 40);
        for near in truths.chunks(41).flat_map(|cubic| cubic.windows(3)) {
            // Away from stops, where the direction is not a matter of rounding.
            let steady = near.iter().all(|other| {
                other.velocity.distance(near[1].velocity) < near[1].velocity.length() / 2.0
            });
            if steady && near[2].distance - near[0].distance > 1e-3 {
                assert_near(
                    path.forward(near[1].distance).unwrap(),
                    near[1].velocity.normalize(),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn the_default_tolerance_follows_the_paths_size() {
    let track = tracks::track64();
    let scaled = |scale: f64| {
        let transform = Some(DAffine3::from_scale(DVec3::splat(scale)));
        built(&track, PathOptions { transform, ..PathOptions::default() })
    };
    for scale in [1e-6, 1e-60] {
        let tiny = scaled(scale);
        assert_eq!(tiny.tolerance(), 1e-6 * tiny.length());
        assert_close(tiny.length() / scale, scaled(1.0).length(), 1e-3);
        assert!(tiny.frame(tiny.length() / 3.0).unwrap().up.y > 0.9);
    }
    let huge = scaled(1e6);
    assert!(huge.tolerance() > 8.0 * f64::EPSILON * huge.length() && huge.tolerance() < 1e-5);
}
