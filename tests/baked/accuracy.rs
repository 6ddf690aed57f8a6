//! The promised tolerances, on every kind of path.

use crate::shapes::{self, built, oriented, turn_between};
use crate::support::{assert_near, between, even, in_cube, oracle, real, tracks};
use crate::{baked, widened};
use arcway::*;

/// What the rounding of floats may add, for each unit of distance from the origin.
const ROUNDING: f64 = 2.4e-7;

/// Even and random distances, and some that crowd towards each knot and each of `places`.
fn distances(path: &Path, places: &[f64]) -> Vec<f64> {
    let (mut random, length) = (fastrand::Rng::with_seed(1), path.length());
    let knots = (0..path.knot_count()).map(|knot| path.knot_distance(knot).unwrap());
    let mut distances: Vec<_> = even(length, 1500).collect();
    for place in knots.chain(places.iter().copied()) {
        distances.push(place);
        for power in 1..=26 {
            let gap =
                length * 0.1_f64.powf(f64::from(power) / 2.0) * between(&mut random, 1.0, 3.0);
            distances
                .extend([place - gap, place + gap].iter().filter(|at| (0.0..length).contains(*at)));
        }
    }
    distances
}

/// How far the frame turns within the 1e-14 of the length that a distance is read to. It is nothing
/// except on a corner, or where a frame spins at a cusp.
fn blur(path: &Path, distance: f64) -> f64 {
    let rotation = |at: f64| path.pose(at.clamp(0.0, path.length())).unwrap().rotation;
    let nearby = (-20..=20).map(|step| distance + f64::from(step) * 5e-16 * path.length());
    nearby.map(|at| turn_between(rotation(at), rotation(distance))).fold(0.0, f64::max)
}

#[track_caller]
fn check(name: &str, path: &Path, options: BakeOptions, places: &[f64]) -> Baked {
    let baked = path.bake(&options).unwrap_or_else(|error| panic!("{name}: {error}"));
    let angle = baked.angle_tolerance();
    assert_eq!(angle, options.angle_tolerance.unwrap_or(1e-3));
    assert_eq!(baked.tolerance(), options.tolerance.unwrap_or(baked.tolerance()));
    for distance in distances(path, places) {
        let (pose, exact) = (widened(baked.pose(distance).unwrap()), path.pose(distance).unwrap());
        let position = exact.position - options.origin;
        let (gap, turn) =
            (pose.position.distance(position), turn_between(pose.rotation, exact.rotation));
        let at = format_args!("{name} at {distance} of {}", path.length());
        assert!(gap <= baked.tolerance() + ROUNDING * position.length(), "{at} is {gap:e} out");
        assert!(
            turn <= angle || turn <= angle + blur(path, distance),
            "{at} is turned by {turn:e}"
        );
        assert!((pose.rotation.length_squared() - 1.0).abs() <= angle / 5.0, "{at} has {pose:?}");
    }
    baked
}

#[track_caller]
fn check_default(name: &str, path: &Path) -> Baked {
    check(name, path, BakeOptions::default(), &[])
}

#[test]
fn a_track_is_within_the_default_tolerance_of_the_true_curve() {
    let cubics = tracks::track64();
    let baked = check_default("track64", &built(&cubics, PathOptions::default()));
    assert_eq!(baked.tolerance(), 1e-4);
    for truth in oracle::walk(&cubics, 101) {
        let pose = widened(baked.pose(truth.distance).unwrap());
        assert_near(pose.position, truth.position, 1e-4 + ROUNDING * truth.position.length());
        assert_near(pose.rotation * DVec3::Z, truth.velocity.normalize(), 1e-3);
    }
    // Points and quaternions every 0.2 take 28 bytes each.
    assert!(baked.memory() as f64 <= 0.6 * 28.0 * baked.length() / 0.2, "{}", baked.memory());
}

#[test]
fn other_tolerances_are_met_and_looser_ones_take_less_memory() {
    let path = built(&tracks::winding(12, 3), PathOptions::default());
    let tolerances = [(1e-10, 1e-4), (2e-5, 1e-3), (1e-4, 1e-3), (1e-2, 1e-2), (1e300, 1.0)];
    let memory = tolerances.map(|(tolerance, angle)| {
        let (tolerance, angle_tolerance) = (Some(tolerance), Some(angle));
        check(
            "winding",
            &path,
            BakeOptions { tolerance, angle_tolerance, origin: DVec3::ZERO },
            &[],
        )
        .memory()
    });
    assert!(memory.is_sorted_by(|tighter, looser| tighter > looser), "{memory:?}");
}

