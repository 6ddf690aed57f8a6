//! Keeping a follower abreast of a moving point, as a rail camera does.
//!
//! The point is taken to go in a straight line during a step, and the step is cut into short
//! substeps, so the frame rate makes no difference.

use super::event::{EventBuffer, Step};
use super::leg::SNAP;
use super::motion::{MAX_DISTANCE, MAX_SPEED, MAX_STEP, Wrap};
use super::passed::slack;
use super::state::{Held, State};
use super::walk::Clock;
use crate::error::{Choices, Result, in_range, in_world};
use crate::path::Path;
use crate::query::{Nearest, Window};
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

/// The longest substep, in seconds, and the least damping, which keeps the substeps from ringing.
const SUBSTEP: f64 = 1.0 / 240.0;
/// After a long pause the substeps are longer instead of more.
const MAX_SUBSTEPS: f64 = 1000.0;
/// Another leg is clearly nearer once its gap is under this share of the gap to the present one.
const CLEARLY_NEARER: f64 = 0.65;

/// How a follower keeps abreast of a moving point. Start from the default.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Tracker {
    /// The follower's greatest speed. Default 40.
    pub top_speed: f64,
    /// The most that its speed changes in a second. Default 40.
    pub acceleration: f64,
    /// Seconds in which it closes 63% of a small lag. 0 is as tight as the two limits allow.
    /// Default 0.2.
    pub damping: f64,
    /// How far it keeps behind the path's nearest place to the point. Default 0.
    pub trail: f64,
    /// Arcway's own. Leave it alone.
    pub memory: TrackerMemory,
}

/// What a tracker remembers between steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TrackerMemory {
    /// Where the point was.
    pub target: DVec3,
    /// The way from the follower to the place abreast of that. Unlike a distance, this still holds
    /// after a rebind.
    pub lead: f64,
    /// 0 until it has seen the point.
    pub has_target: u64,
}

impl Default for Tracker {
    fn default() -> Self {
        let memory = TrackerMemory::default();
        Self { top_speed: 40.0, acceleration: 40.0, damping: 0.2, trail: 0.0, memory }
    }
}

impl Choices for Tracker {}

impl Tracker {
    pub(super) fn check(&self) -> Result<()> {
        in_range("tracker.top_speed", self.top_speed, 0.0, MAX_SPEED)?;
        in_range("tracker.acceleration", self.acceleration, 0.0, MAX_SPEED)?;
        in_range("tracker.damping", self.damping, 0.0, MAX_STEP)?;
        in_range("tracker.trail", self.trail, -MAX_STEP, MAX_STEP)?;
        in_range("tracker.memory", self.memory.lead, -MAX_DISTANCE, MAX_DISTANCE)?;
        in_world("tracker.memory", self.memory.target).map(drop)
    }

    /// Where tracking a point that stands still brings a follower to rest.
    pub(super) fn resting_place(&self, path: &Path, target: DVec3) -> Result<f64> {
        on_path(path, path.nearest(target)?.distance - self.trail)
    }

    /// A whole call for `dt` seconds, at the end of which the point is at `target`.
    pub(super) fn track(
        &mut self,
        path: &Path,
        state: &mut State,
        target: DVec3,
        dt: f64,
        events: &mut EventBuffer,
    ) -> Result<Step> {
        state.settle(path);
        // It may cross the seam of a closed path, and must never jump or turn at an end.
        state.motion.wrap = if path.is_closed() { Wrap::Loop } else { Wrap::Clamp };
        let (mut point, mut abreast) = match self.memory.has_target {
            0 => (target, path.nearest(target)?.distance),
            _ => (self.memory.target, on_path(path, state.motion.distance + self.memory.lead)?),
        };
        let mut fits = state.catch_up(path, events);

        let time = dt * state.rate;
        // A frame that is a whole number of substeps must not gain another by rounding.
        let count = (time / SUBSTEP - 1e-6).ceil().clamp(1.0, MAX_SUBSTEPS);
        let (start, substep, mut done) = (point, time / count, 0.0);
        while fits && done < count && time > 0.0 {
            // Rounding must not take it outside the world.
            let next = start
                .lerp(target, (done + 1.0) / count)
                .clamp(start.min(target), start.max(target));
            abreast = self.abreast(path, abreast, point, next, substep)?;
            point = next;
            let goal = on_path(path, abreast - self.trail)?;
            let velocity = state.motion.speed * state.motion.direction;
            let wanted = self.next_velocity(
                path.shortest_way(state.motion.distance, goal)?,
                velocity,
                substep,
            );

            let travel = 0.5 * (velocity + wanted) * substep * state.motion.direction;
            let clock = Clock { start: dt * done / count, rate: travel.abs() * count / dt };
            let walked = state.go(path, travel, clock, events);
            let has_hit_end = !walked.more && walked.left != 0.0;
            state.motion.set_velocity(if has_hit_end { 0.0 } else { wanted });
            fits = state.hold(walked, Held::Distance(walked.left));
            done += 1.0;
        }
        let lead = abreast - state.motion.distance;
        self.memory = TrackerMemory { target: point, lead, has_target: 1 };
        let time_left = if fits { 0.0 } else { dt * (1.0 - done / count) };
        Ok(Step { ended: fits && state.has_ended(), ..events.step(time_left, !fits) })
    }

    /// The velocity at the end of a substep, for a follower that has a signed way to go.
    fn next_velocity(&self, way: f64, velocity: f64, substep: f64) -> f64 {
        let change = self.acceleration * substep;
        // Half of the substep's travel is at the old velocity, and half at the new.
        let way = way - 0.5 * velocity * substep;
        let can_stop =
            (0.25 * change * change + 2.0 * self.acceleration * way.abs()).sqrt() - 0.5 * change;
        let damped = way.abs() / (self.damping.max(SUBSTEP) + 0.5 * substep);
        let speed = if way.abs() > SNAP { self.top_speed.min(can_stop).min(damped) } else { 0.0 };
        speed.copysign(way).clamp(velocity - change, velocity + change)
    }

    /// The place abreast of a point that has gone `from` one spot `to` another, on the same leg as
    /// `before` unless another is clearly nearer.
    fn abreast(
        &self,
        path: &Path,
        before: f64,
        from: DVec3,
        to: DVec3,
        substep: f64,
    ) -> Result<f64> {
        let radius = 2.0 * (from.distance(to) + self.top_speed * substep);
        let own = path.nearest_within(to, Window { distance: before, radius })?;
        let best = path.nearest(to)?;
        let beats =
            |one: Nearest, other: Nearest| one.gap < CLEARLY_NEARER * other.gap - slack(path, path);
        if !beats(best, own) {
            return Ok(own.distance);
        }
        // A leg that the point is only crossing is nearer for no more than twice its gap.
        let onwards = 2.0 * own.gap;
        let soon = in_world("target", to + (to - from).normalize_or_zero() * onwards).unwrap_or(to);
        let radius = onwards.min(0.5 * path.shortest_way(own.distance, best.distance)?.abs());
        let near =
            |leg: Nearest| path.nearest_within(soon, Window { distance: leg.distance, radius });
        Ok(if near(best)?.gap < near(own)?.gap { best.distance } else { own.distance })
    }
}

/// Wraps round a closed path, and stops at the ends of an open one.
fn on_path(path: &Path, distance: f64) -> Result<f64> {
    if path.is_closed() { path.wrap(distance) } else { Ok(distance.clamp(0.0, path.length())) }
}
