//! Easing curves, each with its slope and its exact inverse.

use crate::timeline::rising_root;
use bytemuck::{CheckedBitPattern, NoUninit};
use std::f64::consts::{FRAC_PI_2, PI};

/// How a follower spreads a duration over its way.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Easing {
    /// At one speed.
    #[default]
    Linear = 0,
    /// From rest, with steady acceleration.
    QuadIn = 1,
    /// To rest, with steady braking.
    QuadOut = 2,
    /// Steady acceleration for half the time, then steady braking.
    QuadInOut = 3,
    /// From rest, as the cube of the time.
    CubicIn = 4,
    /// To rest, as the cube of the time left.
    CubicOut = 5,
    /// Cubic in, then cubic out.
    CubicInOut = 6,
    /// From rest, along a quarter of a cosine.
    SineIn = 7,
    /// To rest, along a quarter of a sine.
    SineOut = 8,
    /// Half a cosine. With ping-pong it swings as a pendulum does.
    SineInOut = 9,
    /// 3t^2 - 2t^3.
    Smoothstep = 10,
    /// 10t^3 - 15t^4 + 6t^5, which has no step in acceleration, even at its ends.
    Smootherstep = 11,
}

/// A curve that leaves 0 at rest and reaches 1. Every easing is made of one.
#[derive(Clone, Copy)]
enum Curve {
    Line,
    Quad,
    Cubic,
    Sine,
    HalfSmoothstep,
    HalfSmootherstep,
}

#[derive(Clone, Copy)]
enum Shape {
    In,
    Out,
    InOut,
}

impl Easing {
    /// The share of the way gone after a share of the time.
    pub(super) fn share(self, phase: f64) -> f64 {
        self.shaped(phase, Curve::value)
    }

    /// The share of the time that a share of the way takes.
    pub(super) fn phase(self, share: f64) -> f64 {
        self.shaped(share, Curve::inverse)
    }

    pub(super) fn slope(self, phase: f64) -> f64 {
        let ((curve, shape), phase) = (self.parts(), phase.clamp(0.0, 1.0));
        curve.slope(match shape {
            Shape::In => phase,
            Shape::Out => 1.0 - phase,
            Shape::InOut => 2.0 * phase.min(1.0 - phase),
        })
    }

    /// A curve and its inverse are mirrored and paired in the same way.
    fn shaped(self, x: f64, of: fn(Curve, f64) -> f64) -> f64 {
        let (curve, shape) = self.parts();
        match shape {
            _ if x <= 0.0 || x >= 1.0 => x.clamp(0.0, 1.0),
            Shape::In => of(curve, x),
            Shape::Out => 1.0 - of(curve, 1.0 - x),
            Shape::InOut if x < 0.5 => 0.5 * of(curve, 2.0 * x),
            Shape::InOut => 1.0 - 0.5 * of(curve, 2.0 * (1.0 - x)),
        }
    }

    fn parts(self) -> (Curve, Shape) {
        match self {
            Self::Linear => (Curve::Line, Shape::In),
            Self::QuadIn => (Curve::Quad, Shape::In),
            Self::QuadOut => (Curve::Quad, Shape::Out),
            Self::QuadInOut => (Curve::Quad, Shape::InOut),
            Self::CubicIn => (Curve::Cubic, Shape::In),
            Self::CubicOut => (Curve::Cubic, Shape::Out),
            Self::CubicInOut => (Curve::Cubic, Shape::InOut),
            Self::SineIn => (Curve::Sine, Shape::In),
            Self::SineOut => (Curve::Sine, Shape::Out),
            Self::SineInOut => (Curve::Sine, Shape::InOut),
            Self::Smoothstep => (Curve::HalfSmoothstep, Shape::InOut),
            Self::Smootherstep => (Curve::HalfSmootherstep, Shape::InOut),
        }
    }
}

impl Curve {
    fn value(self, t: f64) -> f64 {
        match self {
            Self::Line => t,
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Sine => {
                // 1 - cos, without its cancellation near 0.
                let sine = libm::sin(t * PI / 4.0);
                2.0 * sine * sine
            }
            Self::HalfSmoothstep => 0.5 * t * t * (3.0 - t),
            Self::HalfSmootherstep => t * t * t * (2.5 + t * (0.375 * t - 1.875)),
        }
    }

    fn slope(self, t: f64) -> f64 {
        match self {
            Self::Line => 1.0,
            Self::Quad => 2.0 * t,
            Self::Cubic => 3.0 * t * t,
            Self::Sine => FRAC_PI_2 * libm::sin(t * FRAC_PI_2),
            Self::HalfSmoothstep => 1.5 * t * (2.0 - t),
            Self::HalfSmootherstep => 1.875 * (t * (2.0 - t)) * (t * (2.0 - t)),
        }
    }

    fn inverse(self, value: f64) -> f64 {
        match self {
            Self::Line => value,
            Self::Quad => value.sqrt(),
            Self::Cubic => libm::cbrt(value),
            Self::Sine => libm::asin((0.5 * value).sqrt()) * 4.0 / PI,
            Self::HalfSmoothstep => 1.0 - 2.0 * libm::sin(libm::asin(1.0 - value) / 3.0),
            Self::HalfSmootherstep => rising_root([0.0, 0.0, 0.0, 2.5, -1.875, 0.375], value),
        }
    }
}
