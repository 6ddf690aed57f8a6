//! Stairs, kerbs, ledges and slopes.

use super::stage::*;
use crate::support::assert_close;
use arcway::EventKind::*;

const STAIRS: u32 = 12;

/// A flight that starts at the origin and is no steeper than 45°.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    rise: f64,
    tread: f64,
}

impl Flight {
    pub fn new(trial: &mut Trial) -> Self {
        let rise = [0.1, 0.28, trial.between(0.1, 0.28)][trial.random.usize(..6).min(2)];
        let tread = rise * [1.0, trial.between(1.0, 2.5)][trial.random.usize(..3).min(1)];
        Self { rise, tread }
    }

    pub fn height(self) -> f64 {
        f64::from(STAIRS) * self.rise
    }

    pub fn length(self) -> f64 {
        f64::from(STAIRS) * self.tread
    }

    /// Going up if `way` is 1. If it is -1 the flight comes down to the origin.
    pub fn build(self, stage: &mut Stage, way: f64) {
        let edge = |stair| (way * f64::from(stair) * self.tread, f64::from(stair + 1) * self.rise);
        let edges = (0..STAIRS).map(edge);
        if !stage.trial.is_mesh {
            return edges.for_each(|(z, y)| _ = stage.block([-4.0, 0.0, z], [4.0, y, way * 30.0]));
        }
        let mut outline: Vec<_> = edges.flat_map(|(z, y)| [[z, y - self.rise], [z, y]]).collect();
        outline.push([way * 30.0, self.height()]);
        if way < 0.0 {
            outline.reverse();
        }
        stage.profile(&outline);
    }
}

#[test]
fn climbs_stairs_with_no_event_and_at_no_cost() {
    scan(600, [1.0, 20.0], |mut trial| {
        let (flight, mut stage) = (Flight::new(&mut trial), Stage::new(trial, 1.0));
        flight.build(&mut stage, 1.0);
        stage.run_past(flight.length() + 1.0);
        assert_eq!(stage.kinds(), []);
        assert_close(stage.feet().y, flight.height(), SKIN / 2.0);
        assert!(stage.feet().z > flight.length() + 1.0);
    });
}

/// A level that is laid out in whole numbers puts the shape's axis exactly over edges.
#[test]
fn climbs_and_descends_stairs_that_are_in_step_with_its_ticks() {
    scan(200, [1.0, 1.0], |mut trial| {
        (trial.phase, trial.speed) = (0.0, 0.125 / f64::from(trial.random.u8(1..=4)) / trial.tick);
        let (flight, way) = (Flight { rise: 0.25, tread: 0.5 }, trial.side());
        let mut stage = Stage::new(trial, if way > 0.0 { 1.0 } else { flight.length() + 1.0 });
        flight.build(&mut stage, way);
        if way < 0.0 {
            stage.stand_at(flight.height());
        }
        stage.run((flight.length() + 2.0) / stage.trial.speed);
        assert_eq!(stage.kinds(), []);
    });
}

/// To a wide capsule these are barely more than a slope past the limit.
#[test]
fn climbs_the_smallest_and_steepest_stairs_with_the_widest_capsule() {
    scan(400, [2.0, 20.0], |mut trial| {
        let rise = trial.between(0.1, 0.16);
        (trial.character.is_box, trial.character.radius, trial.is_mesh) = (false, 0.5, false);
        let (flight, mut stage) = (Flight { rise, tread: rise }, Stage::new(trial, 1.0));
        flight.build(&mut stage, 1.0);
        stage.run_past(flight.length() + 0.2);
        assert_eq!(stage.kinds(), []);
    });
}

#[test]
fn keeps_its_feet_down_stairs_while_a_ticks_drop_is_within_the_fall_threshold() {
    scan(600, [1.0, 20.0], |mut trial| {
        let flight = Flight::new(&mut trial);
        trial.speed = trial.speed.min(0.3 * flight.tread / flight.rise / trial.tick);
        let mut stage = Stage::new(trial, flight.length() + 1.0);
        flight.build(&mut stage, -1.0);
        stage.stand_at(flight.height());
        stage.run_past(1.0);
        assert_eq!((stage.kinds(), stage.feet().y), (vec![], 0.0));
        assert!(stage.feet().z > 1.0);
    });
}

