//! Acceleration and braking towards a target speed, and stopping at a chosen distance.

use super::Drive;
use crate::error::{Cause, Error, Result, choice, in_range};
use crate::follow::follower::{MAX_DISTANCE, end_of};
use crate::follow::leg::{Leg, SNAP};
use crate::follow::{Follower, MAX_SPEED, Wrap};
use crate::path::Path;
use bytemuck::CheckedBitPattern;

/// The gentlest acceleration or braking. With none, a speed would never be reached.
const MIN_ACCELERATION: f64 = 1e-9;
/// The place of the stop's distance in the drive's settings.
const STOP: usize = 3;

/// How a follower changes its speed.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Acceleration {
    /// The signed speed to reach and hold.
    pub target_speed: f64,
    /// The speed gained in a second. Above zero.
    pub acceleration: f64,
    /// The speed lost in a second. Above zero.
    pub braking: f64,
}

#[repr(i32)]
#[derive(Clone, Copy, PartialEq, CheckedBitPattern)]
enum Stop {
    Unset = 0,
    Ahead = 1,
    /// It is there, and has not yet said so.
    Reached = 2,
    Held = 3,
}

impl Acceleration {
    fn of(follower: &Follower) -> Self {
        let [target_speed, acceleration, braking, _] = follower.memory.settings;
        Self { target_speed, acceleration, braking }
    }

    fn check(&self) -> Result<()> {
        in_range("target_speed", self.target_speed, -MAX_SPEED, MAX_SPEED)?;
        in_range("acceleration", self.acceleration, MIN_ACCELERATION, MAX_SPEED)?;
        in_range("braking", self.braking, MIN_ACCELERATION, MAX_SPEED).map(drop)
    }
}

impl Follower {
    /// Speeds up or brakes towards a target speed. It keeps any stop that it already has.
    pub fn drive_accelerate(&mut self, settings: Acceleration) -> Result<()> {
        self.check_fields()?;
        settings.check()?;
        let Acceleration { target_speed, acceleration, braking } = settings;
        let settings = [target_speed, acceleration, braking, self.stop().unwrap_or(0.0)];
        *self = self.with_drive(Drive::Accelerate, self.stop_state() as u32, settings);
        Ok(())
    }

    /// Makes an accelerating follower stop exactly at a distance when it next comes to it, and
    /// wait there. If it is too near already, it brakes as hard as it must.
    pub fn stop_at(&mut self, path: &Path, distance: f64) -> Result<()> {
        self.check(path)?;
        let distance = path.on_path("distance", distance)?;
        if self.driven_by() != Drive::Accelerate {
            return Err(Error::new(
                "follower",
                Cause::Invalid("needs the accelerate drive to stop"),
            ));
        }
        if self.stop() != Some(distance) {
            (self.memory.option, self.memory.settings[STOP]) = (Stop::Ahead as u32, distance);
        }
        Ok(())
    }

    /// Forgets its stop, so that it makes for its target speed again.
    pub fn clear_stop(&mut self) -> Result<()> {
        self.check_fields().map(|()| self.move_stop(None))
    }

    /// The distance that it is to stop at, or is waiting at.
    pub fn stop(&self) -> Option<f64> {
        (self.stop_state() != Stop::Unset).then_some(self.memory.settings[STOP])
    }

    /// Changes the distance of a stop that it has, or drops the stop.
    pub(in crate::follow) fn move_stop(&mut self, stop: Option<f64>) {
        if self.stop().is_some() {
            self.memory.settings[STOP] = stop.unwrap_or(0.0);
            self.memory.option = stop.map_or(Stop::Unset as u32, |_| self.memory.option);
        }
    }

    /// A follower that is taken away from its stop makes for it again.
    pub(super) fn leave_stop(&mut self) {
        if self.stop().is_some_and(|stop| stop != self.distance) {
            self.memory.option = Stop::Ahead as u32;
        }
    }

    pub(in crate::follow) fn owes_stop(&self) -> bool {
        self.stop_state() == Stop::Reached
    }

