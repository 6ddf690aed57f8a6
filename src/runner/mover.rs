//! A body part of the way through a tick: where it is heading, and what it asks the world.

use super::body::{Body, BodyReport};
use super::options::RunnerOptions;
use super::stride::Stride;
use super::world::{Contact, LOOK_AHEAD, Stop, Sweep, World};
use crate::error::Result;
use glam::{DQuat, DVec3};
use std::f64::consts::FRAC_1_SQRT_2;

/// A height this small is the floor, so that rounding cannot hold a landing back by a tick.
pub(super) const ON_FLOOR: f64 = 1e-9;
/// A move shorter than this is rounding, and has no direction worth sweeping.
pub(super) const NO_MOVE: f64 = 1e-9;

/// What is under a body after a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Footing {
    Air,
    Floor,
    Support(Contact),
    /// Something too steep to stand on, with no way to slide off it.
    Wedged,
}

/// What a probe found.
pub(super) struct Below {
    /// How far the body can be lowered.
    pub depth: f64,
    pub is_support: bool,
}

const NOTHING_BELOW: Below = Below { depth: f64::INFINITY, is_support: false };

/// What a surface is to the body, by its normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Surface {
    Support,
    Ceiling,
    /// Within the block angle of square across the path.
    CrossWall,
    SideWall,
}

/// The host's world, with what is worked out once a tick for asking it.
struct Sweeper<'a> {
    world: &'a mut dyn World,
    rotation: DQuat,
}

