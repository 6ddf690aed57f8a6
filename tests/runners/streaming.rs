//! Endless tracks, origin shifts, respawning and rolling back.

use crate::rig::*;
use crate::support::{assert_close, assert_near, points};
use arcway::EventKind::*;
use arcway::*;

const ALIGNED: JoinOptions = JoinOptions { align: true, closed: false };

/// An S-bend over a hump that ends as it began, so that lanes side by side stay side by side.
fn tile(x: f64) -> Path {
    let controls = points([[x, 0., 0.], [x, 0., 10.], [x + 4., 2., 10.], [x + 4., 2., 20.]]);
    let tile = Path::from_cubics(&controls, &PathOptions::default()).unwrap();
    tile.with_markers(&[arcway::Marker { distance: 7.0, id: 1 }]).unwrap()
}

fn tiles(x: f64, count: usize) -> Path {
    Path::join(&vec![&tile(x); count], ALIGNED).unwrap()
}

#[test]
fn a_streamed_track_with_origin_shifts_plays_as_the_whole_track_does() {
    let whole = [tiles(0.0, 40), tiles(3.0, 40)];
    let mut streamed = [tiles(0.0, 3), tiles(3.0, 3)];
    let (mut fixed, mut endless) = (Rig::new(&whole[0], 17.0), Rig::new(&streamed[0], 17.0));
    let (mut lane, mut origin, mut in_jump_and_switch) =
        (0, Pose { rotation: DQuat::IDENTITY, ..Default::default() }, 0);
    let cut = tile(0.0).length();
    for tick in 0..2500 {
        if tick % 53 == 0 {
            fixed.runner.jump(7.0).unwrap();
            endless.runner.jump(7.0).unwrap();
        }
        if tick % 37 == 5 {
            lane = 1 - lane;
            fixed.switch(&whole[lane], 0.5);
            endless.switch(&streamed[lane], 0.5);
        }
        if endless.runner.follower.distance > 1.5 * cut {
            let shift =
                Pose { position: -endless.runner.position, rotation: DQuat::from_rotation_y(0.7) };
            streamed = streamed.map(|path| {
                let kept = path.slice(cut, path.length()).unwrap();
                Path::join(&[&kept, &tile(0.0)], ALIGNED).unwrap().moved(shift).unwrap()
            });
            origin = shift.transform(origin);
            endless.path = streamed[lane].clone();
            endless.runner.rebind(&endless.path, Rebind::KeepDistance { cut }).unwrap();
            let runner = &endless.runner;
            in_jump_and_switch += u32::from(runner.is_airborne() && runner.lane_switch.is_active());
        }
        let (expected, drawn) =
            (origin.transform(fixed.runner.pose().unwrap()), endless.runner.pose().unwrap());
        assert_near(drawn.position, expected.position, 1e-3);
        assert_near(drawn.rotation * DVec3::Z, expected.rotation * DVec3::Z, 1e-3);
        fixed.tick();
        endless.tick();
    }
    assert!(in_jump_and_switch > 10, "{in_jump_and_switch}");
    assert_eq!(endless.kinds(), fixed.kinds());
}

#[test]
fn another_path_needs_a_rebind_which_keeps_the_body_relative_to_the_base() {
    let (old, new) = (line(), polyline(&[[0., 2., -100.], [0., 2., 100.]]));
    let mut runner = runner_on(&old, 10.0);
    runner.place(&old, 40.0, 1.0, 3.0).unwrap();
    assert_eq!(runner.advance(&new, TICK, None, &mut []).unwrap_err().cause, Cause::WrongPath);
    runner.rebind(&new, Rebind::Project(&old)).unwrap();
    assert_close(runner.follower.distance, 140.0, 1e-6);
    assert_near(runner.position, [1.0, 5.0, 40.0], 1e-6);
}

#[test]
fn a_respawn_passes_through_walls_and_markers_with_no_interpolation() {
    let path =
        line_with_gap(1.0, 9.0).with_markers(&[arcway::Marker { distance: 30.0, id: 1 }]).unwrap();
    let mut rig = Rig::new(&path, 10.0);
    rig.scene.add_box([-5.0, -50.0, 20.0], [5.0, 5.0, 21.0]);
    rig.run(60);
    rig.switch(&lane(3.0, 0.0), 1.0);
    advance(&mut rig.runner, &rig.path, 0.4 * TICK, None, 0);
    rig.events.clear();

    rig.runner.place(&path, 50.0, -1.0, 0.1).unwrap();
    rig.path = path;
    assert_near(rig.runner.pose().unwrap().position, [-1.0, 0.1, 50.0], 1e-12);
    rig.run(6);
    assert_near(rig.runner.position, [-1.0, 0.0, 51.0], 1e-12);
    assert_eq!(rig.kinds(), [Landed]);
}

