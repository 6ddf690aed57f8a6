//! Trains, lifts and other things that move.

use super::shapes::Shape;
use super::stage::*;
use crate::support::{assert_close, assert_near, even};
use arcway::EventKind::*;
use arcway::*;
use std::f64::consts::TAU;

/// A box that moves steadily, in the world's axes.
struct Train {
    id: u64,
    position: DVec3,
    velocity: DVec3,
}

impl Train {
    fn new(stage: &mut Stage, half: [f64; 3], centre: [f64; 3], velocity: DVec3) -> Self {
        let id = stage.add(Shape::Box(half.into()), centre);
        Self { id, position: stage.mirrored(centre.into()), velocity: stage.mirrored(velocity) }
    }

    fn run(&mut self, stage: &mut Stage, seconds: f64) {
        for _ in 0..(seconds / stage.trial.tick).round() as u32 {
            self.position += self.velocity * stage.trial.tick;
            stage.drive(self.id, at(self.position), self.velocity, DVec3::ZERO);
            stage.tick();
        }
    }
}

#[test]
fn the_distance_follows_a_push_and_each_marker_fires_once_a_crossing() {
    scan(300, [1.0, 10.0], |mut trial| {
        let is_behind = trial.random.bool();
        let speed = if is_behind {
            trial.speed + trial.between(1.0, 8.0)
        } else {
            -trial.between(1.0, 12.0)
        };
        let mut stage = Stage::new(trial, 0.0);
        stage.host.gives_velocity = stage.trial.random.bool();
        let places = even(200.0, 300).map(|along| HALF - 100.123 + along);
        let markers: Vec<_> =
            (0..).zip(places).map(|(id, distance)| arcway::Marker { distance, id }).collect();
        stage.path = stage.path.with_markers(&markers).unwrap();
        let start = stage.feet().z + if is_behind { -6.0 } else { 6.0 };
        let mut train =
            Train::new(&mut stage, [1.2, 1.5, 5.0], [0.0, 1.5, start], DVec3::Z * speed);

        let mut crossed = Vec::new();
        for tick in 0..(3.0 / stage.trial.tick) as u32 {
            if f64::from(tick) * stage.trial.tick > 2.0 {
                stage.runner.follower.offset = 2.5;
            }
            let from = stage.runner.position.z + HALF;
            let tick = stage.trial.tick;
            train.run(&mut stage, tick);
            let to = stage.runner.position.z + HALF;
            assert_close(stage.runner.follower.distance, to, 1e-6);
            let passed = markers.iter().filter(|it| (it.distance < from) != (it.distance < to));
            crossed.extend(passed.map(|marker| marker.id));
        }
        let fired = stage.events.iter().filter(|event| event.kind == EventKind::Marker);
        assert_eq!(fired.map(|event| event.id).collect::<Vec<_>>(), crossed);
        assert_eq!(stage.count(Pushed) + usize::from(stage.count(Pushed) == 0 && !is_behind), 1);
        let fastest = speed.abs().max(stage.trial.speed);
        assert!(stage.longest <= (fastest + 8.0) * stage.trial.tick + 0.1, "{}", stage.longest);
        assert_close(stage.range[1].x, 2.5, 1e-9);
    });
}

#[test]
fn a_platform_carries_it_along_across_and_up_and_a_jump_keeps_that_velocity() {
    scan(400, [0.2, 2.0], |mut trial| {
        let mut speed =
            |most: f64| trial.between(-most, most) * f64::from(trial.random.u8(..4).min(1));
        let velocity = DVec3::new(speed(4.0), speed(4.0), speed(25.0));
        let own = DVec3::Z * trial.speed * trial.way * f64::from(trial.random.u8(..2));
        let mut stage = Stage::new(trial, 0.0);
        stage.runner.follower.speed = own.z;
        let mut train = Train::new(&mut stage, [2.0, 0.5, 12.0], [0.0, 19.5, 0.0], velocity);
        stage.stand_at(20.0);
        train.run(&mut stage, 0.2);

        let (seat, velocity) = (stage.runner.position - train.position, train.velocity);
        train.run(&mut stage, 1.0);
        assert_near(stage.runner.position - train.position, seat + own, SKIN / 2.0);
        assert_near(stage.runner.velocity, velocity + own, SKIN / 2.0 / stage.trial.tick);
        assert_eq!((stage.runner.support.collider, stage.kinds()), (train.id, vec![]));
        assert_near(stage.runner.support.normal, DVec3::Y, 1e-2);

        stage.runner.jump(4.0).unwrap();
        train.run(&mut stage, 0.4);
        assert!(!stage.runner.support.is_some());
        let flown = DVec3::Y * (4.0 * 0.4 - 9.81 * 0.08) + 1.4 * own;
        assert_near(stage.runner.position - train.position, seat + flown, SKIN);
        train.run(&mut stage, 0.6);
        assert_near(stage.runner.position - train.position, seat + 2.0 * own, SKIN);
        assert_eq!(stage.kinds(), [Jumped, Landed]);
        assert_close(stage.runner.follower.distance, stage.runner.position.z + HALF, 1e-6);
    });
}

