//! A camera on a rail, abreast of a moving point.

use crate::support::{assert_close, between};
use crate::*;
use std::f64::consts::TAU;

/// Two legs 10 apart and 30 long, in some unit.
fn u_shape(unit: f64) -> Path {
    let points = [
        [0., 0., 0.],
        [15., 0., 0.],
        [30., 0., 0.],
        [35., 0., 5.],
        [30., 0., 10.],
        [15., 0., 10.],
        [0., 0., 10.],
    ];
    Path::from_waypoints(
        &support::points(points).map(|point| point * unit),
        &PathOptions::default(),
    )
    .unwrap()
}

/// The camera after each frame. Every frame is checked against the tracker's limits.
fn film(
    rail: &Path,
    mut tracker: Tracker,
    steps: &[f64],
    target: impl Fn(f64) -> DVec3,
) -> Vec<Follower> {
    let (mut camera, mut time) = (Follower::new(rail), 0.0);
    camera.snap_to(rail, &mut tracker, target(0.0)).unwrap();
    let frame = |&dt: &f64| {
        let before = camera;
        time += dt;
        camera.track_with(rail, &mut tracker, target(time), dt, drop).unwrap();
        let moved = rail.shortest_way(before.distance, camera.distance).unwrap().abs();
        assert!(moved <= tracker.top_speed * dt + 1e-8, "{moved} at {time}");
        assert!(
            (camera.speed - before.speed).abs() <= tracker.acceleration * dt + 1e-8,
            "at {time}"
        );
        camera
    };
    steps.iter().map(frame).collect()
}

#[test]
fn a_target_that_crosses_a_u_takes_the_camera_round_at_any_frame_rate() {
    let mut random = fastrand::Rng::with_seed(13);
    for unit in [0.01, 1.0, 100.0].repeat(3) {
        let (rail, x) = (u_shape(unit), between(&mut random, 5.0, 25.0));
        let tracker = Tracker {
            top_speed: between(&mut random, 12.0, 30.0) * unit,
            acceleration: between(&mut random, 10.0, 60.0) * unit,
            damping: [0.0, 0.2][random.usize(..2)],
            ..Tracker::default()
        };
        let target = |time: f64| DVec3::new(x, -1.0, (5.0 * time).min(10.0)) * unit;
        let at_rate = |rate: usize| {
            let shots = film(&rail, tracker, &vec![1.0 / rate as f64; 12 * rate], target);
            shots.into_iter().skip(rate - 1).step_by(rate).map(|camera| camera.distance).collect()
        };
        let expected: Vec<f64> = at_rate(60);
        assert_close(expected[11], rail.nearest(target(12.0)).unwrap().distance, 1e-4 * unit);
        for rate in [10, 30, 50, 144] {
            // The change of leg is timed to a substep.
            let slack = tracker.top_speed / 240.0;
            expected.iter().zip(at_rate(rate)).for_each(|(a, b)| assert_close(b, *a, slack));
        }
    }
}

#[test]
fn it_lags_a_steady_target_by_its_damping_or_its_braking_distance() {
    let rail = line(1000.0);
    for (damping, speed, lag) in [(0.5, 4.0, 2.0), (0.0, 20.0, 5.0)] {
        let tracker = Tracker { damping, trail: 3.0, ..Tracker::default() };
        let target = |time: f64| DVec3::new(10.0 + speed * time, 2.0, 0.0);
        let camera = film(&rail, tracker, &[1.0 / 60.0; 600], target)[599];
        assert_close(camera.distance, 10.0 + 10.0 * speed - 3.0 - lag, 1e-3);
        assert_close(camera.speed, speed, 1e-3);
    }
}

#[test]
fn it_never_overshoots_and_comes_to_rest() {
    let tracker = Tracker { damping: 0.0, ..Tracker::default() };
    let shots =
        film(&line(100.0), tracker, &[1.0 / 60.0; 300], |time| DVec3::X * (1e3 * time).min(60.0));
    assert!(shots.iter().all(|camera| camera.distance < 60.0 + 1e-3));
    assert_eq!(shots[299].speed, 0.0);
    assert_close(shots[299].distance, 60.0, 1e-8);
}

#[test]
fn it_keeps_to_its_leg_through_a_crossing_and_across_the_seam() {
    let eight =
        |angle: f64| DVec3::new(40.0 * libm::cos(angle), 0.0, 20.0 * libm::sin(2.0 * angle));
    let points: Vec<_> = support::even(TAU, 32).take(32).map(eight).collect();
    let options = PathOptions { closed: true, ..PathOptions::default() };
    let rail = Path::from_waypoints(&points, &options).unwrap();
    for (speed, right) in [(3.0, 1.0), (3.0, -3.0), (15.0, 2.0), (-8.0, 0.0)] {
        let distance = |time: f64| rail.wrap(speed * time).unwrap();
        let target = |time| {
            rail.to_world(PathCoordinates { distance: distance(time), right, up: 0.0 }).unwrap()
        };
        let count = (1.1 * rail.length() / speed.abs() * 30.0) as usize;
        let shots = film(&rail, Tracker::default(), &vec![1.0 / 30.0; count], target);
        for (camera, frame) in shots.iter().zip(1..) {
            let lag =
                rail.shortest_way(camera.distance, distance(f64::from(frame) / 30.0)).unwrap();
            assert!(lag.abs() < 0.3 * speed.abs() + 0.1, "{lag} at {speed}");
        }
    }
}

#[test]
fn tracking_reports_each_marker_once_through_any_buffer() {
    let rail = marked(&line(100.0), &[10.0, 10.0, 10.01, 30.0, 70.0]);
    for capacity in [1, 2, 8] {
        let (mut camera, mut tracker) = (Follower::new(&rail), Tracker::default());
        let (mut buffer, mut heard) = (vec![Event::default(); capacity], Vec::new());
        for mut dt in frames(40, 0.25) {
            loop {
                let step =
                    camera.track(&rail, &mut tracker, DVec3::X * 50.0, dt, &mut buffer).unwrap();
                heard.extend_from_slice(&buffer[..step.event_count]);
                assert!(heard.iter().all(|event| event.time <= 0.25));
                dt = step.time_left;
                if !step.more {
                    break;
                }
            }
        }
        assert_eq!(marker_ids(&heard), [0, 1, 2, 3]);
        assert_close(camera.distance, 50.0, 1e-6);
    }
}
