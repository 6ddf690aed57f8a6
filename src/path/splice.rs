//! Copying legs into one curve, with its frames.

use super::leg::{Leg, Legs};
use super::{JoinOptions, Path};
use crate::error::{Cause, Error, Result};
use crate::frame::Pose;
use crate::measure::Splice;
use crate::memory::share;
use crate::orient::RotationsSplice;
use glam::{DQuat, DVec3};

/// How legs are put together into one curve.
#[derive(Clone, Copy, Default)]
pub(super) struct Splicing {
    pub join: JoinOptions,
    pub motion: Option<Pose>,
    /// A point to weld its start onto.
    pub anchor: Option<DVec3>,
}

impl Path {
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

    pub(super) fn as_it_is(&self) -> Splicing {
        Splicing {
            join: JoinOptions { closed: self.is_closed(), align: false },
            ..Splicing::default()
        }
    }

    /// Copies legs, of paths that are like this one, into one curve.
    pub(super) fn splice(
        &self,
        legs: impl Iterator<Item = Leg> + Clone,
        how: Splicing,
    ) -> Result<Leg> {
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
    pub(super) fn reverse(&self, leg: &Leg) -> Result<Leg> {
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
