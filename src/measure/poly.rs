//! The polynomial that every table holds: degree 7, in four lanes.

use super::nodes::{LAST, Nodes};
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::{DMat4, DVec4};

/// Coefficients from the constant up, in a variable `u` that crosses a span from 0 to 1.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Poly(pub [[f64; 4]; 8]);

/// Nodes closer than this mean that the arc length was not resolved, and would overflow.
const LEAST_NODE_GAP: f64 = 1e-12;

impl Poly {
    /// The given coefficients, from the constant up, and zero for the rest.
    pub fn new<const N: usize>(low: [DVec4; N]) -> Self {
        Self(std::array::from_fn(|power| low.get(power).map_or([0.0; 4], DVec4::to_array)))
    }

    /// Interpolates every second value. Also gives each lane's worst error at the values
    /// between, which is infinite if `places` do not increase.
    #[inline(always)]
    pub fn fit<S: Simd>(simd: S, places: &Nodes, values: &[[f64; 4]; 16]) -> (Self, DVec4) {
        let mut increasing = true;
        for node in 0..LAST {
            increasing &= places[node + 1] - places[node] > LEAST_NODE_GAP;
        }
        let mut poly = Self([[0.0; 4]; 8]);
        if !increasing {
            return (poly, DVec4::INFINITY);
        }
        let (mut terms, mut kept) = ([f64x4::splat(simd, 0.0); 8], [0.0; 8]);
        for i in 0..8 {
            (terms[i], kept[i]) = (f64x4::load_array(simd, values[2 * i]), places[2 * i]);
        }
        // Newton's divided differences, then multiplied out into powers. Every loop has a fixed
        // length, so that it unrolls and the terms stay in registers.
        for order in 1..8 {
            for i in (1..8).rev() {
                if i >= order {
                    terms[i] = (terms[i] - terms[i - 1]) * (kept[i] - kept[i - order]).recip();
                }
            }
        }
        for order in (1..7).rev() {
            for i in 1..7 {
                if i >= order {
                    terms[i] -= terms[i + 1] * kept[order];
                }
            }
        }
        for (coefficient, term) in poly.0.iter_mut().zip(terms) {
            *coefficient = term.to_array();
        }
        let mut worst = f64x4::splat(simd, 0.0);
        for pair in 0..LAST / 2 {
            let node = 2 * pair + 1;
            let miss = poly.lanes(simd, places[node]) - f64x4::load_array(simd, values[node]);
            worst = worst.max(miss.abs());
        }
        (poly, DVec4::from_array(worst.to_array()))
    }

    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, u: f64) -> f64x4<S> {
        self.in_lanes(f64x4::splat(simd, u))
    }

    /// The value at `u`, by Estrin's scheme, whose pairs run side by side and so shorten the wait.
    #[inline(always)]
    pub fn in_lanes<S: Simd>(&self, u: f64x4<S>) -> f64x4<S> {
        let simd = u.token();
        let mut c = [f64x4::splat(simd, 0.0); 8];
        for (lanes, coefficient) in c.iter_mut().zip(&self.0) {
            *lanes = f64x4::load_array_ref(simd, coefficient);
        }
        let square = u * u;
        let low = c[1] * u + (c[2] + c[3] * u) * square;
        let high = (c[4] + c[5] * u) + (c[6] + c[7] * u) * square;
        // The constant comes last, so a position far from the origin is rounded only once.
        (low + high * (square * square)) + c[0]
    }

    /// The same for one query, which choosing wider vectors would cost more than it saves.
    #[inline(always)]
    pub fn at(&self, u: f64) -> DVec4 {
        dispatch!(Level::baseline(), simd => DVec4::from_array(self.lanes(simd, u).to_array()))
    }

    /// The same values between `from` and `to`, crossed from 0 to 1. `to` may be the lower.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let mut terms = self.0.map(DVec4::from_array);
        for round in 0..7 {
            for i in (round..7).rev() {
                terms[i] += terms[i + 1] * from;
            }
        }
        let mut scale = 1.0;
        for term in &mut terms[1..] {
            scale *= to - from;
            *term *= scale;
        }
        terms[0] = self.at(from);
        Self::new(terms)
    }

    /// Applies a linear map to every value.
    #[inline(always)]
    pub fn map(&mut self, matrix: &DMat4) {
        for coefficient in &mut self.0 {
            *coefficient = (*matrix * DVec4::from_array(*coefficient)).to_array();
        }
    }

    /// Adds `term · u^power`.
    #[inline(always)]
    pub fn add(&mut self, power: usize, term: DVec4) {
        self.0[power] = (DVec4::from_array(self.0[power]) + term).to_array();
    }
}
