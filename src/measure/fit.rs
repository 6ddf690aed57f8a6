//! Fits the Bézier parameter as a polynomial in distance, on four segments at once.
//!
//! Integrating the speed gives the distance at each node, so no root is ever searched for. Each
//! step of one segment waits for the last, so the vector's lanes hold different segments.

use super::march::March;
use super::nodes::{COUNT, LAST, PLACES, integrate_four};
use super::tolerance::{FIT_SHARE, LENGTH_SHARE, Tolerance};
use super::warp::{Warp, evaluate};
use crate::curve::{Cubic, Quadratic};
use crate::error::Result;
use crate::memory;
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};

/// A span ends at each minimum of the speed under this share of the longest leg. The nodes
/// could otherwise step over a place where the curve doubles back.
const SLOW: f64 = 0.25;
/// However short its span, a warp that misses by more than this share may swing between the nodes.
const WORST_MISS: f64 = 1e-3;

/// The spans of one curved segment.
#[derive(Default)]
pub(super) struct Fitted {
    /// Each with its length.
    pub spans: Vec<([f64; 8], f64)>,
    /// The estimated error of their sum.
    pub drift: f64,
}

/// A segment that is being fitted.
struct Lane<'a> {
    legs: Quadratic,
    /// The error of length allowed to the whole of it.
    allowed_drift: f64,
    march: Option<March>,
    /// The parameters at which later marches end, last first.
    ends: ArrayVec<f64, 3>,
    fitted: &'a mut Fitted,
}

/// A warp through every second node of each lane's step, from 0 to 1.
struct Attempts {
    terms: [[f64; 4]; 8],
    /// The worst at the nodes between. It is not finite where the lengths were not resolved.
    misses: [f64; 4],
    lengths: [f64; 4],
    length_errors: [f64; 4],
    /// A miss moves the point by at most this much for each unit.
    reaches: [f64; 4],
}

/// Fits up to four segments.
pub(super) fn fit_four<'a>(
    level: Level,
    cubics: impl Iterator<Item = &'a Cubic>,
    tolerance: &Tolerance,
    out: &mut [Fitted; 4],
) -> Result<()> {
    let lanes =
        out.iter_mut().zip(cubics).map(|(fitted, cubic)| Lane::new(cubic, tolerance, fitted));
    let (mut lanes, allowed) = (lanes.collect::<ArrayVec<_, 4>>(), FIT_SHARE * tolerance.target);
    // Spare lanes repeat the last segment's work.
    let (mut legs, mut steps) = ([[[0.0; 4]; 3]; 3], [[0.0; 4], [1.0; 4]]);
    for index in 0..4 {
        let [a, b, c] = lanes[index.min(lanes.len() - 1)].legs.0;
        for (axis, legs) in legs.iter_mut().enumerate() {
            (legs[0][index], legs[1][index], legs[2][index]) = (a[axis], b[axis], c[axis]);
        }
    }
    while lanes.iter().any(|lane| lane.march.is_some()) {
        for (index, lane) in lanes.iter().enumerate() {
            [steps[0][index], steps[1][index]] = lane.march.map_or([0.0, 1.0], |march| march.step);
        }
        let attempts = dispatch!(level, simd => attempt(simd, &legs, &steps));
        for (index, lane) in lanes.iter_mut().enumerate() {
            lane.judge(&attempts, index, allowed)?;
        }
    }
    Ok(())
}

impl<'a> Lane<'a> {
    fn new(cubic: &Cubic, tolerance: &Tolerance, fitted: &'a mut Fitted) -> Self {
        let legs = cubic.legs();
        let allowed_drift = LENGTH_SHARE * tolerance.target * (cubic.polygon() / tolerance.polygon);
        let dips = legs.dips(SLOW * legs.longest());
        let ends = [1.0].into_iter().chain(dips.into_iter().rev()).collect();
        fitted.spans.clear();
        fitted.drift = 0.0;
        let mut lane = Self { legs, allowed_drift, march: None, ends, fitted };
        lane.march_from(0.0);
        lane
    }

    fn march_from(&mut self, from: f64) {
        let to = std::iter::from_fn(|| self.ends.pop()).find(|&to| to > from);
        self.march = to.map(|to| March::new([from, to]));
    }