#[test]
fn keeps_its_feet_down_the_steepest_stairs_right_at_the_fall_threshold() {
    scan(600, [1.0, 1.0], |mut trial| {
        let rise = trial.between(0.1, 0.28);
        let drop = 0.3 - 0.005 * trial.random.f64() * f64::from(trial.random.bool());
        trial.speed = drop / trial.tick;
        let flight = Flight { rise, tread: rise };
        let mut stage = Stage::new(trial, flight.length() + 1.0);
        flight.build(&mut stage, -1.0);
        stage.stand_at(flight.height());
        stage.run_past(1.0);
        assert_eq!((stage.kinds(), stage.feet().y), (vec![], 0.0), "{rise} at {drop}");
    });
}

#[test]
fn keeps_its_feet_down_one_step_and_falls_from_a_high_one() {
    scan(400, [0.5, 40.0], |mut trial| {
        let is_high = trial.random.u8(..3) == 0;
        let drop = if is_high { trial.between(0.65, 1.0) } else { trial.between(0.02, 0.295) };
        let mut stage = Stage::new(trial, 1.0);
        stage.block([-4.0, 0.0, -9.0], [4.0, 1.0 + drop, 0.0]);
        let lower = stage.block([-4.0, 0.0, 0.0], [4.0, 1.0, 90.0]);
        stage.stand_at(1.0 + drop);
        stage.run_past(1.0);
        stage.run(0.6);
        assert_eq!(stage.kinds(), if is_high { vec![Fell, Landed] } else { vec![] }, "{drop}");
        assert_close(stage.feet().y, 1.0, SKIN / 2.0);
        assert_eq!(stage.runner.support.collider, lower);
    });
}

#[test]
fn jumps_up_stairs_without_being_blocked() {
    scan(300, [1.0, 20.0], |mut trial| {
        let (flight, mut stage) = (Flight::new(&mut trial), Stage::new(trial, 1.0));
        flight.build(&mut stage, 1.0);
        for _ in 0..(10.0 * (flight.length() + 2.0) / stage.trial.speed).ceil() as u32 {
            let speed = stage.trial.between(1.0, 5.0);
            _ = stage.runner.jump(speed);
            stage.run(0.1);
        }
        assert_eq!(stage.count(Blocked), 0);
        assert!(stage.feet().z > flight.length(), "{}", stage.feet());
    });
}

#[test]
fn steers_or_switches_onto_a_kerb_and_off_it() {
    scan(400, [0.5, 40.0], |mut trial| {
        let (height, side) = (trial.between(0.02, STEP), trial.side());
        let switches = trial.random.bool();
        let mut stage = Stage::new(trial, 0.0);
        stage.block([1.25 * side, 0.0, -5.0], [5.0 * side, height, 90.0]);
        for (x, y) in [(2.5 * side, height), (0.0, 0.0)] {
            if switches {
                stage.path = lane(x);
                stage.runner.switch(&stage.path, stage.trial.between(0.2, 0.6)).unwrap();
            } else {
                stage.runner.follower.offset = x;
            }
            stage.run(0.7);
            assert_close(stage.feet().x, x, 1e-9);
            assert_close(stage.feet().y, y, SKIN / 2.0);
        }
        assert_eq!(stage.events.len(), stage.count(Switched), "{:?}", stage.kinds());
    });
}

