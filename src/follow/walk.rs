//! One step in full: leg after leg, through markers and ends, until the time is used.
//!
//! Each event is remembered as soon as it is written, so a full buffer can interrupt anywhere.

use super::drive::{Driver, Gone, Limits};
use super::event::{Event, EventBuffer, EventKind};
use super::leg::{Leg, SNAP};
use super::motion::{MAX_CARRY, Motion, Wrap, end_of};
use super::passed::{End, Owing, Passed, markers_near, slack};
use super::state::{State, Stop};
use crate::path::{Mark, Marker, Path};
use crate::track::Track;

/// The most laps, channel keys and coaster substeps that one call works through one by one.
/// It then sets `more`, so that no step can hang.
pub const MAX_LEGS: u32 = 100000;

/// Turns the drive's time into the time in events.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub start: f64,
    pub rate: f64,
}

/// How a walk ended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Walked {
    /// The drive's time that was not used.
    pub left: f64,
    pub more: bool,
    /// How far it went, signed in its direction.
    pub travel: f64,
    pub crossed_seam: bool,
}

struct Walk<'a, 'b> {
    path: &'a Path,
    markers: &'a [Marker],
    ceiling: Option<&'a Track>,
    state: &'a mut State,
    events: &'a mut EventBuffer<'b>,
    clock: Clock,
    elapsed: f64,
    walked: Walked,
}

/// A follower as it came to an end of the path, and what has passed since.
struct Visit {
    motion: Motion,
    heading: f64,
    time_since: f64,
}

/// Runs a checked, settled follower's drive for some of the drive's own time.
pub(super) fn walk(
    path: &Path,
    state: &mut State,
    time: f64,
    clock: Clock,
    events: &mut EventBuffer,
) -> Walked {
    let ceiling = state.ceiling.and_then(|id| path.channel_track(id).ok());
    let walked = Walked { left: time, ..Walked::default() };
    let mut walk =
        Walk { path, markers: path.marks(), ceiling, state, events, clock, elapsed: 0.0, walked };
    walk.walked.more = !walk.run();
    walk.state.passed.summarise(path);
    walk.walked
}