pub(super) struct Mover<'a> {
    pub stride: &'a Stride,
    pub options: &'a RunnerOptions,
    pub report: &'a mut BodyReport,
    sweeper: Option<Sweeper<'a>>,
    /// Where the feet are so far.
    pub position: DVec3,
    /// The new base's position, moved sideways by this tick's offset.
    pub anchor: DVec3,
    /// The height over `anchor` that the body arrives at if it neither rises nor falls.
    pub carried_height: f64,
    /// Whether there is a floor under the body: the new base's, until it is blocked.
    pub floor: bool,
    had_floor: bool,
    pub running: bool,
    /// The walls to look for at the start of the next tick: one ahead, and one beside.
    pub walls: [Contact; 2],
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub fn new(
        body: &Body,
        stride: &'a Stride,
        options: &'a RunnerOptions,
        world: Option<&'a mut (dyn World + '_)>,
        report: &'a mut BodyReport,
    ) -> Self {
        let Stride { to, axes, .. } = stride;
        let (offset, most) = (stride.old_offset(body.position), options.steer_speed * stride.dt);
        let offset = body.offset.max(offset - most).min(offset + most);
        let anchor = to.position + offset * to.right;
        let carried_height = stride.carried_height(body.position, anchor);
        let sunk = body.sunk != 0 && carried_height < -options.step_height;
        report.progress = 1.0;
        Self {
            stride,
            options,
            report,
            walls: if world.is_some() {
                [body.memory.wall_ahead, body.memory.wall_beside]
            } else {
                Default::default()
            },
            sweeper: world
                .map(|world| Sweeper { world, rotation: axes.rotation(to.forward, to.up) }),
            position: body.position,
            anchor,
            carried_height,
            floor: stride.floor && !sunk,
            had_floor: stride.had_floor && !sunk,
            running: !body.is_airborne(),
        }
    }

    /// Whether the body is on the floor, and seems to be above it only because the floor turns.
    #[inline(always)]
    pub fn rounds_a_corner(&self) -> bool {
        let skin = self.options.skin;
        self.stride.old_height(self.position) <= skin && self.stride.drop() <= skin
    }

    /// The body's height over the floor where it now is.
    #[inline(always)]
    pub fn height(&self) -> f64 {
        if self.report.progress == 1.0 {
            (self.position - self.anchor).dot(self.stride.to.up)
        } else {
            self.stride.height_at(self.position, self.report.progress)
        }
    }

    /// Moves to `height` over the anchor, or as near as the floor and the world allow.
    #[inline(always)]
    pub fn move_to(&mut self, height: f64) -> Result<Footing> {
        let lands = self.floor && height <= ON_FLOOR;
        let target = if lands { self.anchor } else { self.anchor + height * self.stride.to.up };
        if self.sweeper.is_some()
            && let Some(footing) = self.move_among_obstacles(target, height)?
        {
            return Ok(footing);
        }
        self.position = target;
        Ok(if lands { Footing::Floor } else { Footing::Air })
    }

    #[inline]
    pub fn lower(&mut self, depth: f64) {
        self.position -= depth * self.stride.to.up;
    }

    /// Looks straight down as far as `reach`.
    #[inline(always)]
    pub fn probe(&mut self, reach: f64) -> Result<Below> {
        if self.sweeper.is_some() { self.probe_world(reach) } else { Ok(NOTHING_BELOW) }
    }

    fn probe_world(&mut self, reach: f64) -> Result<Below> {
        let up = self.stride.to.up;
        let Some(stop) = self.cast_along(self.position, -up, reach)? else {
            return Ok(NOTHING_BELOW);
        };
        let (depth, normal) = (stop.fraction * reach, stop.contact.normal);
        if !self.is_support(normal) {
            let is_support = self.is_on_a_ledge(self.position - depth * up, normal)?;
            return Ok(Below { depth, is_support });
        }
        if stop.is_crowded(self.options.skin) {
            // A sweep that just clears an edge leaves less than a skin under the feet.
            self.advance(stop.crowding / normal.dot(up) * up)?;
        }
        Ok(Below { depth, is_support: true })
    }

    /// Records that the body could not reach the new normal plane.
    pub fn block(&mut self, contact: Contact) {
        self.report.blocked = contact;
        self.report.progress = self.stride.progress(self.position);
        self.floor = self.had_floor;
    }

    pub fn is_support(&self, normal: DVec3) -> bool {
        self.surface(normal) == Surface::Support
    }

    pub fn surface(&self, normal: DVec3) -> Surface {
        let to = &self.stride.to;
        let (up, along, across) = (normal.dot(to.up), normal.dot(to.forward), normal.dot(to.right));
        let flat = (along * along + across * across).sqrt();
        // The allowance lets a ramp built exactly at a limit count as within it, in `float` too.
        let within = |angle: f64| libm::cos(angle) - 1e-6;
        if up.abs() >= within(self.options.slope_limit) {
            if up > 0.0 { Surface::Support } else { Surface::Ceiling }
        } else if along.abs() >= flat * within(self.options.block_angle) {
            Surface::CrossWall
        } else {
            Surface::SideWall
        }
    }

    /// Asks where a move of the feet from `start` has to end. `None` means that it is clear.
    pub fn cast(&mut self, start: DVec3, motion: DVec3) -> Result<Option<Stop>> {
        let length = motion.length();
        // A body at rest still asks, since something may have run into it.
        let direction = if length > NO_MOVE { motion / length } else { self.stride.to.forward };
        self.cast_along(start, direction, length)
    }

    fn cast_along(&mut self, start: DVec3, direction: DVec3, length: f64) -> Result<Option<Stop>> {
        let Some(Sweeper { world, rotation }) = &mut self.sweeper else { return Ok(None) };
        let (up, skin) = (self.stride.to.up, self.options.skin);
        let from = start + skin * up;
        let to = from + (length + LOOK_AHEAD * skin) * direction;
        self.report.sweeps += 1;
        let Some(hit) = world.sweep(&Sweep { from, to, rotation: *rotation, up })? else {
            return Ok(None);
        };
        let hit = hit.checked(direction)?;
        let stop = hit.stop(direction, length, skin);
        let is_beside = hit.normal.dot(self.stride.to.right).abs() > FRAC_1_SQRT_2;
        let slot = usize::from(is_beside);
        if !self.is_support(hit.normal) && (stop.is_some() || !self.walls[slot].is_some()) {
            self.walls[slot] = hit.contact();
        }
        Ok(stop)
    }
}
