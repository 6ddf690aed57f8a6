//! Acceleration and braking towards a target speed. It brakes ahead for a stop and for a ceiling.

use super::ceiling::Allowance;
use crate::error::{Result, in_range};
use crate::follow::leg::{Leg, SNAP, rounding};
use crate::follow::motion::{MAX_SPEED, Motion, Wrap, end_of};
use crate::path::Path;
use crate::track::Track;

/// The gentlest acceleration or braking. With none, a speed would never be reached.
const MIN_ACCELERATION: f64 = 1e-9;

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

impl Acceleration {
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        in_range("target_speed", self.target_speed, -MAX_SPEED, MAX_SPEED)?;
        in_range("acceleration", self.acceleration, MIN_ACCELERATION, MAX_SPEED)?;
        in_range("braking", self.braking, MIN_ACCELERATION, MAX_SPEED).map(drop)
    }

    /// The next leg, which may take longer than `time`.
    pub(super) fn leg(
        &self,
        path: &Path,
        motion: &Motion,
        stop: Option<f64>,
        ceiling: Option<&Track>,
        time: f64,
    ) -> Option<Leg> {
        let Self { target_speed, acceleration, braking } = *self;
        let sense = if motion.speed == 0.0 { target_speed } else { motion.speed }.signum();
        let (heading, speed) = (sense * motion.direction, motion.speed.abs());
        // To reverse, it first brakes to rest.
        let goal = (target_speed * sense).max(0.0);
        if speed == 0.0 && goal == 0.0 {
            return None;
        }
        let (way, lands) = way_to_stop(path, motion, stop, heading);
        let spare = way - speed * speed / (2.0 * braking);
        if spare <= if speed > 0.0 { rounding(path) } else { SNAP } {
            let leg = Leg::covering(way, heading, [speed, 0.0]);
            return Some(Leg { lands, halts: lands.is_some(), ..leg });
        }
        if speed > goal {
            return Some(Leg::lasting((speed - goal) / braking, heading, [speed, goal]));
        }
        let wanted = if speed < goal { acceleration } else { 0.0 };
        let Allowance { speed, gain, travel, lands } = match ceiling {
            Some(track) => Allowance::new(path, track, motion, heading, wanted, braking),
            None => Allowance { speed, gain: wanted, travel: f64::INFINITY, lands: None },
        };
        // Each unit travelled uses one of the spare way, and adds gain / braking to the braking distance.
        let before_braking = spare * braking / (gain + braking);
        let allowed = travel.min(before_braking);
        if gain >= 0.0 {
            let free = match gain > 0.0 {
                true => Leg::lasting((goal - speed) / gain, heading, [speed, goal]),
                false => Leg::lasting(time, heading, [speed; 2]),
            };
            if speed == 0.0 && gain == 0.0 && allowed > 0.0 {
                return None;
            }
            if free.travel <= allowed && allowed > 0.0 {
                return Some(free);
            }
        }
        let last_speed = (speed * speed + 2.0 * gain * allowed).max(0.0).sqrt().min(goal);
        let lands = lands.filter(|_| allowed == travel);
        Some(Leg { lands, ..Leg::covering(allowed, heading, [speed, last_speed]) })
    }
}

/// How far it is to the stop, which may be endless, and the distance that the follower will have
/// there if no end comes first.
fn way_to_stop(
    path: &Path,
    motion: &Motion,
    stop: Option<f64>,
    heading: f64,
) -> (f64, Option<f64>) {
    let Some(stop) = stop else { return (f64::INFINITY, None) };
    if (stop - motion.distance) * heading > 0.0 {
        return (motion.way_to(stop, heading), Some(stop));
    }
    let end = end_of(path, heading);
    let beyond_end = match motion.wrap {
        Wrap::Clamp => f64::INFINITY,
        Wrap::Loop => (stop - end_of(path, -heading)).abs(),
        Wrap::PingPong => (stop - end).abs(),
    };
    (motion.way_to(end, heading) + beyond_end, (beyond_end == 0.0).then_some(end))
}
