//! The free rule: a cubic through the keys' quaternions, with one angular velocity at each key.

use super::fitter::{Fitter, Framed, nodes};
use super::rotations::Follows;
use super::samples::fit;
use super::turn::Turn;
use crate::error::Result;
use crate::measure::Geometry;
use crate::memory;
use crate::rotation::scaled_axis;
use crate::track::gentle_rate;
use fearless_simd::dispatch;
use glam::{DQuat, DVec3, DVec4};
use triomphe::Arc;

/// Far inside the promise, so that the fit does not disturb the angular velocity either.
const ALLOWED_ERROR: f64 = 4e-7;

pub(super) fn build(geometry: &Arc<Geometry>, rotations: &[DQuat]) -> Result<Framed> {
    let keys = distinct_keys(geometry, rotations)?;
    let last = keys.len() - 2;
    // Radians for each unit of distance, over an interval.
    let rate = |interval: usize| {
        let [(from, start), (to, end)] = [keys[interval], keys[interval + 1]];
        let rate = scaled_axis(end * start.conjugate()) / (to - from);
        (rate, rate.length())
    };
    let (before_first, after_last) = if geometry.closed { (last, 0) } else { (0, last) };
    let mut fitter = Fitter::new(geometry);
    let mut span = 0;
    for interval in 0..=last {
        let [(from, start), (to, end)] = [keys[interval], keys[interval + 1]];
        let before = rate(interval.checked_sub(1).unwrap_or(before_first));
        let after = rate(if interval == last { after_last } else { interval + 1 });
        let own = rate(interval);
        let [leave, arrive] = [before, after].map(|other| gentle_rate(other, own) * (to - from));
        let cubic = hermite(start, leave, if start.dot(end) < 0.0 { -end } else { end }, arrive);
        while geometry.spans.start(span) < to {
            let behind = geometry.spans.start(span) - from;
            fitter.cover(span, [0.0, 1.0], Follows::Nothing, |step| {
                let shares =
                    nodes(step.map(|u| (behind + u * geometry.spans.length(span)) / (to - from)));
                let values = shares.map(|share| cubic.at(share).normalize().to_array());
                let (turn, error) = dispatch!(geometry.level, simd => fit(simd, &values));
                (turn, error / ALLOWED_ERROR)
            })?;
            span += 1;
        }
    }
    fitter.finish()
}

/// Keys by distance. Of repeated knots, the one that the path leaves by decides.
fn distinct_keys(geometry: &Geometry, rotations: &[DQuat]) -> Result<Vec<(f64, DQuat)>> {
    let mut keys: Vec<(f64, DQuat)> = memory::with_capacity(rotations.len())?;
    for (knot, &rotation) in rotations.iter().enumerate() {
        let distance = geometry.knot_distance(knot);
        keys.pop_if(|key| key.0 == distance);
        keys.push((distance, rotation));
    }
    if geometry.closed {
        let last = keys.len() - 1;
        keys[last].1 = keys[0].1;
    }
    Ok(keys)
}

fn hermite(start: DQuat, leave: DVec3, end: DQuat, arrive: DVec3) -> Turn {
    let slope = |spin: DVec3, at: DQuat| DVec4::from(DQuat::from_vec4(spin.extend(0.0)) * at) / 2.0;
    let (leave, arrive, rise) = (slope(leave, start), slope(arrive, end), DVec4::from(end - start));
    let (square, cube) = (3.0 * rise - 2.0 * leave - arrive, leave + arrive - 2.0 * rise);
    Turn([start.into(), leave, square, cube, DVec4::ZERO, DVec4::ZERO])
}
