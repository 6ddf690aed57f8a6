//! Crowds in which each follower has a path of its own.

use crate::support::{between, in_cube};
use crate::*;

/// Smooth and sharp, open and closed, and with a marker every 3 or none.
fn paths() -> Vec<Path> {
    let mut random = fastrand::Rng::with_seed(21);
    let path = |index: usize| {
        let points: Vec<_> = (0..4).map(|_| in_cube(&mut random, 12.0)).collect();
        let options = PathOptions { closed: random.bool(), ..PathOptions::default() };
        let build =
            if index.is_multiple_of(3) { Path::from_polyline } else { Path::from_waypoints };
        let path = build(&points, &options).unwrap();
        let count = if random.bool() { (path.length() / 3.0) as u64 } else { 0 };
        let markers: Vec<_> =
            (0..count).map(|id| Marker { distance: 3.0 * id as f64, id }).collect();
        path.with_markers(&markers).unwrap()
    };
    (0..40).map(path).collect()
}

fn crowd(paths: &[Path], count: usize) -> (Vec<&Path>, Vec<Follower>) {
    let mut random = fastrand::Rng::with_seed(22);
    let member = |_| {
        let path = &paths[random.usize(..paths.len())];
        let mut follower = Follower {
            distance: random.f64() * path.length(),
            speed: between(&mut random, -9.0, 9.0),
            offset: between(&mut random, -1.0, 1.0) * f64::from(random.u8(..2)),
            wrap: WRAPS[random.usize(..3)],
            facing: [Facing::Path, Facing::Travel][random.usize(..2)],
            ..Follower::new(path)
        };
        if random.usize(..8) == 0 {
            follower.drive_coaster(Coaster::default()).unwrap();
        }
        (path, follower)
    };
    (0..count).map(member).unzip()
}

#[test]
fn each_follower_has_the_bits_of_its_own_step_and_pose() {
    let all = paths();
    for count in [0, 1, 32, 150] {
        let (paths, mut followers) = crowd(&all, count);
        let (mut singles, mut poses) = (followers.clone(), vec![Pose::default(); count]);
        for _ in 0..30 {
            let (mut events, mut expected, out) =
                (Vec::new(), Vec::new(), CrowdPoses::Doubles(&mut poses));
            Path::advance_on_paths_with(&paths, &mut followers, 0.1, out, |event| {
                events.push(event)
            })
            .unwrap();
            for (index, single) in singles.iter_mut().enumerate() {
                let note = |event| expected.push(Event { index: index as u64, ..event });
                single.advance_with(paths[index], 0.1, note).unwrap();
                assert_eq!(poses[index], single.pose(paths[index]).unwrap());
            }
            assert!(followers == singles && events == expected);
        }
    }
}

#[test]
fn a_small_buffer_gives_every_event_once_and_the_last_poses() {
    let all = paths();
    let (paths, mut followers) = crowd(&all, 700);
    let (mut at_once, mut expected, mut events) = (followers.clone(), Vec::new(), Vec::new());
    let facts = |event: &Event| (event.index, event.kind, event.id);
    let note = |event| expected.push(facts(&event));
    Path::advance_on_paths_with(&paths, &mut at_once, 1.0, CrowdPoses::None, note).unwrap();

    let (mut buffer, mut poses, mut dt) = ([Event::default(); 5], vec![Pose::default(); 700], 1.0);
    loop {
        let out = CrowdPoses::Doubles(&mut poses);
        let step = Path::advance_on_paths(&paths, &mut followers, dt, out, &mut buffer).unwrap();
        events.extend(buffer[..step.event_count].iter().map(facts));
        if !step.more {
            break;
        }
        dt = step.time_left;
    }
    assert!(events.len() > 300 && events == expected);
    for ((follower, path), pose) in followers.iter().zip(paths).zip(poses) {
        assert_eq!(pose, follower.pose(path).unwrap());
    }
}

#[test]
fn one_wrong_path_is_named_and_nothing_moves() {
    let all = paths();
    let frameless = PathOptions { orientation: Orientation::None, ..PathOptions::default() };
    let frameless = Path::from_polyline(&[DVec3::ZERO, DVec3::X], &frameless).unwrap();
    let (mut paths, mut followers) = crowd(&all, 50);
    let refusal = |paths: &[&Path], followers: &mut [Follower], is_planar: bool| {
        let (before, mut floats) = (followers.to_vec(), [0.0; 350]);
        let out = FloatPoses { origin: DVec3::ZERO, out: &mut floats, stride: 7 };
        let out = if is_planar { CrowdPoses::Planar(out) } else { CrowdPoses::Floats(out) };
        let error = Path::advance_on_paths(paths, followers, 1.0, out, &mut []).unwrap_err();
        assert!(followers == before && floats == [0.0; 350]);
        error.argument.to_string()
    };
    assert_eq!(refusal(&paths[1..], &mut followers, false), "paths");
    assert_eq!(refusal(&paths, &mut followers, true), "paths[0]");
    paths[41] = &frameless;
    assert_eq!(refusal(&paths, &mut followers, false), "followers[41]");
    followers[41] = Follower::new(&frameless);
    assert_eq!(refusal(&paths, &mut followers, false), "paths[41]");
    Path::advance_on_paths_with(&paths, &mut followers, 1.0, CrowdPoses::None, drop).unwrap();
}
