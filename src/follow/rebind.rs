//! Moving a follower to an edited path.

use super::Follower;
use super::follower::{MAX_DISTANCE, end_of, flag};
use super::leg::SNAP;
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
    /// Moves to an edited path, with any stop that it is heading for. It keeps its speed, lap and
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
            let keeps_carry = matches!(policy, Rebind::KeepDistance { .. })
                && distance > 0.0
                && distance < path.length();
            moved.set_distance(distance, if keeps_carry { moved.memory.carry } else { 0.0 });
            let heading = moved.arrival_heading();
            moved.set(flag::ENDED, moved.has(flag::ENDED) && distance == end_of(path, heading));
            moved
                .set(flag::CROSSED, moved.has(flag::CROSSED) && distance == end_of(path, -heading));
            moved.retime(path);
        }
        *self = moved;
        Ok(())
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

fn markers_near(path: &Path, distance: f64, reach: f64) -> &[Marker] {
    let markers = path.markers();
    let markers = &markers[markers.partition_point(|marker| marker.distance < distance - reach)..];
    &markers[..markers.partition_point(|marker| marker.distance <= distance + reach)]
}

/// How far apart two paths may put the same point.
fn slack(old: &Path, path: &Path) -> f64 {
    old.tolerance() + path.tolerance() + SNAP
}