#[test]
fn writing_the_distance_takes_the_body_there_in_mid_jump() {
    let mut rig = Rig::new(&line(), 10.0);
    rig.scene.add_box([-5.0, 0.0, 20.0], [5.0, 5.0, 21.0]);
    rig.runner.jump(8.0).unwrap();
    rig.run(23);
    rig.runner.follower.distance = 50.0;
    assert!(rig.runner.switch(&lane(3.0, 0.0), 0.25).is_err());
    rig.tick();
    assert_near(rig.runner.position, [0.0, 1.6, 50.0 + 1.0 / 6.0], 1e-9);
    assert_close(rig.runner.pose().unwrap().position.z, 50.0, 1e-9);
}

#[test]
fn looping_on_an_open_path_neither_sweeps_nor_draws_the_way_back() {
    let mut rig = Rig::new(&polyline(&[[0., 0., 0.], [0., 0., 5.], [5., 0., 5.]]), 10.0);
    rig.scene.add_pillar(2.5, 2.5, 1.0);
    rig.runner.follower.wrap = Wrap::Loop;
    rig.runner.place(&rig.path, 6.1, 0.5, 0.0).unwrap();
    rig.runner.jump(8.0).unwrap();
    rig.run(24);
    assert_eq!(rig.kinds(), [Jumped, Lap]);
    assert_near(rig.runner.position, [0.5, 1.6, 0.1], 1e-9);
    assert_close(rig.runner.pose().unwrap().position.z, 0.1, 1e-9);
}

#[test]
fn a_saved_runner_replays_to_the_same_bits() {
    let lanes = [line(), lane(3.0, 0.5)];
    let play = |rig: &mut Rig, ticks: std::ops::Range<usize>| {
        for tick in ticks {
            if tick % 50 == 0 {
                rig.runner.launch(6.0).unwrap();
            }
            if tick % 45 == 0 {
                rig.switch(&lanes[tick / 45 % 2], 0.4);
            }
            rig.events.extend(advance(&mut rig.runner, &rig.path, 0.013, Some(&mut rig.scene), 1));
        }
    };
    let mut rig = Rig::new(&lanes[0], 10.0);
    for pillar in 1..20 {
        rig.scene.add_pillar(if pillar % 2 == 0 { 0.7 } else { 3.7 }, f64::from(pillar) * 3.0, 0.4);
    }
    play(&mut rig, 0..103);
    let (saved, lane) = (rig.runner.as_bytes().to_vec(), rig.path.clone());
    rig.events.clear();
    play(&mut rig, 103..400);
    let (finish, events) = (rig.runner, std::mem::take(&mut rig.events));
    assert!(events.iter().any(|event| event.kind == Slid));

    (rig.runner, rig.path) = (Runner::from_bytes(&saved).unwrap(), lane);
    play(&mut rig, 103..400);
    assert_eq!((rig.runner.as_bytes(), &rig.events), (finish.as_bytes(), &events));
}

#[test]
fn a_runner_is_carried_into_another_space_and_a_rebind_brings_it_back() {
    let path = line();
    let mut rig = Rig::new(&path, 10.0);
    rig.scene.add_box([-5.0, -50.0, 2.0], [5.0, 5.0, 3.0]);
    rig.run(30);
    let home = rig.runner;
    let motion =
        Pose { position: DVec3::new(7.0, 8.0, 9.0), rotation: DQuat::from_rotation_x(1.0) };
    rig.runner.carry(motion).unwrap();
    let drawn = motion.transform(home.pose().unwrap()).position;
    assert_near(rig.runner.pose().unwrap().position, drawn, 1e-9);
    assert_near(rig.runner.report.blocked.normal, motion.rotation * -DVec3::Z, 1e-6);
    rig.runner.rebind(&path, Rebind::KeepDistance { cut: 0.0 }).unwrap();
    assert_near(rig.runner.position, home.position, 1e-9);
    assert_near(rig.runner.report.blocked.normal, -DVec3::Z, 1e-6);
    assert!(rig.runner.carry(Pose { position: DVec3::NAN, ..motion }).is_err());
}
