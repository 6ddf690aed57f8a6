//! The table of rotations, which has one turn for each of its geometry's spans.

use super::turn::{PackedTurn, Turn};
use crate::error::Result;
use crate::measure::{Column, Locations, Spans};
use crate::memory;
use crate::vectors::prefetch;
use fearless_simd::{f64x4, prelude::*};
use glam::{DQuat, DVec3};

/// Ends this close are one rotation, and are kept as the same `float`s so that nothing jumps.
const SAME_END: f64 = 3e-7;
/// Quaternions any closer than this are within what frames promise, and make no corner.
const LEAST_JUMP: f64 = 5e-5;

/// What a span's rotation has to do with the direction of travel.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Follows {
    Tangent,
    /// The tangent, flattened across the frame's up.
    Heading,
    Nothing,
}

pub(crate) struct Rotations {
    turns: Turns,
    pub(super) follows: Column<Follows>,
    /// Those that the path starts and arrives with, unrounded, since tiles are aligned by them.
    pub ends: [DQuat; 2],
    /// Whether every frame is known to be upright, with its right horizontal.
    pub is_upright: bool,
    /// False if every span starts with the rotation that the last one ends on.
    pub may_jump: bool,
}

enum Turns {
    /// While no span turns, as on a level polyline.
    Still(Vec<DQuat>),
    Turning(Vec<PackedTurn>),
}

pub(super) struct RotationsBuilder {
    built: Rotations,
    expected: usize,
}

/// Whether two quaternions with signs that follow on make a corner.
#[inline]
pub(crate) fn is_jump(before: DQuat, after: DQuat) -> bool {
    !before.abs_diff_eq(after, LEAST_JUMP)
}

