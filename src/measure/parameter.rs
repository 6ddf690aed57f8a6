//! From a distance to the exact spot on a cubic, and back.

use super::Geometry;
use crate::curve::{Heading, Quadratic, headings};
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, f64x4, prelude::*};
use glam::DVec3;

/// A parameter on one segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub segment: usize,
    pub t: f64,
}

/// Eight-point Gauss-Legendre quadrature on 0..=1, which is as exact as the fit's own integral.
const GAUSS_PLACES: [[f64; 4]; 2] = [
    [
        0.019_855_071_751_231_884,
        0.101_666_761_293_186_63,
        0.237_233_795_041_835_5,
        0.408_282_678_752_175_1,
    ],
    [
        0.980_144_928_248_768_1,
        0.898_333_238_706_813_4,
        0.762_766_204_958_164_5,
        0.591_717_321_247_825,
    ],
];
const GAUSS_WEIGHTS: [f64; 4] = [
    0.050_614_268_145_188_13,
    0.111_190_517_226_687_24,
    0.156_853_322_938_943_64,
    0.181_341_891_689_181,
];

/// Newton's method stops once what it leaves is under this share of the resolution.
const POLISH_SHARE: f64 = 1e-3;
/// Enough for bisection alone to use up a double. One step is usual.
const MAX_POLISH_STEPS: usize = 60;
/// A parameter this little short of a cusp is on it, and so takes the outgoing direction.
const ON_CUSP: f64 = 1e-12;
/// How many spans away a segment of noise looks for a direction before it uses its own.
const BORROW_REACH: usize = 8;

impl Geometry {
    /// The spot at a distance, within the tolerance.
    #[inline(always)]
    pub fn spot(&self, distance: f64) -> Spot {
        let (span, u) = self.spans.locate(distance);
        let source = &self.spans.notes[span];
        let guess = self.spans.polys[span].at(u).w;
        let guess = if guess > source.from { guess } else { source.from };
        let guess = if guess < source.to { guess } else { source.to };
        let t = if source.parameter_fits { guess } else { self.polish(span, distance, guess) };
        Spot { segment: source.segment as usize, t }
    }

    /// The spot at a distance, as exactly as the length is known.
    pub fn exact_spot(&self, distance: f64) -> Spot {
        self.exact_spot_in(self.spans.locate(distance).0, distance)
    }

    /// The same for a distance in or at the end of `span`.
    pub fn exact_spot_in(&self, span: usize, distance: f64) -> Spot {
        let source = &self.spans.notes[span];
        let segment = source.segment as usize;
        let guess = self.spans.polys[span].at(self.spans.across(span, distance)).w;
        let guess = guess.clamp(source.from, source.to);
        let t = match () {
            _ if distance >= self.spans.start(span + 1) => source.to,
            _ if self.segments[segment].by_chords => guess,
            _ => self.polish(span, distance, guess),
        };
        Spot { segment, t }
    }

    /// Newton's method on arc length, bracketed by the span.
    #[inline(never)]
    fn polish(&self, span: usize, distance: f64, mut t: f64) -> f64 {
        let source = &self.spans.notes[span];
        let (wanted, mut low, mut high) =
            (distance - self.spans.start(span), source.from, source.to);
        if wanted <= 0.0 {
            return low;
        }
        let legs = self.segments[source.segment as usize].cubic.legs();
        let bend = 6.0 * legs.0.iter().map(|leg| leg.abs().element_sum()).sum::<f64>();
        let negligible = POLISH_SHARE * self.resolution();
        for _ in 0..MAX_POLISH_STEPS {
            let miss = self.arc_length(&legs, source.from, t) - wanted;
            *(if miss < 0.0 { &mut low } else { &mut high }) = t;
            let step = miss / (3.0 * legs.at(t).length());
            if bend * step * step <= negligible {
                return (t - step).clamp(low, high);
            }
            t = if t - step > low && t - step < high { t - step } else { 0.5 * (low + high) };
        }
        t
    }