    pub(in crate::follow) fn hold_stop(&mut self) {
        self.memory.option = Stop::Held as u32;
    }

    fn stop_state(&self) -> Stop {
        let stop = choice("stop", self.memory.option as i32).ok();
        stop.filter(|_| self.drive == Drive::Accelerate as i32).unwrap_or(Stop::Unset)
    }
}

pub(super) fn check(follower: &Follower) -> Result<()> {
    choice::<Stop>("stop", follower.memory.option as i32)?;
    in_range("stop", follower.memory.settings[STOP], 0.0, MAX_DISTANCE)?;
    Acceleration::of(follower).check()
}

pub(super) fn leg(follower: &mut Follower, path: &Path, time: f64) -> Option<Leg> {
    let Acceleration { target_speed, acceleration, braking } = Acceleration::of(follower);
    let sense = if follower.speed == 0.0 { target_speed } else { follower.speed }.signum();
    let (heading, speed) = (sense * f64::from(follower.direction), follower.speed.abs());
    // To reverse, it first brakes to rest.
    let goal = (target_speed * sense).max(0.0);
    let (way, lands) = way_to_stop(follower, path, heading);
    if follower.stop_state() == Stop::Held {
        follower.speed = 0.0;
        return None;
    }
    if way == 0.0 {
        finish(follower, 0.0, true);
        return None;
    }
    if speed == 0.0 && goal == 0.0 {
        return None;
    }
    if speed == 0.0 && way <= SNAP {
        let halts = lands.is_some();
        return Some(Leg { travel: way, lands, halts, ..Leg::lasting(0.0, heading, [0.0; 2]) });
    }
    let spare = way - speed * speed / (2.0 * braking);
    if speed > 0.0 && spare <= SNAP + 4.0 * f64::EPSILON * path.length() {
        return Some(
            Leg { lands, halts: lands.is_some(), ..Leg::covering(way, heading, [speed, 0.0]) }
                .until(time),
        );
    }
    let (gain, duration) = match goal - speed {
        0.0 => (0.0, time),
        change if change > 0.0 => (acceleration, change / acceleration),
        change => return Some(Leg::lasting(-change / braking, heading, [speed, goal]).until(time)),
    };
    let free = Leg::lasting(duration, heading, [speed, goal]);
    // Each unit travelled uses one of the spare way, and adds gain / braking to the braking distance.
    let before_braking = spare * braking / (gain + braking);
    if free.travel <= before_braking {
        return Some(free.until(time));
    }
    let top_speed = (speed * speed + 2.0 * gain * before_braking).sqrt().min(goal);
    Some(Leg::covering(before_braking, heading, [speed, top_speed]).until(time))
}

/// Takes the new speed, signed along the path.
pub(super) fn finish(follower: &mut Follower, velocity: f64, halted: bool) {
    follower.speed = velocity.clamp(-MAX_SPEED, MAX_SPEED) * f64::from(follower.direction) + 0.0;
    if halted {
        follower.memory.option = Stop::Reached as u32;
    }
}

/// How far it is to the stop, which may be endless, and the distance that the follower will have
/// there if no end comes first.
fn way_to_stop(follower: &Follower, path: &Path, heading: f64) -> (f64, Option<f64>) {
    let Some(stop) = follower.stop() else { return (f64::INFINITY, None) };
    let (stop, end) = (stop.min(path.length()), end_of(path, heading));
    let beyond_end = match follower.ends() {
        _ if stop == follower.distance => return (0.0, Some(stop)),
        _ if (stop - follower.distance) * heading > 0.0 => {
            return (follower.way_to(stop, heading), Some(stop));
        }
        Wrap::Clamp => f64::INFINITY,
        Wrap::Loop => (stop - end_of(path, -heading)).abs(),
        Wrap::PingPong => (stop - end).abs(),
    };
    (follower.way_to(end, heading) + beyond_end, (beyond_end == 0.0).then_some(end))
}
