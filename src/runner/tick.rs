//! Advancing a runner in whole ticks.

use super::body::BodyReport;
use super::events::{Owed, new_contacts, report_owed};
use super::guide::{Plan, catch_up, destination};
use super::state::Runner;
use super::stride::Stride;
use super::world::World;
use crate::error::{Result, in_range};
use crate::follow::{Event, EventBuffer, Listener, MAX_STEP, Outcome, Step};
use crate::output::Output;
use crate::path::Path;

/// The most ticks in one call. It then sets `more`, so that a long pause cannot hang the host.
pub const MAX_TICKS: u32 = 1000;
/// A time within this many ticks of a whole number is that number, so `0.02f` is a tick of 0.02.
const WHOLE_TICK: f64 = 1e-6;

impl Runner {
    /// Advances by the whole ticks in `dt` seconds, keeps the remainder, and gives `on_event` each
    /// thing that happens. If the world fails, the runner is left as it was, and any events that
    /// this call gave are void.
    #[inline(always)]
    pub fn advance_with(
        &mut self,
        path: &Path,
        dt: f64,
        world: Option<&mut dyn World>,
        on_event: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.advance_into(path, dt, world, &mut Listener(on_event)).map(Outcome::from)
    }

    /// The same with a buffer. An empty one discards events.
    ///
    /// While the step has `more`, call again with its `time_left`.
    #[inline(always)]
    pub fn advance(
        &mut self,
        path: &Path,
        dt: f64,
        world: Option<&mut dyn World>,
        mut events: &mut [Event],
    ) -> Result<Step> {
        self.advance_into(path, dt, world, &mut events)
    }

    #[inline(always)]
    pub(crate) fn advance_into(
        &mut self,
        path: &Path,
        dt: f64,
        world: Option<&mut dyn World>,
        events: &mut dyn Output<Event>,
    ) -> Result<Step> {
        self.check_own_fields()?;
        self.follower.check(path)?;
        self.check_axes("path", path)?;
        path.rotations()?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        let events = &mut EventBuffer::new(events);
        events.keeps_legs_whole = true;
        // The first tick began before this call's time did.
        events.times = [0.0, dt];
        match world {
            // Only a world can fail from here on.
            None => self.with_body(
                #[inline(always)]
                |runner| runner.run_ticks(path, dt, None, events),
            ),
            Some(world) => self.run_ticks_or_undo(path, dt, world, events),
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
        let step = self.with_body(|runner| runner.run_ticks(path, dt, Some(world), events));
        step.inspect_err(|_| *self = before)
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
        let mut more =
            !(catch_up(&mut self.follower, path, events) && self.report_own(0.0, events));
        if !more {
            let time = self.memory.remainder + dt;
            let mut ticks = 0;
            time_left = time;
            while !more && time_left >= tick * (1.0 - WHOLE_TICK) {
                more = ticks == events.limit(MAX_TICKS);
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
        Ok(Step { ended: !more && self.follower.has_ended(), ..events.step(time_left, more) })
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
        let plan = Plan::new(&self.follower, path, self.options.tick);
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
        self.memory.body.step_checked(&stride, &self.options, world, &mut self.report)?;
        let BodyReport { progress, fell, landed, .. } = self.report;
        owed |= Owed::Fell.bit_if(fell != 0) | Owed::Landed.bit_if(landed.is_some());
        if has_world {
            owed |= new_contacts(&before, &self.report);
        }
        self.memory.owed = owed;

        let follower = &mut self.follower;
        let fitted = if restarts || progress >= 1.0 || plan.travel == 0.0 {
            self.base = base;
            plan.commit(follower, path, start, events)
        } else {
            let fitted = plan.commit_travel(follower, path, plan.travel * progress, start, events);
            self.base = self.lane_switch.base(path.pose(destination(*follower, path))?);
            fitted
        };
        Ok(fitted && self.report_own(start + self.options.tick, events))
    }

    /// Reports its own events, as happening at `time`. False if the buffer filled first.
    #[inline]
    fn report_own(&mut self, time: f64, events: &mut EventBuffer) -> bool {
        let owed = &mut self.memory.owed;
        *owed == 0 || report_owed(owed, &self.report, &self.follower, time, events)
    }

    #[cold]
    fn go_to_written_distance(&mut self, path: &Path) -> Result<()> {
        self.follower.update(|state| state.settle(path));
        self.carry_to(self.lane_switch.base(path.pose(self.follower.distance)?));
        self.memory.previous = self.last_pose();
        Ok(())
    }
}
