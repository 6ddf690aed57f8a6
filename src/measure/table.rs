//! Polynomials laid end to end along a distance, and finding the one at a distance.

use super::Poly;
use crate::error::{Cause, Error, Result};
use crate::memory;

use fearless_simd::{Simd, f64x4};
use glam::DVec4;

/// With this many, about one query in a hundred lands in a bucket with several spans.
const BUCKETS_PER_SPAN: usize = 4;
/// Marks a bucket in which several spans start. It puts the span past the end of the table, so
/// the bounds check is also the test for it.
const CROWDED: u32 = 1 << 31;
/// Keeps bucket numbers inside 32 bits. The spans alone would fill 64 GB.
const MAX_SPANS: usize = 1 << 28;

#[derive(Clone, Copy)]
struct Start {
    distance: f64,
    /// One over the span's length.
    scale: f64,
}

/// Spans with a note each. The last has no length and holds the value at the very end.
pub(crate) struct Table<Note> {
    pub polys: Vec<Poly>,
    pub notes: Vec<Note>,
    /// Increasing, with one at infinity after the last span so that a search may look ahead.
    starts: Vec<Start>,
    /// For each even step of distance, the last span that starts in an earlier step.
    buckets: Vec<u32>,
    buckets_per_unit: f64,
}

pub(crate) struct TableBuilder<Note> {
    pub polys: Vec<Poly>,
    pub notes: Vec<Note>,
    pub starts: Vec<f64>,
}

/// A span, or the part of one that lies inside a range.
pub(crate) struct Cut<Note> {
    pub from: f64,
    pub to: f64,
    pub poly: Poly,
    pub note: Note,
}

impl Start {
    #[inline(always)]
    fn across(self, distance: f64) -> f64 {
        (distance - self.distance) * self.scale
    }
}

impl<Note: Copy> Table<Note> {
    /// The index of the span at the very end, which is also the number of spans with length.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.polys.len() - 1
    }

    #[inline(always)]
    pub fn start(&self, span: usize) -> f64 {
        self.starts[span].distance
    }

    /// How far across `span` a distance is, from 0 to 1.
    #[inline(always)]
    pub fn across(&self, span: usize, distance: f64) -> f64 {
        self.starts[span].across(distance)
    }

    /// The last span that starts at or before a distance on the path, and how far across it.
    /// The distance is never −0.
    #[inline(always)]
    pub fn locate(&self, distance: f64) -> (usize, f64) {
        let first = self.buckets[bucket(distance, self.buckets_per_unit)];
        let span = self.span_from(&self.starts, first, distance);
        (span, self.across(span, distance))
    }

    /// The spans at a block of distances, with the first step in vectors.
    #[inline(always)]
    pub fn locate_all(&self, distances: &[f64], spans: &mut [u32]) {
        let (buckets, starts) = (&self.buckets[..], &self.starts[..]);
        for (span, &distance) in spans.iter_mut().zip(distances) {
            *span = bucket(distance, self.buckets_per_unit) as u32;
        }
        for (span, &distance) in spans.iter_mut().zip(distances) {
            *span = self.span_from(starts, buckets[*span as usize], distance) as u32;
        }
    }

    /// Gives the value in a span at a distance, which is in every lane.
    #[inline(always)]
    pub fn reader<S: Simd>(&self) -> impl Fn(u32, f64x4<S>) -> f64x4<S> {
        let (polys, starts) = (&self.polys[..], &self.starts[..self.polys.len()]);
        #[inline(always)]
        move |span, distance| {
            let start = starts[span as usize];
            polys[span as usize].in_lanes((distance - start.distance) * start.scale)
        }
    }

    /// `starts` is the table's own, passed so that a loop can keep it in registers.
    #[inline(always)]
    fn span_from(&self, starts: &[Start], first: u32, distance: f64) -> usize {
        match starts.get(first as usize + 1) {
            // Distances are never negative, so they order as their bits do, which is quicker.
            Some(next) => {
                first as usize + usize::from(distance.to_bits() >= next.distance.to_bits())
            }
            None => self.search(distance.to_bits()),
        }
    }

    #[cold]
    fn search(&self, distance_bits: u64) -> usize {
        let distance = f64::from_bits(distance_bits);
        let bucket = bucket(distance, self.buckets_per_unit);
        let [first, last] =
            [bucket, bucket + 1].map(|bucket| (self.buckets[bucket] & !CROWDED) as usize);
        first + self.starts[first + 1..=last].partition_point(|start| start.distance <= distance)
    }

    /// The span that arrives at a distance above zero.
    pub fn arriving(&self, distance: f64) -> usize {
        let (span, _) = self.locate(distance);
        span - usize::from(self.start(span) == distance)
    }

    pub fn at(&self, distance: f64) -> DVec4 {
        let (span, u) = self.locate(distance);
        self.polys[span].at(u)
    }

    /// The spans that lie, in whole or in part, between two distances.
    pub fn between(&self, from: f64, to: f64) -> std::ops::Range<usize> {
        self.locate(from).0..self.arriving(to) + 1
    }

    /// The spans between two distances, with the first and last trimmed to fit.
    pub fn cut(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = Cut<Note>> {
        self.between(from, to).map(move |span| {
            let (start, end, note) = (self.start(span), self.start(span + 1), self.notes[span]);
            let (from, to) = (from.max(start), to.min(end));
            let poly = if (from, to) == (start, end) {
                self.polys[span]
            } else {
                self.polys[span].part(self.across(span, from), self.across(span, to))
            };
            Cut { from, to, poly, note }
        })
    }

    pub fn bytes(&self) -> usize {
        use memory::bytes;
        bytes(&self.polys) + bytes(&self.notes) + bytes(&self.starts) + bytes(&self.buckets)
    }
}

