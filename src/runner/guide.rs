//! A follower's tick in two halves, for a body that may not get there: plan it, then commit it or
//! some other travel. The follower must be checked, and must have caught up.

use crate::follow::{Clock, Course, Drive, EventBuffer, Follower, Glide, Held, Wrap};
use crate::path::Path;

/// Where a tick would take a follower.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The distance that it would end on.
    pub distance: f64,
    /// How far it would go, signed in its direction.
    pub travel: f64,
    /// Whether it would cross the seam of a loop, which on an open path is a jump.
    pub crosses_seam: bool,
    /// The speed that it would end with.
    pub speed: f64,
    dt: f64,
    glide: Option<Glide>,
}

impl Plan {
    #[inline(always)]
    pub fn new(follower: &Follower, path: &Path, dt: f64) -> Self {
        let Some(glide) = Course::of(path).glide(follower, dt) else {
            return Self::walked(follower, path, dt);
        };
        let (speed, distance) = (follower.speed, glide.distance);
        let travel = speed * (follower.rate * dt);
        Self { distance, travel, crosses_seam: false, speed, dt, glide: Some(glide) }
    }

    #[inline(never)]
    fn walked(follower: &Follower, path: &Path, dt: f64) -> Self {
        let mut state = follower.state();
        state.settle(path);
        let walked = state.drive_for(path, dt, 0.0, &mut EventBuffer::discarding());
        Self {
            distance: state.motion.distance,
            travel: walked.travel,
            crosses_seam: walked.crossed_seam,
            speed: state.motion.speed,
            dt,
            glide: None,
        }
    }

    /// The same as if the path had no ends. A drive that reads the path keeps its speed.
    #[cold]
    pub fn endless(follower: &Follower, path: &Path, dt: f64) -> Self {
        if follower.drive == Drive::Accelerate {
            return Self::walked(&Follower { wrap: Wrap::Loop, ..*follower }, path, dt);
        }
        let Follower { distance, speed, rate, .. } = *follower;
        Self { distance, travel: speed * (rate * dt), crosses_seam: false, speed, dt, glide: None }
    }

    /// Goes the planned way, with events timed from `start`. False if the buffer filled: the
    /// follower then holds the rest, for [`catch_up`].
    #[inline(always)]
    pub fn commit(
        &self,
        follower: &mut Follower,
        path: &Path,
        start: f64,
        events: &mut EventBuffer,
    ) -> bool {
        #[inline(never)]
        fn walk(
            follower: &mut Follower,
            path: &Path,
            dt: f64,
            start: f64,
            events: &mut EventBuffer,
        ) -> bool {
            follower.update(|state| {
                state.settle(path);
                let walked = state.drive_for(path, dt, start, events);
                state.hold(walked, Held::Time(walked.left))
            })
        }
        match self.glide {
            Some(glide) => {
                glide.apply(follower);
                true
            }
            None => walk(follower, path, self.dt, start, events),
        }
    }

    /// The same for any other travel, signed in its direction. It reports only what lies on that.
    #[inline(never)]
    pub fn commit_travel(
        &self,
        follower: &mut Follower,
        path: &Path,
        travel: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> bool {
        let clock = Clock { start, rate: self.travel.abs().max(travel.abs()) / self.dt };
        follower.update(|state| {
            state.settle(path);
            // The drive has had the whole tick, or a blocked follower could never slow and back away.
            state.motion.speed = self.speed;
            let walked = state.go(path, travel, clock, events);
            state.hold(walked, Held::Distance(walked.left))
        })
    }
}

/// Finishes the last tick, if a full buffer held any of it back. False if the buffer filled again.
#[inline]
pub(super) fn catch_up(follower: &mut Follower, path: &Path, events: &mut EventBuffer) -> bool {
    !follower.is_waiting() || follower.update(|state| state.catch_up(path, events))
}

/// The distance that the last tick ends on, which a waiting follower has yet to reach.
pub(super) fn destination(mut follower: Follower, path: &Path) -> f64 {
    catch_up(&mut follower, path, &mut EventBuffer::discarding());
    follower.distance
}
