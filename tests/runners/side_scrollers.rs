//! Facing, mirror images, and the feel of a jump.

use crate::rig::*;
use crate::support::{assert_close, assert_near, points};
use arcway::EventKind::*;
use arcway::*;

#[test]
fn a_level_drawn_right_to_left_plays_as_its_mirror_image() {
    for (axes, up) in [(Axes::PlaneYUp, 1.0), (Axes::PlaneYDown, -1.0)] {
        let level = |side: f64, height: f64| {
            let hills = points([[0., 0., 0.], [10., 2., 0.], [20., -1., 0.], [40., 3., 0.]]);
            let hills = hills.map(|point| (point + DVec3::Y * height) * DVec3::new(side, up, 0.0));
            Path::from_waypoints(&hills, &PathOptions { axes, ..Default::default() }).unwrap()
        };
        let mut plays =
            [1.0, -1.0].map(|side| (side, level(side, 0.0), runner_on(&level(side, 0.0), 8.0)));
        for tick in 0..240 {
            let [right, left] = plays.each_mut().map(|(side, path, runner)| {
                if tick % 70 == 5 {
                    runner.jump(8.0).unwrap();
                }
                if tick == 100 {
                    *path = level(*side, 1.0);
                    runner.switch(path, 0.3).unwrap();
                }
                advance(runner, path, TICK, None, 0);
                let drawn = axes.frame(runner.pose().unwrap());
                assert!(drawn.up.y * up > 0.5);
                [drawn.position, drawn.forward, drawn.up]
                    .map(|vector| vector.with_x(vector.x * *side))
            });
            right.into_iter().zip(left).for_each(|(right, left)| assert_near(left, right, 1e-5));
        }
    }
}

#[test]
fn facing_its_travel_it_turns_round_smoothly_and_stays_so_at_rest() {
    let mut rig = Rig::new(&line(), 5.0);
    rig.runner.follower.facing = Facing::Travel;
    rig.run(60);
    for (speed, faces) in [(-5.0, -1.0), (0.0, -1.0), (5.0, 1.0)] {
        rig.runner.follower.speed = speed;
        for _ in 0..20 {
            let before = rig.runner.pose().unwrap().rotation;
            rig.tick();
            let after = rig.runner.pose().unwrap().rotation;
            assert!(after.angle_between(before) <= 12.0 * TICK + 1e-6);
            assert_near(after * DVec3::Y, DVec3::Y, 1e-9);
        }
        assert_near(rig.runner.pose().unwrap().rotation * DVec3::Z, DVec3::Z * faces, 1e-9);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_is_made_on_landing() {
    for (early, jumps) in [(1, true), (5, true), (8, false)] {
        let mut rig = Rig::new(&line(), 10.0);
        rig.runner.options.jump_buffer = 0.1;
        rig.runner.jump(8.0).unwrap();
        rig.run(48 - early);
        rig.runner.jump(4.0).unwrap();
        rig.run(early + 12);
        assert_eq!(rig.kinds(), [Jumped, Landed, Jumped][..2 + usize::from(jumps)]);
        assert_close(rig.runner.position.y, if jumps { 0.4 } else { 0.0 }, 1e-9);
    }
}

#[test]
fn a_jump_is_cut_short_only_on_the_way_up() {
    for (ticks, apex) in [(0, 0.4), (12, 1.2 + 0.1), (30, 1.6)] {
        let mut rig = Rig::new(&line(), 10.0);
        rig.runner.cut_jump(0.0).unwrap();
        rig.runner.jump(8.0).unwrap();
        rig.run(ticks);
        let falling = rig.runner.vertical_speed.min(0.0);
        rig.runner.cut_jump(0.5).unwrap();
        assert_eq!(rig.runner.vertical_speed.min(0.0), falling);
        rig.run(60);
        assert_close(rig.apex, apex, 1e-9);
        assert_eq!(rig.runner.cut_jump(1.5).unwrap_err().argument.name, "share");
    }
}
