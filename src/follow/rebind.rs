//! Moving a follower to an edited path.

use super::motion::{MAX_DISTANCE, Wrap, end_of, laps_across_seam, unsigned_zero};
use super::passed::{End, markers_near, slack};
use super::state::{State, Stop};
use crate::error::{Cause, Error, Result, in_range};
use crate::path::{Marker, Path};
use crate::query::Window;

/// An edit that takes an end from under a follower by this share of the last segment has made a
/// new end. An animation moves it less in one frame.
const NEW_END: f64 = 1.0 / 32.0;
/// Smaller edits have made a new end once they have left the follower this share behind.
const LEFT_BEHIND: f64 = 1.0 / 4.0;

/// Where on an edited path a follower goes.
#[derive(Clone, Copy, Debug)]
pub enum Rebind<'a> {
    /// To the same distance, less the length `cut` from the front. Length added there is negative.
    KeepDistance {
        /// How much of the old path's front the new one lacks.
        cut: f64,
    },
    /// To the same share of the length as on this, the old path.
    KeepFraction(&'a Path),
    /// To the point nearest to where it was on this, the old path.
    Project(&'a Path),
    /// To the same Bézier parameter as on this, the old path, so that it rides moving points.
    KeepKnot(&'a Path),
    /// To the same place in a network as on this, the old route. The new route must pass it.
    KeepPlace(&'a Path),
}

impl<'a> Rebind<'a> {
    pub(super) fn old_path(self) -> Option<&'a Path> {
        match self {
            Self::KeepDistance { .. } => None,
            Self::KeepFraction(old)
            | Self::Project(old)
            | Self::KeepKnot(old)
            | Self::KeepPlace(old) => Some(old),
        }
    }

    /// Passes a policy for a follower that is on the path with this version.
    pub(super) fn check(self, version: u64) -> Result<()> {
        if let Self::KeepDistance { cut } = self {
            in_range("cut", cut, -MAX_DISTANCE, MAX_DISTANCE)?;
        }
        if self.old_path().is_some_and(|old| old.version() != version) {
            let cause = Cause::Invalid("is not the path that the follower is on");
            return Err(Error::new("old_path", cause));
        }
        Ok(())
    }

    /// The distance on the new path that stands for one on the old.
    pub(super) fn carry_over(self, path: &Path, wrap: Wrap, distance: f64) -> Result<f64> {
        let from = self.old_path().map_or(distance, |old| distance.min(old.length()));
        let to = match self {
            Self::KeepDistance { cut } => from - cut,
            Self::KeepFraction(old) => from / old.length() * path.length(),
            Self::KeepKnot(old) => same_parameter(old, from, path)?,
            Self::Project(old) => project(old, from, path)?,
            Self::KeepPlace(old) => same_place(old, from, path)?,
        };
        let to = match self.laps(path, from, to) {
            // Only a loop may cross the seam.
            laps if laps != 0 && wrap != Wrap::Loop => end_of(path, laps as f64),
            _ => self.old_path().map_or(to, |old| beside_same_marker(old, from, path, to)),
        };
        Ok(unsigned_zero(to.clamp(0.0, path.length())))
    }

    /// 1 or -1 if going from one distance to the other crosses the seam, and otherwise 0.
    fn laps(self, path: &Path, from: f64, to: f64) -> i64 {
        match self {
            Self::Project(old) if old.is_closed() && path.is_closed() => {
                laps_across_seam(from / old.length(), to / path.length())
            }
            _ => 0,
        }
    }
}

impl State {
    /// Moves to an edited path by a checked policy.
    pub(super) fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        if let Some(old) = policy.old_path() {
            self.settle(old);
        }
        let (from, wrap) = (self.motion.distance, self.motion.wrap);
        let to = policy.carry_over(path, wrap, from)?;
        if let Rebind::KeepPlace(old) = policy {
            self.change_route(old, path, to);
            return Ok(());
        }
        if let Some(stop) = self.stop.distance() {
            self.stop = self.stop.moved_to(policy.carry_over(path, wrap, stop)?);
        }
        if self.is_displaced {
            self.place(path, to);
            return Ok(());
        }
        self.motion.distance = to;
        self.motion.carry = 0.0;
        self.find_saved_spots(path);

        let laps = policy.laps(path, from, to);
        self.motion.add_laps(laps);
        self.passed.shift(path.marks(), laps);
        self.passed.laps_ahead = (self.passed.laps_ahead - laps).signum();

        let was_at = self.passed.end.heading();
        self.follow_end(path)?;
        let cut = match policy {
            Rebind::KeepDistance { cut } => cut,
            Rebind::Project(_) if !path.is_closed() => from - to,
            _ => 0.0,
        };
        if !self.passed.knows(path, cut) {
            // A tile that is joined on may bring markers of its own to the old end.
            let begun = was_at.filter(|_| self.passed.end == End::None);
            self.passed.recount(path, self.motion.distance, begun);
        }
        self.passed.markers = path.marker_summary();
        self.drive.resume(path, &mut self.motion);
        Ok(())
    }

    /// Goes to the same place on another route. What it has passed is behind it on both, so only
    /// the spot that it stands on needs care.
    fn change_route(&mut self, old: &Path, path: &Path, to: f64) {
        let shift = to - self.motion.distance;
        let stop = self.stop.distance().and_then(|stop| match stop == self.motion.distance {
            true => Some(to),
            false => {
                let place = path.same_place(old, stop.min(old.length()), stop + shift)?;
                Some(beside_same_marker(old, stop, path, place).clamp(0.0, path.length()))
            }
        });
        self.stop = stop.map_or(Stop::None, |stop| self.stop.moved_to(stop));
        self.motion.distance = to;
        self.motion.carry = 0.0;
        if self.passed.end.heading().is_some_and(|heading| to != end_of(path, heading)) {
            self.passed.end = End::None;
        }
        self.passed.laps_ahead = 0;
        self.passed.carry_over(old, path, to, self.motion.heading());
        self.drive.resume(path, &mut self.motion);
    }

    /// Decides whether the end that it has reported is still the one ahead of it.
    fn follow_end(&mut self, path: &Path) -> Result<()> {
        let Some(heading) = self.passed.end.heading() else { return Ok(()) };
        let end = end_of(path, heading);
        let way = (end - self.motion.distance).abs();
        let share = if self.passed.end == End::At(heading) { NEW_END } else { LEFT_BEHIND };
        self.passed.end = if way <= slack(path, path) {
            self.motion.distance = end;
            End::At(heading)
        } else if way < share * last_segment(path, heading)? {
            End::Trailing(heading)
        } else {
            End::None
        };
        Ok(())
    }
}

fn last_knot(path: &Path) -> usize {
    path.knot_count() - usize::from(!path.is_closed())
}

/// The length of the segment that leads to an end. A point given twice does not make one.
fn last_segment(path: &Path, heading: f64) -> Result<f64> {
    for count in 1..last_knot(path) {
        let knot = if heading > 0.0 { last_knot(path) - count } else { count };
        let length = (path.knot_distance(knot)? - end_of(path, heading)).abs();
        if length > slack(path, path) {
            return Ok(length);
        }
    }
    Ok(path.length())
}

fn same_parameter(old: &Path, distance: f64, path: &Path) -> Result<f64> {
    let parameter = old.parameter(distance)?;
    // The parameter is good only to the tolerance, and would creep if that were lost every frame.
    let error = distance - old.distance_at_parameter(parameter)?;
    Ok(path.distance_at_parameter(parameter.min(last_knot(path) as f64))? + error)
}

/// A route may pass a place more than once. One that was made to begin as the old one knows which
/// time is meant. Any other is taken to start from here, or else to be laid out like the old one.
fn same_place(old: &Path, distance: f64, path: &Path) -> Result<f64> {
    let find = |expected| path.same_place(old, distance, expected);
    let found = match path.cut_from(old) {
        Some(cut) if old.is_closed() && distance < cut => find(distance - cut + old.length()),
        Some(cut) => find(distance - cut),
        None => {
            let from_here = find(0.0).filter(|&it| it <= slack(old, path) && !path.is_closed());
            from_here.or_else(|| find(distance / old.length() * path.length()))
        }
    };
    found.ok_or_else(|| Error::new("path", Cause::Invalid("does not pass the follower's place")))
}

/// The nearest point. Where the new path passes as near twice, as at a seam or a crossing, the
/// one at the same distance wins.
fn project(old: &Path, distance: f64, path: &Path) -> Result<f64> {
    let (point, slack) = (old.position(distance)?, slack(old, path));
    let same = if distance == old.length() { path.length() } else { distance.min(path.length()) };
    let same = path.nearest_within(point, Window { distance: same, radius: 0.0 })?;
    // An edit further on leaves it where it was, and then there is nothing to search for.
    let nearest = if same.gap <= slack { same } else { path.nearest(point)? };
    Ok(if same.gap <= nearest.gap + slack { same.distance } else { nearest.distance })
}

/// Rounding must not carry a follower across a marker that it is on or beside, or the marker
/// would be repeated or missed.
fn beside_same_marker(old: &Path, from: f64, path: &Path, to: f64) -> f64 {
    let slack = slack(old, path);
    let beside = old.marks()[markers_near(old, from, slack)].iter();
    let beside =
        beside.min_by(|a, b| (a.distance - from).abs().total_cmp(&(b.distance - from).abs()));
    let twin = |was: &Marker| {
        let near = &path.marks()[markers_near(path, to, 2.0 * slack)];
        let is = near.iter().find(|is| is.id == was.id)?;
        Some(is.distance + (from - was.distance))
    };
    beside.and_then(twin).unwrap_or(to)
}
