//! PhysX's own character controller, beside a runner in the same straight scenes.

use crate::scenes::stage::*;
use crate::scenes::steps::{Flight, slope};
use arcway::{DVec3, EventKind, Sweep, World};
use std::hint::black_box;
use std::time::Instant;

const RUNS: u64 = 300;

/// Builds a scene, and gives how far along it ends.
type Scene = fn(&mut Stage) -> f64;

const SCENES: [(&str, Scene); 7] = [
    ("stairs of rise 0.1 to 0.28", |stage| {
        let flight = Flight::new(&mut stage.trial);
        flight.build(stage, 1.0);
        flight.length()
    }),
    ("a ledge of 0.02 to 0.3", |stage| ledge(stage, [0.02, STEP])),
    ("a slope of 15° to 44°", |stage| {
        let degrees = stage.trial.between(15.0, 44.0);
        slope(stage, degrees)
    }),
    ("a slot half to 0.9 of its width", |stage| {
        let width = 2.0 * stage.trial.character.radius * stage.trial.between(0.5, 0.9);
        stage.block([-4.0, 0.0, 0.0], [4.0, 0.25, 1.0]);
        stage.block([-4.0, 0.0, 1.0 + width], [4.0, 0.25, 30.0]);
        1.0 + width
    }),
    ("a rough heightfield", |stage| {
        let shift = stage.trial.between(0.0, 6.0);
        let bumps =
            |x: f64, z: f64| 0.12 * (1.0 + (3.0 * z + shift).sin() * (2.0 * x + shift).cos());
        stage.terrain([2.0, 10.0], 0.25, |x, z| bumps(x, z) * z.clamp(0.0, 1.0) - 0.001);
        6.0
    }),
    ("a door 0.04 to 0.2 wider than it is", |stage| {
        let half = stage.trial.character.radius + stage.trial.between(0.02, 0.1);
        for side in [-1.0, 1.0] {
            stage.block([side * half, 0.0, 0.0], [side * 4.0, 3.0, 0.3]);
        }
        0.3
    }),
    ("a ledge of 0.35 to 0.6, which should stop both", |stage| ledge(stage, [0.35, 0.6])),
];

fn ledge(stage: &mut Stage, [low, high]: [f64; 2]) -> f64 {
    let height = stage.trial.between(low, high);
    stage.block([-4.0, 0.0, 0.0], [4.0, height, 30.0]);
    0.0
}

fn on_real_floor(trial: Trial) -> Stage {
    let mut stage = Stage::new(Trial { gives_point: true, site: Default::default(), ..trial }, 1.0);
    stage.block([-9.0, -1.0, -40.0], [9.0, 0.0, 40.0]);
    stage
}

/// Whether the controller and the runner pass `end`, given twice the time that it should take.
fn race(stage: &mut Stage, end: f64) -> [bool; 2] {
    let Trial { speed, tick, way, .. } = stage.trial;
    let (start, ticks) = (stage.runner.position, 2 * ((end + 2.0) / (speed * tick)).ceil() as u32);
    let runner_passes = (0..ticks).any(|_| {
        stage.tick();
        stage.feet().z > end + 0.5
    });
    let mut falling = 0.0;
    let mut controller = stage.host.engine.add_controller(start);
    let controller_passes = (0..ticks).any(|_| {
        falling += 9.81 * tick;
        let (feet, lands) = controller(DVec3::new(0.0, -falling, way * speed) * tick, tick);
        falling *= f64::from(!lands);
        feet.z * way > end + 0.5
    });
    [controller_passes, runner_passes]
}

#[test]
fn the_runner_gets_through_wherever_the_controller_does() {
    for (index, (name, build)) in SCENES.into_iter().enumerate() {
        let (is_barrier, mut passed) = (index + 1 == SCENES.len(), [0, 0]);
        for seed in 0..RUNS {
            let mut stage = on_real_floor(Trial::new(seed, [1.0, 20.0]));
            let end = build(&mut stage);
            let [controller, runner] = race(&mut stage, end);
            assert_eq!(runner, !is_barrier, "{name}, seed {seed}: {:?}", stage.kinds());
            assert_eq!(
                stage.count(EventKind::Blocked),
                usize::from(is_barrier),
                "{name}, seed {seed}"
            );
            passed = [passed[0] + u32::from(controller), passed[1] + u32::from(runner)];
        }
        println!("| {name} | {} | {} |", passed[0], passed[1]);
    }
}

#[test]
#[ignore = "a timing: run it alone, with ARCWAY_PROFILE=release"]
fn cost_of_a_tick_on_clear_floor() {
    const TICKS: u32 = 300;
    for is_mesh in [false, true] {
        let mut least = [f64::INFINITY; 2];
        for _ in 0..300 {
            let character =
                crate::scenes::shapes::Character { is_box: false, radius: 0.4, height: 1.8 };
            let trial =
                Trial { character, is_mesh, tick: 1.0 / 60.0, way: 1.0, ..Trial::new(0, [6.0; 2]) };
            let mut stage = on_real_floor(trial);
            let start = stage.runner.position;
            let clock = Instant::now();
            for _ in 0..TICKS {
                stage.host.asked.clear();
                let mut world = |sweep: &Sweep| stage.host.sweep(sweep);
                _ = black_box(stage.runner.advance(
                    &stage.path,
                    1.0 / 60.0,
                    Some(&mut world),
                    &mut [],
                ));
            }
            least[1] = least[1].min(clock.elapsed().as_secs_f64());
            assert_eq!((stage.runner.report.sweeps, stage.runner.position.z > 28.0), (1, true));

            let mut controller = stage.host.engine.add_controller(start);
            let clock = Instant::now();
            let moves =
                (0..TICKS).map(|_| controller(DVec3::new(0.0, -9.81 / 3600.0, 0.1), 1.0 / 60.0));
            let (feet, _) = moves.reduce(|_, last| last).unwrap();
            least[0] = least[0].min(clock.elapsed().as_secs_f64());
            assert!(feet.z > 28.0);
        }
        let [controller, runner] = least.map(|seconds| seconds * 1e9 / f64::from(TICKS));
        let floor = if is_mesh { "mesh" } else { "box" };
        println!(
            "{floor} floor: controller {controller:.0} ns, runner {runner:.0} ns, {:.2}",
            runner / controller
        );
    }
}
