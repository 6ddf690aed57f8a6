//! Gravity along the track. The slope only says how far a substep goes: the speed after it comes
//! from stored energy, because integrating the slope drifts at corners.

use crate::error::{Result, finite, in_range};
use crate::follow::leg::Leg;
use crate::follow::motion::{MAX_SPEED, Motion, end_of};
use crate::path::Path;
use glam::DVec3;

/// The longest substep, in seconds. Errors in timing go with its square.
const SUBSTEP: f64 = 1.0 / 240.0;
/// A stall takes at least this long, or a cart at the bottom of a V would rattle without end.
const SHORTEST_STALL: f64 = SUBSTEP / 256.0;
/// Drag may take this share of the speed in one substep.
const DRAG_PER_SUBSTEP: f64 = 0.02;
/// Halvings that find a stall to well within a double's rounding of one substep.
const STALL_SEARCH: usize = 48;
/// The greatest gravity, drag or friction.
const MAX_FORCE: f64 = 1e6;

/// The forces on a coasting follower.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coaster {
    /// The acceleration against world up.
    pub gravity: f64,
    /// Air drag: it loses this times the square of its speed each second.
    pub drag: f64,
    /// Rolling resistance: it loses this much speed each second, and can rest on a gentle slope.
    pub friction: f64,
}

impl Default for Coaster {
    fn default() -> Self {
        Self { gravity: 9.81, drag: 0.0, friction: 0.0 }
    }
}

impl Coaster {
    fn check(&self) -> Result<()> {
        in_range("gravity", self.gravity, 0.0, MAX_FORCE)?;
        in_range("drag", self.drag, 0.0, MAX_FORCE)?;
        in_range("friction", self.friction, 0.0, MAX_FORCE).map(drop)
    }

    fn potential(&self, path: &Path, up: DVec3, distance: f64) -> f64 {
        self.gravity * path.position(distance).unwrap_or_default().dot(up)
    }

    /// The energy left after going some way between two potentials. It is exact on an even slope.
    /// Only drag needs the first of them.
    fn energy_after(&self, energy: f64, travel: f64, start: impl FnOnce() -> f64, end: f64) -> f64 {
        let decay = 2.0 * self.drag * travel;
        if decay == 0.0 {
            return energy - self.friction * travel;
        }
        let start = start();
        let (lost, work) = (-libm::expm1(-decay), end - start + self.friction * travel);
        end + (energy - start) * (1.0 - lost) - work * (lost / decay)
    }
}

/// A coaster as it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::follow) struct Coasting {
    pub forces: Coaster,
    /// For each unit of mass: v^2 / 2 + g h.
    pub energy: f64,
    /// From the up of the path's axes to the world's. It lasts for one call, and is not stored.
    pub tilt: DVec3,
}

impl Coasting {
    #[inline]
    pub fn new(forces: Coaster, energy: f64) -> Self {
        Self { forces, energy, tilt: DVec3::ZERO }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        finite("energy", self.energy)?;
        self.forces.check()
    }

    pub(super) fn leg(&mut self, path: &Path, motion: &Motion, time: f64) -> Option<Leg> {
        let (forces, from, speed) = (self.forces, motion.distance, motion.speed.abs());
        let up = path.axes().rest().up + self.tilt;
        let potential = forces.potential(path, up, from);
        // They disagree once the host has changed the speed, the place, the path or its tilt.
        if speed != speed_from(self.energy - potential) || self.energy < potential {
            self.energy = potential + 0.5 * speed * speed;
        }
        let slope = path.forward(from).unwrap_or_default().dot(up);
        let pull = -forces.gravity * slope;
        if speed == 0.0 && pull.abs() <= forces.friction {
            return None;
        }
        let heading = if speed == 0.0 { pull.signum() } else { motion.heading() };
        let gain = pull * heading - forces.friction - forces.drag * speed * speed;
        let drag_rate = (forces.drag * speed).max((forces.drag * gain.abs()).sqrt());
        let substep = time.min(SUBSTEP).min(DRAG_PER_SUBSTEP / drag_rate);
        let mut leg = if speed + gain * substep <= 0.0 {
            let to_stall = if speed > 0.0 { speed / -gain } else { 0.0 };
            Leg { halts: true, ..Leg::lasting(to_stall, heading, [speed, 0.0]) }
        } else {
            Leg::lasting(substep, heading, [speed, speed + gain * substep])
        };

        let reaches = |to: f64| {
            let there = forces.potential(path, up, to);
            forces.energy_after(self.energy, (to - from).abs(), || potential, there) >= there
        };
        let end = end_of(path, heading);
        let to = motion.distance_after(heading * leg.travel).0.clamp(from.min(end), from.max(end));
        if !reaches(to) {
            let stall = furthest(from, to, reaches);
            let climb = Leg::covering((stall - from).abs(), heading, [speed, 0.0]);
            let duration = if speed > 0.0 { climb.duration.min(substep) } else { substep };
            leg = Leg { duration, lands: Some(stall), halts: true, ..climb };
        }
        Some(Leg { duration: leg.duration.max(SHORTEST_STALL.min(substep)), ..leg })
    }

    pub(super) fn finish(
        &mut self,
        path: &Path,
        motion: &mut Motion,
        from: f64,
        heading: f64,
        stalled: bool,
    ) {
        let (forces, travel) = (self.forces, (motion.distance - from).abs());
        let up = path.axes().rest().up + self.tilt;
        let potential = forces.potential(path, up, motion.distance);
        // Friction takes the crumb of speed that a stall leaves, so that the cart can come to rest.
        self.energy = match stalled && forces.friction > 0.0 {
            true => potential,
            false => forces.energy_after(
                self.energy,
                travel,
                || forces.potential(path, up, from),
                potential,
            ),
        };
        let onwards = if stalled { -heading } else { heading };
        motion.set_velocity(speed_from(self.energy - potential) * onwards);
    }
}

fn speed_from(kinetic_energy: f64) -> f64 {
    (2.0 * kinetic_energy).max(0.0).sqrt().min(MAX_SPEED)
}

/// The last distance that it reaches, between one that it does and one that it does not.
fn furthest(mut reached: f64, mut missed: f64, reaches: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..STALL_SEARCH {
        let middle = 0.5 * (reached + missed);
        *(if reaches(middle) { &mut reached } else { &mut missed }) = middle;
    }
    reached
}
