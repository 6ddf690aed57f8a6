//! A capsule on steps, ramps and platforms, under ceilings and in gaps, with every kind of host.

use crate::rig::*;
use crate::scene::{RADIUS, TALL};
use crate::support::assert_close;
use arcway::EventKind::*;
use arcway::{DQuat, DVec3};
use parry3d_f64::shape::SharedShape;

/// parry's casts and `float` answers are good to about this.
const CLOSE: f64 = 1e-4;

#[test]
fn climbs_a_step_at_no_cost_but_not_a_higher_ledge() {
    for speed in SPEEDS {
        for height in [0.05, 0.2, 0.3] {
            with_each_host(&line(), speed, |rig| {
                rig.scene.add_box([-5.0, 0.0, 3.0], [5.0, height, 30.0]);
                rig.run_to(6.0);
                assert_eq!(rig.kinds(), []);
                assert_close(rig.runner.position.y, height, SKIN / 5.0);
                assert_eq!(rig.deepest, 0.0);
            });
        }
        with_each_host(&line(), speed, |rig| {
            rig.scene.add_box([-5.0, 0.0, 3.0], [5.0, 0.45, 30.0]);
            rig.run(400);
            assert_eq!(rig.kinds(), [Blocked]);
            assert_eq!(rig.apex, 0.0);
        });
    }
}

#[test]
fn climbs_stairs_without_falling() {
    for (rise, tread) in [(0.18, 0.28), (0.2, 0.3), (0.25, 0.4), (0.3, 0.5), (0.1, 0.15)] {
        for speed in [0.5, 2.0, 6.0, 15.0] {
            with_each_host(&line(), speed, |rig| {
                for stair in (0..8).map(f64::from) {
                    let top = rise * (stair + 1.0);
                    rig.scene.add_box([-5.0, 0.0, 2.0 + tread * stair], [5.0, top, 30.0]);
                }
                rig.run_to(7.0);
                assert_eq!(rig.kinds(), [], "stairs of {rise} by {tread}");
                assert_close(rig.runner.position.y, 8.0 * rise, SKIN / 5.0);
                assert_eq!(rig.deepest, 0.0);
            });
        }
    }
}

#[test]
fn steps_over_a_thin_kerb() {
    for speed in SPEEDS {
        with_each_host(&line(), speed, |rig| {
            rig.scene.add_box([-5.0, 0.0, 3.0], [5.0, 0.2, 3.02]);
            rig.run_to(8.0);
            assert_eq!(rig.kinds(), []);
            assert_close(rig.runner.position.y, 0.0, 1e-9);
        });
    }
}

fn add_ramp(rig: &mut Rig, degrees: f64) {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let edge = |along: f64| [-5.0, 5.0].map(|x| DVec3::new(x, along * sin, 3.0 + along * cos));
    rig.scene.add_strip([0.0, 30.0].into_iter().map(edge));
}

#[test]
fn rides_up_a_ramp_within_the_slope_limit() {
    for speed in SPEEDS {
        with_each_host(&line(), speed, |rig| {
            add_ramp(rig, 40.0);
            rig.run_to(8.0);
            let (sin, cos) = libm::sincos(40.0_f64.to_radians());
            let centre = (rig.runner.position.z - 3.0) * sin / cos + (RADIUS + SKIN) / cos;
            assert_close(rig.runner.position.y, centre - RADIUS - SKIN, SKIN / 5.0);
            assert_eq!(rig.kinds(), []);
        });
    }
}

#[test]
fn a_steep_slope_is_a_wall_and_a_jump_onto_it_slides_back_to_the_floor() {
    with_each_host(&line(), 6.0, |rig| {
        add_ramp(rig, 55.0);
        rig.run(60);
        assert_eq!((rig.kinds(), rig.apex), (vec![Blocked], 0.0));
        let foot = rig.runner.position;
        rig.runner.jump(8.0).unwrap();
        rig.run(120);
        assert!(!rig.runner.is_airborne());
        assert!(rig.runner.position.distance(foot) < SKIN, "{}", rig.runner.position);
        assert_eq!(rig.deepest, 0.0);
    });
}

#[test]
fn lands_on_a_box_runs_along_it_and_falls_off_its_far_edge() {
    with_each_host(&line(), 10.0, |rig| {
        let platform = rig.scene.add_box([-1.0, 0.0, 4.0], [1.0, 1.0, 12.0]);
        rig.runner.jump(8.0).unwrap();
        rig.run_to(11.0);
        assert_eq!(rig.first(Landed).id, platform);
        assert!(!rig.runner.is_airborne());
        assert_close(rig.runner.position.y, 1.0, SKIN / 10.0);
        rig.scene.sweeps = 0;
        rig.tick();
        assert_eq!(rig.scene.sweeps, 2);
        rig.events.clear();
        rig.run_to(20.0);
        assert_eq!(rig.kinds(), [Fell, Landed]);
        assert_eq!((rig.runner.position.y, rig.deepest), (0.0, 0.0));
    });
}