// Moving.
impl<'a> Walk<'a, '_> {
    /// False if there is more to do.
    fn run(&mut self) -> bool {
        self.notice_edits();
        let mut visit = None;
        for _ in 0..self.events.limit(MAX_LEGS) {
            if !self.report_spot() {
                return false;
            }
            let left = self.walked.left;
            if left <= 0.0 {
                return true;
            }
            let Some(leg) = self.next_leg() else {
                self.state.drive.rest(&mut self.state.motion);
                self.walked.left = 0.0;
                return true;
            };
            if self.must_report(leg.heading) {
                self.state.passed.owing = Owing::Spot(leg.heading);
                continue;
            }
            if self.is_at_end(leg.heading) {
                return true;
            }
            let Some(used) = self.cover(&leg, leg.duration >= left) else { return false };
            self.elapsed += used;
            self.walked.left = (left - used).max(0.0);
            if self.events.discards() {
                self.skip_laps(&mut visit, used, leg.heading);
            }
        }
        false
    }

    #[inline]
    fn is_at_end(&self, heading: f64) -> bool {
        self.state.drive.is_at_end(self.path, &self.state.motion, heading)
    }

    fn limits(&self) -> Limits<'a> {
        let stop = self.state.stop.distance().map(|stop| stop.min(self.path.length()));
        Limits { stop, ceiling: self.ceiling }
    }

    fn next_leg(&mut self) -> Option<Leg> {
        if matches!(self.state.stop, Stop::Waiting(_)) {
            return None;
        }
        let limits = self.limits();
        self.state.drive.leg(self.path, &self.state.motion, limits, self.walked.left)
    }

    /// Goes along a leg as far as the path, a stop and the buffer allow. Gives the time used, or
    /// None if it waits where it is.
    fn cover(&mut self, leg: &Leg, ends_step: bool) -> Option<f64> {
        let (heading, limits) = (leg.heading, self.limits());
        let from = self.state.motion.distance;
        let (aim, carry) = match leg.lands {
            Some(distance) => (distance, 0.0),
            None => self.state.motion.distance_after(heading * leg.travel),
        };
        let stop = limits.stop.filter(|stop| (stop - from) * heading > 0.0);
        let barrier = stop.unwrap_or(end_of(self.path, heading));
        let mut to = aim.clamp(from.min(barrier), from.max(barrier));
        let mut is_cut = (aim - barrier) * heading > if ends_step { SNAP } else { 0.0 };
        if self.state.drive.snaps(leg, ends_step) {
            to = self.snapped(to, barrier, heading);
        }
        if let Some(unreported) = self.report_on_the_way(leg, to) {
            if self.events.keeps_legs_whole {
                self.state.passed.owing = Owing::Leg(heading);
                return None;
            }
            to = unreported;
            is_cut = true;
        }

        let State { motion, drive, passed, .. } = &mut *self.state;
        let travel = if is_cut { motion.way_to(to, heading) } else { leg.travel };
        let time = if is_cut { drive.time_to(self.path, motion, leg, to) } else { leg.duration };
        let speed = if is_cut { leg.speed_after(travel) } else { leg.speeds[1] };
        let arrives = to != from && to == barrier;
        let keeps_carry = !is_cut && !arrives && (aim - to) * heading >= 0.0;
        motion.distance = to;
        motion.carry =
            if keeps_carry { (carry + (aim - to)).clamp(-MAX_CARRY, MAX_CARRY) } else { 0.0 };
        if to != from {
            motion.reversing = heading != motion.direction;
            passed.move_to(self.markers, heading, to);
            if arrives || passed.next_up_to(self.markers, heading, to).is_some() {
                passed.owing = Owing::Spot(heading);
            }
        }
        self.walked.travel += travel * heading * motion.direction;
        let gone = Gone { from, heading, time, speed, halted: leg.halts && !is_cut };
        drive.finish_leg(self.path, motion, limits, gone);
        self.notice_time(heading, gone.halted);
        self.notice_stop();
        Some(time)
    }

    /// Takes note of what a drive's clock has come to, which the distance does not show.
    #[inline]
    fn notice_time(&mut self, heading: f64, has_halted: bool) {
        match self.state.drive {
            Driver::Timeline(_) => {
                self.state.passed.end = End::None;
                if has_halted && self.is_at_end(heading) {
                    self.state.passed.owing = Owing::Spot(heading);
                }
            }
            Driver::GoTo(_) if has_halted => {
                self.state.stop = Stop::Reached(self.state.motion.distance);
            }
            _ => {}
        }
    }

    /// The barrier or the furthest marker within `SNAP` of `to`, or else `to` itself. Landing on a
    /// marker that rounding overshot keeps a follower that then turns round from passing it twice.
    fn snapped(&self, to: f64, barrier: f64, heading: f64) -> f64 {
        let reach = to + heading * SNAP;
        if (reach - barrier) * heading >= 0.0 {
            return barrier;
        }
        if self.state.passed.next_up_to(self.markers, heading, reach).is_none() {
            return to;
        }
        let near = &self.markers[markers_near(self.path, to, SNAP)];
        let furthest = if heading > 0.0 { near.last() } else { near.first() };
        let is_ahead = |distance: &f64| (distance - self.state.motion.distance) * heading > 0.0;
        furthest.map(|marker| marker.distance).filter(is_ahead).unwrap_or(to)
    }

    /// A follower that comes to one end twice at one speed will go on doing so. With nobody
    /// listening, those rounds are counted and not walked.
    fn skip_laps(&mut self, visit: &mut Option<Visit>, used: f64, heading: f64) {
        // No two laps of a trip are alike, since it has less far to go.
        let is_at_end = self.is_at_end(heading) && !matches!(self.state.drive, Driver::GoTo(_));
        let (now, left) = (&mut self.state.motion, self.walked.left);
        if let Some(Visit { motion: then, heading: came, time_since }) = visit {
            *time_since += used;
            if !is_at_end || *came != heading {
                return;
            }
            if then.speed == now.speed && then.direction == now.direction && *time_since > 0.0 {
                self.walked.left = left % *time_since;
                let rounds = libm::round((left - self.walked.left) / *time_since) as i64;
                now.add_laps(rounds.saturating_mul(now.lap.saturating_sub(then.lap)));
                *visit = None;
                return;
            }
        }
        if is_at_end {
            *visit = Some(Visit { motion: *now, heading, time_since: 0.0 });
        }
    }
}

