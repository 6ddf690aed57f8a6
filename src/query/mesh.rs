//! Distances for drawing or meshing a path.

use crate::curve::{Cubic, headings};
use crate::error::{Cause, Error, Result, in_range};
use crate::measure::Portion;
use crate::path::Path;
use glam::DVec3;

/// The most distances that a deviation or a spacing may ask for.
pub const MAX_MESH_DISTANCES: usize = 64_000_000;

/// A cubic's two handles never weigh more than this between them.
const HANDLE_WEIGHT: f64 = 0.75;
/// Parts of a cubic this narrow are flat to the last bit.
const LEAST_WIDTH: f64 = 1e-9;

impl Path {
    /// Gives `visit` increasing distances from 0 to the length, such that the lines between their
    /// points stay within `deviation` of the path. Every knot and cusp is among them, so corners
    /// are kept. With a `spacing`, none is further than that from the last.
    pub fn mesh_distances(
        &self,
        deviation: f64,
        spacing: Option<f64>,
        mut visit: impl FnMut(f64),
    ) -> Result<()> {
        in_range("deviation", deviation, self.noise().fine, f64::MAX)?;
        let spacing = spacing.map_or(Ok(f64::MAX), |spacing| {
            in_range("spacing", spacing, f64::MIN_POSITIVE, f64::MAX)
        })?;
        let lines_of = |portion: Portion| {
            portion
                .segments()
                .map(|segment| (bend(&portion.cubic(segment)) / deviation).sqrt())
                .sum::<f64>()
        };
        let lines = self.legs().iter().map(|leg| lines_of(leg.portion()));
        check_count("deviation", lines.sum())?;
        check_count("spacing", self.length() / spacing)?;
        let mut last = 0.0;
        visit(last);
        let mut reach = |distance: f64| {
            let steps = libm::ceil((distance - last) / spacing).max(1.0);
            (1..steps as usize)
                .for_each(|step| visit(last + (distance - last) * (step as f64 / steps)));
            if distance > last {
                last = distance;
                visit(distance);
            }
        };
        for leg in self.legs() {
            let (geometry, portion) = (&*leg.geometry, leg.portion());
            for segment in portion.segments() {
                let cubic = portion.cubic(segment);
                let mut reach = |t| reach(leg.at(&portion, segment, t));
                for heading in headings(cubic.legs(), geometry.noise.size()) {
                    flatten(&cubic, heading.from, heading.to, deviation, &mut reach);
                }
                reach(1.0);
            }
        }
        Ok(())
    }
}

pub(super) fn check_count(name: &'static str, distances: f64) -> Result<()> {
    let (count, limit) = (distances as usize, MAX_MESH_DISTANCES);
    if count > limit {
        return Err(Error::new(name, Cause::TooLarge { count, what: "distances", limit }));
    }
    Ok(())
}

/// A cubic is no further than this from its chord.
fn bend(cubic: &Cubic) -> f64 {
    let [_, second, third, chord] = cubic.controls(cubic.start);
    let off_chord = |point: DVec3| {
        let along = point.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        point.distance(chord * along.clamp(0.0, 1.0))
    };
    HANDLE_WEIGHT * off_chord(second).max(off_chord(third))
}

/// Gives `reach` the end of each part that is flat enough.
fn flatten(cubic: &Cubic, from: f64, to: f64, deviation: f64, reach: &mut impl FnMut(f64)) {
    // Seen from its own start, so that rounding far from the origin is not taken for a bend.
    let local = Cubic { start: DVec3::ZERO, end: cubic.end - cubic.start, ..*cubic }.part(from, to);
    let excess = bend(&local) / deviation;
    if excess <= 1.0 || to - from < LEAST_WIDTH {
        return reach(to);
    }
    // Deviation goes with the square of the width. Far off, halving follows the curvature better.
    let parts = if excess > 16.0 { 2 } else { excess.sqrt() as u32 + 1 };
    let cut = |part| {
        if part == parts { to } else { from + (to - from) * f64::from(part) / f64::from(parts) }
    };
    (0..parts).for_each(|part| flatten(cubic, cut(part), cut(part + 1), deviation, reach));
}
