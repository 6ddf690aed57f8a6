//! One part of a move: climbing, riding over and sliding round what is in its way.

use super::detour::Detour;
use super::mover::Mover;
use super::sweeper::{NO_MOVE, SAME_PLANE, Stop, Surface};
use crate::error::Result;
use glam::DVec3;

/// Contacts in a row with no headway that end a part: a surface, a step up, and a crease.
const MAX_STALLS: u32 = 4;
/// A leg shorter than this many skins makes no headway.
const HEADWAY: f64 = 0.1;
/// A surface whose normal has less than this along an axis cannot be left along that axis.
pub(super) const LEAST_LEVERAGE: f64 = 0.1;
/// A wall that is clipped by this many skins or fewer is stepped round.
pub(super) const HAIR: f64 = 4.0;
/// A wall is grazed if it closes in by less than this for each unit along it.
const GRAZING: f64 = 0.4;

/// The parts of a move that is not clear, in their order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Up,
    Sideways,
    Forwards,
    Down,
}

impl Mover<'_> {
    /// Makes one part of a move, going round what it can. Gives the stop that ended it early.
    pub fn travel(&mut self, part: Part, mut straight: DVec3) -> Result<Option<Stop>> {
        let (mut detour, mut stalls) = (None::<Detour>, 0);
        loop {
            let motion = straight + detour.map_or(DVec3::ZERO, |detour| detour.shift);
            if motion.length() <= NO_MOVE {
                self.position += motion;
                return Ok(None);
            }
            let stop = self.sweeper.cast(self.position, motion)?;
            let clear = stop.map_or(1.0, |stop| stop.fraction);
            let made = match detour {
                Some(it) => it.least_share(&mut self.sweeper, self.position, straight, clear)?,
                None => clear,
            };
            self.position += made * motion;
            straight *= 1.0 - made;
            let last = detour.take();
            if made < clear {
                self.has_crested |= last.is_some_and(|last| last.guide.is_support());
                continue;
            }
            let Some(stop) = stop else { return Ok(None) };

            let has_stalled = made * motion.length() < HEADWAY * self.sweeper.options.skin;
            stalls = if has_stalled { stalls + 1 } else { 0 };
            if stalls > MAX_STALLS || (part != Part::Down && self.sweeper.is_spent()) {
                return Ok(Some(stop));
            }
            let is_across = matches!(part, Part::Sideways | Part::Forwards);
            self.is_ridden |= is_across && stop.is_support();
            if is_across && self.climb(&stop)? {
                continue;
            }
            let other = last.filter(|_| has_stalled).map(|last| last.guide);
            detour = self.go_round(part, straight, stop, other);
            if detour.is_none() && !(part == Part::Forwards && self.slip_past(straight, &stop)?) {
                return Ok(Some(stop));
            }
        }
    }

    /// Rises to the top of a wall if it is a ledge.
    fn climb(&mut self, wall: &Stop) -> Result<bool> {
        let Some(rise) = self.ledge(wall)? else { return Ok(false) };
        self.position += rise * self.stride.to.up;
        (self.has_climbed, self.has_crested) = (true, true);
        Ok(true)
    }

    /// The way along a surface, if this part has one. `other` is a surface that it still touches.
    fn go_round(
        &mut self,
        part: Part,
        straight: DVec3,
        stop: Stop,
        other: Option<Stop>,
    ) -> Option<Detour> {
        let (to, options, normal) = (self.stride.to, self.sweeper.options, stop.hit.normal);
        let sinks = |shift: DVec3| {
            let height = (self.position + straight + shift - self.aim.anchor).dot(to.up);
            self.aim.floor && shift.dot(to.up) < -NO_MOVE && height < 0.0
        };
        let surface = match stop.surface {
            // With no room to duck under it, a ceiling is a wall.
            Surface::Ceiling if part == Part::Forwards => {
                let has_room = !sinks(Detour::along(to.up, straight, stop).shift);
                if has_room { Surface::Ceiling } else { self.sweeper.wall(normal) }
            }
            surface => surface,
        };
        let axis = match (part, surface) {
            (Part::Sideways | Part::Forwards, Surface::Support) => to.up,
            (Part::Forwards, Surface::Ceiling) => to.up,
            // A wall that blocks is seldom exactly square, and must not stop steering too.
            (Part::Sideways, Surface::CrossWall) if normal.dot(self.way) <= 0.0 => to.forward,
            (Part::Up | Part::Down, Surface::CrossWall) => to.forward,
            (Part::Up | Part::Down, Surface::SideWall) if options.planar != 0 => to.forward,
            (Part::Up | Part::Down | Part::Forwards, Surface::SideWall) if options.planar == 0 => {
                to.right
            }
            _ => return None,
        };
        if normal.dot(axis).abs() < LEAST_LEVERAGE
            && (options.planar != 0 || surface != stop.surface)
        {
            return None;
        }
        let mut detour = Detour::along(axis, straight, stop);
        let enters = |other: &Stop| (straight + detour.shift).dot(other.hit.normal) < -NO_MOVE;
        let differs = |other: &Stop| other.hit.normal.dot(normal) < SAME_PLANE;
        if let Some(other) = other.filter(enters).filter(differs) {
            detour = Detour::between(other, straight, stop)?;
            if sinks(detour.shift) || !self.can_follow_crease(part, straight, detour.shift) {
                return None;
            }
            detour.shift = self.in_plane(detour.shift);
        }
        if surface == Surface::Ceiling {
            self.report.bumped = stop.hit.contact();
        }
        if axis == to.right && part != Part::Up {
            self.report.slid = stop.hit.contact();
        }
        Some(detour)
    }

    /// A crease is judged as a slope is: it is walked along if it is level enough, and else slid down.
    fn can_follow_crease(&self, part: Part, straight: DVec3, shift: DVec3) -> bool {
        let (to, options) = (self.stride.to, self.sweeper.options);
        let slack = HEADWAY * options.skin;
        let rise = (straight + shift).dot(to.up).abs();
        let run = (straight + shift).reject_from_normalized(to.up).length();
        let steepest = libm::tan(options.slope_limit);
        let leaves_plane = options.planar != 0 && shift.dot(to.right).abs() > slack;
        let is_passable = match part {
            Part::Up | Part::Down => (run - slack) * steepest < rise,
            Part::Sideways | Part::Forwards => {
                let widest = straight.length() / libm::sin(options.block_angle);
                rise <= run * steepest + slack && run <= widest + options.skin
            }
        };
        is_passable && !leaves_plane
    }

    /// Steps aside from a wall that is only clipped by a hair. To a box, a seam in a mesh that it
    /// grazes can answer as such a wall.
    fn slip_past(&mut self, straight: DVec3, wall: &Stop) -> Result<bool> {
        if self.sweeper.options.planar != 0 || wall.surface == Surface::SideWall {
            return Ok(false);
        }
        let (hair, right) = (HAIR * self.sweeper.options.skin, self.stride.to.right);
        let onwards = straight.normalize_or_zero() * hair / GRAZING;
        for aside in [hair * right, -hair * right] {
            let ahead = self.sweeper.cast(self.position + aside, onwards)?;
            // Such an answer may have let the body come right up to the wall that it grazes.
            let is_left =
                |stop: Stop| stop.is_inside() && stop.hit.normal.dot(aside) > stop.hit.depth;
            if ahead.is_none() && self.sweeper.cast(self.position, aside)?.is_none_or(is_left) {
                self.position += aside;
                self.report.slid = wall.hit.contact();
                return Ok(true);
            }
        }
        Ok(false)
    }
}
