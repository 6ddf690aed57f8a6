//! Distances for drawing or meshing a path.

use crate::curve::Cubic;
use crate::error::{Cause, Error, Result, in_range};
use crate::measure::Spot;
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
        let geometry = &*self.geometry;
        in_range("deviation", deviation, geometry.noise.fine, f64::MAX)?;
        let spacing = spacing.map_or(Ok(f64::MAX), |spacing| {
            in_range("spacing", spacing, f64::MIN_POSITIVE, f64::MAX)
        })?;
        let cubics =
            (0..geometry.shape.segment_count()).map(|segment| geometry.shape.cubic(segment));
        let lines = cubics.clone().map(|cubic| (bend(&cubic) / deviation).sqrt());
        check_count("deviation", lines.sum())?;
        check_count("spacing", self.length() / spacing)?;
        let mut last = 0.0;
        visit(last);
        for (segment, cubic) in cubics.enumerate() {
            let mut reach = |t| {
                let distance = geometry.distance(Spot { segment, t });
                let steps = libm::ceil((distance - last) / spacing).max(1.0);
                (1..steps as usize)
                    .for_each(|step| visit(last + (distance - last) * (step as f64 / steps)));
                if distance > last {
                    last = distance;
                    visit(distance);
                }
            };
            for heading in geometry.headings(segment) {
                flatten(&cubic, heading.from, heading.to, deviation, &mut reach);
            }
            reach(1.0);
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
