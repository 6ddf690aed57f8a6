//! Frames for a curve whose tangent differs a little from that of the curve they were made for:
//! one that is welded, or a lane beside it.

use super::fitter::{Fitter, Framed, nodes};
use super::piece::{STEEP, short_way};
use super::rotations::{Follows, Rotations};
use super::samples::fit;
use super::turn::Turn;
use super::yaw::SHEER;
use crate::curve::direction;
use crate::error::Result;
use crate::frame::{Axes, Frame, Pose, fade};
use crate::measure::{Bent, Geometry};
use crate::rotation::about;
use fearless_simd::dispatch;
use glam::{DQuat, DVec3};
use std::f64::consts::TAU;
use triomphe::Arc;

/// The error that a weld may add to the first fit's.
const WELD_ERROR: f64 = 2e-6;
/// The error of a lane's fit. Its forward owes nothing to the source's.
const LANE_ERROR: f64 = 1.5e-5;
/// Directions whose cosine is this near to -1 differ from opposite only by rounding.
const OPPOSITE: f64 = 1e-10;
/// Quaternions whose product is this near to 0 face opposite ways, and rounding must not pick a sign.
const ABOUT_FACE: f64 = 1e-3;
/// sin² 79°. From here to a lift, a yaw frame lets go of the tangent.
const NEARLY_SHEER: f64 = 0.964;
/// Between these squared sines of its pitch, a tangent's heading gives way to rounding.
const AXIAL: [f64; 2] = [1.0 - 1e-8, 1.0 - 1e-10];

/// The part of a source's segment that one of a lane's segments is abreast of.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    /// The first and last spans that it may be in. The frames have no jump between them.
    pub spans: [usize; 2],
    pub ts: [f64; 2],
}

impl Origin {
    /// The span at a parameter of the source's segment, and the share of its length.
    pub fn locate(&self, source: &Geometry, t: f64) -> (usize, f64) {
        let span = source.spans.holding(self.spans[0]..self.spans[1] + 1, t);
        (span, source.share(span, t))
    }
}

impl Rotations {
    /// The frames of a lane, which has an origin on `source` for each of its segments.
    pub fn beside(
        &self,
        source: &Geometry,
        lane: &Arc<Geometry>,
        origins: &[Origin],
        axes: Axes,
    ) -> Result<Framed> {
        let (mut fitter, spans) = (Fitter::new(lane), &lane.spans);
        let (up, is_unbanked) = (axes.rest().up, self.is_upright && !axes.is_planar());
        for span in 0..spans.end() {
            let (segment, noise) = (spans.segment(span), lane.noise.size());
            let (origin @ Origin { spans: [first, last], ts: [from, to] }, legs) =
                (origins[segment], lane.shape.cubic(segment).legs());
            let follows = self.follows.get(first);
            let at = |u: f64| {
                let t = spans.warp(span).at(u).clamp(0.0, 1.0);
                let source_t = from + (to - from) * t;
                let own = if spans.is_plain(span) {
                    legs.at(t).normalize()
                } else {
                    direction(legs, t, noise)
                };
                // An unbanked frame needs only its own tangent, and the source's sign.
                if is_unbanked && follows == Follows::Tangent && own.dot(up) * own.dot(up) < STEEP {
                    let level = axes.rotation(own, up.reject_from_normalized(own).normalize());
                    let near = self.turn(source.spans.holding(first..last + 1, source_t)).start();
                    return if level.dot(near) < -ABOUT_FACE { -level } else { level };
                }
                let (abreast, share) = origin.locate(source, source_t);
                let rotation = self.turn(abreast).at(share).normalize();
                let way = match follows {
                    Follows::Nothing => return rotation,
                    Follows::Tangent => rotation * axes.rest().forward,
                    Follows::Heading => direction(
                        source.shape.cubic(source.spans.segment(abreast)).legs(),
                        source_t,
                        noise,
                    ),
                };
                follow(rotation, [way, own], follows, axes)
            };
            match fitter.end().filter(|_| lane.is_noise(segment)) {
                Some(held) => fitter.keep(span, 0.0, Turn::still(held), follows),
                None if first == last && self.turn(first).is_still() && legs.is_straight() => fitter.keep(span, 0.0, Turn::still(at(0.5)), follows),
                None => fitter.cover(span, [0.0, 1.0], follows, |step| {
                    let (turn, error) = dispatch!(lane.level, simd => fit(simd, &nodes(step).map(|u| at(u).to_array())));
                    (turn, error / LANE_ERROR)
                }),
            }?;
        }
        let mut framed = fitter.finish()?;
        framed.rotations.is_upright = self.is_upright;
        Ok(framed)
    }
}

pub(super) fn bend(
    source: &Rotations,
    geometry: &Arc<Geometry>,
    bent: &[Bent],
    axes: Axes,
) -> Result<Framed> {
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
            (turn, error / WELD_ERROR)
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
            let half = from.cross(to).extend(1.0 + from.dot(to));
            let swing = if half.w > OPPOSITE { half.normalize() } else { before.up.extend(0.0) };
            let swing = DQuat::from_vec4(swing);
            let after = frame(swing * rotation);
            let bank =
                |frame: &Frame| libm::atan2(-frame.right.dot(world_up), frame.up.dot(world_up));
            // A frame that points straight up or down has no bank to keep.
            let hold =
                fade(to.dot(world_up), STEEP, SHEER) * fade(from.dot(world_up), AXIAL[0], AXIAL[1]);
            let roll = hold * libm::remainder(bank(&before) - bank(&after), TAU);
            return about(after.up.cross(after.right), roll) * swing * rotation;
        }
    };
    let [flat_from, flat_to] = [from, to].map(|way| way.reject_from_normalized(pole));
    let angle = libm::atan2(flat_from.cross(flat_to).dot(pole), flat_from.dot(flat_to));
    // A lane past the axis of a helix heads the opposite way, and one on that axis heads no way.
    let hold = fade(from.dot(pole), NEARLY_SHEER, SHEER) * fade(to.dot(pole), AXIAL[0], AXIAL[1]);
    about(pole, short_way(angle) * hold) * rotation
}
