//! The pose beside a path, which goes round sharp corners without a jump.
//!
//! Near a corner, the jump in the frame is spread evenly over a window of distance, which is a
//! moving average. However many corners the window holds, right changes by at most 2 across it.
//! That is what bounds the pose's speed.

use crate::error::Result;
use crate::frame::{Axes, Pose};
use crate::path::{Corner, Path};
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec3, DVec4};

/// The window goes this many offsets each way. With less, a follower on the inside of a right angle
/// would all but stop.
const WINDOW: f64 = 2.0;
/// An averaged right is made a unit again unless it is shorter than this, as in a hairpin, where
/// that would swing it round too fast.
const LEAST_RIGHT: f64 = 0.5;
/// Within about this angle of straight on or straight back, rounding would choose the inside.
const LEAST_TURN: f64 = 1e-4;

#[cfg(feature = "search")]
impl super::Follower {
    /// How far before and after a corner its pose is rounded.
    pub(crate) fn rounding_reach(&self) -> f64 {
        WINDOW * self.offset.abs()
    }
}

/// The pose `offset` to the right of a distance.
#[inline(always)]
pub(super) fn offset_pose(path: &Path, distance: f64, offset: f64) -> Result<Pose> {
    if let Some(pose) = rounded(path, distance, offset, offset.abs())? {
        return Ok(pose);
    }
    let mut pose = path.pose(distance)?;
    if offset != 0.0 {
        pose.position += Right::of(path.axes()).under(pose.rotation) * offset;
    }
    Ok(pose)
}

/// False if [`rounded`] has nothing to do. It is quick, and errs towards true.
#[inline(always)]
pub(super) fn is_near_a_corner(path: &Path, distance: f64, reach: f64) -> bool {
    path.may_have_corners_between(distance - WINDOW * reach, distance + WINDOW * reach)
}

/// The pose `offset` to the right of a distance, with corners rounded enough for any offset up to
/// `reach`. None if no corner is near.
#[inline(always)]
pub(crate) fn rounded(path: &Path, distance: f64, offset: f64, reach: f64) -> Result<Option<Pose>> {
    match is_near_a_corner(path, distance, reach) {
        true => Ok(round_off(path, distance, path.pose(distance)?, offset, reach)),
        false => Ok(None),
    }
}

/// The same, given the path's own pose there.
#[inline(never)]
pub(super) fn round_off(
    path: &Path,
    distance: f64,
    own: Pose,
    offset: f64,
    reach: f64,
) -> Option<Pose> {
    let half =
        if path.is_closed() { (WINDOW * reach).min(0.5 * path.length()) } else { WINDOW * reach };
    let side = Right::of(path.axes());
    let (mut rotation, mut right) = (DVec4::from(own.rotation), side.under(own.rotation));
    let mut nearest = [None; 2];
    path.each_corner(distance - half, distance + half, |corner| {
        // What the average has made of this turn, less what the frame here has.
        let is_passed = corner.distance <= distance;
        let share =
            (distance - corner.distance + half) / (2.0 * half) - f64::from(u8::from(is_passed));
        rotation += DVec4::from(corner.after - corner.before) * share;
        right += (side.under(corner.after) - side.under(corner.before)) * share;
        if is_passed {
            nearest[0] = Some(corner);
        } else {
            nearest[1].get_or_insert(corner);
        }
    });
    let cuts = nearest
        .iter()
        .flatten()
        .map(|corner| short_cut(path, corner, distance, half, offset / reach));
    let cut = cuts.reduce(|one, other| one + other)?;
    Some(Pose {
        position: own.position + right * (offset / right.length().max(LEAST_RIGHT)) + cut,
        rotation: DQuat::from_vec4(rotation.normalize_or(own.rotation.into())),
    })
}

