//! Slicing, joining, reversing and moving.

use crate::attached::keyed;
use crate::frames::FLOAT_ROUNDING;
use crate::shapes::{
    built, closed, hostile, oriented, polyline, random_rotation, saddle, square, turn_between,
};
use crate::support::{assert_close, assert_near, between, even, in_cube, oracle, tracks};
use arcway::{
    Axes, DQuat, DVec3, Gap, Interpolation, JoinOptions, Key, Marker, Orientation, Path,
    PathOptions, Placement, Pose,
};

const STILL: Pose = Pose { position: DVec3::ZERO, rotation: DQuat::IDENTITY };

/// With roll, a channel and a gap, to show that they come along.
fn dressed(path: Path) -> Path {
    let at = |share: f64| share * path.length();
    let roll = [Key { at: at(0.1), value: -1.0 }, Key { at: at(0.8), value: 7.0 }];
    let path = path.with_roll(&roll, Interpolation::Smooth, Placement::Distance).unwrap();
    let at = |share: f64| share * path.length();
    let path = path.with_gaps(&[Gap { from: at(0.3), to: at(0.6) }], Placement::Distance).unwrap();
    keyed(
        &path,
        Interpolation::Smooth,
        &[(0.0, 1.0), (path.length() * 0.4, 5.0), (path.length() * 0.9, 6.0)],
    )
}

/// Checks that `derived` at each distance is `source`, moved, at the distance that `origin` gives.
#[track_caller]
fn assert_copies(derived: &Path, source: &Path, motion: Pose, origin: impl Fn(f64) -> f64) {
    for distance in even(1.0, 97).map(|share| (0.0001 + 0.9998 * share) * derived.length()) {
        let (pose, expected) = (
            derived.pose(distance).unwrap(),
            motion.transform(source.pose(origin(distance)).unwrap()),
        );
        assert_near(pose.position, expected.position, 1e-8);
        assert!(turn_between(pose.rotation, expected.rotation) < 1e-6, "at {distance}");
        // On a segment of millimetres, a handle that counts as zero bends the direction throughout.
        let knot = source.parameter(origin(distance)).unwrap() as usize;
        let segment = source.knot_distance(knot + 1).unwrap() - source.knot_distance(knot).unwrap();
        if segment > 0.1 && source.curvature(origin(distance)).unwrap().length() < 100.0 {
            assert_near(
                derived.forward(distance).unwrap(),
                motion.rotation * source.forward(origin(distance)).unwrap(),
                1e-4,
            );
        }
        assert_close(
            derived.channel(1, distance).unwrap(),
            source.channel(1, origin(distance)).unwrap(),
            1e-8,
        );
        assert_eq!(derived.is_gap(distance), source.is_gap(origin(distance)));

        let parameter = derived.parameter(distance).unwrap();
        assert_near(
            derived.position_at_parameter(parameter).unwrap(),
            pose.position,
            2.0 * derived.tolerance(),
        );
        assert_close(
            derived.distance_at_parameter(parameter).unwrap(),
            distance,
            derived.tolerance(),
        );
        assert!(derived.nearest(pose.position).unwrap().gap <= derived.tolerance());
    }
}

#[test]
fn derived_paths_copy_their_source_and_outlive_it() {
    let mut random = fastrand::Rng::with_seed(17);
    for round in 0..100 {
        let cubics = if round < 10 { tracks::winding(9, round) } else { hostile(&mut random) };
        let source = || dressed(built(&cubics, PathOptions::default()));
        let (path, length) = (source(), source().length());
        let (from, to) =
            (between(&mut random, 0.0, 0.5) * length, between(&mut random, 0.5, 1.0) * length);
        let motion =
            Pose { position: in_cube(&mut random, 1000.0), rotation: random_rotation(&mut random) };

        assert_copies(&source().slice(from, to).unwrap(), &path, STILL, |distance| from + distance);
        assert_copies(&source().moved(motion).unwrap(), &path, motion, |distance| distance);
        assert_copies(
            &source().reversed().unwrap().reversed().unwrap(),
            &path,
            STILL,
            |distance| distance,
        );
        let [a, b, c] =
            [(0.0, from), (from, to), (to, length)].map(|(from, to)| path.slice(from, to).unwrap());
        assert_copies(
            &Path::join(&[&a, &b, &c], JoinOptions::default()).unwrap(),
            &path,
            STILL,
            |distance| distance,
        );
    }
}

#[test]
fn a_reversed_path_keeps_the_promise_and_its_up() {
    let mut random = fastrand::Rng::with_seed(18);
    for _ in 0..50 {
        let cubics = hostile(&mut random);
        let backwards =
            oracle::cubics(&oracle::controls(&cubics).into_iter().rev().collect::<Vec<_>>());
        crate::accuracy::assert_keeps_its_promise(
            &built(&cubics, PathOptions::default()).reversed().unwrap(),
            &backwards,
            20,
        );
    }
    let rotations = [(); 6].map(|()| random_rotation(&mut random));
    for (orientation, facing) in [(Orientation::Level, -1.0), (Orientation::Free, 1.0)] {
        let path = dressed(
            Path::from_waypoints(
                &saddle(),
                &PathOptions { orientation, rotations: &rotations, ..closed() },
            )
            .unwrap(),
        );
        let reversed = path.reversed().unwrap();
        assert!(reversed.is_closed() && reversed.version() != path.version());
        for distance in even(path.length(), 47) {
            let (frame, back) = (path.frame(distance).unwrap(), path.length() - distance);
            assert_near(reversed.frame(back).unwrap().up, frame.up, FLOAT_ROUNDING);
            assert_near(
                reversed.frame(back).unwrap().forward,
                frame.forward * facing,
                FLOAT_ROUNDING,
            );
            assert_close(
                reversed.channel(1, back).unwrap(),
                path.channel(1, distance).unwrap(),
                1e-9,
            );
            assert_eq!(reversed.is_gap(back), path.is_gap(distance));
        }
    }
}

