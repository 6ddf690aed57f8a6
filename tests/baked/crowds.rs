//! Crowds that pose from a baked path, beside the same crowds on the path alone.

use crate::baked;
use crate::shapes::{self, built, turn_between};
use crate::support::{assert_near, between, points, tracks};
use arcway::*;

fn crowd(path: &Path, count: usize, is_plain: bool) -> Vec<Follower> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    let follower = |_| {
        let plain = Follower {
            distance: random.f64() * path.length(),
            speed: between(&mut random, -9.0, 9.0),
            wrap: [Wrap::Clamp, Wrap::Loop, Wrap::PingPong][random.usize(..3)],
            ..Follower::new(path)
        };
        let varied = Follower {
            offset: between(&mut random, -2.0, 2.0) * f64::from(random.u8(..2)),
            facing: [Facing::Path, Facing::Travel][random.usize(..2)],
            upright: [Upright::Off, Upright::Mirror, Upright::Tilt][random.usize(..3)],
            ..plain
        };
        if is_plain { plain } else { varied }
    };
    (0..count).map(follower).collect()
}

/// A track, sharp corners, and a flat loop that passes through the vertical slowly.
fn paths() -> [Path; 3] {
    let flat = PathOptions { axes: Axes::PlaneYUp, ..shapes::closed() };
    let oval = points([[0.0, 0.0, 0.0], [0.02, 30.0, 0.0], [0.0, 60.0, 0.0], [-0.02, 30.0, 0.0]]);
    let track = built(&tracks::winding(8, 1), PathOptions::default());
    [track, shapes::square(), Path::from_waypoints(&oval, &flat).unwrap()]
}

#[test]
fn a_baked_crowd_moves_and_poses_as_an_exact_one() {
    for path in paths() {
        let baked =
            path.bake(&BakeOptions { origin: DVec3::ONE, ..BakeOptions::default() }).unwrap();
        let path = path.with_markers(&[Marker { distance: 7.0, id: 1 }]).unwrap();
        for (count, is_plain) in [(3, false), (700, true), (700, false)] {
            let mut crowds = [(); 2].map(|()| crowd(&path, count, is_plain));
            let mut poses = [(); 2].map(|()| vec![Pose::default(); count]);
            for _ in 0..20 {
                let ([exact, quick], [expected, actual]) = (&mut crowds, &mut poses);
                let (mut events, mut same_events) = (Vec::new(), Vec::new());
                path.advance_crowd_with(exact, 0.3, CrowdPoses::Doubles(expected), |event| {
                    events.push(event)
                })
                .unwrap();
                baked
                    .advance_crowd_with(&path, quick, 0.3, CrowdPoses::Doubles(actual), |event| {
                        same_events.push(event)
                    })
                    .unwrap();
                assert!(exact == quick && events == same_events);
                for ((actual, expected), follower) in actual.iter().zip(expected).zip(exact) {
                    assert_near(
                        actual.position,
                        expected.position,
                        1.3e-4 + 1e-3 * follower.offset.abs(),
                    );
                    assert!(
                        turn_between(actual.rotation, expected.rotation) <= 1e-3,
                        "{follower:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn plain_followers_get_the_baked_floats() {
    let [path, ..] = paths();
    let (baked, mut followers, mut out) = (baked(&path), crowd(&path, 300, true), [0.0; 2100]);
    let floats = FloatPoses { origin: DVec3::ZERO, out: &mut out, stride: 7 };
    baked.advance_crowd_with(&path, &mut followers, 0.1, CrowdPoses::Floats(floats), drop).unwrap();
    for (follower, pose) in followers.iter().zip(bytemuck::cast_slice::<_, BakedPose>(&out)) {
        assert_eq!(*pose, baked.pose(follower.distance).unwrap());
    }
}

#[test]
fn another_paths_baked_form_is_refused() {
    let [path, other, _] = paths();
    let mut followers = crowd(&path, 2, true);
    let error = baked(&other).advance_crowd(&path, &mut followers, 1.0, CrowdPoses::None, &mut []);
    assert_eq!(error.unwrap_err().to_string(), "baked was baked from another path");
    let rolled =
        path.with_roll(&[Key { at: 0.0, value: 1.0 }], Interpolation::Linear, Placement::Knot);
    assert!(
        baked(&rolled.unwrap())
            .advance_crowd(&path, &mut followers, 1.0, CrowdPoses::None, &mut [])
            .is_err()
    );
    assert!(followers == crowd(&path, 2, true));
}
