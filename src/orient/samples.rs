//! Rotations at the nodes of a fit, four nodes or four lanes at a time.

use crate::curve::Quadratic;
use crate::measure::nodes::{Nodes, PLACES, sample};
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec2};

pub(super) type Quaternions = [[f64; 4]; 16];

/// The most that a roll may change within one fit. The series below is then good to 1e-12.
const MAX_ROLL_CHANGE: f64 = 2.0;

/// Yaw and then pitch, with each half angle found by bisecting two directions.
#[inline(always)]
pub(super) fn level<S: Simd>(simd: S, directions: &Quadratic) -> Quaternions {
    // Half of the first yaw, as a unit complex number. Measuring from it keeps signs continuous.
    let first = directions.0[0];
    let flat = (first.x * first.x + first.z * first.z).sqrt();
    let half = if first.x >= 0.0 { (flat + first.x, -first.z) } else { (-first.z, flat - first.x) };
    let half = DVec2::from(half).normalize_or(DVec2::X);
    let mut values = [[0.0; 4]; 16];
    for (quarter, values) in values.chunks_exact_mut(4).enumerate() {
        let [x, y, z] = sample(simd, directions, quarter);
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
pub(super) fn swung<S: Simd>(simd: S, start: DQuat, directions: &Quadratic) -> Quaternions {
    let first = directions.0[0].normalize();
    let (mut sizes, mut scales) = ([0.0; 16], [0.0; 16]);
    for quarter in 0..4 {
        let [x, y, z] = sample(simd, directions, quarter);
        let size = (x * x + y * y + z * z).sqrt();
        let squared = size * (size + x * first.x + y * first.y + z * first.z) * 2.0;
        size.store_slice(&mut sizes[4 * quarter..][..4]);
        (f64x4::splat(simd, 1.0) / squared.sqrt()).store_slice(&mut scales[4 * quarter..][..4]);
    }
    let [a, b, c] =
        directions.0.map(|v| DQuat::from_vec4(first.cross(v).extend(first.dot(v))) * start);
    let (a, b, c, start) = (lanes(simd, a), lanes(simd, b), lanes(simd, c), lanes(simd, start));
    let mut values = [[0.0; 4]; 16];
    for (node, value) in values.iter_mut().enumerate() {
        let (t, s) = (PLACES[node], 1.0 - PLACES[node]);
        let linear = a * (s * s) + b * (2.0 * s * t) + c * (t * t);
        *value = ((linear + start * sizes[node]) * scales[node]).to_array();
    }
    values
}

/// The sine and cosine of half of each angle, or `None` if the angles are too far apart.
#[inline(always)]
pub(super) fn half_angles<S: Simd>(simd: S, angles: &Nodes) -> Option<[Nodes; 2]> {
    let (first_sine, first_cosine) = libm::sincos(angles[0] / 2.0);
    let (mut sines, mut cosines, one) = ([0.0; 16], [0.0; 16], f64x4::splat(simd, 1.0));
    for quarter in 0..4 {
        let half = (f64x4::from_slice(simd, &angles[4 * quarter..][..4]) - angles[0]) * 0.5;
        if half.abs().simd_gt(MAX_ROLL_CHANGE / 2.0).any_true() {
            return None;
        }
        let (mut sine, mut cosine) = (one, one);
        for term in [14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0_f64] {
            sine = one - sine * (half * half * (term * (term + 1.0)).recip());
            cosine = one - cosine * (half * half * (term * (term - 1.0)).recip());
        }
        sine *= half;
        (sine * first_cosine + cosine * first_sine).store_slice(&mut sines[4 * quarter..][..4]);
        (cosine * first_cosine - sine * first_sine).store_slice(&mut cosines[4 * quarter..][..4]);
    }
    Some([sines, cosines])
}

/// Rolls each value about +X by the angle at its node.
#[inline(always)]
pub(super) fn roll<S: Simd>(simd: S, values: &mut Quaternions, [sines, cosines]: &[Nodes; 2]) {
    for (node, value) in values.iter_mut().enumerate() {
        let [x, y, z, w] = *value;
        let half_turned = f64x4::load_array(simd, [w, z, -y, -x]);
        *value = (f64x4::load_array(simd, *value) * cosines[node] + half_turned * sines[node])
            .to_array();
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, quaternion: DQuat) -> f64x4<S> {
    f64x4::load_array(simd, quaternion.to_array())
}
