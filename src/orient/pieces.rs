//! Cuts position spans into pieces over which one rule holds and the tangent is continuous.

use super::hairpin::{close_hairpins, tight_turns};
use crate::curve::bernstein::{dot, roots};
use crate::curve::{Heading, Quadratic, headings};
use crate::error::Result;
use crate::measure::Geometry;
use crate::memory;
use crate::track::Ramp;
use glam::{DMat3, DQuat, DVec3};

/// sin² 60°, and a little more so that a ramp at exactly that pitch is not steep.
const STEEP: f64 = 0.75 + 1e-9;
/// A segment that leans less than this is vertical: `float` rounding would choose its heading.
const VERTICAL: f64 = 1e-5;
/// A segment has up to three headings. Four tight turns cut each in nine, and pitch each part in six.
const MAX_STRETCHES: usize = 3 * 9 * 6;

pub(super) struct Piece {
    pub span: usize,
    /// In rule space.
    pub heading: Heading,
    /// Distances.
    pub from: f64,
    pub to: f64,
    pub steep: bool,
    /// Whether it turns tightly enough to be part of a hairpin.
    pub tight: bool,
    /// Whether a hairpin that was closed comes just before it.
    pub after_hairpin: bool,
    /// The rotation at `from` that is carried along it. Without one, the piece is level.
    pub carried: Option<DQuat>,
    /// Radians about forward on top of that, by distance.
    pub roll: Ramp,
}

/// Part of one segment that is all of a kind.
struct Stretch {
    heading: Heading,
    steep: bool,
    tight: bool,
}

impl Piece {
    pub fn first_direction(&self) -> DVec3 {
        self.heading.at(self.heading.from)
    }

    pub fn last_direction(&self) -> DVec3 {
        self.heading.at(self.heading.to)
    }
}

/// Pieces along the tangent, with none on hairpins or segments of noise.
pub(super) fn along(geometry: &Geometry, to_rule: DMat3, mark_steep: bool) -> Result<Vec<Piece>> {
    let mut pieces = cut(geometry, to_rule, |legs, stretches| {
        for heading in &headings(legs, geometry.noise) {
            let mut from = heading.from;
            let mut add = |to: f64, tight| {
                if to > from {
                    let heading = heading.part(std::mem::replace(&mut from, to), to);
                    match mark_steep {
                        true => split_by_pitch(&heading, tight, stretches),
                        false => stretches.push(Stretch { heading, steep: false, tight }),
                    }
                }
            };
            for [start, end] in tight_turns(heading, geometry.resolution()) {
                add(start, false);
                add(end, true);
            }
            add(heading.to, false);
        }
    })?;
    close_hairpins(&mut pieces, geometry.resolution());
    Ok(pieces)
}

/// Pieces along the flattened tangent, with none on vertical segments either.
pub(super) fn flattened(geometry: &Geometry, to_rule: DMat3) -> Result<Vec<Piece>> {
    cut(geometry, to_rule, |legs, stretches| {
        let flat = Quadratic(legs.0.map(|leg| leg.with_y(0.0)));
        if flat.longest() > VERTICAL * legs.longest() {
            let stretch = |heading| Stretch { heading, steep: false, tight: false };
            stretches.extend(headings(flat, geometry.noise).into_iter().map(stretch));
        }
    })
}

fn split_by_pitch(heading: &Heading, tight: bool, stretches: &mut Vec<Stretch>) {
    let directions = heading.directions.0;
    // y² − STEEP·|v|², which is positive where the path is steep.
    let weighted = directions.map(|v| v * DVec3::new(-STEEP, 1.0 - STEEP, -STEEP));
    let steepness: [f64; 5] = dot(directions, weighted);
    let (mut from, mut steep) = (heading.from, steepness[0] >= 0.0);
    for to in roots(steepness).iter().map(|root| heading.parameter(root.t)).chain([heading.to]) {
        if to > from {
            stretches.push(Stretch { heading: heading.part(from, to), steep, tight });
            from = to;
        }
        steep = !steep;
    }
}

fn cut(
    geometry: &Geometry,
    to_rule: DMat3,
    find: impl Fn(Quadratic, &mut Vec<Stretch>),
) -> Result<Vec<Piece>> {
    let mut pieces = memory::with_capacity(geometry.spans.end() + geometry.spans.end() / 8)?;
    let mut stretches = memory::with_capacity(MAX_STRETCHES)?;
    for segment in (0..geometry.segments.len()).filter(|&segment| !geometry.is_noise(segment)) {
        stretches.clear();
        find(
            Quadratic(geometry.segments[segment].cubic.legs().0.map(|leg| to_rule * leg)),
            &mut stretches,
        );
        for span in geometry.first_span(segment)..geometry.first_span(segment + 1) {
            let source = &geometry.spans.notes[span];
            for &Stretch { ref heading, steep, tight } in &stretches {
                let (low, high) = (source.from.max(heading.from), source.to.min(heading.to));
                if high > low {
                    let piece = Piece {
                        span,
                        heading: heading.part(low, high),
                        from: geometry.distance_in_span(span, low),
                        to: geometry.distance_in_span(span, high),
                        steep,
                        tight,
                        carried: None,
                        roll: Ramp::constant(0.0),
                        after_hairpin: false,
                    };
                    memory::push(&mut pieces, piece)?;
                }
            }
        }
    }
    Ok(pieces)
}
