//! New paths from old, without measuring again.

use super::markers::Markers;
use super::{Marker, Path, version};
use crate::error::{Cause, Error, Result, in_world, unit_rotation};
use crate::frame::Pose;
use crate::measure::{Geometry, Splice};
use crate::memory::{self, share};
use crate::orient::{Framed, Rotations, RotationsSplice};
use crate::timeline::Timeline;
use crate::track::{Ramp, Track};
use glam::DQuat;
use triomphe::Arc;

/// How to join paths.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoinOptions {
    /// First moves each piece so that it starts on the end frame of the one before.
    pub align: bool,
    /// Also welds the last piece to the first, which makes a closed path.
    pub closed: bool,
}

/// The stretch of a path between two distances, and how to move it.
struct Part<'a> {
    path: &'a Path,
    from: f64,
    to: f64,
    motion: Option<Pose>,
}

impl Path {
    /// The open path between two distances. On a closed path, a `to` before `from` crosses the
    /// seam. It keeps the markers from `from` up to `to`, and any at this path's own end.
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
        if to < from && !self.is_closed() {
            return Err(Error::new("to", Cause::Invalid("is before `from` on an open path")));
        }
        let ranges =
            if to < from { [(from, self.length()), (0.0, to)] } else { [(from, to), (0.0, 0.0)] };
        let parts = ranges.into_iter().filter(|(from, to)| to > from);
        let parts = memory::collect(parts.map(|(from, to)| Part { from, to, ..self.whole() }))?;
        assemble(&parts, JoinOptions::default(), version::sliced(self, from, to))
    }

    /// The pieces end to end. Ends up to [`MAX_WELD_GAP`](crate::MAX_WELD_GAP) apart, plus the
    /// rounding of `float`, are welded.
    pub fn join(pieces: &[&Self], options: JoinOptions) -> Result<Self> {
        let mismatch = |index, cause| Err(Error::new("pieces", Cause::Invalid(cause)).at(index));
        for (index, piece) in pieces.iter().enumerate() {
            if piece.axes != pieces[0].axes {
                return mismatch(index, "has other axes than the first piece");
            }
            if piece.has_frames() != pieces[0].has_frames() {
                return mismatch(index, "differs from the first piece in whether it has frames");
            }
        }
        let parts = memory::collect(pieces.iter().map(|piece| piece.whole()))?;
        assemble(&parts, options, version::joined(pieces, options.align, options.closed)?)
    }

    /// The same path, turned about the origin and then shifted.
    pub fn moved(&self, motion: Pose) -> Result<Self> {
        let position = in_world("motion.position", motion.position)?;
        let motion =
            Pose { position, rotation: unit_rotation("motion.rotation", motion.rotation)? };
        let version = version::moved(self, motion);
        let options = JoinOptions { closed: self.is_closed(), align: false };
        assemble(&[Part { motion: Some(motion), ..self.whole() }], options, version)
    }

    /// The same path from its other end. Frames keep their up and turn round, unless `Free`.
    pub fn reversed(&self) -> Result<Self> {
        let (source, length) = (&*self.geometry, self.length());
        let mut splice =
            Splice::new(source.shape.segment_count(), source.spans.end(), source.level)?;
        let (mut turns, frames) =
            (RotationsSplice::new(source.spans.end(), self.axes), self.rotations.as_deref());
        splice.reverse(source, |span| {
            frames.map_or(Ok(()), |frames| turns.copy_reversed(frames, span))
        })?;
        frames.into_iter().for_each(|frames| turns.end_reversed(frames));
        let (geometry, rotations) = finish(splice, frames.map(|_| turns), self.is_closed())?;
        let markers = self
            .markers
            .iter()
            .rev()
            .map(|marker| Marker { distance: length - marker.distance, ..*marker });
        let reversed = |track: &Arc<Track>| share(track.reversed(length)?);
        let channels = self.channels.iter().map(|(id, track)| Ok((*id, reversed(track)?)));
        Ok(Self {
            geometry,
            rotations,
            markers: Markers::share(memory::collect(markers)?, length)?,
            channels: share(memory::try_collect(channels)?)?,
            gaps: self.gaps.as_ref().map(reversed).transpose()?,
            timeline: self.derived_timeline(|timeline| timeline.reversed(length))?,
            axes: self.axes,
            version: version::reversed(self),
            frames_version: self.frames_version,
        })
    }

    pub(super) fn derived_timeline(
        &self,
        derive: impl FnOnce(&Timeline) -> Result<Option<Timeline>>,
    ) -> Result<Option<Arc<Timeline>>> {
        self.timeline.as_deref().map_or(Ok(None), derive)?.map(share).transpose()
    }

    fn whole(&self) -> Part<'_> {
        Part { path: self, from: 0.0, to: self.length(), motion: None }
    }
}

