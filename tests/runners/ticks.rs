//! Time, and running and jumping on curved tracks.

use crate::rig::*;
use crate::support::{assert_close, assert_near, between, points};
use arcway::EventKind::*;
use arcway::*;

fn ticks_run(tick: f64, frames: usize, dt: f64) -> f64 {
    let (path, options) = (line(), RunnerOptions { tick, ..Default::default() });
    let mut runner = Runner::new(&path, &options).unwrap();
    runner.follower.speed = 1.0 / tick;
    (0..frames).for_each(|_| drop(advance(&mut runner, &path, dt, None, 0)));
    runner.follower.distance
}

#[test]
fn rounding_in_frame_times_loses_no_tick() {
    assert_close(ticks_run(0.02, 50, 0.02_f32.into()), 50.0, 1e-9);
    assert_close(ticks_run(0.02, 1, 0.02_f32.into()), 1.0, 1e-9);
    assert_close(ticks_run(TICK, 144, 1.0 / 144.0), 60.0, 1e-9);
    assert_close(ticks_run(TICK, 1, 0.9999 * TICK), 0.0, 0.0);
}

#[test]
fn a_jump_peaks_and_lands_where_the_formula_says() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.runner.jump(8.0).unwrap();
    rig.run(60);
    assert_close(rig.apex, 1.6, 1e-12);
    assert_eq!(rig.kinds(), [Jumped, Landed]);
    assert_close(rig.first(Landed).distance, 8.0, 1e-9);
    assert_eq!(rig.scene.sweeps, 60);
}

#[test]
fn every_frame_rate_gives_the_same_bits() {
    let path = banked_turn(30.0, 0.3);
    let play = |frames: &[f64]| {
        let mut runner = runner_on(&path, 10.0);
        for _ in 0..4 {
            runner.jump(8.0).unwrap();
            runner.follower.offset += 0.7;
            for _ in 0..2 {
                frames.iter().for_each(|&dt| drop(advance(&mut runner, &path, dt, None, 4)));
            }
        }
        runner.jump(8.0).unwrap();
        frames.iter().for_each(|&dt| drop(advance(&mut runner, &path, dt, None, 4)));
        runner
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut uneven: Vec<_> = (0..20).map(|_| between(&mut random, 0.0, 0.025)).collect();
    uneven.push(0.5 - uneven.iter().sum::<f64>());
    let expected = play(&[TICK; 30]);
    assert!(expected.is_airborne());
    for frames in [&[1.0 / 30.0; 15][..], &[1.0 / 144.0; 72], &uneven, &[0.5]] {
        assert_eq!(play(frames).as_bytes(), expected.as_bytes());
    }
}

#[test]
fn the_drawn_pose_moves_evenly_between_ticks() {
    let path = banked_turn(10.0, 0.0);
    let mut runner = runner_on(&path, 6.0);
    advance(&mut runner, &path, TICK, None, 0);
    for frame in 1..2000 {
        advance(&mut runner, &path, 1.0 / 144.0, None, 0);
        let expected = path.pose(path.wrap(6.0 * f64::from(frame) / 144.0).unwrap()).unwrap();
        let pose = runner.pose().unwrap();
        // A chord of 0.1 on a radius of 10 is at most 0.1² / 80 inside it.
        assert_near(pose.position, expected.position, 1.3e-4);
        assert_near(pose.rotation * DVec3::Z, expected.rotation * DVec3::Z, 1e-5);
    }
}

#[test]
fn a_call_runs_at_most_a_thousand_ticks() {
    let path = line();
    let mut runner = runner_on(&path, 1.0);
    let step = runner.advance(&path, 1e6, None, &mut []).unwrap();
    assert!(step.more);
    assert_close(runner.follower.distance, 1000.0 * TICK, 1e-9);
    assert_close(step.time_left, 1e6 - 1000.0 * TICK, 1e-9);
    assert!(!runner.advance(&path, 1000.5 * TICK, None, &mut []).unwrap().more);
}

#[test]
fn rate_slows_the_whole_jump() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.runner.follower.rate = 0.5;
    rig.runner.jump(8.0).unwrap();
    rig.run(96);
    assert_close(rig.apex, 1.6, 1e-12);
    assert_close(rig.first(Landed).distance, 8.0, 1e-9);
}

#[test]
fn a_jump_keeps_its_height_in_a_loop_over_a_crest_and_on_a_bank() {
    for path in [pitching(5.0), pitching(-5.0), banked_turn(5.0, 0.7)] {
        let mut rig = Rig::new(&path, 30.0);
        rig.run(7);
        rig.runner.jump(8.0).unwrap();
        rig.run(49);
        assert_close(rig.apex, 1.6, 1e-4);
        assert_eq!(rig.kinds(), [Jumped, Landed]);
        rig.run(200);
        assert!(!rig.kinds().contains(&Fell));
        assert_eq!(rig.runner.position, path.position(rig.runner.follower.distance).unwrap());
    }
}

