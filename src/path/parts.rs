//! A path put together from parts of others, with what was attached to them.

use super::leg::{Leg, Legs};
use super::marks::{Mark, Marks};
use super::route::{History, Route};
use super::{Attached, Path, version};
use crate::error::{Cause, Error, Result};
use crate::memory::{self, share};
use crate::timeline::Timeline;
use crate::track::{Ramp, Track};
use triomphe::Arc;

/// The stretch of a path between two distances.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub path: &'a Path,
    pub from: f64,
    pub to: f64,
}

impl Path {
    /// A route along parts of whole paths. `legs` are theirs, and `keys` say which for its version.
    pub(crate) fn routed(
        parts: &[Part],
        legs: impl Iterator<Item = Leg> + Clone,
        marks: impl IntoIterator<Item = Mark>,
        keys: impl Iterator<Item = [u64; 4]>,
        closed: bool,
        history: History,
    ) -> Result<Self> {
        let legs = Legs::routed(Route::new(legs, closed, history)?)?;
        assemble(legs, closed, parts, marks, version::routed(keys, closed))
    }

    /// The way between two distances on the path, in two parts if it crosses the seam.
    pub(crate) fn parts(&self, from: f64, to: f64) -> Result<impl Iterator<Item = Part<'_>>> {
        if to < from && !self.is_closed() {
            return Err(Error::new("to", Cause::Invalid("is before `from` on an open path")));
        }
        let ranges = match to < from {
            true => [Some((from, self.length())), Some((0.0, to))],
            false => [Some((from, to)), None],
        };
        Ok(ranges.into_iter().flatten().map(|(from, to)| Part { path: self, from, to }))
    }

    pub(super) fn whole(&self) -> Part<'_> {
        Part { path: self, from: 0.0, to: self.length() }
    }
}

impl Part<'_> {
    /// What it has of its path's legs.
    pub fn legs(&self) -> impl Iterator<Item = Leg> + Clone {
        let legs = self.path.legs()[self.path.legs_between(self.from, self.to)].iter();
        let cut = legs.map(|leg| {
            let [from, to] = leg.between(self.from, self.to);
            Leg { from, to, sign: 1.0, ..leg.clone() }
        });
        cut.filter(|leg| leg.to > leg.from)
    }
}

/// The path on these legs, with the channels, gaps and timelines of the parts that they came from.
pub(super) fn assemble(
    legs: Legs,
    closed: bool,
    parts: &[Part],
    marks: impl IntoIterator<Item = Mark>,
    version: u64,
) -> Result<Path> {
    let length = legs.length();
    let marks = marks.into_iter().map(|mark| Mark { distance: mark.distance.min(length), ..mark });
    let timelines = laid_out(parts).map(|(part, offset)| {
        (part.path.attached.timeline.as_deref(), [part.from, part.to], offset)
    });
    let has_gaps = parts.iter().any(|part| part.path.attached.gaps.is_some());
    Ok(Path {
        legs,
        closed,
        has_frames: parts[0].path.has_frames,
        marks: Marks::share(marks, length)?,
        attached: share(Attached {
            channels: channels(parts)?,
            gaps: has_gaps
                .then(|| track(parts, |path| path.attached.gaps.as_deref(), Some(0.0)))
                .transpose()?,
            timeline: Timeline::joined(timelines)?.map(share).transpose()?,
            frames_version: version::joined_frames(parts.iter().map(|part| part.path)),
        })?,
        axes: parts[0].path.axes,
        version,
    })
}

/// Each part, with the distance at which it starts in the new path.
fn laid_out<'a>(parts: &'a [Part]) -> impl Iterator<Item = (&'a Part<'a>, f64)> {
    parts
        .iter()
        .scan(0.0, |end, part| Some((part, std::mem::replace(end, *end + (part.to - part.from)))))
}

pub(super) fn marks(parts: &[Part]) -> impl Iterator<Item = Mark> {
    laid_out(parts).flat_map(|(&Part { path, from, to }, offset)| {
        let end = if to == path.length() { path.marks().len() } else { path.marks.before(to) };
        let kept = path.marks.within(path.marks.before(from)..end);
        kept.map(move |mark| Mark { distance: offset + (mark.distance - from), ..mark })
    })
}

fn channels(parts: &[Part]) -> Result<Vec<(u32, Arc<Track>)>> {
    let mut ids = memory::collect(
        parts.iter().flat_map(|part| part.path.attached.channels.iter().map(|channel| channel.0)),
    )?;
    ids.sort_unstable();
    ids.dedup();
    memory::try_collect(
        ids.into_iter().map(|id| Ok((id, track(parts, |path| path.channel_track(id).ok(), None)?))),
    )
}

/// One track from those of the parts. A part without one has the value `absent`, or else holds
/// the value of its neighbour.
fn track(
    parts: &[Part],
    of: impl Fn(&Path) -> Option<&Track>,
    absent: Option<f64>,
) -> Result<Arc<Track>> {
    let mut held =
        parts.iter().find_map(|part| Some(of(part.path)?.value(part.from))).unwrap_or_default();
    let mut joined = Track::default();
    for (part, offset) in laid_out(parts) {
        match of(part.path) {
            Some(track) => {
                joined.append(track, part.from, part.to, offset)?;
                held = track.value(part.to);
            }
            None => joined.push(offset, absent.map_or(Ramp::borrowed(held), Ramp::constant))?,
        }
    }
    share(joined)
}
