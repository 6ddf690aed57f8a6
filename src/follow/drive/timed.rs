//! A duration for the whole path. The phase runs at a steady rate, and the distance is eased from it.

use super::easing::Easing;
use crate::error::{Result, in_range};
use crate::follow::leg::Leg;
use crate::follow::motion::{MAX_SPEED, MAX_STEP, Motion, Wrap};
use crate::path::Path;

/// The shortest duration: far below any frame.
pub(super) const MIN_DURATION: f64 = 1e-9;
/// A slow arrival lands on an end a little early. The phase then lies outside 0..1 on the far
/// side, and the follower waits that out, so that it keeps time.
const LEAST_PHASE: f64 = -1.0;
const GREATEST_PHASE: f64 = 2.0;

/// How a timed follower crosses its path.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TimedDrive {
    /// Seconds from one end to the other.
    pub duration: f64,
    /// How that time is spread over the path.
    pub easing: Easing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::follow) struct Timed {
    pub settings: TimedDrive,
    /// The share of the duration that its distance stands for.
    pub phase: f64,
}

impl Timed {
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        in_range("duration", self.settings.duration, MIN_DURATION, MAX_STEP)?;
        in_range("phase", self.phase, LEAST_PHASE, GREATEST_PHASE).map(drop)
    }

    pub(super) fn leg(&self, path: &Path, motion: &Motion, time: f64) -> Leg {
        let heading = motion.direction;
        let to_end = self.time_to_phase(heading, heading.max(0.0));
        let distance = self.settings.easing.share(self.phase_after(heading, time)) * path.length();
        let travel = motion.way_to(distance, heading);
        Leg { travel, lands: Some(distance), ..Leg::lasting(time.min(to_end), heading, [0.0; 2]) }
    }

    pub(super) fn time_to(&self, path: &Path, motion: &Motion, distance: f64) -> f64 {
        self.time_to_phase(motion.direction, self.settings.easing.phase(distance / path.length()))
    }

    pub(super) fn finish(&mut self, path: &Path, motion: &mut Motion, used: f64) {
        self.phase = self.phase_after(motion.direction, used);
        let mean_speed = path.length() / self.settings.duration;
        motion.speed = (self.settings.easing.slope(self.phase) * mean_speed).min(MAX_SPEED);
    }

    /// Takes the phase from the distance.
    pub(super) fn resume(&mut self, path: &Path, motion: &mut Motion) {
        self.phase = self.settings.easing.phase(motion.distance / path.length());
        self.finish(path, motion, 0.0);
    }

    pub(super) fn pass_end(&mut self, wrap: Wrap, heading: f64) {
        let end = heading.max(0.0);
        let phase = match wrap {
            Wrap::Clamp => end,
            Wrap::Loop => self.phase - heading,
            Wrap::PingPong => 2.0 * end - self.phase,
        };
        self.phase = phase.clamp(LEAST_PHASE, GREATEST_PHASE);
    }

    /// It stops exactly at the end ahead.
    fn phase_after(&self, heading: f64, time: f64) -> f64 {
        let end = heading.max(0.0);
        match time < self.time_to_phase(heading, end) {
            true => self.phase + heading * time / self.settings.duration,
            false => end,
        }
    }

    fn time_to_phase(&self, heading: f64, phase: f64) -> f64 {
        ((phase - self.phase) * heading * self.settings.duration).max(0.0)
    }
}
