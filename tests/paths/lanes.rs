//! Offset paths.

use crate::attached::keyed;
use crate::frames::ORIENTATIONS;
use crate::shapes::{built, closed, oriented, polyline, random_rotation, square, turn_between};
use crate::support::{assert_close, assert_near, between, even, in_cube, points, tracks};
use crate::untidy::{UNITS, legs};
use arcway::{
    Axes, Cause, CircularArc, DAffine3, DQuat, DVec3, Gap, Interpolation, Key, Knot, KnotMarker,
    Marker, Orientation, Path, PathOptions, Placement,
};
use fastrand::Rng;
use std::f64::consts::{PI, TAU};

fn abreast(lane: &Path, source: &Path, distance: f64) -> f64 {
    lane.distance_at_parameter(source.parameter(distance).unwrap()).unwrap()
}

#[test]
fn a_circle_has_concentric_lanes_until_one_folds() {
    let arc =
        CircularArc { axis: DVec3::Y, start: DVec3::X * 10.0, radians: TAU, ..Default::default() };
    let markers = [0.0, 0.25, 0.7].map(|share| Marker { distance: share * 20.0 * PI, id: 1 });
    let circle = Path::from_arc(&arc, &closed()).unwrap().with_markers(&markers).unwrap();
    for (right, radius) in [(3.0, 7.0), (-3.0, 13.0)] {
        let lane = circle.offset(right, 0.0).unwrap();
        assert!(lane.is_closed() && lane.knot_count() == 1 && lane.version() != circle.version());
        assert_close(lane.length(), TAU * radius, 1e-4);
        for (marker, source) in lane.markers().iter().zip(markers) {
            assert_close(marker.distance, source.distance * radius / 10.0, 3e-4);
        }
    }
    let refusal = circle.offset(12.0, 0.0).unwrap_err().to_string();
    assert!(refusal.starts_with("lane folds over itself at 0.0 along its source"), "{refusal}");
    let options = PathOptions { corner_radius: 2.0, ..PathOptions::default() };
    let bend = Path::from_polyline(
        &points([[0.0, 0.0, 0.0], [0.0, 0.0, 50.0], [50.0, 0.0, 50.0]]),
        &options,
    )
    .unwrap();
    assert!(matches!(bend.offset(2.5, 0.0).unwrap_err().cause, Cause::Fold(48.0..51.2)));
}

