//! The tolerance in force, and how it is shared out.

use crate::curve::Cubic;
use crate::error::{Cause, Error, Result, finite};
use glam::{DMat3, DVec3};

/// The default, and the default as a share of the length for a path shorter than 1.
const DEFAULT: f64 = 1e-6;
/// The share that a span's checked error may use. The check is an estimate, hence the margin.
pub(super) const FIT_SHARE: f64 = 0.5;
/// The share for errors of length, over the whole path: unlike errors of fit, these add up.
pub(super) const LENGTH_SHARE: f64 = 0.25;
/// Anything shorter is a point: the squares that measuring needs would soon underflow.
pub(super) const LEAST_LENGTH: f64 = 1e-100;
/// A whole path must be longer than that, since frames take the fourth power of its size.
pub(super) const LEAST_PATH_LENGTH: f64 = 1e-65;

/// A path is never taken for noise as a whole: noise is at most this share of a mean segment.
const NOISE_PER_SEGMENT: f64 = 1e-2;

/// The lengths that are too small to mean anything.
#[derive(Clone, Copy)]
pub(crate) struct Noise {
    /// What the tolerance hides.
    pub fine: f64,
    /// How far the caller's points may be off along each axis, from having been `float`s.
    rounding: DVec3,
    size: f64,
}

impl Noise {
    /// That of a splice with no parts yet.
    pub(crate) const UNKNOWN: Self = Self { fine: f64::INFINITY, rounding: DVec3::ZERO, size: 0.0 };

    pub(super) fn new(tolerance: f64, rounding: DVec3, mean_segment: f64) -> Self {
        let rounding = rounding.clamp_length_max(NOISE_PER_SEGMENT * mean_segment);
        Self::sized(tolerance.min(NOISE_PER_SEGMENT * mean_segment), rounding)
    }

    /// That of a splice which gains a part, turned by `turn`.
    pub fn with(self, part: Self, turn: DMat3) -> Self {
        // Turning again and again must not make it grow.
        let rounding = (turn.abs() * part.rounding).min(DVec3::splat(part.rounding.max_element()));
        Self::sized(self.fine.min(part.fine), self.rounding.max(rounding))
    }

    fn sized(fine: f64, rounding: DVec3) -> Self {
        Self { fine, rounding, size: fine.max(rounding.length()) }
    }

    /// Handles and segments no longer than this have no direction.
    #[inline]
    pub fn size(&self) -> f64 {
        self.size
    }

    /// Heights along a unit vector that differ by no more than this are the same.
    pub fn along(&self, direction: DVec3) -> f64 {
        self.fine.max(self.rounding.dot(direction.abs()))
    }

    pub(super) fn resolution(&self) -> f64 {
        self.fine.min(DEFAULT)
    }

    /// The finest distance worth resolving on a path this long, however loose its tolerance.
    #[inline]
    pub fn resolution_along(&self, length: f64) -> f64 {
        self.resolution().max(4.0 * f64::EPSILON * length)
    }
}

pub(super) struct Tolerance {
    /// What the fit works to.
    pub target: f64,
    /// The length of all the control polygons.
    pub polygon: f64,
    asked: Option<f64>,
    least: f64,
}

impl Tolerance {
    pub fn choose(cubics: &[Cubic], asked: Option<f64>) -> Result<Self> {
        let polygon: f64 = cubics.iter().map(Cubic::polygon).sum();
        let controls = cubics.iter().flat_map(|cubic| cubic.controls(DVec3::ZERO));
        let largest = controls.fold(DVec3::ZERO, |most, point| most.max(point.abs())).max_element();
        let least = 8.0 * f64::EPSILON * (largest + polygon);
        let target = match asked {
            Some(asked) if finite("options.tolerance", asked)? < least => {
                return Err(Error::new("options.tolerance", Cause::Tolerance { asked, least }));
            }
            Some(asked) => asked,
            None => least.max(DEFAULT * length_up_to_one(cubics)),
        };
        Ok(Self { target, polygon, asked, least })
    }

    /// What the path promises, now that its length is known. It is never below `target`.
    pub fn in_force(&self, length: f64) -> f64 {
        self.asked.unwrap_or(self.least.max(DEFAULT * length.min(1.0)))
    }
}

/// How far cubics may be from a shape that they stand for, such as a circle. It is what the fit
/// and the errors of length leave of the tolerance, for a path of this length and largest coordinate.
pub(crate) fn shape_error(asked: Option<f64>, length: f64, largest: f64) -> f64 {
    const SHAPE_SHARE: f64 = 0.2;
    let least = 8.0 * f64::EPSILON * (largest + length);
    SHAPE_SHARE * asked.unwrap_or(DEFAULT * length.min(1.0)).max(least)
}

/// A lower bound on the length, from four chords a cubic, that stops counting at 1.
fn length_up_to_one(cubics: &[Cubic]) -> f64 {
    let mut length = 0.0;
    for cubic in cubics {
        let points = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| cubic.offset(t));
        length += points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
        if length >= 1.0 {
            return 1.0;
        }
    }
    length
}

/// A running total that keeps what each addition rounds away (Kahan's method).
#[derive(Default)]
pub(super) struct Total {
    pub value: f64,
    lost: f64,
}

impl Total {
    pub fn add(&mut self, term: f64) {
        let term = term + self.lost;
        if term > 0.0 {
            let value = self.value + term;
            (self.lost, self.value) = (term - (value - self.value), value);
        } else {
            self.lost = term;
        }
    }
}
