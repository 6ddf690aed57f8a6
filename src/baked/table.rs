//! The flat buffer: packing spans into it, and finding the one at a distance. `docs/baked.md` gives
//! its layout, and the includes in `shaders/` read it too.

use super::grid::{Grid, PLACE_BITS, place};
use crate::error::Result;
use crate::memory;
use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use std::ops::{Add, Mul};

/// The first word of a baked path's data. It changes whenever the layout does.
pub const BAKED_FORMAT: u32 = 1;

/// At least this many, and under twice as many. With fewer, over one read in a hundred lands in a
/// bucket where several spans start, and has to search.
const BUCKETS_PER_SPAN: u64 = 4;
const EIGHTS_PER_SPAN: usize = size_of::<Span>() / size_of::<u64>();
const EIGHTS_PER_ROW: usize = 2;

/// x, y and z, the quaternion's x, and then the whole quaternion. With that lane repeated, two
/// stores of four floats write a pose's seven.
pub(super) type Lanes<T> = [T; 8];

/// A cubic in the shifted distance past the span's start, from the constant term up. It fills two
/// cache lines.
#[repr(C, align(128))]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Span(pub [Lanes<f32>; 4]);

pub(super) struct Table {
    /// The header, the spans, their starts and the buckets.
    data: Vec<Span>,
    span_count: usize,
    /// In eights of bytes from the start of the data.
    first_start: usize,
    first_bucket: usize,
    /// The bits of a place that lie below its bucket's number.
    fine_bits: u32,
}

/// A table's parts, each with its own type.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    spans: &'a [Span],
    starts: &'a [f64],
    buckets: &'a [u64],
    fine_bits: u32,
}

impl Table {
    /// The starts are shifted distances. They increase from that of 0 to that of the length.
    pub fn new(spans: &[Span], starts: &[f64], grid: Grid, length: f64) -> Result<Self> {
        let (span_count, end) = (spans.len(), place(starts[spans.len() - 1]));
        let fine_bits = (end / (BUCKETS_PER_SPAN * span_count as u64)).ilog2();
        debug_assert!(fine_bits < PLACE_BITS);
        // One more, where a search of the last bucket ends.
        let bucket_count = (end >> fine_bits) as usize + 2;
        let first_start = (1 + span_count) * EIGHTS_PER_SPAN;
        let first_bucket = first_start + span_count.next_multiple_of(EIGHTS_PER_ROW);
        let size = (first_bucket + bucket_count).div_ceil(EIGHTS_PER_SPAN);

        let mut data = memory::with_capacity(size)?;
        data.push(Span::zeroed());
        data.extend_from_slice(spans);
        data.resize(size, Span::zeroed());
        let header = [
            BAKED_FORMAT,
            span_count as u32,
            (first_start / EIGHTS_PER_ROW) as u32,
            (first_bucket / EIGHTS_PER_ROW) as u32,
            fine_bits,
            (grid.scale as f32).min(f32::MAX).to_bits(),
            (length as f32).to_bits(),
        ];
        cast_slice_mut(&mut data)[..header.len()].copy_from_slice(&header);
        cast_slice_mut(&mut data)[first_start..][..span_count].copy_from_slice(starts);
        let buckets = &mut cast_slice_mut(&mut data)[first_bucket..][..bucket_count];
        fill_buckets(buckets, starts, fine_bits);
        Ok(Self { data, span_count, first_start, first_bucket, fine_bits })
    }

    pub fn bytes(&self) -> &[u8] {
        cast_slice(&self.data)
    }

    #[inline(always)]
    pub fn span_count(&self) -> usize {
        self.span_count
    }

    /// The span at a shifted distance, and how far along it that is.
    #[inline(always)]
    pub fn locate(&self, shifted: f64) -> (&Span, f32) {
        let (reader, place) = (self.reader(), place(shifted));
        let found = reader.guessed(reader.guess(reader.bucket(place), place), shifted);
        found.unwrap_or_else(|| self.search(shifted))
    }

    #[cold]
    #[inline(never)]
    fn search(&self, shifted: f64) -> (&Span, f32) {
        let (reader, bucket) = (self.reader(), place(shifted) >> self.fine_bits);
        let [first, last] = [bucket, bucket + 1].map(|bucket| {
            let place = bucket << self.fine_bits;
            let guess = reader.guess(reader.bucket(place), place) as usize;
            guess.checked_sub(self.span_count).unwrap_or(guess)
        });
        let span = first + reader.starts[first + 1..=last].partition_point(|&at| at <= shifted);
        (&reader.spans[span], (shifted - reader.starts[span]) as f32)
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            spans: &self.data[1..][..self.span_count],
            starts: &cast_slice(&self.data)[self.first_start..][..self.span_count],
            buckets: &cast_slice(&self.data)[self.first_bucket..],
            fine_bits: self.fine_bits,
        }
    }
}

/// A place plus its bucket has the span's number above the fine bits: the sum carries exactly when
/// the place has reached the start that lies in the bucket. Where several do, the number is that
/// of the first candidate plus the count of spans.
fn fill_buckets(buckets: &mut [u64], starts: &[f64], fine_bits: u32) {
    let mut span = 0;
    for (index, bucket) in (0_u64..).zip(buckets) {
        let (from, to) = (index << fine_bits, (index + 1) << fine_bits);
        let starts_before =
            |span: usize, limit| starts.get(span).is_some_and(|&start| place(start) < limit);
        while starts_before(span + 1, from + 1) {
            span += 1;
        }
        let (first, carry) = match [1, 2].map(|next| starts_before(span + next, to)) {
            [_, true] => (span + starts.len(), 0),
            [true, _] => (span, to - place(starts[span + 1])),
            _ => (span, 0),
        };
        *bucket = (((first as u64) << fine_bits) + carry).wrapping_sub(from);
    }
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn bucket(&self, place: u64) -> u64 {
        self.buckets[(place >> self.fine_bits) as usize]
    }

    /// The span at a place, or a number past the last if its bucket is crowded.
    #[inline(always)]
    pub fn guess(&self, bucket: u64, place: u64) -> u64 {
        bucket.wrapping_add(place) >> self.fine_bits
    }

    /// The guessed span and how far along it a shifted distance is, unless the bucket was crowded.
    #[inline(always)]
    pub fn guessed(&self, guess: u64, shifted: f64) -> Option<(&'a Span, f32)> {
        let span = guess as usize;
        Some((self.spans.get(span)?, (shifted - self.starts[span]) as f32))
    }
}

impl Span {
    /// Every reader does these operations in this order, whatever its vectors.
    #[inline(always)]
    pub fn at<V>(&self, along: f32, load: impl Fn(&Lanes<f32>) -> V) -> V
    where
        V: Mul<f32, Output = V> + Add<Output = V>,
    {
        let [a, b, c, d] = &self.0;
        ((load(d) * along + load(c)) * along + load(b)) * along + load(a)
    }
}
