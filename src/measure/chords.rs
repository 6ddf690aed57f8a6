//! Measuring by chords, for hosts that must reproduce a chord table's numbers.
//!
//! The parameter is linear in distance along each chord, so each is a steady span.

use super::warp::Warp;
use crate::curve::Cubic;
use crate::error::{Cause, Error, Result, in_range};

/// The most chords to a segment.
pub const MAX_CHORDS_PER_SEGMENT: u32 = 4096;
/// The most chords in one path.
pub const MAX_CHORDS: usize = 16_777_216;

/// A chord this short has no direction to speak of: the curve has stopped or doubled back.
const SHORT_CHORD: f64 = 1e-10;

/// The number of chords in the whole path.
pub(super) fn count(chords: u32, segments: usize) -> Result<usize> {
    in_range("options.chords", chords.into(), 1.0, MAX_CHORDS_PER_SEGMENT.into())?;
    let count = segments.saturating_mul(chords as usize);
    if count > MAX_CHORDS {
        return Err(Error::new(
            "path",
            Cause::TooLarge { count, what: "chords", limit: MAX_CHORDS },
        ));
    }
    Ok(count)
}

/// Gives `add` each span of one segment with its length. Returns bounds on the error of the
/// segment's length, and on the error that uneven speed makes inside one chord.
pub(super) fn chord_segment(
    segment: usize,
    cubic: &Cubic,
    chords: u32,
    mut add: impl FnMut(Warp, f64) -> Result<()>,
) -> Result<(f64, f64)> {
    let (mut drift, mut uneven) = (0.0, 0.0_f64);
    for index in 0..chords {
        let [from, to] = [index, index + 1].map(|i| f64::from(i) / f64::from(chords));
        let velocity = cubic.legs().part(from, to).scaled(3.0 * (to - from));
        let chord = ((velocity.0[0] + velocity.0[1] + velocity.0[2]) / 3.0).length();
        if chord <= SHORT_CHORD {
            return Err(Error::new("segments", Cause::ShortChord).at(segment));
        }
        add(Warp::steady(from, to), chord)?;
        drift += (velocity.0.iter().map(|leg| leg.length()).sum::<f64>() / 3.0 - chord).max(0.0);
        uneven = uneven.max(velocity.longest() - chord);
    }
    Ok((drift, uneven))
}
