//! Where a follower is and how it is moving, and the arithmetic on those alone.

use crate::path::Path;
use bytemuck::{CheckedBitPattern, NoUninit};

/// The greatest speed or acceleration, either way.
pub const MAX_SPEED: f64 = 1e9;
/// The greatest `rate`.
pub const MAX_RATE: f64 = 1e6;
/// The longest step, in seconds or in distance.
pub const MAX_STEP: f64 = 1e15;
/// Past the length of any path, and of any sensible way round one.
pub(super) const MAX_DISTANCE: f64 = 1e18;
/// Past the rounding of any distance on a path.
pub(super) const MAX_CARRY: f64 = 4.0;

/// What a follower does at the ends of its path.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Wrap {
    /// It stops.
    #[default]
    Clamp = 0,
    /// It goes on from the other end.
    Loop = 1,
    /// It turns round.
    PingPong = 2,
}

/// A *heading* is 1 towards the end of the path and -1 towards its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub distance: f64,
    /// What rounding left out of the distance.
    pub carry: f64,
    pub speed: f64,
    /// The heading of a positive speed.
    pub direction: f64,
    /// Whether it last moved against its direction, which a speed of 0 no longer shows.
    pub reversing: bool,
    pub wrap: Wrap,
    pub lap: i64,
}

impl Motion {
    /// The way that it is going, or last went.
    #[inline]
    pub fn heading(&self) -> f64 {
        if self.is_reversing() { -self.direction } else { self.direction }
    }

    #[inline]
    pub fn is_reversing(&self) -> bool {
        if self.speed == 0.0 { self.reversing } else { self.speed < 0.0 }
    }

    /// Takes a speed that is signed along the path.
    pub fn set_velocity(&mut self, velocity: f64) {
        self.speed = unsigned_zero(velocity.clamp(-MAX_SPEED, MAX_SPEED) * self.direction);
    }

    pub fn add_laps(&mut self, laps: i64) {
        self.lap = self.lap.saturating_add(laps);
    }

    /// How far it is to a distance that lies ahead.
    pub fn way_to(&self, distance: f64, heading: f64) -> f64 {
        (((distance - self.distance) - self.carry) * heading).max(0.0)
    }

    /// The distance after a signed travel, and what rounding leaves out of it.
    pub fn distance_after(&self, travel: f64) -> (f64, f64) {
        compensated_sum(self.distance, self.carry, travel)
    }

    /// Brings a distance past an end onto the path, with the laps and the turn on the way there.
    pub fn fold(&mut self, length: f64) {
        let distance = self.distance;
        if self.wrap == Wrap::Clamp || (0.0..=length).contains(&distance) {
            self.distance = unsigned_zero(distance.clamp(0.0, length));
            return;
        }
        let period = if self.wrap == Wrap::Loop { length } else { 2.0 * length };
        let sense = if self.wrap == Wrap::Loop { 1.0 } else { self.direction };
        self.distance = unsigned_zero(distance.rem_euclid(period));
        self.add_laps((sense * libm::round((distance - self.distance) / period)) as i64);
        if self.distance > length {
            self.distance = period - self.distance;
            self.direction = -self.direction;
        }
    }
}

/// Kahan's sum: the new total, and the new carry.
#[inline(always)]
pub(super) fn compensated_sum(total: f64, carry: f64, term: f64) -> (f64, f64) {
    let term = term + carry;
    let sum = total + term;
    (sum, term - (sum - total))
}

/// Makes -0 into 0, so that followers which are equal have equal bytes.
#[inline]
pub(super) fn unsigned_zero(number: f64) -> f64 {
    number + 0.0
}

/// The end that lies ahead.
#[inline]
pub(super) fn end_of(path: &Path, heading: f64) -> f64 {
    if heading > 0.0 { path.length() } else { 0.0 }
}

/// The laps that keep a race's ranking after a move from one share of a closed path to another.
pub(crate) fn laps_across_seam(from: f64, to: f64) -> i64 {
    libm::round(from - to) as i64
}
