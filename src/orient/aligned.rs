//! The aligned rule: carried from knot to knot, and rolled to meet the up given at each.

use super::carry::{carry_along, enter, facing, roll_to};
use super::pieces::Piece;
use crate::error::Result;
use crate::frame::across;
use crate::measure::Geometry;
use crate::memory;
use crate::rotation;
use crate::track::{Key, Ramp, gentle_slope};
use glam::{DQuat, DVec3};

pub(super) fn plan(pieces: &mut [Piece], geometry: &Geometry, ups: &[DVec3]) -> Result<()> {
    let knot = |piece: &Piece| {
        geometry.segments[geometry.spans.notes[piece.span].segment as usize].knot as usize
    };
    let mut intervals = memory::collect(pieces.chunk_by_mut(|a, b| knot(a) == knot(b)))?;
    let Some(first) = intervals.first().map(|interval| &interval[0]) else { return Ok(()) };
    let mut rotation = facing(first.first_direction(), ups[knot(first)]);
    let last_up = if geometry.closed { rotation * DVec3::Y } else { ups[ups.len() - 1] };

    let mut rolls = memory::with_capacity(intervals.len())?;
    for index in 0..intervals.len() {
        // Of repeated knots, the one that the path leaves by decides.
        let next_up = intervals.get(index + 1).map_or(last_up, |next| ups[knot(&next[0])]);
        let interval = &mut *intervals[index];
        let start = enter(rotation, &interval[0]);
        let start = start * rotation::about_x(roll_to_meet(start, ups[knot(&interval[0])]));
        let end = carry_along(interval, start);
        let roll = roll_to_meet(end, next_up);
        rotation = end * rotation::about_x(roll);
        let (from, to) = (interval[0].from, interval[interval.len() - 1].to);
        rolls.push(Ramp::linear(Key { at: from, value: 0.0 }, Key { at: to, value: roll }));
    }

    let last = rolls.len() - 1;
    let (before_first, after_last) = if geometry.closed { (last, 0) } else { (0, last) };
    for (index, interval) in intervals.iter_mut().enumerate() {
        let neighbours = [
            index.checked_sub(1).unwrap_or(before_first),
            if index == last { after_last } else { index + 1 },
        ];
        let slopes =
            neighbours.map(|other| gentle_slope(rolls[other].secant(), rolls[index].secant()));
        interval.iter_mut().for_each(|piece| piece.roll = rolls[index].with_slopes(slopes));
    }
    Ok(())
}

/// An up along the tangent says nothing, so the carried one stays.
fn roll_to_meet(rotation: DQuat, up: DVec3) -> f64 {
    across(up, rotation * DVec3::X).map_or(0.0, |up| roll_to(rotation, up))
}
