//! Moving a follower to an edited path.

use super::arrival::markers_near;
use super::follower::{MAX_DISTANCE, end_of, flag};
use super::leg::SNAP;
use super::{Follower, Wrap};
use crate::error::{Cause, Error, Result, in_range};
use crate::path::{Marker, Path};
use crate::query::Window;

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
}

impl Follower {
    /// Moves to an edited path, with any stop that it is heading for. It keeps its speed and
    /// drive, fires no events and repeats none. A place past an end becomes that end.
    pub fn rebind(&mut self, path: &Path, policy: Rebind) -> Result<()> {
        let mut moved = *self;
        Self { version: path.version(), ..moved }.check(path)?;
        match policy {
            Rebind::KeepDistance { cut } => {
                in_range("cut", cut, -MAX_DISTANCE, MAX_DISTANCE)?;
            }
            Rebind::KeepFraction(old) | Rebind::Project(old) if old.version() != self.version => {
                return Err(Error::new(
                    "old_path",
                    Cause::Invalid("is not the path that the follower is on"),
                ));
            }
            Rebind::KeepFraction(old) | Rebind::Project(old) => moved.settle(old),
        }
        let was_written = moved.distance != moved.memory.settled;
        let distance = policy.carry_over(path, moved.distance)?;
        let stop = moved.stop().map(|stop| policy.carry_over(path, stop)).transpose()?;
        moved.version = path.version();
        moved.move_stop(stop);
        if was_written {
            moved.place(path, distance)?;
        } else {
            moved.carry_on_from(path, distance, policy);
        }
        *self = moved;
        Ok(())
    }

    /// Corrects the lap after a move between closed paths, from one share of a lap to another.
    pub(crate) fn keep_rank(&mut self, from: f64, to: f64) {
        self.lap = self.lap.saturating_add(libm::round(from - to) as i64);
    }

    /// Takes the new distance, and keeps what it has reported at the spot that it stands on.
    fn carry_on_from(&mut self, path: &Path, distance: f64, policy: Rebind) {
        if let Rebind::Project(old) = policy
            && self.ends() == Wrap::Loop
            && old.is_closed()
            && path.is_closed()
        {
            // The seam may have moved past it.
            self.keep_rank(self.distance / old.length(), distance / path.length());
        }
        let (heading, slack) = (self.arrival_heading(), slack(path, path));
        let (ahead, behind) = (end_of(path, heading), end_of(path, -heading));
        let markers = markers_near(path, distance, slack).iter().map(|marker| marker.distance);
        let marker = markers.min_by(|a, b| (a - distance).abs().total_cmp(&(b - distance).abs()));
        let spot = match marker {
            _ if self.has(flag::ENDED) && (distance - ahead).abs() <= slack => ahead,
            Some(marker) if self.memory.reported > 0 => marker,
            _ => distance,
        };
        self.set_distance(spot, 0.0);
        self.set(flag::ENDED, self.has(flag::ENDED) && spot == ahead);
        self.set(flag::CROSSED, self.has(flag::CROSSED) && spot == behind);
        self.retime(path);
    }
}

impl Rebind<'_> {
    /// The distance on the new path that stands for one on the old.
    fn carry_over(self, path: &Path, distance: f64) -> Result<f64> {
        let carried = match self {
            Self::KeepDistance { cut } => distance - cut,
            Self::KeepFraction(old) => {
                beside_same_marker(old, distance, path, distance / old.length() * path.length())
            }
            Self::Project(old) => {
                let distance = distance.min(old.length());
                beside_same_marker(old, distance, path, project(old, distance, path)?)
            }
        };
        Ok(carried.clamp(0.0, path.length()) + 0.0)
    }
}

/// The nearest point. Where the new path passes as near twice, as at a seam or a crossing, the
/// one at the same distance wins.
fn project(old: &Path, distance: f64, path: &Path) -> Result<f64> {
    let (point, slack) = (old.position(distance)?, slack(old, path));
    let nearest = path.nearest(point)?;
    let same = if distance == old.length() { path.length() } else { distance.min(path.length()) };
    let same = path.nearest_within(point, Window { distance: same, radius: 0.0 })?;
    Ok(if same.gap <= nearest.gap + slack { same.distance } else { nearest.distance })
}

/// Rounding must not carry a follower across a marker that it is on or beside, or the marker
/// would be repeated or missed.
fn beside_same_marker(old: &Path, from: f64, path: &Path, to: f64) -> f64 {
    let slack = slack(old, path);
    let beside = markers_near(old, from, slack).iter();
    let beside =
        beside.min_by(|a, b| (a.distance - from).abs().total_cmp(&(b.distance - from).abs()));
    let twin = |was: &Marker| {
        let is = markers_near(path, to, 2.0 * slack).iter().find(|is| is.id == was.id)?;
        Some(is.distance + (from - was.distance))
    };
    beside.and_then(twin).unwrap_or(to)
}

/// How far apart two paths may put the same point.
fn slack(old: &Path, path: &Path) -> f64 {
    old.tolerance() + path.tolerance() + SNAP
}
