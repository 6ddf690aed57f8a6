//! What a runner reports, and when.

use crate::rig::*;
use crate::support::assert_close;
use arcway::EventKind::*;
use arcway::{Event, Gap, Path, Placement};

fn marked(path: Path, distances: &[f64]) -> Path {
    let marker = |(id, &distance)| arcway::Marker { distance, id };
    path.with_markers(&(0..).zip(distances).map(marker).collect::<Vec<_>>()).unwrap()
}

#[test]
fn markers_beyond_a_wall_fire_only_once_it_is_gone() {
    with_each_host(&marked(line(), &[4.5, 4.7]), 60.0, |rig| {
        rig.scene.add_box([-5.0, 0.0, 5.0], [5.0, 5.0, 6.0]);
        rig.run(30);
        assert_eq!(rig.kinds(), [Marker, Blocked]);
        rig.scene.colliders.clear();
        rig.run(30);
        assert_eq!(rig.kinds(), [Marker, Blocked, Marker]);
    });
}

#[test]
fn events_are_timed_within_the_call() {
    let path = marked(line(), &[2.55]);
    let mut runner = runner_on(&path, 10.0);
    runner.jump(8.0).unwrap();
    assert_eq!(advance(&mut runner, &path, 0.005, None, 4)[0].kind, Jumped);
    let [marker, landing] = advance(&mut runner, &path, 1.0, None, 4)[..] else { panic!() };
    assert_close(marker.time, 0.25, 1e-12);
    assert_close(landing.time, 0.795, 1e-12);
}

#[test]
fn a_small_buffer_loses_nothing_and_changes_nothing() {
    let distances = [0.0, 1.0, 1.0, 1.01, 3.9, 4.0, 4.05, 8.0, 19.5, 19.55, 19.58, 19.58, 19.7];
    let path = marked(lane(1.0, 0.0), &distances);
    let play = |capacity| {
        let mut rig = Rig::new(&line(), 10.0);
        rig.scene.add_pillar(1.7, 12.0, 0.5);
        rig.scene.add_box([-5.0, 0.0, 20.0], [5.0, 5.0, 21.0]);
        rig.runner.jump(8.0).unwrap();
        rig.runner.switch(&path, 0.8).unwrap();
        (advance(&mut rig.runner, &path, 3.0, Some(&mut rig.scene), capacity), rig.runner)
    };
    let (expected, finish) = play(64);
    assert_eq!(expected.iter().filter(|event| event.kind == Marker).count(), distances.len() - 1);
    for capacity in [1, 2, 3] {
        let (events, runner) = play(capacity);
        let what = |event: &Event| (event.kind, event.id);
        assert!(events.iter().map(what).eq(expected.iter().map(what)), "{events:?}");
        assert_eq!(
            (runner.position, runner.follower.distance),
            (finish.position, finish.follower.distance)
        );
    }
    assert_eq!(play(0).1.position, finish.position);
}

#[test]
fn the_bits_do_not_depend_on_the_size_of_the_buffer() {
    let distances: Vec<_> = (0..200).map(|index| f64::from(index) * 0.0731).collect();
    let path = marked(banked_turn(10.0, 0.2), &distances);
    let play = |capacity| {
        let mut runner = runner_on(&path, 13.7);
        runner.jump(8.0).unwrap();
        advance(&mut runner, &path, 10.0, None, capacity);
        runner
    };
    assert_eq!([play(0), play(1), play(3)], [play(1000); 3]);
}

#[test]
fn what_did_not_fit_is_delivered_before_the_next_tick() {
    let path = marked(line(), &[0.05, 0.1]);
    let path = path.with_gaps(&[Gap { from: 0.1, to: 9.0 }], Placement::Distance).unwrap();
    let (mut runner, mut buffer) = (runner_on(&path, 10.0), [Event::default()]);
    let mut dt = 2.0 * TICK;
    for (kind, ticks) in [(Marker, 1.0), (Marker, 1.0), (Fell, 2.0)] {
        let step = runner.advance(&path, dt, None, &mut buffer).unwrap();
        assert_eq!((buffer[0].kind, step.more), (kind, kind != Fell));
        assert_close(runner.position.z, ticks / 6.0, 1e-12);
        dt = step.time_left;
    }
}

#[test]
fn a_rebind_keeps_what_did_not_fit() {
    let path = marked(line(), &[10.02, 10.04, 10.06]);
    let (mut runner, shorter) = (runner_on(&path, 10.0), path.slice(5.0, 100.0).unwrap());
    runner.place(&path, 10.0, 0.0, 0.0).unwrap();
    assert!(runner.advance(&path, TICK, None, &mut [Event::default()]).unwrap().more);
    runner.rebind(&shorter, arcway::Rebind::KeepDistance { cut: 5.0 }).unwrap();
    assert!(advance(&mut runner, &shorter, 1.0, None, 1).iter().map(|event| event.id).eq([1, 2]));
}
