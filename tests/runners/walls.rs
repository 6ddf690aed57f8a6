//! A capsule among walls and pillars, with every kind of host.

use crate::rig::*;
use crate::scene::RADIUS;
use crate::support::assert_close;
use arcway::EventKind::*;
use arcway::{DQuat, DVec3};
use parry3d_f64::shape::SharedShape;

#[test]
fn stops_a_skin_short_of_a_thin_wall_and_goes_on_when_it_is_removed() {
    for speed in SPEEDS {
        with_each_host(&line(), speed, |rig| {
            let wall = rig.scene.add_box([-5.0, 0.0, 5.0], [5.0, 5.0, 5.001]);
            rig.run(500);
            assert_close(rig.runner.position.z, 5.0 - RADIUS - SKIN, SKIN / 10.0);
            assert_close(rig.runner.follower.distance, rig.runner.position.z, 1e-9);
            assert_eq!(rig.kinds(), [Blocked]);
            assert_eq!(rig.first(Blocked).id, wall);
            assert!(rig.first(Blocked).normal.distance(-DVec3::Z) < 1e-3);

            let stopped = rig.runner.follower.distance;
            rig.scene.colliders.clear();
            rig.run(6);
            assert_close(rig.runner.follower.distance, stopped + speed / 10.0, 1e-9);
        });
    }
}

#[test]
fn a_blocked_runner_jumps_its_full_height_and_steers_round() {
    with_each_host(&line(), 20.0, |rig| {
        rig.scene.add_box([-1.0, 0.0, 5.0], [1.0, 5.0, 6.0]);
        rig.run(30);
        rig.runner.jump(8.0).unwrap();
        rig.run(48);
        assert_close(rig.apex, 1.6, 1e-9);
        assert_eq!(rig.first(Landed).id, 0);
        rig.runner.follower.offset = 2.0;
        rig.run_to(20.0);
        assert_close(rig.runner.position.x, 2.0, 1e-9);
        assert_eq!(rig.deepest, 0.0);
    });
}

#[test]
fn slides_round_a_pillar_at_no_cost_and_returns_to_the_centre_line() {
    for speed in SPEEDS {
        with_each_host(&line(), speed, |rig| {
            let pillar = rig.scene.add_pillar(0.6, 5.0, 0.5);
            let ticks = (8.0 / speed / TICK) as u32 + 60;
            rig.run(ticks);
            assert_close(rig.runner.follower.distance, f64::from(ticks) * TICK * speed, 1e-9);
            assert_eq!(rig.first(Slid).id, pillar);
            assert!(!rig.kinds().contains(&Blocked));
            assert!(rig.widest >= 0.5 + RADIUS - 0.6, "{}", rig.widest);
            assert_close(rig.runner.position.x, 0.0, 1e-9);
            assert_eq!((rig.apex, rig.deepest), (0.0, 0.0));
        });
    }
}

#[test]
fn the_block_angle_divides_walls_that_stop_from_walls_that_are_slid() {
    for (degrees, expected) in [(28.0_f64, Blocked), (32.0, Slid), (-32.0, Slid), (80.0, Slid)] {
        with_each_host(&line(), 10.0, |rig| {
            let turned = DQuat::from_rotation_y(degrees.to_radians());
            rig.scene.add(SharedShape::cuboid(3.0, 5.0, 0.1), DVec3::Z * 8.0, turned);
            rig.run(120);
            assert_eq!(rig.kinds()[0], expected);
            assert_eq!(rig.runner.follower.distance > 19.999, expected == Slid);
        });
    }
}

#[test]
fn a_funnel_stops_the_runner() {
    with_each_host(&line(), 30.0, |rig| {
        for side in [-1.0, 1.0] {
            let centre = DVec3::new(side, 0.0, 8.0);
            rig.scene.add(
                SharedShape::cuboid(0.05, 5.0, 4.0),
                centre,
                DQuat::from_rotation_y(-side * 0.3),
            );
        }
        rig.run(200);
        assert!(rig.kinds().contains(&Blocked));
        assert!(rig.runner.position.z < 10.0);
        assert_eq!(rig.deepest, 0.0);
    });
}

#[test]
fn crouching_passes_under_a_bar() {
    with_each_host(&line(), 10.0, |rig| {
        rig.scene.add_box([-5.0, 1.2, 3.0], [5.0, 3.0, 4.0]);
        rig.run(60);
        assert_eq!(rig.kinds(), [Blocked]);
        rig.scene.tall = 1.0;
        rig.run_to(6.0);
    });
}

#[test]
fn steering_into_a_wall_costs_no_distance() {
    with_each_host(&line(), 10.0, |rig| {
        let wall = rig.scene.add_box([1.0, 0.0, -5.0], [2.0, 5.0, 50.0]);
        rig.runner.follower.offset = 3.0;
        rig.run(120);
        assert_eq!((rig.kinds(), rig.first(Held).id), (vec![Held], wall));
        assert_close(rig.runner.position.x, 1.0 - RADIUS - SKIN, SKIN / 10.0);
        assert_close(rig.runner.follower.distance, 20.0, 1e-9);
    });
}

#[test]
fn a_runner_blocked_on_a_curve_stays_put_and_jumps_its_full_height() {
    for path in [pitching(10.0), pitching(-10.0), banked_turn(10.0, 0.0), banked_turn(10.0, 0.5)] {
        with_each_host(&path, 20.0, |rig| {
            let wall = path.pose(6.0).unwrap();
            rig.scene.add(SharedShape::cuboid(5.0, 5.0, 0.05), wall.position, wall.rotation);
            rig.run(30);
            let stopped = rig.runner.position;
            rig.run(300);
            assert!(rig.runner.position.distance(stopped) < SKIN, "{}", rig.runner.position);
            assert_eq!(rig.kinds(), [Blocked]);
            rig.runner.jump(8.0).unwrap();
            rig.run(50);
            assert_close(rig.apex, 1.6, 0.02);
            assert_eq!(rig.kinds(), [Blocked, Jumped, Landed]);
        });
    }
}

#[test]
fn a_blocked_runner_steers_round_either_end_of_a_wall_that_is_not_quite_square() {
    for (degrees, side) in [(2.0_f64, 3.0), (2.0, -3.0), (25.0, 3.0), (25.0, -3.0)] {
        with_each_host(&line(), 15.0, |rig| {
            let turned = DQuat::from_rotation_y(degrees.to_radians());
            rig.scene.add(SharedShape::cuboid(1.5, 5.0, 0.2), DVec3::Z * 5.0, turned);
            rig.run(40);
            rig.runner.follower.offset = side;
            rig.run_to(10.0);
            assert_eq!(rig.deepest, 0.0);
        });
    }
}
