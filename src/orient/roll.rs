//! Banks frames that are already built, so it works on derived paths too.

use super::fitter::{Fitter, Framed, TOO_SHARP, nodes, ramp_at_nodes};
use super::rotations::Rotations;
use super::samples::{fit, spin};
use crate::error::Result;
use crate::frame::Axes;
use crate::measure::Geometry;
use crate::rotation::about;
use crate::track::Track;
use fearless_simd::dispatch;
use triomphe::Arc;

/// Far under the first fit's error, which this adds to each time a path is rolled.
const ALLOWED_ERROR: f64 = 4e-7;

impl Rotations {
    /// Positive roll tips up towards right.
    pub fn rolled(&self, roll: &Track, geometry: &Arc<Geometry>, axes: Axes) -> Result<Framed> {
        let (rest, spans) = (axes.rest(), &geometry.spans);
        let (axis, mut fitter) = (rest.up.cross(rest.right), Fitter::new(geometry));
        for (index, &(start, ramp)) in roll.ramps.iter().enumerate() {
            let end = roll.ramps.get(index + 1).map_or(geometry.length, |next| next.0);
            if end <= start {
                continue;
            }
            let steady = about(axis, ramp.to.value);
            for span in spans.between(start, end) {
                let range = [start.max(spans.start(span)), end].map(|at| spans.across(span, at));
                let (turn, follows) = (self.turn(span), self.follows.get(span));
                if ramp.is_constant() || range[1] <= range[0] {
                    let turn = turn.part(range).map(|rotation| rotation * steady);
                    fitter.keep(span, range[0], turn, follows)?;
                    continue;
                }
                fitter.cover(span, range, follows, |step| {
                    dispatch!(geometry.level, simd => {
                        let (angles, mut values) = (ramp_at_nodes(&ramp, geometry, span, step), [[0.0; 4]; 8]);
                        for (value, u) in values.iter_mut().zip(nodes(step)) {
                            *value = turn.at(u).to_array();
                        }
                        let is_near = spin(simd, &mut values, axis, &angles);
                        let (turn, error) = fit(simd, &values);
                        (turn, if is_near { error / ALLOWED_ERROR } else { TOO_SHARP })
                    })
                })?;
            }
        }
        let mut framed = fitter.finish()?;
        // The path arrives at its end on the last ramp that has any length.
        let arriving = roll.ramps.iter().rfind(|ramp| ramp.0 < geometry.length);
        let angles = [roll.value(0.0), arriving.map_or(0.0, |ramp| ramp.1.value(geometry.length))];
        framed.rotations.ends = [0, 1].map(|end| self.ends[end] * about(axis, angles[end]));
        Ok(framed)
    }
}
