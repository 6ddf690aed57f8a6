//! A piece of a segment with its planned rotation, and what the rules do with runs of them.

use crate::curve::{Heading, Quadratic};
use crate::error::Result;
use crate::measure::Geometry;
use crate::memory;
use crate::track::{Key, Ramp};
use glam::{DMat3, DQuat, DVec3};
use std::f64::consts::{PI, TAU};
use std::ops::Range;

/// sin² 60°, and a little more so that a ramp at exactly that pitch is not steep.
pub(super) const STEEP: f64 = 0.75 + 1e-9;
/// A segment that leans less than this is vertical: `float` rounding would choose its heading.
pub(super) const VERTICAL: f64 = 1e-5;
/// Noise of 2% of the points' spacing turns a direction by less than this many radians.
pub(super) const NOISE_ANGLE: f64 = 0.07;
/// A turn this near to half goes the positive way, so that rounding does not choose.
const NEARLY_HALF: f64 = 1e-3;

/// In rule space.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub segment: usize,
    pub heading: Heading,
    /// Distances.
    pub from: f64,
    pub to: f64,
    /// Whether it is too steep for its rule to go by its heading.
    pub steep: bool,
    pub kink: Kink,
    /// Whether the path doubles back just before it.
    pub turns_back: bool,
    pub base: Base,
    /// Radians on top of the base, by distance: about up for a lift, and otherwise about forward.
    pub angle: Ramp,
    /// A further roll that grows evenly along it, to undo the twist of a kink.
    pub unwind: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Base {
    /// Along the heading, with right horizontal.
    Level,
    /// This rotation at the start, carried along the heading.
    Carried(DQuat),
    /// At rest, whatever the heading.
    Lift,
}

/// Whether noise, and not the author, chose how a piece turns.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Kink {
    None,
    /// Bent by a kink, but too long to hide a roll in.
    Flank,
    Core,
    /// Tight enough to be part of a hairpin.
    Tight,
}

impl Piece {
    pub fn first_direction(&self) -> DVec3 {
        self.heading.at(self.heading.from)
    }

    pub fn last_direction(&self) -> DVec3 {
        self.heading.at(self.heading.to)
    }

    pub fn length(&self) -> f64 {
        self.to - self.from
    }
}

/// A geometry, seen in rule space.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub geometry: &'a Geometry,
    pub to_rule: DMat3,
    /// Whether its directions come from points alone.
    pub is_sampled: bool,
}

impl Course<'_> {
    pub fn legs(&self, segment: usize) -> Quadratic {
        Quadratic(self.geometry.shape.cubic(segment).legs().0.map(|leg| self.to_rule * leg))
    }

    /// The segments that have a direction.
    pub fn segments(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.geometry.shape.segment_count()).filter(|&segment| !self.geometry.is_noise(segment))
    }
}

pub(super) fn flatten(directions: &Quadratic) -> Quadratic {
    Quadratic(directions.0.map(|direction| direction.with_y(0.0)))
}

/// Lets `plan` see the runs of steep pieces. A closed path is read from the end of one, so that
/// none is cut in two.
pub(super) fn with_steep_runs(
    pieces: &mut [Piece],
    closed: bool,
    plan: impl FnOnce(&mut [Piece], &[Range<usize>]) -> Result<()>,
) -> Result<()> {
    let count = pieces.len();
    let leaves = |&index: &usize| !pieces[index].steep && pieces[(index + count - 1) % count].steep;
    let first = if closed { (0..count).find(leaves).unwrap_or(0) } else { 0 };
    pieces.rotate_left(first);
    let (mut runs, mut end) = (Vec::new(), 0);
    while let Some(start) = (end..count).find(|&index| pieces[index].steep) {
        end = (start..count).find(|&index| !pieces[index].steep).unwrap_or(count);
        memory::push(&mut runs, start..end)?;
    }
    plan(pieces, &runs)?;
    pieces.rotate_right(first);
    Ok(())
}

/// The angle that is the same but for whole turns, and nearest to nothing.
pub(super) fn short_way(angle: f64) -> f64 {
    let angle = libm::remainder(angle, TAU);
    if angle < NEARLY_HALF - PI { angle + TAU } else { angle }
}

/// Shares one ramp of angles among pieces, which may cross the seam.
pub(super) fn spread(pieces: &mut [Piece], [from, to]: [f64; 2], ramp: impl Fn(Key, Key) -> Ramp) {
    let length: f64 = pieces.iter().map(Piece::length).sum();
    let (whole, mut done) =
        (ramp(Key { at: 0.0, value: from }, Key { at: length, value: to }), 0.0);
    for piece in pieces {
        piece.angle = whole.shifted(piece.from - done);
        done += piece.length();
    }
}
