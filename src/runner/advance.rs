//! Advancing a runner in whole ticks.

use super::guide::catch_up;
use super::state::Runner;
use super::world::World;
use crate::error::{Result, in_range};
use crate::follow::{Event, EventBuffer, Listener, MAX_STEP, Outcome, Step};
use crate::output::Output;
use crate::path::Path;
use glam::DVec3;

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
        self.advance_or_undo(path, dt, world, &mut Listener(on_event)).map(Outcome::from)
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
        self.advance_or_undo(path, dt, world, &mut events)
    }

    #[inline(always)]
    fn advance_or_undo(
        &mut self,
        path: &Path,
        dt: f64,
        world: Option<&mut dyn World>,
        events: &mut dyn Output<Event>,
    ) -> Result<Step> {
        if world.is_none() {
            return self.advance_into(path, dt, None, events);
        }
        let before = *self;
        self.advance_into(path, dt, world, events).inspect_err(|_| *self = before)
    }

    /// Only a world can fail once the ticks have begun, and then the caller must undo them.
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
        path.check_frames()?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        let events = &mut EventBuffer::new(events);
        events.keeps_legs_whole = true;
        // The first tick began before this call's time did.
        events.times = [0.0, dt];
        match world {
            None => self.with_body(
                #[inline(always)]
                |runner| runner.run_ticks(path, dt, None, events),
            ),
            Some(world) => self.run_ticks_in(world, path, dt, events),
        }
    }

    #[inline(never)]
    fn run_ticks_in(
        &mut self,
        world: &mut dyn World,
        path: &Path,
        dt: f64,
        events: &mut EventBuffer,
    ) -> Result<Step> {
        self.with_body(|runner| runner.run_ticks(path, dt, Some(world), events))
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

    #[cold]
    fn go_to_written_distance(&mut self, path: &Path) -> Result<()> {
        self.follower.update(|state| state.settle(path));
        (self.memory.shift, self.memory.overrun) = (DVec3::ZERO, 0.0);
        self.carry_to(self.bases(path).at(self.follower.distance)?);
        self.memory.previous = self.last_pose();
        Ok(())
    }
}