#[test]
fn a_runner_sticks_to_steep_slopes_corners_and_twists_at_any_speed() {
    let hills =
        polyline(&[[0., 0., 0.], [0., 0., 20.], [0., -20., 40.], [0., -20., 60.], [0., 0., 85.]]);
    let keys = [Key { at: 0.0, value: 0.0 }, Key { at: 100.0, value: 12.0 }];
    let twisted = line().with_roll(&keys, Interpolation::Linear, Placement::Distance).unwrap();
    for path in [hills, twisted] {
        for speed in [5.0, 77.0, 200.0] {
            let mut rig = Rig::new(&path, speed);
            rig.runner.follower.offset = 2.0;
            rig.run_to(100.0);
            assert_eq!(rig.kinds(), []);
            assert_close(rig.apex, 0.0, 1e-12);
        }
    }
}

#[test]
fn with_yaw_frames_a_steep_drop_is_a_fall() {
    let cliff = points([[0., 0., 0.], [0., 0., 5.], [0., -10., 6.], [0., -10., 100.]]);
    let options = PathOptions { orientation: Orientation::Yaw, ..Default::default() };
    let mut rig = Rig::new(&Path::from_polyline(&cliff, &options).unwrap(), 30.0);
    rig.run(100);
    assert_eq!(rig.kinds(), [Fell, Landed]);
    // A fall of 10 under gravity 20 takes a second.
    assert_close(rig.first(Landed).distance - rig.first(Fell).distance, 30.0, 0.51);
}

#[test]
fn two_runners_at_one_speed_stay_on_one_normal_plane_however_they_jump() {
    let track = crate::support::oracle::controls(&crate::support::tracks::track64());
    let path = Path::from_cubics(&track, &PathOptions::default()).unwrap();
    let (mut jumper, mut walker) = (Rig::new(&path, 15.0), Rig::new(&path, 15.0));
    for _ in 0..3000 {
        if jumper.runner.can_jump() {
            jumper.runner.jump(8.0).unwrap();
        }
        jumper.tick();
        walker.tick();
        assert_eq!(jumper.runner.follower.distance, walker.runner.follower.distance);
        let forward = path.frame(walker.runner.follower.distance).unwrap().forward;
        assert_close((jumper.runner.position - walker.runner.position).dot(forward), 0.0, 1e-9);
    }
    assert!(jumper.apex > 1.5);
}

#[test]
fn a_side_scroller_jumps_up_the_screen_and_stays_in_its_plane() {
    for (axes, up) in [(Axes::PlaneYUp, 1.0), (Axes::PlaneYDown, -1.0)] {
        let options = PathOptions { axes, ..Default::default() };
        let path = Path::from_polyline(&[DVec3::ZERO, DVec3::X * 50.0], &options).unwrap();
        let mut runner = runner_on(&path, 10.0);
        runner.jump(8.0).unwrap();
        advance(&mut runner, &path, 0.4, None, 0);
        assert_near(runner.position, [4.0, 1.6 * up, 0.0], 1e-9);
    }
}

#[test]
fn at_a_clamped_end_a_jump_still_comes_down() {
    let mut rig = Rig::new(&polyline(&[[0., 0., 0.], [0., 0., 2.]]), 10.0);
    rig.runner.jump(8.0).unwrap();
    rig.run(60);
    assert_eq!(rig.kinds(), [Jumped, End, Landed]);
    assert_eq!(rig.runner.position, DVec3::Z * 2.0);
}

#[test]
fn offset_and_height_follow_each_engines_axes() {
    for axes in [Axes::Unity, Axes::Godot, Axes::Gltf, Axes::Unreal] {
        let (Frame { forward, up, right, .. }, options) =
            (axes.rest(), PathOptions { axes, ..Default::default() });
        let path = Path::from_polyline(&[DVec3::ZERO, forward * 50.0], &options).unwrap();
        let mut runner = runner_on(&path, 10.0);
        runner.follower.offset = 1.0;
        runner.jump(8.0).unwrap();
        advance(&mut runner, &path, 0.4, None, 0);
        assert_near(runner.position, 4.0 * forward + 1.6 * up + right, 1e-9);
    }
}

#[test]
fn a_runner_turns_at_a_ping_pong_end_and_is_blocked_going_backwards() {
    with_each_host(&polyline(&[[0., 0., 0.], [0., 0., 10.]]), 12.0, |rig| {
        rig.runner.follower.wrap = Wrap::PingPong;
        rig.run(60);
        rig.scene.add_box([-5.0, 0.0, 2.0], [5.0, 5.0, 3.0]);
        rig.run(60);
        assert_eq!((rig.kinds(), rig.first(Blocked).direction), (vec![Turn, Blocked], -1));
        assert_close(rig.runner.follower.distance, 3.41, 1e-3);
    });
}
