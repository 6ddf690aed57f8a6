//! A measured curve: its segments, and the spans that say where each distance is on them.

use super::chords;
use super::fit::{Fitted, fit_four};
use super::shape::{Errors, Segment, Shape};
use super::spans::{Cut, Spans, SpansBuilder};
use super::tolerance::{LEAST_LENGTH, LEAST_PATH_LENGTH, Noise, Tolerance, Total};
use super::warp::Warp;
use crate::curve::{Cubic, Label, Outline, Pacing};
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
        let (mut segments, mut curved) = (memory::with_capacity(cubics.len())?, Vec::new());
        for (index, &cubic) in cubics.iter().enumerate() {
            let Label { knot, weight, pacing } = outline.label(index);
            let mut segment = Segment { cubic, pacing, knot, weight, errors: Errors::default() };
            if chords.is_none() && !is_point(&cubic) {
                match Pacing::of_straight(&cubic) {
                    Some(Pacing::STEADY) => segment.cubic = Cubic::line(cubic.start, cubic.end),
                    Some(own) => {
                        (segment.cubic, segment.pacing) = (Cubic::line(cubic.start, cubic.end), own)
                    }
                    None => memory::push(&mut curved, index)?,
                }
            }
            segments.push(segment);
        }
        let mut spans = SpansBuilder::new(match chords {
            Some(chords) => chords::count(chords, cubics.len())?,
            None => cubics.len() + curved.len() * (EXPECTED_SPANS - 1),
        })?;
        let (mut distance, mut chord_error, mut uneven) = (Total::default(), 0.0, 0.0_f64);
        let (mut fitted, mut done) = (<[Fitted; 4]>::default(), 0);
        for (index, Segment { cubic, errors, .. }) in segments.iter_mut().enumerate() {
            let mut add = |warp, length| {
                spans.push(distance.value, index, warp)?;
                distance.add(length);
                Ok(())
            };
            if curved.get(done) == Some(&index) {
                if done % 4 == 0 {
                    let next = curved[done..].iter().map(|&index| &cubics[index]);
                    fit_four(level, next, &tolerance, &mut fitted)?;
                }
                let Fitted { spans, drift } = &fitted[done % 4];
                spans.iter().try_for_each(|&(terms, length)| add(Warp(terms), length))?;
                (errors.drift, done) = (*drift, done + 1);
            } else if is_point(cubic) {
                // A repeated point has a knot and no span.
            } else if let Some(chords) = chords {
                let (drift, inside) = chords::chord_segment(index, cubic, chords, add)?;
                (errors.drift, chord_error, uneven) =
                    (drift, chord_error + drift, uneven.max(inside));
            } else {
                // A line needs no fit, and gets the very length that its author would work out.
                add(Warp::WHOLE, cubic.start.distance(cubic.end))?;
            }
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
        self.noise.resolution_along(self.length)
    }

    /// The bytes that it holds beside its shape.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.spans.bytes()
    }
}

fn is_point(cubic: &Cubic) -> bool {
    cubic.legs().0.iter().all(|leg| leg.length_squared() < LEAST_LENGTH * LEAST_LENGTH)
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
