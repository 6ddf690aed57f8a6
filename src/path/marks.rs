//! A path's markers and junctions, and the summary by which a follower knows them again after an edit.

use crate::error::Result;
use crate::memory;
use std::hash::Hasher;
use std::ops::Range;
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

/// A marker, or a junction of a route. Followers treat them alike, but for the kind of event.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub distance: f64,
    pub id: u64,
    pub is_junction: bool,
}

/// Marks in order of distance. What a step reads comes first, and so lies together.
#[repr(C)]
pub(crate) struct Marks {
    pub list: Vec<Marker>,
    pub summary: MarkerSummary,
    /// Which of them are junctions, and those that are not. Both are empty if none is.
    junctions: Vec<bool>,
    markers: Vec<Marker>,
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

impl Mark {
    pub fn marker(Marker { distance, id }: Marker) -> Self {
        Self { distance, id, is_junction: false }
    }
}

impl Marks {
    pub fn share(marks: impl IntoIterator<Item = Mark>, length: f64) -> Result<Arc<Self>> {
        let (marks, mut hasher) = (marks.into_iter(), twox_hash::XxHash64::with_seed(0));
        let (mut list, mut junctions) = (memory::with_capacity(marks.size_hint().0)?, Vec::new());
        for Mark { distance, id, is_junction } in marks {
            hasher.write(&id.to_le_bytes());
            if is_junction || !junctions.is_empty() {
                hasher.write(&[is_junction.into()]);
                let room = list.len() + 1 - junctions.len();
                memory::reserve(&mut junctions, room)?;
                junctions.resize(list.len(), false);
                junctions.push(is_junction);
            }
            memory::push(&mut list, Marker { distance, id })?;
        }
        let others = list.iter().zip(&junctions).filter(|(_, is_junction)| !**is_junction);
        let mut markers = memory::collect(others.map(|(marker, _)| *marker))?;
        memory::trim(&mut list);
        memory::trim(&mut junctions);
        memory::trim(&mut markers);

        let mut distances = list.iter().map(|marker| marker.distance);
        let first = distances.next().unwrap_or(length);
        let second = distances.find(|&distance| distance > first).unwrap_or(length);
        let ids = (hasher.finish() as u32).max(1);
        let summary = MarkerSummary { ids, first: first as f32, second: second as f32 };
        memory::share(Self { list, summary, junctions, markers })
    }

    /// Those that are not junctions.
    #[inline]
    pub fn markers(&self) -> &[Marker] {
        if self.junctions.is_empty() { &self.list } else { &self.markers }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Mark {
        Mark {
            is_junction: self.junctions.get(index) == Some(&true),
            ..Mark::marker(self.list[index])
        }
    }

    pub fn within(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Mark> + Clone {
        range.map(|index| self.get(index))
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Mark> + Clone {
        self.within(0..self.list.len())
    }

    /// How many lie before a distance.
    pub fn before(&self, distance: f64) -> usize {
        self.list.partition_point(|marker| marker.distance < distance)
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.list) + memory::bytes(&self.junctions) + memory::bytes(&self.markers)
    }
}

/// Two lists of marks as one, in order of distance. At one distance, `first`'s come first.
pub(crate) fn merged(
    first: impl Iterator<Item = Mark>,
    second: impl Iterator<Item = Mark>,
) -> impl Iterator<Item = Mark> {
    let (mut first, mut second) = (first.peekable(), second.peekable());
    std::iter::from_fn(move || {
        let limit = second.peek().map_or(f64::INFINITY, |mark| mark.distance);
        first.next_if(|mark| mark.distance <= limit).or_else(|| second.next())
    })
}