/// A floor level with the path, with a belt let into it from the origin to `length`.
fn belt(stage: &mut Stage, length: f64, velocity: DVec3) -> u64 {
    let top = stage.trial.between(-0.3, 0.9) * SKIN * f64::from(stage.trial.random.u8(..2));
    if stage.trial.random.bool() {
        stage.block([-9.0, -1.0, -90.0], [9.0, 0.0, 0.0]);
        stage.block([-9.0, -1.0, length], [9.0, 0.0, 200.0]);
    }
    let id = stage.block([-9.0, -1.0, 0.0], [9.0, top, length]);
    stage.set_velocity(id, stage.mirrored(velocity));
    id
}

#[test]
fn a_conveyor_flush_with_the_floor_carries_it_from_end_to_end() {
    scan(400, [0.5, 40.0], |mut trial| {
        let (speed, length) = (trial.speed, 2.0 + 0.5 * trial.speed);
        let velocity = DVec3::new(trial.between(-0.3, 0.3), 0.0, speed * trial.between(-0.5, 1.0));
        let mut stage = Stage::new(trial, 1.0);
        if stage.trial.random.u8(..3) == 0 {
            // Leaning on a wall, it has no sweep to spare.
            stage.block([-9.0, 0.0, -9.0], [-0.6, 3.0, 90.0]);
            stage.runner.follower.offset = -1.0;
        }
        let id = belt(&mut stage, length, velocity);
        // It finds the belt within a look and a tick of being wholly on it.
        let (late, radius) = (0.05 + 2.0 * stage.trial.tick, stage.trial.character.radius);
        stage.run_past(radius + (late - stage.trial.tick) * speed);
        while stage.feet().z < length - radius - 2.0 * stage.trial.stride() {
            assert_eq!(stage.runner.support.collider, id, "at {}", stage.feet());
            stage.tick();
            assert_close(stage.mirrored(stage.runner.velocity).z, speed + velocity.z, 1e-6);
        }
        stage.run_until(20.0, |stage| stage.feet().z > length + 1.0);
        stage.run(0.1);
        assert_close(stage.mirrored(stage.runner.velocity).z, speed, 1e-6);
        assert_eq!((stage.runner.support.collider, stage.count(Held)), (0, stage.events.len()));
        assert!(stage.range[0].y == 0.0 && stage.range[1].y < 1.5 * SKIN, "{:?}", stage.range);
    });
}

#[test]
fn a_flush_platform_takes_a_body_at_rest_along_through_a_jump_and_a_pause() {
    scan(300, [0.05, 10.0], |mut trial| {
        let turn = DQuat::from_rotation_y(trial.between(0.0, TAU));
        let velocity = turn * DVec3::Z * trial.speed;
        let mut stage = Stage::new(trial, 0.0);
        stage.runner.follower.speed = 0.0;
        let mut raft = Train::new(&mut stage, [2.5, 0.5, 2.5], [0.0, -0.5, 0.0], DVec3::ZERO);
        let wait = stage.trial.between(0.0, 0.2);
        raft.run(&mut stage, wait);
        let before = stage.runner.position - raft.position;
        raft.velocity = velocity;
        raft.run(&mut stage, 0.2);
        let seat = stage.runner.position - raft.position;
        assert_near(seat, before, (0.05 + 1.001 * stage.trial.tick) * stage.trial.speed);

        stage.runner.jump(3.0).unwrap();
        raft.run(&mut stage, 1.0);
        for velocity in [DVec3::ZERO, velocity] {
            // It goes by the velocity of the tick before.
            raft.velocity = velocity;
            raft.run(&mut stage, 0.5);
        }
        assert_near(stage.runner.position - raft.position, seat, 1e-6);
        assert_eq!((stage.runner.support.collider, stage.kinds()), (raft.id, vec![Jumped, Landed]));
    });
}

