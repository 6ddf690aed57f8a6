//! New geometry from spans that are already measured: cut, moved, welded or reversed.

use super::geometry::Segment;
use super::tolerance::{LEAST_LENGTH, LEAST_PATH_LENGTH, LENGTH_SHARE};
use super::{Geometry, GeometryBuilder, Source, Spot, TableBuilder};
use crate::curve::check_size;
use crate::error::{Cause, Error, Result, in_world};
use crate::frame::Pose;
use crate::memory;
use fearless_simd::Level;
use glam::{DMat4, DVec3, DVec4, Vec4Swizzles};

impl Geometry {
    /// About how many segments lie between two distances.
    pub fn segments_between(&self, from: f64, to: f64) -> usize {
        let spans = &self.spans.notes[self.spans.between(from, to)];
        (spans[spans.len() - 1].segment - spans[0].segment) as usize + 1
    }

    pub fn reversed(&self) -> Result<Self> {
        let mut built = GeometryBuilder::new(self.segments.len(), self.spans.end(), self.level)?;
        let (last_segment, last_knot) =
            (self.segments.len() as u32 - 1, self.intervals() as u32 - 1);
        built.segments.extend(self.segments.iter().rev().map(|segment| Segment {
            cubic: segment.cubic.reversed(),
            knot: last_knot - segment.knot,
            ..*segment
        }));
        let flip = DMat4::from_diagonal(DVec4::new(1.0, 1.0, 1.0, -1.0));
        for (span, cut) in (0..self.spans.end()).rev().zip(self.spans.cut(0.0, self.length).rev()) {
            let (mut poly, source) = (cut.poly.part(1.0, 0.0), cut.note);
            let (from, to) = (1.0 - source.to, 1.0 - source.from);
            poly.map(&flip);
            poly.0[0] = self.spans.polys[span + 1].at(0.0).with_w(from).to_array();
            let source = Source { from, to, segment: last_segment - source.segment, ..source };
            built.spans.push(self.length - cut.to, &poly, source)?;
        }
        (built.length, built.end, built.noise) =
            (self.length, self.spans.at(0.0).xyz(), self.noise);
        built.finish_spliced(self.closed)
    }
}

impl GeometryBuilder {
    pub fn new(segments: usize, spans: usize, level: Level) -> Result<Self> {
        check_size("path", segments)?;
        let (segments, spans) =
            (memory::with_capacity(segments)?, TableBuilder::with_capacity(spans)?);
        Ok(Self { spans, segments, noise: f64::INFINITY, level, length: 0.0, end: DVec3::ZERO })
    }

    /// Adds `source` between two distances, moved by `motion`, and welds it to what came before.
    pub fn append(
        &mut self,
        source: &Geometry,
        from: f64,
        to: f64,
        motion: Option<Pose>,
    ) -> Result<()> {
        // At the path's own ends, repeated points come along and keep their knots.
        let first = match from {
            0.0 => Spot { segment: 0, t: 0.0 },
            _ => source.exact_spot(from),
        };
        let last = match to == source.length {
            true => Spot { segment: source.segments.len() - 1, t: 1.0 },
            false => source.exact_spot_in(source.spans.arriving(to), to),
        };
        let kept = |segment| {
            let from = if segment == first.segment { first.t } else { 0.0 };
            (from, if segment == last.segment { last.t.max(from) } else { 1.0 })
        };
        let (first_segment, first_span) = (self.segments.len(), self.spans.polys.len());
        let next_knot = self.segments.last().map_or(0, |segment| segment.knot + 1);
        for index in first.segment..=last.segment {
            let (mut segment, (from, to)) = (source.segments[index], kept(index));
            if (from, to) != (0.0, 1.0) {
                segment.cubic = segment.cubic.part(from, to);
            }
            segment.knot = next_knot + (segment.knot - source.segments[first.segment].knot);
            memory::push(&mut self.segments, segment)?;
        }
        for mut cut in source.spans.cut(from, to) {
            let index = cut.note.segment as usize;
            let (low, high) = kept(index);
            if (low, high) != (0.0, 1.0) {
                let scale = (high - low).max(f64::EPSILON).recip();
                cut.poly.add(0, DVec4::W * -low);
                cut.poly.map(&DMat4::from_diagonal(DVec4::ONE.with_w(scale)));
                let local =
                    |t: f64| if t >= high { 1.0 } else { ((t - low) * scale).clamp(0.0, 1.0) };
                (cut.note.from, cut.note.to) = (local(cut.note.from), local(cut.note.to));
                cut.poly.0[0][3] = cut.note.from;
            }
            cut.note.segment = (first_segment + index - first.segment) as u32;
            self.spans.push(self.length + (cut.from - from), &cut.poly, cut.note)?;
        }
        let first_span = first_span.min(self.spans.polys.len() - 1);
        let before = std::mem::replace(&mut self.end, source.spans.at(to).xyz());
        self.length += to - from;
        self.noise = self.noise.min(source.noise);
        if let Some(motion) = motion {
            self.move_from(first_segment, first_span, motion)?;
        }
        if first_segment > 0 {
            self.weld(first_segment, first_span, before);
        }
        Ok(())
    }

