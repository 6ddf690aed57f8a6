//! From a distance to the spot on a cubic and its derivatives, and back.

use super::geometry::Geometry;
use super::spans::Location;
use crate::curve::{curvature, direction};
use fearless_simd::{f64x4, prelude::*};
use glam::DVec3;

/// A parameter on one segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub segment: usize,
    pub t: f64,
}

/// Going back to a distance may be off by this share of the resolution.
const INVERSE_SHARE: f64 = 1e-2;
/// How many spans away a segment of noise looks for a direction before it uses its own.
const BORROW_REACH: usize = 8;

impl Geometry {
    #[inline(always)]
    pub fn position(&self, distance: f64) -> DVec3 {
        let Location { segment, t, .. } = self.spans.locate(distance);
        self.shape.point(segment, t)
    }

    /// The position, in the first three lanes.
    #[inline(always)]
    pub fn point<S: Simd>(&self, simd: S, place: Location) -> f64x4<S> {
        self.shape.powers[place.segment].point(f64x4::splat(simd, place.t))
    }

    #[inline(always)]
    pub fn spot(&self, distance: f64) -> Spot {
        self.spot_at(self.spans.locate(distance))
    }

    #[inline(always)]
    pub fn spot_at(&self, Location { segment, t, .. }: Location) -> Spot {
        match segment < self.shape.segment_count() {
            true => Spot { segment, t: t.clamp(0.0, 1.0) },
            false => Spot { segment: segment - 1, t: 1.0 },
        }
    }

    /// The same for a distance in or at the end of `span`.
    pub fn spot_in(&self, span: usize, distance: f64) -> Spot {
        let segment = self.spans.segment(span);
        let t = match distance >= self.spans.segment_start(segment + 1) {
            true => 1.0,
            false => self.spans.warp(span).at(self.spans.across(span, distance)).clamp(0.0, 1.0),
        };
        Spot { segment, t }
    }

    #[inline(always)]
    pub fn distance(&self, Spot { segment, t }: Spot) -> f64 {
        let spans = self.spans.of(segment);
        if t >= 1.0 || spans.is_empty() {
            return self.spans.start(spans.end);
        }
        if t <= 0.0 {
            return self.spans.start(spans.start);
        }
        self.distance_in(self.spans.holding(spans, t), t)
    }

    /// The same for a spot that is likely to be in the span of a place.
    #[inline(always)]
    pub fn distance_near(&self, place: Location, spot: Spot) -> f64 {
        let warp = self.spans.warp(place.span);
        match spot.segment == place.segment
            && spot.t > warp.from()
            && spot.t < warp.from() + warp.width()
        {
            true => self.distance_in(place.span, spot.t),
            false => self.distance(spot),
        }
    }

    #[inline(always)]
    fn distance_in(&self, span: usize, t: f64) -> f64 {
        let distance = self.spans.start(span) + self.spans.length(span) * self.share(span, t);
        distance.min(self.spans.start(span + 1))
    }

    /// The share of a span's length at a parameter.
    #[inline(always)]
    pub fn share(&self, span: usize, t: f64) -> f64 {
        let slack = INVERSE_SHARE * self.noise.resolution() / self.spans.length(span);
        self.spans.warp(span).invert(t, slack)
    }

    /// The path's parameter, which counts knots: 2.5 is half way from knot 2 to knot 3.
    #[inline(always)]
    pub fn parameter(&self, spot: Spot) -> f64 {
        f64::from(self.shape.knot(spot.segment) as u32) + self.parameter_in_interval(spot)
    }

    /// The part of that after its knot.
    #[inline(always)]
    pub fn parameter_in_interval(&self, spot: Spot) -> f64 {
        let [from, width] = self.shape.share(spot.segment);
        (from + width * self.shape.pacing(spot.segment).parameter(spot.t)).min(1.0)
    }

    /// The parameter at a distance. On a knot it is that knot exactly.
    pub fn knot_or_parameter(&self, distance: f64) -> f64 {
        let parameter = self.parameter(self.spot(distance));
        let knot = libm::round(parameter);
        if self.knot_distance(knot as usize) == distance { knot } else { parameter }
    }

    pub fn spot_at_parameter(&self, parameter: f64) -> Spot {
        let shape = &*self.shape;
        let knot = (parameter as usize).min(shape.intervals() - 1);
        let (along, mut segment, mut end) =
            (parameter - knot as f64, shape.first_segment(knot), shape.first_segment(knot + 1));
        if along <= 0.0 || along >= 1.0 {
            return if along <= 0.0 {
                Spot { segment, t: 0.0 }
            } else {
                Spot { segment: end - 1, t: 1.0 }
            };
        }
        while end - segment > 1 {
            let middle = segment.midpoint(end);
            *(if shape.share(middle)[0] <= along { &mut segment } else { &mut end }) = middle;
        }
        let [from, width] = shape.share(segment);
        Spot { segment, t: shape.pacing(segment).share(((along - from) / width).min(1.0)) }
    }

    pub fn is_noise(&self, segment: usize) -> bool {
        self.spans.length_of(segment) <= self.noise.size()
    }

    pub fn forward(&self, distance: f64) -> DVec3 {
        self.forward_at(self.spans.locate(distance), distance)
    }

    #[inline(always)]
    pub fn forward_at(&self, place: Location, distance: f64) -> DVec3 {
        if !place.is_plain {
            return self.careful_forward(distance);
        }
        let velocity = self.shape.powers[place.segment].velocity(place.t);
        velocity * velocity.length().recip()
    }

    #[cold]
    #[inline(never)]
    fn careful_forward(&self, distance: f64) -> DVec3 {
        let Spot { segment, t } = self.moving_spot(distance);
        direction(self.shape.cubic(segment).legs(), t, self.noise.size())
    }

    /// The direction in which the path arrives at its end, even if it is closed.
    pub fn arriving_forward(&self) -> DVec3 {
        let last = (0..self.shape.segment_count()).rfind(|&segment| !self.is_noise(segment));
        direction(self.shape.cubic(last.unwrap_or(0)).legs(), 1.0, self.noise.size())
    }

    #[inline(always)]
    pub fn curvature_at(&self, place: Location, distance: f64) -> DVec3 {
        if !place.is_plain {
            return self.careful_curvature(distance);
        }
        let powers = &self.shape.powers[place.segment];
        curvature(powers.velocity(place.t), powers.acceleration(place.t))
    }

    #[cold]
    #[inline(never)]
    fn careful_curvature(&self, distance: f64) -> DVec3 {
        let Spot { segment, t } = self.moving_spot(distance);
        self.shape.cubic(segment).curvature(t, self.noise.size())
    }

    /// The spot whose derivatives hold at a distance: the outgoing side of a corner or a seam,
    /// and the neighbour of a segment that is only noise.
    fn moving_spot(&self, distance: f64) -> Spot {
        let distance = if self.closed && distance == self.length { 0.0 } else { distance };
        let span = self.spans.find(distance).min(self.spans.end() - 1);
        let moves = |span: &usize| !self.is_noise(self.spans.segment(*span));
        let ahead = (span..self.spans.end()).take(BORROW_REACH).find(moves);
        let span = ahead.or_else(|| (0..span).rev().take(BORROW_REACH).find(moves)).unwrap_or(span);
        self.spot_in(span, distance.max(self.spans.start(span)))
    }
}
