//! A cubic in powers of t, which is the quickest form to read.

use super::Cubic;
use fearless_simd::{f64x4, prelude::*};
use glam::DVec3;

/// Converting to powers and back leaves a zero handle up to this share of the terms long.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// x, y and z of each term, from the constant up. Aligned, it lies in two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Powers([f64; 12]);

impl Powers {
    pub fn new(cubic: &Cubic) -> Self {
        let chord = cubic.end - cubic.start;
        let [a, b, c] = cubic.legs().0;
        let terms = match a == c && a == chord / 3.0 {
            true => [cubic.start, chord, DVec3::ZERO, DVec3::ZERO],
            false => [cubic.start, 3.0 * a, 3.0 * (b - a), c - b - (b - a)],
        };
        Self(bytemuck::cast(terms))
    }

    #[inline(always)]
    pub fn start(&self) -> DVec3 {
        self.terms()[0]
    }

    /// Its Bézier form. The terms give `end` only to within rounding.
    #[inline(always)]
    pub fn cubic(&self, end: DVec3) -> Cubic {
        let [start, a, b, c] = self.terms();
        let arrive = (a + 2.0 * b) / 3.0 + c;
        let is_zero = arrive.abs().element_sum() <= ROUNDING * (b.abs() + c.abs()).element_sum();
        Cubic { start, leave: a / 3.0, arrive: if is_zero { DVec3::ZERO } else { arrive }, end }
    }

    /// The point in the first three lanes, for a `t` that is in all four.
    #[inline(always)]
    pub fn point<S: Simd>(&self, t: f64x4<S>) -> f64x4<S> {
        let [start, a, b, c] = self.lanes(t.token());
        // The start comes last, so a position far from the origin is rounded only once.
        ((c * t + b) * t + a) * t + start
    }

    #[inline(always)]
    pub fn velocity(&self, t: f64) -> DVec3 {
        let [_, a, b, c] = self.terms();
        (c * (3.0 * t) + (b + b)) * t + a
    }

    #[inline(always)]
    pub fn acceleration(&self, t: f64) -> DVec3 {
        let [_, _, b, c] = self.terms();
        c * (6.0 * t) + (b + b)
    }

    #[inline(always)]
    fn terms(&self) -> [DVec3; 4] {
        bytemuck::cast(self.0)
    }

    /// Each term, with a neighbouring number in its spare lane.
    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S) -> [f64x4<S>; 4] {
        let all = &self.0;
        [
            f64x4::from_slice(simd, &all[0..4]),
            f64x4::from_slice(simd, &all[3..7]),
            f64x4::from_slice(simd, &all[6..10]),
            f64x4::load_array(simd, [all[9], all[10], all[11], all[8]]),
        ]
    }
}
