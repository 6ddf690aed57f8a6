//! Asking the host: the skin that is kept round its answers, and what each surface is to the body.

use super::options::RunnerOptions;
use super::world::{Contact, Hit, Sweep, World};
use crate::error::Result;
use crate::frame::Frame;
use glam::{DQuat, DVec3};
use std::f64::consts::FRAC_1_SQRT_2;

/// The most sweeps that one tick asks for. A tick on clear floor asks for one.
pub const MAX_SWEEPS: u32 = 160;
/// Sweeps that the moves across may not use, so that the body can always find its footing.
const SWEEPS_TO_SETTLE: u32 = 40;
/// A move's sweep reaches this many skins past its target. A host that ignores the shapes a sweep
/// starts in would lose a wall for good if rounding or a turn put the body just inside it, so
/// walls must be seen before they are that close.
pub(super) const LOOK_AHEAD: f64 = 30.0;
/// A move may end this many skins from a surface, so that `float` answers about a floor or wall
/// exactly one skin away are not contacts.
const LEAST_CLEARANCE: f64 = 0.9;
/// A body this near to a wall that it faces is against it, however a `float` host rounds.
const MOST_CLEARANCE: f64 = 1.1;
/// A move shorter than this is rounding, and has no direction worth sweeping.
pub(super) const NO_MOVE: f64 = 1e-9;
/// Normals with a cosine above this differ only by the host's rounding.
pub(super) const SAME_PLANE: f64 = 0.9999;
/// Added to a cosine, so that a ramp built exactly at a limit is within it, in `float` too.
const ANGLE_ROUNDING: f64 = 1e-6;

/// What a surface is to the body, by its normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Surface {
    Support,
    Ceiling,
    /// Within the block angle of square across the path.
    CrossWall,
    SideWall,
}

/// Where a move has to end, a skin short of an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub hit: Hit,
    pub surface: Surface,
    /// The part of the move that can be made.
    pub fraction: f64,
    /// How much less than a skin of clearance is left there.
    pub crowding: f64,
    /// How far the shape goes before it touches.
    pub distance: f64,
}

impl Stop {
    /// Whether the move started in or on the obstacle.
    pub fn is_inside(&self) -> bool {
        self.hit.fraction == 0.0
    }

    pub fn is_crowded(&self, skin: f64) -> bool {
        self.crowding > (1.0 - LEAST_CLEARANCE) * skin
    }

    pub fn is_support(&self) -> bool {
        self.surface == Surface::Support
    }
}

/// The host's world for one tick, with the shape standing as the new base does.
pub(super) struct Sweeper<'a> {
    world: &'a mut dyn World,
    rotation: DQuat,
    pub frame: &'a Frame,
    pub options: &'a RunnerOptions,
    pub sweeps: u32,
    /// The walls to look for at the start of the next tick: one ahead, and one beside.
    pub walls: [Contact; 2],
    /// Whether the last tick saw a wall ahead.
    pub is_at_wall: bool,
    /// Whether a sweep has met anything that moves.
    pub has_seen_motion: bool,
}

impl<'a> Sweeper<'a> {
    #[inline]
    pub fn new(
        world: &'a mut dyn World,
        rotation: DQuat,
        frame: &'a Frame,
        options: &'a RunnerOptions,
    ) -> Self {
        let walls = Default::default();
        Self {
            world,
            rotation,
            frame,
            options,
            sweeps: 0,
            walls,
            is_at_wall: false,
            has_seen_motion: false,
        }
    }

    /// Whether only the sweeps for settling are left.
    pub fn is_spent(&self) -> bool {
        self.sweeps >= MAX_SWEEPS - SWEEPS_TO_SETTLE
    }

    /// Asks where a move of the feet from `start` has to end. `None` means that it is clear.
    #[inline]
    pub fn cast(&mut self, start: DVec3, motion: DVec3) -> Result<Option<Stop>> {
        let length = motion.length();
        // A body at rest still asks, since something may have run into it.
        let direction = if length > NO_MOVE { motion / length } else { self.frame.forward };
        self.cast_along(start, direction, length)
    }

    /// How much of a move is clear.
    pub fn clear_part(&mut self, start: DVec3, motion: DVec3) -> Result<f64> {
        Ok(self.cast(start, motion)?.map_or(1.0, |stop| stop.fraction))
    }

    /// The first hit of the shape over `start`. The body means to go `travel` of the way.
    #[inline(always)]
    pub fn ask(&mut self, start: DVec3, sweep: DVec3, travel: f64) -> Result<Option<Hit>> {
        if self.sweeps == MAX_SWEEPS {
            // A move that cannot be asked about is not made.
            return Ok(Some(Hit { normal: -sweep.normalize(), ..Hit::default() }));
        }
        self.sweeps += 1;
        let (up, rotation) = (self.frame.up, self.rotation);
        let from = start + self.options.skin * up;
        let question = Sweep { from, to: from + sweep, rotation, up, travel };
        let Some(hit) = self.world.sweep(&question)? else { return Ok(None) };
        self.has_seen_motion |= hit.velocity != DVec3::ZERO;
        hit.checked(sweep.normalize()).map(Some)
    }

    pub fn cast_along(&mut self, start: DVec3, way: DVec3, length: f64) -> Result<Option<Stop>> {
        let skin = self.options.skin;
        let reach = length + LOOK_AHEAD * skin;
        let Some(hit) = self.ask(start, reach * way, length / reach)? else { return Ok(None) };

        // The skin is measured along the normal, since a skin along a grazing move is no clearance.
        let closing = (-hit.normal.dot(way)).max(0.0);
        let (clearance, needed) = (hit.fraction * reach * closing - hit.depth, length * closing);
        let surface = self.surface(hit.normal);
        let is_head_on = surface == Surface::CrossWall && closing > FRAC_1_SQRT_2;
        let stays =
            self.is_at_wall && is_head_on && length > NO_MOVE && clearance < MOST_CLEARANCE * skin;
        let stops = stays || clearance - needed < LEAST_CLEARANCE * skin;
        let slot = usize::from(hit.normal.dot(self.frame.right).abs() > FRAC_1_SQRT_2);
        if surface != Surface::Support && (stops || !self.walls[slot].is_some()) {
            self.walls[slot] = hit.contact();
        }
        Ok(stops.then(|| Stop {
            hit,
            surface,
            fraction: if clearance > skin && !stays { (clearance - skin) / needed } else { 0.0 },
            crowding: (skin - clearance).max(0.0),
            distance: hit.fraction * reach,
        }))
    }

    /// Whether a surface is within the slope limit of `up`.
    pub fn is_level(&self, normal: DVec3, up: DVec3) -> bool {
        normal.dot(up) >= libm::cos(self.options.slope_limit) - ANGLE_ROUNDING
    }

    /// The kind of wall that a surface is by its direction seen from above.
    pub fn wall(&self, normal: DVec3) -> Surface {
        let flat = normal.reject_from_normalized(self.frame.up).length();
        let least = flat * (libm::cos(self.options.block_angle) - ANGLE_ROUNDING);
        let is_across = normal.dot(self.frame.forward).abs() >= least;
        if is_across { Surface::CrossWall } else { Surface::SideWall }
    }

    fn surface(&self, normal: DVec3) -> Surface {
        let (up, rise) = (self.frame.up, normal.dot(self.frame.up));
        match self.is_level(normal, up * rise.signum()) {
            true if rise > 0.0 => Surface::Support,
            true => Surface::Ceiling,
            false => self.wall(normal),
        }
    }
}
