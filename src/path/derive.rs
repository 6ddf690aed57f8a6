//! New paths from old, without measuring again.

use super::leg::Legs;
use super::marks::{Mark, Marks};
use super::parts::{Part, assemble, marks};
use super::route::{History, Route};
use super::splice::Splicing;
use super::{Attached, Path, version};
use crate::error::{Cause, Error, Result, in_world, unit_rotation};
use crate::frame::Pose;
use crate::memory::{self, share};
use crate::timeline::Timeline;
use crate::track::Track;
use triomphe::Arc;

/// How to join paths.
#[derive(Clone, Copy, Debug, Default)]
pub struct JoinOptions {
    /// First moves each piece so that it starts on the end frame of the one before.
    pub align: bool,
    /// Also welds the last piece to the first, which makes a closed path.
    pub closed: bool,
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

    pub(super) fn derived_timeline(
        &self,
        derive: impl FnOnce(&Timeline) -> Result<Option<Timeline>>,
    ) -> Result<Option<Arc<Timeline>>> {
        self.attached.timeline.as_deref().map_or(Ok(None), derive)?.map(share).transpose()
    }
}
