//! Getting past what a sweep hits: pushing out, moving in parts, sliding and climbing.

use super::mover::{Footing, Mover, NO_MOVE, ON_FLOOR, Surface};
use super::world::{Contact, LOOK_AHEAD, Stop};
use crate::error::Result;
use glam::DVec3;

/// The contact that ends the forward part of a move, whatever it is.
const LAST_CONTACT: u32 = 4;
/// Sweeps in each of the other parts: the move, and two changes of direction.
const PART_SWEEPS: u32 = 3;
/// Overlaps that are pushed out of in one tick. A body still inside after them is crushed.
const MAX_PUSHES: u32 = 3;
/// Normals with a cosine above this are taken for the same face of a wall.
const SAME_FACE: f64 = 0.7;
/// On stairs a look a whole step further on may come down on another edge. The second look goes
/// this part of a step: the golden ratio, so that no tread lines up with both.
const SECOND_LOOK: f64 = 0.618;

/// The most sweeps that one tick asks for. A tick on clear floor asks for one.
pub const MAX_SWEEPS: u32 = 44;

const _: () = {
    let (near_walls, straight, further_on) = (2 * 2, 1 + MAX_PUSHES, 3);
    let (climb, probe) = (3 + further_on, 2 + further_on);
    let forwards = LAST_CONTACT + (LAST_CONTACT - 1) * climb;
    assert!(MAX_SWEEPS == near_walls + straight + 3 * PART_SWEEPS + forwards + probe);
};