#[test]
fn hostile_curves_keep_the_tolerance_with_every_orientation() {
    use Orientation::*;
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let cubics = shapes::hostile(&mut random);
        let rotations: Vec<_> =
            (0..=cubics.len()).map(|_| shapes::random_rotation(&mut random)).collect();
        let orientation = [Level, Yaw, Transport, Aligned, Free][random.usize(..5)];
        let path = built(&cubics, PathOptions { rotations: &rotations, ..oriented(orientation) });
        let slowest = |cubic: usize| {
            let speed =
                |step: &u32| oracle::velocity(cubics[cubic], f64::from(*step) / 1e3).length();
            let step = (0..=1000).min_by(|a, b| speed(a).total_cmp(&speed(b))).unwrap();
            path.distance_at_parameter(cubic as f64 + f64::from(step) / 1e3).unwrap()
        };
        let cusps: Vec<_> = (0..cubics.len()).map(slowest).collect();
        let baked = check(&format!("seed {seed}"), &path, BakeOptions::default(), &cusps);
        assert!(baked.memory() < 150_000 * cubics.len(), "seed {seed}: {baked:?}");
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn real_paths_keep_the_tolerance() {
    for real in real::paths() {
        check_default(&real.name, &real.path());
        check_default(&real.name, &real.build(oriented(Orientation::Transport)));
    }
    check_default("track4096", &built(&tracks::shared_track4096(), PathOptions::default()));
}

#[test]
fn corners_stay_sharp() {
    let mut random = fastrand::Rng::with_seed(2);
    for closed in [false, true] {
        let corners: Vec<_> = (0..200).map(|_| in_cube(&mut random, 30.0)).collect();
        let path = Path::from_polyline(&corners, &PathOptions { closed, ..PathOptions::default() })
            .unwrap();
        let baked = check_default("polyline", &path);
        let forward = |distance| widened(baked.pose(distance).unwrap()).rotation * DVec3::Z;
        for (knot, three) in (1..).zip(corners.windows(3)) {
            let corner = path.knot_distance(knot).unwrap();
            assert_near(forward(corner - 1e-10), (three[1] - three[0]).normalize(), 1e-3);
            assert_near(forward(corner), (three[2] - three[1]).normalize(), 1e-3);
        }
    }
}

#[test]
fn a_closed_path_ends_on_its_start() {
    for path in
        [shapes::square(), Path::from_waypoints(&shapes::saddle(), &shapes::closed()).unwrap()]
    {
        let baked = check_default("closed", &path);
        let [start, end] = [0.0, path.length()].map(|at| widened(baked.pose(at).unwrap()));
        assert_near(end.position, start.position, 1e-6);
        assert!(turn_between(start.rotation, end.rotation) < 1e-6);
    }
}

#[test]
fn roll_of_every_kind_is_followed() {
    let mut random = fastrand::Rng::with_seed(3);
    let path = built(&tracks::winding(6, 4), PathOptions::default());
    for interpolation in [Interpolation::Stepped, Interpolation::Linear, Interpolation::Smooth] {
        let mut key =
            || Key { at: random.f64() * path.length(), value: between(&mut random, -7.0, 7.0) };
        let keys: Vec<_> = (0..12).map(|_| key()).collect();
        let rolled = path.with_roll(&keys, interpolation, Placement::Distance).unwrap();
        let places: Vec<_> = keys.iter().map(|key| key.at).collect();
        check(&format!("{interpolation:?}"), &rolled, BakeOptions::default(), &places);
    }
}

#[test]
fn a_narrow_twitch_of_roll_is_not_missed() {
    let (mut random, line) =
        (fastrand::Rng::with_seed(4), shapes::polyline([[0.0; 3], [0.0, 0.0, 20.0]]));
    for interpolation in [Interpolation::Stepped, Interpolation::Linear, Interpolation::Smooth] {
        for width in [1e-7, 1e-4, 0.1] {
            let from = between(&mut random, 1.0, 19.0);
            let keys = [(0.0, 0.0), (1.0, 0.005), (2.0, 0.0)]
                .map(|(step, value)| Key { at: from + step * width, value });
            let path = line.with_roll(&keys, interpolation, Placement::Distance).unwrap();
            let places = [0.5, 1.0, 1.5].map(|step| from + step * width);
            check(
                &format!("{interpolation:?} over {width}"),
                &path,
                BakeOptions::default(),
                &places,
            );
        }
    }
}

#[test]
fn derived_paths_keep_the_tolerance() {
    let path = built(&tracks::winding(5, 5), PathOptions::default());
    let keys = [Key { at: 0.0, value: 0.0 }, Key { at: path.length(), value: 1.0 }];
    let rolled = path.with_roll(&keys, Interpolation::Linear, Placement::Distance).unwrap();
    let back = path.reversed().unwrap();
    check_default("slice", &rolled.slice(3.3, 41.0).unwrap());
    check_default(
        "there and back",
        &Path::join(&[&rolled, &back], JoinOptions::default()).unwrap(),
    );
    let aligned = JoinOptions { align: true, closed: false };
    check_default("tiles", &Path::join(&[&rolled, &back, &rolled], aligned).unwrap());
    let by_chords = PathOptions { chords: Some(8), ..PathOptions::default() };
    check_default("chords", &built(&tracks::winding(5, 5), by_chords));
    let rough = PathOptions { tolerance: Some(0.05), ..PathOptions::default() };
    check_default("rough", &built(&tracks::winding(5, 5), rough));
}

#[test]
fn tiny_and_huge_paths_keep_the_tolerance() {
    for power in [-60, -30, -18, -9, -4, -2, 2, 4, 6] {
        let size = 10_f64.powi(power);
        let cubics: Vec<_> =
            tracks::winding(5, 6).iter().map(|cubic| cubic.map(|p| p * size)).collect();
        let path = built(&cubics, PathOptions::default());
        let baked = check_default(&format!("size {size:e}"), &path);
        assert_eq!(baked.tolerance(), (1e-4 * path.length().min(1.0)).max(1e-24));
        assert!(baked.memory() < 100_000, "size {size:e}: {baked:?}");
    }
}

#[test]
fn a_long_line_is_exact_where_it_passes_the_origin() {
    let line = shapes::polyline([[-3e8, 0.0, -4e8], [3e8, 0.0, 4e8]]);
    let baked = check("line", &line, BakeOptions::default(), &[5e8]);
    assert_near(widened(baked.pose(5e8 + 5.0).unwrap()).position, [3.0, 0.0, 4.0], 1.1e-4);
    assert!(baked.memory() < 100_000, "{baked:?}");
}

#[test]
fn an_origin_keeps_a_distant_path_exact() {
    let origin = DVec3::new(9e8, -2e7, 4e6);
    let cubics: Vec<_> =
        tracks::winding(8, 7).iter().map(|cubic| cubic.map(|p| p + origin)).collect();
    let path = built(&cubics, PathOptions::default());
    let baked = check("near", &path, BakeOptions { origin, ..BakeOptions::default() }, &[]);
    assert_eq!((baked.origin(), baked.tolerance()), (origin, 1e-4));
    check_default("far", &path);
}

#[test]
fn one_span_covers_many_short_smooth_segments() {
    let circle = |_, sine: f64, cosine: f64| {
        (DVec3::new(cosine, 0.0, sine) * 50.0, DVec3::new(-sine, 0.0, cosine) * 50.0)
    };
    let path = Path::from_knots(&shapes::traced(1, 2000, circle), &PathOptions::default()).unwrap();
    assert!(check_default("circle", &path).memory() < 10_000);
}

#[test]
fn neighbouring_spans_meet() {
    let baked = baked(&built(&tracks::winding(3, 8), PathOptions::default()));
    let poses: Vec<_> =
        even(baked.length(), 200_000).map(|at| widened(baked.pose(at).unwrap())).collect();
    for three in poses.windows(3) {
        assert_near(three[0].position + three[2].position, 2.0 * three[1].position, 3e-5);
        assert!((three[0].rotation + three[2].rotation - three[1].rotation * 2.0).length() < 8e-5);
    }
}