    #[inline(always)]
    fn arc_length(&self, legs: &Quadratic, from: f64, to: f64) -> f64 {
        let [a, b, c] = legs.0;
        let (linear, square) = (2.0 * (b - a), c - b - (b - a));
        // Two vectors are too little work to be worth choosing wider ones.
        dispatch!(Level::baseline(), simd => {
            let mut sum = f64x4::splat(simd, 0.0);
            for places in GAUSS_PLACES {
                let t = f64x4::load_array(simd, places) * (to - from) + from;
                let x = (t * square.x + linear.x) * t + a.x;
                let y = (t * square.y + linear.y) * t + a.y;
                let z = (t * square.z + linear.z) * t + a.z;
                sum += (x * x + y * y + z * z).sqrt();
            }
            let sum = sum * f64x4::load_array(simd, GAUSS_WEIGHTS);
            3.0 * (to - from) * ((sum[0] + sum[2]) + (sum[1] + sum[3]))
        })
    }

    #[inline(always)]
    pub fn distance(&self, spot: Spot) -> f64 {
        let (first, end) = (self.first_span(spot.segment), self.first_span(spot.segment + 1));
        match self.spans.notes[first..end].partition_point(|source| source.to <= spot.t) {
            passed if first + passed == end => self.spans.start(end),
            passed => self.distance_in_span(first + passed, spot.t),
        }
    }

    #[inline(always)]
    pub fn distance_in_span(&self, span: usize, t: f64) -> f64 {
        let source = &self.spans.notes[span];
        let segment = &self.segments[source.segment as usize];
        let (start, end) = (self.spans.start(span), self.spans.start(span + 1));
        let along = match () {
            _ if t <= source.from => return start,
            _ if t >= source.to => return end,
            _ if segment.by_chords => (end - start) * (t - source.from) / (source.to - source.from),
            _ => self.arc_length(&segment.cubic.legs(), source.from, t),
        };
        end.min(start + along)
    }

    /// The path's parameter, which counts knots: 2.5 is half way from knot 2 to knot 3.
    #[inline(always)]
    pub fn parameter(&self, spot: Spot) -> f64 {
        if self.intervals() == self.segments.len() {
            return f64::from(spot.segment as u32) + spot.t;
        }
        let knot = self.segments[spot.segment].knot;
        let (first, end) = (self.knots[knot as usize], self.knots[knot as usize + 1]);
        f64::from(knot) + (f64::from(spot.segment as u32 - first) + spot.t) / f64::from(end - first)
    }

    pub fn spot_at_parameter(&self, parameter: f64) -> Spot {
        let knot = (parameter as usize).min(self.intervals() - 1);
        let (first, count) = (self.knots[knot], self.knots[knot + 1] - self.knots[knot]);
        let along = (parameter - knot as f64) * f64::from(count);
        let passed = (along as u32).min(count - 1);
        Spot { segment: (first + passed) as usize, t: along - f64::from(passed) }
    }

    /// The spot whose derivatives hold at a distance: the outgoing side of a corner or a seam,
    /// and the neighbour of a segment that is only noise.
    pub fn moving_spot(&self, distance: f64) -> Spot {
        let distance = if self.closed && distance == self.length { 0.0 } else { distance };
        let span = self.spans.locate(distance).0.min(self.spans.end() - 1);
        if self.spans.start(span + 1) - self.spans.start(span) > self.noise {
            return self.exact_spot_in(span, distance);
        }
        let moves = |span: &usize| !self.is_noise(self.spans.notes[*span].segment as usize);
        let ahead = (span..self.spans.end()).take(BORROW_REACH).find(moves);
        let span = ahead.or_else(|| (0..span).rev().take(BORROW_REACH).find(moves)).unwrap_or(span);
        self.exact_spot_in(span, distance.max(self.spans.start(span)))
    }

    pub fn is_noise(&self, segment: usize) -> bool {
        self.segment_start(segment + 1) - self.segment_start(segment) <= self.noise
    }

    pub fn headings(&self, segment: usize) -> ArrayVec<Heading, 3> {
        headings(self.segments[segment].cubic.legs(), self.noise)
    }

    pub fn forward(&self, distance: f64) -> DVec3 {
        let Spot { segment, t } = self.moving_spot(distance);
        let legs = self.segments[segment].cubic.legs();
        if legs.stays_above(self.noise) {
            return legs.at(t).normalize();
        }
        let headings = self.headings(segment);
        let heading = headings.iter().rfind(|heading| heading.from <= t + ON_CUSP);
        // A sliver cut from a path far from the origin can round to a point.
        heading.map_or(DVec3::X, |heading| heading.at(t))
    }
}
