//! What can be read at a distance. Single calls and batches share these, and so have the same bits.

use super::Path;
use crate::frame::{Frame, Pose};
use crate::measure::Place;
use crate::orient::Rotations;
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec3};
use std::ops::{Add, Mul};

pub(crate) trait Reading: Copy {
    type Answer: Copy + Default;
    /// Whether one answer is enough work to be worth choosing wider vectors for.
    const IS_WIDE: bool = false;

    /// The frames that it reads, if any.
    fn rotations(&self) -> Option<&Rotations> {
        None
    }

    /// The answer at a distance, which is at `place`.
    fn at<S: Simd>(self, simd: S, path: &Path, place: Place, distance: f64) -> Self::Answer;
}

#[derive(Clone, Copy)]
pub(crate) struct Positions;
#[derive(Clone, Copy)]
pub(crate) struct Forwards;
#[derive(Clone, Copy)]
pub(crate) struct Curvatures;
#[derive(Clone, Copy)]
pub(crate) struct Parameters;
#[derive(Clone, Copy)]
pub(crate) struct Poses<'a>(pub &'a Rotations);
#[derive(Clone, Copy)]
pub(crate) struct Frames<'a>(pub &'a Rotations);

impl Reading for Positions {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, path: &Path, place: Place, _: f64) -> DVec3 {
        DVec3::from_slice(&path.geometry.point(simd, place).to_array())
    }
}

impl Reading for Forwards {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, path: &Path, place: Place, distance: f64) -> DVec3 {
        path.geometry.forward_at(place, distance)
    }
}

impl Reading for Curvatures {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, path: &Path, place: Place, distance: f64) -> DVec3 {
        path.geometry.curvature_at(place, distance)
    }
}

impl Reading for Parameters {
    type Answer = f64;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, path: &Path, place: Place, _: f64) -> f64 {
        path.geometry.parameter(path.geometry.spot_at(place))
    }
}

impl Reading for Poses<'_> {
    type Answer = Pose;
    const IS_WIDE: bool = true;

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, path: &Path, place: Place, _: f64) -> Pose {
        let rotation = self.0.unscaled(simd, place.span, place.u);
        to_pose(path.geometry.point(simd, place), unit(rotation))
    }
}

impl Reading for Frames<'_> {
    type Answer = Frame;
    const IS_WIDE: bool = true;

    fn rotations(&self) -> Option<&Rotations> {
        Some(self.0)
    }

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, path: &Path, place: Place, _: f64) -> Frame {
        let rotation = self.0.unscaled(simd, place.span, place.u);
        path.axes.frame(to_pose(path.geometry.point(simd, place), rotation))
    }
}

/// What a quaternion from the table is scaled by to make it a unit. Its squared length n is within
/// 1e-4 of 1, so three terms of the series for 1/√n leave less than 1e-12.
#[inline(always)]
fn to_unit<T>(squared: T) -> T
where
    T: Copy + Add<f64, Output = T> + Add<Output = T> + Mul<f64, Output = T> + Mul<Output = T>,
{
    (squared * -1.25 + 1.875) + (squared * 0.375) * squared
}

#[inline(always)]
pub(super) fn unit<S: Simd>(rotation: f64x4<S>) -> f64x4<S> {
    let (simd, squares) = (rotation.token(), rotation * rotation);
    let [x, y, z, w] = squares.to_array();
    let pairs = squares + f64x4::load_array(simd, [z, w, x, y]);
    let [x, y, z, w] = pairs.to_array();
    rotation * to_unit(pairs + f64x4::load_array(simd, [y, x, w, z]))
}

/// What [`unit`] scales by, in a form that a loop can work out for several at a time.
#[inline(always)]
pub(super) fn unit_scale([x, y, z, w]: [f64; 4]) -> f64 {
    to_unit((x * x + z * z) + (y * y + w * w))
}

#[inline(always)]
pub(crate) fn to_pose<S: Simd>(position: f64x4<S>, rotation: f64x4<S>) -> Pose {
    Pose {
        position: DVec3::from_slice(&position.to_array()),
        rotation: DQuat::from_array(rotation.to_array()),
    }
}
