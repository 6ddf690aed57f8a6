//! A step in two halves, for a body that may be blocked: plan it, then commit some or all of it.
//!
//! Check the follower once a call. Then, for each tick: `catch_up`, `plan`, `commit`.

use super::walk::Clock;
use super::{EventBuffer, Follower};
use crate::path::Path;

/// Where a tick would take a follower.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// The distance that it would end on.
    pub distance: f64,
    /// Whether it would cross the seam of a loop, which on an open path is a jump.
    pub crosses_seam: bool,
    dt: f64,
    course: Course,
}

#[derive(Clone, Copy, Debug)]
enum Course {
    Glide { carry: f64 },
    Walk { travel: f64, speed: f64 },
}

impl Follower {
    /// Works out a tick of a checked follower that has caught up, and changes nothing.
    #[inline]
    pub(crate) fn plan(&self, path: &Path, dt: f64) -> Plan {
        match self.glide(path.markers(), path.length(), dt) {
            Some((distance, carry)) => {
                Plan { distance, crosses_seam: false, dt, course: Course::Glide { carry } }
            }
            None => self.plan_in_full(path, dt),
        }
    }

    /// Goes a fraction of the planned way, and reports only what lies on that part. Events are
    /// timed from `start`. False if the buffer filled: the follower then waits at the event that
    /// did not fit, and `catch_up` takes it the rest of the way.
    #[inline]
    pub(crate) fn commit(
        &mut self,
        path: &Path,
        plan: &Plan,
        fraction: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> bool {
        match plan.course {
            Course::Glide { carry } if fraction >= 1.0 => {
                self.set_distance(plan.distance, carry);
                true
            }
            _ => self.commit_in_full(path, plan, fraction, start, events),
        }
    }

    #[inline(never)]
    fn plan_in_full(mut self, path: &Path, dt: f64) -> Plan {
        self.settle(path);
        let outcome = self.drive_for(path, dt, 0.0, &mut EventBuffer::new(&mut []));
        let course = Course::Walk { travel: outcome.travel, speed: self.speed };
        Plan { distance: self.distance, crosses_seam: outcome.crossed_seam, dt, course }
    }

    #[inline(never)]
    fn commit_in_full(
        &mut self,
        path: &Path,
        plan: &Plan,
        fraction: f64,
        start: f64,
        events: &mut EventBuffer,
    ) -> bool {
        let (travel, speed) = match plan.course {
            Course::Glide { .. } => (self.speed * (self.rate * plan.dt), self.speed),
            Course::Walk { travel, speed } => (travel, speed),
        };
        self.settle(path);
        if fraction >= 1.0 || travel == 0.0 {
            let outcome = self.drive_for(path, plan.dt, start, events);
            self.set_backlog(outcome.more.then_some(outcome.left), false);
            return !outcome.more;
        }
        // The drive has had the whole tick, or a blocked follower could never slow and back away.
        self.speed = speed;
        let clock = Clock { start, rate: travel.abs() / plan.dt };
        let outcome = self.shove(path, travel * fraction, clock, events);
        self.set_backlog(outcome.more.then_some(outcome.left.copysign(travel)), true);
        !outcome.more
    }
}
