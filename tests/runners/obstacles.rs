//! A capsule among boxes and pillars, with every kind of host.

use crate::rig::*;
use crate::scene::{RADIUS, TALL};
use crate::support::assert_close;
use arcway::EventKind::*;
use arcway::{DQuat, DVec3};
use parry3d_f64::shape::SharedShape;

/// parry's casts and `float` answers are good to about this.
const CLOSE: f64 = 1e-4;
const SPEEDS: [f64; 5] = [0.7, 3.0, 10.0, 41.0, 200.0];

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
fn a_wall_that_closes_in_very_slowly_is_never_entered() {
    with_each_host(&line(), 10.0, |rig| {
        let centre = DVec3::new(RADIUS + 1.0, 0.0, 60.0);
        rig.scene.add(SharedShape::cuboid(1.0, 5.0, 50.0), centre, DQuat::from_rotation_y(-5e-4));
        rig.run_to(100.0);
        rig.runner.follower.offset = 3.0;
        rig.run(30);
        assert!(rig.runner.position.x < 0.0);
        assert_eq!(rig.deepest, 0.0);
    });
}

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
fn an_oncoming_box_is_never_missed_by_a_host_that_reports_overlaps() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let (speed, closing) = (random.f64() * 60.0 - 5.0, 10.0 + random.f64() * 50.0);
        let (start, width) = (6.0 + random.f64(), 0.1 + random.f64() * 2.0);
        with_each_host(&line(), speed.max(0.0), |rig| {
            if !rig.scene.host.reports_overlap {
                return;
            }
            let train = rig.scene.add_box([-width, 0.0, start], [width, 3.0, start + 4.0]);
            while rig.events.is_empty() {
                rig.scene.colliders[0].centre.z -= closing * TICK;
                rig.tick();
                assert!(rig.scene.colliders[0].centre.z > rig.runner.position.z, "it went by");
            }
            assert_eq!((rig.events[0].id, rig.deepest), (train, 0.0));
        });
    }
}

#[test]
fn standing_up_under_a_low_roof_does_not_push_the_body_through_the_floor() {
    with_each_host(&line(), 5.0, |rig| {
        rig.scene.add_box([-5.0, 1.5, -5.0], [5.0, 3.0, 50.0]);
        rig.run(10);
        assert_eq!(rig.runner.position.y, 0.0);
        assert_eq!(rig.kinds().contains(&Blocked), rig.scene.host.reports_overlap);
    });
}

#[test]
fn pitching_into_a_wall_over_a_crest_does_not_let_the_body_through() {
    let crest = pitching(-8.0);
    for at in (0..100).map(|step| 4.0 + f64::from(step) / 250.0) {
        with_each_host(&crest, 20.0, |rig| {
            let frame = crest.frame(at).unwrap();
            let upright = DQuat::from_rotation_x((at - 2.0) / 8.0);
            rig.scene.add(SharedShape::cuboid(5.0, 5.0, 0.01), frame.position, upright);
            // Leaning on a rail must not distract it.
            rig.scene.add_box([0.5, -20.0, -20.0], [1.0, 20.0, 20.0]);
            rig.runner.follower.offset = 1.0;
            rig.run(30);
            assert!(rig.runner.follower.distance < at, "passed the wall at {at}");
        });
    }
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
fn float_hosts_keep_their_walls_a_thousand_from_the_origin() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..20 {
        let (speed, turn) = (1.0 + 40.0 * random.f64(), 0.002 + 0.5 * random.f64());
        with_each_host(&lane(1000.0, 1000.0), speed, |rig| {
            rig.runner.place(&rig.path, 990.0, 0.0, 0.0).unwrap();
            let (centre, turned) =
                (DVec3::new(1000.42, 1000.0, 990.0), DQuat::from_rotation_y(-turn / 20.0));
            rig.scene.add(SharedShape::cuboid(0.01, 5.0, 30.0), centre, turned);
            rig.scene.add_box([990.0, 995.0, 1005.0], [1010.0, 1005.0, 1005.01]);
            rig.runner.follower.offset = 2.0;
            rig.run(200);
            assert!(rig.runner.position.x < 1000.1 && rig.runner.position.z < 1005.0);
            assert_eq!(rig.deepest, 0.0);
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
