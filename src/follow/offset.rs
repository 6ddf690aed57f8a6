//! The pose beside a path, which goes round sharp corners without a jump.
//!
//! Near a corner, the jump in the frame is spread evenly over a window of distance, which is a
//! moving average. However many corners the window holds, right changes by at most 2 across it.
//! That is what bounds the pose's speed.

use crate::error::Result;
use crate::frame::{Axes, Pose};
use crate::path::{Corner, Path};
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::{DQuat, DVec3, DVec4};

/// The window goes this many offsets each way. With less, a follower on the inside of a right angle
/// would all but stop.
const WINDOW: f64 = 2.0;
/// An averaged right is made a unit again unless it is shorter than this, as in a hairpin, where
/// that would swing it round too fast.
const LEAST_RIGHT: f64 = 0.5;

/// The pose `offset` to the right of a distance.
#[inline]
pub(super) fn offset_pose(path: &Path, distance: f64, offset: f64) -> Result<Pose> {
    let pose = path.pose(distance)?;
    if offset == 0.0 {
        return Ok(pose);
    }
    let right = Right::of(path.axes()).under(pose.rotation);
    let sharp = Pose { position: pose.position + right * offset, ..pose };
    Ok(rounded(path, distance, offset, offset.abs())?.unwrap_or(sharp))
}

/// Whether [`rounded`] has anything to do.
#[inline(always)]
pub(super) fn is_near_a_corner(path: &Path, distance: f64, reach: f64) -> bool {
    let half = half_window(path, reach);
    path.may_have_corners() && path.corners(distance - half, distance + half).next().is_some()
}

#[inline(always)]
fn half_window(path: &Path, reach: f64) -> f64 {
    if path.is_closed() { (WINDOW * reach).min(0.5 * path.length()) } else { WINDOW * reach }
}

/// The pose `offset` to the right of a distance, with corners rounded enough for any offset up to
/// `reach`. None if no corner is near.
#[inline]
pub(crate) fn rounded(path: &Path, distance: f64, offset: f64, reach: f64) -> Result<Option<Pose>> {
    if !is_near_a_corner(path, distance, reach) {
        return Ok(None);
    }
    let (half, side) = (half_window(path, reach), Right::of(path.axes()));
    let Pose { position, rotation: own } = path.pose(distance)?;
    let (mut rotation, mut right) = (DVec4::from(own), side.under(own));
    // What the average has made of each turn, less what the frame here has.
    for (from, to, made) in [(distance - half, distance, 1.0), (distance, distance + half, 0.0)] {
        for Corner { distance: corner, before, after } in path.corners(from, to) {
            let share = (distance - corner + half) / (2.0 * half) - made;
            rotation += DVec4::from(after - before) * share;
            right += (side.under(after) - side.under(before)) * share;
        }
    }
    let beside = right * (offset / right.length().max(LEAST_RIGHT));
    Ok(Some(Pose {
        position: position + beside + short_cut(path, distance, half, offset / reach),
        rotation: DQuat::from_vec4(rotation.normalize_or(own.into())),
    }))
}

/// The shift that takes a follower across the inside of the corner on each side of it, where it
/// would otherwise go past the turn and have to come back. `side` is from -1 to 1, rightwards.
///
/// Each is a parabola that ends by the next corner, so the shifted path is no quicker than the path.
fn short_cut(path: &Path, distance: f64, half: f64, side: f64) -> DVec3 {
    let mut behind = path.corners(distance - 2.0 * half, distance).rev();
    let mut ahead = path.corners(distance, distance + 2.0 * half);
    let (last, next) = (behind.next(), ahead.next());
    let (forward, right) = (path.axes().rest().forward, Right::of(path.axes()));
    let across = |corner: Corner, neighbours: [Option<Corner>; 2]| {
        let gaps = neighbours.into_iter().flatten().map(|it| (it.distance - corner.distance).abs());
        let half = gaps.fold(half, f64::min);
        let depth = half - (distance - corner.distance).abs();
        let turn = corner.after * forward - corner.before * forward;
        let rightwards =
            (right.under(corner.before) + right.under(corner.after)).normalize_or_zero();
        let inside = (turn.normalize_or_zero().dot(rightwards) * side).max(0.0);
        if depth > 0.0 { turn * (inside * depth * depth / (4.0 * half)) } else { DVec3::ZERO }
    };
    last.map_or(DVec3::ZERO, |last| across(last, [behind.next(), next]))
        + next.map_or(DVec3::ZERO, |next| across(next, [last, ahead.next()]))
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

    fn under(self, rotation: DQuat) -> DVec3 {
        dispatch!(Level::baseline(), simd => {
            let rotation = f64x4::load_array(simd, rotation.to_array());
            DVec3::from_slice(&self.shift(simd, rotation, 1.0).to_array())
        })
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
