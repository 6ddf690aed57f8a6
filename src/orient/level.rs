//! The level rule: flat where it can be, carried across steep stretches, inverted atop loops.

use super::carry::{carry_along, enter, facing, plan_transport, roll_to};
use super::pieces::Piece;
use crate::error::Result;
use crate::measure::Geometry;
use crate::memory;
use crate::track::{Key, Ramp};
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;

/// A run of steep pieces.
struct Steep {
    pieces: Range<usize>,
    /// Whether level track comes before it, and after it.
    entered: bool,
    left: bool,
    /// The roll that brings it out upright, if it goes in upright.
    roll: f64,
    starts_descending: bool,
    ends_climbing: bool,
}

impl Steep {
    fn turns_over(&self) -> bool {
        self.entered && self.left && self.roll.abs() > FRAC_PI_2
    }
}

pub(super) fn plan(pieces: &mut [Piece], geometry: &Geometry, start_up: DVec3) -> Result<()> {
    if pieces.iter().all(|piece| piece.steep) {
        plan_transport(pieces, geometry, start_up);
        return Ok(());
    }
    // A closed path is read from the end of a steep stretch, so that no stretch is cut in two.
    let count = pieces.len();
    let leaves_steep =
        |&index: &usize| !pieces[index].steep && pieces[(index + count - 1) % count].steep;
    let first = if geometry.closed { (0..count).find(leaves_steep).unwrap_or(0) } else { 0 };
    pieces.rotate_left(first);

    let steeps = carry_across_steeps(pieces, geometry.closed)?;
    // The roll of the level track that comes before the given steep stretch.
    let roll_before = |index: usize| {
        let (climb, descent) =
            (&steeps[(index + steeps.len() - 1) % steeps.len()], &steeps[index % steeps.len()]);
        let between = geometry.closed || (index > 0 && index < steeps.len());
        let top_of_loop = climb.ends_climbing
            && climb.turns_over()
            && descent.starts_descending
            && descent.turns_over();
        if between && top_of_loop { PI } else { 0.0 }
    };
    let mut level_from = 0;
    for (index, steep) in steeps.iter().enumerate() {
        let (entry, exit) = (roll_before(index), steep.roll + roll_before(index + 1));
        pieces[level_from..steep.pieces.start]
            .iter_mut()
            .for_each(|piece| piece.roll = Ramp::constant(entry));
        let (from, change) = match (steep.entered, steep.left) {
            (true, true) => (entry, libm::remainder(exit - entry, TAU)),
            (true, false) => (entry, 0.0),
            (false, _) => (exit, 0.0),
        };
        spread(&mut pieces[steep.pieces.clone()], from, change);
        level_from = steep.pieces.end;
    }
    pieces.rotate_right(first);
    Ok(())
}

fn carry_across_steeps(pieces: &mut [Piece], closed: bool) -> Result<Vec<Steep>> {
    let (mut steeps, mut end) = (Vec::new(), 0);
    while let Some(start) = (end..pieces.len()).find(|&index| pieces[index].steep) {
        end = (start..pieces.len()).find(|&index| !pieces[index].steep).unwrap_or(pieces.len());
        let entry = start.checked_sub(1).map(|before| pieces[before].last_direction());

        let (first, last) = (pieces[start].first_direction(), pieces[end - 1].last_direction());
        let carried =
            carry_along(&mut pieces[start..end], facing(entry.unwrap_or(first), DVec3::Y));
        let exit = pieces.get(end).or(pieces.first().filter(|_| closed));
        let steep = Steep {
            pieces: start..end,
            entered: entry.is_some(),
            left: exit.is_some(),
            roll: exit.map_or(0.0, |exit| roll_to(enter(carried, exit), DVec3::Y)),
            starts_descending: first.y < 0.0,
            ends_climbing: last.y > 0.0,
        };
        memory::push(&mut steeps, steep)?;
    }
    Ok(steeps)
}

/// Rolls evenly over the pieces, which may cross the seam.
fn spread(pieces: &mut [Piece], mut roll: f64, change: f64) {
    let length: f64 = pieces.iter().map(|piece| piece.to - piece.from).sum();
    for piece in pieces {
        let from = Key { at: piece.from, value: roll };
        roll += change * ((piece.to - piece.from) / length.max(f64::MIN_POSITIVE));
        piece.roll = Ramp::linear(from, Key { at: piece.to, value: roll });
    }
}
