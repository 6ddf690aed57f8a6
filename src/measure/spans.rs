//! Spans laid end to end along the distance, each with its segment and its warp.

use super::buckets::Buckets;
use super::warp::{Warp, columns};
use crate::error::Result;
use crate::memory;
use crate::vectors::prefetch;
use fearless_simd::{f64x4, prelude::*};
use std::ops::Range;

#[derive(Clone, Copy)]
#[repr(C)]
struct Span {
    start: f64,
    /// One over its length.
    scale: f64,
    segment: u32,
    is_plain: bool,
}

/// The last span has no length, and is on the point that follows the last segment.
pub(crate) struct Spans {
    spans: Vec<Span>,
    /// Empty if every span is [`Warp::WHOLE`], as on a polyline.
    warps: Vec<Warp>,
    /// Each segment's first span, or the next segment's if it has no length.
    firsts: Vec<u32>,
    buckets: Buckets,
}

pub(super) struct SpansBuilder {
    spans: Vec<Span>,
    warps: Vec<Warp>,
}

/// Where a distance is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Location {
    pub span: usize,
    /// The share of the span's length that lies behind.
    pub u: f64,
    pub segment: usize,
    pub t: f64,
    /// Whether the segment's derivative gives the direction all along it.
    pub is_plain: bool,
}

/// The places of up to [`Locations::ROOM`] distances.
pub(crate) struct Locations {
    pub spans: [u64; Self::ROOM],
    pub us: [f64; Self::ROOM],
    pub segments: [u32; Self::ROOM],
    pub ts: [f64; Self::ROOM],
}

/// A place inside a span at which to start another.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    pub span: usize,
    pub distance: f64,
}

impl Locations {
    /// Spans are found for this many distances before any is read, so that their loads overlap.
    pub(crate) const ROOM: usize = 64;

    #[inline(always)]
    pub fn get(&self, index: usize, spans: &Spans) -> Location {
        let (span, segment) = (self.spans[index] as usize, self.segments[index] as usize);
        let is_plain = spans.spans.get(span).is_some_and(|span| span.is_plain);
        Location { span, u: self.us[index], segment, t: self.ts[index], is_plain }
    }

    #[inline(always)]
    pub fn new() -> Self {
        const ROOM: usize = Locations::ROOM;
        Self { spans: [0; ROOM], us: [0.0; ROOM], segments: [0; ROOM], ts: [0.0; ROOM] }
    }
}