impl Rotations {
    /// The quaternion at a share of a span's length. It is only near unit length.
    #[inline(always)]
    pub fn unscaled<S: Simd>(&self, simd: S, span: usize, u: f64) -> f64x4<S> {
        match &self.turns {
            Turns::Still(rotations) => f64x4::load_array(simd, rotations[span].to_array()),
            Turns::Turning(turns) => turns[span].at(simd, u),
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, span: usize) {
        match &self.turns {
            Turns::Still(rotations) => prefetch(rotations, span),
            Turns::Turning(turns) => prefetch(turns, span),
        }
    }

    /// The same as [`Self::unscaled`] for each of some places.
    #[inline(always)]
    pub fn all_unscaled<S: Simd>(&self, simd: S, places: &Locations, out: &mut [[f64; 4]]) {
        let slots = out.iter_mut().zip(places.spans.iter().zip(&places.us));
        match &self.turns {
            Turns::Still(rotations) => {
                let rotations = &rotations[..];
                slots.for_each(|(slot, (&span, _))| *slot = rotations[span as usize].to_array());
            }
            Turns::Turning(turns) => {
                let turns = &turns[..];
                for (slot, (&span, &u)) in slots {
                    *slot = turns[span as usize].at(simd, u).to_array();
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn turn(&self, span: usize) -> Turn {
        match &self.turns {
            Turns::Still(rotations) => Turn::still(rotations[span]),
            Turns::Turning(turns) => turns[span].unpack(),
        }
    }

    /// The rotations before and after the start of any span but the first, if they differ.
    #[inline]
    pub fn jump(&self, span: usize) -> Option<[DQuat; 2]> {
        let [before, after] = [self.turn(span - 1).end(), self.turn(span).start()];
        is_jump(before, after).then_some([before, after])
    }

    /// The unit rotation at a share of a span, and its radians about each axis for a unit of distance.
    pub fn motion(&self, spans: &Spans, span: usize, u: f64) -> (DQuat, DVec3) {
        let turn = self.turn(span);
        let rotation = turn.at(u).normalize();
        (rotation, (turn.slope(u) * rotation.conjugate()).xyz() * (2.0 / spans.length(span)))
    }

    pub fn follows_tangent(&self, span: usize) -> bool {
        self.follows.get(span) == Follows::Tangent
    }

    /// How much that rate changes at the start of any span but the first. At a jump it is infinite.
    #[inline(always)]
    pub fn kink(&self, spans: &Spans, span: usize) -> f64 {
        let (before, after) = (self.turn(span - 1), self.turn(span));
        let change = after.slope(0.0) * spans.length(span).recip()
            - before.slope(1.0) * spans.length(span - 1).recip();
        if before.end().abs_diff_eq(after.start(), LEAST_JUMP) {
            2.0 * change.length()
        } else {
            f64::INFINITY
        }
    }

    /// -1 if a closed path of this many spans ends on the opposite of its first quaternion, or 1.
    pub fn sign_after_a_lap(&self, spans: usize) -> f64 {
        self.turn(0).start().dot(self.turn(spans).start()).signum()
    }

    pub fn bytes(&self) -> usize {
        let turns = match &self.turns {
            Turns::Still(rotations) => memory::bytes(rotations),
            Turns::Turning(turns) => memory::bytes(turns),
        };
        size_of::<Self>() + turns + self.follows.bytes()
    }
}

impl RotationsBuilder {
    pub fn new(spans: usize) -> Self {
        let (turns, follows) = (Turns::Still(Vec::new()), Column::new(Follows::Tangent));
        let built = Rotations {
            turns,
            follows,
            ends: [DQuat::IDENTITY; 2],
            is_upright: false,
            may_jump: false,
        };
        Self { built, expected: spans + 1 }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match &self.built.turns {
            Turns::Still(rotations) => rotations.len(),
            Turns::Turning(turns) => turns.len(),
        }
    }

    /// The rotations that the first span starts with and the last ends on.
    pub fn ends(&self) -> [DQuat; 2] {
        self.built.ends.map(DQuat::normalize)
    }

    /// Sets a span's turn, with the sign that follows on, and drops any later ones.
    #[inline(always)]
    pub fn put(&mut self, span: usize, mut turn: Turn, follows: Follows) -> Result<()> {
        if span < self.len() {
            self.truncate(span);
        }
        let (before, is_still) = (self.built.ends[1], turn.is_still());
        if span == 0 {
            self.built.ends[0] = turn.start();
        } else if before.dot(turn.start()) < 0.0 {
            turn = turn.map(|term| -term);
        }
        self.built.may_jump |= span > 0 && !before.abs_diff_eq(turn.start(), LEAST_JUMP);
        self.built.ends[1] = turn.end();
        self.built.follows.push(follows, self.expected)?;
        let follows_on = !is_still && span > 0 && before.abs_diff_eq(turn.start(), SAME_END);
        let start = if follows_on { before } else { turn.start() };
        match &mut self.built.turns {
            Turns::Turning(turns) => memory::push(turns, turn.pack(start)),
            Turns::Still(rotations) if is_still => {
                memory::reserve(rotations, self.expected.saturating_sub(span))?;
                memory::push(rotations, self.built.ends[1])
            }
            Turns::Still(rotations) => {
                let mut turns = memory::with_capacity(self.expected.max(span + 1))?;
                turns
                    .extend(rotations.iter().map(|&rotation| Turn::still(rotation).pack(rotation)));
                turns.push(turn.pack(start));
                self.built.turns = Turns::Turning(turns);
                Ok(())
            }
        }
    }

    #[cold]
    fn truncate(&mut self, spans: usize) {
        match &mut self.built.turns {
            Turns::Still(rotations) => rotations.truncate(spans),
            Turns::Turning(turns) => turns.truncate(spans),
        }
        self.built.follows.truncate(spans);
        if let Some(last) = spans.checked_sub(1) {
            self.built.ends[1] = self.built.turn(last).end();
        }
    }

    /// Ends the table after this many spans. A closed path ends on its first rotation.
    pub fn finish(mut self, spans: usize, closed: bool) -> Result<Rotations> {
        let ends = self.ends();
        let last = self.built.ends[usize::from(!closed)];
        self.put(spans, Turn::still(last), self.built.follows.get(spans))?;
        match &mut self.built.turns {
            Turns::Still(rotations) => memory::trim(rotations),
            Turns::Turning(turns) => memory::trim(turns),
        }
        Ok(Rotations { ends, ..self.built })
    }
}
