//! Camera rotations whose angular velocity does not jump at the knots.

use crate::error::{MAX_COORDINATE, Result, in_range, in_world, unit_vector};
use crate::frame::{Pose, across};
use crate::path::Path;
use glam::{DVec3, FloatExt};

/// sin² 60° and sin² 80°: between these pitches a chord camera lets go of the horizon.
const HORIZON_FADE: (f64, f64) = (0.75, 0.97);

impl Path {
    /// The pose at a distance that faces `target`, with up as near as it can be to `up`, or to
    /// world up. On the target itself it faces along the path.
    pub fn look_at(&self, distance: f64, target: DVec3, up: Option<DVec3>) -> Result<Pose> {
        let up = up.map_or(Ok(self.axes().rest().up), |up| unit_vector("up", up))?;
        let base = self.camera_base(distance)?;
        Ok(self.aim(base, in_world("target", target)? - base.position, up))
    }

    /// The pose at a distance that faces along the chord from the point `behind` to the point
    /// `ahead`. It keeps the horizon level where the path does, and banks and loops with it.
    pub fn look_along(&self, distance: f64, behind: f64, ahead: f64) -> Result<Pose> {
        let base = self.camera_base(distance)?;
        let from = self.extended(distance - in_range("behind", behind, 0.0, MAX_COORDINATE)?)?;
        let to = self.extended(distance + in_range("ahead", ahead, 0.0, MAX_COORDINATE)?)?;
        // Taking the pitch out of the frame's up leaves world up exactly, wherever the path is
        // level. The frame's own up would bring the jumps at the knots back as roll.
        let (frame, world_up) = (self.axes().frame(base), self.axes().rest().up);
        let (sine, (start, end)) = (frame.forward.dot(world_up), HORIZON_FADE);
        let hold = (sine * sine).remap(start, end, 1.0, 0.0).clamp(0.0, 1.0);
        let lean = sine * frame.up.dot(world_up) / (1.0 - (sine * sine).min(end));
        Ok(self.aim(
            base,
            to - from,
            frame.up + frame.forward * lean * hold * hold * (3.0 - 2.0 * hold),
        ))
    }

    /// The path's pose, or an upright one if it has none.
    fn camera_base(&self, distance: f64) -> Result<Pose> {
        if self.has_frames() {
            return self.pose(distance);
        }
        let rotation = self.axes().facing(self.forward(distance)?, self.axes().rest().up);
        Ok(Pose { position: self.position(distance)?, rotation })
    }

    /// The point at any distance: wrapped, or straight on past an open end.
    fn extended(&self, distance: f64) -> Result<DVec3> {
        let on_path = distance.clamp(0.0, self.length());
        match () {
            _ if on_path == distance => self.position(distance),
            _ if self.is_closed() => self.position(self.wrap(distance)?),
            _ => Ok(self.position(on_path)? + self.forward(on_path)? * (distance - on_path)),
        }
    }

    fn aim(&self, base: Pose, sight: DVec3, up: DVec3) -> Pose {
        let (axes, travel) = (self.axes(), self.axes().frame(base).forward);
        let sight = if axes.is_planar() { sight.with_z(0.0) } else { sight };
        let forward =
            if sight.length() > self.geometry.resolution() { sight.normalize() } else { travel };
        let up = match axes.is_planar() {
            true => axes.rest().right.cross(forward),
            // Looking straight along up, the top of the view points back down the path.
            false => across(up, forward).unwrap_or(travel * -forward.dot(up).signum()),
        };
        let rotation = axes.facing(forward, up);
        Pose { rotation: rotation * rotation.dot(base.rotation).signum(), ..base }
    }
}