#[test]
fn looking_for_a_conveyor_costs_no_sweep_and_no_event_under_a_low_ceiling() {
    scan(300, [0.01, 60.0], |mut trial| {
        let (headroom, is_low) = (trial.between(1.3, 4.0) * SKIN, trial.random.bool());
        let mut stage = Stage::new(trial, 0.0);
        stage.runner.follower.speed *= f64::from(stage.trial.random.u8(..8).min(1));
        stage.block([-4.0, -1.0, -9.0], [4.0, 0.0, 90.0]);
        if is_low {
            stage.block([-4.0, stage.trial.character.height + headroom, -9.0], [4.0, 3.0, 90.0]);
        }
        stage.run(1.0);
        assert_eq!((stage.kinds(), stage.range.map(|end| end.y)), (vec![], [0.0; 2]));
        assert!(is_low || stage.most_sweeps == 1, "{}", stage.most_sweeps);
    });
}

#[test]
fn it_keeps_its_seat_on_a_train_round_a_bend() {
    scan(100, [3.0, 25.0], |mut trial| {
        let (radius, offset) = (trial.side() * trial.between(20.0, 80.0), trial.between(-1.0, 1.0));
        // A box touches with any corner, and the host gives the velocity there.
        trial.gives_point |= trial.character.is_box;
        let (centre, spin) = (DVec3::X * radius, DVec3::Y * trial.way * trial.speed / radius);
        let round = |turn: DQuat, point: DVec3| centre + turn * (point - centre);
        let on_circle =
            |angle: f64| round(DQuat::from_rotation_y(angle * radius.signum()), DVec3::ZERO);
        let points: Vec<_> = even(TAU, 128).take(128).map(on_circle).collect();
        let options =
            PathOptions { closed: true, smoothing: Smoothing::CubicSpline, ..Default::default() };
        let mut stage = Stage::on(trial, Path::from_waypoints(&points, &options).unwrap(), 0.0);
        (stage.runner.follower.speed, stage.runner.follower.offset) = (0.0, offset);
        stage.runner.follower.wrap = Wrap::Loop;
        let car = stage.add(Shape::Box(DVec3::new(2.0, 1.0, 6.0)), DVec3::Y);
        stage.stand_at(2.0);

        let mut seat = DVec3::ZERO;
        for tick in 1..=(10.0 / stage.trial.tick) as u32 {
            let rotation = DQuat::from_scaled_axis(spin * f64::from(tick) * stage.trial.tick);
            let position = round(rotation, DVec3::Y);
            stage.drive(car, Pose { position, rotation }, spin.cross(position - centre), spin);
            if tick == 200 {
                stage.runner.jump(4.0).unwrap();
            }
            stage.tick();
            let place = (rotation.inverse() * (stage.runner.position - position)).with_y(0.0);
            seat = if tick == 2 { place } else { seat };
            assert!(tick < 2 || place.distance(seat) < 0.1, "it slid from {seat} to {place}");
        }
        assert_eq!((stage.count(Landed), stage.count(Fell)), (1, 0));
    });
}

#[test]
fn a_wall_scrapes_it_off_a_train_and_it_goes_back_to_its_lane() {
    scan(100, [2.0, 15.0], |mut trial| {
        let velocity = DVec3::new(trial.between(-0.5, 0.5), 0.0, trial.speed);
        let mut stage = Stage::new(trial, 0.0);
        stage.runner.follower.speed = 0.0;
        let mut train = Train::new(&mut stage, [3.0, 1.0, 2.0], [0.0, 1.0, 0.0], velocity);
        stage.block([-9.0, 2.1, 3.0], [9.0, 9.0, 4.0]);
        stage.stand_at(2.0);
        train.run(&mut stage, 5.0);
        assert_eq!((stage.kinds()[0], stage.count(Fell), stage.count(Landed)), (Blocked, 1, 1));
        assert_eq!(
            (stage.feet().x, stage.feet().y, stage.runner.velocity),
            (0.0, 0.0, DVec3::ZERO)
        );
    });
}
