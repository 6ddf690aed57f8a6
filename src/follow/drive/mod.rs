//! What sets a follower's speed. Each drive plans the next leg, and takes note of its end.

mod accelerate;
mod channel;
mod coaster;
mod easing;
mod timed;

pub use accelerate::Acceleration;
pub use coaster::Coaster;
pub use easing::Easing;

use super::Follower;
use super::follower::{damaged, flag};
use super::leg::Leg;
use crate::error::{Result, choice};
use crate::path::Path;
use bytemuck::{CheckedBitPattern, NoUninit};

/// What sets a follower's speed.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Drive {
    /// Nothing: it keeps the speed that the host gives it.
    #[default]
    Constant = 0,
    /// A duration for the whole path, with easing.
    Timed = 1,
    /// Acceleration and braking towards a target speed or a stop.
    Accelerate = 2,
    /// A channel of the path.
    Channel = 3,
    /// Gravity along the track.
    Coaster = 4,
}

impl Follower {
    /// Ends any other drive, and goes on at this speed.
    pub fn drive_constant(&mut self, speed: f64) -> Result<()> {
        let steady = Self { speed, ..self.with_drive(Drive::Constant, 0, [0.0; 4]) };
        steady.check_fields().map(|()| *self = steady)
    }

    fn with_drive(mut self, drive: Drive, option: u32, settings: [f64; 4]) -> Self {
        (self.drive, self.memory.option, self.memory.settings) = (drive as i32, option, settings);
        self
    }

    fn driven_by(&self) -> Drive {
        choice("drive", self.drive).unwrap_or_default()
    }

    pub(super) fn check_drive(&self) -> Result<()> {
        let checked = match choice("drive", self.drive)? {
            Drive::Constant | Drive::Channel => Ok(()),
            Drive::Timed => timed::check(self),
            Drive::Accelerate => accelerate::check(self),
            Drive::Coaster => coaster::check(self),
        };
        checked.map_err(|_| damaged("its drive was not set by a drive call"))
    }

    /// The next leg, which takes no more than `time`. None if it stays at rest.
    pub(super) fn next_leg(&mut self, path: &Path, time: f64) -> Option<Leg> {
        match self.driven_by() {
            Drive::Constant => (self.speed != 0.0)
                .then(|| Leg::lasting(time, self.heading().into(), [self.speed.abs(); 2])),
            Drive::Timed => Some(timed::leg(self, path, time)),
            Drive::Accelerate => accelerate::leg(self, path, time),
            Drive::Channel => channel::leg(self, path, time),
            Drive::Coaster => coaster::leg(self, path, time),
        }
    }

    /// How long the leg that starts here takes to reach a distance.
    pub(super) fn time_to(&self, path: &Path, leg: &Leg, distance: f64) -> f64 {
        match self.driven_by() {
            Drive::Timed => timed::time_to(self, path, distance).min(leg.duration),
            _ => leg.time_for(self.way_to(distance, leg.heading)),
        }
    }

    /// Brings the drive up to date after a leg that began at the distance `from` and took the
    /// time `used`. A leg that was cut short gives the travel that it got through.
    pub(super) fn finish_leg(
        &mut self,
        path: &Path,
        leg: &Leg,
        from: f64,
        used: f64,
        cut: Option<f64>,
    ) {
        let speed = cut.map_or(leg.speeds[1], |travel| leg.speed_after(travel));
        let halted = leg.halts && cut.is_none();
        match self.driven_by() {
            Drive::Constant => {}
            Drive::Timed => timed::finish(self, path, used),
            Drive::Accelerate => accelerate::finish(self, leg.heading * speed, halted),
            Drive::Channel => self.speed = speed.min(super::MAX_SPEED),
            Drive::Coaster => coaster::finish(self, path, from, leg.heading, halted),
        }
    }

    /// Brings the drive up to date after the host has put the follower somewhere else.
    pub(super) fn resume_drive(&mut self, path: &Path) {
        self.retime(path);
        self.leave_stop();
    }

    /// A clamped end leaves the speed for the host to carry onto another path. If the host steps
    /// on here instead, the end is a buffer stop, which a cart can roll or reverse away from.
    pub(super) fn rest_against_end(&mut self) {
        let has_momentum = matches!(self.driven_by(), Drive::Accelerate | Drive::Coaster);
        if has_momentum
            && self.has(flag::ENDED)
            && self.ends() == super::Wrap::Clamp
            && f64::from(self.heading()) == self.arrival_heading()
        {
            self.speed = 0.0;
        }
    }
}
