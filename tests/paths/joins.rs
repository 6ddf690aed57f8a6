//! Welds, and the versions of joins.

use crate::frames::ORIENTATIONS;
use crate::shapes::{oriented, polyline, random_rotation, turn_between};
use crate::support::{assert_near, between, even, in_cube, points};
use crate::untidy::{UNITS, heading};
use arcway::{
    Axes, Cause, DQuat, DVec3, Interpolation, JoinOptions, Key, Orientation, Path, PathOptions,
    Placement,
};
use fastrand::Rng;

const ALIGNED: JoinOptions = JoinOptions { align: true, closed: false };

#[test]
fn frames_keep_their_rule_across_a_weld() {
    let mut random = Rng::with_seed(60);
    for round in 0..300 {
        let (first, total) =
            (libm::pow(10.0, between(&mut random, -4.0, 0.0)), between(&mut random, 0.05, 5.0));
        let ahead = (heading(between(&mut random, 0.0, 6.0))
            + DVec3::Y * between(&mut random, -1.0, 1.0))
        .normalize();
        let gap = in_cube(&mut random, 1.0).normalize() * between(&mut random, 1e-5, 1e-3);
        let bend = in_cube(&mut random, 0.1 * total);
        let tiles = [
            vec![-ahead * 10.0, DVec3::ZERO],
            vec![gap, gap + ahead * first, gap + ahead * (first + total) + bend],
        ];
        let orientation = ORIENTATIONS[round % 5];
        let (ups, rotations) = ([DVec3::Y; 3], [random_rotation(&mut random); 3]);
        let [before, after] = tiles.each_ref().map(|points| {
            let options = PathOptions {
                ups: &ups[..points.len()],
                rotations: &rotations[..points.len()],
                ..oriented(orientation)
            };
            [Path::from_polyline, Path::from_waypoints][round % 2](points, &options).unwrap()
        });
        let joined = Path::join(&[&before, &after], JoinOptions::default()).unwrap();
        assert_near(joined.position(10.0 + 1e-9).unwrap(), DVec3::ZERO, 1e-8);
        assert_eq!(joined.position(joined.length()), after.position(after.length()));
        for along in
            even(1.0, 200).map(|share| 1e-5 + 0.99 * after.length() * share * share * share)
        {
            let (frame, forward) =
                (joined.frame(10.0 + along).unwrap(), joined.forward(10.0 + along).unwrap());
            let [from, to] =
                [-1e-8, 1e-8].map(|step| joined.position(10.0 + along + step).unwrap());
            assert_near((to - from).normalize(), forward, 1e-4);
            assert!(forward.dot(after.forward(along).unwrap()) > 0.99, "round {round} at {along}");
            match orientation {
                Orientation::Free => assert!(
                    turn_between(joined.pose(10.0 + along).unwrap().rotation, rotations[0]) < 1e-6
                ),
                Orientation::Yaw => {
                    assert_near(frame.forward, forward.with_y(0.0).normalize(), 1e-4)
                }
                _ => assert_near(frame.forward, forward, 1e-4),
            }
            let is_level = matches!(orientation, Orientation::Level | Orientation::Yaw);
            assert!(!is_level || frame.right.y.abs() < 1e-4, "round {round} at {along}: {frame:?}");
        }
    }
}

#[test]
fn tiles_laid_in_float_are_welded_in_any_unit_and_far_away() {
    let mut random = Rng::with_seed(61);
    for unit in UNITS {
        for _ in 0..50 {
            let (mut origin, mut tiles) =
                ((in_cube(&mut random, 5000.0) * unit).as_vec3(), Vec::new());
            for _ in 0..10 {
                let end = (heading(between(&mut random, -0.3, 0.3))
                    * between(&mut random, 5.0, 50.0)
                    * unit)
                    .as_vec3();
                let corners = [origin.as_dvec3(), origin.as_dvec3() + end.as_dvec3()];
                tiles.push(Path::from_polyline(&corners, &PathOptions::default()).unwrap());
                origin += end;
            }
            let track =
                Path::join(&tiles.iter().collect::<Vec<_>>(), JoinOptions::default()).unwrap();
            assert_near(track.position(track.length()).unwrap(), origin.as_dvec3(), 1e-3 * unit);
            // A tile that is really out of place is still refused.
            let astray = arcway::Pose { position: DVec3::X * 0.05 * unit, ..Default::default() };
            let refusal =
                Path::join(&[&tiles[0], &tiles[1].moved(astray).unwrap()], JoinOptions::default())
                    .unwrap_err();
            assert!(
                matches!(refusal.cause, Cause::WideGap(_)) && refusal.argument.index == Some(1)
            );
        }
    }
}

