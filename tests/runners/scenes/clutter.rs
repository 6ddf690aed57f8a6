//! Random inputs among random boxes, balls, poles, meshes and terrain, some of which move.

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

/// A shape that swings to and fro, and turns.
struct Swinger {
    collider: u64,
    home: Pose,
    swing: DVec3,
    /// Radians a second, of its swing.
    rate: f64,
    spin: DVec3,
    /// No point of it is faster.
    top_speed: f64,
    is_mesh: bool,
}

impl Swinger {
    fn new(trial: &mut Trial, collider: u64, home: Pose, half: DVec3, is_mesh: bool) -> Self {
        let axis = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ONE][trial.random.usize(..4)];
        let (swing, rate) = (axis * in_cube(&mut trial.random, 3.0), trial.between(0.3, 3.0));
        let spin = in_cube(&mut trial.random, 1.0) * f64::from(trial.random.u8(..3) / 2);
        let top_speed = swing.length() * rate + spin.length() * (half.length() + half.x + THINNEST);
        Self { collider, home, swing, rate, spin, top_speed, is_mesh }
    }

    fn drive(&self, stage: &mut Stage, time: f64) {
        let (sin, cos) = (self.rate * time).sin_cos();
        let position = self.home.position + self.swing * sin;
        let rotation = DQuat::from_scaled_axis(self.spin * time) * self.home.rotation;
        stage.drive(
            self.collider,
            Pose { position, rotation },
            self.swing * self.rate * cos,
            self.spin,
        );
    }
}

fn scatter(stage: &mut Stage) -> Vec<Swinger> {
    let (around, mut swingers) = (stage.runner.follower.distance, Vec::new());
    let moving_share = [0.0, 0.2, 0.6][stage.trial.random.usize(..3)];
    stage.host.gives_velocity = stage.trial.random.u8(..4) > 0;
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
        let collider = stage.host.engine.add(&shape, pose);
        if stage.trial.random.f64() < moving_share {
            swingers.push(Swinger::new(
                &mut stage.trial,
                collider,
                pose,
                half,
                matches!(shape, Shape::Mesh { .. }),
            ));
        }
    }
    swingers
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
    match trial.random.u8(..3) {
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
    }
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
fn has_left_its_sweeps(stage: &Stage, before: &Runner) -> bool {
    let [start, end] = [before, &stage.runner].map(|it| swept_bottom(it, stage.host.asked[0].0.up));
    let mut cleared = vec![(start, start, 0.0)];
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
    !reaches(&cleared, end)
}

/// The most that a tick may move the feet: across, up and down. `shoved` is how far the shapes
/// that it met have moved.
fn longest_moves(stage: &Stage, before: &Runner, shoved: f64) -> [f64; 3] {
    let (after, dt) = (&stage.runner, stage.trial.tick);
    let [old, new] = [before.base, after.base];
    let offset = (old.rotation.inverse() * (before.position - old.position)).x;
    let memory = before.memory.body.memory;
    let carry = memory.carry.length().max(memory.support_velocity.length()) * dt;
    let steering = (before.follower.offset + memory.drift - offset).abs().min(8.0 * dt);
    // The planned move of the base, at the body's offset and height.
    let planned = stage.path.pose(before.follower.distance + before.follower.speed * dt).unwrap();
    let seat = old.rotation.inverse() * (before.position - old.position);
    let way = planned.position + planned.rotation * seat - before.position;
    let (drive, twist) = (way.length(), way.dot(new.rotation * DVec3::Y).abs());
    let flight =
        before.vertical_speed * dt - 9.81 * dt * dt / 2.0 * f64::from(before.is_airborne());
    let turn =
        planned.rotation.angle_between(old.rotation).max(new.rotation.angle_between(old.rotation));
    if stage.host.asked.iter().all(|(_, hit)| hit.is_none()) {
        let across = drive + steering + carry + turn * flight.abs() + SKIN;
        let edge = if before.support.collider == 0 { 0.0 } else { STEP };
        let slack = twist + turn * across + carry + SKIN;
        return [across, flight.max(0.0) + slack, (-flight).max(0.0) + edge + slack];
    }
    let easing = if memory.crush > 0.0 { 8.0 * dt } else { 0.0 };
    // A slide at the block angle doubles a move, and one at the slope limit goes as far across as
    // it goes down. A shape that turns can swing its head into a wall.
    let pushed = 2.0 * (shoved + turn * stage.trial.character.height) + easing;
    let moved = new.rotation.inverse() * (after.position - before.position);
    let slide = flight.abs().max(-moved.y);
    let across = 2.0 * (drive + carry + steering) + slide + pushed + 5.0 * SKIN;
    let gone = moved.with_y(0.0).length();
    // A step up or down may come on top of a slope.
    let stepped = gone.max(drive) + carry + pushed + STEP + 2.0 * SKIN;
    [across, flight.max(0.0) + stepped, (-flight).max(0.0) + stepped]
}

