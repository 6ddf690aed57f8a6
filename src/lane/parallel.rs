//! Follows the true parallel with cubics in the source's own parameter.

use super::mitre::{Piece, outline};
use crate::curve::{Cubic, Outline};
use crate::error::{Cause, Error, Result};
use crate::frame::{Axes, Pose};
use crate::measure::Geometry;
use crate::memory;
use crate::orient::{Origin, Rotations};
use crate::track::{Ramp, Track};
use glam::{DVec2, DVec3};

/// The checked error, as a share of the offset. The frames' own error and the check's being an
/// estimate take the rest of the promised 1e-4.
const ALLOWED_SHARE: f64 = 3.5e-5;
/// Where each cubic is checked.
const CHECKS: [f64; 3] = [0.25, 0.5, 0.75];
/// A jump in the frames' rate that turns the lane by this many radians ends a cubic.
const LEAST_KINK: f64 = 2e-3;
/// Parts of a segment this narrow are taken as they are.
const LEAST_WIDTH: f64 = 1e-7;
/// A tangent with less than this in a 2D path's plane leaves the frames to say which way it heads.
const LEAST_SEEN: f64 = 1e-3;

pub(crate) struct Parallel<'a> {
    pub geometry: &'a Geometry,
    pub rotations: &'a Rotations,
    pub axes: Axes,
    /// Right and up.
    pub offset: DVec2,
    /// Scales the offset.
    pub scale: &'a Track,
}

/// Part of one segment, along which the parallel is smooth.
#[derive(Clone, Copy)]
struct Stretch {
    segment: usize,
    origin: Origin,
    scale: Ramp,
    allowed: f64,
}

#[derive(Clone, Copy)]
struct Sample {
    t: f64,
    point: DVec3,
    velocity: DVec3,
}

impl Parallel<'_> {
    /// The lane's outline, and where on the source each of its cubics comes from.
    pub fn outline(&self) -> Result<(Outline, Vec<Origin>)> {
        let (shape, spans) = (&*self.geometry.shape, &self.geometry.spans);
        let mut pieces = memory::with_capacity(4 * shape.segment_count())?;
        for segment in 0..shape.segment_count() {
            let (mut from, end) = (spans.segment_start(segment), spans.segment_start(segment + 1));
            if self.geometry.is_noise(segment) {
                memory::push(&mut pieces, Piece::point(segment))?;
                continue;
            }
            while from < end {
                let (stretch, to) = self.stretch(segment, from, end);
                let [first, last] = stretch.origin.ts;
                self.cover(
                    &stretch,
                    [self.sample(&stretch, first)?, self.sample(&stretch, last)?],
                    &mut pieces,
                )?;
                from = to;
            }
        }
        outline(pieces, self.geometry)
    }

    /// The stretch from a distance, and the distance at which it ends.
    fn stretch(&self, segment: usize, from: f64, end: f64) -> (Stretch, f64) {
        let (geometry, spans) = (self.geometry, &self.geometry.spans);
        let (scale, next) = self.scale.ramp_from(from);
        let (first, mut to) = (spans.find(from), end.min(next));
        let reach = self.offset.length() * scale.largest_between(from, to);
        let mut later = (first + 1..spans.end()).take_while(|&span| spans.start(span) < to);
        if let Some(span) =
            later.find(|&span| self.rotations.kink(spans, span) * reach > LEAST_KINK)
        {
            to = spans.start(span);
        }
        let last = spans.arriving(to);
        let start = if from == spans.segment_start(segment) {
            0.0
        } else {
            geometry.spot_in(first, from).t
        };
        let origin =
            Origin { spans: [first, last], ts: [start, geometry.spot_in(last, to).t.max(start)] };
        (
            Stretch {
                segment,
                origin,
                scale,
                allowed: (ALLOWED_SHARE * reach).max(geometry.resolution() / 4.0),
            },
            to,
        )
    }

    fn cover(
        &self,
        stretch: &Stretch,
        [from, to]: [Sample; 2],
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        let (width, third) = (to.t - from.t, (to.t - from.t) / 3.0);
        let cubic = Cubic {
            start: from.point,
            leave: from.velocity * third,
            arrive: to.velocity * third,
            end: to.point,
        };
        let mut excess = 0.0_f64;
        for share in CHECKS {
            let miss =
                cubic.point(share).distance(self.sample(stretch, from.t + share * width)?.point);
            excess = excess.max(miss / stretch.allowed);
        }
        if excess <= 1.0 || width < LEAST_WIDTH {
            // On a cusp the velocities are rounding, and may be enormous.
            let cubic = if excess <= 1.0 { cubic } else { Cubic::line(from.point, to.point) };
            let origin = Origin { ts: [from.t, to.t], ..stretch.origin };
            let offset = stretch.allowed / ALLOWED_SHARE;
            return memory::push(
                pieces,
                Piece::new(stretch.segment, origin, cubic, offset, stretch.allowed),
            );
        }
        // The error goes with the fourth power of the width. Far off, halving follows it better.
        let parts = if excess > 256.0 { 2 } else { (1.1 * excess.sqrt().sqrt()) as u32 + 1 };
        let mut start = from;
        for part in 1..=parts {
            let end = if part == parts {
                to
            } else {
                self.sample(stretch, from.t + width * f64::from(part) / f64::from(parts))?
            };
            self.cover(stretch, [std::mem::replace(&mut start, end), end], pieces)?;
        }
        Ok(())
    }

    fn sample(&self, stretch: &Stretch, t: f64) -> Result<Sample> {
        let (geometry, powers) = (self.geometry, &self.geometry.shape.powers[stretch.segment]);
        let (span, u) = stretch.origin.locate(geometry, t);
        let distance = geometry.spans.start(span) + u * geometry.spans.length(span);
        // A zero-length handle has a direction only just inside the segment.
        let inside =
            if geometry.spans.is_plain(span) { t } else { t.clamp(LEAST_WIDTH, 1.0 - LEAST_WIDTH) };
        let (tangent, speed) = powers.velocity(inside).normalize_and_length();
        let (rotation, mut spin) = self.rotations.motion(&geometry.spans, span, u);
        let frame = self.axes.frame(Pose { position: DVec3::ZERO, rotation });
        let [right, up] = self.axes.across(&frame);
        let mut beside = right * self.offset.x + up * self.offset.y;
        // 2D frames follow only what is seen of the tangent in their plane.
        let seen = |vector: DVec3| if self.axes.is_planar() { vector.with_z(0.0) } else { vector };
        let (forward, share) = seen(tangent).normalize_and_length();
        if self.rotations.follows_tangent(span) && speed > 0.0 && share > LEAST_SEEN {
            // The cubic knows more exactly than the table how the tangent turns.
            spin = forward * spin.dot(forward)
                + forward.cross(seen(powers.acceleration(inside))) / (share * speed * speed);
            beside = beside.reject_from_normalized(forward);
        }
        let scale = stretch.scale.value(distance);
        let way = tangent + spin.cross(beside) * scale + beside * stretch.scale.slope(distance);
        if way.dot(tangent) <= 0.0 && speed > 0.0 {
            return Err(Error::new("lane", Cause::Fold(distance)));
        }
        Ok(Sample {
            t,
            point: geometry.shape.point(stretch.segment, t) + beside * scale,
            velocity: way * speed,
        })
    }
}
