//! Nearest points, crossings, coordinates, reach and meshing.

use crate::shapes::{built, closed, cubic, hostile, oriented, polyline, saddle, square, traced};
use crate::support::{assert_close, assert_near, between, even, in_cube, oracle, real, tracks};
use arcway::{
    Crossing, DVec3, Nearest, Orientation, Path, PathCoordinates, PathOptions, Plane, Window,
};

/// Checks `count` points, from on the path to as far off as it is wide, against the slow search.
#[track_caller]
fn assert_never_misses(
    path: &Path,
    cubics: &[oracle::Bezier],
    count: usize,
    random: &mut fastrand::Rng,
) {
    let size = path.bounds().min.distance(path.bounds().max);
    let point = |_| {
        let off = if random.usize(..5) == 0 {
            0.0
        } else {
            size * libm::pow(10.0, between(random, -4.0, 0.0))
        };
        path.position(between(random, 0.0, path.length())).unwrap() + in_cube(random, off)
    };
    let (points, mut found): (Vec<_>, _) =
        ((0..count).map(point).collect(), vec![Nearest::default(); count]);
    path.nearest_many(&points, &mut found).unwrap();
    for (point, nearest) in points.into_iter().zip(found) {
        // The answer is on the path, so it cannot be nearer than the truth.
        assert_near(path.position(nearest.distance).unwrap(), nearest.position, path.tolerance());
        assert_close(nearest.gap, point.distance(nearest.position), 1e-9);
        let slow = oracle::gap(cubics, point);
        assert!(
            nearest.gap <= slow + 1e-9,
            "{nearest:?} misses {slow} from {point} on {:?}",
            &cubics[..cubics.len().min(6)]
        );
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn nearest_never_misses_on_real_paths() {
    let (paths, mut random) = (real::paths(), fastrand::Rng::with_seed(11));
    for real in &paths {
        let path = real.path();
        for row in &real.nearest {
            assert_close(path.nearest(DVec3::from_slice(row)).unwrap().gap, row[3], 1e-6);
        }
        assert_never_misses(
            &path,
            &real.cubics(),
            100_000_usize.div_ceil(paths.len()),
            &mut random,
        );
    }
}

#[test]
fn nearest_never_misses_on_hostile_curves() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..300 {
        let cubics = hostile(&mut random);
        assert_never_misses(&built(&cubics, oriented(Orientation::None)), &cubics, 30, &mut random);
    }
}

#[test]
fn a_window_keeps_to_its_own_leg() {
    let path = polyline([[0.0, 0.0, 0.0], [100.0, 0.0, 0.0], [100.0, 0.0, 1.0], [0.0, 0.0, 1.0]]);
    let point = DVec3::new(37.0, 0.0, 0.6);
    let within =
        |distance, radius| path.nearest_within(point, Window { distance, radius }).unwrap();
    for (found, distance, gap) in [
        (path.nearest(point).unwrap(), 164.0, 0.4),
        (within(30.0, 20.0), 37.0, 0.6),
        (within(0.0, 1e300), 164.0, 0.4),
    ] {
        assert_close(found.distance, distance, 1e-9);
        assert_close(found.gap, gap, 1e-9);
    }
    assert_close(within(30.0, 2.0).distance, 32.0, 1e-9);
    assert_close(within(30.0, 0.0).distance, 30.0, 1e-9);
}

#[test]
fn the_closing_edge_counts_and_windows_cross_the_seam() {
    let (path, point) = (square(), DVec3::new(-1.0, 0.0, 3.0));
    assert_close(path.nearest(point).unwrap().distance, 37.0, 1e-9);
    assert_close(
        path.nearest_within(point, Window { distance: 1.0, radius: 5.0 }).unwrap().distance,
        37.0,
        1e-9,
    );
    assert_close(
        path.nearest_within(DVec3::X * 3.0, Window { distance: 39.0, radius: 3.0 })
            .unwrap()
            .distance,
        2.0,
        1e-9,
    );
    assert_eq!(
        [(38.0, 1.0), (1.0, 38.0), (5.0, 20.0)]
            .map(|(from, to)| path.shortest_way(from, to).unwrap()),
        [3.0, -3.0, 15.0]
    );
    assert_eq!(path.slice(0.0, 40.0).unwrap().shortest_way(38.0, 1.0), Ok(-37.0));
}

pub fn crossings(path: &Path, point: DVec3, normal: DVec3) -> Vec<Crossing> {
    let mut found = Vec::new();
    path.crossings(Plane { point, normal }, |crossing| found.push(crossing)).unwrap();
    found
}

#[test]
fn crossings_are_the_changes_of_side_along_a_track() {
    let (track, mut random) = (tracks::track64(), fastrand::Rng::with_seed(13));
    let (path, truths) = (built(&track, PathOptions::default()), oracle::walk(&track, 400));
    for _ in 0..100 {
        let (point, normal) =
            (path.position(random.f64() * path.length()).unwrap(), in_cube(&mut random, 1.0));
        let height = |position: DVec3| (position - point).dot(normal);
        let changes: Vec<_> = truths
            .windows(2)
            .filter(|pair| (height(pair[0].position) < 0.0) != (height(pair[1].position) < 0.0))
            .collect();
        let found = crossings(&path, point, normal);
        assert_eq!(found.len(), changes.len());
        for (crossing, pair) in found.iter().zip(changes) {
            assert!((pair[0].distance..=pair[1].distance).contains(&crossing.distance));
            assert_close(height(crossing.position), 0.0, 1e-9);
            assert_eq!(crossing.direction, height(pair[1].position).signum());
        }
    }
}

#[test]
fn knots_ends_and_seams_cross_once_and_touches_do_not() {
    let listed = |path: &Path, point: DVec3, normal: DVec3| -> Vec<_> {
        crossings(path, point, normal)
            .iter()
            .map(|crossing| (crossing.distance.round(), crossing.direction))
            .collect()
    };
    let line = polyline([[0.0, 0.0, 0.0], [5.0, 0.0, 0.0], [10.0, 0.0, 0.0]]);
    let peak = polyline([[0.0, 0.0, 0.0], [5.0, 5.0, 0.0], [10.0, 0.0, 0.0]]);
    let ring = Path::from_knots(
        &traced(1, 8, |_, sin, cos| (DVec3::new(sin, 0.0, cos), DVec3::new(cos, 0.0, -sin))),
        &closed(),
    )
    .unwrap();
    for side in [1.0, -1.0] {
        for x in [0.0, -1e-9, 1e-9, 5.0, 10.0, 10.0 + 1e-9] {
            assert_eq!(listed(&line, DVec3::X * x, DVec3::X * side), [(f64::round(x), side)]);
        }
        assert_eq!(listed(&ring, DVec3::ZERO, DVec3::X * side), [(0.0, side), (3.0, -side)]);
        assert_eq!(listed(&ring, DVec3::ZERO, DVec3::Y * side), []);
        assert_eq!(listed(&peak, DVec3::Y * 5.0, DVec3::Y * side), []);
    }
}

#[test]
fn coordinates_go_to_the_world_and_back() {
    let mut random = fastrand::Rng::with_seed(14);
    let helix = traced(2, 16, |angle, sin, cos| {
        (DVec3::new(cos, angle * 0.5, sin) * 20.0, DVec3::new(-sin, 0.5, cos) * 20.0)
    });
    for orientation in [Orientation::Level, Orientation::Yaw, Orientation::Transport] {
        let path = Path::from_knots(&helix, &oriented(orientation)).unwrap();
        for distance in even(path.length(), 100) {
            let place = PathCoordinates {
                distance,
                right: between(&mut random, -3.0, 3.0),
                up: between(&mut random, -3.0, 3.0),
            };
            let window = random.bool().then_some(Window { distance, radius: 10.0 });
            let back = path.to_coordinates(path.to_world(place).unwrap(), window).unwrap();
            assert_near(
                DVec3::new(back.distance, back.right, back.up),
                [distance, place.right, place.up],
                1e-6,
            );
        }
    }
    let line = polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]]);
    assert_near(
        line.to_world(PathCoordinates { distance: 4.0, right: 1.0, up: 2.0 }).unwrap(),
        [1.0, 2.0, 4.0],
        1e-12,
    );
    assert_eq!(
        line.to_coordinates(DVec3::new(1.0, 2.0, 14.0), None),
        Ok(PathCoordinates { distance: 10.0, right: 1.0, up: 2.0 })
    );
}

