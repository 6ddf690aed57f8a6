//! Rotations at the eight nodes of a fit, and the turn through them.

use super::turn::Turn;
use crate::curve::Quadratic;
use crate::measure::Warp;
use crate::measure::nodes::PLACES;
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec2, DVec3, DVec4};

/// One number for each node.
pub(super) type Numbers = [f64; 8];
pub(super) type Quaternions = [[f64; 4]; 8];

/// Chebyshev-Lobatto nodes on 0..=1: every second one of those that integrals use.
pub(super) const NODES: Numbers = {
    let (mut nodes, mut node) = ([0.0; 8], 0);
    while node < 8 {
        nodes[node] = PLACES[2 * node];
        node += 1;
    }
    nodes
};

/// What a miss from the straight line at each inner node adds to the four terms of a bow, and then
/// to two Chebyshev terms that are left out. The turn is that line plus u(1 − u) times the bow.
/// The inner nodes are the roots of U₆, so the bow's
/// term in Uₖ is 8/7 of the sum of Uₖ times the misses.
const FIT: [[f64; 6]; 6] = {
    let (mut rows, mut node) = ([[0.0; 6]; 6], 0);
    while node < 6 {
        let twice = 4.0 * NODES[node + 1] - 2.0;
        let (mut u, mut k) = ([8.0 / 7.0; 6], 2);
        u[1] *= twice;
        while k < 6 {
            u[k] = twice * u[k - 1] - u[k - 2];
            k += 1;
        }
        rows[node] = [
            u[0] - 2.0 * u[1] + 3.0 * u[2] - 4.0 * u[3],
            4.0 * u[1] - 16.0 * u[2] + 40.0 * u[3],
            16.0 * u[2] - 96.0 * u[3],
            64.0 * u[3],
            u[4],
            u[5],
        ];
        node += 1;
    }
    rows
};

/// The most that an angle may change within one fit. The series below is then good to 1e-12.
const MAX_ANGLE_CHANGE: f64 = 2.0;

/// The turn through the samples, and an estimate of its error.
#[inline(always)]
pub(super) fn fit<S: Simd>(simd: S, values: &Quaternions) -> (Turn, f64) {
    let (from, to) = (f64x4::load_array(simd, values[0]), f64x4::load_array(simd, values[7]));
    let mut terms = [f64x4::splat(simd, 0.0); 6];
    for (node, weights) in (1..7).zip(&FIT) {
        let miss = f64x4::load_array(simd, values[node]) - (from + (to - from) * NODES[node]);
        for (term, &weight) in terms.iter_mut().zip(weights) {
            *term += miss * weight;
        }
    }
    let [a, b, c, d, e, f] = terms;
    let error = DVec4::from((e.abs() + f.abs()).to_array()).length() / 4.0;
    let mut turn = Turn([DVec4::ZERO; 6]);
    for (slot, term) in turn.0.iter_mut().zip([from, (to - from) + a, b - a, c - b, d - c, -d]) {
        *slot = term.to_array().into();
    }
    (turn, error)
}

#[inline(always)]
fn four<S: Simd>(simd: S, numbers: &Numbers, half: usize) -> f64x4<S> {
    f64x4::from_slice(simd, &numbers[4 * half..][..4])
}

/// A warp's values at the nodes.
#[inline(always)]
pub(super) fn warped<S: Simd>(simd: S, warp: &Warp) -> Numbers {
    warp.at_four(four(simd, &NODES, 0))[0]
        .combine(warp.at_four(four(simd, &NODES, 1))[0])
        .to_array()
}

/// Yaw and then pitch, with each half angle found by bisecting two directions.
#[inline(always)]
pub(super) fn level<S: Simd>(simd: S, directions: &Quadratic, places: &Numbers) -> Quaternions {
    // Bisecting with +X fails for a direction along −X, and the other way round.
    let is_ahead = f64::from(directions.0[0].x >= 0.0);
    let half = DVec2::new(is_ahead, 1.0 - is_ahead);
    let mut values = [[0.0; 4]; 8];
    for (index, values) in values.chunks_exact_mut(4).enumerate() {
        let [x, y, z] = directions.at_four(four(simd, places, index));
        let flat = (x * x + z * z).sqrt();
        let yaw = ((flat + x) * half.x - z * half.y, (flat - x) * half.y - z * half.x);
        let pitch = ((x * x + z * z + y * y).sqrt() + flat, y);
        let size =
            ((yaw.0 * yaw.0 + yaw.1 * yaw.1) * (pitch.0 * pitch.0 + pitch.1 * pitch.1)).sqrt();
        let scale = f64x4::splat(simd, 1.0) / (size + f64::MIN_POSITIVE);
        let (cosine, sine) = (yaw.0 * scale, yaw.1 * scale);
        let ((xz_low, xz_high), (yw_low, yw_high)) = (
            (sine * pitch.1).interleave(cosine * pitch.1),
            (sine * pitch.0).interleave(cosine * pitch.0),
        );
        let ((a, b), (c, d)) = (xz_low.interleave(yw_low), xz_high.interleave(yw_high));
        values.copy_from_slice(&[a.to_array(), b.to_array(), c.to_array(), d.to_array()]);
    }
    values
}

