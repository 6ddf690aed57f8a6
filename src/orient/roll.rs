//! Banks frames that are already built, so it works on derived paths too.

use super::rotations::{SLIVER, blend, matrix};
use super::{Rotations, RotationsBuilder};
use crate::error::Result;
use crate::frame::Axes;
use crate::measure::nodes::PLACES;
use crate::measure::{Geometry, Poly, march};
use crate::track::Track;
use fearless_simd::dispatch;
use glam::DQuat;

/// Far under the first fit's error, which this adds to each time a path is rolled.
const ALLOWED_ERROR: f64 = 1e-7;

impl Rotations {
    /// Positive roll tips up towards right.
    pub fn rolled(&self, roll: &Track, geometry: &Geometry, axes: Axes) -> Result<Self> {
        let rest = axes.rest();
        let bank = |angle| DQuat::from_axis_angle(rest.up.cross(rest.right), angle);
        let mut built = RotationsBuilder::new(self.spans.end() + roll.ramps.len())?;
        for (index, &(start, ramp)) in roll.ramps.iter().enumerate() {
            let end = roll.ramps.get(index + 1).map_or(geometry.length, |next| next.0);
            if end <= start {
                continue;
            }
            let steady = matrix(|rotation| rotation * bank(ramp.to.value));
            for mut cut in self.spans.cut(start, end) {
                if ramp.is_constant() {
                    cut.poly.map(&steady);
                    built.push(cut.from, cut.poly, cut.note.free)?;
                    continue;
                }
                let rolled = |distance: f64| {
                    let unrolled = cut.poly.at((distance - cut.from) / (cut.to - cut.from));
                    DQuat::from_vec4(unrolled) * bank(ramp.value(distance))
                };
                march(cut.from, cut.to, |from, to| {
                    // The places are taken after rounding, which matters on a short span far along.
                    let distances = PLACES.map(|place| from + (to - from) * place);
                    let places = distances.map(|distance| (distance - from) / (to - from));
                    let values = distances.map(|distance| rolled(distance).to_array());
                    let (mut poly, errors) =
                        dispatch!(geometry.level, simd => Poly::fit(simd, &places, &values));
                    let mut excess = errors.length() / ALLOWED_ERROR;
                    if excess > 1.0 && to - from <= SLIVER * geometry.resolution() {
                        (poly, excess) = (blend([from, to].map(rolled)), 1.0);
                    }
                    if excess <= 1.0 {
                        built.push(from, poly, cut.note.free)?;
                    }
                    Ok(excess)
                })?;
            }
        }
        built.finish(geometry)
    }
}