/// The shift that takes a follower across the inside of a corner, where it would otherwise go past
/// the turn and have to come back. `side` is from -1 to 1, rightwards.
///
/// It is a parabola that ends by the next corner, so the shifted path is no quicker than the path.
#[inline]
fn short_cut(path: &Path, corner: &Corner, distance: f64, mut half: f64, side: f64) -> DVec3 {
    let (forward, right) = (path.axes().rest().forward, Right::of(path.axes()));
    let turn = corner.after * forward - corner.before * forward;
    let rightwards = right.under(corner.before) + right.under(corner.after);
    let inwards = turn.dot(rightwards) * side;
    if inwards <= 0.0 {
        return DVec3::ZERO;
    }
    let inside = inwards / (turn.length() * rightwards.length()).max(LEAST_TURN);
    path.each_corner(corner.distance - half, corner.distance + half, |other| {
        if other.distance != corner.distance {
            half = half.min((other.distance - corner.distance).abs());
        }
    });
    let depth = (half - (distance - corner.distance).abs()).max(0.0);
    turn * (inside * depth * depth / (4.0 * half))
}

/// Right of travel at rest, which is X or Y or the opposite. In 2D it lies in the plane, where the
/// frame's right does not.
#[derive(Clone, Copy)]
pub(super) struct Right {
    is_x: bool,
    sign: f64,
}

impl Right {
    pub fn of(axes: Axes) -> Self {
        let right = if axes.is_planar() { -axes.rest().up } else { axes.rest().right };
        Self { is_x: right.y == 0.0, sign: right.x + right.y }
    }

    /// `offset` times where a unit quaternion takes it.
    #[inline(always)]
    pub fn shift<S: Simd>(self, simd: S, rotation: f64x4<S>, offset: f64) -> f64x4<S> {
        let axis = if self.is_x { turned_x(simd, rotation) } else { turned_y(simd, rotation) };
        axis * (offset * self.sign)
    }

    /// Where a unit quaternion takes it, with the bits of [`Self::shift`].
    #[inline(always)]
    fn under(self, rotation: DQuat) -> DVec3 {
        let [x, y, z, w] = rotation.to_array();
        let (x2, y2, z2) = (2.0 * x, 2.0 * y, 2.0 * z);
        self.sign
            * match self.is_x {
                true => DVec3::new(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
                false => DVec3::new(y * x2 - w * z2, 1.0 - (x * x2 + z * z2), w * x2 + y * z2),
            }
    }
}

/// Where a unit quaternion takes +X: (1 - 2(yy + zz), 2(xy + wz), 2(xz - wy)).
#[inline(always)]
pub(super) fn turned_x<S: Simd>(simd: S, rotation: f64x4<S>) -> f64x4<S> {
    let (lanes, [x, y, z, w]) = (
        #[inline(always)]
        |lanes| f64x4::load_array(simd, lanes),
        rotation.to_array(),
    );
    let by_y = lanes([y, x, w, z]) * (lanes([-2.0, 2.0, -2.0, 0.0]) * y);
    let by_z = lanes([z, w, x, y]) * (lanes([-2.0, 2.0, 2.0, 0.0]) * z);
    lanes([1.0, 0.0, 0.0, 0.0]) + (by_y + by_z)
}

/// Where it takes +Y: (2(xy - wz), 1 - 2(xx + zz), 2(yz + wx)).
#[inline(always)]
fn turned_y<S: Simd>(simd: S, rotation: f64x4<S>) -> f64x4<S> {
    let (lanes, [x, y, z, w]) = (
        #[inline(always)]
        |lanes| f64x4::load_array(simd, lanes),
        rotation.to_array(),
    );
    let by_x = lanes([y, x, w, z]) * (lanes([2.0, -2.0, 2.0, 0.0]) * x);
    let by_z = lanes([w, z, y, x]) * (lanes([-2.0, -2.0, 2.0, 0.0]) * z);
    lanes([0.0, 1.0, 0.0, 0.0]) + (by_x + by_z)
}
