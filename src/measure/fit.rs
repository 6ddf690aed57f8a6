//! Fits the Bézier parameter as a polynomial in distance.
//!
//! Integrating the speed gives the distance at each node, so no root is ever searched for.

use super::march::march;
use super::nodes::{Lengths, Nodes, PLACES};
use super::tolerance::{FIT_SHARE, LENGTH_SHARE, Tolerance};
use super::warp::Warp;
use crate::curve::Cubic;
use crate::error::Result;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};

/// A span ends at each minimum of the speed under this share of the longest leg. The nodes
/// could otherwise step over a place where the curve doubles back.
const SLOW: f64 = 0.25;
/// However short its span, a warp that misses by more than this share may swing between the nodes.
const WORST_MISS: f64 = 1e-3;

/// Gives `add` each span of a curved segment with its length. Returns the estimated error of
/// their sum.
pub(super) fn fit_segment(
    level: Level,
    cubic: &Cubic,
    tolerance: &Tolerance,
    mut add: impl FnMut(Warp, f64) -> Result<()>,
) -> Result<f64> {
    let legs = cubic.legs();
    let allowed = FIT_SHARE * tolerance.target;
    let allowed_drift = LENGTH_SHARE * tolerance.target * (cubic.polygon() / tolerance.polygon);
    let mut drift = 0.0;
    let mut attempt = |from: f64, to: f64| {
        let velocity = legs.part(from, to).scaled(3.0 * (to - from));
        let (lengths, (mut bow, miss)) = dispatch!(level, simd => {
            let lengths = Lengths::measure(simd, &velocity);
            let fitted = fit(simd, &lengths.fractions);
            (lengths, fitted)
        });
        // A miss in the parameter moves the point by at most this much for each unit.
        let reach = velocity.longest();
        let mut excess = miss * (reach / allowed).max(WORST_MISS.recip());
        // Beside a cusp or a zero-length handle nothing fits, until any point of the span will do.
        if excess > 1.0 && reach <= allowed {
            (bow, excess) = ([0.0; 6], 1.0);
        }
        if to > from.next_up() {
            // The error of length goes with about the square of the error of fit.
            excess = excess.max((lengths.error / (allowed_drift * (to - from))).sqrt());
        }
        if excess <= 1.0 {
            add(Warp { from, width: to - from, bow }, lengths.total)?;
            drift += lengths.error;
        }
        Ok(excess)
    };
    let mut from = 0.0;
    for to in legs.dips(SLOW * legs.longest()).into_iter().chain([1.0]) {
        if to > from {
            march(from, to, &mut attempt)?;
        }
        from = to;
    }
    Ok(drift)
}

/// The bow through every second node, and its worst miss at the nodes between. That is infinite
/// where the lengths were not resolved.
#[inline(always)]
fn fit<S: Simd>(simd: S, fractions: &Nodes) -> ([f64; 6], f64) {
    let places: [f64; 6] = std::array::from_fn(|i| fractions[2 * i + 2]);
    let mut bow: [f64; 6] =
        std::array::from_fn(|i| (PLACES[2 * i + 2] - places[i]) / (places[i] * (1.0 - places[i])));
    // Newton's divided differences, then multiplied out into powers. Every loop has a fixed
    // length, so that it unrolls and the terms stay in registers.
    for order in 1..6 {
        for i in (1..6).rev() {
            if i >= order {
                bow[i] = (bow[i] - bow[i - 1]) * (places[i] - places[i - order]).recip();
            }
        }
    }
    for order in (0..5).rev() {
        for i in 0..5 {
            if i >= order {
                bow[i] -= bow[i + 1] * places[order];
            }
        }
    }
    let warp = Warp { bow, ..Warp::WHOLE };
    let (mut worst, mut total) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 0.0));
    for nodes in [[1, 3, 5, 7], [7, 9, 11, 13]] {
        let [shares, _] =
            Warp::four([&warp; 4], f64x4::load_array(simd, nodes.map(|node| fractions[node])));
        let miss = (shares - f64x4::load_array(simd, nodes.map(|node| PLACES[node]))).abs();
        (worst, total) = (worst.max(miss), total + miss);
    }
    // A sum keeps a NaN on every processor, which a maximum does not.
    let is_sound = total.simd_lt(f64::INFINITY).all_true();
    (bow, if is_sound { simd.reduce_max_f64x4(worst) } else { f64::INFINITY })
}
