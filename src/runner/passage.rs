//! The move across: out of any overlap, and then straight if it can, or up, sideways and forwards.

use super::mover::Mover;
use super::sweeper::{LOOK_AHEAD, NO_MOVE, Stop};
use super::travel::Part;
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

/// Normals with a cosine above this are taken for the same face of a wall.
const SAME_FACE: f64 = 0.7;

/// How a move across went.
pub(super) enum Passage {
    /// Straight to the target.
    Clear,
    /// In parts, and perhaps not all the way. The way down is still to do.
    Winding,
    /// It is still in this overlap.
    Crushed(Stop),
}

impl Mover<'_> {
    /// Restores the skin against the walls that were close in the last tick. The shape may have
    /// turned into one since, and a host that ignores overlaps would then let the body through.
    #[inline]
    pub fn keep_off_walls(&mut self, walls: [Contact; 2]) -> Result<()> {
        self.old_walls = walls;
        for wall in &walls {
            if wall.is_some() {
                self.keep_off(*wall)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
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

        if first.is_inside()
            && let Some(crusher) = self.get_out(start, target, first)?
        {
            self.report.blocked = crusher.hit.contact();
            return Ok(Passage::Crushed(crusher));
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
}