    fn move_from(&mut self, first_segment: usize, first_span: usize, motion: Pose) -> Result<()> {
        let turn = DMat4::from_quat(motion.rotation);
        let vector = |v: DVec3| (turn * v.extend(0.0)).xyz();
        let point = |p: DVec3| vector(p) + motion.position;
        for segment in &mut self.segments[first_segment..] {
            let before = segment.cubic.start.abs().max_element();
            segment.cubic = segment.cubic.mapped(point, vector);
            let after = in_world("moved path", segment.cubic.start)?.abs().max_element();
            segment.slip += 4.0 * f64::EPSILON * before.max(after);
        }
        for poly in &mut self.spans.polys[first_span..] {
            if turn != DMat4::IDENTITY {
                poly.map(&turn);
            }
            poly.add(0, motion.position.extend(0.0));
        }
        self.end = in_world("moved path", point(self.end))?;
        Ok(())
    }

    /// Bends the first segment with length so that it starts at `target`. Shifting the whole
    /// piece instead would let the gaps between tiles add up.
    fn weld(&mut self, first_segment: usize, first_span: usize, target: DVec3) {
        let Self { spans, segments, .. } = self;
        let gap = target - spans.polys[first_span].at(0.0).xyz();
        let bent = spans.notes[first_span].segment;
        let count =
            spans.notes[first_span..].iter().take_while(|source| source.segment == bent).count();
        let start = |span: usize| spans.starts.get(span).copied().unwrap_or(self.length);
        let (from, to) = (start(first_span), start(first_span + count));
        let share = |span| (to - start(span)) / (to - from).max(LEAST_LENGTH);
        for span in first_span..first_span + count {
            spans.polys[span].add(0, (gap * share(span)).extend(0.0));
            spans.polys[span].add(1, (gap * (share(span + 1) - share(span))).extend(0.0));
        }
        spans.polys[first_span].0[0][..3].copy_from_slice(&target.to_array());

        let previous = first_segment.checked_sub(1).unwrap_or(segments.len() - 1);
        let joint = segments[previous].cubic.end;
        for point in &mut segments[first_segment.min(bent as usize)..bent as usize] {
            (point.cubic.start, point.cubic.end) = (joint, joint);
        }
        let segment = &mut segments[bent as usize];
        let gap = gap.length().max(joint.distance(segment.cubic.start));
        segment.cubic.start = joint;
        segment.slip += gap;
        segment.drift += gap;
    }

    /// Where the first span starts.
    pub fn start(&self) -> DVec3 {
        self.spans.polys[0].at(0.0).xyz()
    }

    /// Ends the geometry, with a tolerance worked out from the errors that its segments bring.
    pub fn finish_spliced(mut self, closed: bool) -> Result<Geometry> {
        check_size("path", self.segments.len())?;
        if self.length < LEAST_PATH_LENGTH {
            return Err(Error::new("path", Cause::NoLength));
        }
        if closed {
            self.weld(0, 0, self.end);
        }
        let mut drift = 0.0;
        for segment in &mut self.segments {
            // Each span's start was rounded again.
            segment.slip += f64::EPSILON * self.length;
            drift += segment.drift;
        }
        let tolerance = self.segments.iter().fold(0.0_f64, |worst, segment| {
            let error = (1.0 - LENGTH_SHARE) * segment.tolerance + segment.slip + drift;
            worst.max(segment.tolerance).max(error)
        });
        self.finish(closed, tolerance)
    }
}
