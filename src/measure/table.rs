//! Polynomials laid end to end along a distance, and finding the one at a distance.

use super::Poly;
use crate::error::{Cause, Error, Result};
use crate::memory;

use fearless_simd::{Simd, f64x4};
use glam::DVec4;

/// With this many, about one query in a hundred lands in a bucket with several spans.
const BUCKETS_PER_SPAN: usize = 4;
/// A place is a distance in fixed point: a bucket's number, and then this many bits.
const FINE_BITS: u32 = 20;
const FINE: u64 = (1 << FINE_BITS) - 1;
/// Marks a bucket in which several spans start. It puts the span past the end of the table.
const CROWDED: u64 = 1 << 50;
/// Keeps places inside the 52 bits of a double. The spans alone would fill 64 GB.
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
    /// Increasing, with one at infinity so that the last span has an end too.
    starts: Vec<Start>,
    /// For each even step of distance, the last span that starts in an earlier step, and below
    /// it the complement of the fine bits at which the next starts. Adding a place's fine bits
    /// then carries into the span exactly when the place is past that start.
    buckets: Vec<u64>,
    places_per_unit: f64,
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
    #[inline(always)]
    pub fn locate(&self, distance: f64) -> (usize, f64) {
        let span = guess(&self.buckets, place(distance, self.places_per_unit), self.polys.len());
        let span = span.unwrap_or_else(|| self.search(distance));
        (span, self.across(span, distance))
    }

    /// The spans at a block of distances, with the first step in vectors.
    #[inline(always)]
    pub fn locate_all(&self, distances: &[f64], spans: &mut [u64]) {
        for (span, &distance) in spans.iter_mut().zip(distances) {
            *span = place(distance, self.places_per_unit);
        }
        let (buckets, count) = (&self.buckets[..], self.polys.len());
        for (span, distance) in spans.iter_mut().zip(distances) {
            *span = guess(buckets, *span, count).unwrap_or_else(|| self.search(*distance)) as u64;
        }
    }

    /// Gives the value in a span at a distance, which is in every lane.
    #[inline(always)]
    pub fn reader<S: Simd>(&self) -> impl Fn(u64, f64x4<S>) -> f64x4<S> {
        let (polys, starts) = (&self.polys[..], &self.starts[..self.polys.len()]);
        #[inline(always)]
        move |span, distance| {
            let start = starts[span as usize];
            polys[span as usize].in_lanes((distance - start.distance) * start.scale)
        }
    }

    #[cold]
    #[inline(never)]
    fn search(&self, distance: f64) -> usize {
        let bucket = (place(distance, self.places_per_unit) >> FINE_BITS) as usize;
        let [first, last] = [bucket, bucket + 1]
            .map(|bucket| ((self.buckets[bucket] & !CROWDED) >> FINE_BITS) as usize);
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
fn place(distance: f64, places_per_unit: f64) -> u64 {
    const SHIFT: f64 = 1.0 / f64::EPSILON;
    (distance * places_per_unit + SHIFT).to_bits() - SHIFT.to_bits()
}

/// The span at a place, unless its bucket is crowded or a span starts at that very place. It reads
/// one number, so on a large table the polynomial's cache miss is the only other one in a row.
#[inline(always)]
fn guess(buckets: &[u64], place: u64, spans: usize) -> Option<usize> {
    let sum = buckets[(place >> FINE_BITS) as usize] + (place & FINE);
    let span = (sum >> FINE_BITS) as usize;
    (span < spans && sum & FINE != FINE).then_some(span)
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

        let places_per_unit = (count * BUCKETS_PER_SPAN) as f64 * (FINE + 1) as f64 / length;
        let bucket_count = (place(length, places_per_unit) >> FINE_BITS) as usize + 2;
        let mut buckets = memory::with_capacity(bucket_count)?;
        for (before, &distance) in (0..).zip(&distances[1..]) {
            let place = place(distance, places_per_unit);
            let bucket = (place >> FINE_BITS) as usize;
            if bucket < buckets.len() {
                buckets[bucket] |= CROWDED;
            } else {
                buckets.resize(bucket, before << FINE_BITS);
                buckets.push(before << FINE_BITS | !place & FINE);
            }
        }
        buckets.resize(bucket_count, (count as u64 - 1) << FINE_BITS);
        Ok(Table { polys, notes, starts, buckets, places_per_unit })
    }
}
