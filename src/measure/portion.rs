//! The segments of a geometry between two distances, with the first and the last cut short.

use super::{Geometry, Spot};
use crate::curve::{Bounds, Cubic};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Portion<'a> {
    pub geometry: &'a Geometry,
    pub first: Spot,
    pub last: Spot,
}

impl Geometry {
    /// At the geometry's own ends, repeated points come along.
    #[inline(always)]
    pub fn portion(&self, from: f64, to: f64) -> Portion<'_> {
        let first = if from == 0.0 { Spot { segment: 0, t: 0.0 } } else { self.spot(from) };
        let last = match to == self.length {
            true => Spot { segment: self.shape.segment_count() - 1, t: 1.0 },
            false => self.spot_in(self.spans.arriving(to), to),
        };
        Portion { geometry: self, first, last }
    }
}

impl Portion<'_> {
    #[inline(always)]
    pub fn segments(&self) -> Range<usize> {
        self.first.segment..self.last.segment + 1
    }

    /// The number of stretches between knots, counting its own ends as knots.
    pub fn intervals(&self) -> usize {
        let shape = &self.geometry.shape;
        shape.knot(self.last.segment) - shape.knot(self.first.segment) + 1
    }

    /// The parameters between which it has a segment.
    #[inline(always)]
    pub fn kept(&self, segment: usize) -> (f64, f64) {
        let from = if segment == self.first.segment { self.first.t } else { 0.0 };
        (from, if segment == self.last.segment { self.last.t.max(from) } else { 1.0 })
    }

    /// What it has of a segment.
    #[inline(always)]
    pub fn cubic(&self, segment: usize) -> Cubic {
        match (self.geometry.shape.cubic(segment), self.kept(segment)) {
            (cubic, (0.0, 1.0)) => cubic,
            (cubic, (from, to)) => cubic.part(from, to),
        }
    }

    /// The same, with the handles that it was given if it is whole.
    pub fn authored(&self, segment: usize) -> Cubic {
        match self.kept(segment) {
            (0.0, 1.0) => self.geometry.shape.authored(segment),
            _ => self.cubic(segment),
        }
    }

    /// The smallest box round it.
    pub fn bounds(&self) -> Bounds {
        let shape = &self.geometry.shape;
        match (self.first.t, self.last.t) {
            (0.0, 1.0) if self.segments().len() == shape.segment_count() => shape.bounds,
            _ => Bounds::tight(self.segments().map(|segment| self.cubic(segment))),
        }
    }

    /// The spot at a parameter of what it has of a segment.
    #[inline(always)]
    pub fn spot(&self, segment: usize, t: f64) -> Spot {
        let (from, to) = self.kept(segment);
        Spot { segment, t: if t < 1.0 { from + t * (to - from) } else { to } }
    }

    /// The parameter at a spot, counted in its own knots.
    pub fn parameter(&self, spot: Spot) -> f64 {
        let (geometry, knot) = (self.geometry, self.geometry.shape.knot(spot.segment));
        let [low, high] = self.interval(knot);
        let share =
            (geometry.parameter_in_interval(spot) - low) / (high - low).max(f64::MIN_POSITIVE);
        (knot - geometry.shape.knot(self.first.segment)) as f64 + share.clamp(0.0, 1.0)
    }

    /// The spot at one of those parameters.
    pub fn spot_at_parameter(&self, parameter: f64) -> Spot {
        let passed = (parameter as usize).min(self.intervals() - 1);
        let knot = self.geometry.shape.knot(self.first.segment) + passed;
        let [low, high] = self.interval(knot);
        self.geometry
            .spot_at_parameter(knot as f64 + low + (parameter - passed as f64) * (high - low))
    }

    /// What it has of the parameter after one of the geometry's knots.
    fn interval(&self, knot: usize) -> [f64; 2] {
        [(self.first, 0.0), (self.last, 1.0)].map(|(end, whole)| {
            match self.geometry.shape.knot(end.segment) == knot {
                true => self.geometry.parameter_in_interval(end),
                false => whole,
            }
        })
    }
}
