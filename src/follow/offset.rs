//! The pose beside a path.

use crate::error::Result;
use crate::frame::{Axes, Pose};
use crate::path::Path;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::{DQuat, DVec3};

/// The pose `offset` to the right of a distance.
pub(crate) fn offset_pose(path: &Path, distance: f64, offset: f64) -> Result<Pose> {
    let pose = path.pose(distance)?;
    if offset == 0.0 {
        return Ok(pose);
    }
    let right = Right::of(path.axes());
    Ok(Pose { position: pose.position + right.under(pose.rotation) * offset, ..pose })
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
