//! Advancing a follower by a time or by a distance, and taking up what a full buffer held back.

use super::drive::Driver;
use super::event::{EventBuffer, Step};
use super::motion::unsigned_zero;
use super::passed::End;
use super::state::{Held, State, Stop};
use super::walk::{Clock, Walked, walk};
use crate::path::Path;

impl State {
    /// A whole call for `dt` seconds. What a full buffer holds back is the host's to pass again.
    pub(super) fn advance(&mut self, path: &Path, dt: f64, events: &mut EventBuffer) -> Step {
        if !self.catch_up(path, events) {
            return events.step(dt, true);
        }
        let Walked { left, more, .. } = self.drive_for(path, dt, 0.0, events);
        // Dividing by the rate would round what was not touched.
        let is_untouched = left == self.rate * dt && (more || left > 0.0);
        let time_left = match left {
            _ if is_untouched => dt,
            0.0 => 0.0,
            left => (left / self.rate).min(dt),
        };
        Step { ended: !more && self.has_ended(), ..events.step(time_left, more) }
    }

    /// The same, but the follower keeps what is held back. False if there is any.
    pub(super) fn advance_or_hold(
        &mut self,
        path: &Path,
        dt: f64,
        events: &mut EventBuffer,
    ) -> bool {
        if !self.catch_up(path, events) {
            self.held = self.held.extended(self.rate * dt, self.motion.speed);
            return false;
        }
        let walked = self.drive_for(path, dt, 0.0, events);
        self.hold(walked, Held::Time(walked.left))
    }

    /// A whole call for a signed distance.
    pub(super) fn move_by(&mut self, path: &Path, distance: f64, events: &mut EventBuffer) -> Step {
        let Walked { left, more, .. } = match self.catch_up(path, events) {
            true => self.go(path, distance, Clock { start: 0.0, rate: 1.0 }, events),
            false => Walked { left: distance, more: true, ..Walked::default() },
        };
        let ended = !more && self.has_ended();
        Step { distance_left: left, ended, ..events.step(0.0, more) }
    }

    /// Settles, and then finishes what was held back, which ended at the time 0. False if the
    /// buffer filled again.
    #[inline]
    pub fn catch_up(&mut self, path: &Path, events: &mut EventBuffer) -> bool {
        self.settle(path);
        self.held == Held::Nothing || self.finish_held(path, events)
    }

    #[cold]
    fn finish_held(&mut self, path: &Path, events: &mut EventBuffer) -> bool {
        let at_once = Clock { start: 0.0, rate: f64::INFINITY };
        match self.held {
            Held::Nothing => true,
            Held::Time(time) => {
                let start = -time / self.rate;
                let clock =
                    if start.is_finite() { Clock { start, rate: self.rate } } else { at_once };
                let walked = walk(path, self, time, clock, events);
                self.hold(walked, Held::Time(walked.left))
            }
            Held::Distance(distance) => {
                let walked = self.go(path, distance, at_once, events);
                self.hold(walked, Held::Distance(walked.left))
            }
        }
    }

    /// Keeps the `rest` of a walk that has more to do. True if it has none.
    pub fn hold(&mut self, walked: Walked, rest: Held) -> bool {
        self.held = if walked.more { rest } else { Held::Nothing };
        !walked.more
    }

    /// Runs the drive for `dt` of the host's seconds, with events timed from `start`.
    pub fn drive_for(
        &mut self,
        path: &Path,
        dt: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> Walked {
        let time = self.rate * dt;
        // A clamped end leaves the speed for the host to carry onto another path. If the host
        // steps on here instead, the end is a buffer stop, which a cart can roll away from.
        let is_against_end = self.has_ended() && self.passed.end == End::At(self.motion.heading());
        if time > 0.0 && is_against_end && self.drive.has_momentum() {
            self.motion.speed = 0.0;
        }
        walk(path, self, time, Clock { start, rate: self.rate }, events)
    }

    /// Goes a signed distance, whatever its drive and limits. What is `left` is a signed distance.
    pub fn go(
        &mut self,
        path: &Path,
        distance: f64,
        clock: Clock,
        events: &mut EventBuffer,
    ) -> Walked {
        let mut steady = Self { drive: Driver::Constant, stop: Stop::None, ceiling: None, ..*self };
        if distance != 0.0 {
            steady.motion.speed = distance.signum();
            steady.notice_timeline(path);
        }
        let walked = walk(path, &mut steady, distance.abs(), clock, events);
        steady.motion.speed = self.motion.speed;
        self.motion = steady.motion;
        self.passed = steady.passed;
        if distance != 0.0 || walked.crossed_seam {
            self.resume_drive(path);
        }
        Walked { left: unsigned_zero(walked.left.copysign(distance)), ..walked }
    }
}
