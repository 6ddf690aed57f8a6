//! Switching lanes.

use crate::rig::*;
use crate::support::{assert_close, assert_near, points};
use arcway::EventKind::*;
use arcway::*;

fn smoothstep(time: f64) -> f64 {
    time * time * (3.0 - 2.0 * time)
}

/// Runs on, and gives the greatest change in the body's move from one tick to the next.
fn worst_jolt(rig: &mut Rig, ticks: u32, mut input: impl FnMut(&mut Rig, u32)) -> f64 {
    let mut trail = Vec::new();
    for tick in 0..ticks {
        let before = rig.runner.pose().unwrap();
        input(rig, tick);
        assert_eq!(rig.runner.pose().unwrap(), before);
        rig.tick();
        trail.push(rig.runner.position);
    }
    trail.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).length()).fold(0.0, f64::max)
}

#[test]
fn the_equivalent_point_is_abreast_and_not_at_the_same_distance() {
    let (inner, outer) = (banked_turn(20.0, 0.0), circle(DVec3::X * -3.0, DVec3::X * 23.0));
    let mut runner = runner_on(&inner, 10.0);
    runner.place(&inner, inner.length() / 4.0, 0.0, 0.0).unwrap();
    runner.options.switch_reach = 100.0;
    runner.switch(&outer, 0.25).unwrap();
    assert_close(runner.follower.distance, outer.length() / 4.0, 1e-4);
}

#[test]
fn the_nearest_crossing_that_heads_the_same_way_wins() {
    let ends =
        [[5., 0., 0.], [5., 0., 20.], [1., 0., 20.], [1., 0., 0.], [-3., 0., 0.], [-3., 0., 20.]];
    let mut rig = Rig::new(&line(), 10.0);
    rig.run(30);
    rig.switch(&polyline(&ends), 0.25);
    assert_close(rig.runner.follower.distance, 20.0 + 4.0 + 20.0 + 4.0 + 5.0, 1e-6);
}

#[test]
fn no_equivalent_point_is_an_error_that_changes_nothing() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.run(30);
    let (before, later) = (rig.runner, polyline(&[[2., 0., 6.], [2., 0., 50.]]));
    for target in [lane(10.1, 0.0), lane(2.0, 0.0).reversed().unwrap(), later] {
        let error = rig.runner.switch(&target, 0.25).unwrap_err();
        assert!(matches!(error.cause, Cause::NotFound(_)), "{error}");
        assert_eq!(rig.runner.as_bytes(), before.as_bytes());
    }
    rig.switch(&lane(9.9, 0.0), 0.25);
}

#[test]
fn the_runner_advances_on_the_target_and_meets_its_markers() {
    let marked =
        |path: Path, id| path.with_markers(&[arcway::Marker { distance: 101.0, id }]).unwrap();
    let mut rig = Rig::new(&marked(line(), 1), 10.0);
    rig.switch(&marked(polyline(&[[3., 0., -100.], [3., 0., 200.]]), 2), 0.25);
    assert_close(rig.runner.follower.distance, 100.0, 1e-9);
    rig.run(30);
    assert_eq!((rig.kinds(), rig.events[0].id), (vec![EventKind::Marker, Switched], 2));
    assert_near(rig.runner.position, [3.0, 0.0, 5.0], 1e-9);
}

#[test]
fn position_and_rotation_ease_by_smoothstep() {
    let mut rig = Rig::new(&line(), 12.0);
    rig.switch(&banked(lane(3.0, 1.0), 0.6), 0.25);
    for tick in (1..=15).map(f64::from) {
        assert_eq!(rig.kinds(), []);
        rig.tick();
        let eased = smoothstep(tick / 15.0);
        assert_near(rig.runner.position, [3.0 * eased, eased, 0.2 * tick], 1e-9);
        let (sin, cos) = libm::sincos(0.6 * eased);
        assert_near(rig.runner.base.rotation * DVec3::Y, [sin, cos, 0.0], 1e-6);
    }
    assert_eq!(rig.kinds(), [Switched]);
}

#[test]
fn a_switch_starts_from_where_the_body_was_pushed_to_and_keeps_the_steered_offset() {
    let mut rig = Rig::new(&line(), 0.0);
    rig.runner.follower.offset = 0.5;
    rig.runner.position.x = -1.0;
    rig.switch(&lane(3.0, 0.0), 0.25);
    for tick in (1..=15).map(f64::from) {
        rig.tick();
        assert_close(rig.runner.position.x, -1.0 + 4.5 * smoothstep(tick / 15.0), 1e-9);
    }
}

