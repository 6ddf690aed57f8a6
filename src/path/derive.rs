//! New paths from old, without measuring again.

use super::leg::{Leg, Legs};
use super::marks::{Mark, Marks};
use super::route::{History, Route};
use super::{Attached, Path, version};
use crate::error::{Cause, Error, Result, in_world, unit_rotation};
use crate::frame::Pose;
use crate::measure::Splice;
use crate::memory::{self, share};
use crate::orient::RotationsSplice;
use crate::timeline::Timeline;
use crate::track::{Ramp, Track};
use glam::{DQuat, DVec3};
use triomphe::Arc;

/// How to join paths.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoinOptions {
    /// First moves each piece so that it starts on the end frame of the one before.
    pub align: bool,
    /// Also welds the last piece to the first, which makes a closed path.
    pub closed: bool,
}

/// The stretch of a path between two distances.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub path: &'a Path,
    pub from: f64,
    pub to: f64,
}

/// How legs are put together into one curve.
#[derive(Clone, Copy, Default)]
struct Splicing {
    join: JoinOptions,
    motion: Option<Pose>,
    /// A point to weld its start onto.
    anchor: Option<DVec3>,
}

impl Path {
    /// The open path between two distances. On a closed path, a `to` before `from` crosses the
    /// seam. It keeps the markers from `from` up to `to`, and any at this path's own end.
    /// A slice of a route is a route.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// let middle = path.slice(2.0, 7.0)?;
    /// assert!(middle.position(0.0)?.distance(path.position(2.0)?) < 1e-6);
    /// assert!((middle.length() - 5.0).abs() < 1e-6);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn slice(&self, from: f64, to: f64) -> Result<Self> {
        let (from, to) = (self.on_path("from", from)?, self.on_path("to", to)?);
        let parts = memory::collect(self.parts(from, to)?.filter(|part| part.to > part.from))?;
        let legs = parts.iter().flat_map(Part::legs);
        let legs = match self.is_route() {
            true => Legs::routed(Route::new(legs, false, History::default())?)?,
            false => Legs::Whole(self.splice(legs, Splicing::default())?),
        };
        assemble(legs, false, &parts, marks(&parts), version::sliced(self, from, to))
    }

    /// The pieces end to end. Ends up to [`MAX_WELD_GAP`](crate::MAX_WELD_GAP) apart, plus the
    /// rounding of `float`, are welded.
    pub fn join(pieces: &[&Self], options: JoinOptions) -> Result<Self> {
        let first = Self::check_alike("pieces", pieces)?;
        let wholes = memory::try_collect(pieces.iter().map(|piece| piece.whole_leg()))?;
        let joined = first
            .splice(wholes.iter().cloned(), Splicing { join: options, ..Splicing::default() })?;
        let parts = memory::collect(pieces.iter().map(|piece| piece.whole()))?;
        let version = version::joined(pieces, options.align, options.closed)?;
        assemble(Legs::Whole(joined), options.closed, &parts, marks(&parts), version)
    }

    /// The same path, turned about the origin and then shifted.
    pub fn moved(&self, motion: Pose) -> Result<Self> {
        let position = in_world("motion.position", motion.position)?;
        let motion =
            Pose { position, rotation: unit_rotation("motion.rotation", motion.rotation)? };
        let splicing = Splicing { motion: Some(motion), ..self.as_it_is() };
        let legs = Legs::Whole(self.splice(self.legs().iter().cloned(), splicing)?);
        let parts = [self.whole()];
        assemble(legs, self.is_closed(), &parts, marks(&parts), version::moved(self, motion))
    }

    /// The same path from its other end. Frames keep their up and turn round, unless `Free`.
    pub fn reversed(&self) -> Result<Self> {
        let length = self.length();
        let marks =
            self.marks.all().rev().map(|mark| Mark { distance: length - mark.distance, ..mark });
        let reversed = |track: &Arc<Track>| share(track.reversed(length)?);
        let channels = self.attached.channels.iter().map(|(id, track)| Ok((*id, reversed(track)?)));
        Ok(Self {
            legs: Legs::Whole(self.reverse(&self.whole_leg()?)?),
            marks: Marks::share(marks, length)?,
            attached: share(Attached {
                channels: memory::try_collect(channels)?,
                gaps: self.attached.gaps.as_ref().map(reversed).transpose()?,
                timeline: self.derived_timeline(|timeline| timeline.reversed(length))?,
                ..*self.attached
            })?,
            version: version::reversed(self),
            ..*self
        })
    }

    /// The same open path, bent so that its ends are on these points. Distances stay as they were.
    pub(crate) fn anchored(&self, start: Option<DVec3>, end: Option<DVec3>) -> Result<Self> {
        let weld = |leg, anchor| {
            self.splice([leg].into_iter(), Splicing { anchor, ..Splicing::default() })
        };
        let mut leg = self.whole_leg()?;
        if start.is_some() {
            leg = weld(leg, start)?;
        }
        if end.is_some() {
            leg = self.reverse(&weld(self.reverse(&leg)?, end)?)?;
        }
        Ok(Self { legs: Legs::Whole(leg), ..self.clone() })
    }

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

    /// The same path, but not a route.
    pub(crate) fn in_one_piece(&self) -> Result<Self> {
        Ok(Self { legs: Legs::Whole(self.whole_leg()?), ..self.clone() })
    }

    /// Its curve in one piece, which for a route is a copy.
    pub(crate) fn whole_leg(&self) -> Result<Leg> {
        match &self.legs {
            Legs::Whole(leg) => Ok(leg.clone()),
            Legs::Route(route, _) => self.splice(route.legs().iter().cloned(), self.as_it_is()),
        }
    }

    /// The first of some paths, if they have the same axes and all or none have frames.
    pub(crate) fn check_alike<'a>(name: &'static str, paths: &[&'a Self]) -> Result<&'a Self> {
        let first = *paths.first().ok_or_else(|| Error::new("path", Cause::NoLength))?;
        let mismatch = |index, cause| Err(Error::new(name, Cause::Invalid(cause)).at(index));
        for (index, path) in paths.iter().enumerate() {
            if path.axes != first.axes {
                return mismatch(index, "has other axes than the first");
            }
            if path.has_frames() != first.has_frames() {
                return mismatch(index, "differs from the first in whether it has frames");
            }
        }
        Ok(first)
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

    pub(super) fn derived_timeline(
        &self,
        derive: impl FnOnce(&Timeline) -> Result<Option<Timeline>>,
    ) -> Result<Option<Arc<Timeline>>> {
        self.attached.timeline.as_deref().map_or(Ok(None), derive)?.map(share).transpose()
    }

    fn whole(&self) -> Part<'_> {
        Part { path: self, from: 0.0, to: self.length() }
    }

    fn as_it_is(&self) -> Splicing {
        Splicing {
            join: JoinOptions { closed: self.is_closed(), align: false },
            ..Splicing::default()
        }
    }

    /// Copies legs, of paths that are like this one, into one curve.
    fn splice(&self, legs: impl Iterator<Item = Leg> + Clone, how: Splicing) -> Result<Leg> {
        let total =
            |count: fn(Leg) -> usize| legs.clone().map(count).fold(0, usize::saturating_add);
        let segments = total(|leg| leg.geometry.segments_between(leg.from, leg.to));
        let spans = total(|leg| leg.geometry.spans.between(leg.from, leg.to).count());
        if spans == 0 {
            return Err(Error::new("path", Cause::NoLength));
        }
        let mut splice = Splice::new(segments, spans, self.level())?;
        let mut turns = RotationsSplice::new(spans, self.axes);
        for (index, leg) in legs.enumerate() {
            let (Leg { geometry, from, to, .. }, mut motion) = (&leg, how.motion);
            if index > 0 && how.join.align {
                let start =
                    Pose { position: geometry.position(0.0), rotation: leg.rotations()?.ends[0] };
                motion = Some(
                    Pose { position: splice.end(), rotation: turns.end() }
                        .transform(start.inverse()),
                );
            }
            let (turn, frames) = (
                motion.map_or(DQuat::IDENTITY, |motion| motion.rotation),
                leg.rotations.as_deref(),
            );
            splice.append(geometry, [*from, *to], motion, |span| {
                frames.map_or(Ok(()), |frames| turns.copy(frames, span, turn))
            })?;
            let whole = [*from == 0.0, *to == geometry.length];
            frames.into_iter().for_each(|frames| turns.end_part(frames, whole, turn));
        }
        how.anchor.into_iter().for_each(|point| splice.start_at(point));
        self.finish(splice, turns, how.join.closed)
    }

    /// A whole curve like this path's, from its other end.
    fn reverse(&self, leg: &Leg) -> Result<Leg> {
        let (source, frames) = (&*leg.geometry, leg.rotations.as_deref());
        let mut splice =
            Splice::new(source.shape.segment_count(), source.spans.end(), source.level)?;
        let mut turns = RotationsSplice::new(source.spans.end(), self.axes);
        splice.reverse(source, |span| {
            frames.map_or(Ok(()), |frames| turns.copy_reversed(frames, span))
        })?;
        frames.into_iter().for_each(|frames| turns.end_reversed(frames));
        self.finish(splice, turns, source.closed)
    }

    fn finish(&self, splice: Splice, turns: RotationsSplice, closed: bool) -> Result<Leg> {
        let (geometry, bent) = splice.finish(closed)?;
        match self.has_frames() {
            true => Leg::framed(turns.finish(share(geometry)?, &bent)?),
            false => Ok(Leg::whole(share(geometry)?, None)),
        }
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
fn assemble(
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

fn marks(parts: &[Part]) -> impl Iterator<Item = Mark> {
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
            None => joined.push(offset, Ramp::constant(absent.unwrap_or(held)))?,
        }
    }
    share(joined)
}
