//! Quaternion trigonometry with the same bits on every platform, which glam's does not have.

use glam::{DQuat, DVec3};

/// The turn by `angle` radians about a unit axis.
#[inline]
pub(crate) fn about(axis: DVec3, angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle * 0.5);
    DQuat::from_vec4((axis * sine).extend(cosine))
}

/// The turn by `angle` radians about X.
#[inline]
pub(crate) fn about_x(angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle * 0.5);
    DQuat::from_xyzw(sine, 0.0, 0.0, cosine)
}

/// A turn's axis times its angle, the short way round.
pub(crate) fn scaled_axis(turn: DQuat) -> DVec3 {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let sine = turn.xyz().length();
    if sine > 0.0 { turn.xyz() / sine * (2.0 * libm::atan2(sine, turn.w)) } else { DVec3::ZERO }
}

/// A share of the short way from one rotation to another, at a steady rate.
pub(crate) fn slerp(from: DQuat, to: DQuat, share: f64) -> DQuat {
    let (axis, angle) = scaled_axis(to * from.conjugate()).normalize_and_length();
    about(axis, angle * share) * from
}
