//! The events of the spot that a follower stands on: its markers, then the end, then a stop.
//!
//! Each is remembered as soon as it is written, so a full buffer can interrupt anywhere.

use super::follower::{end_of, flag};
use super::walk::Walk;
use super::{EventKind, Follower, Wrap};
use crate::path::{Marker, Path};

impl Follower {
    /// Notes that it has come to this spot, and has yet to report it.
    pub(super) fn arrive(&mut self, heading: f64) {
        self.set(flag::OWING, true);
        self.set(flag::BACKWARD, heading < 0.0);
    }

    /// The way that it was going when it came here.
    pub(super) fn arrival_heading(&self) -> f64 {
        if self.has(flag::BACKWARD) { -1.0 } else { 1.0 }
    }

    /// Whether it must report something before it can set off: a marker that it was placed on,
    /// or an end right ahead.
    pub(super) fn must_report(&mut self, path: &Path, heading: f64) -> bool {
        let (here, reported) = (markers_at(path, self.distance).len(), self.memory.reported);
        if reported > 0 && heading != self.arrival_heading() {
            // They were counted from the other side, and turning round is not a new passing.
            self.memory.reported = here as u32;
        }
        let waits = self.ends() == Wrap::Clamp && self.has(flag::ENDED);
        here > self.memory.reported as usize || (self.distance == end_of(path, heading) && !waits)
    }
}

impl Walk<'_, '_> {
    /// Reports all that is owed here. False if the buffer filled first.
    pub(super) fn deliver(&mut self) -> bool {
        while self.follower.has(flag::OWING) {
            let heading = self.follower.arrival_heading();
            if !self.deliver_markers(heading) {
                return false;
            }
            if self.follower.distance != end_of(self.path, heading) {
                self.follower.set(flag::OWING, false);
            } else if !self.pass_end(heading) {
                return false;
            }
        }
        if self.follower.owes_stop() {
            if !self.report(EventKind::Stopped, self.follower.heading().into(), 0, 0) {
                return false;
            }
            self.follower.hold_stop();
        }
        true
    }

    fn deliver_markers(&mut self, heading: f64) -> bool {
        let here = markers_at(self.path, self.follower.distance);
        if self.events.discards() {
            self.follower.memory.reported = here.len() as u32;
        }
        for count in self.follower.memory.reported as usize..here.len() {
            let marker = here[if heading > 0.0 { count } else { here.len() - 1 - count }];
            if !self.report(EventKind::Marker, heading, marker.id, 0) {
                return false;
            }
            self.follower.memory.reported += 1;
        }
        true
    }

    fn pass_end(&mut self, heading: f64) -> bool {
        let wrap = self.follower.ends();
        let (kind, laps) = match wrap {
            Wrap::Clamp => (EventKind::End, 0),
            Wrap::Loop => (EventKind::Lap, heading as i64),
            Wrap::PingPong if heading > 0.0 => (EventKind::Turn, 0),
            Wrap::PingPong => (EventKind::Turn, -i64::from(self.follower.direction)),
        };
        let repeats = wrap == Wrap::Clamp && self.follower.has(flag::ENDED);
        if !repeats && !self.report(kind, heading, 0, laps) {
            return false;
        }
        let follower = &mut *self.follower;
        follower.lap = follower.lap.saturating_add(laps);
        follower.set(flag::OWING, false);
        follower.set(flag::ENDED, wrap == Wrap::Clamp);
        follower.drive_past_end(heading);
        match wrap {
            Wrap::Clamp => {}
            Wrap::PingPong => follower.direction = -follower.direction,
            Wrap::Loop => self.cross_seam(heading),
        }
        true
    }

    /// Both sides of the seam are one spot: to turn round on it passes no marker again.
    fn cross_seam(&mut self, heading: f64) {
        let (follower, other_end) = (&mut *self.follower, end_of(self.path, -heading));
        let returns = follower.has(flag::CROSSED);
        follower.leave_for(other_end, 0.0);
        follower.arrive(heading);
        follower.set(flag::CROSSED, true);
        if returns {
            follower.memory.reported = markers_at(self.path, other_end).len() as u32;
        }
        self.crossed_seam = true;
    }
}

/// The markers at exactly this distance.
pub(super) fn markers_at(path: &Path, distance: f64) -> &[Marker] {
    markers_near(path, distance, 0.0)
}

pub(super) fn markers_near(path: &Path, distance: f64, reach: f64) -> &[Marker] {
    let markers = path.markers();
    let onwards = &markers[markers.partition_point(|marker| marker.distance < distance - reach)..];
    let is_near = |marker: &Marker| marker.distance <= distance + reach;
    if onwards.first().is_some_and(is_near) {
        &onwards[..onwards.partition_point(is_near)]
    } else {
        &[]
    }
}
