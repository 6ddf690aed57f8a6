//! Fits each planned piece with quaternion polynomials in distance.

use super::carry::{carry, facing, is_gentle, twists};
use super::pieces::Piece;
use super::rotations::{SLIVER, TOO_SHARP, blend};
use super::samples::{half_angles, level, roll, swung};
use super::{Rotations, RotationsBuilder};
use crate::curve::{Heading, Quadratic};
use crate::error::Result;
use crate::measure::nodes::{Arc, PLACES};
use crate::measure::{Geometry, Poly, march};
use crate::rotation;
use fearless_simd::dispatch;
use glam::{DMat3, DMat4, DQuat, DVec3, DVec4};

/// The checked error of a quaternion, which is half its angle. That leaves the promised 1e-4
/// radians a margin of five, since the check is an estimate.
const ALLOWED_ERROR: f64 = 1e-5;

/// Directions this close are one straight line with rounding errors.
const STRAIGHT: f64 = 1e-9;

pub(super) fn build(geometry: &Geometry, pieces: &[Piece], to_world: DMat3) -> Result<Rotations> {
    let expected = pieces.len().max(geometry.spans.end());
    let mut built = RotationsBuilder::new(expected + expected / 8)?;
    let to_world = DMat4::from_mat3(to_world);
    // Spans with no direction of their own hold the rotation that they are entered with.
    let first_held = match (pieces.first(), pieces.last()) {
        (_, Some(last)) if geometry.closed => {
            ends(last, last.carried, &last.heading, [last.from, last.to])[1]
        }
        (Some(first), _) => ends(first, first.carried, &first.heading, [first.from, first.to])[0],
        _ => DQuat::IDENTITY,
    };
    let mut pieces = pieces.iter().peekable();
    for span in 0..geometry.spans.end() {
        let mut covered = geometry.spans.start(span);
        let hold = |built: &mut RotationsBuilder, from: f64, to: f64| {
            let held = |built: &RotationsBuilder| {
                built.end().map_or(to_world * DVec4::from(first_held), DVec4::from)
            };
            if to > from { built.push(from, Poly::new([held(built)]), false) } else { Ok(()) }
        };
        while let Some(piece) = pieces.next_if(|piece| piece.span == span) {
            hold(&mut built, std::mem::replace(&mut covered, piece.to), piece.from)?;
            fit_piece(geometry, piece, |from, mut poly| {
                poly.map(&to_world);
                built.push(from, poly, false)
            })?;
        }
        hold(&mut built, covered, geometry.spans.start(span + 1))?;
    }
    built.finish(geometry)
}

fn fit_piece(
    geometry: &Geometry,
    piece: &Piece,
    mut keep: impl FnMut(f64, Poly) -> Result<()>,
) -> Result<()> {
    let (mut from, mut carried) = (piece.from, piece.carried);
    if piece.roll.is_constant() && is_straight(&piece.heading.directions) {
        return keep(from, blend(ends(piece, carried, &piece.heading, [from, piece.to])));
    }
    let segment = &geometry.segments[geometry.spans.notes[piece.span].segment as usize];
    march(piece.heading.from, piece.heading.to, |low, high| {
        let heading = piece.heading.part(low, high);
        let to = geometry.distance_in_span(piece.span, high).max(from);
        let (mut poly, mut excess) = (Poly::new([]), TOO_SHARP);
        if carried.is_none() || is_gentle(&heading.directions) {
            let (directions, velocity) =
                (&heading.directions, segment.cubic.legs().part(low, high));
            dispatch!(geometry.level, simd => 'fit: {
                let places = if segment.by_chords { PLACES } else { Arc::measure(simd, &velocity).fractions };
                let (mut values, mut angles) = match carried {
                    Some(start) => (swung(simd, start, directions), twists(simd, directions)),
                    None => (level(simd, directions), [0.0; 16]),
                };
                if carried.is_some() || !piece.roll.is_constant() || piece.roll.to.value != 0.0 {
                    for (angle, place) in angles.iter_mut().zip(places) {
                        *angle += piece.roll.value(from + (to - from) * place);
                    }
                    let Some(halves) = half_angles(simd, &angles) else { break 'fit };
                    roll(simd, &mut values, &halves);
                }
                let errors;
                (poly, errors) = Poly::fit(simd, &places, &values);
                excess = errors.length() / ALLOWED_ERROR;
            });
        }
        if excess > 1.0 && (to - from <= SLIVER * geometry.resolution() || high <= low.next_up()) {
            (poly, excess) = (blend(ends(piece, carried, &heading, [from, to])), 1.0);
        }
        if excess <= 1.0 {
            keep(from, poly)?;
            if high < piece.heading.to {
                (from, carried) = (to, carried.map(|start| carry(start, &heading.directions)));
            }
        }
        Ok(excess)
    })
}

fn is_straight(directions: &Quadratic) -> bool {
    let [a, b, c] = directions.0;
    [b, c].iter().all(|&other| a.cross(other).abs().max_element() < STRAIGHT * a.dot(other))
}

/// The rotations at both ends of part of a piece.
fn ends(
    piece: &Piece,
    carried: Option<DQuat>,
    heading: &Heading,
    distances: [f64; 2],
) -> [DQuat; 2] {
    let unrolled = match carried {
        Some(start) => [start, carry(start, &heading.directions)],
        None => [heading.from, heading.to].map(|t| facing(heading.at(t), DVec3::Y)),
    };
    [0, 1].map(|end| unrolled[end] * rotation::about_x(piece.roll.value(distances[end])))
}
