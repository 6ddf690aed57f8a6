use crate::support::{assert_near, between};
use crate::*;

/// As `run`, for a crowd.
pub fn run_crowd(
    path: &Path,
    followers: &mut [Follower],
    steps: impl IntoIterator<Item = f64>,
    capacity: usize,
) -> Vec<Event> {
    let (mut buffer, mut events, mut end) = (vec![Event::default(); capacity], Vec::new(), 0.0);
    for mut dt in steps {
        end += dt;
        loop {
            let step = path.advance_crowd(followers, dt, CrowdPoses::None, &mut buffer).unwrap();
            let written = buffer[..step.event_count].iter();
            events.extend(written.map(|&event| Event { time: end - dt + event.time, ..event }));
            if !step.more {
                break;
            }
            dt = step.time_left;
        }
    }
    events
}

fn mixed_crowd(count: usize) -> (Path, Vec<Follower>) {
    let ((path, drives), mut random) = (every_drive(), fastrand::Rng::with_seed(8));
    let follower = |index: usize| Follower {
        distance: between(&mut random, 0.0, path.length()),
        rate: between(&mut random, 0.0, 2.0),
        offset: if index.is_multiple_of(7) { 0.0 } else { between(&mut random, -3.0, 3.0) },
        wrap: WRAPS[random.usize(..3)],
        ..drives[if index < 50 { index % drives.len() } else { 0 }]
    };
    let followers = (0..count).map(follower).collect();
    (path, followers)
}

#[test]
fn a_crowd_has_the_bits_of_single_steps_and_single_poses() {
    let (path, mut crowd) = mixed_crowd(150);
    let (mut singles, mut poses) = (crowd.clone(), vec![Pose::default(); 150]);
    let mut buffer = vec![Event::default(); 1000];
    for _ in 0..100 {
        let step = path
            .advance_crowd(&mut crowd, 0.1, CrowdPoses::Doubles(&mut poses), &mut buffer)
            .unwrap();
        let mut expected = Vec::new();
        for ((single, pose), index) in singles.iter_mut().zip(&poses).zip(0..) {
            let mut own = [Event::default(); 8];
            let count = single.advance(&path, 0.1, &mut own).unwrap().event_count;
            expected.extend(own[..count].iter().map(|&event| Event { index, ..event }));
            let place =
                PathCoordinates { distance: single.distance, right: single.offset, up: 0.0 };
            // An offset is turned by the quaternion here and by the frame there, which round apart.
            let rounding = if single.offset == 0.0 { 0.0 } else { 1e-13 };
            assert_near(pose.position, path.to_world(place).unwrap(), rounding);
            assert_eq!(pose.rotation, path.pose(single.distance).unwrap().rotation);
        }
        assert_eq!(buffer[..step.event_count], expected);
        assert_eq!(crowd, singles);
    }
}

#[test]
fn offsets_go_right_under_every_preset() {
    let along_x = [
        (Axes::Unity, DVec3::NEG_Z),
        (Axes::Godot, DVec3::Z),
        (Axes::Gltf, DVec3::Z),
        (Axes::Unreal, DVec3::Y),
        (Axes::PlaneYUp, DVec3::NEG_Y),
        (Axes::PlaneYDown, DVec3::Y),
    ];
    for (axes, right) in along_x {
        let options = PathOptions { axes, ..PathOptions::default() };
        let path = Path::from_polyline(&[DVec3::ZERO, DVec3::X * 9.0], &options).unwrap();
        let (mut crowd, mut poses) =
            ([Follower { offset: 2.0, ..moving(&path, Wrap::Clamp, 3.0) }], [Pose::default()]);
        let _ =
            path.advance_crowd(&mut crowd, 1.0, CrowdPoses::Doubles(&mut poses), &mut []).unwrap();
        assert_near(poses[0].position, DVec3::X * 3.0 + right * 2.0, 1e-9);
    }
}

#[test]
fn float_poses_are_relative_to_the_origin_and_leave_the_rest_of_the_stride_alone() {
    let (path, mut crowd) = mixed_crowd(70);
    let (mut poses, mut floats, origin) =
        (vec![Pose::default(); 70], vec![9.0; 70 * 8], DVec3::new(5.0, 6.0, 7.0));
    let _ = path
        .advance_crowd(&mut crowd.clone(), 0.1, CrowdPoses::Doubles(&mut poses), &mut [])
        .unwrap();
    let out = CrowdPoses::Floats(FloatPoses { origin, out: &mut floats, stride: 8 });
    let _ = path.advance_crowd(&mut crowd, 0.1, out, &mut []).unwrap();
    for (floats, Pose { position, rotation }) in floats.chunks(8).zip(poses) {
        let doubles = [&(position - origin).to_array()[..], &rotation.to_array(), &[9.0]].concat();
        assert_eq!(floats, doubles.iter().map(|&x| x as f32).collect::<Vec<_>>());
    }
}

