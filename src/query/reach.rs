//! The point of a path at a straight-line length from another.

use crate::curve::Bounds;
use crate::curve::bernstein::{dot, roots};
use crate::error::{Result, finite};
use crate::measure::Spot;
use crate::path::Path;
use glam::DVec3;
use std::ops::Range;

const NEAR_SEGMENTS: usize = 2;

impl Path {
    /// The first distance ahead whose point is `length` away in a straight line from the point
    /// at `distance`, or behind if `length` is negative. It wraps on a closed path, and is `None`
    /// if the path ends first or never gets that far away.
    pub fn reach(&self, distance: f64, length: f64) -> Result<Option<f64>> {
        let (distance, geometry) = (self.on_path("distance", distance)?, &*self.geometry);
        if finite("length", length)? == 0.0 {
            return Ok(Some(distance));
        }
        let from = geometry.spot(distance);
        let centre = geometry.shape.point(from.segment, from.t);
        let sphere = Sphere { centre, squared: length * length, ahead: length > 0.0 };
        let (below, above) = (0..from.segment + 1, from.segment..geometry.shape.segment_count());
        let (near, far) = if sphere.ahead { (above, below) } else { (below, above) };
        let found = self.leave(&sphere, near, Some(from));
        if self.is_closed() {
            return Ok(found.or_else(|| self.leave(&sphere, far, None)));
        }
        let end = if sphere.ahead { self.length() } else { 0.0 };
        let reaches_end =
            self.position(end)?.distance(centre) >= length.abs() - geometry.noise.fine;
        Ok(found.or(reaches_end.then_some(end)))
    }

    /// The first distance at which these segments leave the sphere, going on from `start`.
    fn leave(
        &self,
        sphere: &Sphere,
        mut segments: Range<usize>,
        start: Option<Spot>,
    ) -> Option<f64> {
        let geometry = &*self.geometry;
        let reaches_outside = |bounds: Bounds| {
            (sphere.centre - bounds.min).max(bounds.max - sphere.centre).length_squared()
                >= sphere.squared
        };
        let leaves = |segment: usize| {
            let (from, to) = if sphere.ahead { (0.0, 1.0) } else { (1.0, 0.0) };
            let from = start.filter(|start| start.segment == segment).map_or(from, |start| start.t);
            let controls = geometry.shape.cubic(segment).part(from, to).controls(sphere.centre);
            let outside =
                dot::<4, 4, 7>(controls, controls).map(|squared| squared - sphere.squared);
            let t = if outside[0] >= 0.0 { 0.0 } else { *roots(outside).first()? };
            Some(geometry.distance(Spot { segment, t: from + t * (to - from) }))
        };
        // The answer is mostly close by, and the boxes are searched from the top.
        for _ in 0..NEAR_SEGMENTS {
            let next = if sphere.ahead { segments.next() } else { segments.next_back() };
            if let Some(distance) = leaves(next?) {
                return Some(distance);
            }
        }
        segments.clone().next()?;
        geometry.shape.boxes.find(segments, !sphere.ahead, reaches_outside, leaves)
    }
}

struct Sphere {
    centre: DVec3,
    squared: f64,
    ahead: bool,
}
