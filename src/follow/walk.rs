//! One step in full: leg after leg, through markers and ends, until the time is used.

use super::arrival::{markers_at, markers_near};
use super::follower::{MAX_CARRY, end_of};
use super::leg::{Leg, SNAP};
use super::{Event, EventBuffer, EventKind, Follower};
use crate::path::Path;

/// The most laps, channel keys and coaster substeps that one call works through one by one.
/// It then sets `more`, so that no step can hang.
pub const MAX_LEGS: u32 = 100000;

/// Turns the drive's time into the time in events.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub start: f64,
    pub rate: f64,
}

/// How a walk ended.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    /// The drive's time that was not used.
    pub left: f64,
    pub more: bool,
    /// How far it went, in the sense of its speed.
    pub travel: f64,
    pub crossed_seam: bool,
}

pub(super) struct Walk<'a, 'b> {
    pub path: &'a Path,
    pub follower: &'a mut Follower,
    pub events: &'a mut EventBuffer<'b>,
    pub crossed_seam: bool,
    clock: Clock,
    elapsed: f64,
    travel: f64,
}

/// A follower as it came to an end of the path, and what has passed since.
struct Visit {
    follower: Follower,
    time_since: f64,
}

impl Follower {
    /// Runs a checked, settled follower's drive for some of the drive's own time.
    pub(super) fn walk(
        &mut self,
        path: &Path,
        time: f64,
        clock: Clock,
        events: &mut EventBuffer,
    ) -> Outcome {
        let mut walk = Walk {
            path,
            follower: self,
            events,
            crossed_seam: false,
            clock,
            elapsed: 0.0,
            travel: 0.0,
        };
        let (left, more) = walk.run(time);
        let outcome = Outcome { left, more, travel: walk.travel, crossed_seam: walk.crossed_seam };
        self.memory.cursor =
            path.markers().partition_point(|marker| marker.distance <= self.distance) as u32;
        outcome
    }
}

impl Walk<'_, '_> {
    /// Gives the time left, and whether there is more to do.
    fn run(&mut self, mut time: f64) -> (f64, bool) {
        let (mut left, mut visit) = (time, None);
        for _ in 0..MAX_LEGS {
            if !self.deliver() {
                break;
            }
            if left <= 0.0 {
                return (0.0, false);
            }
            let Some(leg) = self.follower.next_leg(self.path, left) else {
                return if self.deliver() { (0.0, false) } else { (left, true) };
            };
            if self.follower.must_report(self.path, leg.heading) {
                self.follower.arrive(leg.heading);
                continue;
            }
            let end = end_of(self.path, leg.heading);
            if self.follower.distance == end {
                return (left, false);
            }
            let used = self.cover(&leg, leg.duration >= left);
            self.elapsed += used;
            left = if used < left { (time - self.elapsed).max(0.0) } else { 0.0 };
            if self.events.discards()
                && let Some(rest) = self.skip_laps(&mut visit, used, left, end)
            {
                (time, left, self.elapsed) = (rest, rest, 0.0);
            }
        }
        (left, true)
    }

    /// Goes along a leg as far as the end of the path and the buffer allow. Gives the time used.
    fn cover(&mut self, leg: &Leg, ends_step: bool) -> f64 {
        let (path, heading, from) = (self.path, leg.heading, self.follower.distance);
        let (aim, carry) = match leg.lands {
            Some(distance) => (distance, 0.0),
            None => self.follower.distance_after(heading * leg.travel),
        };
        let end = end_of(path, heading);
        let mut to = aim.clamp(from.min(end), from.max(end));
        let mut is_cut = (aim - end) * heading > if ends_step { SNAP } else { 0.0 };
        if ends_step && !leg.halts {
            to = snapped(path, from, to, heading);
        }
        let held_back = self.pass_markers(leg, to);
        if let Some((distance, _)) = held_back {
            (to, is_cut) = (distance, true);
        }
        let follower = &mut *self.follower;
        let (travel, used) = match is_cut {
            true => (follower.way_to(to, heading), follower.time_to(path, leg, to)),
            false => (leg.travel, leg.duration),
        };
        let is_stop = to == end || !markers_at(path, to).is_empty();
        let keeps_carry = !is_cut && (aim - to) * heading >= 0.0;
        let carry =
            if keeps_carry { (carry + (aim - to)).clamp(-MAX_CARRY, MAX_CARRY) } else { 0.0 };
        if to == from {
            follower.memory.carry = carry;
        } else if is_stop {
            follower.leave_for(to, if to == end { 0.0 } else { carry });
            follower.arrive(heading);
            follower.memory.reported = held_back.map_or(0, |(_, reported)| reported);
        } else {
            follower.leave_for(to, carry);
        }
        self.travel += travel * heading * f64::from(follower.direction);
        follower.finish_leg(path, leg, from, used, is_cut.then_some(travel));
        used
    }

