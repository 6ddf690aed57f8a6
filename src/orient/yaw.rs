//! The yaw rule: along the flattened tangent, and turning the short way across lifts.
//!
//! A lift is a stretch so near to vertical that its heading is only noise, or the overshoot of
//! smoothing.

use super::piece::{
    Base, Course, Piece, STEEP, VERTICAL, flatten, short_way, spread, with_steep_runs,
};
use crate::curve::bernstein::roots;
use crate::error::Result;
use crate::memory;
use crate::track::Ramp;
use glam::DVec3;
use std::f64::consts::PI;

/// sin² 82°. Anything steeper is a lift, unless it is part of a spiral.
pub(super) const SHEER: f64 = 0.98;
/// A spiral's chords turn by less than this from one to the next. Noise mostly turns by more.
const MAX_SPIRAL_STEP: f64 = 1.75;
/// Chords that lean by more than noise could are a spiral once they have turned this far.
const CLEAR_SPIRAL: (f64, f64) = (0.06, 0.75 * PI);
/// Chords that lean less must pass this many knots, and turn this far, to rule out chance.
const FAINT_SPIRAL: (usize, f64) = (7, 1.5 * PI);
/// This share of their turning must go one way, and their least lean be this share of their most.
const STEADY: (f64, f64) = (0.9, 0.6);

/// What a segment's chord says of its heading.
#[derive(Clone, Copy, PartialEq)]
enum Chord {
    /// It has one.
    Leaning,
    /// It is sheer, but the tangent keeps to its heading, which is this.
    Sheer {
        heading: f64,
        lean: f64,
    },
    /// It is steep, and somewhere the tangent heads against it.
    Overshot,
    Spiral,
}

pub(super) fn plan(course: &Course, is_planar: bool) -> Result<Vec<Piece>> {
    let mut chords = memory::collect(course.segments().map(|segment| chord(course, segment)))?;
    let shape = &course.geometry.shape;
    mark_spirals(&mut chords, shape.segment_count() / shape.intervals());
    let mut chords = chords.into_iter();
    let mut pieces = course.pieces(|_| match chords.next()? {
        Chord::Leaning => Some(SHEER),
        Chord::Sheer { .. } | Chord::Overshot => Some(STEEP),
        Chord::Spiral => None,
    })?;
    for piece in &mut pieces {
        piece.heading.directions = flatten(&piece.heading.directions);
    }
    if is_planar {
        pieces = memory::collect(pieces.iter().flat_map(|piece| one_way(piece, course)))?;
    }
    let closed = course.geometry.closed;
    with_steep_runs(&mut pieces, closed, |pieces, lifts| {
        for lift in lifts {
            let before = lift.start.checked_sub(1).map(|before| pieces[before].last_direction());
            let after =
                pieces.get(lift.end).or(pieces.first().filter(|first| closed && !first.steep));
            let after = after.map(Piece::first_direction);
            let lift = &mut pieces[lift.clone()];
            // A path that is all lift has only its own lean to go by.
            let own = || lift.iter().map(|piece| piece.heading.directions.0[1]).sum::<DVec3>();
            let leaning = || (own().length() > lean_limit(lift)).then(own).unwrap_or(DVec3::X);
            let before = before.or(after).unwrap_or_else(leaning);
            cross(lift, [before, after.unwrap_or(before)], is_planar);
        }
        Ok(())
    })?;
    Ok(pieces)
}

/// Cuts a piece of a 2D path where its heading flips.
fn one_way(piece: &Piece, course: &Course) -> impl Iterator<Item = Piece> {
    let flips = roots(piece.heading.directions.0.map(|direction| direction.x));
    let ends =
        flips.into_iter().map(|flip| piece.heading.parameter(flip)).chain([piece.heading.to]);
    let ranges = ends.scan(piece.heading.from, |from, to| Some((std::mem::replace(from, to), to)));
    ranges.filter(|(from, to)| to > from).map(|(from, to)| Piece {
        steep: piece.steep,
        ..course.piece(piece.segment, piece.heading.part(from, to))
    })
}

/// The sum of flattened legs past which a lift leans by more than noise.
fn lean_limit(lift: &[Piece]) -> f64 {
    CLEAR_SPIRAL.0 * lift.iter().map(Piece::length).sum::<f64>() / 3.0
}

fn cross(lift: &mut [Piece], ways: [DVec3; 2], is_planar: bool) {
    let [from, to] = ways.map(heading);
    lift.iter_mut().for_each(|piece| piece.base = Base::Lift);
    if is_planar {
        // A sprite cannot turn out of its plane, so it flips once it heads the new way for good.
        let is_ahead =
            |piece: &&Piece| piece.heading.directions.0.iter().sum::<DVec3>().dot(ways[1]) > 0.0;
        let flip = lift.len() - lift.iter().rev().take_while(is_ahead).count();
        for (index, piece) in lift.iter_mut().enumerate() {
            piece.angle = Ramp::constant(if index < flip { from } else { to });
        }
    } else {
        let ease = |from, to| Ramp::linear(from, to).with_slopes([0.0; 2]);
        spread(lift, [from, from + short_way(to - from)], ease);
    }
}

/// The turn about up from rest.
fn heading(direction: DVec3) -> f64 {
    libm::atan2(-direction.z, direction.x)
}

fn chord(course: &Course, segment: usize) -> Chord {
    let legs = course.legs(segment);
    let chord = legs.0.iter().sum::<DVec3>().normalize_or(DVec3::X);
    // An author's own handles are taken at their word on all but the steepest segments.
    let limit = if course.is_sampled { STEEP } else { SHEER };
    if chord.y * chord.y <= limit || legs.0.iter().any(|leg| leg.y * chord.y < 0.0) {
        return Chord::Leaning;
    }
    let (flat, lean) = chord.with_y(0.0).normalize_and_length();
    let along = legs.0.map(|leg| leg.dot(flat) - VERTICAL * leg.length());
    match (lean > VERTICAL && along[0] >= 0.0 && roots(along).is_empty(), chord.y * chord.y > SHEER)
    {
        (false, _) => Chord::Overshot,
        (true, true) => Chord::Sheer { heading: heading(flat), lean },
        (true, false) => Chord::Leaning,
    }
}

fn mark_spirals(chords: &mut [Chord], per_knot: usize) {
    let step = |before: &Chord, after: &Chord| match (*before, *after) {
        (Chord::Sheer { heading: from, .. }, Chord::Sheer { heading: to, .. }) => {
            Some(short_way(to - from)).filter(|step| step.abs() < MAX_SPIRAL_STEP)
        }
        _ => None,
    };
    for run in chords.chunk_by_mut(|before, after| step(before, after).is_some()) {
        let steps = run.windows(2).filter_map(|pair| step(&pair[0], &pair[1]));
        let (least, most) = run.iter().fold((1.0_f64, 0.0_f64), |range, chord| match *chord {
            Chord::Sheer { lean, .. } => (range.0.min(lean), range.1.max(lean)),
            _ => range,
        });
        let turn = steps.clone().sum::<f64>().abs();
        let is_clear = turn > CLEAR_SPIRAL.1 && least > CLEAR_SPIRAL.0;
        let is_steady =
            turn > STEADY.0 * steps.map(f64::abs).sum::<f64>() && least > STEADY.1 * most;
        if is_clear || (is_steady && run.len() > FAINT_SPIRAL.0 * per_knot && turn > FAINT_SPIRAL.1)
        {
            run.fill(Chord::Spiral);
        }
    }
}
