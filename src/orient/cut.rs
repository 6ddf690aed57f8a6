//! Cuts segments into pieces over which one rule holds and the tangent is continuous.

use super::kinks::{self, Roughness};
use super::piece::{Base, Course, Kink, Piece, VERTICAL, flatten};
use crate::curve::bernstein::{dot, roots};
use crate::curve::{Heading, headings};
use crate::error::Result;
use crate::measure::Spot;
use crate::memory;
use crate::track::Ramp;
use glam::DVec3;

impl Course<'_> {
    /// Pieces along the tangent. `steepness` gives each segment the squared sine of the pitch past
    /// which it is steep.
    pub fn pieces(&self, mut steepness: impl FnMut(usize) -> Option<f64>) -> Result<Vec<Piece>> {
        let (mut pieces, geometry) = (self.room()?, self.geometry);
        let roughness = Roughness::find(self)?;
        for segment in self.segments() {
            let steepness = steepness(segment);
            for heading in &headings(self.legs(segment), geometry.noise.size()) {
                for (heading, kink) in roughness.split(segment, heading, geometry.resolution()) {
                    split_by_pitch(&heading, steepness, |heading, steep| {
                        memory::push(
                            &mut pieces,
                            Piece { steep, kink, ..self.piece(segment, heading) },
                        )
                    })?;
                }
            }
        }
        kinks::settle(&mut pieces, self);
        Ok(pieces)
    }

    /// Pieces along the flattened tangent, with none on vertical segments.
    pub fn flat_pieces(&self) -> Result<Vec<Piece>> {
        let mut pieces = self.room()?;
        for segment in self.segments() {
            let legs = self.legs(segment);
            if flatten(&legs).longest() > VERTICAL * legs.longest() {
                for heading in headings(flatten(&legs), self.geometry.noise.size()) {
                    memory::push(&mut pieces, self.piece(segment, heading))?;
                }
            }
        }
        Ok(pieces)
    }

    fn room(&self) -> Result<Vec<Piece>> {
        let segments = self.geometry.shape.segment_count();
        memory::with_capacity(segments + segments / 8)
    }

    #[inline(always)]
    pub fn piece(&self, segment: usize, heading: Heading) -> Piece {
        let [from, to] =
            [heading.from, heading.to].map(|t| self.geometry.distance(Spot { segment, t }));
        Piece {
            segment,
            heading,
            from,
            to,
            steep: false,
            kink: Kink::None,
            turns_back: false,
            base: Base::Level,
            angle: Ramp::ZERO,
            unwind: 0.0,
        }
    }
}

#[inline(always)]
fn split_by_pitch(
    heading: &Heading,
    steepness: Option<f64>,
    mut add: impl FnMut(Heading, bool) -> Result<()>,
) -> Result<()> {
    let Some(limit) = steepness else { return add(*heading, false) };
    let directions = heading.directions.0;
    // y² − limit·|v|², which is positive where the path is steep.
    let excess: [f64; 5] =
        dot(directions, directions.map(|v| v * DVec3::new(-limit, 1.0 - limit, -limit)));
    let (mut from, mut steep, changes) = (heading.from, excess[0] >= 0.0, roots(excess));
    if changes.is_empty() {
        return add(*heading, steep);
    }
    for to in changes.iter().map(|&root| heading.parameter(root)).chain([heading.to]) {
        if to > from {
            add(heading.part(from, to), steep)?;
            from = to;
        }
        steep = !steep;
    }
    Ok(())
}