#[test]
fn planar_poses_are_x_y_cosine_and_sine() {
    for (axes, expected) in
        [(Axes::PlaneYUp, [2.8, 3.4, 0.6, 0.8]), (Axes::PlaneYDown, [1.2, 4.6, 0.6, 0.8])]
    {
        let options = PathOptions { axes, ..PathOptions::default() };
        let path =
            Path::from_polyline(&[DVec3::ZERO, DVec3::new(6.0, 8.0, 0.0)], &options).unwrap();
        let (mut crowd, mut floats) =
            ([Follower { offset: 1.0, ..moving(&path, Wrap::Clamp, 5.0) }], [0.0; 4]);
        let out = CrowdPoses::Planar(FloatPoses { origin: DVec3::X, out: &mut floats, stride: 4 });
        let _ = path.advance_crowd(&mut crowd, 1.0, out, &mut []).unwrap();
        assert_eq!(floats, expected);
    }
}

#[test]
fn a_host_that_ignores_more_loses_neither_events_nor_time() {
    let path = marked(&line(100.0), &[1.0, 2.0, 3.0]);
    let (mut crowd, mut heard) = ([moving(&path, Wrap::Clamp, 1.0); 4], Vec::new());
    for _ in 0..20 {
        let mut buffer = [Event::default()];
        let step = path.advance_crowd(&mut crowd, 1.5, CrowdPoses::None, &mut buffer).unwrap();
        heard.extend(buffer[..step.event_count].iter().map(|event| (event.index, event.id)));
    }
    heard.sort_by_key(|&(index, _)| index);
    assert_eq!(heard, (0..12).map(|count| (count / 3, count % 3)).collect::<Vec<_>>());
    assert_eq!(crowd.map(|follower| follower.distance), [30.0; 4]);
}

#[test]
fn one_bad_follower_is_named_and_nothing_changes() {
    let (path, mut crowd) = mixed_crowd(200);
    let mut poses = vec![Pose::default(); 200];
    let last = crowd[199];
    let damaged = [
        (Follower { rate: f64::INFINITY, ..last }, "followers[199].rate is not finite"),
        (Follower { version: 1, ..last }, "followers[199] belongs to another version"),
    ];
    for (follower, message) in damaged {
        let mut crowd = crowd.clone();
        crowd[199] = follower;
        let before = crowd.clone();
        let error = path
            .advance_crowd(&mut crowd, 0.1, CrowdPoses::Doubles(&mut poses), &mut [])
            .unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!((crowd, poses[0]), (before, Pose::default()));
    }
    let before = crowd.clone();
    assert!(
        path.advance_crowd(&mut crowd, 0.1, CrowdPoses::Doubles(&mut poses[1..]), &mut []).is_err()
    );
    assert_eq!(crowd, before);
}

#[test]
fn a_large_crowd_with_a_small_buffer_poses_each_follower_at_most_three_times() {
    let (path, mut crowd) = mixed_crowd(3000);
    let (mut roomy, mut expected, mut heard) = (crowd.clone(), Vec::new(), Vec::new());
    path.advance_crowd_with(&mut roomy, 1.0, CrowdPoses::None, |event| expected.push(event))
        .unwrap();
    let (mut buffer, mut dt, mut posed) = ([Event::default(); 4], 1.0, 0);
    let poses = loop {
        let mut poses = vec![Pose { position: DVec3::NAN, ..Pose::default() }; 3000];
        let step = path
            .advance_crowd(&mut crowd, dt, CrowdPoses::Doubles(&mut poses), &mut buffer)
            .unwrap();
        posed += poses.iter().filter(|pose| pose.position.is_finite()).count();
        heard.extend(
            buffer[..step.event_count]
                .iter()
                .map(|&event| Event { time: event.time + 1.0 - dt, ..event }),
        );
        if !step.more {
            break poses;
        }
        assert_eq!(step.event_count, 4);
        // What the host does to a follower that it has heard from shows in the last poses.
        crowd[buffer[0].index as usize].offset = 9.0;
        dt = step.time_left;
    };
    assert!(heard.len() > 500 && posed <= 3 * 3000 + heard.len(), "{posed}");
    assert_same_events(&heard, &expected, 1e-4);
    assert!(crowd.iter().map(|one| one.pose(&path).unwrap()).eq(poses));
}

#[test]
fn a_host_may_reorder_or_damage_a_crowd_between_buffers() {
    let path = marked(&line(10.0), &[1.0]);
    let (mut crowd, mut buffer) =
        (vec![moving(&path, Wrap::Clamp, 2.0); 600], [Event::default(); 16]);
    let mut call =
        |crowd: &mut [Follower], dt| path.advance_crowd(crowd, dt, CrowdPoses::None, &mut buffer);
    let mut heard = call(&mut crowd, 1.0).unwrap().event_count;
    let mut damaged = crowd.clone();
    damaged[20].speed = f64::NAN;
    assert_eq!(call(&mut damaged, 0.0).unwrap_err().argument.index, Some(20));
    assert_eq!(damaged[..20], crowd[..20]);
    for round in 0.. {
        crowd.swap(round % 7, 599 - round);
        let step = call(&mut crowd, 0.0).unwrap();
        heard += step.event_count;
        if !step.more {
            break;
        }
    }
    assert!(heard == 600 && crowd.iter().all(|one| one.distance == 2.0));
}
