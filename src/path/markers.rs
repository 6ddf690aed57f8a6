//! A path's markers, and the summary by which a follower knows them again after an edit.

use crate::error::Result;
use crate::memory;
use std::hash::Hasher;
use std::ops::Deref;
use triomphe::Arc;

/// A place that followers report when they pass it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marker {
    /// Where it is.
    pub distance: f64,
    /// The caller's own number, which need not be unique.
    pub id: u64,
}

/// Markers in order of distance.
pub(crate) struct Markers {
    pub list: Vec<Marker>,
    pub summary: MarkerSummary,
}

/// What a follower keeps of its path's markers. Zeros match no path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MarkerSummary {
    /// A hash of the ids in order. Saved followers hold it, so it must never change.
    pub ids: u32,
    /// The first two distances that have a marker. The path's length stands in for a missing one.
    pub first: f32,
    pub second: f32,
}

impl Markers {
    pub fn share(list: Vec<Marker>, length: f64) -> Result<Arc<Self>> {
        let mut hasher = twox_hash::XxHash64::with_seed(0);
        list.iter().for_each(|marker| hasher.write(&marker.id.to_le_bytes()));
        let mut distances = list.iter().map(|marker| marker.distance);
        let first = distances.next().unwrap_or(length);
        let second = distances.find(|&distance| distance > first).unwrap_or(length);
        let ids = (hasher.finish() as u32).max(1);
        let summary = MarkerSummary { ids, first: first as f32, second: second as f32 };
        memory::share(Self { list, summary })
    }
}

impl Deref for Markers {
    type Target = [Marker];

    #[inline(always)]
    fn deref(&self) -> &[Marker] {
        &self.list
    }
}
