//! A span's Bézier parameter, as a polynomial of degree 7 in the share `u` of its length.

use super::poly;
use fearless_simd::{f64x2, f64x4, prelude::*};
use std::ops::{Add, Mul};

/// Its terms from the constant up, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Warp(pub(super) [f64; 8]);

/// Enough for bisection alone to use up a double.
const MAX_STEPS: usize = 60;

impl Warp {
    /// A whole segment at a steady speed.
    pub(crate) const WHOLE: Self = Self::steady(0.0, 1.0);

    pub const fn steady(from: f64, to: f64) -> Self {
        Self([from, to - from, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0])
    }

    /// The parameter at the span's start.
    #[inline(always)]
    pub fn from(&self) -> f64 {
        self.0[0]
    }

    /// How much the parameter grows.
    #[inline(always)]
    pub fn width(&self) -> f64 {
        let [_, b, c, d, e, f, g, h] = self.0;
        (b + (c + d)) + ((e + f) + (g + h))
    }

    #[inline(always)]
    pub fn at(&self, u: f64) -> f64 {
        evaluate(self.0, u)
    }

    /// The values and the slopes at four shares.
    #[inline(always)]
    pub fn at_four<S: Simd>(&self, u: f64x4<S>) -> [f64x4<S>; 2] {
        let (mut terms, mut slopes) = ([u; 8], [u; 8]);
        for (power, (term, slope)) in self.0.into_iter().zip(self.slopes()).enumerate() {
            (terms[power], slopes[power]) =
                (f64x4::splat(u.token(), term), f64x4::splat(u.token(), slope));
        }
        [evaluate(terms, u), evaluate(slopes, u)]
    }

    /// The same as [`Self::at`] for four spans.
    #[inline(always)]
    pub fn four<S: Simd>([w, x, y, z]: [&Self; 4], u: f64x4<S>) -> f64x4<S> {
        let mut terms = [u; 8];
        for (pair, terms) in terms.as_chunks_mut().0.iter_mut().enumerate() {
            *terms = columns(u.token(), [w.pair(pair), x.pair(pair), y.pair(pair), z.pair(pair)]);
        }
        evaluate(terms, u)
    }

    #[inline(always)]
    fn pair(&self, index: usize) -> [f64; 2] {
        [self.0[2 * index], self.0[2 * index + 1]]
    }

    #[inline(always)]
    fn slopes(&self) -> [f64; 8] {
        let [_, b, c, d, e, f, g, h] = self.0;
        [b, 2.0 * c, 3.0 * d, 4.0 * e, 5.0 * f, 6.0 * g, 7.0 * h, 0.0]
    }

    /// The share at a parameter, by Newton's method. It is off by less than `slack`, since a step
    /// leaves an error under its square.
    #[inline(always)]
    pub fn invert(&self, t: f64, slack: f64) -> f64 {
        let (mut misses, slopes, rise) = (self.0, self.slopes(), t - self.from());
        misses[0] = -rise;
        let guess = rise * self.width().recip();
        let near = guess - evaluate(misses, guess) / evaluate(slopes, guess);
        let step = evaluate(misses, near) / evaluate(slopes, near);
        let u = near - step;
        if (step * step < slack) & (0.0..=1.0).contains(&u) {
            u
        } else {
            self.invert_slowly(t, slack)
        }
    }

    /// The same inside a bracket, for a warp that is far from straight.
    #[inline(never)]
    fn invert_slowly(&self, t: f64, slack: f64) -> f64 {
        let (mut misses, slopes, rise) = (self.0, self.slopes(), t - self.from());
        if rise <= 0.0 || rise >= self.width() {
            return f64::from(rise > 0.0);
        }
        misses[0] = -rise;
        let (mut low, mut high, mut u) = (0.0, 1.0, rise / self.width());
        for _ in 0..MAX_STEPS {
            let miss = evaluate(misses, u);
            *(if miss < 0.0 { &mut low } else { &mut high }) = u;
            let step = miss / evaluate(slopes, u);
            if step.abs() < slack {
                return (u - step).clamp(low, high);
            }
            u = if u - step > low && u - step < high { u - step } else { 0.5 * (low + high) };
        }
        u
    }

    /// The same function between two shares.
    #[inline(always)]
    pub fn part(&self, [from, to]: [f64; 2]) -> Self {
        if (from, to) == (0.0, 1.0) { *self } else { Self(poly::part(self.0, from, to)) }
    }

    /// The same span on the part of its segment between two parameters.
    pub fn within(mut self, low: f64, high: f64) -> Self {
        self.0[0] = (self.0[0] - low).max(0.0);
        // A part so narrow is one point, and its parameters may have rounded to one number.
        if high - low > 4.0 * f64::EPSILON {
            Self(self.0.map(|term| term / (high - low)))
        } else {
            Self::WHOLE
        }
    }

    /// The same, growing from 0 to 1.
    #[inline(always)]
    pub fn unit(mut self) -> Self {
        let scale = self.width().recip();
        self.0[0] = 0.0;
        self.0.iter_mut().for_each(|term| *term *= scale);
        if scale > 0.0 && scale.is_finite() { self } else { Self::WHOLE }
    }

    /// The same span on the reversed segment, which it starts if `is_first`.
    pub fn reversed(&self, is_first: bool) -> Self {
        let mut terms = poly::part(self.0, 1.0, 0.0).map(|term| -term);
        terms[0] = if is_first { 0.0 } else { (1.0 + terms[0]).max(0.0) };
        Self(terms)
    }
}

/// Even and odd terms run side by side, which shortens the wait.
#[inline(always)]
pub(super) fn evaluate<T>([a, b, c, d, e, f, g, h]: [T; 8], u: T) -> T
where
    T: Copy + Add<Output = T> + Mul<Output = T>,
{
    let square = u * u;
    let fourth = square * square;
    ((a + c * square) + (e + g * square) * fourth)
        + ((b + d * square) + (f + h * square) * fourth) * u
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
