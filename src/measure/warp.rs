//! A span's Bézier parameter, as a polynomial of degree 7 in distance.
//!
//! Across a span, `u` is the share of its length and `share` is the share of its parameter.

use super::bow;
use fearless_simd::{f64x2, f64x4, prelude::*};

/// One cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(crate) struct Warp {
    /// The parameter at the span's start.
    pub from: f64,
    /// How much the parameter grows.
    pub width: f64,
    /// share = u + u(1 − u)·bow(u), with these terms from the constant up.
    pub bow: [f64; 6],
}

/// Newton's method stops at a step this short, which leaves about its square times the bow.
const LAST_STEP: f64 = 2e-6;
/// Enough for bisection alone to use up a double. Two steps are usual.
const MAX_STEPS: usize = 60;

impl Warp {
    /// A whole segment at a steady speed.
    pub(crate) const WHOLE: Self = Self::steady(0.0, 1.0);

    pub const fn steady(from: f64, to: f64) -> Self {
        Self { from, width: to - from, bow: [0.0; 6] }
    }

    #[inline(always)]
    pub fn share(&self, u: f64) -> f64 {
        let ([a, b, c, d, e, f], square) = (self.bow, u * u);
        let bow = ((e * square + c) * square + a) + ((f * square + d) * square + b) * u;
        u + (u - square) * bow
    }

    #[inline(always)]
    pub fn parameter(&self, share: f64) -> f64 {
        self.from + self.width * share
    }

    /// The shares and parameters of four spans, with the bits of [`Self::share`] and
    /// [`Self::parameter`].
    #[inline(always)]
    pub fn four<S: Simd>(warps: [&Self; 4], u: f64x4<S>) -> [f64x4<S>; 2] {
        let simd = u.token();
        let [from, width] = columns(simd, warps.map(|warp| [warp.from, warp.width]));
        let [a, b] = columns(simd, warps.map(|warp| [warp.bow[0], warp.bow[1]]));
        let [c, d] = columns(simd, warps.map(|warp| [warp.bow[2], warp.bow[3]]));
        let [e, f] = columns(simd, warps.map(|warp| [warp.bow[4], warp.bow[5]]));
        let square = u * u;
        let bow = ((e * square + c) * square + a) + ((f * square + d) * square + b) * u;
        let share = u + (u - square) * bow;
        [share, from + width * share]
    }

    /// The `u` at a share, by Newton's method inside a bracket.
    #[inline(always)]
    pub fn invert(&self, share: f64) -> f64 {
        if share <= 0.0 || share >= 1.0 {
            return share.clamp(0.0, 1.0);
        }
        let (mut low, mut high, mut u) = (0.0, 1.0, share + (share - self.share(share)));
        for _ in 0..MAX_STEPS {
            if !(u > low && u < high) {
                u = 0.5 * (low + high);
            }
            let miss = self.share(u) - share;
            let short = miss < 0.0;
            (low, high) = (if short { u } else { low }, if short { high } else { u });
            let step = miss / self.slope(u);
            u -= step;
            if step.abs() < LAST_STEP {
                break;
            }
        }
        u.max(low).min(high)
    }

    #[inline(always)]
    fn slope(&self, u: f64) -> f64 {
        let ([a, b, c, d, e, f], square) = (self.bow, u * u);
        let even = ((-7.0 * f * square + 5.0 * (e - d)) * square + 3.0 * (c - b)) * square;
        let odd = (6.0 * (f - e) * square + 4.0 * (d - c)) * square + 2.0 * (b - a);
        (1.0 + a) + even + odd * u
    }

    /// The same function between two values of `u`.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let [low, high] = [from, to].map(|u| self.share(u));
        let rise = (high - low).max(0.0);
        // So narrow a part is steady to the last bit, and its rise may have rounded to nothing.
        let scale = if rise > f64::EPSILON.sqrt() { rise.recip() } else { 0.0 };
        let bow = bow::part(self.bow, from, to).map(|term| term * scale);
        Self { from: self.parameter(low), width: self.width * rise, bow }
    }

    /// The same span on the part of its segment between two parameters.
    pub fn within(&self, low: f64, high: f64) -> Self {
        let local = |t: f64| ((t - low) / (high - low).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let (from, to) = (local(self.from), local(self.from + self.width));
        let to = if self.from + self.width >= high - f64::EPSILON { 1.0 } else { to };
        Self { from, width: to - from, bow: self.bow }
    }

    /// The same span on the reversed segment.
    pub fn reversed(&self) -> Self {
        let from = (1.0 - self.from - self.width).max(0.0);
        Self { from, width: self.width, bow: bow::part(self.bow, 1.0, 0.0).map(|term| -term) }
    }
}

/// The first of each pair, and the second of each.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, [a, b, c, d]: [[f64; 2]; 4]) -> [f64x4<S>; 2] {
    let near = f64x2::load_array(simd, a).combine(f64x2::load_array(simd, c)).to_array();
    let far = f64x2::load_array(simd, b).combine(f64x2::load_array(simd, d)).to_array();
    [
        f64x4::load_array(simd, [near[0], far[0], near[2], far[2]]),
        f64x4::load_array(simd, [near[1], far[1], near[3], far[3]]),
    ]
}
