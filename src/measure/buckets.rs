//! Finds the span at a distance with one load, from even steps of distance.

use crate::error::{Cause, Error, Result};
use crate::memory;
use crate::vectors::prefetch;
use std::ops::Deref;

/// With this many, about one query in a hundred lands in a bucket with several spans.
const BUCKETS_PER_SPAN: usize = 4;
/// More fine bits than this settle nothing more.
const MAX_FINE_BITS: u32 = 20;
/// Marks a bucket in which several spans start. It puts the span past the end of the table.
const CROWDED: u32 = 1 << 31;
/// Leaves a bucket some fine bits. The spans alone would fill 50 GB.
const MAX_SPANS: usize = 1 << 28;

/// A tick is a distance in fixed point: a bucket's number, and then the fine bits.
#[derive(Clone, Copy)]
pub(crate) struct Buckets<Entries = Vec<u32>> {
    /// For each step, the last span that starts in an earlier step, and below it the complement
    /// of the fine bits at which the next starts. Adding a tick's fine bits then carries into the
    /// span exactly when the tick is past that start.
    entries: Entries,
    ticks_per_unit: f64,
    fine_bits: u32,
    fine_mask: u64,
}

impl Buckets {
    /// From the distances at which spans start, the first of which is 0 and the last the length.
    pub fn new(starts: impl ExactSizeIterator<Item = f64>, length: f64) -> Result<Self> {
        let count = starts.len();
        if count > MAX_SPANS {
            let cause = Cause::TooLarge { count, what: "spans", limit: MAX_SPANS };
            return Err(Error::new("path", cause));
        }
        let fine_bits = ((count as u32).leading_zeros() - 1).min(MAX_FINE_BITS);
        let ticks_per_unit = (count * BUCKETS_PER_SPAN) as f64 * f64::from(1 << fine_bits) / length;
        let fine_mask = (1 << fine_bits) - 1;
        let mut buckets = Self { entries: Vec::new(), ticks_per_unit, fine_bits, fine_mask };
        let total = (buckets.tick(length) >> fine_bits) as usize + 2;
        let mut entries = memory::with_capacity(total)?;
        for (before, start) in (0_u32..).zip(starts.skip(1)) {
            let tick = buckets.tick(start);
            let bucket = (tick >> fine_bits) as usize;
            if bucket < entries.len() {
                entries[bucket] |= CROWDED;
            } else {
                entries.resize(bucket, before << fine_bits);
                entries.push(before << fine_bits | (!tick & fine_mask) as u32);
            }
        }
        entries.resize(total, (count as u32 - 1) << fine_bits);
        buckets.entries = entries;
        Ok(buckets)
    }

    /// A copy that a loop can keep in registers.
    #[inline(always)]
    pub fn view(&self) -> Buckets<&[u32]> {
        let Self { ticks_per_unit, fine_bits, fine_mask, .. } = *self;
        Buckets { entries: &self.entries, ticks_per_unit, fine_bits, fine_mask }
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.entries)
    }
}

impl<Entries: Deref<Target = [u32]>> Buckets<Entries> {
    /// Adding 2⁵² leaves the nearest whole number in the low bits, which is quicker than a cast.
    #[inline(always)]
    pub fn tick(&self, distance: f64) -> u64 {
        const SHIFT: f64 = 1.0 / f64::EPSILON;
        (distance * self.ticks_per_unit + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits())
    }

    /// The span at a tick, of `count`, unless its bucket is crowded or a span starts on that tick.
    #[inline(always)]
    pub fn guess(&self, tick: u64, count: usize) -> Option<usize> {
        let entry = *self.entries.get((tick >> self.fine_bits) as usize)?;
        let sum = u64::from(entry) + (tick & self.fine_mask);
        let span = (sum >> self.fine_bits) as usize;
        (span < count && !sum & self.fine_mask != 0).then_some(span)
    }

    /// Starts to fetch the bucket of a distance.
    #[inline(always)]
    pub fn prefetch(&self, distance: f64) {
        prefetch(&self.entries, (self.tick(distance) >> self.fine_bits) as usize);
    }

    /// The last of the items that starts at or before a distance, where there is no guess.
    #[cold]
    #[inline(never)]
    pub fn search<T>(&self, distance: f64, items: &[T], start: impl Fn(&T) -> f64) -> usize {
        let bucket = (self.tick(distance) >> self.fine_bits) as usize;
        let span = |bucket: usize| ((self.entries[bucket] & !CROWDED) >> self.fine_bits) as usize;
        let (first, last) = (span(bucket), span(bucket + 1));
        first + items[first + 1..last + 1].partition_point(|item| start(item) <= distance)
    }
}
