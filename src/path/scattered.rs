//! Reading many paths, each at one distance.
//!
//! A pose lies at the end of a chain of five pointers, and with many paths each step misses the
//! cache. So every step is taken for a whole block before the next, and the misses overlap.

use super::Path;
use super::reading::{Poses, Reading};
use crate::error::Result;
use crate::frame::Pose;
use crate::measure::Place;
use crate::vectors::prefetch;
use fearless_simd::Simd;
use std::slice::from_ref;

/// The lines that this many paths need stay in the first-level cache from one step to the next.
pub(crate) const SCATTERED_BLOCK: usize = 32;

impl Path {
    /// Starts to fetch the heads of its tables.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch(from_ref(&self.geometry.spans), 0);
        prefetch(from_ref(&self.geometry.length), 0);
        prefetch(from_ref(&self.markers.summary), 0);
        prefetch(from_ref(&self.markers.list), 0);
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
    let mut places = [Place::default(); SCATTERED_BLOCK];
    for ((path, &distance), place) in paths.iter().zip(distances).zip(&mut places) {
        place.span = path.geometry.spans.find(distance);
        path.geometry.spans.prefetch(place.span);
        path.rotations()?.prefetch(place.span);
        prefetch(from_ref(&path.geometry.shape.powers), 0);
    }
    for ((path, &distance), place) in paths.iter().zip(distances).zip(&mut places) {
        *place = path.geometry.spans.locate_in(place.span, distance);
        prefetch(&path.geometry.shape.powers, place.segment);
    }
    for (index, ((path, &distance), place)) in paths.iter().zip(distances).zip(places).enumerate() {
        write(index, Poses(path.rotations()?).at(simd, path, place, distance))?;
    }
    Ok(())
}
