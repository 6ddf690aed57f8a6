//! Fits the planned pieces with turns.

use super::carry::{carry, facing, is_gentle, twists};
use super::fitter::{Fitter, Framed, TOO_SHARP, offsets};
use super::piece::{Base, Piece};
use super::rotations::Follows;
use super::samples::{NODES, Numbers, fit, level, spin, swung};
use super::turn::Turn;
use crate::curve::Heading;
use crate::error::Result;
use crate::measure::Geometry;
use crate::measure::nodes::LAST;
use crate::rotation::{about, about_x};
use fearless_simd::dispatch;
use glam::{DMat3, DQuat, DVec3};
use triomphe::Arc;

/// The checked error of a quaternion, which is half its angle. That leaves the promised 1e-4
/// radians a margin of five, since the check is an estimate.
const ALLOWED_ERROR: f64 = 1e-5;
/// Parameters this close are one, rounded in two ways.
const SAME_PARAMETER: f64 = 1e-13;

pub(super) fn build(
    geometry: &Arc<Geometry>,
    pieces: &[Piece],
    to_world: DMat3,
    follows: Follows,
) -> Result<Framed> {
    let (mut fitter, spans) = (Fitter::new(geometry), &geometry.spans);
    let in_world = |turn: DQuat| DQuat::from_vec4((to_world * turn.xyz()).extend(turn.w));
    // Spans with no direction of their own hold the rotation that they are entered with.
    let first_held = in_world(match (pieces.first(), pieces.last()) {
        (_, Some(last)) if geometry.closed => last.ends()[1],
        (Some(first), _) => first.ends()[0],
        _ => DQuat::IDENTITY,
    });
    let (mut pieces, mut walk) = (pieces.iter().peekable(), None);
    for span in 0..spans.end() {
        let (segment, warp, mut from) = (spans.segment(span), spans.warp(span), 0.0);
        while from < 1.0 {
            let t = warp.parameter(from) + SAME_PARAMETER;
            while let Some(next) =
                pieces.next_if(|next| (next.segment, next.heading.from) <= (segment, t))
            {
                walk = Some(Walk::new(next));
            }
            let covers = |Piece { segment: own, heading, .. }: &Piece| {
                *own == segment && (heading.to > t || heading.to == 1.0)
            };
            let walk = walk.as_mut().filter(|walk| covers(walk.piece));
            let next =
                pieces.peek().filter(|next| next.segment == segment).map(|next| next.heading.from);
            let to = match walk.as_ref().map(|walk| walk.piece.heading.to).or(next) {
                Some(end) if end < warp.parameter(1.0) - SAME_PARAMETER && end > t => {
                    (end - warp.from) / warp.width
                }
                _ => 1.0,
            };
            match walk {
                None => fitter.keep(
                    span,
                    from,
                    Turn::still(fitter.end().unwrap_or(first_held)),
                    follows,
                ),
                Some(&mut Walk { still: Some(still), .. }) => {
                    fitter.keep(span, from, Turn::still(in_world(still)), follows)
                }
                Some(walk) => fitter.cover(span, [from, to], follows, |step| {
                    walk.attempt(geometry, span, step, in_world)
                }),
            }?;
            from = to;
        }
    }
    fitter.finish()
}

/// A piece, and how far its rotation has been carried.
struct Walk<'a> {
    piece: &'a Piece,
    /// The rotation all along it, if that is one.
    still: Option<DQuat>,
    /// A parameter with the rotation there: the start of the last step tried, and its end.
    carried: [(f64, DQuat); 2],
}

impl<'a> Walk<'a> {
    fn new(piece: &'a Piece) -> Self {
        let is_still = piece.angle.is_constant()
            && piece.unwind == 0.0
            && (piece.base == Base::Lift || piece.heading.directions.is_straight());
        let start = if let Base::Carried(start) = piece.base { start } else { DQuat::IDENTITY };
        Self {
            piece,
            still: is_still.then(|| piece.start()),
            carried: [(piece.heading.from, start); 2],
        }
    }

