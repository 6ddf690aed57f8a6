//! Reading a path at one distance.

use super::Path;
use crate::error::{Cause, Error, Result, finite, in_range};
use crate::frame::{Frame, Pose};
use crate::orient::Rotations;
use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::{DQuat, DVec3};

/// A distance this far outside the path, as a share of its length, is the end after rounding.
/// A trip through `float` costs 6e-8.
pub(super) const END_SLACK: f64 = 1e-6;

impl Path {
    /// The point at a distance.
    #[inline(always)]
    pub fn position(&self, distance: f64) -> Result<DVec3> {
        Ok(self.geometry.position(self.on_path("distance", distance)?))
    }

    /// The unit direction of travel, whatever the orientation. On a corner it is the outgoing one.
    #[inline(always)]
    pub fn forward(&self, distance: f64) -> Result<DVec3> {
        Ok(self.geometry.forward(self.on_path("distance", distance)?))
    }

    /// Towards the centre of the turn, with a length of one over its radius. Zero at a cusp.
    #[inline(always)]
    pub fn curvature(&self, distance: f64) -> Result<DVec3> {
        Ok(self.geometry.curvature(self.on_path("distance", distance)?))
    }

    /// The position and quaternion at a distance.
    #[inline(always)]
    pub fn pose(&self, distance: f64) -> Result<Pose> {
        let (rotations, distance) = (self.rotations()?, self.on_path("distance", distance)?);
        Ok(dispatch!(self.geometry.level, simd => {
            let [position, rotation] = self.pose_lanes(simd, rotations, distance);
            to_pose(position, rotation * to_unit(rotation.to_array()))
        }))
    }

    /// The position with its forward, up and right at a distance.
    #[inline(always)]
    pub fn frame(&self, distance: f64) -> Result<Frame> {
        let (rotations, distance) = (self.rotations()?, self.on_path("distance", distance)?);
        Ok(dispatch!(self.geometry.level, simd => {
            let [position, rotation] = self.pose_lanes(simd, rotations, distance);
            self.axes.frame(to_pose(position, rotation))
        }))
    }

    /// The pose, with its quaternion only near unit length.
    #[inline(always)]
    pub(crate) fn unscaled_pose(&self, rotations: &Rotations, distance: f64) -> Pose {
        dispatch!(self.geometry.level, simd => {
            let [position, rotation] = self.pose_lanes(simd, rotations, distance);
            to_pose(position, rotation)
        })
    }

    #[inline(always)]
    pub(super) fn pose_lanes<S: Simd>(
        &self,
        simd: S,
        rotations: &Rotations,
        distance: f64,
    ) -> [f64x4<S>; 2] {
        let place = self.geometry.spans.locate(distance);
        [self.geometry.point(simd, place), rotations.unscaled(simd, place.span, place.share)]
    }

    /// The Bézier parameter at a distance. It counts knots: 2.5 is t = 0.5 after knot 2.
    #[inline(always)]
    pub fn parameter(&self, distance: f64) -> Result<f64> {
        Ok(self.geometry.parameter(self.geometry.spot(self.on_path("distance", distance)?)))
    }

    /// The distance at a Bézier parameter.
    pub fn distance_at_parameter(&self, parameter: f64) -> Result<f64> {
        let parameter = self.on_knots("parameter", parameter)?;
        Ok(self.geometry.distance(self.geometry.spot_at_parameter(parameter)))
    }

    /// The curve's own point at a Bézier parameter.
    pub fn position_at_parameter(&self, parameter: f64) -> Result<DVec3> {
        let spot = self.geometry.spot_at_parameter(self.on_knots("parameter", parameter)?);
        Ok(self.geometry.shape.cubic(spot.segment).point(spot.t))
    }

    /// The distance of a knot. On a closed path, `knot_count` is the return to the first.
    pub fn knot_distance(&self, knot: usize) -> Result<f64> {
        in_range("knot", knot as f64, 0.0, self.geometry.shape.intervals() as f64)?;
        Ok(self.geometry.knot_distance(knot))
    }

    /// Any distance, brought into 0..length by whole laps.
    #[inline]
    pub fn wrap(&self, distance: f64) -> Result<f64> {
        // A tiny negative distance rounds up to a whole lap.
        let wrapped = finite("distance", distance)?.rem_euclid(self.length());
        Ok(if wrapped < self.length() { wrapped + 0.0 } else { 0.0 })
    }

    /// The shortest signed way from one distance to another, across the seam if that is shorter.
    pub fn shortest_way(&self, from: f64, to: f64) -> Result<f64> {
        let way = -self.on_path("from", from)? + self.on_path("to", to)?;
        let crosses_seam = self.is_closed() && way.abs() > self.length() / 2.0;
        Ok(if crosses_seam { way - self.length().copysign(way) } else { way })
    }

    /// Passes a distance on the path, and takes one just outside for the end.
    #[inline(always)]
    pub(crate) fn on_path(&self, name: &'static str, distance: f64) -> Result<f64> {
        up_to(name, distance, self.length())
    }

    pub(super) fn on_knots(&self, name: &'static str, parameter: f64) -> Result<f64> {
        up_to(name, parameter, self.geometry.shape.intervals() as f64)
    }

    #[inline(always)]
    pub(crate) fn rotations(&self) -> Result<&Rotations> {
        self.rotations.as_deref().ok_or_else(|| Error::new("path", Cause::NoFrames))
    }
}

#[inline(always)]
pub(crate) fn up_to(name: &'static str, value: f64, end: f64) -> Result<f64> {
    // As unsigned integers, negative numbers and NaN are above every finite end.
    if value.to_bits() <= end.to_bits() { Ok(value) } else { outside(name, value, end) }
}

#[cold]
fn outside(name: &'static str, value: f64, end: f64) -> Result<f64> {
    let rounded = value >= -END_SLACK * end && value <= end + END_SLACK * end;
    if rounded { Ok(if value > 0.0 { end } else { 0.0 }) } else { in_range(name, value, 0.0, end) }
}

/// What a quaternion is scaled by to make it a unit.
#[inline(always)]
pub(super) fn to_unit([x, y, z, w]: [f64; 4]) -> f64 {
    ((x * x + z * z) + (y * y + w * w)).sqrt().recip()
}

#[inline(always)]
pub(crate) fn to_pose<S: Simd>(position: f64x4<S>, rotation: f64x4<S>) -> Pose {
    Pose {
        position: DVec3::from_slice(&position.to_array()),
        rotation: DQuat::from_array(rotation.to_array()),
    }
}
