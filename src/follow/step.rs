//! Advancing one follower by a time or by a distance.

use super::follower::flag;
use super::walk::{Clock, Outcome};
use super::{Drive, Event, EventBuffer, Follower, Step};
use crate::error::{Result, in_range};
use crate::path::Path;

/// The longest step, in seconds or in distance.
pub const MAX_STEP: f64 = 1e15;

impl Follower {
    /// Advances by `dt` seconds and writes what it passes. An empty buffer discards events.
    ///
    /// While the step has `more`, call again with its `time_left`.
    #[inline]
    pub fn advance(&mut self, path: &Path, dt: f64, events: &mut [Event]) -> Result<Step> {
        self.check(path)?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        if let Some((distance, carry)) = self.glide(path.markers(), path.length(), dt) {
            self.set_distance(distance, carry);
            return Ok(Step::default());
        }
        Ok(self.advance_in_full(path, dt, 0.0, &mut EventBuffer::new(events)))
    }

    /// Goes a signed distance in its `direction`, and reports what it passes as a step does.
    /// Its speed and rate play no part.
    ///
    /// While the step has `more`, call again with its `distance_left`.
    pub fn move_by(&mut self, path: &Path, distance: f64, events: &mut [Event]) -> Result<Step> {
        self.check(path)?;
        let distance = in_range("distance", distance, -MAX_STEP, MAX_STEP)?;
        let mut events = EventBuffer::new(events);
        self.settle(path);
        let Outcome { left, more, .. } = match self.catch_up(path, 0.0, &mut events) {
            true => self.shove(path, distance, Clock { start: 0.0, rate: 1.0 }, &mut events),
            false => Outcome { left: distance.abs(), more: true, ..Outcome::default() },
        };
        Ok(Step { distance_left: left.copysign(distance) + 0.0, ..events.step(0.0, more) })
    }

    /// Any step of a checked follower. Its events are timed from `start`.
    #[inline(never)]
    pub(super) fn advance_in_full(
        &mut self,
        path: &Path,
        dt: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> Step {
        self.settle(path);
        if !self.catch_up(path, start, events) {
            return events.step(dt, true);
        }
        let Outcome { left, more, .. } = self.drive_for(path, dt, start, events);
        events.step(left, more)
    }

    /// Runs the drive for `dt` of the host's seconds, which the time left is in too.
    pub(super) fn drive_for(
        &mut self,
        path: &Path,
        dt: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> Outcome {
        let time = self.rate * dt;
        if time > 0.0 {
            self.rest_against_end();
        }
        let outcome = self.walk(path, time, Clock { start, rate: self.rate }, events);
        let is_untouched = outcome.left == time && (outcome.more || time > 0.0);
        let left = match outcome.left {
            _ if is_untouched => dt,
            0.0 => 0.0,
            left => (left / self.rate).min(dt),
        };
        Outcome { left, ..outcome }
    }

    /// Goes a signed distance, whatever the drive.
    pub(super) fn shove(
        &mut self,
        path: &Path,
        distance: f64,
        clock: Clock,
        events: &mut EventBuffer,
    ) -> Outcome {
        let mut steady = Self { drive: Drive::Constant as i32, speed: distance.signum(), ..*self };
        let outcome = steady.walk(path, distance.abs(), clock, events);
        *self = Self { drive: self.drive, speed: self.speed, ..steady };
        if distance != 0.0 || outcome.crossed_seam {
            self.resume_drive(path);
        }
        outcome
    }

    /// Finishes what a full buffer held back in a crowd's step or a runner's tick, which ended
    /// at the time `now`. False if the buffer filled again.
    #[inline]
    pub(crate) fn catch_up(&mut self, path: &Path, now: f64, events: &mut EventBuffer) -> bool {
        !self.has(flag::BEHIND) || self.work_off_backlog(path, now, events)
    }

    #[cold]
    fn work_off_backlog(&mut self, path: &Path, now: f64, events: &mut EventBuffer) -> bool {
        self.settle(path);
        let (backlog, is_distance) = (self.memory.backlog, self.has(flag::SHOVED));
        let outcome = match is_distance {
            true => self.shove(path, backlog, Clock { start: now, rate: f64::INFINITY }, events),
            false => self.drive_for(path, backlog, now - backlog, events),
        };
        self.set_backlog(outcome.more.then_some(outcome.left.copysign(backlog)), is_distance);
        !outcome.more
    }

    pub(super) fn set_backlog(&mut self, backlog: Option<f64>, is_distance: bool) {
        self.memory.backlog = backlog.map_or(0.0, |backlog| backlog.clamp(-MAX_STEP, MAX_STEP));
        self.set(flag::BEHIND, backlog.is_some());
        self.set(flag::SHOVED, backlog.is_some() && is_distance);
    }
}
