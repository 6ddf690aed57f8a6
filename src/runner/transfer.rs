//! Going over to another path: switching to a lane alongside, or transferring to any other.

use super::base::{is_overturned, lane_pose};
use super::events::Owed;
use super::lane::{LaneSwitch, equivalent_distance};
use super::state::Runner;
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range};
use crate::follow::{Facing, Wrap, laps_across_seam};
use crate::frame::Pose;
use crate::path::Path;
use glam::DVec3;

/// A runner within this many ticks of an open end of its target is at a junction there.
const JUNCTION_TICKS: f64 = 2.0;
/// A cosine within this of 0 is a right angle, which says nothing of the way to go.
const RIGHT_ANGLE: f64 = 1e-3;

impl Runner {
    /// Starts a switch to the lane `target` that takes `duration` seconds. From now on it advances
    /// on `target`, and its old path is never read again, even for events that did not fit.
    pub fn switch(&mut self, target: &Path, duration: f64) -> Result<()> {
        self.check_leaving(target, duration)?;
        let frame = target.axes().frame(self.base);
        let distance = equivalent_distance(target, &frame, self.options.switch_reach)?;
        let is_mirrored = is_overturned(target, distance, frame.up)?;
        let (lane, from) = (lane_pose(target, distance, is_mirrored)?, self.follower.distance);
        self.follower.place(target, distance)?;
        if self.memory.circuit > 0.0 && target.is_closed() && self.follower.wrap == Wrap::Loop {
            // The seams of two circuits are seldom exactly abreast, and a lap must count once.
            let laps = laps_across_seam(from / self.memory.circuit, distance / target.length());
            self.follower.lap = self.follower.lap.saturating_add(laps);
        }
        let pushed = (self.position - frame.position).dot(frame.right) - self.follower.offset;
        self.base.position += pushed * frame.right;
        self.ease_onto(target, lane, is_mirrored, duration);
        Ok(())
    }

    /// Goes over to the nearest place on `target`, whichever way that runs, and keeps its position
    /// and speed. It is eased into its place beside `target` over `duration` seconds.
    ///
    /// `heading` is 1 to go towards the end of `target` and -1 towards its start. With 0 it goes
    /// the way nearest to its own, or away from an end that it joins at.
    pub fn transfer(&mut self, target: &Path, heading: i32, duration: f64) -> Result<()> {
        self.check_leaving(target, duration)?;
        in_range("heading", heading.into(), -1.0, 1.0)?;
        let (axes, nearest) = (target.axes(), target.nearest(self.position)?);
        let old = axes.frame(self.base);
        let is_mirrored = is_overturned(target, nearest.distance, old.up)?;
        let lane = lane_pose(target, nearest.distance, is_mirrored)?;
        if nearest.gap > self.options.switch_reach {
            return Err(Error::new("target", Cause::NotFound("point within reach of the runner")));
        }
        let heading =
            if heading == 0 { self.heading_on(target, nearest.distance)? } else { heading };
        let mut follower = self.follower;
        if follower.heading() != heading {
            (follower.direction, follower.offset) = (-follower.direction, 0.0 - follower.offset);
            follower.facing = Facing::Travel;
        }
        follower.place(target, nearest.distance)?;

        let new = axes.frame(lane);
        self.memory.body = self.body();
        let height =
            self.height_on_new_base(old.up.dot(self.position - old.position), &new, self.position);
        let position = self.position - follower.offset * new.right - height * new.up;
        self.follower = follower;
        self.absorb_turn(lane.rotation);
        self.base = Pose { position, ..lane };
        self.ease_onto(target, lane, is_mirrored, duration);

        let body = &mut self.memory.body;
        let carry = old.direction(body.memory.carry);
        body.memory.carry = new.components(carry);
        body.sunk = (body.sunk != 0 && height < 0.0).into();
        Ok(())
    }

    fn heading_on(&self, target: &Path, distance: f64) -> Result<i32> {
        let stride = (self.follower.speed * self.follower.rate * self.options.tick).abs();
        let near = (JUNCTION_TICKS * stride + self.options.skin).min(target.length() / 2.0);
        if !target.is_closed() && distance.min(target.length() - distance) < near {
            return Ok(if distance < near { 1 } else { -1 });
        }
        let own = target.axes().frame(self.base).forward * f64::from(self.follower.heading());
        Ok(if target.forward(distance)?.dot(own) < -RIGHT_ANGLE { -1 } else { 1 })
    }

    fn check_leaving(&self, target: &Path, duration: f64) -> Result<()> {
        self.check()?;
        self.check_axes("target", target)?;
        in_range("duration", duration, 0.0, MAX_COORDINATE)?;
        if self.follower.distance != self.memory.settled {
            let cause =
                Cause::Invalid("has had its distance written: advance it first, by 0 or more");
            return Err(Error::new("runner", cause));
        }
        Ok(())
    }

    /// Starts easing from its base onto `lane`. That takes over every other displacement.
    fn ease_onto(&mut self, target: &Path, lane: Pose, is_mirrored: bool, duration: f64) {
        self.lane_switch = LaneSwitch::new(self.base, lane, duration);
        let memory = &mut self.memory;
        (memory.shift, memory.overrun, memory.body.memory.drift) = (DVec3::ZERO, 0.0, 0.0);
        memory.is_mirrored = is_mirrored.into();
        memory.touches.forget(Owed::Held);
        self.note_path(target);
    }
}