impl Spans {
    /// The index of the span at the very end, which is also the number of spans with length.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.spans.len() - 1
    }

    #[inline(always)]
    pub fn start(&self, span: usize) -> f64 {
        self.spans[span].start
    }

    #[inline(always)]
    pub fn length(&self, span: usize) -> f64 {
        self.start(span + 1) - self.start(span)
    }

    #[inline(always)]
    pub fn segment(&self, span: usize) -> usize {
        self.spans[span].segment as usize
    }

    #[inline(always)]
    pub fn is_plain(&self, span: usize) -> bool {
        self.spans[span].is_plain
    }

    #[inline(always)]
    pub fn warp(&self, span: usize) -> &Warp {
        self.warps.get(span).unwrap_or(&Warp::WHOLE)
    }

    /// The spans of a segment.
    #[inline(always)]
    pub fn of(&self, segment: usize) -> Range<usize> {
        self.firsts[segment] as usize..self.firsts[segment + 1] as usize
    }

    /// Of a segment's spans, the last that starts at or before a parameter.
    #[inline(always)]
    pub fn holding(&self, spans: Range<usize>, t: f64) -> usize {
        let later = self.warps.get(spans.start + 1..spans.end).unwrap_or_default();
        /// So few are quicker to count, with loads that overlap and no branch, than to search.
        const FEW: usize = 7;
        let passed = |index: usize| usize::from(later[index.min(later.len() - 1)].from() <= t);
        match later.len() {
            1..=FEW => spans.start + (0..FEW).map(passed).sum::<usize>().min(later.len()),
            _ => spans.start + later.partition_point(|warp| warp.from() <= t),
        }
    }

    /// The distance at which a segment starts. One past the last starts at the end.
    #[inline(always)]
    pub fn segment_start(&self, segment: usize) -> f64 {
        self.start(self.firsts[segment] as usize)
    }

    #[inline(always)]
    pub fn length_of(&self, segment: usize) -> f64 {
        self.segment_start(segment + 1) - self.segment_start(segment)
    }

    /// The last span that starts at or before a distance on the path.
    #[inline(always)]
    pub fn find(&self, distance: f64) -> usize {
        self.guess(distance).unwrap_or_else(|| self.search(distance))
    }

    /// The same, for all but about one distance in a hundred.
    #[inline(always)]
    pub fn guess(&self, distance: f64) -> Option<usize> {
        self.buckets.guess(self.buckets.tick(distance), self.spans.len())
    }

    #[cold]
    #[inline(never)]
    fn search(&self, distance: f64) -> usize {
        self.buckets.search(distance, &self.spans, |span| span.start)
    }

    /// The span that arrives at a distance above zero.
    pub fn arriving(&self, distance: f64) -> usize {
        let span = self.find(distance);
        span - usize::from(self.start(span) == distance)
    }

    /// The spans that lie, in whole or in part, between two distances.
    pub fn between(&self, from: f64, to: f64) -> Range<usize> {
        self.find(from)..self.arriving(to) + 1
    }

    #[inline(always)]
    pub fn locate(&self, distance: f64) -> Location {
        self.locate_in(self.find(distance), distance)
    }

    #[inline(always)]
    pub fn locate_in(&self, span: usize, distance: f64) -> Location {
        let Span { start, scale, segment, is_plain } = self.spans[span];
        let u = (distance - start) * scale;
        let place = Location { span, u, segment: segment as usize, t: u, is_plain };
        match self.warps.get(span).map(|warp| warp.at(u)) {
            Some(t) => Location { t, ..place },
            // On a long polyline, this lets the segment be fetched while the span still is.
            None if self.firsts.len() == self.spans.len() => Location { segment: span, ..place },
            None => rarely(place),
        }
    }

    /// The first half of [`Self::locate`] for each distance: it finds their spans.
    #[inline(always)]
    pub fn find_all(&self, distances: &[[f64; 4]], places: &mut Locations) {
        let (flat, buckets, count) =
            (distances.as_flattened(), self.buckets.view(), self.spans.len());
        for (tick, &distance) in places.spans.iter_mut().zip(flat) {
            *tick = buckets.tick(distance);
        }
        for (span, distance) in places.spans.iter_mut().zip(flat) {
            *span = buckets.guess(*span, count).unwrap_or_else(|| self.search(*distance)) as u64;
        }
    }

    /// Starts to fetch what [`Self::find`] reads.
    #[inline(always)]
    pub fn prefetch_bucket(&self, distance: f64) {
        self.buckets.prefetch(distance);
    }

    /// Starts to fetch what [`Self::locate_in`] reads.
    #[inline(always)]
    pub fn prefetch(&self, span: usize) {
        prefetch(&self.spans, span);
        prefetch(&self.warps, span);
    }

    /// The second half, four at a time.
    #[inline(always)]
    pub fn locate_all<S: Simd>(&self, simd: S, distances: &[[f64; 4]], places: &mut Locations) {
        let (spans, warps) = (&self.spans[..], self.warps.get(..self.spans.len()));
        let inputs = distances.iter().zip(places.spans.as_chunks::<4>().0);
        let outputs = (places.segments.as_chunks_mut().0.iter_mut())
            .zip(places.us.as_chunks_mut().0.iter_mut().zip(places.ts.as_chunks_mut().0));
        for ((&distances, found), (segments, (us, ts))) in inputs.zip(outputs) {
            let [a, b, c, d] = found.map(|span| span as usize);
            let four = [&spans[a], &spans[b], &spans[c], &spans[d]];
            let [starts, scales] = columns(simd, four.map(|span| [span.start, span.scale]));
            let u = (f64x4::load_array(simd, distances) - starts) * scales;
            let t = match warps {
                Some(warps) => Warp::four([&warps[a], &warps[b], &warps[c], &warps[d]], u),
                None => u,
            };
            (*segments, *us, *ts) = (four.map(|span| span.segment), u.to_array(), t.to_array());
        }
    }

    /// How far across a span's length a distance is, exactly 1 at its end.
    pub fn across(&self, span: usize, distance: f64) -> f64 {
        let Span { start, scale, .. } = self.spans[span];
        if distance >= self.start(span + 1) { 1.0 } else { (distance - start) * scale }
    }

    /// The warp of a span's part between two distances.
    pub(super) fn part(&self, span: usize, from: f64, to: f64) -> Warp {
        self.warp(span).part([self.across(span, from), self.across(span, to)])
    }

    /// The same spans, cut at places that are in order.
    pub(super) fn refined(&self, cuts: &[Cut]) -> Result<Self> {
        let mut built = SpansBuilder::new(self.end() + cuts.len())?;
        let mut cuts = cuts.iter().peekable();
        for span in 0..self.end() {
            let (mut from, end) = (self.start(span), self.start(span + 1));
            while from < end {
                let to = cuts.next_if(|cut| cut.span == span).map_or(end, |cut| cut.distance);
                built.push(from, self.segment(span), self.part(span, from, to))?;
                from = to;
            }
        }
        let is_plain = |segment, _| self.is_plain(self.firsts[segment] as usize);
        built.finish(self.start(self.end()), self.firsts.len() - 1, is_plain)
    }

    pub fn bytes(&self) -> usize {
        use memory::bytes;
        bytes(&self.spans) + bytes(&self.warps) + bytes(&self.firsts) + self.buckets.bytes()
    }
}

