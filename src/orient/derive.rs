//! The rotations of a path that is cut, joined, moved or reversed from others.

use super::bend::bend;
use super::fitter::Framed;
use super::rotations::{Follows, Rotations, RotationsBuilder};
use crate::error::Result;
use crate::frame::Axes;
use crate::measure::{Bent, Copied, Geometry};
use glam::DQuat;
use triomphe::Arc;

/// A move that tilts up by less than this leaves a path upright.
const UNTILTED: f64 = 1e-6;

/// Follows a splice of geometry, span for span.
pub(crate) struct RotationsSplice {
    built: RotationsBuilder,
    axes: Axes,
    ends: Option<[DQuat; 2]>,
    is_upright: bool,
}

impl RotationsSplice {
    pub fn new(spans: usize, axes: Axes) -> Self {
        Self { built: RotationsBuilder::new(spans), axes, ends: None, is_upright: true }
    }

    /// The rotation that the parts so far end on.
    pub fn end(&self) -> DQuat {
        self.ends.map_or(DQuat::IDENTITY, |ends| ends[1])
    }

    /// Takes a span, turned by `turn`.
    #[inline(always)]
    pub fn copy(&mut self, source: &Rotations, span: Copied, turn: DQuat) -> Result<()> {
        let copy = source.turn(span.source).part(span.shares);
        let copy =
            if turn == DQuat::IDENTITY { copy } else { copy.map(|rotation| turn * rotation) };
        self.built.put(span.index, copy, source.follows.get(span.source))
    }

    /// Ends a part. `whole` says which of its ends are those of its source.
    pub fn end_part(&mut self, source: &Rotations, whole: [bool; 2], turn: DQuat) {
        let own = self.built.ends();
        let [start, end] = [0, 1]
            .map(|end| if whole[end] { (turn * source.ends[end]).normalize() } else { own[end] });
        self.ends = Some([self.ends.map_or(start, |ends| ends[0]), end]);
        let up = self.axes.rest().up;
        self.is_upright &= source.is_upright && (turn * up).abs_diff_eq(up, UNTILTED);
    }

    /// Takes a span of a path that is being reversed. It keeps its up and turns round.
    pub fn copy_reversed(&mut self, source: &Rotations, span: Copied) -> Result<()> {
        let about_face = self.about_face(source, span.source);
        let copy = source.turn(span.source).part(span.shares).map(|rotation| rotation * about_face);
        self.built.put(span.index, copy, source.follows.get(span.source))
    }

    pub fn end_reversed(&mut self, source: &Rotations) {
        let ends = [(1, usize::MAX), (0, 0)];
        self.ends = Some(ends.map(|(end, span)| source.ends[end] * self.about_face(source, span)));
        self.is_upright = source.is_upright;
    }

    fn about_face(&self, source: &Rotations, span: usize) -> DQuat {
        let rest = self.axes.rest();
        match source.follows.get(span) {
            Follows::Nothing => DQuat::IDENTITY,
            Follows::Tangent if self.axes.is_planar() => DQuat::from_vec4(rest.right.extend(0.0)),
            _ => DQuat::from_vec4(rest.up.extend(0.0)),
        }
    }

    /// Ends the table, and bends it wherever a weld has bent the geometry.
    pub fn finish(self, geometry: Arc<Geometry>, bent: &[Bent]) -> Result<Framed> {
        let rotations = self.built.finish(geometry.spans.end(), geometry.closed)?;
        let mut framed = match bent {
            [] => Framed { geometry, rotations },
            _ => bend(&rotations, &geometry, bent, self.axes)?,
        };
        framed.rotations.ends = self.ends.unwrap_or(framed.rotations.ends);
        framed.rotations.is_upright = self.is_upright;
        Ok(framed)
    }
}
