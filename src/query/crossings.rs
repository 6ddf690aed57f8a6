//! Where a path passes through a plane.

use crate::curve::Bounds;
use crate::curve::bernstein::roots;
use crate::error::{Result, in_world, unit_vector};
use crate::measure::Spot;
use crate::path::Path;
use glam::DVec3;

/// An end on the plane crosses it unless the path there is within this angle of lying in it.
const GRAZING: f64 = 1e-3;

/// A plane through a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// Any point of it.
    pub point: DVec3,
    /// Towards its front, of any length but zero.
    pub normal: DVec3,
}

/// A place where a path passes through a plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    /// How far along the path it is.
    pub distance: f64,
    /// Where it is.
    pub position: DVec3,
    /// 1 where the path goes the way of the normal, and -1 where it goes against it.
    pub direction: f64,
}

impl Path {
    /// Gives `visit` every crossing, in order of distance. An end that lies on the plane is one;
    /// a touch between the ends is not.
    pub fn crossings(&self, plane: Plane, visit: impl FnMut(Crossing)) -> Result<()> {
        self.crossings_within(plane, f64::INFINITY, visit)
    }

    /// The same, but free to skip crossings further than `reach` from the plane's point.
    pub(crate) fn crossings_within(
        &self,
        plane: Plane,
        reach: f64,
        mut visit: impl FnMut(Crossing),
    ) -> Result<()> {
        let point = in_world("plane.point", plane.point)?;
        let plane = Plane { point, normal: unit_vector("plane.normal", plane.normal)? };
        let (geometry, length) = (&*self.geometry, self.length());
        let start = self.end_crossing(plane, 0.0);
        let end = if self.is_closed() { start } else { self.end_crossing(plane, length) };
        let (after, before) =
            (start.map_or(-1.0, |start| start.1), end.map_or(f64::INFINITY, |end| length - end.1));

        start.into_iter().for_each(|start| visit(start.0));
        let rounding = 8.0
            * f64::EPSILON
            * geometry.bounds.max.max(-geometry.bounds.min).max(point.abs()).max_element();
        let wanted = |bounds: Bounds| {
            let (low, high) = (bounds.min - point, bounds.max - point);
            let (a, b) = (low * plane.normal, high * plane.normal);
            let straddles = a.min(b).element_sum() <= 4.0 * rounding
                && a.max(b).element_sum() >= -4.0 * rounding;
            straddles && low.max(-high).max(DVec3::ZERO).length_squared() <= reach * reach
        };
        // Each crossing waits for the next: two at one place are a touch.
        let mut waiting: Option<Crossing> = None;
        geometry.boxes.find(0..geometry.segments.len(), false, wanted, |segment| {
            let cubic = &geometry.segments[segment].cubic;
            // A path that lies in the plane does not cross it with each rounding error.
            let heights = cubic.controls(point).map(|control| control.dot(plane.normal));
            for root in
                roots(heights.map(|height| if height.abs() <= rounding { 0.0 } else { height }))
            {
                let distance = geometry.distance(Spot { segment, t: root.t });
                let direction = if root.rising { 1.0 } else { -1.0 };
                let touch =
                    waiting.take_if(|last| distance - last.distance <= geometry.resolution());
                if touch.is_none() && distance > after && distance < before {
                    let crossing = Crossing { distance, position: cubic.point(root.t), direction };
                    waiting.replace(crossing).into_iter().for_each(&mut visit);
                }
            }
            None::<()>
        });
        waiting
            .into_iter()
            .chain(end.filter(|_| !self.is_closed()).map(|end| end.0))
            .for_each(visit);
        Ok(())
    }

    /// The crossing at an end that lies on the plane, and how far along the path it stays there.
    fn end_crossing(&self, plane: Plane, distance: f64) -> Option<(Crossing, f64)> {
        let (position, on_plane) =
            (self.geometry.spans.at(distance).truncate(), self.geometry.noise);
        if (position - plane.point).dot(plane.normal).abs() > on_plane {
            return None;
        }
        let slope = self.geometry.forward(distance).dot(plane.normal);
        let crossing = Crossing { distance, position, direction: slope.signum() };
        (slope.abs() > GRAZING).then(|| (crossing, 2.0 * on_plane / slope.abs()))
    }
}
