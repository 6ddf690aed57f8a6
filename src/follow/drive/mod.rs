//! What sets a follower's speed. Each drive plans the next leg, and takes note of its end.

mod accelerate;
mod ceiling;
mod channel;
mod coaster;
mod easing;
mod timed;

pub use accelerate::Acceleration;
pub use coaster::Coaster;
pub(super) use coaster::Coasting;
pub use easing::Easing;
pub(super) use timed::Timed;
pub use timed::TimedDrive;

use super::leg::Leg;
use super::motion::{MAX_SPEED, Motion};
use crate::error::Result;
use crate::path::Path;
use crate::track::Track;
use bytemuck::{CheckedBitPattern, NoUninit};
use channel::Stretch;

/// What sets a follower's speed.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Drive {
    /// Nothing: it keeps the speed that the host gives it.
    #[default]
    Constant = 0,
    /// A duration for the whole path, with easing.
    Timed = 1,
    /// Acceleration and braking towards a target speed.
    Accelerate = 2,
    /// A channel of the path.
    Channel = 3,
    /// Gravity along the track.
    Coaster = 4,
}

/// A drive with the numbers that it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DriveSettings {
    /// It keeps the follower's `speed`.
    Constant,
    /// A duration for the whole path, with easing.
    Timed(TimedDrive),
    /// Acceleration and braking towards a target speed.
    Accelerate(Acceleration),
    /// The id of a channel of the path.
    Channel(u32),
    /// Gravity along the track.
    Coaster(Coaster),
}

/// A drive as it runs: its settings, and anything that it keeps between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Driver {
    Constant,
    Timed(Timed),
    Accelerate(Acceleration),
    Channel(u32),
    Coaster(Coasting),
}

/// What a drive must keep to, whichever drive it is.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub stop: Option<f64>,
    pub ceiling: Option<&'a Track>,
}

impl Driver {
    pub fn kind(&self) -> Drive {
        match self {
            Self::Constant => Drive::Constant,
            Self::Timed(_) => Drive::Timed,
            Self::Accelerate(_) => Drive::Accelerate,
            Self::Channel(_) => Drive::Channel,
            Self::Coaster(_) => Drive::Coaster,
        }
    }

    pub fn settings(&self) -> DriveSettings {
        match *self {
            Self::Constant => DriveSettings::Constant,
            Self::Timed(timed) => DriveSettings::Timed(timed.settings),
            Self::Accelerate(settings) => DriveSettings::Accelerate(settings),
            Self::Channel(id) => DriveSettings::Channel(id),
            Self::Coaster(coasting) => DriveSettings::Coaster(coasting.forces),
        }
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Constant | Self::Channel(_) => Ok(()),
            Self::Timed(timed) => timed.check(),
            Self::Accelerate(settings) => settings.check(),
            Self::Coaster(coasting) => coasting.check(),
        }
    }

    /// The next leg, which takes no more than `time`. None if it stays at rest. A leg may run
    /// past a stop, as it may past an end.
    #[inline]
    pub fn leg(&mut self, path: &Path, motion: &Motion, limits: Limits, time: f64) -> Option<Leg> {
        let leg = match self {
            Self::Constant if motion.speed == 0.0 => return None,
            Self::Constant => Leg::lasting(time, motion.heading(), [motion.speed.abs(); 2]),
            Self::Timed(timed) => return Some(timed.leg(path, motion, time)),
            Self::Accelerate(settings) => {
                return Some(
                    settings.leg(path, motion, limits.stop, limits.ceiling, time)?.until(time),
                );
            }
            Self::Channel(id) => {
                let track = path.channel_track(*id).ok()?;
                Stretch::ahead(path, track, motion, motion.direction).leg()?.until(time)
            }
            Self::Coaster(coasting) => coasting.leg(path, motion, time)?,
        };
        match limits.ceiling {
            Some(track) => Some(ceiling::cap(path, track, motion, leg)?.until(time)),
            None => Some(leg),
        }
    }

    /// How long the leg that starts here takes to reach a distance.
    pub fn time_to(&self, path: &Path, motion: &Motion, leg: &Leg, distance: f64) -> f64 {
        match self {
            Self::Timed(timed) => timed.time_to(path, motion, distance).min(leg.duration),
            _ => leg.time_for(motion.way_to(distance, leg.heading)),
        }
    }

    /// Brings the speed up to date after the part of a leg that was `gone`.
    #[inline]
    pub fn finish_leg(&mut self, path: &Path, motion: &mut Motion, limits: Limits, gone: Gone) {
        match self {
            Self::Constant => {}
            Self::Timed(timed) => timed.finish(path, motion, gone.time),
            Self::Accelerate(_) => motion.set_velocity(gone.heading * gone.speed),
            Self::Channel(_) => motion.speed = gone.speed.min(MAX_SPEED),
            Self::Coaster(coasting) => {
                coasting.finish(path, motion, gone.from, gone.heading, gone.halted);
                if let Some(track) = limits.ceiling {
                    let top = Stretch::ahead(path, track, motion, gone.heading).speeds[0];
                    motion.speed = motion.speed.abs().min(top).copysign(motion.speed);
                }
            }
        }
    }

    /// Shows that it is at rest. A constant speed is the host's, and is kept for when it goes on.
    pub fn rest(&self, motion: &mut Motion) {
        if *self != Self::Constant {
            motion.speed = 0.0;
        }
    }

    /// Takes up the drive from a distance that it did not drive to.
    pub fn resume(&mut self, path: &Path, motion: &mut Motion) {
        if let Self::Timed(timed) = self {
            timed.resume(path, motion);
        }
    }

    /// Takes the drive across the seam, or round the turn, that it has come to.
    pub fn pass_end(&mut self, motion: &Motion, heading: f64) {
        if let Self::Timed(timed) = self {
            timed.pass_end(motion.wrap, heading);
        }
    }

    pub fn has_momentum(&self) -> bool {
        matches!(self, Self::Accelerate(_) | Self::Coaster(_))
    }
}

/// The part of a leg that a follower went.
#[derive(Clone, Copy)]
pub(super) struct Gone {
    /// The distance that it began at.
    pub from: f64,
    pub heading: f64,
    pub time: f64,
    /// The leg's speed where it finished.
    pub speed: f64,
    /// Whether it went the whole of a leg that halts.
    pub halted: bool,
}
