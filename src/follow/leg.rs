//! A stretch of travel one way, with a steady acceleration. Drives move by these.

use crate::path::Path;

/// A step that ends this far short of a marker, an end or a stop lands on it, so that rounding
/// cannot hold an event back.
pub(super) const SNAP: f64 = 1e-9;

/// A step that ends this many seconds short of a key time arrives, for the same reason.
pub(super) const TIME_SNAP: f64 = 1e-9;

/// A way this short is no more than the rounding of distances on a path.
pub(super) fn rounding(path: &Path) -> f64 {
    SNAP + 4.0 * f64::EPSILON * path.length()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// 1 towards the end of the path, -1 towards the start.
    pub heading: f64,
    /// How far it goes. This may be past the end of the path.
    pub travel: f64,
    pub duration: f64,
    /// At its start and at its end. Neither is negative.
    pub speeds: [f64; 2],
    /// The very distance that it ends on, where that matters.
    pub lands: Option<f64>,
    /// Whether it ends at a chosen stop or a key time, or where a coaster stalls.
    pub halts: bool,
}

impl Leg {
    /// The leg that takes a given time.
    pub fn lasting(duration: f64, heading: f64, speeds: [f64; 2]) -> Self {
        let travel = 0.5 * (speeds[0] + speeds[1]) * duration;
        Self { heading, travel, duration, speeds, lands: None, halts: false }
    }

    /// The leg that goes a given way. With no speed at all, the way is only rounding.
    pub fn covering(travel: f64, heading: f64, speeds: [f64; 2]) -> Self {
        let sum = speeds[0] + speeds[1];
        let duration = if sum > 0.0 { 2.0 * travel / sum } else { 0.0 };
        Self { heading, travel, duration, speeds, lands: None, halts: false }
    }

    /// As much of it as fits in a time.
    pub fn until(self, time: f64) -> Self {
        if self.duration <= time {
            return self;
        }
        let [from, to] = self.speeds;
        let part =
            Self::lasting(time, self.heading, [from, from + (to - from) * (time / self.duration)]);
        let lands = self.lands.is_some() && self.travel - part.travel <= SNAP;
        if lands { Self { duration: time, ..self } } else { part }
    }

    /// As much of it as fits in some travel.
    pub fn within(self, travel: f64) -> Self {
        if self.travel <= travel {
            return self;
        }
        Self::covering(travel, self.heading, [self.speeds[0], self.speed_after(travel)])
    }

    /// The speed after some travel. Its square is linear in distance.
    pub fn speed_after(&self, travel: f64) -> f64 {
        let ([from, to], share) = (self.speeds, self.share(travel));
        if from == to { to } else { (from * from * (1.0 - share) + to * to * share).sqrt() }
    }

    /// The time that some travel takes.
    pub fn time_for(&self, travel: f64) -> f64 {
        let [from, to] = self.speeds;
        let time = if from == to {
            travel / from
        } else {
            self.duration * self.share(travel) * (from + to) / (from + self.speed_after(travel))
        };
        if travel > 0.0 { time.min(self.duration) } else { 0.0 }
    }

    fn share(&self, travel: f64) -> f64 {
        if travel < self.travel { travel / self.travel } else { 1.0 }
    }
}
