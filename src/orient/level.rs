//! The level rule: flat where it can be, carried across steep stretches, inverted atop loops.

use super::carry::{carry_along, enter, facing, roll_to, turn_to};
use super::piece::{Course, Kink, Piece, short_way, spread, with_steep_runs};
use super::transport;
use crate::error::Result;
use crate::memory;
use crate::track::Ramp;
use glam::DVec3;
use std::f64::consts::PI;
use std::ops::Range;

/// A turn of more than this, 100°, goes the other way. It is clear of the right angles that
/// levels are built with, so that noise does not decide.
const OVER: f64 = 1.75;
/// Half a loop is flat enough that carrying along it and swinging straight across it differ by
/// less than this. A steep spiral gains more in half a turn.
const MAX_LOOP_TWIST: f64 = 0.15;
/// The top of a loop is at most this many times as long as its sides are high. A circle's is 1.05.
const MAX_TOP: f64 = 4.3;
/// A wiggle on top of a loop is ignored if it is under this share of the loop's height.
const WIGGLE: f64 = 0.1;
/// A side's height is looked for this many of its steep stretch's lengths before and after that.
const SIDE_REACH: u32 = 3;

/// A steep stretch that would leave a carried frame upside down: one side of a loop, or a ladder.
struct Side {
    /// Which of the steep stretches it is.
    run: usize,
    climbs: bool,
    height: f64,
    /// Distances.
    from: f64,
    to: f64,
    /// The flattened directions of the level track before it and after it.
    headings: [DVec3; 2],
}

pub(super) fn plan(pieces: &mut [Piece], course: &Course, start_up: Option<DVec3>) -> Result<()> {
    let closed = course.geometry.closed;
    if pieces.iter().all(|piece| piece.steep) {
        transport::plan(pieces, course.geometry, start_up);
        return Ok(());
    }
    with_steep_runs(pieces, closed, |pieces, runs| {
        let (mut rolls, mut sides) = (memory::with_capacity(runs.len())?, Vec::new());
        for (index, run) in runs.iter().enumerate() {
            let (roll, side) = carry_across(pieces, run, index, course);
            rolls.push(roll);
            side.map_or(Ok(()), |side| memory::push(&mut sides, side))?;
        }
        let inverted = tops(&sides, runs.len(), course)?;
        let mut level_from = 0;
        for (index, (run, roll)) in runs.iter().zip(rolls).enumerate() {
            let [entry, exit] =
                [index, index + 1].map(|top| if inverted[top % runs.len()] { PI } else { 0.0 });
            pieces[level_from..run.start]
                .iter_mut()
                .for_each(|piece| piece.angle = Ramp::constant(entry));
            let angles = match roll {
                None => [entry; 2],
                Some(roll) if run.start == 0 => [roll + exit; 2],
                Some(roll) => [entry, entry + short_way(roll + exit - entry)],
            };
            spread(&mut pieces[run.clone()], angles, Ramp::linear);
            level_from = run.end;
        }
        Ok(())
    })
}

/// Carries an upright frame across a steep stretch. Returns the roll that would bring it out
/// upright, unless the path ends there, and the side that the stretch makes if it is one.
fn carry_across(
    pieces: &mut [Piece],
    run: &Range<usize>,
    index: usize,
    course: &Course,
) -> (Option<f64>, Option<Side>) {
    let entry = run.start.checked_sub(1).map(|before| pieces[before].last_direction());
    let start = facing(entry.unwrap_or_else(|| pieces[run.start].first_direction()), DVec3::Y);
    let exit = pieces.get(run.end).or(pieces.first().filter(|_| course.geometry.closed)).copied();
    let end = carry_along(&mut pieces[run.clone()], start, exit.as_ref());
    let Some(exit) = exit else { return (None, None) };
    let roll = roll_to(end, DVec3::Y);

    let mut own = pieces[run.clone()].iter().filter(|piece| piece.kink == Kink::None);
    let length: f64 = own.clone().map(Piece::length).sum();
    let Some((head, tail)) = own.clone().next().zip(own.next_back()) else {
        return (Some(roll), None);
    };
    let (first, last) = (head.first_direction(), tail.last_direction());
    let swung = enter(turn_to(enter(start, head), last), &exit);
    let is_side = roll.abs() > OVER
        && first.y * last.y > 0.0
        && roll_to(swung, end * DVec3::Y).abs() < MAX_LOOP_TWIST;
    let side = entry.filter(|_| is_side).map(|entry| {
        let (from, to, climbs) = (pieces[run.start].from, pieces[run.end - 1].to, first.y > 0.0);
        // How far the path gets along the side's own direction, walking away from one end of it.
        let furthest = |end: f64, way: f64| {
            let heights =
                (0..=SIDE_REACH).map(|step| height(course, end + way * length * f64::from(step)));
            heights.map(|height| height * way * first.y.signum()).fold(f64::MIN, f64::max)
        };
        let headings = [entry, exit.first_direction()].map(|way| way.with_y(0.0).normalize());
        Side {
            run: index,
            climbs,
            height: furthest(from, -1.0) + furthest(to, 1.0),
            from,
            to,
            headings,
        }
    });
    (Some(roll), side)
}

fn height(course: &Course, distance: f64) -> f64 {
    let geometry = course.geometry;
    let distance = if geometry.closed { distance.rem_euclid(geometry.length) } else { distance };
    (course.to_rule * geometry.position(distance.clamp(0.0, geometry.length))).y
}

/// For each steep stretch, whether the level track before it is the top of a loop: short, going
/// one way, and between a climb and a descent that both turn over.
fn tops(sides: &[Side], runs: usize, course: &Course) -> Result<Vec<bool>> {
    let mut inverted = memory::collect((0..runs).map(|_| false))?;
    for (index, climb) in sides.iter().enumerate().filter(|side| side.1.climbs) {
        let across_seam = if course.geometry.closed { &sides[..index] } else { &[] };
        let top = |side: &Side| (side.from - climb.to).rem_euclid(course.geometry.length);
        let mut near = (sides[index + 1..].iter().chain(across_seam))
            .take_while(|side| top(side) <= MAX_TOP * climb.height);
        let descent = near.find(|side| side.height > WIGGLE * climb.height).filter(|side| {
            let goes_on = climb.headings[1].dot(side.headings[0]) > libm::cos(OVER);
            !side.climbs && goes_on && top(side) <= MAX_TOP * side.height
        });
        if let Some(descent) = descent {
            let count = (descent.run + runs - climb.run) % runs;
            (1..=count).for_each(|later| inverted[(climb.run + later) % runs] = true);
        }
    }
    Ok(inverted)
}