    /// Keeps its attempt if that is good enough, and chooses the next.
    #[inline(always)]
    fn judge(&mut self, attempts: &Attempts, index: usize, allowed: f64) -> Result<()> {
        let Some(march) = &mut self.march else { return Ok(()) };
        let ([from, to], reach, length_error) =
            (march.step, attempts.reaches[index], attempts.length_errors[index]);
        let mut excess = attempts.misses[index] * (reach / allowed).max(WORST_MISS.recip());
        // Beside a cusp or a zero-length handle nothing fits, until any point of the span will do.
        let is_sliver = reach <= allowed && !(0.0..=1.0).contains(&excess);
        if is_sliver || excess.is_nan() {
            excess = if is_sliver { 1.0 } else { f64::INFINITY };
        }
        if to > from.next_up() {
            // The error of length goes with about the square of the error of fit.
            excess = excess.max((length_error / (self.allowed_drift * (to - from))).sqrt());
        }
        if excess <= 1.0 {
            let mut terms = Warp::steady(from, to).0;
            for (term, lanes) in
                terms.iter_mut().zip(&attempts.terms).skip(1).filter(|_| !is_sliver)
            {
                *term = lanes[index] * (to - from);
            }
            memory::push(&mut self.fitted.spans, (terms, attempts.lengths[index]))?;
            self.fitted.drift += length_error;
        }
        if !march.go_on(excess)? {
            self.march_from(to);
        }
        Ok(())
    }
}

/// `legs` is `[axis][leg][lane]`, and `steps` is each lane's start and then each lane's end.
#[inline(always)]
fn attempt<S: Simd>(simd: S, legs: &[[[f64; 4]; 3]; 3], steps: &[[f64; 4]; 2]) -> Attempts {
    let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
    let (from, to) = (f64x4::load_array(simd, steps[0]), f64x4::load_array(simd, steps[1]));
    let (mut squares, mut controls) = ([zero; COUNT], [zero; 3]);
    for legs in legs {
        let a = f64x4::load_array(simd, legs[0]);
        let b = f64x4::load_array(simd, legs[1]);
        let c = f64x4::load_array(simd, legs[2]);
        // The velocity over the step, by de Casteljau's construction.
        let (early, late) = (a * (one - from) + b * from, b * (one - from) + c * from);
        let ending = (a * (one - to) + b * to) * (one - to) + (b * (one - to) + c * to) * to;
        let scale = (to - from) * 3.0;
        let (a, b, c) = (
            (early * (one - from) + late * from) * scale,
            (early * (one - to) + late * to) * scale,
            ending * scale,
        );
        controls = [controls[0] + a * a, controls[1] + b * b, controls[2] + c * c];
        let (linear, square) = ((b - a) * 2.0, (c - b) - (b - a));
        for (sum, place) in squares.iter_mut().zip(PLACES) {
            let velocity = (square * place + linear) * place + a;
            *sum += velocity * velocity;
        }
    }
    for square in &mut squares {
        *square = square.sqrt();
    }
    let (mut shares, length_errors) = integrate_four(simd, &squares);
    let (lengths, scale) = (shares[LAST], one / shares[LAST]);
    for share in &mut shares {
        *share *= scale;
    }

    // Newton's divided differences, then multiplied out into powers. Every loop has a fixed
    // length, so that it unrolls and the terms stay in registers.
    let (mut terms, mut kept) = ([zero; 8], [zero; 8]);
    for i in 0..8 {
        (terms[i], kept[i]) =
            (f64x4::splat(simd, PLACES[2 * i]), if i < 7 { shares[2 * i] } else { one });
    }
    for order in 1..8 {
        for i in (1..8).rev() {
            if i >= order {
                terms[i] = (terms[i] - terms[i - 1]) * (one / (kept[i] - kept[i - order]));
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
    let (mut worst, mut total) = (zero, zero);
    for pair in 0..LAST / 2 {
        let miss = (evaluate(terms, shares[2 * pair + 1]) - PLACES[2 * pair + 1]).abs();
        (worst, total) = (worst.max(miss), total + miss);
    }
    let mut attempts = Attempts {
        terms: [[0.0; 4]; 8],
        // A sum keeps a NaN on every processor, which a maximum does not.
        misses: (worst + total * 0.0).to_array(),
        lengths: lengths.to_array(),
        length_errors: length_errors.to_array(),
        reaches: controls[0].max(controls[1]).max(controls[2]).sqrt().to_array(),
    };
    for (slot, term) in attempts.terms.iter_mut().zip(terms) {
        *slot = term.to_array();
    }
    attempts
}