/// `start`, swung by the least rotation from the first direction F onto each direction v. That
/// swing is (F × v, |v| + F·v), which is linear in v but for its length.
#[inline(always)]
pub(super) fn swung<S: Simd>(
    simd: S,
    start: DQuat,
    directions: &Quadratic,
    places: &Numbers,
) -> Quaternions {
    let first = directions.0[0].normalize();
    let (mut sizes, mut scales) = ([0.0; 8], [0.0; 8]);
    for half in 0..2 {
        let [x, y, z] = directions.at_four(four(simd, places, half));
        let size = (x * x + y * y + z * z).sqrt();
        let squared = size * (size + x * first.x + y * first.y + z * first.z) * 2.0;
        size.store_slice(&mut sizes[4 * half..][..4]);
        (f64x4::splat(simd, 1.0) / squared.sqrt()).store_slice(&mut scales[4 * half..][..4]);
    }
    let (swing, [a, b, c]) =
        (|v: DVec3| DQuat::from_vec4(first.cross(v).extend(first.dot(v))) * start, directions.0);
    let (a, b, c) = (swing(a), swing(b), swing(c));
    let (a, b, c, start) = (lanes(simd, a), lanes(simd, b), lanes(simd, c), lanes(simd, start));
    let mut values = [[0.0; 4]; 8];
    for (node, value) in values.iter_mut().enumerate() {
        let (t, s) = (places[node], 1.0 - places[node]);
        let linear = a * (s * s) + b * (2.0 * s * t) + c * (t * t);
        *value = ((linear + start * sizes[node]) * scales[node]).to_array();
    }
    values
}

/// Turns each value about one of its own axes by the angle at its node. Returns whether the
/// angles are near enough to each other for the nodes to follow them.
#[inline(always)]
pub(super) fn spin<S: Simd>(
    simd: S,
    values: &mut Quaternions,
    axis: DVec3,
    angles: &Numbers,
) -> bool {
    let (first_sine, first_cosine) = libm::sincos(angles[0] / 2.0);
    let (mut sines, mut cosines, one) = ([0.0; 8], [0.0; 8], f64x4::splat(simd, 1.0));
    let mut is_near = true;
    for index in 0..2 {
        let half = (four(simd, angles, index) - angles[0]) * 0.5;
        is_near &= half.abs().simd_le(MAX_ANGLE_CHANGE / 2.0).all_true();
        let (mut sine, mut cosine) = (one, one);
        for term in [14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0_f64] {
            sine = one - sine * (half * half * (term * (term + 1.0)).recip());
            cosine = one - cosine * (half * half * (term * (term - 1.0)).recip());
        }
        sine *= half;
        (sine * first_cosine + cosine * first_sine).store_slice(&mut sines[4 * index..][..4]);
        (cosine * first_cosine - sine * first_sine).store_slice(&mut cosines[4 * index..][..4]);
    }
    if !is_near {
        // The ends are still wanted, for a step too short to split.
        (sines[7], cosines[7]) = libm::sincos(angles[7] / 2.0);
    }
    for (node, value) in values.iter_mut().enumerate() {
        let ([x, y, z, w], [i, j, k]) = (*value, axis.to_array());
        let half_turned = f64x4::load_array(simd, [w, z, y, x])
            * f64x4::load_array(simd, [i, i, -i, -i])
            + f64x4::load_array(simd, [z, w, x, y]) * f64x4::load_array(simd, [-j, j, j, -j])
            + f64x4::load_array(simd, [y, x, w, z]) * f64x4::load_array(simd, [k, -k, k, -k]);
        *value = (f64x4::load_array(simd, *value) * cosines[node] + half_turned * sines[node])
            .to_array();
    }
    is_near
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, quaternion: DQuat) -> f64x4<S> {
    f64x4::load_array(simd, quaternion.to_array())
}
