//! A measured curve: its segments, and the spans that say where each distance is on them.

use super::shape::{Errors, Segment, Shape};
use super::spans::{Cut, Spans, SpansBuilder};
use super::tolerance::{LEAST_LENGTH, LEAST_PATH_LENGTH, Noise, Tolerance, Total};
use super::warp::Warp;
use super::{chords, fit};
use crate::curve::{Cubic, Outline, Pacing};
use crate::error::{Cause, Error, Result};
use crate::memory::{self, share};
use fearless_simd::Level;
use triomphe::Arc;

/// Room for this many spans a segment is set aside at first. Smooth tracks need five or six.
const EXPECTED_SPANS: usize = 6;

pub(crate) struct Geometry {
    pub spans: Spans,
    /// Paths that differ in their frames may cut their spans differently, and still share this.
    pub shape: Arc<Shape>,
    pub length: f64,
    pub tolerance: f64,
    pub noise: Noise,
    pub closed: bool,
    pub level: Level,
}

/// A geometry in the making.
pub(super) struct Draft {
    pub spans: SpansBuilder,
    pub segments: Vec<Segment>,
    pub length: f64,
    pub noise: Noise,
    pub level: Level,
}

impl Geometry {
    pub fn measure(
        outline: &Outline,
        asked: Option<f64>,
        chords: Option<u32>,
        level: Level,
    ) -> Result<Self> {
        let cubics = &outline.cubics;
        let tolerance = Tolerance::choose(cubics, asked)?;
        let is_curved = |cubic: &&Cubic| cubic.leave != cubic.arrive;
        let expected = match chords {
            Some(chords) => chords::count(chords, cubics.len())?,
            None => cubics.len() + cubics.iter().filter(is_curved).count() * (EXPECTED_SPANS - 1),
        };
        let mut spans = SpansBuilder::new(expected)?;
        let mut segments = memory::with_capacity(cubics.len())?;
        let (mut distance, mut chord_error, mut uneven) = (Total::default(), 0.0, 0.0_f64);
        for (index, cubic) in cubics.iter().enumerate() {
            let knot = (index / outline.cubics_per_knot) as u32;
            let (pacing, errors) = (Pacing::STEADY, Errors::default());
            let mut segment = Segment { cubic: *cubic, pacing, knot, errors };
            let mut add = |warp, length| {
                spans.push(distance.value, index, warp)?;
                distance.add(length);
                Ok(())
            };
            if cubic.legs().longest() < LEAST_LENGTH {
                // A repeated point has a knot and no span.
            } else if let Some(chords) = chords {
                let (drift, inside) = chords::chord_segment(index, cubic, chords, add)?;
                (chord_error, uneven) = (chord_error + drift, uneven.max(inside));
                segment.errors.drift = drift;
            } else if let Some(pacing) = Pacing::of_straight(cubic) {
                // It needs no fit, and gets the very length that its author would work out.
                add(Warp::WHOLE, cubic.start.distance(cubic.end))?;
                (segment.cubic, segment.pacing) = (Cubic::line(cubic.start, cubic.end), pacing);
            } else {
                segment.errors.drift = fit::fit_segment(level, cubic, &tolerance, add)?;
            }
            segments.push(segment);
        }
        let length = distance.value;
        if length < LEAST_PATH_LENGTH {
            return Err(Error::new("path", Cause::NoLength));
        }
        let promised = tolerance.in_force(length);
        let in_force = promised.max(chord_error + uneven);
        if let Some(asked) = asked.filter(|&asked| asked < in_force) {
            let cause = Cause::Tolerance { asked, least: in_force };
            return Err(Error::new("options.tolerance", cause));
        }
        segments.iter_mut().for_each(|segment| segment.errors.tolerance = in_force);
        let noise = Noise::new(promised, outline.rounding, length / cubics.len() as f64);
        Draft { spans, segments, length, noise, level }.finish(outline.closed, in_force)
    }

    /// The same curve, with more spans.
    pub fn refined(&self, cuts: &[Cut]) -> Result<Self> {
        Ok(Self { spans: self.spans.refined(cuts)?, shape: self.shape.clone(), ..*self })
    }

    pub fn knot_distance(&self, knot: usize) -> f64 {
        self.spans.segment_start(self.shape.first_segment(knot))
    }

    /// The finest distance worth resolving, however loose a tolerance the caller chose.
    pub fn resolution(&self) -> f64 {
        self.noise.resolution().max(4.0 * f64::EPSILON * self.length)
    }

    /// The bytes that it holds beside its shape.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.spans.bytes()
    }
}

impl Draft {
    pub fn finish(self, closed: bool, tolerance: f64) -> Result<Geometry> {
        let Self { spans, segments, length, noise, level } = self;
        let least = noise.size();
        let is_plain = |segment: usize, length| {
            let legs = segments[segment].cubic.legs();
            let never_stops = || {
                legs.0[0].length().min(legs.0[2].length()) > least && legs.dips(least).is_empty()
            };
            length > least && (legs.stays_above(least) || never_stops())
        };
        let spans = spans.finish(length, segments.len(), is_plain)?;
        let shape = share(Shape::new(&segments)?)?;
        Ok(Geometry { spans, shape, length, tolerance, noise, closed, level })
    }
}
