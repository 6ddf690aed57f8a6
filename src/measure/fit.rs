//! Fits position, and the Bézier parameter, as polynomials in distance.
//!
//! Integrating the speed gives the distance at each node, so no root is ever searched for.

use super::nodes::{Arc, PLACES};
use super::tolerance::{FIT_SHARE, LENGTH_SHARE, Tolerance, Total};
use super::{Poly, Source, TableBuilder, march};
use crate::curve::{Cubic, Quadratic};
use crate::error::Result;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::{DVec3, DVec4, Vec4Swizzles};

/// A span ends at each minimum of the speed under this share of the longest leg. The nodes
/// could otherwise step over a place where the curve doubles back.
const SLOW: f64 = 0.25;

struct Fit {
    poly: Poly,
    arc: Arc,
    /// For x, y and z, and for the parameter.
    errors: DVec4,
}

/// Adds the spans of one segment, and returns the estimated error of its length.
pub(super) fn fit_segment(
    level: Level,
    (segment, cubic): (u32, &Cubic),
    tolerance: &Tolerance,
    distance: &mut Total,
    spans: &mut TableBuilder<Source>,
) -> Result<f64> {
    let legs = cubic.legs();
    let (chord, length) = (cubic.end - cubic.start, cubic.start.distance(cubic.end));
    if let Some(steady) = straightness(&legs, chord, length) {
        let poly = Poly::new([cubic.start.extend(0.0), chord.extend(1.0)]);
        spans.push(
            distance.value,
            &poly,
            Source { from: 0.0, to: 1.0, segment, parameter_fits: steady },
        )?;
        distance.add(length);
        return Ok(0.0);
    }
    let allowed = FIT_SHARE * tolerance.target;
    let allowed_drift = LENGTH_SHARE * tolerance.target * (cubic.polygon() / tolerance.polygon);
    let mut drift = 0.0;
    let mut attempt = |from: f64, to: f64| {
        let velocity = legs.part(from, to).scaled(3.0 * (to - from));
        let Fit { mut poly, arc, mut errors } =
            dispatch!(level, simd => fit(simd, &velocity, to - from));
        let reach = velocity.longest();
        let mut length_excess = arc.length_error / (allowed_drift * (to - from));
        if reach <= allowed && !errors.is_finite() {
            // No point of so short a span is far from its chord.
            let chord = cubic.offset(to) - cubic.offset(from);
            poly = Poly::new([DVec4::ZERO, chord.extend(to - from)]);
            errors = DVec4::W * (to - from);
        }
        if to <= from.next_up() {
            length_excess = 0.0;
        }
        // The error of length goes with about the square of the error of fit.
        let excess = (errors.xyz().length() / allowed).max(length_excess.sqrt());
        if excess <= 1.0 {
            let parameter_fits = errors.w * reach <= allowed * (to - from);
            poly.0[0] = cubic.point(from).extend(from).to_array();
            spans.push(distance.value, &poly, Source { from, to, segment, parameter_fits })?;
            distance.add(arc.length);
            drift += arc.length_error;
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

/// If the legs run straight along the chord, whether they do so at a steady speed. Such a
/// segment needs no fit, and gets the very length that its author would work out.
fn straightness(legs: &Quadratic, chord: DVec3, length: f64) -> Option<bool> {
    let (direction, rounding) = (chord / length, 2.0 * f64::EPSILON * length);
    let along = |leg: &DVec3| {
        leg.dot(direction) >= 0.0 && leg.cross(direction).abs().max_element() <= rounding
    };
    let steady = |leg: &DVec3| leg.abs_diff_eq(chord / 3.0, rounding);
    legs.0.iter().all(along).then(|| legs.0.iter().all(steady))
}

#[inline(always)]
fn fit<S: Simd>(simd: S, velocity: &Quadratic, width: f64) -> Fit {
    let arc = Arc::measure(simd, velocity);
    let [_, first, second, third] = offsets(velocity, width);
    let first = f64x4::load_array(simd, first.to_array());
    let second = f64x4::load_array(simd, second.to_array());
    let third = f64x4::load_array(simd, third.to_array());
    let mut values = [[0.0; 4]; 16];
    for (value, place) in values.iter_mut().zip(PLACES) {
        *value = (((third * place + second) * place + first) * place).to_array();
    }
    let (poly, errors) = Poly::fit(simd, &arc.fractions, &values);
    Fit { poly, arc, errors }
}

/// The integral of `velocity` in powers, beside a parameter that advances by `width`.
#[inline(always)]
pub(super) fn offsets(velocity: &Quadratic, width: f64) -> [DVec4; 4] {
    let [a, b, c] = velocity.0;
    [DVec4::ZERO, a.extend(width), (b - a).extend(0.0), ((c - b - (b - a)) / 3.0).extend(0.0)]
}
