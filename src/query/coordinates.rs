//! Places given along, beside and above a path.

use super::Window;
use crate::error::{Result, in_world};
use crate::path::Path;
use glam::DVec3;

/// The secant method gains a digit or more each step wherever there is an answer.
const MAX_STEPS: usize = 16;
/// How far, in gaps, the frame that holds a point may be from its nearest point. A `Yaw` frame
/// on an 80° ramp needs six.
const MAX_SHIFT: f64 = 8.0;

/// A place in the frame at a distance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PathCoordinates {
    /// Along the path.
    pub distance: f64,
    /// Along the frame's right.
    pub right: f64,
    /// Along the frame's up.
    pub up: f64,
}

impl Path {
    /// The world point at these coordinates.
    pub fn to_world(&self, coordinates: PathCoordinates) -> Result<DVec3> {
        let PathCoordinates { distance, right, up } = coordinates;
        in_world("coordinates", DVec3::new(right, up, 0.0))?;
        let frame = self.frame(distance)?;
        Ok(frame.position + frame.right * right + frame.up * up)
    }

    /// The coordinates of a world point, from the nearest part of the path or of a window. Past
    /// an open end or outside a corner no frame holds the point, and the nearest one is used.
    pub fn to_coordinates(&self, point: DVec3, window: Option<Window>) -> Result<PathCoordinates> {
        self.check_frames()?;
        let nearest = window
            .map_or_else(|| self.nearest(point), |window| self.nearest_within(point, window))?;
        let at = |shift: f64| {
            let distance = nearest.distance + shift;
            let distance = match self.is_closed() && shift != 0.0 {
                true => self.wrap(distance)?,
                false => distance.clamp(0.0, self.length()),
            };
            let frame = self.frame(distance)?;
            let offset = point - frame.position;
            let coordinates = PathCoordinates {
                distance,
                right: offset.dot(frame.right),
                up: offset.dot(frame.up),
            };
            Result::Ok((coordinates, offset.dot(frame.forward)))
        };
        // Where forward is not the tangent, the frame that holds the point is not at its nearest.
        let (fallback, mut ahead) = at(0.0)?;
        let (mut found, mut shift, mut step) = (fallback, 0.0, ahead);
        for _ in 0..MAX_STEPS {
            if ahead.abs() <= self.resolution() / 2.0 {
                return Ok(found);
            }
            shift += step;
            if !(0.0..=MAX_SHIFT * nearest.gap).contains(&shift.abs()) {
                break;
            }
            let before = ahead;
            (found, ahead) = at(shift)?;
            step *= ahead / (before - ahead);
        }
        Ok(fallback)
    }
}