#[test]
fn climbs_a_kerb_that_it_meets_at_any_angle() {
    scan(300, [1.0, 40.0], |mut trial| {
        let (height, turn) = (trial.between(0.02, STEP), trial.between(-1.45, 1.45));
        let mut stage = Stage::new(trial, 7.0);
        let rotation = arcway::DQuat::from_rotation_y(turn);
        let inwards = rotation * arcway::DVec3::Z * stage.trial.way;
        let half = arcway::DVec3::new(12.0, height, 4.0);
        let pose = arcway::Pose { position: 4.0 * inwards, rotation };
        super::shapes::Engine::add(&mut stage.host.engine, &super::shapes::Shape::Box(half), pose);
        stage.run_past(4.0);
        assert_eq!((stage.kinds(), stage.feet().x), (vec![], 0.0));
        assert_close(stage.feet().y, height, SKIN / 2.0);
    });
}

/// Whether it gets onto a ledge, which is then with no event, and otherwise with one `Blocked`.
pub fn passes_ledge(trial: Trial, height: f64) -> bool {
    let mut stage = Stage::new(trial, 0.8);
    stage.block([-4.0, 0.0, 0.0], [4.0, height, 30.0]);
    stage.run_past(1.0);
    stage.run(0.2);
    let passes = stage.feet().z > 0.0;
    assert_eq!(stage.kinds(), if passes { vec![] } else { vec![Blocked] }, "a ledge of {height}");
    passes
}

#[test]
fn a_ledge_has_one_verdict_at_every_speed_tick_and_phase() {
    scan(150, [1.0, 1.0], |mut trial| {
        let height = f64::from(trial.random.u8(5..12)) * 0.05;
        let verdicts = [0.5, 2.0, 5.0, 10.0, 20.0, 40.0, 60.0].map(|speed| {
            let Trial { tick, phase, .. } = Trial::new(trial.random.u64(..), [1.0, 1.0]);
            passes_ledge(Trial { speed, tick, phase, ..trial.clone() }, height)
        });
        assert_eq!(verdicts, [verdicts[0]; 7], "a ledge of {height}");
    });
}

#[test]
fn a_ledge_is_judged_to_two_skins_given_the_contact_point_and_to_a_third_of_the_radius_without() {
    scan(400, [0.5, 60.0], |mut trial| {
        let is_exact = trial.gives_point || trial.character.is_box;
        let doubt = 2.0 * SKIN + if is_exact { 0.0 } else { 0.3 * trial.character.radius };
        let (under, over) = (trial.between(0.02, STEP), trial.between(0.0, 0.2));
        for (height, passes) in
            [(under, true), (STEP, true), (STEP + doubt, false), (STEP + doubt + over, false)]
        {
            assert_eq!(passes_ledge(trial.clone(), height), passes, "a ledge of {height}");
        }
    });
}

#[test]
fn a_low_kerb_is_no_springboard_over_a_wall() {
    scan(300, [2.0, 60.0], |mut trial| {
        let (kerb, gap) = (trial.between(0.03, 0.14), trial.between(0.6, 1.5));
        let mut stage = Stage::new(trial, 1.0);
        stage.block([-4.0, 0.0, 0.0], [4.0, kerb, 0.05]);
        stage.block([-4.0, 0.0, gap], [4.0, kerb + 0.55, gap + 0.1]);
        stage.run_past(4.0);
        assert_eq!(stage.kinds(), [Blocked]);
    });
}

/// A slope from the origin, 4 high, as a mesh or a heightfield.
pub fn slope(stage: &mut Stage, degrees: f64) -> f64 {
    let grade = degrees.to_radians().tan();
    match stage.trial.is_mesh {
        true => stage.profile(&[[0.0, 0.0], [4.0 / grade, 4.0], [30.0, 4.0]]),
        false => stage.terrain([2.0, 30.0], 0.5, |_, z| (z * grade).clamp(0.0, 4.0)),
    };
    4.0 / grade
}

#[test]
fn runs_up_a_slope_within_the_limit_and_not_up_a_steeper_one() {
    scan(300, [1.0, 60.0], |mut trial| {
        let is_steep = trial.random.bool();
        let degrees = if is_steep { trial.between(47.0, 80.0) } else { trial.between(15.0, 44.0) };
        let mut stage = Stage::new(trial, 1.0);
        let length = slope(&mut stage, degrees);
        stage.run_past(length + 2.0);
        assert_eq!(stage.kinds(), if is_steep { vec![Blocked] } else { vec![] }, "{degrees}°");
        assert_close(stage.feet().y, if is_steep { 0.0 } else { 4.0 }, SKIN);
    });
}