#[test]
fn slices_share_out_markers_and_may_cross_the_seam() {
    let markers: Vec<_> = [0, 5, 15, 35, 40].map(|id| Marker { distance: id as f64, id }).into();
    let path = dressed(square()).with_markers(&markers).unwrap();
    let listed = |path: arcway::Result<Path>| -> Vec<_> {
        path.unwrap().markers().iter().map(|marker| (marker.distance, marker.id)).collect()
    };
    assert_eq!(listed(path.slice(5.0, 35.0)), [(0.0, 5), (10.0, 15)]);
    assert_eq!(listed(path.slice(35.0, 40.0)), [(0.0, 35), (5.0, 40)]);
    assert_eq!(listed(path.slice(32.0, 6.0)), [(3.0, 35), (8.0, 40), (8.0, 0), (13.0, 5)]);
    assert_eq!(
        listed(path.slice(0.0, 20.0).unwrap().reversed()),
        [(5.0, 15), (15.0, 5), (20.0, 0)]
    );
    assert_copies(&path.slice(32.0, 6.0).unwrap(), &path, STILL, |distance| {
        (32.0 + distance) % 40.0
    });
    assert_eq!(path.slice(5.0, 25.0).unwrap().knot_count(), 4);
    assert_near(path.slice(0.0, 10.0).unwrap().frame(10.0).unwrap().forward, DVec3::X, 1e-9);
    assert_eq!(path.slice(5.0, 5.0).unwrap_err().to_string(), "path has no length");
}

#[test]
fn join_welds_float_tiles_without_letting_the_gaps_add_up() {
    let tile = |index: usize| {
        polyline([[index as f64 * 10.0 + 0.001, 0.0, 0.0], [index as f64 * 10.0 + 10.0, 0.0, 0.0]])
    };
    let tiles: Vec<_> = (0..50).map(tile).collect();
    let track = Path::join(&tiles.iter().collect::<Vec<_>>(), JoinOptions::default()).unwrap();
    assert_eq!(track.position(track.length()), Ok(DVec3::X * 500.0));
    assert_eq!(track.knot_count(), 51);
    for knot in 1..50 {
        let joint = track.knot_distance(knot).unwrap();
        assert_near(track.position(joint - 1e-9).unwrap(), track.position(joint).unwrap(), 2e-9);
        assert_near(track.position(joint).unwrap(), [joint + 0.001, 0.0, 0.0], track.tolerance());
    }
}

#[test]
fn join_can_align_tiles_and_close_the_loop() {
    let controls = [DVec3::ZERO, DVec3::Z * 5.0, DVec3::new(5.0, 0.0, 5.0)];
    let bend = Path::from_quadratics(&controls, &PathOptions::default()).unwrap();
    let marked = keyed(&bend, Interpolation::Linear, &[(0.0, 1.0), (bend.length(), 2.0)])
        .with_markers(&[Marker { distance: 1.0, id: 7 }])
        .unwrap();
    let ring =
        Path::join(&[&bend, &marked, &bend, &bend], JoinOptions { align: true, closed: true })
            .unwrap();
    assert!(ring.is_closed() && ring.tolerance() < 1.1e-6);
    assert_near(ring.position(ring.length() / 2.0).unwrap(), [10.0, 0.0, 0.0], 1e-9);
    assert_eq!(ring.markers(), [Marker { distance: bend.length() + 1.0, id: 7 }]);
    assert_eq!([0.1, 0.9].map(|share| ring.channel(1, share * ring.length()).unwrap()), [1.0, 2.0]);
    let rotations: Vec<_> =
        even(ring.length(), 500).map(|distance| ring.pose(distance).unwrap().rotation).collect();
    assert!(rotations.windows(2).all(|pair| pair[0].dot(pair[1]) > 0.9999));
}

#[test]
fn join_refuses_a_wide_gap_and_pieces_that_differ() {
    let piece = |from: f64, options| {
        Path::from_polyline(&[DVec3::X * from, DVec3::X * (from + 1.0)], &options).unwrap()
    };
    let refusal = |second: Path| {
        Path::join(&[&piece(0.0, PathOptions::default()), &second], JoinOptions::default())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(piece(1.002, PathOptions::default())).starts_with("pieces[1] starts 0.002"));
    assert!(
        refusal(piece(1.0, PathOptions { axes: Axes::Godot, ..PathOptions::default() }))
            .starts_with("pieces[1] has other axes")
    );
    assert!(refusal(piece(1.0, oriented(Orientation::None))).contains("frames"));
    assert!(Path::join(&[], JoinOptions::default()).is_err());
}