impl Mover<'_> {
    /// Moves towards `target`, which is `height` over the anchor unless the floor is higher.
    /// `None` means that the way is clear, and that the body has not moved along it yet.
    #[inline(never)]
    pub(super) fn move_among_obstacles(
        &mut self,
        target: DVec3,
        height: f64,
    ) -> Result<Option<Footing>> {
        for wall in std::mem::take(&mut self.walls).into_iter().filter(Contact::is_some) {
            self.keep_off(wall)?;
        }
        let start = self.position;
        for pushes in 0.. {
            match self.cast(self.position, target - self.position)? {
                None => return Ok(None),
                Some(stop) if !stop.inside => break,
                Some(stop) if pushes < MAX_PUSHES && self.push_out(stop) => {}
                Some(stop) => return Ok(Some(self.stay_crushed(start, stop.contact))),
            }
        }
        // A blocked body does not get the whole of the floor's drop between the bases.
        let floor_drop = self.carried_height - self.stride.old_height(start);
        self.move_across(target)?;
        let height = height - (1.0 - self.report.progress) * floor_drop;
        self.move_down_to(height).map(Some)
    }

    /// Restores the skin against a wall that was close in the last tick. The shape may have
    /// turned into it since, and a host that ignores overlaps would then let the body through.
    fn keep_off(&mut self, wall: Contact) -> Result<()> {
        let away = LOOK_AHEAD * self.options.skin * wall.normal;
        let found = self.cast(self.position + away, -away)?.filter(|stop| {
            let Contact { normal, collider } = stop.contact;
            !stop.inside && collider == wall.collider && normal.dot(wall.normal) > SAME_FACE
        });
        if let Some(stop) = found {
            self.advance((1.0 - stop.fraction) * away)?;
        }
        Ok(())
    }

    /// Leaves an overlap the way the host says, unless that is through the floor.
    fn push_out(&mut self, stop: Stop) -> bool {
        let Stop { contact, crowding, .. } = stop;
        if crowding > self.options.skin {
            self.report.pushed = contact;
        }
        let (up, mut push) = (self.stride.to.up, crowding * contact.normal);
        let under_floor = self.stride.old_height(self.position + push) < -self.options.skin;
        if self.floor && under_floor && push.dot(up) < 0.0 {
            if self.surface(contact.normal) == Surface::Ceiling {
                return false;
            }
            push = deflect(DVec3::ZERO, &stop, contact.normal.reject_from_normalized(up));
        }
        self.position += push;
        true
    }

    /// With no way out of an overlap the body waits where it was, for the host to decide its fate.
    fn stay_crushed(&mut self, start: DVec3, contact: Contact) -> Footing {
        self.position = start;
        self.block(contact);
        Footing::Wedged
    }

    /// The up, sideways and forward parts of a move.
    fn move_across(&mut self, target: DVec3) -> Result<()> {
        let to = self.stride.to;
        let height = self.stride.carried_height(self.position, self.anchor);
        let rise = (target - self.anchor).dot(to.up) - height;
        let sideways = -self.stride.carried_offset(self.position, self.anchor) * to.right;
        let forwards = target - self.position - rise * to.up - sideways;

        self.move_up(rise.max(0.0) * to.up)?;
        self.move_sideways(sideways)?;
        // Sliding along a wall may have moved the body along the path.
        let shortfall = (target - self.position - forwards).dot(to.forward);
        self.move_forwards(forwards + shortfall * to.forward)
    }

    fn move_up(&mut self, mut motion: DVec3) -> Result<()> {
        let to = self.stride.to;
        for sweep in 1..=PART_SWEEPS {
            let Some((stop, rest)) = self.advance(motion)? else { break };
            motion = match self.surface(stop.contact.normal) {
                Surface::CrossWall if sweep < PART_SWEEPS => deflect(rest, &stop, to.forward),
                Surface::SideWall if sweep < PART_SWEEPS => deflect(rest, &stop, to.right),
                _ => {
                    self.report.bumped = stop.contact;
                    break;
                }
            };
        }
        Ok(())
    }

    fn move_sideways(&mut self, mut motion: DVec3) -> Result<()> {
        let to = self.stride.to;
        for _ in 0..PART_SWEEPS {
            let Some((stop, rest)) = self.advance(motion)? else { break };
            motion = match self.surface(stop.contact.normal) {
                Surface::Support => deflect(rest, &stop, to.up),
                // A wall that blocks is seldom exactly square, and must not stop steering too.
                Surface::CrossWall => deflect(rest, &stop, to.forward),
                Surface::SideWall | Surface::Ceiling => {
                    self.report.held = stop.contact;
                    break;
                }
            };
        }
        Ok(())
    }

    fn move_forwards(&mut self, mut motion: DVec3) -> Result<()> {
        let to = self.stride.to;
        for contacts in 1..=LAST_CONTACT {
            let Some((stop, rest)) = self.advance(motion)? else { break };
            let onward = match self.surface(stop.contact.normal) {
                _ if contacts == LAST_CONTACT => None,
                Surface::Support => Some(deflect(rest, &stop, to.up)),
                Surface::Ceiling => self.duck(rest, &stop),
                wall => match self.climb(rest)? {
                    None if wall == Surface::SideWall => {
                        self.report.slid = stop.contact;
                        Some(deflect(rest, &stop, to.right))
                    }
                    climbed => climbed,
                },
            };
            let Some(onward) = onward else {
                self.block(stop.contact);
                break;
            };
            motion = onward;
        }
        Ok(())
    }

    /// The rest of a jump's forward move along the underside of a ceiling, if there is room.
    fn duck(&mut self, rest: DVec3, stop: &Stop) -> Option<DVec3> {
        let up = self.stride.to.up;
        let onward = deflect(rest, stop, up);
        let above_floor = !self.floor || (self.position + onward - self.anchor).dot(up) >= 0.0;
        self.report.bumped = stop.contact;
        above_floor.then_some(onward)
    }

    /// Steps onto or over a ledge if there is one, and gives what is left of the forward move.
    fn climb(&mut self, motion: DVec3) -> Result<Option<DVec3>> {
        let lift = self.options.step_height * self.stride.to.up;
        if !self.running || self.options.step_height == 0.0 {
            return Ok(None);
        }
        let lift = lift * self.clear_part(self.position, lift)?;
        let made = self.clear_part(self.position + lift, motion)?;
        if made < 1.0 && made * motion.length() < self.options.skin {
            return Ok(None);
        }
        let raised = self.position + lift + made * motion;
        let below = self.cast(raised, -lift)?;
        let bears = match below.map(|stop| stop.contact.normal) {
            // Nothing, or a surface that faces onwards: the body has stepped right over.
            None => true,
            Some(normal) if normal.dot(motion) > 0.0 => true,
            Some(normal) => self.is_support(normal) || self.has_support_further_on(raised, lift)?,
        };
        if bears {
            self.position = raised - below.map_or(1.0, |stop| stop.fraction) * lift;
        }
        Ok(bears.then_some((1.0 - made) * motion))
    }

    /// Whether a steep surface under `feet` is only the edge of a ledge that is being climbed.
    pub(super) fn is_on_a_ledge(&mut self, feet: DVec3, normal: DVec3) -> Result<bool> {
        if normal.dot(self.further_on()) >= 0.0 {
            return Ok(false);
        }
        let lift = self.options.step_height * self.stride.to.up;
        let lift = lift * self.clear_part(feet, lift)?;
        self.has_support_further_on(feet + lift, lift)
    }

    /// A round shape meets the edge of a ledge at a steep angle, so it looks a step further on.
    fn has_support_further_on(&mut self, raised: DVec3, lift: DVec3) -> Result<bool> {
        let further = self.further_on();
        if self.cast(raised, further)?.is_some() {
            return Ok(false);
        }
        for part in [1.0, SECOND_LOOK] {
            let below = self.cast(raised + part * further, -lift)?;
            if below.is_some_and(|stop| self.is_support(stop.contact.normal)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn further_on(&self) -> DVec3 {
        self.options.step_height.copysign(self.stride.advance()) * self.stride.to.forward
    }

    /// The last part of a move. A fall slides off what is not a support, but never ahead of a base
    /// that is moving on.
    fn move_down_to(&mut self, height: f64) -> Result<Footing> {
        let to = self.stride.to;
        let lands = self.floor && height <= ON_FLOOR;
        let depth = self.height() - if lands { 0.0 } else { height };
        let mut motion = -depth.max(0.0) * to.up;
        let mut slid_back = None;
        let mut footing = Footing::Wedged;
        for _ in 0..PART_SWEEPS {
            let Some((stop, rest)) = self.advance(motion)? else {
                footing = if lands { Footing::Floor } else { Footing::Air };
                break;
            };
            let facing = stop.contact.normal.dot(to.forward) * self.stride.advance();
            motion = match self.surface(stop.contact.normal) {
                Surface::Support => {
                    footing = Footing::Support(stop.contact);
                    break;
                }
                Surface::SideWall if !self.running => {
                    self.report.slid = stop.contact;
                    deflect(rest, &stop, to.right)
                }
                Surface::CrossWall if !self.running && facing <= 0.0 => {
                    slid_back = Some(stop.contact);
                    deflect(rest, &stop, to.forward)
                }
                _ => break,
            };
        }
        if let Some(contact) = slid_back {
            self.block(contact);
        }
        Ok(footing)
    }

    /// Makes as much of a move as is clear. If that is not all, gives the stop and the rest.
    pub(super) fn advance(&mut self, motion: DVec3) -> Result<Option<(Stop, DVec3)>> {
        let stop = if motion.length() > NO_MOVE { self.cast(self.position, motion)? } else { None };
        self.position += stop.map_or(1.0, |stop| stop.fraction) * motion;
        Ok(stop.map(|stop| (stop, (1.0 - stop.fraction) * motion)))
    }

    fn clear_part(&mut self, start: DVec3, motion: DVec3) -> Result<f64> {
        Ok(self.cast(start, motion)?.map_or(1.0, |stop| stop.fraction))
    }
}

/// Adds to `motion` along `axis` alone, so that it ends a skin from the plane of the stop.
fn deflect(motion: DVec3, stop: &Stop, axis: DVec3) -> DVec3 {
    let normal = stop.contact.normal;
    motion + axis * ((stop.crowding - motion.dot(normal)) / axis.dot(normal))
}
