//! Getting out of a shape that has moved, grown or been turned into the body.

use super::detour::Detour;
use super::mover::Mover;
use super::sweeper::{Stop, Surface};
use super::travel::LEAST_LEVERAGE;
use crate::error::Result;
use glam::DVec3;

/// Overlaps that are pushed out of in one tick. A body still inside after them is crushed.
const MAX_PUSHES: u32 = 4;
/// How far a shape is taken to reach from its feet, in skins, to judge how far a turn moves it.
const BODY_SIZE: f64 = 200.0;
/// An overlap of this many skins may be a `float` host's rounding.
const ROUNDING: f64 = 0.1;
/// A push cannot be swept, so it goes in pieces of this many skins, too short to pass a wall unseen.
const PIECE: f64 = 15.0;
/// A deeper overlap than this many pieces has longer ones.
const MOST_PIECES: f64 = 12.0;
/// Skins a second at which a body that was crushed comes out, once it has a way.
const EASING: f64 = 800.0;

impl Mover<'_> {
    /// Pushes the body out of `first`. Gives what it is still in, if anything.
    pub fn get_out(&mut self, start: DVec3, target: DVec3, first: Stop) -> Result<Option<Stop>> {
        let (skin, depth) = (self.sweeper.options.skin, first.hit.depth);
        let piece = (PIECE * skin).max(depth / MOST_PIECES);
        let (mut stop, mut last, mut pushes) = (Some(first), first, 0);
        while let Some(inside) = stop.filter(Stop::is_inside) {
            let goes_on = inside.hit.collider == last.hit.collider
                && inside.hit.depth < last.hit.depth
                && last.crowding > piece;
            pushes += u32::from(!goes_on);
            if pushes > MAX_PUSHES || self.sweeper.is_spent() || !self.push_out(&inside, piece) {
                (self.position, self.crush[1]) = (start, depth);
                return Ok(Some(inside));
            }
            (stop, last) = (self.sweeper.cast(self.position, target - self.position)?, inside);
        }
        // A crusher can get deep before there is a way out, which must not then be a jump.
        let [was, _] = self.crush;
        let most = (depth - was).max(0.0) + EASING * skin * self.stride.dt;
        if was > 0.0 && self.position.distance(start) > most {
            self.position = start.move_towards(self.position, most);
            self.crush[1] = (depth - most).max(skin);
            return Ok(Some(first));
        }
        Ok(None)
    }

    /// Goes up to `piece` out of an overlap the way the host says, unless that is through the floor.
    fn push_out(&mut self, stop: &Stop, piece: f64) -> bool {
        let (from, up, normal) = (self.stride.from, self.stride.to.up, stop.hit.normal);
        // Ground that the shape has pitched into, or that has risen, is only footing.
        let is_ground = stop.is_support() || self.sweeper.is_level(normal, from.up);
        // Nor is it pushed by what it has turned into.
        let to = self.stride.to;
        let turn = from.up.distance(to.up).max(from.forward.distance(to.forward));
        let own =
            if stop.hit.velocity == DVec3::ZERO { (turn * BODY_SIZE).max(ROUNDING) } else { 0.0 };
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
            let shift = Detour::along(way, DVec3::ZERO, *stop).shift;
            self.position += shift.clamp_length_max(piece);
        }
        has_way_out
    }
}
