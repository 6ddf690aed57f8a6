//! Finding a conveyor or platform that is flush with the path's floor.
//!
//! The shape is swept a skin above the floor, so a level sweep never meets one. Now and then the
//! tick's one sweep is a glance instead: it slopes down, and meets the floor just past the target.
//! The shape does go that way, so it ends the tick dipped, and the next sweep brings it back up.

use super::ground::Ground;
use super::mover::Mover;
use super::sweeper::{NO_MOVE, Stop};
use super::world::Contact;
use crate::error::Result;
use glam::DVec3;

/// Seconds from one look at the floor to the next. A sweep that hits costs a host more.
pub(super) const GLANCE_EVERY: f64 = 0.05;
/// A glance is this many moves long,
const LENGTH: f64 = 3.0;
/// and drops by this many skins, which ends it under the floor by more than an engine's error.
const DROP: f64 = 1.5;
/// This much more of it than the move must be clear.
const MARGIN: f64 = 0.1;
/// Radians in a tick. A shape that pitches faster could turn into the floor while it is dipped.
const MOST_PITCH: f64 = 0.01;

impl Mover<'_> {
    /// Moves to a target on the floor by a glance, if that is clear and meets nothing that moves. Gives the dip.
    #[inline(never)]
    pub fn glance(&mut self, target: DVec3) -> Result<Option<f64>> {
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        let motion = target - self.position;
        let share = if motion.length() > NO_MOVE { LENGTH.recip() } else { 0.0 };
        let sweep = LENGTH * motion - DROP * skin * up;
        let hit = self.sweeper.ask(self.position, sweep, share)?;
        // The normal is no guide, since a seam in the floor's mesh can give a box any.
        let pitches = self.stride.from.up.distance(up) > MOST_PITCH;
        if self.sweeper.has_seen_motion
            || hit.is_some_and(|hit| pitches || hit.fraction < share + MARGIN)
        {
            return Ok(None);
        }
        self.position = target;
        Ok(Some(share * DROP * skin))
    }

    /// Takes a dipped shape straight to the target, or else gives false and only raises it.
    #[inline(never)]
    pub fn rise_from_dip(&mut self, dip: f64, target: DVec3) -> Result<bool> {
        let up = self.stride.to.up;
        let low = self.position - dip * up;
        let is_clear = self.sweeper.cast(low, target - low)?.is_none();
        // A level sweep would have passed under a low ceiling without a word.
        let is_wall = |wall: Contact| is_clear && !self.sweeper.is_level(wall.normal, -up);
        self.sweeper.walls =
            self.sweeper.walls.map(|it| if is_wall(it) { it } else { Contact::default() });
        if is_clear {
            self.position = target;
        } else if self.sweeper.ask(low, dip * up, 1.0)?.is_some_and(|hit| hit.normal.dot(up) < 0.0)
        {
            self.position = low;
        }
        Ok(is_clear)
    }

    /// The support under a body on the floor, if that moves or is the `carrier` that last did.
    #[inline(never)]
    pub fn flush_support(&mut self, carrier: u64) -> Result<Option<Ground>> {
        let (up, skin) = (self.stride.to.up, self.sweeper.options.skin);
        let carries = |stop: &Stop| {
            stop.hit.velocity != DVec3::ZERO || (carrier != 0 && stop.hit.collider == carrier)
        };
        let stop = self.sweeper.cast_along(self.position, -up, skin)?;
        let stop = stop.filter(|stop| stop.is_support() && carries(stop));
        Ok(stop.map(|stop| Ground::at(self.position, Some(stop), up)))
    }
}
