//! Fits the planned pieces with turns.

use super::carry::{carry, facing, is_gentle, twists};
use super::fitter::{Fitter, Framed, TOO_SHARP, ramp_at_nodes};
use super::piece::{Base, Piece};
use super::rotations::Follows;
use super::samples::{fit, level, spin, swung, warped};
use super::turn::Turn;
use crate::error::Result;
use crate::measure::Geometry;
use crate::measure::nodes::LAST;
use crate::rotation::{about, about_x};
use fearless_simd::dispatch;
use glam::{DMat3, DQuat, DVec3};
use triomphe::Arc;

/// The checked error of a quaternion, which is half its angle. That leaves the promised 1e-4
/// radians a margin of three, since the check is an estimate.
const ALLOWED_ERROR: f64 = 1.5e-5;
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
        let (mut t, last) =
            (warp.from() + SAME_PARAMETER, warp.from() + warp.width() - SAME_PARAMETER);
        while from < 1.0 {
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
            let end = walk
                .as_ref()
                .map(|walk| walk.piece.heading.to)
                .or(next)
                .filter(|&end| end > t && end < last);
            let to = end.map_or(1.0, |end| geometry.share(span, end));
            t = end.unwrap_or(t) + SAME_PARAMETER;
            if to <= from {
                continue;
            }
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
        let warp = geometry.spans.warp(span).part(step);
        let (from, to) = (warp.from(), warp.from() + warp.width());
        let (directions, warp) = (piece.heading.part(from, to).directions, warp.unit());
        let is_steady = piece.angle.is_constant();
        let is_plain = piece.base == Base::Level && is_steady && piece.angle.to.value == 0.0;
        let mut angles = if is_steady {
            [piece.angle.to.value; 8]
        } else {
            ramp_at_nodes(&piece.angle, geometry, span, step)
        };
        let unwound = |t: f64| piece.unwind * piece.heading.local(t);
        let start = matches!(piece.base, Base::Carried(_)).then(|| self.carry_to(from));
        if let Some(start) = start.filter(|_| !is_gentle(&directions)) {
            let first = start * about_x(angles[0] + unwound(from));
            let last = carry(start, &directions) * about_x(angles[7] + unwound(to));
            return (Turn::straight(first, last).map(in_world), TOO_SHARP);
        }
        let (turn, error) = dispatch!(geometry.level, simd => {
            let places = warped(simd, &warp);
            let mut values = match start {
                Some(start) => {
                    let values = swung(simd, start, &directions, &places);
                    let (twists, first, last) = (twists(simd, &directions, &warp), unwound(from), unwound(to));
                    self.carried[1] = (to, DQuat::from_array(values[7]) * about_x(twists[LAST]));
                    for (node, angle) in angles.iter_mut().enumerate() {
                        *angle += twists[2 * node] + (first + (last - first) * places[node]);
                    }
                    values
                }
                None if piece.base == Base::Lift => [DQuat::IDENTITY.to_array(); 8],
                None => level(simd, &directions, &places),
            };
            let is_near = is_plain || spin(simd, &mut values, piece.axis(), &angles);
            let (turn, error) = fit(simd, &values);
            (turn.map(in_world), if is_near { error } else { TOO_SHARP })
        });
        (turn, error / ALLOWED_ERROR)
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
