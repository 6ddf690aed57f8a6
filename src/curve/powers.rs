//! A cubic in powers of t, which is the quickest form to read.

use super::Cubic;
use super::bernstein::{each_rise, pick, polygon_root, refine, sign_changes};
use fearless_simd::{f64x4, prelude::*};
use glam::DVec3;

/// Converting to powers and back leaves a zero handle up to this share of the terms long.
const ROUNDING: f64 = 8.0 * f64::EPSILON;
const THIRD: f64 = 1.0 / 3.0;

/// x, y and z of each term, from the constant up. Aligned, it lies in two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Powers([f64; 12]);

impl Powers {
    pub fn new(cubic: &Cubic) -> Self {
        let chord = cubic.end - cubic.start;
        let [a, b, c] = cubic.legs().0;
        let is_line =
            ((b - a).abs() + (c - a).abs()).element_sum() <= ROUNDING * a.abs().element_sum();
        let terms = match is_line {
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
        let arrive = (a + 2.0 * b) * THIRD + c;
        let is_zero = arrive.abs().element_sum() <= ROUNDING * (b.abs() + c.abs()).element_sum();
        Cubic { start, leave: a * THIRD, arrive: if is_zero { DVec3::ZERO } else { arrive }, end }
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

    /// The squared gap to a point, and the parameter at which it is least. That is at an end, or
    /// where (P − point)·P′ rises through zero. A `guess` at it saves time.
    #[inline(always)]
    pub fn nearest(&self, point: DVec3, guess: Option<f64>) -> (f64, f64) {
        let [start, a, b, c] = self.terms();
        let start = start - point;
        let gap = |t: f64| (a * t + (b + c * t) * (t * t) + start).length_squared();
        let p = [
            start.dot(a),
            2.0 * start.dot(b) + a.dot(a),
            3.0 * (start.dot(c) + a.dot(b)),
            4.0 * a.dot(c) + 2.0 * b.dot(b),
            5.0 * b.dot(c),
            3.0 * c.dot(c),
        ];
        let controls = [
            p[0],
            p[0] + 0.2 * p[1],
            p[0] + 0.4 * p[1] + 0.1 * p[2],
            p[0] + 0.6 * p[1] + (0.3 * p[2] + 0.1 * p[3]),
            p[0] + 0.8 * p[1] + (0.6 * p[2] + 0.4 * p[3]) + 0.2 * p[4],
            p[0] + p[1] + (p[2] + p[3]) + (p[4] + p[5]),
        ];
        let changes = sign_changes(&controls);
        if changes == 1 && p[0] < 0.0 {
            let t = refine(p, true, guess.unwrap_or_else(|| polygon_root(&controls)));
            return (gap(t), t);
        }
        let (first, last) = (start.length_squared(), gap(1.0));
        let mut best = (pick(first <= last, first, last), pick(first <= last, 0.0, 1.0));
        if changes > 1 {
            each_rise(controls, |t| best = if gap(t) < best.0 { (gap(t), t) } else { best });
        }
        best
    }

    /// A quick test that no part is within a squared gap of a point: all lies beyond a plane that
    /// faces the point from the direction of `end`. It may say no when none is.
    #[inline(always)]
    pub fn is_beyond(&self, point: DVec3, end: DVec3, squared: f64) -> bool {
        let ([start, a, b, c], normal) = (self.terms(), end - point);
        let (start, a, b, c) =
            ((start - point).dot(normal), a.dot(normal), b.dot(normal), c.dot(normal));
        let controls = [start, start + THIRD * a, start + THIRD * (a + a + b), start + a + b + c];
        let least = squared * normal.length_squared();
        controls.iter().fold(true, |all, height| all & (height * height.abs() > least))
    }

    #[inline(always)]
    fn terms(&self) -> [DVec3; 4] {
        let term = |power: usize| DVec3::from_slice(&self.0[3 * power..]);
        [term(0), term(1), term(2), term(3)]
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
