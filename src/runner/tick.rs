//! Advancing a runner in whole ticks.

use super::body::BodyReport;
use super::events::{Owed, new_contacts};
use super::state::Runner;
use super::stride::Stride;
use super::world::World;
use crate::error::{Result, in_range};
use crate::follow::{Event, EventBuffer, MAX_STEP, Plan, Step};
use crate::path::Path;

/// The most ticks in one call. It then sets `more`, so that a long pause cannot hang the host.
pub const MAX_TICKS: u32 = 1000;
/// A time within this many ticks of a whole number is that number, so `0.02f` is a tick of 0.02.
const WHOLE_TICK: f64 = 1e-6;

impl Runner {
    /// Advances by the whole ticks in `dt` seconds, keeps the remainder, and writes what happened.
    /// An empty buffer discards events. If the world fails, the runner is left as it was.
    ///
    /// While the step has `more`, call again with its `time_left`.
    #[inline(always)]
    pub fn advance(
        &mut self,
        path: &Path,
        dt: f64,
        world: Option<&mut dyn World>,
        events: &mut [Event],
    ) -> Result<Step> {
        self.check_own_fields()?;
        self.follower.check(path)?;
        if self.has_straggler() {
            self.memory.straggler.check(path)?;
        }
        self.check_axes("path", path)?;
        path.rotations()?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        match world {
            // Only a world can fail from here on.
            None => self.run_ticks(path, dt, None, &mut EventBuffer::new(events)),
            Some(world) => self.run_ticks_or_undo(path, dt, world, &mut EventBuffer::new(events)),
        }
    }

    #[inline(never)]
    fn run_ticks_or_undo(
        &mut self,
        path: &Path,
        dt: f64,
        world: &mut dyn World,
        events: &mut EventBuffer,
    ) -> Result<Step> {
        let before = *self;
        self.run_ticks(path, dt, Some(world), events).inspect_err(|_| *self = before)
    }

    #[inline(always)]
    fn run_ticks(
        &mut self,
        path: &Path,
        dt: f64,
        mut world: Option<&mut (dyn World + '_)>,
        events: &mut EventBuffer,
    ) -> Result<Step> {
        if self.follower.distance != self.memory.settled {
            self.go_to_written_distance(path)?;
        }
        let (tick, mut start) = (self.options.tick, -self.memory.remainder);
        let mut time_left = dt;
        let mut more = !self.pay_arrears(path, events);
        if !more {
            let time = self.memory.remainder + dt;
            let mut ticks = 0;
            time_left = time;
            while !more && time_left >= tick * (1.0 - WHOLE_TICK) {
                more = ticks == MAX_TICKS;
                if !more {
                    more = !self.tick(path, start, world.as_deref_mut(), events)?;
                    ticks += 1;
                    time_left = time - f64::from(ticks) * tick;
                    start += tick;
                }
            }
            let rest = if time_left > tick * WHOLE_TICK { time_left } else { 0.0 };
            (time_left, self.memory.remainder) = if more { (rest, 0.0) } else { (0.0, rest) };
        }
        self.memory.settled = self.follower.distance;
        // The first tick began before this call's time did.
        events.written().iter_mut().for_each(|event| event.time = event.time.clamp(0.0, dt));
        Ok(events.step(time_left, more))
    }

    /// One tick, which begins at the time `start`. False if its events did not all fit.
    #[inline(always)]
    fn tick(
        &mut self,
        path: &Path,
        start: f64,
        world: Option<&mut (dyn World + '_)>,
        events: &mut EventBuffer,
    ) -> Result<bool> {
        let (axes, dt) = (path.axes(), self.options.tick * self.follower.rate);
        let plan = self.follower.plan(path, self.options.tick);
        let mut owed = 0;
        if self.lane_switch.is_active() {
            self.lane_switch = self.lane_switch.after(dt);
            owed |= Owed::Switched.bit_if(!self.lane_switch.is_active());
        }
        let base = self.lane_switch.base(path.pose(plan.distance)?);
        let restarts = plan.crosses_seam && !path.is_closed();
        if restarts {
            self.carry_to(base);
        }
        let has_world = world.is_some();
        let floor = !path.is_gap(plan.distance)?;
        let had_floor =
            if has_world && !restarts { !path.is_gap(self.follower.distance)? } else { floor };
        let (from, to) = (axes.frame(self.base), axes.frame(base));
        let stride = Stride { from, to, had_floor, floor, dt, axes };

        self.memory.previous = self.last_pose();
        let before = std::mem::take(&mut self.report);
        let mut body = self.body();
        body.step_checked(&stride, &self.options, world, &mut self.report)?;
        self.set_body(&body);
        let BodyReport { progress, fell, landed, .. } = self.report;
        owed |= Owed::Fell.bit_if(fell != 0) | Owed::Landed.bit_if(landed.is_some());
        if has_world {
            owed |= new_contacts(&before, &self.report);
        }
        self.memory.owed = owed;

        let progress = if restarts { 1.0 } else { progress };
        let fitted = self.commit(path, &plan, progress, start, events);
        self.base = base;
        if progress < 1.0 {
            self.base = self.lane_switch.base(path.pose(self.follower.distance)?);
        }
        Ok(fitted && self.pay(start + self.options.tick, events))
    }

    /// Moves the follower through its tick in one piece even if the buffer fills, since a tick in
    /// two pieces would round differently. A copy stays behind with the events.
    #[inline(always)]
    fn commit(
        &mut self,
        path: &Path,
        plan: &Plan,
        progress: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> bool {
        let before = self.follower;
        let fitted = self.follower.commit(path, plan, progress, start, events);
        if !fitted {
            self.memory.straggler = std::mem::replace(&mut self.follower, before);
            self.follower.commit(path, plan, progress, start, &mut EventBuffer::new(&mut []));
        }
        fitted
    }

    #[cold]
    fn go_to_written_distance(&mut self, path: &Path) -> Result<()> {
        self.follower.settle(path);
        self.carry_to(self.lane_switch.base(path.pose(self.follower.distance)?));
        self.memory.previous = self.last_pose();
        Ok(())
    }
}