#[test]
fn a_lane_is_the_true_parallel_and_carries_everything_across() {
    let mut random = Rng::with_seed(90);
    for round in 0..60 {
        let (unit, orientation) = (UNITS[round % 3], ORIENTATIONS[round % 5]);
        let transform = Some(DAffine3::from_scale(DVec3::splat(8.0 * unit)));
        let rotations = [(); 9].map(|()| DQuat::IDENTITY.lerp(random_rotation(&mut random), 0.2));
        let ups = [(); 9].map(|()| DVec3::Y + in_cube(&mut random, 0.3));
        let source = built(
            &tracks::winding(8, round as u64),
            PathOptions { transform, ups: &ups, rotations: &rotations, ..oriented(orientation) },
        );
        let at = |share: f64| share * source.length();
        let roll = [0.1, 0.33, 0.6, 0.9]
            .map(|share| Key { at: at(share), value: between(&mut random, -0.5, 0.5) });
        let interpolation = [Interpolation::Linear, Interpolation::Smooth][round % 2];
        let source = keyed(
            &source,
            interpolation,
            &[(at(0.05), 0.0), (at(0.3), 1.0), (at(0.45), 0.5), (at(0.8), -1.0)],
        )
        .with_roll(&roll, interpolation, Placement::Distance)
        .and_then(|path| path.with_gaps(&[Gap { from: 2.5, to: 3.0 }], Placement::Knot))
        .and_then(|path| {
            path.with_knot_markers(&[
                KnotMarker { knot: 4.0, id: 1 },
                KnotMarker { knot: 6.3, id: 2 },
            ])
        })
        .unwrap();
        let [right, up] = [3.0, 1.0].map(|most| between(&mut random, -most, most) * unit);
        let (is_scaled, allowed) = (round % 4 < 2, 1e-4 * libm::hypot(right, up));
        let lane = if is_scaled {
            source.offset_by_channel(1, right, up)
        } else {
            source.offset(right, up)
        }
        .unwrap();
        assert_eq!(lane.knot_count(), source.knot_count());
        for distance in even(source.length(), 777) {
            let (frame, there) =
                (source.frame(distance).unwrap(), abreast(&lane, &source, distance));
            let scale = if is_scaled { source.channel(1, distance).unwrap() } else { 1.0 };
            let own = lane.frame(there).unwrap();
            assert_near(
                own.position,
                frame.position + (frame.right * right + frame.up * up) * scale,
                allowed,
            );
            assert_close(lane.parameter(there).unwrap(), source.parameter(distance).unwrap(), 1e-9);
            assert_close(
                lane.channel(1, there).unwrap(),
                source.channel(1, distance).unwrap(),
                0.03,
            );
            assert_eq!(lane.is_gap(there), source.is_gap(distance));
            match orientation {
                Orientation::Free => assert!(
                    turn_between(
                        lane.pose(there).unwrap().rotation,
                        source.pose(distance).unwrap().rotation
                    ) < 1e-4
                ),
                Orientation::Yaw => {
                    let heading = lane.forward(there).unwrap().with_y(0.0).normalize();
                    assert!(own.forward.dot(heading) > 0.95);
                }
                _ => {
                    assert_near(own.forward, lane.forward(there).unwrap(), 1e-4);
                    let [bank, expected] =
                        [own, frame].map(|frame| libm::atan2(frame.right.y, frame.up.y));
                    assert_close(bank, expected, 1e-4);
                }
            }
        }
        assert_eq!(lane.markers()[0].distance, lane.knot_distance(4).unwrap());
        assert_close(
            lane.markers()[1].distance,
            lane.distance_at_parameter(6.3).unwrap(),
            1e-6 * unit,
        );
    }
}

#[test]
fn corners_are_mitred_on_both_sides() {
    for (right, side) in [(2.0, 14.0), (-2.0, 6.0)] {
        let lane = square().offset(right, 0.0).unwrap();
        assert_close(lane.length(), 4.0 * side, 1e-9);
        for knot in 0..4 {
            assert_close(lane.knot_distance(knot).unwrap(), knot as f64 * side, 1e-9);
        }
        assert_near(lane.position(0.0).unwrap(), [-right, 0.0, -right], 1e-9);
        assert_near(
            lane.position(abreast(&lane, &square(), 3.0)).unwrap(),
            [3.0, 0.0, -right],
            1e-4,
        );
    }
    assert!(matches!(square().offset(-6.0, 0.0).unwrap_err().cause, Cause::Fold(_)));
    let there_and_back = polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0], [0.0, 0.0, 0.0]]);
    assert_close(there_and_back.offset(1.0, 0.0).unwrap().length(), 22.0, 1e-9);

    // In 2D, right is in the plane.
    let options = PathOptions { axes: Axes::PlaneYDown, ..PathOptions::default() };
    let flat = Path::from_polyline(
        &points([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 10.0, 0.0]]),
        &options,
    )
    .unwrap();
    assert_near(flat.offset(1.0, 0.0).unwrap().position(9.0).unwrap(), [9.0, 1.0, 0.0], 1e-9);
}

