//! Forks, rails, and running off an end.

use crate::rig::*;
use crate::support::{assert_close, assert_near, between, in_cube};
use arcway::EventKind::*;
use arcway::*;
use fastrand::Rng;
use std::f64::consts::PI;

fn straight(from: DVec3, to: DVec3) -> Path {
    Path::from_polyline(&[from, to], &PathOptions::default()).unwrap()
}

#[test]
fn a_transfer_at_any_angle_keeps_its_place_and_speed_and_ends_on_the_new_path() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1000 {
        let speed = between(&mut random, 2.0, 20.0) * if random.bool() { 1.0 } else { -1.0 };
        let mut rig = Rig::new(&line(), speed);
        rig.runner.place(&rig.path, 500.0, between(&mut random, -1.0, 1.0), 0.0).unwrap();
        if random.bool() {
            rig.runner.jump(8.0).unwrap();
        }
        rig.run(random.u32(1..40));
        let along = DQuat::from_rotation_y(between(&mut random, -PI, PI)) * DVec3::Z;
        let middle = rig.runner.position.with_y(0.0) + in_cube(&mut random, 1.0);
        rig.path = straight(middle - 100.0 * along, middle + 100.0 * along);

        let before = rig.runner;
        rig.runner.transfer(&rig.path, 0, 0.5).unwrap();
        let (drawn, old) = (rig.runner.pose().unwrap(), before.pose().unwrap());
        assert_eq!((rig.runner.position, drawn.position), (before.position, old.position));
        assert!(drawn.rotation.angle_between(old.rotation) < 1e-6);
        let onwards = along * (speed * along.z).signum() * speed.abs();
        for tick in 0..90 {
            let last = rig.runner;
            rig.tick();
            let turn =
                rig.runner.pose().unwrap().rotation.angle_between(last.pose().unwrap().rotation);
            assert!(turn <= 12.0 * TICK + 1e-6);
            assert_close(rig.runner.velocity.dot(along), onwards.dot(along), 1e-4);
            // The ease starts from rest, and covers at most 4 in half a second.
            let eased = (rig.runner.velocity - onwards).with_y(0.0).length();
            assert!(eased < if tick == 0 { 1.0 } else { 12.0 }, "{eased}");
            assert!(rig.runner.velocity.y.abs() < 12.0);
        }
        assert!(!rig.runner.is_airborne() && !rig.kinds().contains(&Fell));
        let frame = rig.path.frame(rig.runner.follower.distance).unwrap();
        assert_near(
            rig.runner.position,
            frame.position + rig.runner.follower.offset * frame.right,
            1e-6,
        );
    }
}

#[test]
fn a_path_drawn_the_other_way_is_run_along_without_turning_round() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.runner.follower.offset = 1.0;
    rig.run(30);
    rig.path = line().reversed().unwrap();
    rig.runner.transfer(&rig.path, 0, 0.25).unwrap();
    for tick in 31..90 {
        rig.runner.follower.speed = 10.0;
        rig.tick();
        assert_near(rig.runner.position, [1.0, 0.0, f64::from(tick) / 6.0], 1e-6);
        assert_near(rig.runner.pose().unwrap().rotation * DVec3::Z, DVec3::Z, 1e-6);
    }
}

#[test]
fn a_fork_is_taken_away_from_the_junction_however_sharp_or_as_told() {
    for degrees in [0.0, 30.0, 90.0, 135.0, 175.0_f64] {
        for (is_reversed, short) in [(false, 0.0), (true, 0.0), (false, 0.1), (true, 0.1)] {
            let away = DQuat::from_rotation_y(degrees.to_radians()) * DVec3::Z;
            let branch = straight(DVec3::Z * 5.0, DVec3::Z * 5.0 + 50.0 * away);
            let mut rig = Rig::new(&line(), 10.0);
            rig.runner.place(&rig.path, 5.0 - short, 0.0, 0.0).unwrap();
            rig.path = if is_reversed { branch.reversed().unwrap() } else { branch };
            rig.runner.transfer(&rig.path, 0, 0.2).unwrap();
            rig.run(60);
            assert_near(rig.runner.position, DVec3::Z * 5.0 + 10.0 * away, 0.11);
        }
    }
    for heading in [-1, 1] {
        let mut rig = Rig::new(&line(), 10.0);
        rig.path = straight(DVec3::X * -50.0, DVec3::X * 50.0);
        rig.runner.transfer(&rig.path, heading, 0.0).unwrap();
        rig.run(60);
        assert_near(rig.runner.position, DVec3::X * 10.0 * f64::from(heading), 1e-6);
    }
}

