//! The move across: out of any overlap, and then straight if it can, or up, sideways and forwards.

use super::detour::Detour;
use super::mover::Mover;
use super::sweeper::{LOOK_AHEAD, NO_MOVE, Stop, Surface};
use super::travel::{LEAST_LEVERAGE, Part};
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

/// Overlaps that are pushed out of in one tick. A body still inside after them is crushed.
const MAX_PUSHES: u32 = 4;
/// Normals with a cosine above this are taken for the same face of a wall.
const SAME_FACE: f64 = 0.7;
/// How far a shape is taken to reach from its feet, in skins, to judge how far a turn moves it.
const BODY_SIZE: f64 = 200.0;

/// How a move across went.
pub(super) enum Passage {
    /// Straight to the target.
    Clear,
    /// In parts, and perhaps not all the way. The way down is still to do.
    Winding,
    /// Nowhere: there is no way out of this overlap.
    Crushed(Stop),
}

impl Mover<'_> {
    /// Restores the skin against the walls that were close in the last tick. The shape may have
    /// turned into one since, and a host that ignores overlaps would then let the body through.
    #[inline]
    pub fn keep_off_walls(&mut self, walls: [Contact; 2]) -> Result<()> {
        self.old_walls = walls;
        walls.into_iter().filter(Contact::is_some).try_for_each(|wall| self.keep_off(wall))
    }

    fn keep_off(&mut self, wall: Contact) -> Result<()> {
        let away = LOOK_AHEAD * self.sweeper.options.skin * wall.normal;
        let found = self.sweeper.cast(self.position + away, -away)?.filter(|stop| {
            let is_same_face = stop.hit.normal.dot(wall.normal) > SAME_FACE;
            !stop.is_inside() && stop.hit.collider == wall.collider && is_same_face
        });
        let Some(stop) = found else { return Ok(()) };
        // A wall behind is being left anyway, and must not put the body ahead.
        let (away, way) = ((1.0 - stop.fraction) * away, self.way_from(self.position));
        self.nudge(self.in_plane(away - away.dot(way).max(0.0) * way))
    }

    /// Moves towards `target`, but not down to it unless the way is clear. The body started the
    /// tick at `start`.
    #[inline]
    pub fn move_across(&mut self, start: DVec3, target: DVec3) -> Result<Passage> {
        match self.sweeper.cast(self.position, target - self.position)? {
            Some(stop) => self.move_in_parts(start, target, stop),
            None => {
                self.position = target;
                Ok(Passage::Clear)
            }
        }
    }

    #[inline(never)]
    fn move_in_parts(&mut self, start: DVec3, target: DVec3, first: Stop) -> Result<Passage> {
        let to = self.stride.to;
        self.way = self.way_from(start);

        let (mut stop, mut pushes) = (Some(first), 0);
        while let Some(inside) = stop.filter(Stop::is_inside) {
            if pushes == MAX_PUSHES || !self.push_out(&inside) {
                (self.position, self.report.blocked) = (start, inside.hit.contact());
                return Ok(Passage::Crushed(inside));
            }
            pushes += 1;
            stop = self.sweeper.cast(self.position, target - self.position)?;
        }

        let [up, sideways, forwards] = self.parts(self.position, target);
        if let Some(ceiling) = self.travel(Part::Up, up)? {
            self.report.bumped = ceiling.hit.contact();
        }
        if let Some(wall) = self.travel(Part::Sideways, sideways)? {
            self.report.held = wall.hit.contact();
        }
        // Sliding may have moved the body along the path. If that, or a push, has put it ahead of
        // its target, it stays there.
        let left = (target - self.position).dot(to.forward);
        if left * self.way.dot(to.forward) > 0.0 {
            let forwards = forwards + (left - forwards.dot(to.forward)) * to.forward;
            if let Some(wall) = self.travel(Part::Forwards, forwards)? {
                self.report.blocked = wall.hit.contact();
            }
        }
        Ok(Passage::Winding)
    }

    fn way_from(&self, start: DVec3) -> DVec3 {
        let forward = self.stride.to.forward;
        let advance = (self.aim.anchor - start).dot(forward);
        if advance.abs() > NO_MOVE { advance.signum() * forward } else { DVec3::ZERO }
    }

    /// The up, sideways and forward parts of a move. The last is parallel to the floor.
    fn parts(&self, start: DVec3, target: DVec3) -> [DVec3; 3] {
        let (to, anchor) = (self.stride.to, self.aim.anchor);
        let rise = (target - anchor).dot(to.up) - self.stride.carried_height(start, anchor);
        let sideways = -self.stride.carried_offset(start, anchor) * to.right;
        [rise.max(0.0) * to.up, sideways, target - start - rise * to.up - sideways]
    }

    /// Leaves an overlap the way the host says, unless that is through the floor.
    fn push_out(&mut self, stop: &Stop) -> bool {
        let (from, up, normal) = (self.stride.from, self.stride.to.up, stop.hit.normal);
        // Ground that the shape has pitched into, or that has risen, is only footing.
        let is_ground = stop.is_support() || self.sweeper.is_level(normal, from.up);
        // Nor is it pushed by what it has turned into.
        let to = self.stride.to;
        let turn = from.up.distance(to.up).max(from.forward.distance(to.forward));
        let own = if stop.hit.velocity == DVec3::ZERO { turn * BODY_SIZE } else { 0.0 };
        if stop.hit.depth > own * self.sweeper.options.skin && !is_ground {
            self.report.pushed = stop.hit.contact();
        }
        let mut way = self.in_plane(normal);
        let sinks_to = self.stride.old_height(self.position + stop.crowding * normal);
        if self.aim.floor && sinks_to < -self.sweeper.options.skin && normal.dot(up) < 0.0 {
            if stop.surface == Surface::Ceiling {
                return false;
            }
            way = way.reject_from_normalized(up);
        }
        let has_way_out = way.length() >= LEAST_LEVERAGE;
        if has_way_out {
            self.position += Detour::along(way, DVec3::ZERO, *stop).shift;
        }
        has_way_out
    }
}
