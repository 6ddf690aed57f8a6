//! Crossings and reach, on untidy data.

use crate::queries::crossings;
use crate::shapes::{closed, random_rotation};
use crate::support::{assert_close, between, in_cube, real};
use crate::untidy::Untidy;
use arcway::{Crossing, DVec3, Path, PathOptions, Smoothing};
use fastrand::Rng;

/// The directions of the crossings, after checking that the opposite normal changes nothing else.
#[track_caller]
fn directions(path: &Path, point: DVec3, normal: DVec3) -> Vec<f64> {
    let (front, back) = (crossings(path, point, normal), crossings(path, point, -normal));
    let negated = back.into_iter().map(|found| Crossing { direction: -found.direction, ..found });
    assert_eq!(front, negated.collect::<Vec<_>>());
    assert!(!path.is_closed() || front.len().is_multiple_of(2), "{front:?}");
    assert!(
        front
            .windows(2)
            .all(|pair| pair[0].distance <= pair[1].distance
                && pair[0].direction != pair[1].direction)
    );
    front.iter().map(|found| found.direction).collect()
}

#[test]
fn crossings_are_the_changes_of_side_whatever_lies_on_the_plane() {
    let mut random = Rng::with_seed(50);
    for round in 0..400 {
        let is_closed = round % 2 == 0;
        let heights: Vec<_> =
            (0..random.usize(3..12)).map(|_| f64::from(random.i32(-1..=1))).collect();
        let mut sides: Vec<_> = heights.iter().copied().filter(|&height| height != 0.0).collect();
        let last = heights.len() - 1;
        if is_closed {
            sides.extend(sides.first().copied());
        } else {
            if heights[0] == 0.0 && heights[1] != 0.0 {
                sides.insert(0, -heights[1]);
            }
            if heights[last] == 0.0 && heights[last - 1] != 0.0 {
                sides.push(-heights[last - 1]);
            }
        }
        let expected = sides.windows(2).filter(|pair| pair[0] != pair[1]).count();

        let turn = if round % 4 < 2 { random_rotation(&mut random) } else { Default::default() };
        let corner = |(index, &height): (usize, &f64)| {
            let round = crate::untidy::heading(index as f64 * 0.5) * 20.0;
            turn * (round + DVec3::Y * height * 3.0)
        };
        let corners: Vec<_> = heights.iter().enumerate().map(corner).collect();
        for untidy in Untidy::all(&[0.0], &mut random) {
            let (points, options) = (
                untidy.points(&corners, &mut random),
                PathOptions { closed: is_closed, ..closed() },
            );
            let path = Path::from_polyline(&points, &options).unwrap();
            let found = directions(&path, untidy.point(DVec3::ZERO), turn * DVec3::Y);
            assert_eq!(found.len(), expected, "{heights:?}, closed: {is_closed}, {untidy:?}");
            for smoothing in [Smoothing::CatmullRom, Smoothing::Midpoints] {
                let smooth =
                    Path::from_waypoints(&points, &PathOptions { smoothing, ..options }).unwrap();
                directions(&smooth, untidy.point(DVec3::ZERO), turn * DVec3::Y);
            }
        }
    }
}

#[test]
fn a_smooth_touch_is_no_crossing_and_a_shallow_dip_is_two() {
    let mut random = Rng::with_seed(51);
    for _ in 0..100 {
        let (turn, width) = (random_rotation(&mut random), between(&mut random, 2.0, 50.0));
        let hill = [DVec3::new(-width, -5.0, 0.0), DVec3::ZERO, DVec3::new(width, -5.0, 0.0)]
            .map(|point| turn * point);
        for untidy in Untidy::all(&[0.0], &mut random) {
            let (points, normal) = (untidy.points(&hill, &mut random), turn * DVec3::Y);
            // One has its top on a knot, and the other inside a segment.
            let arch = [points[0], untidy.point(normal * 5.0), points[2]];
            for path in [
                Path::from_waypoints(&points, &PathOptions::default()),
                Path::from_quadratics(&arch, &PathOptions::default()),
            ] {
                let (path, depth) = (path.unwrap(), if untidy.floats { 1e-3 } else { 1e-5 });
                assert_eq!(
                    directions(&path, untidy.point(DVec3::ZERO), normal),
                    [0.0; 0],
                    "{untidy:?}"
                );
                assert_eq!(directions(&path, untidy.point(normal * -depth), normal), [1.0, -1.0]);
            }
        }
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn real_paths_keep_their_crossings() {
    let mut random = Rng::with_seed(52);
    for real in real::paths() {
        let (clean, controls) = (real.path(), crate::support::oracle::controls(&real.cubics()));
        let (bounds, options) = (clean.bounds(), PathOptions { closed: real.closed, ..closed() });
        let middle = bounds.min.midpoint(bounds.max);
        // Planes that touch its box, and some through it.
        let mut planes: Vec<_> =
            DVec3::AXES.iter().flat_map(|&axis| [(bounds.min, axis), (bounds.max, axis)]).collect();
        planes.extend(
            (0..10)
                .map(|_| (middle.lerp(bounds.max, random.f64() - 0.5), in_cube(&mut random, 1.0))),
        );
        for untidy in Untidy::all(&[0.0], &mut random) {
            let options =
                PathOptions { tolerance: Some(clean.tolerance() * untidy.unit), ..options };
            let path = Path::from_cubics(&untidy.points(&controls, &mut random), &options).unwrap();
            for &(point, normal) in &planes {
                let expected = directions(&clean, point, normal);
                assert_eq!(
                    directions(&path, untidy.point(point), normal),
                    expected,
                    "{} by {point} {normal}, {untidy:?}",
                    real.name
                );
            }
        }
    }
}

#[test]
fn reach_is_within_the_tolerance_for_any_length_on_any_segment() {
    let mut random = Rng::with_seed(53);
    for round in 0..2000 {
        let size = libm::pow(10.0, between(&mut random, 0.0, 6.0));
        let (start, end) = (in_cube(&mut random, 100.0), in_cube(&mut random, size) + size * 2.0);
        let bow = in_cube(&mut random, 0.3 * size);
        let controls = match round % 3 {
            0 => [start, start, start + end, start + end],
            1 => [start, start, start + end * 0.5 + bow, start + end],
            _ => [start, start + end * 0.3 - bow, start + end * 0.6 + bow, start + end],
        };
        let path = Path::from_cubics(&controls, &PathOptions::default()).unwrap();
        // So short a chord is as long as its arc.
        let length = libm::pow(10.0, between(&mut random, -7.0, -3.0));
        let from = [0.0, between(&mut random, 0.0, 0.9) * path.length()][round % 2];
        assert_close(path.reach(from, length).unwrap().unwrap(), from + length, path.tolerance());
        assert_close(
            path.reach(from + length * 1.5, -length).unwrap().unwrap(),
            from + length * 0.5,
            path.tolerance(),
        );
    }
}
