//! Closes the gaps between the parts of a splice.
//!
//! The start of the later part is bent onto the end of the earlier. Shifting the whole part
//! instead would let the gaps between tiles add up.

use super::geometry::Draft;
use crate::curve::Cubic;
use crate::error::{Cause, Error, Result};
use crate::memory;
use glam::DVec3;

/// The widest gap between two ends that `join` welds near the origin. Further out it also allows
/// for the rounding of `float`.
pub const MAX_WELD_GAP: f64 = 1e-3;

/// A tile's end comes from a few operations in `float`, each of which rounds.
const FLOAT_ROUNDING: f64 = 4.0 * f32::EPSILON as f64;
/// No rounding explains a gap of more than this share of the tile after it.
pub(crate) const MAX_GAP_SHARE: f64 = 0.02;
/// A weld is spread over this many times its gap if the part is that long, to bend it gently.
const GENTLE_SPREAD: f64 = 1000.0;
/// Over less than this many, the path could turn back on itself.
const LEAST_SPREAD: f64 = 4.0;
/// A weld whose gap is under this share of its spread turns the tangent too little to matter.
const UNSEEN: f64 = 1e-6;

/// Where a part of a splice starts.
pub(super) struct Joint {
    pub segment: usize,
    pub distance: f64,
    /// Of the part.
    pub length: f64,
    /// Where it is to start, if that is not the end of the part before.
    pub anchor: Option<DVec3>,
}

/// A segment whose direction a weld has changed, as it was before.
#[derive(Clone, Copy)]
pub(crate) struct Bent {
    pub segment: usize,
    pub before: Cubic,
}

/// The widest gap that is taken for rounding, at the start of a part this long.
pub(crate) fn weld_gap(point: DVec3, length: f64) -> f64 {
    MAX_WELD_GAP + (FLOAT_ROUNDING * point.abs().max_element()).min(MAX_GAP_SHARE * length)
}

/// Returns the segments that it bends, in order.
pub(super) fn weld(draft: &mut Draft, joints: &[Joint], closed: bool) -> Result<Vec<Bent>> {
    let mut bent = Vec::new();
    for (piece, joint) in joints.iter().enumerate() {
        if piece == 0 && !closed && joint.anchor.is_none() {
            continue;
        }
        close(draft, joint, &mut bent).map_err(|error| match error.cause {
            Cause::WideGap(_) => error.at(piece),
            _ => error,
        })?;
    }
    Ok(bent)
}

fn close(draft: &mut Draft, joint: &Joint, bent: &mut Vec<Bent>) -> Result<()> {
    let Draft { spans, segments, length, .. } = draft;
    let previous = joint.segment.checked_sub(1).unwrap_or(segments.len() - 1);
    let target = joint.anchor.unwrap_or(segments[previous].cubic.end);
    let gap = target - segments[joint.segment].cubic.start;
    let (width, size) = (gap.length(), target.abs().max_element());
    if width == 0.0 {
        return Ok(());
    }
    // A gap of exactly the limit is allowed, however it rounds.
    let rounding = 4.0 * f64::EPSILON * size;
    let allowed = joint.anchor.map_or(weld_gap(target, joint.length), |_| width);
    let room = *length - joint.distance;
    if width > allowed + rounding || width > (room / LEAST_SPREAD).max(rounding) {
        return Err(Error::new("pieces", Cause::WideGap(width)));
    }
    let along = |segment| spans.segment_start(segment).unwrap_or(*length) - joint.distance;
    let wanted = (GENTLE_SPREAD * width).min(joint.length - 4.0 * f64::EPSILON * *length);
    let wanted = wanted.max(LEAST_SPREAD * width);
    let end = (joint.segment + 1..segments.len()).find(|&segment| along(segment) >= wanted);
    let end = end.unwrap_or(segments.len());
    let spread = along(end).max(f64::MIN_POSITIVE);
    // Smoothstep and its slope, which leave the tangent at both ends of the weld as it was.
    let ease = |segment| {
        let share = (along(segment) / spread).clamp(0.0, 1.0);
        let rest = 1.0 - share;
        (gap * (rest * rest * (1.0 + 2.0 * share)), gap * (-6.0 * share * rest / spread))
    };
    segments[joint.segment].errors.drift += width;
    let mut start = target;
    for (index, segment) in segments.iter_mut().enumerate().take(end).skip(joint.segment) {
        let (before, (_, leave), (shift, arrive)) = (segment.cubic, ease(index), ease(index + 1));
        segment.cubic = Cubic {
            start,
            leave: before.leave + leave * before.leave.length(),
            arrive: before.arrive + arrive * before.arrive.length(),
            end: if index + 1 == end { before.end } else { before.end + shift },
        };
        start = segment.cubic.end;
        segment.errors.slip += width;
        if width > UNSEEN * spread && bent.last().is_none_or(|last| last.segment < index) {
            memory::push(bent, Bent { segment: index, before })?;
        }
    }
    Ok(())
}
