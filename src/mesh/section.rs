//! The plane that a profile lies in at one distance.

use crate::frame::{Axes, Pose};
use crate::measure::Geometry;
use crate::orient::Rotations;
use crate::track::Ramp;
use fearless_simd::prelude::*;
use glam::{DQuat, DVec2, DVec3};

/// A mitre is at most one over this as wide as the profile.
const SHARPEST_MITRE: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Section {
    pub distance: f64,
    pub position: DVec3,
    /// Where a unit of the profile's right and of its up lead: scaled, and slanted in a mitre.
    pub reach: [DVec3; 2],
    /// The unit right, up and forward, which normals are made of.
    pub axes: [DVec3; 3],
    pub scale: DVec2,
    /// How fast the scale grows with distance.
    pub taper: DVec2,
}

/// Part of one span, along which the sections change smoothly.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub span: usize,
    pub from: f64,
    pub to: f64,
    pub scales: [Ramp; 2],
}

/// What a profile is swept along.
#[derive(Clone, Copy)]
pub(super) struct Curve<'a> {
    pub geometry: &'a Geometry,
    pub rotations: &'a Rotations,
    pub axes: Axes,
}

impl Stretch {
    #[inline(always)]
    pub fn section<S: Simd>(
        &self,
        simd: S,
        Curve { geometry, rotations, axes }: Curve,
        distance: f64,
    ) -> Section {
        let place = geometry.spans.locate_in(self.span, distance);
        let position = DVec3::from_slice(&geometry.point(simd, place).to_array());
        let rotation = DQuat::from_array(rotations.unscaled(simd, self.span, place.u).to_array());
        let frame = axes.frame(Pose { position, rotation });
        let ([right, up], [width, height]) = (axes.across(&frame), &self.scales);
        let scale = DVec2::new(width.value(distance), height.value(distance));
        let taper = DVec2::new(width.slope(distance), height.slope(distance));
        Section {
            distance,
            position,
            reach: [right * scale.x, up * scale.y],
            axes: [right, up, frame.forward],
            scale,
            taper,
        }
    }
}

impl Section {
    #[inline(always)]
    pub fn point(&self, point: DVec2) -> DVec3 {
        self.position + (self.reach[0] * point.x + self.reach[1] * point.y)
    }

    /// The surface's normal where the profile has this point and normal.
    #[inline(always)]
    pub fn normal(&self, point: DVec2, normal: DVec2) -> DVec3 {
        let [right, up, forward] = self.axes;
        if self.scale == DVec2::ONE && self.taper == DVec2::ZERO {
            return right * normal.x + up * normal.y;
        }
        let scaled = (normal * DVec2::new(self.scale.y, self.scale.x)).normalize_or(normal);
        (right * scaled.x + up * scaled.y - forward * scaled.dot(point * self.taper)).normalize()
    }

    /// How far apart two sections put the points of a profile that reaches this far.
    #[inline(always)]
    pub fn gap(&self, other: &Self, size: DVec2) -> f64 {
        self.reach[0].distance(other.reach[0]) * size.x
            + self.reach[1].distance(other.reach[1]) * size.y
    }

    /// The two sides of a corner, each slid along its own forward onto the plane between them.
    pub fn mitred(sides: [Self; 2]) -> [Self; 2] {
        let normal = (sides[0].axes[2] + sides[1].axes[2]).normalize_or_zero();
        sides.map(|side| {
            let (forward, cosine) = (side.axes[2], side.axes[2].dot(normal).max(SHARPEST_MITRE));
            Self {
                reach: side.reach.map(|reach| reach - forward * (reach.dot(normal) / cosine)),
                ..side
            }
        })
    }

    /// One section in place of two that all but coincide.
    pub fn merged(&self, other: &Self) -> Self {
        let axes = [0, 1, 2]
            .map(|axis| (self.axes[axis] + other.axes[axis]).normalize_or(other.axes[axis]));
        let up = axes[1].reject_from_normalized(axes[0]).normalize_or(axes[1]);
        Self {
            reach: [0, 1].map(|axis| self.reach[axis].midpoint(other.reach[axis])),
            axes: [axes[0], up, axes[2]],
            ..*other
        }
    }
}
