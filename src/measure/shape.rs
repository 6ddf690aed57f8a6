//! A path's segments: what is known of the curve without distances.

use super::Column;
use crate::curve::{Bounds, BoxTree, Cubic, Pacing, Powers};
use crate::error::Result;
use crate::memory;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::DVec3;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub cubic: Cubic,
    pub pacing: Pacing,
    /// The last knot at or before the segment's start.
    pub knot: u32,
    /// Its part of the parameter up to the next knot, against the others that share that.
    pub weight: f64,
    pub errors: Errors,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Errors {
    /// The tolerance that the segment was measured to.
    pub tolerance: f64,
    /// What welds and the rounding in moves have added to its error since.
    pub slip: f64,
    /// The error of its length, which carries on to every later distance.
    pub drift: f64,
}

pub(crate) struct Shape {
    /// One for each segment, and then one that stays at the end.
    pub powers: Vec<Powers>,
    pub boxes: BoxTree,
    pub bounds: Bounds,
    /// The error of its whole length.
    pub drift: f64,
    pacings: Column<Pacing>,
    errors: Column<Errors>,
    /// Where each starts between its two knots, from 0 to 1, and how far it goes.
    shares: Column<[f64; 2]>,
    /// How far each segment's index is ahead of its knot's.
    leads: Column<u32>,
    /// The same for the segment that starts at each knot, and for the end.
    knot_leads: Column<u32>,
    intervals: usize,
}

impl Shape {
    pub(super) fn new(segments: &[Segment]) -> Result<Self> {
        let (count, last) = (segments.len(), &segments[segments.len() - 1]);
        let cubics = segments.iter().map(|segment| &segment.cubic);
        let mut powers = memory::with_capacity(count + 1)?;
        powers.extend(cubics.clone().map(Powers::new));
        powers.push(Powers::new(&Cubic::line(last.cubic.end, last.cubic.end)));

        let intervals = last.knot as usize + 1;
        let (mut leads, mut knot_leads, mut next_knot) = (Column::new(0), Column::new(0), 0);
        for (index, segment) in (0..).zip(segments) {
            leads.push(index - segment.knot, count)?;
            if segment.knot == next_knot {
                knot_leads.push(index - segment.knot, intervals)?;
                next_knot += 1;
            }
        }
        knot_leads.push((count - intervals) as u32, intervals)?;
        let mut shares = Column::new([0.0, 1.0]);
        for interval in segments.chunk_by(|a, b| a.knot == b.knot) {
            let total: f64 = interval.iter().map(|segment| segment.weight).sum();
            let mut from = 0.0;
            for segment in interval {
                let width =
                    if total > 0.0 { segment.weight / total } else { 1.0 / interval.len() as f64 };
                shares.push([from, width], count)?;
                from += width;
            }
        }
        let bounds = Bounds::tight(cubics.clone().copied());
        Ok(Self {
            powers,
            boxes: BoxTree::new(cubics.copied(), bounds)?,
            bounds,
            drift: segments.iter().map(|segment| segment.errors.drift).sum(),
            pacings: Column::collect(Pacing::STEADY, segments.iter().map(|each| each.pacing))?,
            errors: Column::collect(last.errors, segments.iter().map(|each| each.errors))?,
            shares,
            leads,
            knot_leads,
            intervals,
        })
    }

    #[inline(always)]
    pub fn segment_count(&self) -> usize {
        self.powers.len() - 1
    }

    /// The number of stretches between knots.
    #[inline(always)]
    pub fn intervals(&self) -> usize {
        self.intervals
    }

    #[inline(always)]
    pub fn cubic(&self, segment: usize) -> Cubic {
        self.powers[segment].cubic(self.powers[segment + 1].start())
    }

    /// Exact at both ends.
    #[inline(always)]
    pub fn point(&self, segment: usize, t: f64) -> DVec3 {
        let (powers, t) =
            if t < 1.0 { (&self.powers[segment], t) } else { (&self.powers[segment + 1], 0.0) };
        // So little work is not worth choosing wider vectors for.
        dispatch!(Level::baseline(), simd => DVec3::from_slice(&powers.point(f64x4::splat(simd, t)).to_array()))
    }

    #[inline(always)]
    pub fn pacing(&self, segment: usize) -> Pacing {
        self.pacings.get(segment)
    }

    #[inline(always)]
    pub(super) fn share(&self, segment: usize) -> [f64; 2] {
        self.shares.get(segment)
    }

    /// A segment with the handles that it was given.
    pub fn authored(&self, segment: usize) -> Cubic {
        match (self.cubic(segment), self.pacing(segment)) {
            (cubic, pacing) if pacing == Pacing::STEADY || !cubic.legs().is_straight() => cubic,
            (cubic, pacing) => pacing.line(cubic.start, cubic.end),
        }
    }

    /// The last knot at or before a segment's start.
    #[inline(always)]
    pub fn knot(&self, segment: usize) -> usize {
        segment - self.leads.get(segment) as usize
    }

    /// The segment that starts at a knot. After the last knot comes the number of segments.
    #[inline(always)]
    pub(super) fn first_segment(&self, knot: usize) -> usize {
        knot + self.knot_leads.get(knot) as usize
    }

    pub(super) fn segment(&self, segment: usize) -> Segment {
        let (cubic, pacing) = (self.cubic(segment), self.pacing(segment));
        Segment {
            cubic,
            pacing,
            knot: self.knot(segment) as u32,
            weight: self.share(segment)[1],
            errors: self.errors.get(segment),
        }
    }

    pub fn bytes(&self) -> usize {
        let columns = self.pacings.bytes()
            + self.errors.bytes()
            + self.shares.bytes()
            + self.leads.bytes()
            + self.knot_leads.bytes();
        size_of::<Self>() + memory::bytes(&self.powers) + self.boxes.bytes() + columns
    }
}
