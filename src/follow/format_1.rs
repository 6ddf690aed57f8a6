//! Followers as release 0.1 saved them. This layout must never change.

use super::drive::{Drive, Driver};
use super::follower::{Follower, overwritten};
use super::memory::decode_drive;
use super::passed::{End, Owing};
use super::state::{Held, Stop};
use crate::error::{Result, choice};
use bytemuck::{Pod, Zeroable};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct FollowerFormat1 {
    pub format: u32,
    wrap: i32,
    version: u64,
    distance: f64,
    speed: f64,
    rate: f64,
    offset: f64,
    direction: i32,
    drive: i32,
    lap: i64,
    settled: f64,
    carry: f64,
    /// The host's seconds, or a signed distance, that a full buffer held back.
    backlog: f64,
    flags: u32,
    /// How many of the markers at this very distance it had reported.
    reported: u32,
    cursor: u32,
    /// The easing, the channel, or the progress towards a stop.
    option: u32,
    settings: [f64; 4],
}

const OWING: u32 = 1;
const CAME_BACKWARDS: u32 = 2;
const ENDED: u32 = 4;
const CROSSED_SEAM: u32 = 8;
const HAS_BACKLOG: u32 = 16;
const BACKLOG_IS_DISTANCE: u32 = 32;

impl FollowerFormat1 {
    /// The same follower in today's format. It finds its place among the markers in its next step.
    pub fn upgrade(&self) -> Result<Follower> {
        if self.format != 1 || self.flags >= 2 * BACKLOG_IS_DISTANCE {
            return Err(overwritten());
        }
        let Self { distance, speed, rate, offset, direction, lap, .. } = *self;
        let wrap = choice("wrap", self.wrap)?;
        let blank = Follower::blank(self.version);
        let mut follower =
            Follower { wrap, distance, speed, rate, offset, direction, lap, ..blank };
        follower.memory_mut().settled = self.settled;
        follower.check_fields()?;

        let (drive, stop) = self.drive_and_stop()?;
        let has = |flag: u32| self.flags & flag != 0;
        let heading = if has(CAME_BACKWARDS) { -1.0 } else { 1.0 };
        follower.update(|state| {
            state.motion.carry = self.carry;
            state.drive = drive;
            state.stop = stop;
            state.held = match has(HAS_BACKLOG) {
                true if has(BACKLOG_IS_DISTANCE) => Held::Distance(self.backlog),
                true => Held::Time(self.backlog * rate),
                false => Held::Nothing,
            };
            state.passed.owing = if has(OWING) { Owing::Spot(heading) } else { Owing::Nothing };
            state.passed.end = if has(ENDED) { End::At(heading) } else { End::None };
            state.passed.across_seam = has(CROSSED_SEAM);
            state.passed.here = self.reported.try_into().unwrap_or(u16::MAX);
        });
        follower.check_fields().map(|()| follower)
    }

    /// The same for a runner's follower that had gone to the end of a tick, and left `copy` at the
    /// first event that did not fit. The host may have changed the first since, and not the copy.
    pub fn upgrade_behind(&self, copy: &Self) -> Result<Follower> {
        let (latest, mut follower) = (self.upgrade()?, copy.upgrade()?);
        let wanted = latest.state();
        if wanted.is_displaced {
            return Ok(latest);
        }
        follower.update(|state| {
            let is_same_drive = state.drive.settings() == wanted.drive.settings();
            if !is_same_drive || state.drive == Driver::Constant {
                // The rest of the tick must go where the body went, whatever the speed is now.
                if let Held::Time(time) = state.held {
                    state.held = Held::Distance(0.0).extended(time, state.motion.speed);
                }
                state.drive = wanted.drive;
                state.motion.speed = wanted.motion.speed;
            }
            if state.stop.distance() != wanted.stop.distance() {
                state.stop = wanted.stop;
            }
        });
        Ok(Follower { wrap: latest.wrap, rate: latest.rate, offset: latest.offset, ..follower })
    }

    fn drive_and_stop(&self) -> Result<(Driver, Stop)> {
        let (kind, option) = (choice("drive", self.drive)?, f64::from(self.option));
        let numbers = match (kind, self.settings) {
            (Drive::Timed, [duration, phase, ..]) => [duration, phase, option, 0.0],
            (Drive::Channel, _) => [option, 0.0, 0.0, 0.0],
            (_, settings) => settings,
        };
        let stop = match (kind, self.option, self.settings) {
            (Drive::Accelerate, 1, [.., stop]) => Stop::Ahead(stop),
            (Drive::Accelerate, 2, [.., stop]) => Stop::Reached(stop),
            (Drive::Accelerate, 3, [.., stop]) => Stop::Waiting(stop),
            _ => Stop::None,
        };
        Ok((decode_drive(kind, numbers), stop))
    }
}
