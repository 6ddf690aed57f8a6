//! Random inputs among random boxes, balls, poles, meshes and terrain.

use super::shapes::{Engine, Shape};
use super::stage::*;
use crate::support::{in_cube, oracle, tracks};
use arcway::EventKind::*;
use arcway::*;
use std::cell::Cell;

const EPISODES: u64 = 2000;
const TICKS: u32 = 500;
/// Half the size of the thinnest shape.
const THINNEST: f64 = 0.05;

fn scatter(stage: &mut Stage, around: f64) {
    for _ in 0..30 {
        let trial = &mut stage.trial;
        let half = DVec3::from([(); 3].map(|()| THINNEST + 1.5 * trial.random.f64().powi(2)));
        let shape = match trial.random.u8(..6) {
            0 => Shape::Capsule { radius: half.x, half_length: 0.0 },
            1 => Shape::Capsule { radius: half.x / 2.0 + THINNEST, half_length: half.y },
            2 => prism(half),
            _ => Shape::Box(half),
        };
        let tilt = [0.0, 0.1, 2.0][trial.random.usize(..3)];
        let rotation = DQuat::from_scaled_axis(in_cube(&mut trial.random, tilt));
        let position = in_cube(&mut trial.random, 1.0) * DVec3::new(2.5, 1.5, 0.0) + DVec3::Y * 0.5;
        let along = around + trial.side() * trial.between(4.0, 25.0);
        let pose = stage.path.pose(along).unwrap().transform(Pose { position, rotation });
        stage.host.engine.add(&shape, pose);
    }
}

/// A closed mesh with a triangular section.
fn prism(half: DVec3) -> Shape {
    let section = [[-1.0, -1.0], [1.0, 0.0], [-1.0, 1.0]];
    let end = |x| section.map(|[y, z]| DVec3::new(x, y, z) * half);
    let sides = (0..3)
        .flat_map(|at| [[at, (at + 1) % 3, (at + 1) % 3 + 3], [at, (at + 1) % 3 + 3, at + 3]]);
    let triangles = sides.chain([[0, 2, 1], [3, 4, 5]]).collect();
    Shape::Mesh { points: [end(-1.0), end(1.0)].concat(), triangles }
}

fn set_up(mut trial: Trial) -> Stage {
    let mut stage = match trial.random.u8(..3) {
        0 => {
            let road = oracle::controls(&tracks::winding(40, trial.random.u64(..)));
            let path = Path::from_cubics(&road, &PathOptions::default()).unwrap();
            let middle = path.length() / 2.0;
            let centred = path.moved(at(-path.position(middle).unwrap())).unwrap();
            Stage::on(trial, centred, middle)
        }
        1 => Stage::new(trial, 0.0),
        _ => {
            let mut stage = Stage::new(trial, 0.0);
            let roughness = stage.trial.between(0.1, 1.2);
            let bumps = |x: f64, z: f64| roughness * (1.3 * x + z).sin() * (0.9 * z - x).sin();
            let fade = |x: f64, z: f64| {
                (z.abs() - 2.0).min(29.0 - z.abs()).min(7.0 - x.abs()).clamp(0.0, 1.0)
            };
            stage.terrain([8.0, 30.0], 0.7, |x, z| (bumps(x, z) + 0.1) * fade(x, z) - 0.1);
            stage
        }
    };
    let around = stage.runner.follower.distance;
    scatter(&mut stage, around);
    stage
}

fn press_something(stage: &mut Stage, home: f64) {
    let (trial, runner) = (&mut stage.trial, &mut stage.runner);
    let towards_home = (home - runner.follower.distance + trial.between(-25.0, 25.0)).signum();
    match trial.random.u32(..(0.5 / trial.tick) as u32) {
        0 => runner.follower.offset = trial.between(-2.5, 2.5),
        1 => _ = runner.jump(trial.between(0.0, 7.0)),
        2 => runner.follower.speed = towards_home * trial.speed * trial.random.f64(),
        _ => {}
    }
}

/// Whether the body went where no clear sweep had led, by the sweeps of the last tick. One that
/// starts in a shape was pushed out instead, by no more than its depth.
fn has_left_its_sweeps(stage: &Stage, start: DVec3) -> bool {
    let lift = SKIN * stage.host.asked[0].0.up;
    let mut cleared = vec![(start + lift, start + lift, 0.0)];
    let reaches = |cleared: &[(DVec3, DVec3, f64)], point: DVec3| {
        cleared.iter().any(|&(from, to, push)| {
            let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-300);
            from.lerp(to, along.clamp(0.0, 1.0)).distance(point) < 1e-6 + push
        })
    };
    for (sweep, hit) in &stage.host.asked {
        if reaches(&cleared, sweep.from) {
            let end = sweep.from.lerp(sweep.to, hit.map_or(1.0, |hit| hit.fraction));
            let push =
                hit.filter(|hit| hit.fraction == 0.0).map_or(0.0, |hit| 2.0 * (hit.depth + SKIN));
            cleared.push((sweep.from, end, push));
        }
    }
    !reaches(&cleared, stage.runner.position + lift)
}

#[test]
fn a_million_cluttered_ticks_have_no_tunnelling_no_silent_stop_and_no_jump() {
    let counts = [const { Cell::new(0) }; 32];
    scan(EPISODES, [3.0, 60.0], |trial| {
        let mut stage = set_up(trial);
        let home = stage.runner.follower.distance;
        let mut still = 0.0;
        for tick in 0..TICKS {
            press_something(&mut stage, home);
            let (before, dt) = (stage.runner, stage.trial.tick);
            stage.advance();
            let after = stage.runner;
            let depth = stage.depth_at(after.position);
            let is_blocked = after.report.blocked.is_some();
            assert!(depth < SKIN || is_blocked, "tick {tick}: {depth} deep");
            assert!(!has_left_its_sweeps(&stage, before.position), "tick {tick}: it was not swept");

            let moved = after.position - before.position;
            let drive = before.follower.speed.abs() * dt;
            let fall = before.vertical_speed.abs() * dt + 9.81 * dt * dt;
            // Sliding at the block angle doubles a move, and a slope or a bend adds to it.
            let most = 3.0 * (drive + fall) + 2.0 * 8.0 * dt + 2.0 * STEP;
            assert!(moved.length() <= most, "tick {tick}: it jumped by {moved}");

            let gained = (after.follower.distance - before.follower.distance)
                * before.follower.speed.signum();
            still =
                if gained < drive / 10.0 && drive > 0.0 && !is_blocked { still + dt } else { 0.0 };
            assert!(still < 0.25, "tick {tick}: it is stuck, and does not say so");
            let is_hanging =
                after.is_airborne() && after.vertical_speed < -5.0 && moved.length() < fall / 10.0;
            assert!(!is_hanging, "tick {tick}: it hangs in the air");
        }
        stage.events.iter().for_each(|event| counts[event.kind as usize].update(|count| count + 1));
    });
    for kind in [Jumped, Fell, Landed, Blocked, Slid, Held, Bumped] {
        assert!(counts[kind as usize].get() > 100, "{kind:?} in {counts:?}");
    }
}
