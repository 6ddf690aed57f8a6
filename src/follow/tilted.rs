//! A follower on a path that its host has tilted. The path stays in its own space, so a parent
//! that rolls and pitches costs no copy, and each call is told which way is up there.

use super::drive::Driver;
use super::event::{Event, EventBuffer, Listener, Outcome, Step};
use super::facing::{Upright, kept_upright};
use super::follower::Follower;
use super::motion::MAX_STEP;
use crate::error::{Result, in_range, unit_vector};
use crate::frame::Pose;
use crate::output::Output;
use crate::path::Path;
use glam::DVec3;

/// # On a tilted path
impl Follower {
    /// As [`advance_with`](Self::advance_with), where `up` is the world's up in the path's space.
    /// A coaster's gravity acts against it.
    #[inline]
    pub fn advance_tilted_with(
        &mut self,
        path: &Path,
        up: DVec3,
        dt: f64,
        on_event: impl FnMut(Event),
    ) -> Result<Outcome> {
        self.advance_tilted_into(path, up, dt, Listener(on_event)).map(Outcome::from)
    }

    /// The same with a buffer. While the step has `more`, call again with its `time_left`.
    #[inline]
    pub fn advance_tilted(
        &mut self,
        path: &Path,
        up: DVec3,
        dt: f64,
        events: &mut [Event],
    ) -> Result<Step> {
        self.advance_tilted_into(path, up, dt, events)
    }

    #[inline]
    pub(crate) fn advance_tilted_into(
        &mut self,
        path: &Path,
        up: DVec3,
        dt: f64,
        mut events: impl Output<Event>,
    ) -> Result<Step> {
        let tilt = unit_vector("up", up)? - path.axes().rest().up;
        let Driver::Coaster(mut coasting) = self.memory().drive() else {
            return self.advance_into(path, dt, events);
        };
        self.check(path)?;
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        coasting.tilt = tilt;
        Ok(self.update(|state| {
            state.drive = Driver::Coaster(coasting);
            state.advance(path, dt, &mut EventBuffer::new(&mut events))
        }))
    }

    /// As [`pose`](Self::pose), in the path's space, but `upright` goes by `up`.
    pub fn pose_tilted(&self, path: &Path, up: DVec3) -> Result<Pose> {
        let up = unit_vector("up", up)?;
        let pose = Self { upright: Upright::Off, ..*self }.pose(path)?;
        Ok(Pose { rotation: kept_upright(path.axes(), pose.rotation, self.upright, up), ..pose })
    }
}
