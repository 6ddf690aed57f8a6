//! The aligned rule: carried from knot to knot, and rolled to meet the up given at each.

use super::carry::{carry_along, enter, facing, roll_to};
use super::piece::{Kink, NOISE_ANGLE, Piece};
use crate::error::Result;
use crate::frame::PARALLEL;
use crate::measure::Geometry;
use crate::memory;
use crate::rotation::about_x;
use crate::track::{Key, Ramp, gentle_slope};
use glam::{DQuat, DVec3};

/// Pieces that are rolled by one ramp, and the up that they start from.
type Interval<'a> = (&'a mut [Piece], Up);

#[derive(Clone, Copy)]
struct Up {
    direction: DVec3,
    /// Within this angle of the tangent it says nothing.
    blind: f64,
}

impl Up {
    fn new(direction: DVec3) -> Self {
        Self { direction, blind: NOISE_ANGLE }
    }
}

pub(super) fn plan(pieces: &mut [Piece], geometry: &Geometry, ups: &[DVec3]) -> Result<()> {
    let mut intervals = intervals(pieces, geometry, ups)?;
    let Some(mut rotation) = first_rotation(&mut intervals, Up::new(ups[ups.len() - 1])) else {
        return Ok(());
    };
    let last_up = Up::new(if geometry.closed { rotation * DVec3::Y } else { ups[ups.len() - 1] });

    let mut rolls = memory::with_capacity(intervals.len())?;
    for index in 0..intervals.len() {
        // Of repeated knots, the one that the path leaves by decides.
        let next_up = intervals.get(index + 1).map_or(last_up, |next| next.1);
        let (interval, up) = &mut intervals[index];
        let start = enter(rotation, &interval[0]);
        let end =
            carry_along(interval, start * about_x(roll_to_meet(start, *up).unwrap_or(0.0)), None);
        let roll = roll_to_meet(end, next_up).unwrap_or(0.0);
        rotation = end * about_x(roll);
        let (from, to) = (interval[0].from, interval[interval.len() - 1].to);
        rolls.push(Ramp::linear(Key { at: from, value: 0.0 }, Key { at: to, value: roll }));
    }

    let last = rolls.len() - 1;
    let (before_first, after_last) = if geometry.closed { (last, 0) } else { (0, last) };
    for (index, (interval, _)) in intervals.iter_mut().enumerate() {
        let neighbours = [
            index.checked_sub(1).unwrap_or(before_first),
            if index == last { after_last } else { index + 1 },
        ];
        let slopes =
            neighbours.map(|other| gentle_slope(rolls[other].secant(), rolls[index].secant()));
        interval.iter_mut().for_each(|piece| piece.angle = rolls[index].with_slopes(slopes));
    }
    Ok(())
}

/// The pieces between each two knots. A kink at a knot is an interval of its own, with that knot's
/// up at both ends, so that its twist is not spread over the track beside it.
fn intervals<'a>(
    pieces: &'a mut [Piece],
    geometry: &Geometry,
    ups: &[DVec3],
) -> Result<Vec<Interval<'a>>> {
    let knot = |piece: &Piece| geometry.shape.knot(piece.segment);
    let mut intervals: Vec<Interval> = memory::with_capacity(ups.len())?;
    for pieces in pieces.chunk_by_mut(|a, b| knot(a) == knot(b)) {
        let (knot, is_clear) = (knot(&pieces[0]), |piece: &Piece| piece.kink == Kink::None);
        let start = pieces.iter().position(is_clear).unwrap_or(0);
        let end = pieces.iter().rposition(is_clear).map_or(pieces.len(), |last| last + 1);
        let (pieces, tail) = pieces.split_at_mut(end);
        let (head, body) = pieces.split_at_mut(start);
        for (pieces, direction) in [(head, ups[knot]), (body, ups[knot]), (tail, ups[knot + 1])] {
            let Some(first) = pieces.first() else { continue };
            // Any roll that noise causes inside a kink stays there.
            let before = intervals.last().and_then(|last| last.0.last());
            let is_inside = !is_clear(first) && before.is_some_and(|before| !is_clear(before));
            let blind = if is_inside { PARALLEL } else { NOISE_ANGLE };
            memory::push(&mut intervals, (pieces, Up { direction, blind }))?;
        }
    }
    Ok(intervals)
}

/// The rotation at the start, carried back from the first up that says anything.
fn first_rotation(intervals: &mut [Interval], last_up: Up) -> Option<DQuat> {
    let start = facing(intervals.first()?.0[0].first_direction(), DVec3::Y);
    let mut rotation = start;
    for (interval, up) in intervals {
        let entered = enter(rotation, &interval[0]);
        if let Some(roll) = roll_to_meet(rotation, *up).or(roll_to_meet(entered, *up)) {
            return Some(start * about_x(roll));
        }
        rotation = carry_along(interval, entered, None);
    }
    Some(start * about_x(roll_to_meet(rotation, last_up).unwrap_or(0.0)))
}

fn roll_to_meet(rotation: DQuat, up: Up) -> Option<f64> {
    (up.direction.cross(rotation * DVec3::X).length() > up.blind)
        .then(|| roll_to(rotation, up.direction))
}
