//! Corners, poles, rails and walls.

use super::shapes::Shape;
use super::stage::*;
use crate::support::{assert_close, even};
use arcway::EventKind::*;
use arcway::*;

#[test]
fn clipping_a_corner_or_a_pole_moves_it_little_more_than_it_takes() {
    scan(500, [5.0, 60.0], |mut trial| {
        let Trial { character, .. } = trial;
        let (pole, side) = (trial.between(0.05, 0.5), trial.side());
        let is_pole = trial.random.bool() && !character.is_box;
        // Any more and a round shape meets it within the block angle.
        let takes =
            trial.between(0.02, 0.45 * (character.radius + if is_pole { pole } else { 0.0 }));
        let edge = character.radius - takes;
        let mut stage = Stage::new(trial, 2.0);
        if is_pole {
            stage.add(
                Shape::Capsule { radius: pole, half_length: 5.0 },
                [side * (edge + pole), 0.0, 0.0],
            );
        } else if character.is_box {
            // A box slides only along a face that is turned.
            let corners = [[side * (edge + 1.0), -1.5], [side * edge, 0.0]];
            wall(&mut stage, &corners, side);
        } else {
            stage.block([side * edge, 0.0, 0.0], [side * 3.0, 3.0, 1.0]);
        }
        stage.run_past(3.0);
        stage.run(0.2);
        assert_eq!(stage.kinds(), [Slid]);
        let widest = stage.range[1].x.max(-stage.range[0].x);
        assert!(widest <= takes + 0.1, "{widest} to clear {takes}");
        assert_eq!((stage.feet().x, stage.range[1].y), (0.0, 0.0));
    });
}

/// One mesh through points of x and z, on this side of the runner.
fn wall(stage: &mut Stage, corners: &[[f64; 2]], side: f64) -> u64 {
    let point = |[x, z]: [f64; 2], y| DVec3::new(x, y, z);
    let [low, high] = if side > 0.0 { [-1.0, 3.0] } else { [3.0, -1.0] };
    stage.quads(corners.windows(2).map(|pair| {
        [point(pair[0], low), point(pair[1], low), point(pair[1], high), point(pair[0], high)]
    }))
}

#[test]
fn a_guardrail_that_bends_across_the_lane_is_one_slide() {
    scan(300, [2.0, 60.0], |mut trial| {
        let (side, depth, facets) =
            (trial.side(), trial.between(0.2, 1.5), trial.random.usize(6..60));
        let mut stage = Stage::new(trial, 1.0);
        let bulge = |z: f64| 0.7 - (0.7 + depth) * (z / 30.0 * std::f64::consts::PI).sin().powi(2);
        let corners: Vec<_> = even(30.0, facets).map(|z| [side * bulge(z), z]).collect();
        wall(&mut stage, &corners, side);
        stage.run_past(32.0);
        assert_eq!(stage.kinds(), [Slid]);
        assert!(stage.feet().z > 32.0);
    });
}

#[test]
fn leaning_on_a_guardrail_round_a_bend_is_one_contact() {
    scan(200, [2.0, 40.0], |mut trial| {
        let (turn, side) = (trial.side() * trial.between(15.0, 60.0), trial.side());
        let facets = trial.random.usize(15..80);
        let point = |along: f64, x: f64| {
            let (sin, cos) = ((along - 5.0) / turn).sin_cos();
            [turn - (turn - x) * cos, (turn - x) * sin]
        };
        let on_path = |along| point(along, 0.0);
        let mut points: Vec<_> =
            even(40.0, 40).map(on_path).map(|[x, z]| DVec3::new(x, 0.0, z * trial.way)).collect();
        if trial.way < 0.0 {
            points.reverse();
        }
        let path = Path::from_waypoints(&points, &PathOptions::default()).unwrap();
        let mut stage = Stage::on(trial.clone(), path, 20.0 - 15.0 * trial.way);
        let corners: Vec<_> = even(40.0, facets).map(|along| point(along, 1.5 * side)).collect();
        wall(&mut stage, &corners, side);
        stage.runner.follower.offset = 2.0 * side;
        stage.run(28.0 / trial.speed);
        assert!(stage.count(Held) <= 1 && stage.count(Slid) <= 1, "{:?}", stage.kinds());
        assert_eq!(
            stage.count(Held) + stage.count(Slid),
            stage.events.len(),
            "{:?}",
            stage.kinds()
        );
        assert!(!stage.events.is_empty());
    });
}

#[test]
fn steering_in_behind_the_end_of_a_wall_is_not_a_block() {
    scan(400, [0.5, 40.0], |mut trial| {
        let (side, mut stage) = (trial.side(), Stage::new(trial, 2.0));
        stage.block([1.3 * side, 0.0, -9.0], [3.7 * side, 3.0, 0.0]);
        stage.runner.follower.offset = 2.5 * side;
        let start = stage.feet().z;
        stage.run(6.0);
        assert!(stage.kinds() == [Held] || stage.kinds().is_empty(), "{:?}", stage.kinds());
        assert_close(stage.feet().x, 2.5 * side, 1e-9);
        assert_close(stage.feet().z - start, 6.0 * stage.trial.speed, 1e-6);
    });
}

#[test]
fn at_a_wall_the_accelerate_drive_has_no_speed_and_leaves_at_once() {
    scan(200, [2.0, 20.0], |mut trial| {
        let (target, acceleration) = (trial.way * trial.speed, trial.between(3.0, 30.0));
        let mut stage = Stage::new(trial, 2.0);
        stage.block([-4.0, 0.0, 0.0], [4.0, 3.0, 1.0]);
        let towards =
            |target_speed| Acceleration { target_speed, acceleration, braking: acceleration };
        stage.runner.follower.drive_accelerate(towards(target)).unwrap();
        stage.run(2.0);
        for _ in 0..10 {
            stage.tick();
            assert_eq!((stage.runner.follower.speed, stage.kinds()), (0.0, vec![Blocked]));
        }
        let stopped = stage.feet().z;
        stage.runner.follower.drive_accelerate(towards(-target)).unwrap();
        stage.run(1.0 / 30.0);
        assert_close(stopped - stage.feet().z, acceleration / 1800.0, 1e-6);
    });
}