#[test]
fn the_distance_follows_a_slide_down_a_steep_slope() {
    scan(200, [0.05, 2.0], |mut trial| {
        let (degrees, push) = (trial.between(48.0, 75.0), f64::from(trial.random.i8(-1..=1)));
        let mut stage = Stage::new(trial, 0.0);
        let above = slope(&mut stage, degrees) / 2.0;
        stage.runner.place(&stage.path, HALF + stage.trial.way * above, 0.0, 5.0).unwrap();
        stage.runner.follower.speed *= push.min(0.2);
        stage.run_until(3.0, |stage| stage.count(Landed) > 0);
        assert!(stage.feet().y < SKIN, "it landed at {}", stage.feet());
        assert_close(stage.runner.follower.distance - HALF, stage.runner.position.z, 1e-6);
        // It falls at 10 m/s by the end, and no slope here is flatter than 45°.
        assert!(stage.longest < 1.5 * 10.0 * stage.trial.tick, "{}", stage.longest);
    });
}

#[test]
fn has_footing_in_a_groove_and_can_jump_out() {
    scan(300, [0.5, 20.0], |mut trial| {
        let (half, lean) =
            (trial.character.radius * trial.between(0.75, 0.97), trial.between(0.2, 0.9));
        let is_slot = trial.random.bool();
        let mut stage = Stage::new(trial, 0.0);
        for side in [-1.0, 1.0] {
            let point = |x: f64, y, z| arcway::DVec3::new(side * x, y, side * z);
            let face = [
                (0.0, 1.0, -90.0),
                (0.0, 1.0, 90.0),
                (3.0 * lean, 4.0, 90.0),
                (3.0 * lean, 4.0, -90.0),
            ];
            match is_slot {
                true => stage.block([side * half, 0.0, -5.0], [side * 3.0, 3.0, 90.0]),
                false => stage.quads([face.map(|(x, y, z)| point(x, y, z))].into_iter()),
            };
        }
        stage.raise(4.2);
        stage.run(2.0);
        assert_eq!((stage.count(Landed), stage.count(Fell), stage.count(Blocked)), (1, 0, 0));
        let before = stage.feet().y;
        stage.runner.jump(5.0).unwrap();
        stage.run(0.4);
        assert!(stage.feet().y > before + 1.0);
    });
}

#[test]
fn crosses_a_slot_that_is_narrower_than_it_is() {
    scan(200, [0.5, 20.0], |mut trial| {
        let width = 2.0 * trial.character.radius * trial.between(0.5, 0.9);
        let mut stage = Stage::new(trial, 1.0);
        stage.block([-3.0, 0.0, -5.0], [3.0, 3.0, 0.0]);
        stage.block([-3.0, 0.0, width], [3.0, 3.0, 90.0]);
        stage.stand_at(3.0);
        stage.run_past(3.0);
        assert!(stage.feet().z > 2.0, "{} after {:?}", stage.feet(), stage.kinds());
    });
}

#[test]
fn a_floor_level_with_the_path_is_never_noticed() {
    scan(200, [1.0, 60.0], |mut trial| {
        let (sin, cos) = trial.between(-0.6, 0.6).sin_cos();
        let outline = [[-20.0, 0.0], [0.0, 0.0], [20.0 * cos, 20.0 * sin]];
        let mut points = outline.map(|[z, y]| arcway::DVec3::new(0.0, y, z * trial.way));
        if trial.way < 0.0 {
            points.reverse();
        }
        let start = 20.0 - trial.way * (2.0 + trial.phase * trial.stride());
        let mut stage = Stage::on(trial, polyline(&points), start);
        stage.profile(&outline);
        stage.run_past(4.0);
        assert_eq!(stage.kinds(), []);
    });
}
