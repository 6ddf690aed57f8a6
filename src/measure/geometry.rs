//! A measured curve: its cubics, and the table of positions along them.

use super::tolerance::{self, LEAST_LENGTH, LEAST_PATH_LENGTH, Tolerance, Total};
use super::{Table, TableBuilder, chords, fit};
use crate::curve::{Bounds, BoxTree, Cubic, Outline};
use crate::error::{Cause, Error, Result};
use crate::memory;
use fearless_simd::Level;
use glam::DVec3;

/// Room for this many spans a segment is set aside at first. Smooth tracks need four or five.
const EXPECTED_SPANS: usize = 6;
/// A path is never taken for noise as a whole: noise is at most this share of a mean segment.
const NOISE_PER_SEGMENT: f64 = 1e-2;

pub(crate) struct Geometry {
    /// Lanes x, y, z and the segment's parameter.
    pub spans: Table<Source>,
    pub segments: Vec<Segment>,
    /// The segment that starts at each knot, then the number of segments.
    pub knots: Vec<u32>,
    pub boxes: BoxTree,
    pub bounds: Bounds,
    pub length: f64,
    pub tolerance: f64,
    /// Handles and segments no longer than this are rounding noise, and have no direction.
    pub noise: f64,
    pub closed: bool,
    pub level: Level,
}

/// The part of a segment that a span covers.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub from: f64,
    pub to: f64,
    pub segment: u32,
    /// Whether the parameter lane passed the same check as the position.
    pub parameter_fits: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub cubic: Cubic,
    /// The last knot at or before the segment's start.
    pub knot: u32,
    /// Its first span, or the next segment's if it has no length.
    pub first_span: u32,
    pub by_chords: bool,
    /// The tolerance that it was measured to.
    pub tolerance: f64,
    /// What welds and the rounding in moves have added to its error since.
    pub slip: f64,
    /// The error of its length, which carries on to every later distance.
    pub drift: f64,
}

pub(crate) struct GeometryBuilder {
    pub(super) spans: TableBuilder<Source>,
    pub(super) segments: Vec<Segment>,
    pub(super) noise: f64,
    pub(super) level: Level,
    pub length: f64,
    /// The position at `length`.
    pub end: DVec3,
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
        let expected = match chords {
            Some(chords) => chords::count(chords, cubics.len())?,
            // Long paths are often polylines, with one span a segment.
            None => cubics.len() + cubics.len().min(1 << 16) * (EXPECTED_SPANS - 1),
        };
        let mut spans = TableBuilder::with_capacity(expected)?;
        let mut segments = memory::with_capacity(cubics.len())?;
        let (mut distance, mut chord_error, mut uneven) = (Total::default(), 0.0, 0.0_f64);
        for (index, cubic) in (0..).zip(cubics) {
            let drift = match chords {
                _ if cubic.legs().longest() < LEAST_LENGTH => 0.0,
                None => {
                    fit::fit_segment(level, (index, cubic), &tolerance, &mut distance, &mut spans)?
                }
                Some(chords) => {
                    let errors =
                        chords::chord_segment((index, cubic), chords, &mut distance, &mut spans)?;
                    (chord_error, uneven) = (chord_error + errors.0, uneven.max(errors.1));
                    errors.0
                }
            };
            let (knot, by_chords) = (index / outline.cubics_per_knot as u32, chords.is_some());
            let cubic = *cubic;
            segments.push(Segment {
                cubic,
                knot,
                first_span: 0,
                by_chords,
                tolerance: 0.0,
                slip: 0.0,
                drift,
            });
        }
        let length = distance.value;
        if length < LEAST_PATH_LENGTH {
            return Err(Error::new("path", Cause::NoLength));
        }
        let promised = tolerance.in_force(length);
        let in_force = promised.max(chord_error + uneven);
        if let Some(asked) = asked.filter(|&asked| asked < in_force) {
            return Err(Error::new(
                "options.tolerance",
                Cause::Tolerance { asked, least: in_force },
            ));
        }
        segments.iter_mut().for_each(|segment| segment.tolerance = in_force);
        let noise = promised.min(NOISE_PER_SEGMENT * length / cubics.len() as f64);
        let end = cubics[cubics.len() - 1].end;
        GeometryBuilder { spans, segments, noise, level, length, end }
            .finish(outline.closed, in_force)
    }

    /// The number of stretches between knots.
    pub fn intervals(&self) -> usize {
        self.knots.len() - 1
    }

    /// The distance at which a segment starts. One past the last starts at the end.
    #[inline]
    pub fn segment_start(&self, segment: usize) -> f64 {
        self.spans.start(self.first_span(segment))
    }

    #[inline]
    pub fn first_span(&self, segment: usize) -> usize {
        self.segments.get(segment).map_or(self.spans.end(), |segment| segment.first_span as usize)
    }

    pub fn knot_distance(&self, knot: usize) -> f64 {
        self.segment_start(self.knots[knot] as usize)
    }

    /// The finest distance worth resolving, however loose a tolerance the caller chose.
    pub fn resolution(&self) -> f64 {
        self.noise.min(tolerance::DEFAULT).max(4.0 * f64::EPSILON * self.length)
    }

    pub fn bytes(&self) -> usize {
        let lists = memory::bytes(&self.segments) + memory::bytes(&self.knots);
        size_of::<Self>() + self.spans.bytes() + self.boxes.bytes() + lists
    }
}

impl GeometryBuilder {
    pub(super) fn finish(self, closed: bool, tolerance: f64) -> Result<Geometry> {
        let Self { spans, mut segments, noise, level, length, end } = self;
        let last = segments.len() as u32 - 1;
        let source = Source { from: 1.0, to: 1.0, segment: last, parameter_fits: true };
        let spans = spans.finish(length, end.extend(1.0), source)?;

        let mut knots = memory::with_capacity(segments[last as usize].knot as usize + 2)?;
        let mut span = 0;
        for (index, segment) in (0..).zip(&mut segments) {
            while spans.notes[span].segment < index {
                span += 1;
            }
            segment.first_span = span as u32;
            knots.resize(segment.knot as usize + 1, index);
        }
        knots.push(last + 1);

        let cubics = segments.iter().map(|segment| &segment.cubic);
        let (boxes, bounds) = (BoxTree::new(cubics.clone())?, Bounds::tight(cubics));
        Ok(Geometry {
            spans,
            segments,
            knots,
            boxes,
            bounds,
            length,
            tolerance,
            noise,
            closed,
            level,
        })
    }
}
