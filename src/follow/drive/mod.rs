//! What sets a follower's speed. Each drive plans the next leg, and takes note of its end.

mod accelerate;
mod ceiling;
mod channel;
mod coaster;
mod easing;
mod go_to;
mod timed;
mod timeline;

pub use accelerate::Acceleration;
pub use coaster::Coaster;
pub(super) use coaster::Coasting;
pub use easing::Easing;
pub use go_to::GoTo;
pub(super) use go_to::Trip;
pub(super) use timed::Timed;
pub use timed::TimedDrive;
pub(super) use timeline::Playhead;

use super::leg::Leg;
use super::motion::{MAX_SPEED, Motion, Wrap, end_of};
use crate::error::Result;
use crate::path::Path;
use crate::track::Track;
use bytemuck::{CheckedBitPattern, NoUninit};
use channel::Stretch;

/// Below this speed, landing on what is within `SNAP` could be a microsecond early.
const CREEP: f64 = 1e-3;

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
    /// The path's timeline.
    Timeline = 5,
    /// A distance to arrive at in a given time.
    GoTo = 6,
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
    /// The path's timeline.
    Timeline,
    /// A distance to arrive at in a given time.
    GoTo(GoTo),
}

/// A drive as it runs: its settings, and anything that it keeps between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Driver {
    Constant,
    Timed(Timed),
    Accelerate(Acceleration),
    Channel(u32),
    Coaster(Coasting),
    Timeline(Playhead),
    GoTo(Trip),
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
            Self::Timeline(_) => Drive::Timeline,
            Self::GoTo(_) => Drive::GoTo,
        }
    }

    pub fn settings(&self) -> DriveSettings {
        match *self {
            Self::Constant => DriveSettings::Constant,
            Self::Timed(timed) => DriveSettings::Timed(timed.settings),
            Self::Accelerate(settings) => DriveSettings::Accelerate(settings),
            Self::Channel(id) => DriveSettings::Channel(id),
            Self::Coaster(coasting) => DriveSettings::Coaster(coasting.forces),
            Self::Timeline(_) => DriveSettings::Timeline,
            Self::GoTo(trip) => DriveSettings::GoTo(trip.settings),
        }
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Constant | Self::Channel(_) => Ok(()),
            Self::Timed(timed) => timed.check(),
            Self::Accelerate(settings) => settings.check(),
            Self::Coaster(coasting) => coasting.check(),
            Self::Timeline(head) => head.check(),
            Self::GoTo(trip) => trip.check(),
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
            Self::Timeline(head) => return Some(head.leg(path.timeline().ok()?, motion, time)),
            Self::GoTo(trip) => return trip.leg(path, motion, time),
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
            Self::Timeline(head) => path.timeline().map_or(0.0, |timeline| {
                head.time_to(timeline, leg.heading, distance).min(leg.duration)
            }),
            Self::GoTo(trip) => trip.time_to(motion, distance).min(leg.duration),
            _ => leg.time_for(motion.way_to(distance, leg.heading)),
        }
    }

    /// Brings the speed up to date after the part of a leg that was `gone`.
    #[inline]
    pub fn finish_leg(&mut self, path: &Path, motion: &mut Motion, limits: Limits, gone: Gone) {
        match self {
            Self::Constant => {}
            Self::Timed(timed) => timed.finish(path, motion, gone.time),
            Self::Timeline(head) => {
                if let Ok(timeline) = path.timeline() {
                    head.finish(timeline, motion, gone.time, gone.halted);
                }
            }
            Self::GoTo(trip) => trip.finish(motion, gone.from, gone.time, gone.halted),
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
        match (self, path.attached.timeline.as_deref()) {
            (Self::Timed(timed), _) => timed.resume(path, motion),
            (Self::Timeline(head), Some(timeline)) => head.resume(timeline, motion),
            _ => {}
        }
    }

    /// Takes the drive across the seam, or round the turn, that it has come to.
    pub fn pass_end(&mut self, path: &Path, wrap: Wrap, heading: f64) {
        match (self, path.attached.timeline.as_deref()) {
            (Self::Timed(timed), _) => timed.pass_end(wrap, heading),
            (Self::Timeline(head), Some(timeline)) => head.pass_end(timeline, wrap, heading),
            (Self::GoTo(trip), _) => trip.pass_end(path, wrap, heading),
            _ => {}
        }
    }

    /// Whether it can go no further this way. A timeline ends when its time does, wherever that is.
    #[inline]
    pub fn is_at_end(&self, path: &Path, motion: &Motion, heading: f64) -> bool {
        match self {
            Self::Timeline(head) => {
                path.timeline().is_ok_and(|timeline| head.is_at_end(timeline, heading))
            }
            _ => motion.distance == end_of(path, heading),
        }
    }

    /// The distance of the end that lies this way.
    pub fn end(&self, path: &Path, heading: f64) -> f64 {
        match (self, path.attached.timeline.as_deref()) {
            (Self::Timeline(_), Some(timeline)) => {
                timeline.end(heading).distance.min(path.length())
            }
            _ => end_of(path, heading),
        }
    }

    /// Whether a leg should land on a marker or an end that it finishes within `SNAP` of.
    #[inline]
    pub fn snaps(&self, leg: &Leg, ends_step: bool) -> bool {
        match self {
            // Seams and turns on the way have rounded its destination.
            Self::GoTo(_) if leg.halts => true,
            Self::GoTo(_) | Self::Timeline(_) if leg.speeds[1] < CREEP => false,
            _ => ends_step && !leg.halts,
        }
    }

    /// The seconds along its timeline, or since it set off for a distance.
    pub fn time(&self) -> Option<f64> {
        match self {
            Self::Timeline(head) => Some(head.time),
            Self::GoTo(trip) => Some(trip.time),
            _ => None,
        }
    }

    /// Whether it has a clock to keep to, and so cannot have a ceiling.
    pub fn keeps_time(&self) -> bool {
        matches!(self, Self::Timed(_) | Self::Timeline(_) | Self::GoTo(_))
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
