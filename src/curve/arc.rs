//! Arcs and helices as cubics, near enough to the true shape to keep a path's promise.

use super::{Cubic, MAX_SEGMENTS};
use crate::error::{Cause, Error, Result};
use glam::DVec3;
use std::f64::consts::FRAC_PI_2;

/// A cubic over an angle θ of a unit circle is θ⁶ over this outside it, at most.
const CIRCLE_ERROR: f64 = 55_000.0;
/// And θ⁵ over this off a helix, for each unit that it rises in a radian.
const RISE_ERROR: f64 = 1_000.0;

/// `start + across·(1 − cos θ) + ahead·sin θ + rise·θ`, for θ up to `angle`.
#[derive(Clone, Copy)]
pub(super) struct Helix {
    pub start: DVec3,
    /// From the start to the axis.
    pub across: DVec3,
    /// The way it sets off round the axis, as long as the radius.
    pub ahead: DVec3,
    pub rise: DVec3,
    pub angle: f64,
}

impl Helix {
    /// How many cubics keep within `error` of it.
    pub fn steps(&self, error: f64) -> Result<usize> {
        let round = libm::pow(CIRCLE_ERROR * error / self.across.length(), 1.0 / 6.0);
        let along = libm::pow(RISE_ERROR * error / self.rise.length(), 1.0 / 5.0);
        let count = libm::ceil(self.angle / round.min(along).min(FRAC_PI_2)).max(1.0) as usize;
        if count > MAX_SEGMENTS {
            let cause = Cause::TooLarge { count, what: "segments", limit: MAX_SEGMENTS };
            return Err(Error::new("path", cause));
        }
        Ok(count)
    }

    pub fn length(&self) -> f64 {
        self.angle * (self.ahead + self.rise).length()
    }

    pub fn point(&self, angle: f64) -> DVec3 {
        // From the half angle, so that a short arc of a huge circle loses nothing.
        let (sine, cosine) = libm::sincos(angle / 2.0);
        self.start + ((self.across * sine + self.ahead * cosine) * (2.0 * sine) + self.rise * angle)
    }

    /// One of `steps` equal parts.
    pub fn cubic(&self, step: usize, steps: usize) -> Cubic {
        let [from, to] = [step, step + 1].map(|step| self.angle * (step as f64 / steps as f64));
        let handle = |angle: f64| {
            let (sine, cosine) = libm::sincos(angle);
            (self.across * sine + self.ahead * cosine + self.rise)
                * (4.0 / 3.0 * libm::tan((to - from) / 4.0))
        };
        Cubic {
            start: self.point(from),
            leave: handle(from),
            arrive: handle(to),
            end: self.point(to),
        }
    }
}
