//! Polyline corners, with an offset and in a jump.

use crate::rig::*;
use crate::support::{assert_close, assert_near, between};
use arcway::*;
use fastrand::Rng;

/// Two legs of 20 that turn by `angle` about up, or about right.
fn bend(angle: f64, axis: DVec3) -> Path {
    let corner = DVec3::Z * 20.0;
    let end = corner + DQuat::from_axis_angle(axis, angle) * DVec3::Z * 40.0;
    Path::from_polyline(&[DVec3::ZERO, corner, end], &PathOptions::default()).unwrap()
}

#[test]
fn no_move_is_twice_the_usual_one_and_the_drawn_pose_turns_smoothly() {
    let mut random = Rng::with_seed(1);
    for _ in 0..600 {
        let path = bend(between(&mut random, -2.8, 2.8), DVec3::Y);
        let (tick, speed) =
            (1.0 / [30.0, 60.0, 120.0][random.usize(..3)], between(&mut random, 1.0, 40.0));
        let (offset, way) =
            ([-2.0, 0.0, 2.0][random.usize(..3)], if random.bool() { 1.0 } else { -1.0 });
        let mut runner = runner_on(&path, way * speed);
        runner.options.tick = tick;
        runner.place(&path, 20.0 - way * between(&mut random, 2.0, 4.0), offset, 0.0).unwrap();
        let mut drawn = runner.pose().unwrap();
        for _ in 0..(16.0 / speed / tick) as u32 * 3 {
            advance(&mut runner, &path, tick / 3.0, None, 0);
            let pose = runner.pose().unwrap();
            assert!(pose.position.distance(drawn.position) <= 2.0 * speed * tick / 3.0);
            assert!(pose.rotation.angle_between(drawn.rotation) <= 1.01 * 12.0 * tick / 3.0);
            assert_close(local(&runner).z, 0.0, 1e-9);
            drawn = pose;
        }
        let frame = path.frame(runner.follower.distance).unwrap();
        assert_near(runner.position, frame.position + offset * frame.right, 1e-6);
    }
}

#[test]
fn a_jump_over_a_crest_or_a_dip_is_not_thrown() {
    let mut random = Rng::with_seed(2);
    for _ in 0..300 {
        let (path, speed) =
            (bend(between(&mut random, -0.9, 0.9), DVec3::X), between(&mut random, 3.0, 20.0));
        let mut runner = runner_on(&path, speed);
        runner.place(&path, 20.0 - speed * between(&mut random, 0.2, 0.6), 0.0, 0.0).unwrap();
        runner.jump(8.0).unwrap();
        for _ in 0..110 {
            let before = runner;
            advance(&mut runner, &path, TICK, None, 0);
            let most = (2.0 * speed + before.vertical_speed.abs() + 1.0) * TICK;
            assert!(runner.position.distance(before.position) <= most);
        }
        assert_near(runner.position, path.position(runner.follower.distance).unwrap(), 1e-6);
    }
}

#[test]
fn a_wall_at_a_corner_stops_it_once_and_keeps_it_still() {
    let mut random = Rng::with_seed(3);
    for _ in 0..60 {
        let (offset, past) = (between(&mut random, -2.0, 2.0), between(&mut random, 2.6, 5.0));
        with_each_host(
            &bend(std::f64::consts::FRAC_PI_2, DVec3::Y),
            between(&mut random, 3.0, 30.0),
            |rig| {
                rig.scene.add_box([past, 0.0, 0.0], [past + 1.0, 3.0, 30.0]);
                rig.runner.place(&rig.path, 17.0, offset, 0.0).unwrap();
                rig.run(300);
                let stopped = rig.runner;
                rig.run(60);
                assert_near(rig.runner.position, stopped.position, 1e-6);
                assert_close(rig.runner.follower.distance, stopped.follower.distance, 1e-6);
                assert_eq!((rig.kinds(), rig.deepest), (vec![EventKind::Blocked], 0.0));
            },
        );
    }
}
