//! What can be read at a distance. Single calls and batches share these, and so have the same bits.

use super::leg::Leg;
use crate::frame::{Axes, Frame, Pose};
use crate::measure::Location;
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec3};
use std::ops::{Add, Mul};

pub(crate) trait Reading: Copy {
    type Answer: Copy + Default;
    /// Whether it reads the frames. One answer is then enough work to choose wider vectors for.
    const IS_FRAMED: bool = false;

    /// The answer on a whole curve at a distance, which is at `place`.
    fn at<S: Simd>(self, simd: S, leg: &Leg, place: Location, distance: f64) -> Self::Answer;

    /// The answer on a route's leg at a local distance.
    #[inline(always)]
    fn on_route<S: Simd>(self, simd: S, leg: &Leg, place: Location, local: f64) -> Self::Answer {
        self.at(simd, leg, place, local)
    }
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
pub(crate) struct Poses;
#[derive(Clone, Copy)]
pub(crate) struct Frames(pub Axes);

impl Reading for Positions {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, leg: &Leg, place: Location, _: f64) -> DVec3 {
        DVec3::from_slice(&leg.geometry.point(simd, place).to_array())
    }
}

impl Reading for Forwards {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, leg: &Leg, place: Location, distance: f64) -> DVec3 {
        leg.geometry.forward_at(place, distance)
    }
}

impl Reading for Curvatures {
    type Answer = DVec3;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, leg: &Leg, place: Location, distance: f64) -> DVec3 {
        leg.geometry.curvature_at(place, distance)
    }
}

impl Reading for Parameters {
    type Answer = f64;

    #[inline(always)]
    fn at<S: Simd>(self, _: S, leg: &Leg, place: Location, _: f64) -> f64 {
        leg.geometry.parameter(leg.geometry.spot_at(place))
    }

    fn on_route<S: Simd>(self, _: S, leg: &Leg, place: Location, _: f64) -> f64 {
        let within = match leg.to > leg.from.next_up() {
            true => leg.portion().parameter(leg.geometry.spot_at(place)),
            false => 0.0,
        };
        f64::from(leg.first_knot) + within
    }
}

impl Reading for Poses {
    type Answer = Pose;
    const IS_FRAMED: bool = true;

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, leg: &Leg, place: Location, _: f64) -> Pose {
        to_pose(leg.geometry.point(simd, place), unit(unscaled(simd, leg, place)))
    }

    #[inline(always)]
    fn on_route<S: Simd>(self, simd: S, leg: &Leg, place: Location, _: f64) -> Pose {
        to_pose(leg.geometry.point(simd, place), signed_unit(simd, leg, place))
    }
}

impl Reading for Frames {
    type Answer = Frame;
    const IS_FRAMED: bool = true;

    #[inline(always)]
    fn at<S: Simd>(self, simd: S, leg: &Leg, place: Location, _: f64) -> Frame {
        self.0.frame(to_pose(leg.geometry.point(simd, place), unscaled(simd, leg, place)))
    }
}

/// The quaternion from a leg's table, which is only near unit length. With no frames it is the identity.
#[inline(always)]
pub(super) fn unscaled<S: Simd>(simd: S, leg: &Leg, place: Location) -> f64x4<S> {
    match &leg.rotations {
        Some(rotations) => rotations.unscaled(simd, place.span, place.u),
        None => f64x4::load_array(simd, DQuat::IDENTITY.to_array()),
    }
}

/// The unit quaternion, with the leg's sign.
#[inline(always)]
pub(super) fn signed_unit<S: Simd>(simd: S, leg: &Leg, place: Location) -> f64x4<S> {
    unit(unscaled(simd, leg, place)) * f64::from(leg.sign)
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
