//! Banks frames that are already built, so it works on derived paths too.

use super::rotations::{SLIVER, TOO_SHARP, blend, matrix};
use super::samples::half_angles;
use super::{Rotations, RotationsBuilder};
use crate::error::Result;
use crate::frame::Axes;
use crate::measure::nodes::PLACES;
use crate::measure::{Geometry, Poly, march};
use crate::rotation;
use crate::track::Track;
use fearless_simd::{dispatch, prelude::*};
use glam::DQuat;

/// Far under the first fit's error, which this adds to each time a path is rolled.
const ALLOWED_ERROR: f64 = 1e-7;

impl Rotations {
    /// Positive roll tips up towards right.
    pub fn rolled(&self, roll: &Track, geometry: &Geometry, axes: Axes) -> Result<Self> {
        let rest = axes.rest();
        let bank = |angle| rotation::about(rest.up.cross(rest.right), angle);
        let half_turn =
            matrix(|rotation| rotation * DQuat::from_vec4(rest.up.cross(rest.right).extend(0.0)));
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
                let unrolled = |distance: f64| (distance - cut.from) / (cut.to - cut.from);
                let rolled = |distance| {
                    DQuat::from_vec4(cut.poly.at(unrolled(distance))) * bank(ramp.value(distance))
                };
                // A roll by any angle mixes a rotation with the same one rolled by half a turn.
                let mut half_turned = cut.poly;
                half_turned.map(&half_turn);
                march(cut.from, cut.to, |from, to| {
                    let (mut poly, mut excess) = (cut.poly, TOO_SHARP);
                    dispatch!(geometry.level, simd => 'fit: {
                        let (mut places, mut across, mut angles) = (PLACES, [0.0; 16], [0.0; 16]);
                        for node in 0..16 {
                            // The places are taken after rounding, which matters on a short span far along.
                            let distance = from + (to - from) * PLACES[node];
                            places[node] = (distance - from) / (to - from);
                            (across[node], angles[node]) = (unrolled(distance), ramp.value(distance));
                        }
                        let Some([sines, cosines]) = half_angles(simd, &angles) else { break 'fit };
                        let mut values = [[0.0; 4]; 16];
                        for (node, value) in values.iter_mut().enumerate() {
                            let (still, turned) = (cut.poly.lanes(simd, across[node]), half_turned.lanes(simd, across[node]));
                            *value = (still * cosines[node] + turned * sines[node]).to_array();
                        }
                        let errors;
                        (poly, errors) = Poly::fit(simd, &places, &values);
                        excess = errors.length() / ALLOWED_ERROR;
                    });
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
