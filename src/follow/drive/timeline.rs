//! Playing the path's timeline. The follower keeps a clock, and its distance follows from that.

use crate::error::{Result, in_range};
use crate::follow::leg::{Leg, TIME_SNAP};
use crate::follow::motion::{MAX_CARRY, MAX_DISTANCE, MAX_SPEED, Motion, Wrap, compensated_sum};
use crate::timeline::{Node, Stage, Timeline};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::follow) struct Playhead {
    pub time: f64,
    /// What rounding left out of the time.
    pub carry: f64,
    /// The id of the timeline that it was last on.
    pub timeline: u32,
}

impl Playhead {
    pub fn new(timeline: &Timeline, time: f64) -> Self {
        Self { time, carry: 0.0, timeline: timeline.id }
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        in_range("time", self.time, 0.0, MAX_DISTANCE)?;
        in_range("time", self.carry, -MAX_CARRY, MAX_CARRY).map(drop)
    }

    #[inline]
    pub fn is_at_end(&self, timeline: &Timeline, heading: f64) -> bool {
        (self.time - timeline.end(heading).time) * heading >= 0.0
    }

    /// A leg goes no further than the next key, and `halts` if it gets there. Its speed is the last.
    #[inline]
    pub(super) fn leg(&self, timeline: &Timeline, motion: &Motion, time: f64) -> Leg {
        let heading = motion.direction;
        let stage = timeline.stage(self.time, heading);
        let key = key_ahead(stage, heading);
        let to_key = self.time_until(key.time, heading);
        let halts = to_key <= time + TIME_SNAP;
        let [distance, speed] =
            stage.at(if halts { key.time } else { self.after(heading * time).0 });
        let travel = motion.way_to(distance, heading);
        // Time that is only rounding must not take it off the key again.
        let duration = if to_key < time - TIME_SNAP { to_key } else { time };
        Leg { heading, travel, duration, speeds: [speed; 2], lands: Some(distance), halts }
    }

    pub(super) fn time_to(&self, timeline: &Timeline, heading: f64, distance: f64) -> f64 {
        self.time_until(timeline.time_at(distance, heading), heading)
    }

    #[inline]
    pub(super) fn finish(
        &mut self,
        timeline: &Timeline,
        motion: &mut Motion,
        used: f64,
        is_on_key: bool,
    ) {
        let heading = motion.direction;
        let stage = timeline.stage(self.time, heading);
        let (key, (time, carry)) = (key_ahead(stage, heading).time, self.after(heading * used));
        (self.time, self.carry) = match (key - time) * heading > 0.0 {
            _ if is_on_key => (key, 0.0),
            true => (time.max(0.0), carry),
            // Only a whole leg takes it to a key, or it could end with markers unreported.
            false => (self.time, 0.0),
        };
        motion.speed = stage.at(self.time)[1].min(MAX_SPEED);
    }

    /// Takes the time from the distance, unless the two agree. So a wait goes on where it was.
    pub(super) fn resume(&mut self, timeline: &Timeline, motion: &mut Motion) {
        let agrees = self.timeline == timeline.id && timeline.at(self.time)[0] == motion.distance;
        if !agrees {
            *self = Self::new(timeline, timeline.time_at(motion.distance, motion.direction));
        }
        motion.speed = timeline.at(self.time)[1].min(MAX_SPEED);
    }

    pub(super) fn pass_end(&mut self, timeline: &Timeline, wrap: Wrap, heading: f64) {
        let end = timeline.end(if wrap == Wrap::Loop { -heading } else { heading });
        *self = Self::new(timeline, end.time);
    }

    fn after(&self, time: f64) -> (f64, f64) {
        compensated_sum(self.time, self.carry, time)
    }

    fn time_until(&self, time: f64, heading: f64) -> f64 {
        (((time - self.time) - self.carry) * heading).max(0.0)
    }
}

fn key_ahead(stage: Stage<'_>, heading: f64) -> &Node {
    if heading > 0.0 { stage.to } else { stage.from }
}