#[test]
fn a_refused_transfer_changes_nothing() {
    let mut runner = runner_on(&line(), 10.0);
    let before = runner;
    assert!(matches!(
        runner.transfer(&lane(10.1, 0.0), 0, 0.2).unwrap_err().cause,
        Cause::NotFound(_)
    ));
    assert_eq!(runner.transfer(&line(), 2, 0.2).unwrap_err().argument.name, "heading");
    assert_eq!(runner.transfer(&line(), 0, f64::NAN).unwrap_err().argument.name, "duration");
    assert_eq!(runner.as_bytes(), before.as_bytes());
}

#[test]
fn it_runs_off_either_end_and_falls_along_a_parabola() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let (speed, way) =
            (between(&mut random, 1.0, 30.0), if random.bool() { 1.0 } else { -1.0 });
        let mut rig = Rig::new(&straight(DVec3::ZERO, DVec3::Z * 10.0), way * speed);
        rig.runner.options.runs_off_ends = 1;
        let start = 5.0 + way * between(&mut random, 4.0, 5.0);
        rig.runner.place(&rig.path, start, 0.0, 0.0).unwrap();
        if random.bool() {
            let settings =
                Acceleration { target_speed: way * speed, acceleration: 5.0, braking: 5.0 };
            rig.runner.follower.drive_accelerate(settings).unwrap();
        }
        rig.run(120);
        assert_eq!(rig.kinds(), [End, Fell]);
        assert_close(rig.runner.position.z, start + 2.0 * way * speed, 1e-6);
        let fallen = 2.0 - (5.0 - (start - 5.0).abs()) / speed;
        assert_close(rig.runner.position.y, -10.0 * fallen * fallen, 20.0 * fallen * TICK);
    }
}

#[test]
fn it_jumps_from_the_end_of_one_rail_to_the_next() {
    let mut rig = Rig::new(&straight(DVec3::ZERO, DVec3::Z * 10.0), 10.0);
    rig.runner.options.runs_off_ends = 1;
    rig.run(57);
    rig.runner.jump(8.0).unwrap();
    rig.run(30);
    rig.path = straight(DVec3::new(0.0, -1.0, 14.0), DVec3::new(0.0, -1.0, 50.0));
    rig.runner.transfer(&rig.path, 0, 0.1).unwrap();
    rig.run(6);
    assert_near(rig.runner.position, [0.0, 8.0 * 0.6 - 10.0 * 0.36, 15.5], 1e-6);
    rig.run(27);
    assert_eq!(rig.kinds(), [Jumped, End, Switched, Landed]);
    assert_near(rig.runner.position, [0.0, -1.0, 20.0], 1e-6);
}

#[test]
fn past_an_end_it_stands_on_a_platform_and_walks_back() {
    with_each_host(&straight(DVec3::ZERO, DVec3::Z * 10.0), 6.0, |rig| {
        rig.runner.options.runs_off_ends = 1;
        rig.scene.add_box([-2.0, -1.0, 9.0], [2.0, 0.0, 20.0]);
        rig.run(150);
        assert_near(rig.runner.position, [0.0, 0.0, 15.0], 1e-3);
        rig.runner.follower.speed = -6.0;
        rig.run(100);
        assert_close(rig.runner.follower.distance, 5.0, 1e-6);
        assert_eq!((rig.kinds(), rig.runner.position.y), (vec![End], 0.0));
    });
}

#[test]
fn a_crest_in_the_path_launches_it_if_asked() {
    let points = [DVec3::ZERO, DVec3::new(0.0, 6.0, 8.0), DVec3::new(0.0, 6.0, 90.0)];
    for orientation in [Orientation::Level, Orientation::Yaw] {
        for phase in [0.0, 0.03, 0.08, 0.13] {
            let path =
                Path::from_polyline(&points, &PathOptions { orientation, ..Default::default() });
            let mut rig = Rig::new(&path.unwrap(), 10.0);
            rig.runner.options.ramps_launch = 1;
            rig.runner.place(&rig.path, phase, 0.0, 0.0).unwrap();
            rig.run(150);
            assert_eq!(rig.kinds(), [Jumped, Landed]);
            // It was rising at 6, under gravity 20.
            assert_close(rig.apex, 0.9, 0.15);
        }
    }
}
