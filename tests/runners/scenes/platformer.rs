//! Side-scrollers' recipes, and ramps that launch.

use super::shapes::Shape;
use super::stage::*;
use super::steps::Flight;
use crate::support::assert_close;
use arcway::EventKind::*;
use arcway::*;

#[test]
fn a_planar_runner_never_leaves_its_plane() {
    scan(300, [1.0, 30.0], |trial| {
        let mut stage = Stage::new(trial, 2.0);
        stage.runner.options.planar = 1;
        for along in 0..8 {
            let [x, y, radius] =
                [[-0.9, 0.9], [-0.5, 2.5], [0.1, 0.7]].map(|[a, b]| stage.trial.between(a, b));
            stage.add(Shape::Capsule { radius, half_length: 0.0 }, [x, y, f64::from(2 * along)]);
        }
        for _ in 0..20 {
            _ = stage.runner.jump(6.0);
            stage.run(0.3);
        }
        assert_eq!((stage.range[0].x, stage.range[1].x, stage.count(Slid)), (0.0, 0.0, 0));
    });
}

/// The recipe: leave the platform out of any sweep that starts below its top.
#[test]
fn a_one_way_platform_is_jumped_through_and_stood_on() {
    scan(200, [0.5, 10.0], |mut trial| {
        let top = trial.between(1.0, 2.2);
        let mut stage = Stage::new(trial, 0.0);
        let platform = stage.block([-2.0, top - 0.2, -5.0], [2.0, top, 40.0]);
        let mut kinds = Vec::new();
        let mut play = |runner: &mut Runner, seconds, drops: bool| {
            let mut world = |sweep: &Sweep| {
                stage.host.skip = if drops || sweep.from.y < top { platform } else { 0 };
                stage.host.sweep(sweep)
            };
            _ = runner
                .advance_with(&stage.path, seconds, Some(&mut world), |it| kinds.push(it.kind))
                .unwrap();
        };
        let mut runner = stage.runner;
        play(&mut runner, 0.2, false);
        runner.jump(7.0).unwrap();
        play(&mut runner, 1.5, false);
        assert_close(runner.position.y, top, SKIN / 2.0);
        assert_eq!(runner.support.collider, platform);
        play(&mut runner, 0.1, true);
        play(&mut runner, 1.0, false);
        assert_eq!((runner.position.y, kinds), (0.0, vec![Jumped, Landed, Fell, Landed]));
    });
}

/// The recipe: a level path that is all gap.
#[test]
fn a_flat_guide_leads_it_over_hills_above_and_below() {
    scan(100, [1.0, 12.0], |mut trial| {
        let [height, length, shift] =
            [[0.5, 1.5], [3.0, 6.0], [0.0, 6.0]].map(|[a, b]| trial.between(a, b));
        let ground =
            move |x: f64, z: f64| height * (z / length + shift).sin() + 0.2 * (x + z / 2.0).sin();
        let mut stage = Stage::new(trial, 15.0);
        let all = Gap { from: 0.0, to: stage.path.length() };
        stage.path = stage.path.with_gaps(&[all], Placement::Distance).unwrap();
        let terrain = stage.terrain([3.0, 20.0], 0.5, ground);
        stage.stand_at(ground(0.0, stage.feet().z) + 0.5);
        for _ in 0..(30.0 / stage.trial.stride()) as u32 {
            stage.runner.follower.offset = stage.feet().z.sin();
            stage.tick();
            let DVec3 { x, y, z } = stage.feet();
            assert_close(y, ground(x, z) + 0.2, 0.25);
            assert_eq!((stage.runner.support.collider, stage.kinds()), (terrain, vec![]));
        }
    });
}

#[test]
fn the_lip_of_a_ramp_launches_it_only_if_asked() {
    scan(300, [6.0, 30.0], |mut trial| {
        let (grade, launches) = (trial.between(0.25, 0.8), trial.random.bool());
        let beyond = if trial.random.bool() { 4.0 * grade } else { 0.0 };
        let mut stage = Stage::new(trial, 1.0);
        stage.runner.options.ramps_launch = launches.into();
        stage.profile(&[[0.0, 0.0], [4.0, 4.0 * grade], [4.01, beyond], [200.0, beyond]]);
        stage.run(6.0);
        let rise = if launches { (stage.trial.speed * grade).powi(2) / (2.0 * 9.81) } else { 0.0 };
        // It leaves within a tick of the lip, and a round shape rides higher than its feet.
        let doubt = stage.trial.stride() * grade + 0.15 + 0.01 * rise;
        assert_close(stage.range[1].y, 4.0 * grade + rise, doubt);
        let expected = match (launches, beyond > 0.0) {
            (true, _) => vec![Jumped, Landed],
            (false, true) => vec![],
            (false, false) => vec![Fell, Landed],
        };
        assert_eq!(stage.kinds(), expected);
    });
}

#[test]
fn stairs_are_not_a_ramp() {
    scan(300, [1.0, 20.0], |mut trial| {
        let (flight, mut stage) = (Flight::new(&mut trial), Stage::new(trial, 1.0));
        stage.runner.options.ramps_launch = 1;
        flight.build(&mut stage, 1.0);
        stage.run_past(flight.length() + 1.0);
        assert_eq!(stage.kinds(), []);
    });
}