#[test]
fn reach_goes_round_corners_and_seams_and_stops_at_ends() {
    let (square, line) = (square(), polyline([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0]]));
    for (from, length, expected) in
        [(7.0, 5.0, 14.0), (14.0, -5.0, 7.0), (37.0, 5.0, 4.0), (3.0, -5.0, 36.0), (3.0, 0.0, 3.0)]
    {
        assert_close(square.reach(from, length).unwrap().unwrap(), expected, 1e-9);
    }
    assert_eq!(
        (square.reach(0.0, 15.0), line.reach(7.0, 3.1), line.reach(7.0, -7.1)),
        (Ok(None), Ok(None), Ok(None))
    );
    assert_close(line.reach(7.0, 3.0).unwrap().unwrap(), 10.0, 1e-9);
}

#[test]
fn reach_finds_the_first_point_that_far_away() {
    let (path, mut random) =
        (built(&tracks::track64(), PathOptions::default()), fastrand::Rng::with_seed(15));
    for _ in 0..300 {
        let (from, length) =
            (between(&mut random, 400.0, 700.0), between(&mut random, -60.0, 60.0));
        let away =
            |distance: f64| path.position(distance).unwrap().distance(path.position(from).unwrap());
        let found = path.reach(from, length).unwrap().unwrap();
        assert_close(away(found), length.abs(), 2e-6);
        assert!(
            (found - from) * length > 0.0
                && even(0.999, 200).all(|share| away(from + share * (found - from)) < length.abs())
        );
    }
}