#[test]
fn lanes_of_untidy_polylines_keep_their_offset_their_order_and_their_knots() {
    let mut random = Rng::with_seed(91);
    for round in 0..200 {
        let (count, hilly, is_closed) = (random.usize(3..9), (round % 2) as f64, round % 4 < 2);
        let corner = |index| {
            crate::untidy::heading(
                (index as f64 + between(&mut random, 0.0, 0.3)) * TAU / count as f64,
            ) * between(&mut random, 40.0, 60.0)
                + DVec3::Y * between(&mut random, -3.0, 3.0) * hilly
        };
        let mut corners: Vec<_> = (0..count).map(corner).collect();
        corners.extend(is_closed.then_some(corners[0]));
        // Legs shorter than a mitre, a repeated point, and the zero-length handles of an editor.
        let mut points = legs(&corners, [1.0, 1000.0][round / 4 % 2]);
        points.insert(2, points[2]);
        let knots: Vec<_> =
            points.iter().map(|&position| Knot { position, ..Knot::default() }).collect();
        let options = PathOptions { closed: is_closed, ..closed() };
        let source = if round % 3 == 0 {
            Path::from_knots(&knots, &options)
        } else {
            Path::from_polyline(&points, &options)
        }
        .unwrap();
        let right = between(&mut random, -4.0, 4.0);
        let lane =
            source.offset(right, 0.0).unwrap_or_else(|error| panic!("round {round}: {error}"));
        assert_eq!(lane.knot_count(), source.knot_count());
        let mut last = (-1.0, lane.position(0.0).unwrap());
        for distance in even(lane.length(), 1500) {
            let (frame, parameter) =
                (lane.frame(distance).unwrap(), lane.parameter(distance).unwrap());
            assert!(
                parameter > last.0 && frame.position.distance(last.1) <= lane.length() / 1499.0,
                "round {round}: {parameter} and {frame:?} after {last:?}"
            );
            assert!(
                frame.up.y > 0.7 && frame.forward.distance(lane.forward(distance).unwrap()) < 1e-4,
                "round {round}: {frame:?} at {parameter}, heading {:?}",
                lane.forward(distance)
            );
            let gap = source.nearest(frame.position).unwrap().gap;
            let is_clear =
                corners.iter().all(|corner| corner.distance(frame.position) > 6.0 * right.abs());
            assert!(
                gap > right.abs() * (0.9999 - 0.02 * hilly)
                    && (!is_clear || gap < right.abs() * 1.0001),
                "round {round}: {gap} for {right}"
            );
            last = (parameter, frame.position);
        }
    }
}

#[test]
fn a_stepped_channel_is_bridged() {
    let line = keyed(
        &polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]]),
        Interpolation::Stepped,
        &[(0.0, 1.0), (4.0, 3.0)],
    );
    let lane = line.offset_by_channel(1, 1.0, 0.0).unwrap();
    assert_close(lane.length(), 12.0, 1e-9);
    assert_near(lane.position(5.0).unwrap(), [2.0, 0.0, 4.0], 1e-9);
    assert_eq!(
        line.offset_by_channel(2, 1.0, 0.0).unwrap_err().to_string(),
        "path has no channel with that id"
    );
}

#[test]
fn a_2d_path_that_changes_depth_has_true_parallels() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let axes = [Axes::PlaneYUp, Axes::PlaneYDown][random.usize(..2)];
        let axis = DVec3::Z + in_cube(&mut random, 0.5);
        let (start, rise) = (DVec3::X * 10.0, between(&mut random, -20.0, 20.0));
        let arc = CircularArc { axis, start, radians: 3.0, rise, ..Default::default() };
        let path = Path::from_arc(&arc, &PathOptions { axes, ..Default::default() }).unwrap();
        let offset = in_cube(&mut random, 0.5).with_z(0.0);
        let lane = path.offset(offset.x, offset.y).unwrap();
        for distance in even(path.length(), 40) {
            let frame = path.frame(distance).unwrap();
            let there = lane.frame(abreast(&lane, &path, distance)).unwrap();
            let beside = frame.position - offset.x * frame.up - offset.y * frame.right;
            assert_near(there.position, beside, 1e-4 * offset.length() + 1e-5);
        }
    }
}

