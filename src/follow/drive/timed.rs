//! A duration for the whole path. The phase runs at a steady rate, and the distance is eased from it.

use super::{Drive, Easing};
use crate::error::{Result, choice, in_range};
use crate::follow::leg::Leg;
use crate::follow::{Follower, MAX_SPEED, MAX_STEP, Wrap};
use crate::path::Path;

/// The shortest duration: far below any frame.
const MIN_DURATION: f64 = 1e-9;
/// Places in the drive's settings.
const DURATION: usize = 0;
const PHASE: usize = 1;
/// A slow arrival lands on an end a little early. The phase then lies outside 0..1 on the far
/// side, and the follower waits that out, so that it keeps time.
const PHASES: (f64, f64) = (-1.0, 2.0);

impl Follower {
    /// Takes `duration` seconds from one end of the path to the other, starting from where it is.
    /// A loop repeats the easing, and a `direction` of -1 plays it backwards.
    pub fn drive_timed(&mut self, path: &Path, duration: f64, easing: Easing) -> Result<()> {
        let duration = in_range("duration", duration, MIN_DURATION, MAX_STEP)?;
        let mut timed = self.with_drive(Drive::Timed, easing as u32, [duration, 0.0, 0.0, 0.0]);
        timed.check(path)?;
        timed.settle(path);
        timed.retime(path);
        *self = timed;
        Ok(())
    }

    /// Takes a timed follower's phase from its distance.
    pub(in crate::follow) fn retime(&mut self, path: &Path) {
        if self.driven_by() == Drive::Timed {
            self.memory.settings[PHASE] = easing(self).phase(self.distance / path.length());
            finish(self, path, 0.0);
        }
    }

    /// Takes a timed follower's phase across the seam or round the turn that it has come to.
    pub(in crate::follow) fn drive_past_end(&mut self, heading: f64) {
        if self.driven_by() == Drive::Timed {
            let (phase, end) = (self.memory.settings[PHASE], heading.max(0.0));
            let phase = match self.ends() {
                Wrap::Clamp => end,
                Wrap::Loop => phase - heading,
                Wrap::PingPong => 2.0 * end - phase,
            };
            self.memory.settings[PHASE] = phase.clamp(PHASES.0, PHASES.1);
        }
    }
}

pub(super) fn check(follower: &Follower) -> Result<()> {
    choice::<Easing>("easing", follower.memory.option as i32)?;
    in_range("duration", follower.memory.settings[DURATION], MIN_DURATION, MAX_STEP)?;
    in_range("phase", follower.memory.settings[PHASE], PHASES.0, PHASES.1).map(drop)
}

pub(super) fn leg(follower: &Follower, path: &Path, time: f64) -> Leg {
    let heading = f64::from(follower.direction);
    let to_end = time_to_phase(follower, heading.max(0.0));
    let distance = easing(follower).share(phase_after(follower, time)) * path.length();
    let travel = follower.way_to(distance, heading);
    Leg { travel, lands: Some(distance), ..Leg::lasting(time.min(to_end), heading, [0.0; 2]) }
}

pub(super) fn time_to(follower: &Follower, path: &Path, distance: f64) -> f64 {
    time_to_phase(follower, easing(follower).phase(distance / path.length()))
}

pub(super) fn finish(follower: &mut Follower, path: &Path, used: f64) {
    let phase = phase_after(follower, used);
    let mean_speed = path.length() / follower.memory.settings[DURATION];
    follower.memory.settings[PHASE] = phase;
    follower.speed = (easing(follower).slope(phase) * mean_speed).min(MAX_SPEED);
}

/// It stops exactly at the end ahead.
fn phase_after(follower: &Follower, time: f64) -> f64 {
    let (settings, heading) = (&follower.memory.settings, f64::from(follower.direction));
    if time < time_to_phase(follower, heading.max(0.0)) {
        settings[PHASE] + heading * time / settings[DURATION]
    } else {
        heading.max(0.0)
    }
}

fn time_to_phase(follower: &Follower, phase: f64) -> f64 {
    let settings = &follower.memory.settings;
    ((phase - settings[PHASE]) * f64::from(follower.direction) * settings[DURATION]).max(0.0)
}

fn easing(follower: &Follower) -> Easing {
    choice("easing", follower.memory.option as i32).unwrap_or_default()
}