#[test]
fn a_million_cluttered_ticks_have_no_tunnelling_no_silent_stop_and_no_jump() {
    let counts = [const { Cell::new(0) }; 32];
    scan(EPISODES, [3.0, 60.0], |trial| {
        let mut stage = set_up(trial);
        let (home, mut swingers) = (stage.runner.follower.distance, scatter(&mut stage));
        let mut still = 0.0;
        for tick in 0..TICKS {
            press_something(&mut stage, home);
            let (before, dt) = (stage.runner, stage.trial.tick);
            swingers.iter().for_each(|it| it.drive(&mut stage, f64::from(tick + 1) * dt));
            stage.advance();
            let after = stage.runner;
            let depth = stage.depth_at(after.position);
            let is_blocked = after.report.blocked.is_some();
            // PhysX can give a box that just touches a mesh's edge the depth of a face's plane.
            let frees = |way: DVec3| stage.depth_at(after.position + SKIN * way) == 0.0;
            let is_shallow =
                depth < SKIN || DVec3::AXES.into_iter().any(|way| frees(way) || frees(-way));
            assert!(is_shallow || is_blocked, "tick {tick}: {depth} deep");
            assert!(!has_left_its_sweeps(&stage, &before), "tick {tick}: it was not swept");

            let moved = after.position - before.position;
            let drive = before.follower.speed.abs() * dt;
            let fall = before.vertical_speed.abs() * dt + 9.81 * dt * dt;
            let was_met = |it: &&Swinger| {
                stage
                    .host
                    .asked
                    .iter()
                    .any(|(_, hit)| hit.is_some_and(|hit| hit.collider == it.collider))
            };
            let shoved: f64 = swingers.iter().filter(was_met).map(|it| it.top_speed * dt).sum();
            let local = after.base.rotation.inverse() * moved;
            let most = longest_moves(&stage, &before, shoved);
            let made = [local.with_y(0.0).length(), local.y, -local.y];
            let is_smooth = made.iter().zip(&most).all(|(made, most)| made <= most);
            assert!(is_smooth, "tick {tick}: it jumped by {local}, with {most:?} allowed");

            // A mesh is hollow, so an engine loses a body that one goes on crushing.
            let swallows = |it: &mut Swinger| {
                it.is_mesh && after.memory.body.memory.crush > 0.0 && was_met(&&*it)
            };
            for mesh in swingers.extract_if(.., swallows).collect::<Vec<_>>() {
                stage.host.engine.move_to(mesh.collider, at(DVec3::Y * 500.0));
            }

            let gained = (after.follower.distance - before.follower.distance)
                * before.follower.speed.signum();
            let is_carried = after.memory.body.memory.carry != DVec3::ZERO;
            let has_reason = is_blocked || after.report.pushed.is_some() || is_carried;
            still =
                if gained < drive / 10.0 && drive > 0.0 && !has_reason { still + dt } else { 0.0 };
            assert!(still < 0.25, "tick {tick}: it is stuck, and does not say so");
            let is_hanging =
                after.is_airborne() && after.vertical_speed < -5.0 && moved.length() < fall / 10.0;
            assert!(!is_hanging, "tick {tick}: it hangs in the air");
        }
        stage.events.iter().for_each(|event| counts[event.kind as usize].update(|count| count + 1));
    });
    for kind in [Jumped, Fell, Landed, Blocked, Slid, Held, Bumped, Pushed] {
        assert!(counts[kind as usize].get() > 100, "{kind:?} in {counts:?}");
    }
}