#[test]
fn a_lane_may_head_against_its_source_or_straight_along_the_pole_of_its_frames() {
    let mut lanes = 0;
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        // Whole numbers give arcs that are seen edge on, and lanes on the axis of a helix.
        let mut whole = |most: i8| f64::from(random.i8(-most..=most));
        let (axis, start) = (DVec3::ZERO.map(|_| whole(1)), DVec3::ZERO.map(|_| whole(1)));
        let (rise, right, up) = (10.0 * whole(2), whole(2), whole(1) / 4.0);
        let arc = CircularArc { axis, start, radians: -6.0, rise, ..Default::default() };
        let axes = [Axes::Unity, Axes::PlaneYUp, Axes::PlaneYDown][random.usize(..3)];
        let orientation = [Orientation::Level, Orientation::Yaw][random.usize(..2)];
        let options = PathOptions { axes, orientation, ..Default::default() };
        let Ok(path) = Path::from_arc(&arc, &options) else { continue };
        match path.offset(right, up) {
            Ok(_) => lanes += 1,
            Err(error) => assert!(matches!(error.cause, Cause::Fold(_)), "seed {seed}: {error}"),
        }
    }
    assert!(lanes > 500, "{lanes}");
}

#[test]
fn a_path_that_stops_dead_and_turns_back_has_a_lane_or_a_fold() {
    let points = [DVec3::new(0.0, 2.0, 3.0), DVec3::new(0.0, -3.0, 4.0)];
    for axes in [Axes::Unity, Axes::PlaneYUp, Axes::PlaneYDown] {
        let options = PathOptions { axes, closed: true, ..Default::default() };
        let path = Path::from_quadratics(&points, &options).unwrap();
        for right in [-0.2, 0.19270833333333334] {
            if let Err(error) = path.offset(right, 0.0) {
                assert!(matches!(error.cause, Cause::Fold(_)), "{axes:?}: {error}");
            }
        }
    }
}

#[test]
fn a_shuttle_that_turns_back_inside_a_segment_has_a_lane_close_beside_it() {
    let (mut random, mut lanes) = (fastrand::Rng::with_seed(9), 0);
    for _ in 0..600 {
        let ends = [(); 2].map(|()| DVec3::from([(); 3].map(|()| f64::from(random.i32(-4..5)))));
        let back = ends[0].lerp(ends[1], [0.0, random.f64()][random.usize(..2)]);
        let options = PathOptions {
            orientation: [Orientation::Level, Orientation::Yaw, Orientation::Transport]
                [random.usize(..3)],
            ..PathOptions::default()
        };
        let Ok(shuttle) = Path::from_quadratics(&[ends[0], ends[1], back], &options) else {
            continue;
        };
        let [right, up] = [(); 2].map(|()| random.f64() * f64::from(random.u8(..2)));
        match shuttle.offset(right, up) {
            Ok(lane) => {
                let most = shuttle.length() + 8.0 * (right + up) + 1e-3;
                assert!(lane.length() < most, "{ends:?} {back} {right} {up}: {lane:?}");
                lanes += 1;
            }
            Err(error) => assert!(
                matches!(error.cause, Cause::Fold(_)),
                "{ends:?} {back} {right} {up}: {error}"
            ),
        }
    }
    assert!(lanes > 300, "{lanes}");
}

#[test]
fn a_lift_that_is_vertical_but_for_rounding_has_a_lane() {
    let (mut random, mut lanes) = (Rng::with_seed(10), 0);
    for _ in 0..300 {
        let [foot, away] = [(); 2].map(|()| in_cube(&mut random, 5.0).with_y(0.0));
        let lean = libm::pow(0.1, between(&mut random, 3.0, 16.0)) * in_cube(&mut random, 1.0);
        let top = foot + DVec3::Y * 3.0 + lean;
        let options = PathOptions { closed: random.bool(), ..PathOptions::default() };
        let lift = Path::from_polyline(&[foot + away + DVec3::Y * 3.0, foot, top], &options);
        let [right, up] = [(); 2].map(|()| random.f64());
        match lift.unwrap().offset(right, up) {
            Ok(_) => lanes += 1,
            Err(error) => assert!(matches!(error.cause, Cause::Fold(_)), "{foot} {lean}: {error}"),
        }
    }
    assert!(lanes > 200, "{lanes}");
}