    /// Reports the markers strictly between here and `to`. If one does not fit, gives its
    /// distance and how many there were reported.
    fn pass_markers(&mut self, leg: &Leg, to: f64) -> Option<(f64, u32)> {
        if self.events.discards() {
            return None;
        }
        let (from, markers) = (self.follower.distance, self.path.markers());
        let markers = &markers[markers.partition_point(|marker| marker.distance <= from.min(to))..];
        let passed = &markers[..markers.partition_point(|marker| marker.distance < from.max(to))];
        let (mut distance, mut reported) = (from, 0);
        for count in 0..passed.len() {
            let marker = passed[if leg.heading > 0.0 { count } else { passed.len() - 1 - count }];
            if marker.distance != distance {
                (distance, reported) = (marker.distance, 0);
            }
            let after = self.follower.time_to(self.path, leg, distance);
            let event = self.event(EventKind::Marker, leg.heading, after);
            if !self.events.push(Event { id: marker.id, distance, ..event }) {
                return Some((distance, reported));
            }
            reported += 1;
        }
        None
    }

    /// A follower that comes to one end twice at one speed will go on doing so. With nobody
    /// listening, those rounds are counted and not walked. Gives the time left after them.
    fn skip_laps(
        &mut self,
        visit: &mut Option<Visit>,
        used: f64,
        left: f64,
        end: f64,
    ) -> Option<f64> {
        let now = &mut *self.follower;
        if let Some(Visit { follower: then, time_since }) = visit {
            *time_since += used;
            if now.distance != end || then.distance != end {
                return None;
            }
            if (then.speed, then.direction) == (now.speed, now.direction) && *time_since > 0.0 {
                let rest = left % *time_since;
                let rounds = libm::round((left - rest) / *time_since) as i64;
                let laps = rounds.saturating_mul(now.lap.saturating_sub(then.lap));
                now.lap = now.lap.saturating_add(laps);
                *visit = None;
                return Some(rest);
            }
        }
        if now.distance == end {
            *visit = Some(Visit { follower: *now, time_since: 0.0 });
        }
        None
    }

    /// Writes an event for here and now, `laps` further on. False if it did not fit.
    pub fn report(&mut self, kind: EventKind, heading: f64, id: u64, laps: i64) -> bool {
        let event = self.event(kind, heading, 0.0);
        self.events.push(Event { id, lap: event.lap.saturating_add(laps), ..event })
    }

    fn event(&self, kind: EventKind, heading: f64, after: f64) -> Event {
        let Follower { lap, distance, .. } = *self.follower;
        let time = self.elapsed + after;
        let time = self.clock.start + if time > 0.0 { time / self.clock.rate } else { 0.0 };
        Event { kind, direction: heading as i32, lap, time, distance, ..Event::default() }
    }
}

/// The furthest marker or end within `SNAP` of `to`, or else `to` itself. Landing on a marker that
/// rounding overshot keeps a follower that then turns round from passing it twice.
fn snapped(path: &Path, from: f64, to: f64, heading: f64) -> f64 {
    let end = end_of(path, heading);
    if (to + heading * SNAP - end) * heading >= 0.0 {
        return end;
    }
    let near = markers_near(path, to, SNAP);
    let furthest = if heading > 0.0 { near.last() } else { near.first() };
    let furthest = furthest.map(|marker| marker.distance);
    furthest.filter(|distance| (distance - from) * heading > 0.0).unwrap_or(to)
}
