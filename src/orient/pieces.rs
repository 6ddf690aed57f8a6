//! Cuts position spans into pieces over which one rule holds and the tangent is continuous.

use crate::curve::bernstein::{dot, roots};
use crate::curve::{Heading, Quadratic, headings};
use crate::error::Result;
use crate::measure::Geometry;
use crate::memory;
use crate::track::Ramp;
use arrayvec::ArrayVec;
use glam::{DMat3, DQuat, DVec3};

/// sin² 60°, and a little more so that a ramp at exactly that pitch is not steep.
const STEEP: f64 = 0.75 + 1e-9;
/// A segment that leans less than this is vertical: `float` rounding would choose its heading.
const VERTICAL: f64 = 1e-5;

/// Three headings, each cut at the four roots of a quartic.
type Stretches = ArrayVec<(Heading, bool), 15>;

pub(super) struct Piece {
    pub span: usize,
    /// In rule space.
    pub heading: Heading,
    /// Distances.
    pub from: f64,
    pub to: f64,
    pub steep: bool,
    /// The rotation at `from` that is carried along it. Without one, the piece is level.
    pub carried: Option<DQuat>,
    /// Radians about forward on top of that, by distance.
    pub roll: Ramp,
}

impl Piece {
    pub fn first_direction(&self) -> DVec3 {
        self.heading.at(self.heading.from)
    }

    pub fn last_direction(&self) -> DVec3 {
        self.heading.at(self.heading.to)
    }
}

/// Pieces along the tangent, with none on segments of noise.
pub(super) fn along(geometry: &Geometry, to_rule: DMat3, mark_steep: bool) -> Result<Vec<Piece>> {
    cut(geometry, to_rule, |legs| {
        let mut stretches = Stretches::new();
        for heading in headings(legs, geometry.noise) {
            if mark_steep {
                split_by_pitch(&heading, &mut stretches);
            } else {
                stretches.push((heading, false));
            }
        }
        stretches
    })
}

/// Pieces along the flattened tangent, with none on vertical segments either.
pub(super) fn flattened(geometry: &Geometry, to_rule: DMat3) -> Result<Vec<Piece>> {
    cut(geometry, to_rule, |legs| {
        let flat = Quadratic(legs.0.map(|leg| leg.with_y(0.0)));
        let leans = flat.longest() > VERTICAL * legs.longest();
        headings(flat, geometry.noise)
            .into_iter()
            .filter(|_| leans)
            .map(|heading| (heading, false))
            .collect()
    })
}

fn split_by_pitch(heading: &Heading, stretches: &mut Stretches) {
    let directions = heading.directions.0;
    // y² − STEEP·|v|², which is positive where the path is steep.
    let weighted = directions.map(|v| v * DVec3::new(-STEEP, 1.0 - STEEP, -STEEP));
    let steepness: [f64; 5] = dot(directions, weighted);
    let (mut from, mut steep) = (heading.from, steepness[0] >= 0.0);
    let changes = roots(steepness)
        .into_iter()
        .map(|root| heading.from + root.t * (heading.to - heading.from));
    for to in changes.chain([heading.to]) {
        if to > from {
            stretches.push((heading.part(from, to), steep));
            from = to;
        }
        steep = !steep;
    }
}

fn cut(
    geometry: &Geometry,
    to_rule: DMat3,
    stretches: impl Fn(Quadratic) -> Stretches,
) -> Result<Vec<Piece>> {
    let mut pieces = memory::with_capacity(geometry.spans.end() + geometry.spans.end() / 8)?;
    for segment in (0..geometry.segments.len()).filter(|&segment| !geometry.is_noise(segment)) {
        let legs = Quadratic(geometry.segments[segment].cubic.legs().0.map(|leg| to_rule * leg));
        let stretches = stretches(legs);
        for span in geometry.first_span(segment)..geometry.first_span(segment + 1) {
            let source = &geometry.spans.notes[span];
            for &(ref heading, steep) in &stretches {
                let (low, high) = (source.from.max(heading.from), source.to.min(heading.to));
                if high > low {
                    let (from, to) = (
                        geometry.distance_in_span(span, low),
                        geometry.distance_in_span(span, high),
                    );
                    let (heading, roll) = (heading.part(low, high), Ramp::constant(0.0));
                    memory::push(
                        &mut pieces,
                        Piece { span, heading, from, to, steep, carried: None, roll },
                    )?;
                }
            }
        }
    }
    Ok(pieces)
}