fn mesh(path: &Path, deviation: f64, spacing: Option<f64>) -> Vec<f64> {
    let mut distances = Vec::new();
    path.mesh_distances(deviation, spacing, |distance| distances.push(distance)).unwrap();
    distances
}

#[test]
fn mesh_lines_stay_within_the_deviation() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut paths: Vec<_> =
        (0..60).map(|_| built(&hostile(&mut random), PathOptions::default())).collect();
    paths.push(Path::from_waypoints(&saddle(), &closed()).unwrap());
    for path in paths {
        let deviation = (1e-4 * path.length()).max(1e-5);
        let distances = mesh(&path, deviation, None);
        assert_eq!((distances[0], distances[distances.len() - 1]), (0.0, path.length()));
        for pair in distances.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|distance| path.position(distance).unwrap());
            for share in even(1.0, 16) {
                let point = path.position(pair[0] + share * (pair[1] - pair[0])).unwrap();
                let along = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-300))
                    .clamp(0.0, 1.0);
                assert!(
                    pair[1] > pair[0]
                        && point.distance(from.lerp(to, along))
                            <= deviation + 2.0 * path.tolerance()
                );
            }
        }
    }
}

#[test]
fn meshing_keeps_corners_and_cusps_and_wastes_little() {
    assert_eq!(mesh(&square(), 100.0, None), [0.0, 10.0, 20.0, 30.0, 40.0]);
    assert_eq!(mesh(&square(), 100.0, Some(6.0)).len(), 9);
    let cusp = cubic([[0.0, 0.0, 0.0], [1.0, 0.0, 1.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]);
    assert_close(mesh(&cusp, 100.0, None)[1], cusp.length() / 2.0, 1e-6);
    // A unit circle needs π / √(2 · deviation) lines.
    let ring = Path::from_knots(
        &traced(1, 4, |_, sin, cos| (DVec3::new(sin, 0.0, cos), DVec3::new(cos, 0.0, -sin))),
        &closed(),
    )
    .unwrap();
    assert!((223..290).contains(&mesh(&ring, 1e-4, None).len()));
    assert!(
        ring.mesh_distances(0.0, None, |_| ()).is_err()
            && ring.mesh_distances(1.0, Some(1e-12), |_| ()).is_err()
    );
}
