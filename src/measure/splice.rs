//! New geometry from spans that are already measured: cut, moved, welded or reversed.

use super::geometry::{Draft, Geometry};
use super::shape::Segment;
use super::spans::SpansBuilder;
use super::tolerance::{LEAST_PATH_LENGTH, LENGTH_SHARE, Noise};
use super::weld::{Bent, Joint, weld};
use crate::curve::{Cubic, check_size};
use crate::error::{Cause, Error, Result, in_world};
use crate::frame::Pose;
use crate::memory;
use fearless_simd::Level;
use glam::{DMat3, DVec3};

pub(crate) struct Splice {
    draft: Draft,
    joints: Vec<Joint>,
}

/// A span that a splice has taken, so that its frames can follow.
#[derive(Clone, Copy)]
pub(crate) struct Copied {
    /// Its index in the source.
    pub source: usize,
    /// The shares of that span's length at which the copy starts and ends.
    pub shares: [f64; 2],
    /// Its index in the splice. It replaces any that were there or later.
    pub index: usize,
}

impl Geometry {
    /// About how many segments lie between two distances.
    pub fn segments_between(&self, from: f64, to: f64) -> usize {
        let spans = self.spans.between(from, to);
        self.spans.segment(spans.end - 1) - self.spans.segment(spans.start) + 1
    }
}

impl Splice {
    pub fn new(segments: usize, spans: usize, level: Level) -> Result<Self> {
        check_size("path", segments)?;
        let (segments, spans) = (memory::with_capacity(segments)?, SpansBuilder::new(spans)?);
        let draft = Draft { spans, segments, length: 0.0, noise: Noise::UNKNOWN, level };
        Ok(Self { draft, joints: Vec::new() })
    }

    /// Where the last segment so far ends.
    pub fn end(&self) -> DVec3 {
        self.draft.segments[self.draft.segments.len() - 1].cubic.end
    }

    /// Adds `source` between two distances, moved by `motion`, to be welded to what came before.
    pub fn append(
        &mut self,
        source: &Geometry,
        [from, to]: [f64; 2],
        motion: Option<Pose>,
        mut copied: impl FnMut(Copied) -> Result<()>,
    ) -> Result<()> {
        let (shape, spans, draft) = (&*source.shape, &source.spans, &mut self.draft);
        let portion = source.portion(from, to);
        let (first, kept) = (portion.first, |segment| portion.kept(segment));
        let first_segment = draft.segments.len();
        let next_knot = draft.segments.last().map_or(0, |segment| segment.knot + 1);
        for index in portion.segments() {
            let (mut segment, (from, to)) = (shape.segment(index), kept(index));
            if (from, to) != (0.0, 1.0) {
                segment.cubic = segment.cubic.part(from, to);
                segment.weight *= segment.pacing.parameter(to) - segment.pacing.parameter(from);
                segment.pacing = segment.pacing.part(from, to);
            }
            segment.knot = next_knot + (segment.knot - shape.knot(first.segment) as u32);
            memory::push(&mut draft.segments, segment)?;
        }
        for span in spans.between(from, to) {
            let (start, end) = (from.max(spans.start(span)), to.min(spans.start(span + 1)));
            let (segment, shares) =
                (spans.segment(span), [spans.across(span, start), spans.across(span, end)]);
            let warp = match kept(segment) {
                (0.0, 1.0) => spans.warp(span).part(shares),
                (low, high) => spans.warp(span).part(shares).within(low, high),
            };
            let segment = first_segment + segment - first.segment;
            let index = draft.spans.push(draft.length + (start - from), segment, warp)?;
            copied(Copied { source: span, shares, index })?;
        }
        let turn = motion.map_or(DMat3::IDENTITY, |motion| DMat3::from_quat(motion.rotation));
        if let Some(motion) = motion {
            shift(&mut draft.segments[first_segment..], turn, motion.position)?;
        }
        let joint = Joint {
            segment: first_segment,
            distance: draft.length,
            length: to - from,
            anchor: None,
        };
        draft.length += to - from;
        draft.noise = draft.noise.with(source.noise, turn);
        memory::push(&mut self.joints, joint)
    }

    /// Has its start welded onto a point, from however far.
    pub fn start_at(&mut self, point: DVec3) {
        self.joints[0].anchor = Some(point);
    }

    /// Takes the whole of `source` from its other end, as its only part.
    pub fn reverse(
        &mut self,
        source: &Geometry,
        mut copied: impl FnMut(Copied) -> Result<()>,
    ) -> Result<()> {
        let (shape, spans, draft) = (&*source.shape, &source.spans, &mut self.draft);
        let (count, last_knot) = (shape.segment_count(), shape.intervals() as u32 - 1);
        draft.segments.extend((0..count).rev().map(|index| {
            let Segment { cubic, pacing, knot, weight, errors } = shape.segment(index);
            let (cubic, pacing) = (cubic.reversed(), pacing.reversed());
            Segment { cubic, pacing, knot: last_knot - knot, weight, errors }
        }));
        for span in (0..spans.end()).rev() {
            let segment = spans.segment(span);
            let warp = spans.warp(span).reversed(spans.segment(span + 1) != segment);
            let start = source.length - spans.start(span + 1);
            let index = draft.spans.push(start, count - 1 - segment, warp)?;
            copied(Copied { source: span, shares: [1.0, 0.0], index })?;
        }
        (draft.length, draft.noise) = (source.length, source.noise);
        Ok(())
    }

    /// Welds the parts, and works out a tolerance from the errors that their segments bring. Also
    /// gives the segments whose direction a weld has changed.
    pub fn finish(self, closed: bool) -> Result<(Geometry, Vec<Bent>)> {
        let Self { mut draft, joints } = self;
        check_size("path", draft.segments.len())?;
        if draft.length < LEAST_PATH_LENGTH {
            return Err(Error::new("path", Cause::NoLength));
        }
        let bent = weld(&mut draft, &joints, closed)?;
        let mut drift = 0.0;
        for Segment { errors, .. } in &mut draft.segments {
            // Each span's start was rounded again.
            errors.slip += f64::EPSILON * draft.length;
            drift += errors.drift;
        }
        let tolerance = draft.segments.iter().fold(0.0_f64, |worst, Segment { errors, .. }| {
            let error = (1.0 - LENGTH_SHARE) * errors.tolerance + errors.slip + drift;
            worst.max(errors.tolerance).max(error)
        });
        Ok((draft.finish(closed, tolerance)?, bent))
    }
}

fn shift(segments: &mut [Segment], turn: DMat3, by: DVec3) -> Result<()> {
    let size = |cubic: &Cubic| cubic.start.abs().max(cubic.end.abs()).max_element();
    let mut largest = 0.0_f64;
    for Segment { cubic, .. } in &mut *segments {
        let before = size(cubic);
        *cubic = cubic.mapped(|point| turn * point + by, |vector| turn * vector);
        in_world("moved path", cubic.start).and(in_world("moved path", cubic.end))?;
        largest = largest.max(before).max(size(cubic));
    }
    segments.iter_mut().for_each(|segment| segment.errors.slip += 4.0 * f64::EPSILON * largest);
    Ok(())
}
