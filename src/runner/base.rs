//! A runner's base at any distance, and the distance whose base is abreast of a point.

use super::lane::LaneSwitch;
use super::world::is_zero;
use crate::error::Result;
use crate::frame::{Axes, Pose};
use crate::path::Path;
use glam::{DQuat, DVec3};

/// A point this near to a base's normal plane is abreast of it.
pub(super) const ABREAST: f64 = 1e-9;
/// Secant steps in the search for a distance. What they leave goes into the base's shift.
const MOST_STEPS: u32 = 5;
/// A point beside a bend moves between these times as far as its base, unless it is near the
/// bend's centre, where no distance is better than another.
const STRETCH: [f64; 2] = [0.2, 5.0];
/// A path that turns by this many radians more than twice its curvature explains has a corner.
const LEAST_CORNER: f64 = 1e-3;

/// What a distance past an end of the path means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Stop,
    Wrap,
    /// The base goes straight on.
    RunOff,
}

/// All that places a base, but the distance.
#[derive(Clone, Copy)]
pub(super) struct Bases<'a> {
    pub path: &'a Path,
    pub ends: Ends,
    pub is_mirrored: bool,
    pub switch: &'a LaneSwitch,
    /// In the base's own axes.
    pub shift: DVec3,
}

impl Bases<'_> {
    /// The distance on the path, and how far past its end the base is.
    #[inline(always)]
    pub fn split(&self, distance: f64) -> Result<(f64, f64)> {
        let on_path = distance.max(0.0).min(self.path.length());
        Ok(match self.ends {
            Ends::Wrap if on_path != distance => (self.path.wrap(distance)?, 0.0),
            Ends::RunOff => (on_path, distance - on_path),
            _ => (on_path, 0.0),
        })
    }

    #[inline(always)]
    pub fn at(&self, distance: f64) -> Result<Pose> {
        let (on_path, overrun) = self.split(distance)?;
        let mut base = self.switch.base(lane_pose(self.path, on_path, self.is_mirrored)?);
        if overrun != 0.0 || !is_zero(self.shift) {
            base.position +=
                base.rotation * (self.shift + overrun * self.path.axes().rest().forward);
        }
        Ok(base)
    }

    /// The distance near `guess` whose normal plane holds `point`, as nearly as it can be found.
    pub fn abreast_of(&self, point: DVec3, guess: f64) -> Result<f64> {
        let bounded = |distance: f64| match self.ends {
            Ends::Stop => distance.max(0.0).min(self.path.length()),
            _ => distance,
        };
        let lead = |distance| Ok(lead(self.path.axes(), self.at(distance)?, point));
        let (mut distance, mut stretch) = (bounded(guess), 1.0);
        let mut ahead = lead(distance)?;
        for _ in 0..MOST_STEPS {
            let next = bounded(distance + ahead / stretch);
            if ahead.abs() <= ABREAST || next == distance {
                break;
            }
            let next_ahead = lead(next)?;
            stretch = ((ahead - next_ahead) / (next - distance)).clamp(STRETCH[0], STRETCH[1]);
            if next_ahead.abs() < ahead.abs() {
                (distance, ahead) = (next, next_ahead);
            }
        }
        Ok(distance)
    }

    /// Whether the path has a corner between two distances that are `travel` apart.
    #[cold]
    pub fn has_corner(&self, from: f64, to: f64, travel: f64) -> Result<bool> {
        let (path, from, to) = (self.path, self.split(from)?.0, self.split(to)?.0);
        let bend = path.curvature(from)?.length().max(path.curvature(to)?.length());
        let turn = path.forward(from)?.distance(path.forward(to)?);
        Ok(turn > 2.0 * bend * travel.abs() + LEAST_CORNER)
    }
}

/// How far a point is ahead of a base's normal plane.
pub(super) fn lead(axes: Axes, base: Pose, point: DVec3) -> f64 {
    (point - base.position).dot(base.rotation * axes.rest().forward)
}

/// The path's own pose, rolled over if the runner is on its other side.
#[inline(always)]
pub(super) fn lane_pose(path: &Path, distance: f64, is_mirrored: bool) -> Result<Pose> {
    let mut pose = path.pose(distance)?;
    if is_mirrored {
        pose.rotation *= half_turn(path.axes().rest().forward);
    }
    Ok(pose)
}

/// Whether this is a 2D level drawn from right to left, whose frames are upside down.
pub(super) fn is_drawn_leftwards(path: &Path) -> Result<bool> {
    let (rest, start) = (path.axes().rest(), path.frame(0.0)?);
    let goes_left = (path.position(path.length())? - start.position).dot(rest.forward) < 0.0;
    Ok(path.axes().is_planar() && !path.is_closed() && goes_left && start.up.dot(rest.up) < 0.0)
}

/// Whether a runner with this `up` belongs on the other side of a 2D path.
pub(super) fn is_overturned(path: &Path, distance: f64, up: DVec3) -> Result<bool> {
    Ok(path.axes().is_planar() && path.frame(distance)?.up.dot(up) < 0.0)
}

pub(super) fn half_turn(axis: DVec3) -> DQuat {
    DQuat::from_vec4(axis.extend(0.0))
}