// Reporting. Each function that gives a `bool` for it gives false if the buffer filled first.
impl Walk<'_, '_> {
    /// What an edit has carried past the follower is owed even if it does not move.
    fn notice_edits(&mut self) {
        let State { motion, passed, .. } = &mut *self.state;
        let heading = motion.heading();
        let well_behind = motion.distance - heading * slack(self.path, self.path);
        if passed.owing == Owing::Nothing
            && (passed.owes_lap(heading)
                || passed.next_up_to(self.markers, heading, well_behind).is_some())
        {
            passed.owing = Owing::Spot(heading);
        }
    }

    fn notice_stop(&mut self) {
        if let Stop::Ahead(stop) = self.state.stop
            && stop.min(self.path.length()) == self.state.motion.distance
        {
            self.state.stop = Stop::Reached(stop);
            self.state.drive.rest(&mut self.state.motion);
        }
    }

    /// Whether it must report something before it can set off: a marker that it was placed on, or
    /// an end right ahead.
    fn must_report(&self, heading: f64) -> bool {
        let State { motion, passed, .. } = &*self.state;
        let waits = motion.wrap == Wrap::Clamp && passed.end == End::At(heading);
        passed.owes_lap(heading)
            || passed.next_up_to(self.markers, heading, motion.distance).is_some()
            || (self.is_at_end(heading) && !waits)
    }

    /// Reports the markers short of `to`. If one does not fit, gives its distance.
    fn report_on_the_way(&mut self, leg: &Leg, to: f64) -> Option<f64> {
        let heading = leg.heading;
        let short = if heading > 0.0 { to.next_down() } else { to.next_up() };
        if self.events.discards() {
            self.state.passed.skip_up_to(self.markers, heading, short);
        }
        while let Some(marker) = self.state.passed.next_up_to(self.markers, heading, short) {
            let State { motion, drive, .. } = &*self.state;
            let after = drive.time_to(self.path, motion, leg, marker.distance);
            if !self.events.push(self.next_marker_event(heading, after)) {
                return Some(marker.distance);
            }
            self.state.passed.pass(self.markers, heading, 1);
        }
        None
    }

    /// Reports all that is owed where it stands: markers, then the end, then a stop.
    #[inline]
    fn report_spot(&mut self) -> bool {
        while let Some(heading) = self.state.passed.owing.heading() {
            if !(self.report_other_lap(heading) && self.report_markers(heading)) {
                return false;
            }
            if !self.is_at_end(heading) {
                self.state.passed.owing = Owing::Nothing;
            } else if !self.pass_end(heading) {
                return false;
            }
        }
        self.notice_stop();
        if let Stop::Reached(stop) = self.state.stop {
            if !self.events.push(self.event(EventKind::Stopped, self.state.motion.heading(), 0.0)) {
                return false;
            }
            self.state.stop = Stop::Waiting(stop);
        }
        true
    }