#[test]
fn walks_slowly_off_a_box_without_being_blocked() {
    with_each_host(&line(), 0.0, |rig| {
        rig.runner.launch(8.0).unwrap();
        rig.run(24);
        rig.scene.add_box([-1.0, 0.0, -1.0], [1.0, 1.0, 1.0]);
        rig.run(30);
        rig.events.clear();
        rig.runner.follower.speed = 0.3;
        rig.run_to(2.0);
        assert_eq!(rig.kinds(), [Fell, Landed]);
        assert_eq!(rig.deepest, 0.0);
    });
}

#[test]
fn a_fall_slides_off_a_ball() {
    for centre in [DVec3::new(0.8, 0.5, 0.0), DVec3::new(0.0, 0.5, -0.8), DVec3::new(0.6, 0.5, 0.6)]
    {
        with_each_host(&line(), 0.0, |rig| {
            rig.runner.options.steer_speed = 0.0;
            rig.runner.launch(8.0).unwrap();
            rig.run(24);
            rig.scene.add(SharedShape::ball(0.6), centre, DQuat::IDENTITY);
            rig.run(60);
            assert_eq!(rig.first(Landed).id, 0);
            assert_eq!(rig.deepest, 0.0);
        });
    }
}

#[test]
fn a_ceiling_ends_the_rise() {
    with_each_host(&line(), 10.0, |rig| {
        let ceiling = rig.scene.add_box([-5.0, TALL + 0.5, -5.0], [5.0, 5.0, 50.0]);
        rig.runner.jump(8.0).unwrap();
        rig.run(4);
        assert_eq!((rig.first(Bumped).id, rig.runner.vertical_speed), (ceiling, 0.0));
        rig.run(26);
        assert_close(rig.apex, 0.5 - 2.0 * SKIN, CLOSE);
        assert_close(rig.runner.follower.distance, 5.0, 1e-9);
        assert!(!rig.runner.is_airborne());
    });
}

#[test]
fn a_jump_under_a_sloping_roof_keeps_its_speed_along_the_path() {
    with_each_host(&line(), 20.0, |rig| {
        let centre = DVec3::new(0.0, TALL + 1.0, 4.0);
        rig.scene.add(SharedShape::cuboid(5.0, 0.1, 4.0), centre, DQuat::from_rotation_x(0.2));
        rig.runner.jump(8.0).unwrap();
        rig.run(60);
        assert!(rig.kinds().contains(&Bumped));
        assert_close(rig.runner.follower.distance, 20.0, 1e-9);
    });
}

#[test]
fn falls_into_a_gap_and_is_not_lifted_out_by_the_floor_beyond() {
    with_each_host(&line_with_gap(5.0, 9.0), 10.0, |rig| {
        rig.run(120);
        assert_eq!(rig.kinds(), [Fell]);
        assert!(rig.runner.position.y < -20.0);
    });
}

#[test]
fn falls_down_the_far_wall_of_a_gap_between_real_floors() {
    with_each_host(&line_with_gap(5.0, 10.0), 10.0, |rig| {
        rig.scene.add_box([-5.0, -50.0, -5.0], [5.0, 0.0, 5.0]);
        rig.scene.add_box([-5.0, -50.0, 10.0], [5.0, 0.0, 30.0]);
        rig.run(120);
        assert_eq!(rig.kinds(), [Fell, Blocked]);
        assert!(rig.runner.position.y < -15.0 && rig.runner.position.z < 10.0);
    });
}

#[test]
fn jumps_a_gap_and_runs_over_a_bridge() {
    with_each_host(&line_with_gap(5.0, 9.0), 10.0, |rig| {
        rig.run_to(4.0);
        rig.runner.jump(8.0).unwrap();
        rig.run_to(15.0);
        assert_eq!((rig.first(Landed).id, rig.runner.position.y), (0, 0.0));
        assert!(!rig.kinds().contains(&Fell));
    });
    with_each_host(&line_with_gap(5.0, 9.0), 10.0, |rig| {
        rig.scene.add_box([-1.0, -1.0, 4.0], [1.0, -0.1, 10.0]);
        rig.run_to(7.0);
        assert_close(rig.runner.position.y, -0.1, SKIN / 10.0);
        rig.run_to(15.0);
        assert_eq!((rig.kinds(), rig.runner.position.y), (vec![], 0.0));
    });
}

#[test]
fn a_wall_at_the_brink_of_a_gap_does_not_drop_the_runner_that_it_stops() {
    with_each_host(&line_with_gap(5.0, 9.0), 60.0, |rig| {
        rig.scene.add_box([-5.0, 0.0, 5.0], [5.0, 5.0, 6.0]);
        rig.run(60);
        assert_eq!((rig.kinds(), rig.runner.position.y), (vec![Blocked], 0.0));
    });
}