fn assemble(parts: &[Part], options: JoinOptions, version: u64) -> Result<Path> {
    let first = parts.first().ok_or_else(|| Error::new("path", Cause::NoLength))?.path;
    let total = |count: fn(&Part) -> usize| parts.iter().map(count).fold(0, usize::saturating_add);
    let segments = total(|part| part.path.geometry.segments_between(part.from, part.to));
    let spans = total(|part| part.path.geometry.spans.between(part.from, part.to).count());
    let mut splice = Splice::new(segments, spans, first.geometry.level)?;
    let mut turns = RotationsSplice::new(spans, first.axes);
    for (index, &Part { path, from, to, mut motion }) in parts.iter().enumerate() {
        if index > 0 && options.align {
            let start = Pose { position: path.position(0.0)?, rotation: path.rotations()?.ends[0] };
            motion = Some(
                Pose { position: splice.end(), rotation: turns.end() }.transform(start.inverse()),
            );
        }
        let (turn, frames) =
            (motion.map_or(DQuat::IDENTITY, |motion| motion.rotation), path.rotations.as_deref());
        splice.append(&path.geometry, [from, to], motion, |span| {
            frames.map_or(Ok(()), |frames| turns.copy(frames, span, turn))
        })?;
        frames
            .into_iter()
            .for_each(|frames| turns.end_part(frames, [from == 0.0, to == path.length()], turn));
    }
    let (geometry, rotations) =
        finish(splice, first.has_frames().then_some(turns), options.closed)?;
    let timelines = laid_out(parts)
        .map(|(part, offset)| (part.path.timeline.as_deref(), [part.from, part.to], offset));
    let has_gaps = parts.iter().any(|part| part.path.gaps.is_some());
    Ok(Path {
        markers: Markers::share(markers(parts)?, geometry.length)?,
        geometry,
        rotations,
        channels: share(channels(parts)?)?,
        gaps: has_gaps.then(|| track(parts, |path| path.gaps.as_deref(), Some(0.0))).transpose()?,
        timeline: Timeline::joined(timelines)?.map(share).transpose()?,
        axes: first.axes,
        version,
        frames_version: version::joined_frames(parts.iter().map(|part| part.path)),
    })
}

fn finish(
    splice: Splice,
    turns: Option<RotationsSplice>,
    closed: bool,
) -> Result<(Arc<Geometry>, Option<Arc<Rotations>>)> {
    let (geometry, bent) = splice.finish(closed)?;
    let Some(turns) = turns else { return Ok((share(geometry)?, None)) };
    let Framed { geometry, rotations } = turns.finish(share(geometry)?, &bent)?;
    Ok((geometry, Some(share(rotations)?)))
}

/// Each part, with the distance at which it starts in the new path.
fn laid_out<'a>(parts: &'a [Part]) -> impl Iterator<Item = (&'a Part<'a>, f64)> {
    parts
        .iter()
        .scan(0.0, |end, part| Some((part, std::mem::replace(end, *end + (part.to - part.from)))))
}

fn markers(parts: &[Part]) -> Result<Vec<Marker>> {
    memory::collect(laid_out(parts).flat_map(|(&Part { path, from, to, .. }, offset)| {
        let before = |distance| path.markers.partition_point(|marker| marker.distance < distance);
        let end = if to == path.length() { path.markers.len() } else { before(to) };
        let kept = path.markers[before(from)..end].iter();
        kept.map(move |marker| Marker { distance: offset + (marker.distance - from), ..*marker })
    }))
}

fn channels(parts: &[Part]) -> Result<Vec<(u32, Arc<Track>)>> {
    let mut ids = memory::collect(
        parts.iter().flat_map(|part| part.path.channels.iter().map(|channel| channel.0)),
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