/// Keeps a branch from becoming a choice that waits for both of its values.
#[cold]
#[inline(always)]
fn rarely<T>(value: T) -> T {
    std::hint::black_box(());
    value
}

impl SpansBuilder {
    pub fn new(expected: usize) -> Result<Self> {
        Ok(Self { spans: memory::with_capacity(expected + 1)?, warps: Vec::new() })
    }

    /// Adds a span, in place of any before it that no distance could land on. Returns its index.
    #[inline(always)]
    pub fn push(&mut self, start: f64, segment: usize, warp: Warp) -> Result<usize> {
        while self.spans.pop_if(|last| last.start >= start).is_some() {
            self.warps.pop();
        }
        let index = self.spans.len();
        if self.warps.is_empty() && warp != Warp::WHOLE {
            self.warps = memory::with_capacity(self.spans.capacity())?;
            self.warps.resize(index, Warp::WHOLE);
            memory::push(&mut self.warps, warp)?;
        } else if !self.warps.is_empty() {
            memory::push(&mut self.warps, warp)?;
        }
        let span = Span { start, scale: 0.0, segment: segment as u32, is_plain: false };
        memory::push(&mut self.spans, span).map(|()| index)
    }

    /// The distance at which the first span of a segment or a later one starts.
    pub fn segment_start(&self, segment: usize) -> Option<f64> {
        let span = self.spans.partition_point(|span| (span.segment as usize) < segment);
        self.spans.get(span).map(|span| span.start)
    }

    /// Ends the spans at `length`. `is_plain` is asked about each segment that has a length.
    pub fn finish(
        mut self,
        length: f64,
        segments: usize,
        is_plain: impl Fn(usize, f64) -> bool,
    ) -> Result<Spans> {
        self.push(length, segments, Warp::WHOLE)?;
        let Self { mut spans, mut warps } = self;
        memory::trim(&mut spans);
        memory::trim(&mut warps);
        let mut firsts = memory::with_capacity(segments + 1)?;
        let mut first = 0;
        for next in 1..spans.len() {
            let (Span { start, segment, .. }, end) = (spans[next - 1], spans[next].start);
            spans[next - 1].scale = (end - start).max(f64::MIN_POSITIVE).recip();
            if spans[next].segment != segment {
                let is_plain = is_plain(segment as usize, end - spans[first].start);
                spans[first..next].iter_mut().for_each(|span| span.is_plain = is_plain);
                firsts.resize(segment as usize + 1, first as u32);
                first = next;
            }
        }
        firsts.resize(segments + 1, first as u32);
        let buckets = Buckets::new(spans.iter().map(|span| span.start), length)?;
        Ok(Spans { spans, warps, firsts, buckets })
    }
}
