//! The free rule: a cubic through the keys' quaternions, with one angular velocity at each key.
//!
//! The table holds that cubic exactly, so no fit disturbs the angular velocity.

use super::{Rotations, RotationsBuilder};
use crate::error::Result;
use crate::measure::{Geometry, Poly};
use crate::memory;
use crate::rotation;
use crate::track::gentle_rate;
use glam::{DQuat, DVec3, DVec4};

pub(super) fn build(geometry: &Geometry, rotations: &[DQuat]) -> Result<Rotations> {
    let keys = distinct_keys(geometry, rotations)?;
    let last = keys.len() - 2;
    // Radians for each unit of distance, over an interval.
    let rate = |interval: usize| {
        let [(from, start), (to, end)] = [keys[interval], keys[interval + 1]];
        let rate = rotation::scaled_axis(end * start.conjugate()) / (to - from);
        (rate, rate.length())
    };
    let (before_first, after_last) = if geometry.closed { (last, 0) } else { (0, last) };
    let mut built = RotationsBuilder::new(geometry.spans.end())?;
    let mut span = 0;
    for interval in 0..=last {
        let [(from, start), (to, end)] = [keys[interval], keys[interval + 1]];
        let before = rate(interval.checked_sub(1).unwrap_or(before_first));
        let after = rate(if interval == last { after_last } else { interval + 1 });
        let own = rate(interval);
        let [leave, arrive] = [before, after].map(|other| gentle_rate(other, own) * (to - from));
        let cubic = hermite(start, leave, if start.dot(end) < 0.0 { -end } else { end }, arrive);
        while geometry.spans.start(span) < to {
            let [low, high] =
                [span, span + 1].map(|span| (geometry.spans.start(span) - from) / (to - from));
            built.push(geometry.spans.start(span), cubic.part(low, high), true)?;
            span += 1;
        }
    }
    built.finish(geometry)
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

fn hermite(start: DQuat, leave: DVec3, end: DQuat, arrive: DVec3) -> Poly {
    let slope = |spin: DVec3, at: DQuat| DVec4::from(DQuat::from_vec4(spin.extend(0.0)) * at) / 2.0;
    let (leave, arrive, rise) = (slope(leave, start), slope(arrive, end), DVec4::from(end - start));
    Poly::new([start.into(), leave, 3.0 * rise - 2.0 * leave - arrive, leave + arrive - 2.0 * rise])
}
