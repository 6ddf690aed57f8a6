//! How the parameter of a straight Bézier moves along it.
//!
//! Editors give straight segments zero-length handles, so the parameter eases in and out. Such a
//! segment is measured as a plain line, and this keeps its author's parameter.

use super::Cubic;
use super::bernstein::{blossom, roots};
use glam::DVec3;

/// The two inner control points, as shares of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pacing([f64; 2]);

impl Pacing {
    /// The parameter is the share itself.
    pub(crate) const STEADY: Self = Self([1.0 / 3.0, 2.0 / 3.0]);

    /// The pacing of a cubic whose legs all run along its chord.
    pub fn of_straight(cubic: &Cubic) -> Option<Self> {
        let (chord, legs) = (cubic.end - cubic.start, cubic.legs().0);
        let (direction, length) = chord.normalize_and_length();
        let rounding = 2.0 * f64::EPSILON * length;
        let along = legs.iter().all(|leg| {
            leg.dot(direction) >= 0.0 && leg.cross(direction).abs().max_element() <= rounding
        });
        (along && length > 0.0).then(|| {
            match legs.iter().all(|leg| leg.abs_diff_eq(chord / 3.0, rounding)) {
                true => Self::STEADY,
                false => Self([legs[0].length() / length, 1.0 - legs[2].length() / length]),
            }
        })
    }

    #[inline]
    pub fn share(self, t: f64) -> f64 {
        if self == Self::STEADY { t } else { blossom(self.controls(), [t; 3]) }
    }

    #[inline]
    pub fn parameter(self, share: f64) -> f64 {
        if self == Self::STEADY || share <= 0.0 || share >= 1.0 { share } else { self.solve(share) }
    }

    /// The pacing between two shares.
    pub fn part(self, from: f64, to: f64) -> Self {
        if self == Self::STEADY || to <= from {
            return Self::STEADY;
        }
        let [a, b] = [from, to].map(|share| self.parameter(share));
        Self(
            [[a, a, b], [a, b, b]]
                .map(|at| ((blossom(self.controls(), at) - from) / (to - from)).clamp(0.0, 1.0)),
        )
    }

    /// A line with the handles that give it this pacing.
    pub fn line(self, start: DVec3, end: DVec3) -> Cubic {
        Cubic {
            start,
            leave: (end - start) * self.0[0],
            arrive: (end - start) * (1.0 - self.0[1]),
            end,
        }
    }

    pub fn reversed(self) -> Self {
        if self == Self::STEADY { self } else { Self([1.0 - self.0[1], 1.0 - self.0[0]]) }
    }

    fn solve(self, share: f64) -> f64 {
        roots(self.controls().map(|control| control - share)).first().copied().unwrap_or(share)
    }

    fn controls(self) -> [f64; 4] {
        [0.0, self.0[0], self.0[1], 1.0]
    }
}