fn banked(path: &Path, keys: &[(f64, f64)]) -> Path {
    let keys: Vec<_> = keys.iter().map(|&(at, value)| Key { at, value }).collect();
    path.with_roll(&keys, Interpolation::Linear, Placement::Knot).unwrap()
}

fn tile(options: PathOptions) -> Path {
    Path::from_waypoints(&points([[0.0, 0.0, 0.0], [3.0, 2.0, 10.0], [10.0, 3.0, 15.0]]), &options)
        .unwrap()
}

#[test]
fn aligned_joins_share_a_version_only_if_they_share_a_shape() {
    let mut random = Rng::with_seed(62);
    let mut tiles = vec![tile(PathOptions::default()), tile(oriented(Orientation::Yaw))];
    for _ in 0..4 {
        let (ups, rotations) = (
            [(); 3].map(|()| in_cube(&mut random, 1.0)),
            [(); 3].map(|()| random_rotation(&mut random)),
        );
        for orientation in [Orientation::Transport, Orientation::Aligned, Orientation::Free] {
            tiles.push(tile(PathOptions {
                ups: &ups,
                rotations: &rotations,
                start_up: Some(ups[0]),
                ..oriented(orientation)
            }));
        }
        tiles.push(banked(&tiles[0], &[(0.0, 0.0), (2.0, random.f64() + 0.01)]));
    }
    let mut ends = std::collections::HashMap::new();
    for (first, second) in
        tiles.iter().flat_map(|first| tiles.iter().map(move |second| (first, second)))
    {
        let pair = Path::join(&[first, second], ALIGNED).unwrap();
        // Frames that a piece's version leaves out still count after it is cut, turned round and joined again.
        let again = [&pair.slice(1.0, 30.0).unwrap().reversed().unwrap(), &tiles[0]];
        for joined in [Path::join(&again, ALIGNED).unwrap(), pair] {
            let end = joined.position(joined.length()).unwrap();
            assert_near(*ends.entry(joined.version()).or_insert(end), end, 1e-5);
        }
    }
    assert!(ends.len() > tiles.len() * tiles.len());
}

#[test]
fn joins_that_level_frames_would_have_made_keep_their_first_version() {
    let (line, plain) =
        (polyline([[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]]), tile(PathOptions::default()));
    let version = |pieces: [&Path; 2], options| Path::join(&pieces, options).unwrap().version();
    // As release 0.1 gave them.
    assert_eq!(version([&line, &plain], ALIGNED), 0xd7025932febbe37c);
    let unreal = tile(PathOptions { axes: Axes::Unreal, ..PathOptions::default() });
    assert_eq!(version([&unreal, &unreal], ALIGNED), 0xfef817c00effa46e);
    let corner_banked = banked(&plain, &[(0.0, 0.0), (1.0, 0.5), (2.0, 0.0)]);
    assert_eq!(version([&corner_banked, &corner_banked], ALIGNED), 0xfef817c00effa46e);
    assert_eq!(
        version([&line, &tile(oriented(Orientation::Transport))], ALIGNED),
        0xd7025932febbe37c
    );
    let moved =
        plain.moved(arcway::Pose { position: DVec3::Z * 10.0, rotation: DQuat::IDENTITY }).unwrap();
    assert_eq!(
        version([&banked(&line, &[(0.0, 1.0)]), &moved], JoinOptions::default()),
        0x7514f8d95965f80e
    );
}

#[test]
fn a_weld_may_move_a_turn_straight_back() {
    let (mut random, mut joined) = (Rng::with_seed(63), 0);
    for round in 0..600 {
        let stops: Vec<_> =
            (0..random.usize(3..8)).map(|_| DVec3::Z * 1e-3 * f64::from(random.u8(..4))).collect();
        let smoothing = [arcway::Smoothing::CatmullRom, arcway::Smoothing::CubicSpline][round % 2];
        let options = PathOptions { smoothing, ..oriented(ORIENTATIONS[round % 3]) };
        let Ok(tile) = Path::from_waypoints(&stops, &options) else { continue };
        match Path::join(&[&tile], JoinOptions { align: false, closed: true }) {
            Ok(_) => joined += 1,
            Err(error) => {
                assert!(matches!(error.cause, Cause::WideGap(_)), "round {round}: {error}")
            }
        }
    }
    assert!(joined > 150, "{joined}");
}