#[test]
fn an_instant_switch_is_made_in_the_next_tick() {
    let mut rig = Rig::new(&line(), 6.0);
    rig.switch(&lane(3.0, 0.0), 0.0);
    rig.tick();
    assert_near(rig.runner.position, [3.0, 0.0, 0.1], 1e-9);
    assert_eq!(rig.kinds(), [Switched]);
}

#[test]
fn lanes_that_diverge_at_other_heights_and_banks_are_joined_smoothly() {
    let bend = points([[3., 1., -10.], [3., 1., 0.], [3., 1., 10.], [8., 2., 20.], [30., 4., 30.]]);
    let target = banked(Path::from_waypoints(&bend, &PathOptions::default()).unwrap(), -0.4);
    let mut rig = Rig::new(&circle(DVec3::ZERO, DVec3::X * -200.0), 10.0);
    let jolt = worst_jolt(&mut rig, 120, |rig, tick| {
        if tick == 20 {
            rig.switch(&target, 0.5);
        }
    });
    // Smoothstep over 3.2 in 30 ticks changes speed by at most 6 · 3.2 / 30² a tick.
    assert!(jolt < 0.03, "{jolt}");
    assert_eq!(rig.kinds(), [Switched]);
    assert_eq!(rig.runner.position, target.position(rig.runner.follower.distance).unwrap());
}

#[test]
fn a_switch_in_mid_air_leaves_the_jump_alone() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.runner.jump(8.0).unwrap();
    rig.run(6);
    rig.switch(&lane(-3.0, 0.7), 0.25);
    rig.run(18);
    assert_near(rig.runner.position, [-3.0, 1.6, 4.0], 1e-9);
    rig.run(19);
    assert_eq!(rig.kinds(), [Jumped, Switched, Landed]);
    assert_close(rig.runner.position.y, 0.7, 1e-12);
}

#[test]
fn a_switch_in_mid_switch_goes_on_from_where_the_body_is() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.switch(&lane(3.0, 0.0), 0.25);
    rig.run(5);
    rig.switch(&lane(6.0, 0.0), 0.25);
    let start = 3.0 * smoothstep(1.0 / 3.0);
    for tick in (1..=15).map(f64::from) {
        rig.tick();
        assert_close(rig.runner.position.x, start + (6.0 - start) * smoothstep(tick / 15.0), 1e-9);
    }
    assert_eq!(rig.kinds(), [Switched]);
}

#[test]
fn a_switch_held_by_a_wall_is_reported_runs_its_time_and_can_be_undone() {
    for ticks_held in [9, 30] {
        with_each_host(&line(), 10.0, |rig| {
            let wall = rig.scene.add_box([1.2, 0.0, -5.0], [1.3, 5.0, 50.0]);
            rig.switch(&lane(3.0, 0.0), 0.25);
            rig.run(ticks_held);
            assert_eq!(rig.first(Held).id, wall);
            assert_eq!(rig.kinds().contains(&Switched), ticks_held >= 15);
            let held_at = rig.runner.position.x;
            assert_close(held_at, 0.79, SKIN / 10.0);

            rig.switch(&line(), 0.25);
            for tick in (1..=15).map(f64::from) {
                rig.tick();
                assert_close(
                    rig.runner.position.x,
                    held_at * (1.0 - smoothstep(tick / 15.0)),
                    1e-4,
                );
            }
            assert_close(rig.runner.follower.distance, f64::from(ticks_held + 15) / 6.0, 1e-9);
            assert_eq!(rig.deepest, 0.0);
        });
    }
}

#[test]
fn a_blocked_runner_switches_out_from_behind_its_wall() {
    with_each_host(&line(), 20.0, |rig| {
        rig.scene.add_box([-1.0, 0.0, 5.0], [1.0, 5.0, 6.0]);
        rig.run(30);
        rig.switch(&lane(3.0, 0.0), 0.25);
        rig.run_to(20.0);
        assert_eq!((rig.runner.position.x, rig.deepest), (3.0, 0.0));
    });
}

#[test]
fn a_lap_counts_once_when_the_seams_of_two_lanes_are_not_abreast() {
    let inner = banked_turn(20.0, 0.0);
    let rotation = DQuat::from_rotation_y(0.1);
    let about_centre = Pose { position: DVec3::X * 20.0 - rotation * DVec3::X * 20.0, rotation };
    let outer = circle(DVec3::X * -3.0, DVec3::X * 23.0).moved(about_centre).unwrap();
    for (from, to) in [(&inner, &outer), (&outer, &inner)] {
        for before_seam in [-3.0, -1.0, 1.0, 3.0] {
            let mut rig = Rig::new(from, 10.0);
            rig.runner.place(from, from.length() - before_seam, 0.0, 0.0).unwrap();
            rig.switch(to, 0.25);
            rig.run(120);
            assert_eq!(rig.runner.follower.lap, 1);
        }
    }
}
