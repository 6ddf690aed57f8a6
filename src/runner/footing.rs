//! The move down: landing from the air, and keeping to the ground while running.

use super::ground::Ground;
use super::mover::Mover;
use super::stride::ON_PLANE;
use super::sweeper::{NO_MOVE, SAME_PLANE, Stop};
use super::travel::{HAIR, Part};
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

/// A normal that leans along a wall by this sine is askew to it.
const ASKEW: f64 = 0.1;

impl Mover<'_> {
    /// Falls to `height` over the floor, sliding off what is steep. Gives what it comes to rest on:
    /// a support, a wedge or the floor.
    pub fn fall_to(&mut self, height: f64) -> Result<Option<Ground>> {
        let (up, lands) = (self.stride.to.up, self.has_floor() && height <= ON_PLANE);
        let depth = self.height() - if lands { 0.0 } else { height };
        let motion = -depth.max(0.0) * up;
        let first = if depth > NO_MOVE { self.sweeper.cast(self.position, motion)? } else { None };
        self.position += first.map_or(1.0, |stop| stop.fraction) * motion;
        // Only ground that is really there makes an edge a stair.
        self.stand = None;
        let stop = match first {
            // The edge of a stair is landed on, however steeply a round shape meets it.
            Some(edge) if !self.was_on(&edge) && self.ledge(&edge)?.is_some() => {
                let ground = Ground::at(self.position, first, up);
                return Ok(Some(Ground { stand: self.stand.unwrap_or(ground.stand), ..ground }));
            }
            Some(wall) if !wall.is_support() => {
                self.travel(Part::Down, (1.0 - wall.fraction) * motion)?
            }
            first => first,
        };
        if let Some(support) = stop.filter(Stop::is_support)
            && self.slip_off(&support)?
        {
            return Ok(None);
        }
        Ok((stop.is_some() || lands).then(|| Ground::at(self.position, stop, up)))
    }

    /// Whether this is a face that it was already sliding down, or a seam in one.
    fn was_on(&self, face: &Stop) -> bool {
        let is_same = |wall: &Contact| wall.normal.dot(face.hit.normal) > SAME_PLANE;
        self.old_walls.iter().any(|wall| is_same(wall) || self.is_seam(face, wall))
    }

    /// A seam in a wall's mesh can answer a box with a normal that is askew to the wall.
    fn is_seam(&self, stop: &Stop, wall: &Contact) -> bool {
        let up = self.stride.to.up;
        let is_askew = stop.hit.normal.dot(up.cross(wall.normal)).abs() >= ASKEW;
        wall.collider == stop.hit.collider && wall.normal.dot(up) > 0.0 && is_askew
    }

    /// Slides on down a wall if its support is only a seam. Real ground stops that move too.
    fn slip_off(&mut self, support: &Stop) -> Result<bool> {
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        let walls = self.sweeper.walls;
        let Some(wall) = walls.into_iter().find(|wall| self.is_seam(support, wall)) else {
            return Ok(false);
        };
        let downhill = (-up).reject_from_normalized(wall.normal).normalize_or_zero();
        let motion = self.in_plane(HAIR * skin * downhill);
        let stop = self.sweeper.cast(self.position, motion)?;
        let slips = stop.is_none_or(|stop| !stop.is_support() && stop.distance > HAIR * skin / 2.0);
        self.position += motion * f64::from(slips) * stop.map_or(1.0, |stop| stop.fraction);
        Ok(slips)
    }

    /// Puts a running body that has moved across back on the ground, if there is any within `reach`.
    pub fn settle(&mut self, reach: f64) -> Result<Option<Ground>> {
        let Some(ground) = self.ground_below(reach)? else { return self.settle_in_groove(reach) };
        self.position = ground.feet;
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        if let Some(stop) = ground.stop.filter(|stop| stop.is_support() && stop.is_crowded(skin)) {
            // A sweep that just clears an edge leaves less than a skin under the feet.
            self.nudge(stop.crowding / stop.hit.normal.dot(up) * up)?;
        }
        Ok(Some(ground))
    }

    /// The same with `spare` more reach, if the body came straight from `start` over ground that
    /// splits the drop into two that are each within `reach`. If it was on an edge, the level
    /// ground under that will do.
    pub fn settle_two_steps(
        &mut self,
        start: DVec3,
        reach: f64,
        spare: f64,
    ) -> Result<Option<Ground>> {
        let middle = start.midpoint(self.position);
        let up = self.stride.to.up;
        let to_stand = self.stand.map_or(0.0, |stand| (start - stand.feet).dot(up));
        let between = self.sweeper.cast_along(middle, -up, reach)?;
        let first = between.map_or(0.0, |stop| stop.distance).max(to_stand);
        if first > NO_MOVE { self.settle(reach + spare.min(first)) } else { Ok(None) }
    }

    /// Steep faces bear a body that cannot slide off them, and one that it only grazes does not
    /// keep it from the ground below.
    fn settle_in_groove(&mut self, reach: f64) -> Result<Option<Ground>> {
        let (start, report, to) = (self.position, *self.report, self.stride.to);
        let to_floor = self.to_floor();
        let stop = self.travel(Part::Down, -reach.min(to_floor) * to.up)?;
        *self.report = report;
        let slip = (self.position - start).dot(to.forward).abs();
        if (stop.is_some() || to_floor <= reach) && slip <= HAIR * self.sweeper.options.skin {
            return Ok(Some(Ground::at(self.position, stop, to.up)));
        }
        self.position = start;
        Ok(None)
    }
}