    /// The turn over a step of a span, and its error over the error allowed.
    #[inline(always)]
    fn attempt(
        &mut self,
        geometry: &Geometry,
        span: usize,
        step: [f64; 2],
        in_world: impl Fn(DQuat) -> DQuat,
    ) -> (Turn, f64) {
        let piece = self.piece;
        let [from, to] = step.map(|share| geometry.spans.warp(span).parameter(share));
        let heading = piece.heading.part(from, to);
        let is_plain =
            piece.base == Base::Level && piece.angle.is_constant() && piece.angle.to.value == 0.0;
        let mut angles =
            if is_plain { [0.0; 8] } else { self.angles(geometry, span, step, &heading) };
        let start = matches!(piece.base, Base::Carried(_)).then(|| self.carry_to(from));
        if let Some(start) = start.filter(|_| !is_gentle(&heading.directions)) {
            let (first, last) = (
                start * about_x(angles[0]),
                carry(start, &heading.directions) * about_x(angles[7]),
            );
            return (Turn::blend(first, last).map(in_world), TOO_SHARP);
        }
        let (turn, error) = dispatch!(geometry.level, simd => {
            let mut values = match start {
                Some(start) => {
                    let (values, twists) = (swung(simd, start, &heading.directions), twists(simd, &heading.directions));
                    self.carried[1] = (to, DQuat::from_array(values[7]) * about_x(twists[LAST]));
                    (0..8).for_each(|node| angles[node] += twists[2 * node]);
                    values
                }
                None if piece.base == Base::Lift => [DQuat::IDENTITY.to_array(); 8],
                None => level(simd, &heading.directions),
            };
            let is_near = is_plain || spin(simd, &mut values, piece.axis(), &angles);
            let (turn, error) = fit(simd, &values);
            (turn.map(in_world), if is_near { error } else { TOO_SHARP })
        });
        (turn, error / ALLOWED_ERROR)
    }

    fn angles(
        &self,
        geometry: &Geometry,
        span: usize,
        step: [f64; 2],
        heading: &Heading,
    ) -> Numbers {
        let Piece { angle, unwind, heading: whole, .. } = self.piece;
        let mut angles = match angle.is_constant() {
            true => [angle.to.value; 8],
            false => {
                let angle = angle.shifted(-geometry.spans.start(span));
                offsets(geometry, span, step).map(|offset| angle.value(offset))
            }
        };
        for (angle, node) in angles.iter_mut().zip(NODES).filter(|_| *unwind != 0.0) {
            *angle += unwind * whole.local(heading.parameter(node));
        }
        angles
    }

    fn carry_to(&mut self, t: f64) -> DQuat {
        let [(from, start), (to, end)] = self.carried;
        let rotation = match () {
            _ if t <= from + SAME_PARAMETER => return start,
            _ if (t - to).abs() <= SAME_PARAMETER => end.normalize(),
            _ => carry(start, &self.piece.heading.part(from, t).directions),
        };
        self.carried = [(t, rotation); 2];
        rotation
    }
}

impl Piece {
    /// The axis of its own that `angle` turns it about.
    fn axis(&self) -> DVec3 {
        if self.base == Base::Lift { DVec3::Y } else { DVec3::X }
    }

    fn start(&self) -> DQuat {
        let base = match self.base {
            Base::Level => facing(self.first_direction(), DVec3::Y),
            Base::Carried(start) => start,
            Base::Lift => DQuat::IDENTITY,
        };
        match self.angle.value(self.from) {
            0.0 => base,
            angle => base * about(self.axis(), angle),
        }
    }

    fn ends(&self) -> [DQuat; 2] {
        let base = match self.base {
            Base::Level => facing(self.last_direction(), DVec3::Y),
            Base::Carried(start) => carry(start, &self.heading.directions),
            Base::Lift => DQuat::IDENTITY,
        };
        [self.start(), base * about(self.axis(), self.angle.value(self.to) + self.unwind)]
    }
}
