//! The rotations of a path that is cut, joined, moved or reversed from others.

use super::fitter::{Fitter, Framed, nodes};
use super::piece::STEEP;
use super::rotations::{Follows, Rotations, RotationsBuilder};
use super::samples::fit;
use super::yaw::SHEER;
use crate::curve::direction;
use crate::error::Result;
use crate::frame::{Axes, Frame, Pose, fade};
use crate::measure::{Bent, Copied, Geometry};
use crate::rotation::about;
use fearless_simd::dispatch;
use glam::{DQuat, DVec3};
use std::f64::consts::TAU;
use triomphe::Arc;

/// The error that a weld may add to the first fit's.
const ALLOWED_ERROR: f64 = 2e-6;
/// A move that tilts up by less than this leaves a path upright.
const UNTILTED: f64 = 1e-6;
/// sin² 79°. From here to a lift, a yaw frame lets go of the tangent.
const NEARLY_SHEER: f64 = 0.964;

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

fn bend(source: &Rotations, geometry: &Arc<Geometry>, bent: &[Bent], axes: Axes) -> Result<Framed> {
    let (mut fitter, spans, noise) =
        (Fitter::new(geometry), &geometry.spans, geometry.noise.size());
    let mut bent = bent.iter().peekable();
    for span in 0..spans.end() {
        let (segment, turn, follows) =
            (spans.segment(span), source.turn(span), source.follows.get(span));
        while bent.next_if(|bent| bent.segment < segment).is_some() {}
        let moves = follows != Follows::Nothing && !geometry.is_noise(segment);
        let Some(bent) = bent.peek().filter(|bent| moves && bent.segment == segment) else {
            fitter.keep(span, 0.0, turn, follows)?;
            continue;
        };
        let legs = [bent.before.legs(), geometry.shape.cubic(segment).legs()];
        fitter.cover(span, [0.0, 1.0], follows, |step| {
            let values = nodes(step).map(|u| {
                let ways = legs.map(|legs| direction(legs, spans.warp(span).at(u), noise));
                follow(turn.at(u).normalize(), ways, follows, axes).to_array()
            });
            let (turn, error) = dispatch!(geometry.level, simd => fit(simd, &values));
            (turn, error / ALLOWED_ERROR)
        })?;
    }
    fitter.finish()
}

/// A rotation after the tangent has changed from one way to another. It keeps its rule and bank.
fn follow(rotation: DQuat, [from, to]: [DVec3; 2], follows: Follows, axes: Axes) -> DQuat {
    let frame = |rotation| axes.frame(Pose { position: DVec3::ZERO, rotation });
    let (before, world_up) = (frame(rotation), axes.rest().up);
    let pole = match follows {
        Follows::Heading => before.up,
        _ if axes.is_planar() => before.right,
        _ => {
            // Half way between opposite directions there is no least turn, and any will do.
            let swing = DQuat::from_vec4(
                from.cross(to).extend(1.0 + from.dot(to)).normalize_or(before.up.extend(0.0)),
            );
            let after = frame(swing * rotation);
            let bank =
                |frame: &Frame| libm::atan2(-frame.right.dot(world_up), frame.up.dot(world_up));
            let hold = fade(to.dot(world_up), STEEP, SHEER);
            let roll = hold * libm::remainder(bank(&before) - bank(&after), TAU);
            return about(after.up.cross(after.right), roll) * swing * rotation;
        }
    };
    let [flat_from, flat_to] = [from, to].map(|way| way.reject_from_normalized(pole));
    let angle = libm::atan2(flat_from.cross(flat_to).dot(pole), flat_from.dot(flat_to));
    about(pole, angle * fade(from.dot(pole), NEARLY_SHEER, SHEER)) * rotation
}
