//! Going to a distance in a given time.
//!
//! Each leg covers the easing's share of the way that is left. So it arrives on time even if an
//! edit or the host has moved it.

use super::easing::Easing;
use super::timed::MIN_DURATION;
use crate::error::{Result, in_range};
use crate::follow::leg::{Leg, TIME_SNAP, rounding};
use crate::follow::motion::{MAX_DISTANCE, MAX_SPEED, MAX_STEP, Motion, Wrap, end_of};
use crate::path::Path;

/// Where a follower is going, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GoTo {
    /// The distance to arrive at. It is past an end while a seam or a turn lies on the way.
    pub destination: f64,
    /// The seconds that the whole trip takes.
    pub duration: f64,
    /// How that time is spread over the way.
    pub easing: Easing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::follow) struct Trip {
    pub settings: GoTo,
    /// The seconds since it set off.
    pub time: f64,
}

impl Trip {
    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        in_range("distance", self.settings.destination, -MAX_DISTANCE, MAX_DISTANCE)?;
        in_range("duration", self.settings.duration, MIN_DURATION, MAX_STEP)?;
        in_range("time", self.time, 0.0, self.settings.duration).map(drop)
    }

    /// None once it has arrived. The leg that arrives `halts`. Its speed is the last.
    pub(super) fn leg(&self, path: &Path, motion: &Motion, time: f64) -> Option<Leg> {
        let GoTo { destination, duration, .. } = self.settings;
        let (time_left, way) = (duration - self.time, destination - motion.distance);
        if time_left <= 0.0 {
            return None;
        }
        let heading = match motion.distance {
            _ if way != 0.0 => way.signum(),
            // With nowhere to go, it must not run into an end.
            0.0 => 1.0,
            distance if distance == path.length() => -1.0,
            _ => motion.heading(),
        };
        let (halts, then) = (time_left <= time + TIME_SNAP, self.time + time);
        let left = if halts { 0.0 } else { way * ratio(self.left(then), self.left(self.time)) };
        let distance = match destination - left {
            // Rounding must not bring it there early.
            distance if distance != destination || halts || way == 0.0 => distance,
            _ if heading > 0.0 => destination.next_down(),
            _ => destination.next_up(),
        };
        Some(Leg {
            heading,
            travel: motion.way_to(distance, heading),
            duration: time.min(time_left),
            speeds: [self.speed(then.min(duration), way.abs()); 2],
            lands: Some(distance),
            halts,
        })
    }

    pub(super) fn time_to(&self, motion: &Motion, distance: f64) -> f64 {
        let GoTo { destination, duration, easing } = self.settings;
        let share = ratio((destination - distance).abs(), (destination - motion.distance).abs());
        (easing.phase(1.0 - share * self.left(self.time)) * duration - self.time).max(0.0)
    }

    pub(super) fn finish(&mut self, motion: &mut Motion, from: f64, used: f64, has_arrived: bool) {
        let GoTo { destination, duration, .. } = self.settings;
        let time =
            if has_arrived { duration } else { (self.time + used).min(duration.next_down()) };
        let way = destination - from;
        motion.set_velocity(if has_arrived { 0.0 } else { self.speed(time, way) });
        self.time = time;
    }

    /// Counts its destination from the other side of a seam or a turn.
    pub(super) fn pass_end(&mut self, path: &Path, wrap: Wrap, heading: f64) {
        let (end, destination) = (end_of(path, heading), self.settings.destination);
        let beyond = match wrap {
            Wrap::Clamp => return,
            Wrap::Loop => destination - heading * path.length(),
            Wrap::PingPong => end - (destination - end),
        };
        let is_on = |end: &f64| (beyond - end).abs() <= rounding(path);
        self.settings.destination = [0.0, path.length()].into_iter().find(is_on).unwrap_or(beyond);
    }

    /// The share of the whole way that is left at a time.
    fn left(&self, time: f64) -> f64 {
        1.0 - self.settings.easing.share(time / self.settings.duration)
    }

    /// The speed at a later time, with the sign of the way that is left now.
    fn speed(&self, time: f64, way: f64) -> f64 {
        let GoTo { duration, easing, .. } = self.settings;
        let (slope, left) = (easing.slope(time / duration), self.left(self.time));
        if left > 0.0 {
            (way * slope / (left * duration)).clamp(-MAX_SPEED, MAX_SPEED)
        } else {
            0.0
        }
    }
}

/// A part over its whole, from 0 to 1.
fn ratio(part: f64, whole: f64) -> f64 {
    if part < whole { part.max(0.0) / whole } else { 1.0 }
}
