//! Keeping a timeline's follower, or one that is going to a distance, on time through edits.

use super::drive::{Driver, Playhead};
use super::leg::rounding;
use super::motion::{MAX_DISTANCE, Motion, Wrap, end_of};
use super::passed::{End, slack};
use super::rebind::Rebind;
use super::state::{State, Stop};
use crate::error::Result;
use crate::path::Path;
use crate::timeline::Stage;

impl State {
    /// Takes in a timeline that has replaced its own, or a drive that has replaced its timeline.
    #[inline]
    pub(super) fn notice_timeline(&mut self, path: &Path) {
        match self.drive {
            Driver::Timeline(head) => {
                if path.timeline().is_ok_and(|timeline| timeline.id != head.timeline) {
                    self.keep_time(path, head.time);
                }
            }
            _ => {
                // A timeline may have ended short of the path's end.
                if let End::At(heading) = self.passed.end
                    && (self.motion.distance - end_of(path, heading)).abs() > slack(path, path)
                {
                    self.passed.end = End::None;
                }
            }
        }
    }

    /// Finishes a rebind from the state `before` it.
    pub(super) fn retime(&mut self, before: &Self, path: &Path, policy: Rebind) -> Result<()> {
        match (&mut self.drive, before.drive) {
            (Driver::Timeline(_), Driver::Timeline(then)) if !before.is_displaced => {
                // A cut or another route moves the timeline's zero, so there the place carries over.
                let time = match policy {
                    Rebind::KeepDistance { cut } if cut != 0.0 => self.time_here(path, 0.0)?,
                    Rebind::KeepPlace(old) if old.timeline().is_ok() => {
                        self.time_here(path, then.time - before.time_here(old, 0.0)?)?
                    }
                    _ => then.time,
                };
                self.passed.end = before.passed.end;
                self.keep_time(path, time);
            }
            (Driver::GoTo(trip), _) => {
                let destination = &mut trip.settings.destination;
                // A route that does not go there leaves it as far to go as it had.
                let as_far = self.motion.distance + (*destination - before.motion.distance);
                let Motion { wrap, .. } = self.motion;
                let as_far =
                    if wrap == Wrap::Clamp { as_far.clamp(0.0, path.length()) } else { as_far };
                *destination = carry_over(*destination, path, wrap, policy)
                    .unwrap_or(as_far)
                    .clamp(-MAX_DISTANCE, MAX_DISTANCE);
            }
            _ => {}
        }
        Ok(())
    }

    /// When the path's timeline comes to its distance, or `waited` later if it is still there then.
    fn time_here(&self, path: &Path, waited: f64) -> Result<f64> {
        let (timeline, Motion { distance, direction, .. }) = (path.timeline()?, self.motion);
        // Rounding must not carry it past a wait.
        let Stage { from, to } = timeline.stage(timeline.time_at(distance, direction), direction);
        let is_here = |key: &f64| (key - distance).abs() <= rounding(path);
        let distance = [from.distance, to.distance].into_iter().find(is_here).unwrap_or(distance);
        let arrival = timeline.time_at(distance, direction);
        Ok(if timeline.at(arrival + waited)[0] == distance {
            (arrival + waited).max(0.0)
        } else {
            arrival
        })
    }

    /// Goes to where the path's timeline is at a time, but not past a stop. Markers on the way
    /// count as carried past it by an edit.
    #[cold]
    fn keep_time(&mut self, path: &Path, time: f64) {
        let Ok(timeline) = path.timeline() else { return };
        let head = Playhead::new(timeline, time.min(timeline.duration()));
        let (from, to) = (self.motion.distance, timeline.at(head.time)[0]);
        let is_on_the_way = |stop: f64| {
            let heading = self.motion.direction;
            (stop - from) * heading > 0.0 && (to - stop) * heading > 0.0
        };
        self.motion.distance = match self.stop {
            Stop::Reached(_) | Stop::Waiting(_) => from,
            Stop::Ahead(stop) if is_on_the_way(stop) => stop,
            _ => to,
        };
        self.motion.carry = 0.0;
        self.drive = Driver::Timeline(head);
        self.drive.resume(path, &mut self.motion);
        if matches!(self.stop, Stop::Reached(_) | Stop::Waiting(_)) {
            self.drive.rest(&mut self.motion);
        }
        let is_still_there = |&heading: &f64| self.drive.is_at_end(path, &self.motion, heading);
        self.passed.end =
            self.passed.end.heading().filter(is_still_there).map_or(End::None, End::At);
    }
}

/// A destination on the new path. It keeps the seams and turns that lie on the way to it.
fn carry_over(destination: f64, path: &Path, wrap: Wrap, policy: Rebind) -> Result<f64> {
    let Some(old) = policy.old_path() else {
        let cut = if let Rebind::KeepDistance { cut } = policy { cut } else { 0.0 };
        let moved = destination - cut;
        return Ok(if wrap == Wrap::Clamp { moved.clamp(0.0, path.length()) } else { moved });
    };
    if wrap == Wrap::Clamp || (0.0..=old.length()).contains(&destination) {
        return policy.carry_over(path, Wrap::Clamp, destination.max(0.0));
    }
    let ends = libm::floor(destination / old.length());
    let rest = (destination - ends * old.length()).clamp(0.0, old.length());
    let beyond = match wrap == Wrap::PingPong && ends % 2.0 != 0.0 {
        true => path.length() - policy.carry_over(path, Wrap::Clamp, old.length() - rest)?,
        false => policy.carry_over(path, Wrap::Clamp, rest)?,
    };
    Ok(ends * path.length() + beyond)
}