/// Adding 2⁵² leaves the nearest whole number in the low bits, which is quicker than a cast.
#[inline(always)]
fn bucket(distance: f64, buckets_per_unit: f64) -> usize {
    (distance * buckets_per_unit + 1.0 / f64::EPSILON).to_bits() as u32 as usize
}

impl<Note: Copy> TableBuilder<Note> {
    pub fn with_capacity(spans: usize) -> Result<Self> {
        Ok(Self {
            polys: memory::with_capacity(spans + 1)?,
            notes: memory::with_capacity(spans + 1)?,
            starts: memory::with_capacity(spans + 1)?,
        })
    }

    /// Adds a span, in place of the one before if no distance could land on that.
    #[inline(always)]
    pub fn push(&mut self, start: f64, poly: &Poly, note: Note) -> Result<()> {
        while self.starts.last().is_some_and(|&last| last >= start) {
            self.starts.pop();
            self.polys.pop();
            self.notes.pop();
        }
        memory::push(&mut self.starts, start)?;
        memory::push(&mut self.notes, note)?;
        memory::push(&mut self.polys, *poly)
    }

    /// The value that the last span ends on.
    pub fn end_value(&self) -> Option<DVec4> {
        self.polys.last().map(|poly| poly.at(1.0))
    }

    /// Ends the table at `length`, where it has exactly the value `end`.
    pub fn finish(mut self, length: f64, end: DVec4, note: Note) -> Result<Table<Note>> {
        self.push(length, &Poly::new([end]), note)?;
        let Self { mut polys, mut notes, starts: distances } = self;
        let count = polys.len();
        if count > MAX_SPANS {
            return Err(Error::new(
                "path",
                Cause::TooLarge { count, what: "spans", limit: MAX_SPANS },
            ));
        }
        // Shrinking copies, which is not worth it for a little spare room.
        if polys.capacity() > count + count / 8 {
            memory::trim(&mut polys);
            memory::trim(&mut notes);
        }

        let mut starts = memory::with_capacity(count + 1)?;
        starts.extend(distances.windows(2).map(|pair| Start {
            distance: pair[0],
            scale: (pair[1] - pair[0]).max(f64::MIN_POSITIVE).recip(),
        }));
        starts.extend([length, f64::INFINITY].map(|distance| Start { distance, scale: 0.0 }));

        let buckets_per_unit = (count * BUCKETS_PER_SPAN) as f64 / length;
        let bucket_count = bucket(length, buckets_per_unit) + 2;
        let mut buckets = memory::with_capacity(bucket_count)?;
        buckets.resize(bucket_count, 0);
        for &distance in &distances[1..] {
            buckets[bucket(distance, buckets_per_unit)] += 1;
        }
        let mut earlier = 0;
        for bucket in &mut buckets {
            let inside = *bucket;
            *bucket = if inside > 1 { earlier | CROWDED } else { earlier };
            earlier += inside;
        }
        Ok(Table { polys, notes, starts, buckets, buckets_per_unit })
    }
}