    /// Reports the rest of a lap that an edit has carried it out of, and the seam.
    fn report_other_lap(&mut self, heading: f64) -> bool {
        if !self.state.passed.owes_lap(heading) {
            return true;
        }
        let lap = self.state.motion.lap.saturating_sub(heading as i64);
        while let Some(index) = self.state.passed.next_on_other_lap(self.markers, heading) {
            if !self.events.push(Event { lap, ..self.marker_event(index, heading, 0.0) }) {
                return false;
            }
            self.state.passed.pass_on_other_lap(heading);
        }
        let distance = end_of(self.path, heading);
        if !self.events.push(Event { distance, ..self.event(EventKind::Lap, heading, 0.0) }) {
            return false;
        }
        self.state.passed.laps_ahead = 0;
        true
    }

    /// Reports the markers here, after any that an edit has carried past it.
    fn report_markers(&mut self, heading: f64) -> bool {
        let distance = self.state.motion.distance;
        while let Some(marker) = self.state.passed.next_up_to(self.markers, heading, distance) {
            if !self.events.push(self.next_marker_event(heading, 0.0)) {
                return false;
            }
            let passed = &mut self.state.passed;
            match self.events.discards() {
                true => passed.skip_up_to(self.markers, heading, marker.distance),
                false => passed.pass(self.markers, heading, 1),
            }
            if (distance - marker.distance).abs() > slack(self.path, self.path) {
                passed.close_up(heading);
            }
        }
        true
    }

    fn pass_end(&mut self, heading: f64) -> bool {
        let State { motion, passed, .. } = &*self.state;
        let (kind, laps) = match motion.wrap {
            Wrap::Clamp => (EventKind::End, 0),
            Wrap::Loop => (EventKind::Lap, heading as i64),
            Wrap::PingPong if heading > 0.0 => (EventKind::Turn, 0),
            Wrap::PingPong => (EventKind::Turn, -motion.direction as i64),
        };
        let was_reported = match motion.wrap {
            Wrap::Clamp => passed.end.heading() == Some(heading),
            Wrap::Loop => passed.laps_ahead == laps,
            Wrap::PingPong => false,
        };
        let lap = motion.lap.saturating_add(laps);
        if !was_reported && !self.events.push(Event { lap, ..self.event(kind, heading, 0.0) }) {
            return false;
        }

        let State { motion, passed, drive, .. } = &mut *self.state;
        motion.lap = lap;
        drive.pass_end(self.path, motion.wrap, heading);
        passed.owing = Owing::Nothing;
        passed.end = End::None;
        match motion.wrap {
            Wrap::Clamp => passed.end = End::At(heading),
            Wrap::PingPong => motion.direction = -motion.direction,
            Wrap::Loop => {
                let from = std::mem::replace(&mut motion.distance, drive.end(self.path, -heading));
                motion.carry = 0.0;
                match (from - motion.distance).abs() == self.path.length() {
                    true => passed.shift(self.markers, laps),
                    // It skips the parts of the path that its timeline leaves out.
                    false => *passed = Passed::placed(self.path, motion.distance),
                }
                passed.laps_ahead = 0;
                passed.owing = Owing::Spot(heading);
                self.walked.crossed_seam = true;
            }
        }
        true
    }

    fn next_marker_event(&self, heading: f64, after: f64) -> Event {
        self.marker_event(self.state.passed.next_index(self.markers, heading), heading, after)
    }

    fn marker_event(&self, index: usize, heading: f64, after: f64) -> Event {
        let Mark { distance, id, is_junction } = self.path.mark(index);
        let kind = if is_junction { EventKind::Junction } else { EventKind::Marker };
        Event { id, distance, ..self.event(kind, heading, after) }
    }

    /// An event for here, some of the drive's time from now.
    fn event(&self, kind: EventKind, heading: f64, after: f64) -> Event {
        let Motion { lap, distance, .. } = self.state.motion;
        let time = self.elapsed + after;
        let time = self.clock.start + if time > 0.0 { time / self.clock.rate } else { 0.0 };
        Event { kind, direction: heading as i32, lap, time, distance, ..Event::default() }
    }
}
