//! Reading many paths, each at one distance.
//!
//! A pose lies at the end of a chain of five pointers, and with many paths each step misses the
//! cache. So every step is taken for a whole block before the next, and the misses overlap.

use super::Path;
use super::leg::{Leg, Legs};
use super::reading::{Poses, Reading};
use crate::error::Result;
use crate::frame::Pose;
use crate::measure::Location;
use crate::vectors::prefetch;
use fearless_simd::Simd;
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

/// Gives `write` each index of one block with the pose at its distance, which is on its path.
#[inline(always)]
pub(crate) fn each_scattered_pose<S: Simd>(
    simd: S,
    paths: &[&Path],
    distances: &[f64; SCATTERED_BLOCK],
    mut write: impl FnMut(usize, Pose) -> Result<()>,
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
    let mut places = [Location::default(); SCATTERED_BLOCK];
    for ((leg, &local), place) in legs.iter().zip(&locals).zip(&mut places) {
        place.span = leg.geometry.spans.find(local);
        leg.geometry.spans.prefetch(place.span);
        leg.rotations()?.prefetch(place.span);
        prefetch(from_ref(&leg.geometry.shape.powers), 0);
    }
    for ((leg, &local), place) in legs.iter().zip(&locals).zip(&mut places) {
        *place = leg.geometry.spans.locate_in(place.span, local);
        prefetch(&leg.geometry.shape.powers, place.segment);
    }
    for (index, ((leg, &local), place)) in legs.iter().zip(&locals).zip(places).enumerate() {
        write(index, Poses.on_route(simd, leg, place, local))?;
    }
    Ok(())
}
