//! Reading many paths, each at one distance.
//!
//! A pose lies at the end of a chain of five pointers, and with many paths each step misses the
//! cache. So every step is taken for a whole block before the next, and the misses overlap.

use super::Path;
use super::leg::{Leg, Legs};
use super::reading::{unit_scale, unscaled};
use crate::error::Result;
use crate::vectors::prefetch;
use fearless_simd::{f64x4, prelude::*};
use std::slice::from_ref;

/// The lines that this many paths need stay in the first-level cache from one step to the next.
pub(crate) const SCATTERED_BLOCK: usize = 32;

impl Path {
    /// Starts to fetch the heads of its tables.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch(from_ref(&self.marks.summary), 0);
        prefetch(from_ref(&self.marks.list), 0);
        match &self.legs {
            Legs::Whole(leg) => leg.prefetch(),
            Legs::Route(route, _) => prefetch(from_ref(&**route), 0),
        }
    }

    /// Starts to fetch what those lead to, for a follower at a distance and before a mark.
    #[inline(always)]
    pub(crate) fn prefetch_near(&self, distance: f64, mark: usize) {
        if let Legs::Route(route, _) = &self.legs {
            route.prefetch(distance);
            prefetch(&self.marks.list, mark.wrapping_sub(1));
            prefetch(&self.marks.list, mark);
        }
    }
}

impl Leg {
    #[inline(always)]
    fn prefetch(&self) {
        prefetch(from_ref(&self.geometry.spans), 0);
        if let Some(rotations) = self.rotations.as_deref() {
            prefetch(from_ref(rotations), 0);
        }
    }
}

/// Gives `write` each index of one block with the position and quaternion at its distance, which is on its path.
#[inline(always)]
pub(crate) fn each_scattered_pose<S: Simd>(
    simd: S,
    paths: &[&Path],
    distances: &[f64; SCATTERED_BLOCK],
    mut write: impl FnMut(usize, f64x4<S>, f64x4<S>) -> Result<()>,
) -> Result<()> {
    let Some(first) = paths.first() else { return Ok(()) };
    let (mut legs, mut locals) = ([&first.legs()[0]; SCATTERED_BLOCK], *distances);
    let (legs, mut has_routes) = (&mut legs[..paths.len()], false);
    for ((path, &distance), leg) in paths.iter().zip(distances).zip(&mut *legs) {
        *leg = path.locate(distance).0;
        if path.is_route() {
            prefetch(from_ref(&leg.geometry), 0);
            prefetch(from_ref(&leg.sign), 0);
            has_routes = true;
        }
    }
    if has_routes {
        for ((path, leg), local) in paths.iter().zip(&*legs).zip(&mut locals) {
            *local = if path.is_route() { leg.local(*local) } else { *local };
            leg.prefetch();
        }
        legs.iter()
            .zip(&locals)
            .for_each(|(leg, &local)| leg.geometry.spans.prefetch_bucket(local));
    }
    let (mut spans, mut segments) = ([0; SCATTERED_BLOCK], [0; SCATTERED_BLOCK]);
    for ((leg, &local), span) in legs.iter().zip(&locals).zip(&mut spans) {
        *span = leg.geometry.spans.find(local);
        leg.geometry.spans.prefetch(*span);
        leg.rotations()?.prefetch(*span);
        prefetch(from_ref(&leg.geometry.shape.powers), 0);
    }
    // Each loop is a short chain of arithmetic, so that the processor overlaps several.
    let (mut ts, mut turns) = ([0.0; SCATTERED_BLOCK], [[1.0; 4]; SCATTERED_BLOCK]);
    for (index, leg) in legs.iter().enumerate() {
        let place = leg.geometry.spans.locate_in(spans[index], locals[index]);
        prefetch(&leg.geometry.shape.powers, place.segment);
        (segments[index], ts[index]) = (place.segment, place.t);
        turns[index] = unscaled(simd, leg, place).to_array();
    }
    let mut scales = [1.0; SCATTERED_BLOCK];
    for (scale, turn) in scales.iter_mut().zip(&turns[..legs.len()]) {
        *scale = unit_scale(*turn);
    }
    for (index, leg) in legs.iter().enumerate() {
        let position =
            leg.geometry.shape.powers[segments[index]].point(f64x4::splat(simd, ts[index]));
        let scale = scales[index] * f64::from(leg.sign);
        write(index, position, f64x4::load_array(simd, turns[index]) * scale)?;
    }
    Ok(())
}
