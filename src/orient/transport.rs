//! The transport rule: carried all the way from one up.

use super::carry::{carry, carry_along, facing, roll_to, turn_to};
use super::piece::{Base, Kink, NOISE_ANGLE, Piece, STEEP};
use crate::frame::PARALLEL;
use crate::measure::Geometry;
use crate::track::{Key, Ramp};
use glam::DVec3;

/// A path has levelled out once the sine of its pitch is under this.
const LEVELLED: f64 = 0.1;
/// Places on each piece at which that is looked for.
const LOOKS: u32 = 16;

pub(super) fn plan(pieces: &mut [Piece], geometry: &Geometry, start_up: Option<DVec3>) {
    let Some(forward) = pieces.first().map(Piece::first_direction) else { return };
    let start = facing(forward, DVec3::Y);
    let end = carry_along(pieces, start, None);
    let closing =
        if geometry.closed { roll_to(turn_to(end, forward), start * DVec3::Y) } else { 0.0 };
    let (index, t, up) = anchor(pieces, start_up);
    let Piece { base: Base::Carried(carried), heading, from, to, .. } = pieces[index] else {
        return;
    };
    let there = carry(carried, &heading.part(heading.from, t).directions);
    let distance = from + (to - from) * heading.local(t);
    let roll =
        roll_to(there, facing(heading.at(t), up) * DVec3::Y) - closing * distance / geometry.length;
    let ramp = Ramp::linear(
        Key { at: 0.0, value: roll },
        Key { at: geometry.length, value: roll + closing },
    );
    pieces.iter_mut().for_each(|piece| piece.angle = ramp);
}

/// The piece and the parameter at which the frame's up is decided, and what it is nearest to.
fn anchor(pieces: &[Piece], start_up: Option<DVec3>) -> (usize, f64, DVec3) {
    let first = pieces.iter().position(|piece| piece.kink == Kink::None).unwrap_or(0);
    let (t, forward) = (pieces[first].heading.from, pieces[first].first_direction());
    if let Some(up) = start_up.filter(|up| *up != DVec3::Y && up.cross(forward).length() > PARALLEL)
    {
        return (first, t, up);
    }
    if forward.y * forward.y <= STEEP {
        return (first, t, DVec3::Y);
    }
    match levelling(pieces) {
        Some((index, t)) => (index, t, DVec3::Y),
        None if forward.with_y(0.0).length() > NOISE_ANGLE => (first, t, DVec3::Y),
        // As if pitched straight up or down from rest.
        None => (first, t, DVec3::X * -forward.y.signum()),
    }
}

/// Where the path first levels out, or else the flattest place that is not steep.
fn levelling(pieces: &[Piece]) -> Option<(usize, f64)> {
    let (mut flattest, mut least, mut last) = (None, STEEP.sqrt(), 0.0);
    for (index, piece) in pieces.iter().enumerate().filter(|piece| piece.1.kink == Kink::None) {
        for look in 0..=LOOKS {
            let t = piece.heading.parameter(f64::from(look) / f64::from(LOOKS));
            let rise = piece.heading.at(t).y;
            // On a long ramp, noise must not choose the place.
            if rise.abs() < least - if least < LEVELLED + NOISE_ANGLE { 0.0 } else { NOISE_ANGLE } {
                (flattest, least) = (Some((index, t)), rise.abs());
            } else if least < LEVELLED && look > 0 {
                return flattest;
            }
            if rise * last < 0.0 && flattest.is_some() {
                return flattest;
            }
            last = rise;
        }
    }
    flattest
}
