//! The two bases of one tick, and where a point stands between them.

use super::options::MAX_TICK;
use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::frame::{Axes, Frame};
use glam::DVec3;

/// Past 60 degrees in one tick, the mean of two directions says little about the way between.
const SHARP_TURN: f64 = 0.5;
/// How far from unit and perpendicular a frame worked out in `float` may be.
const FRAME_ROUNDING: f64 = 1e-4;

/// A point this near to a normal plane or to the floor is on it, but for rounding.
pub(super) const ON_PLANE: f64 = 1e-9;

/// What carries a body through one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    /// The base at the start of the tick.
    pub from: Frame,
    /// The base at its end.
    pub to: Frame,
    /// Whether there is a floor at `from`. It counts when the body is stopped short of `to`.
    pub had_floor: bool,
    /// Whether there is a floor at `to`.
    pub floor: bool,
    /// Seconds.
    pub dt: f64,
    /// The convention for the rotation in sweeps.
    pub axes: Axes,
}

impl Frame {
    /// A vector's parts along right, up and forward.
    #[inline]
    pub(super) fn components(&self, vector: DVec3) -> DVec3 {
        DVec3::new(vector.dot(self.right), vector.dot(self.up), vector.dot(self.forward))
    }

    /// The vector with these parts.
    #[inline]
    pub(super) fn direction(&self, components: DVec3) -> DVec3 {
        components.x * self.right + components.y * self.up + components.z * self.forward
    }
}

/// Where a tick means to take a body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim {
    /// The new base's position, moved sideways by this tick's offset.
    pub anchor: DVec3,
    /// The height over `anchor` that the body arrives at if it neither rises nor falls.
    pub height: f64,
    /// As in the stride, but false for a body that is too far down a gap.
    pub had_floor: bool,
    pub floor: bool,
}

impl Stride {
    pub(super) fn check(&self) -> Result<()> {
        in_range("stride.dt", self.dt, 0.0, MAX_TICK)?;
        check_frame("stride.from", &self.from)?;
        check_frame("stride.to", &self.to)
    }

    /// The height at which `point`, carried parallel to the floor, meets the up line of `anchor`:
    /// H = (Loc - P')·(N + N') / (1 + N·N'). The mean of the ups keeps a jump's height in a loop.
    #[inline(always)]
    pub(super) fn carried_height(&self, point: DVec3, anchor: DVec3) -> f64 {
        carried(point - anchor, self.from.up, self.to.up).unwrap_or(self.old_height(point))
    }

    /// The same sideways: how far right of `anchor` the point arrives without steering.
    pub(super) fn carried_offset(&self, point: DVec3, anchor: DVec3) -> f64 {
        let unturned = self.old_offset(point) - (anchor - self.to.position).dot(self.to.right);
        carried(point - anchor, self.from.right, self.to.right).unwrap_or(unturned)
    }

    #[inline]
    pub(super) fn old_height(&self, point: DVec3) -> f64 {
        (point - self.from.position).dot(self.from.up)
    }

    #[inline]
    pub(super) fn old_offset(&self, point: DVec3) -> f64 {
        (point - self.from.position).dot(self.from.right)
    }

    /// How far the floor drops, beyond what a corner between the two bases would explain.
    #[inline(always)]
    pub(super) fn drop(&self) -> f64 {
        let Self { from, to, .. } = self;
        let back = from.position - to.position;
        carried(back, from.up, to.up).map_or(0.0, |height| {
            let half_turn_tangent = (from.up - to.up).length() / (from.up + to.up).length();
            height - back.length() * half_turn_tangent
        })
    }

    /// How much of the way from the old normal plane to the new one `point` has come.
    pub(super) fn progress(&self, point: DVec3) -> f64 {
        let past_old = (point - self.from.position).dot(self.from.forward);
        let past_new = (point - self.to.position).dot(self.to.forward);
        let has_arrived = past_new.abs() <= ON_PLANE || past_old == past_new;
        if has_arrived { 1.0 } else { (past_old / (past_old - past_new)).clamp(0.0, 1.0) }
    }

    /// The height of `point` over the floor part of the way between the bases.
    #[inline(always)]
    pub(super) fn height_at(&self, point: DVec3, progress: f64) -> f64 {
        let up = self.from.up.lerp(self.to.up, progress).normalize_or(self.to.up);
        (point - self.from.position.lerp(self.to.position, progress)).dot(up)
    }

    /// How far `point` is ahead of the normal plane part of the way between the bases.
    pub(super) fn lead_at(&self, point: DVec3, progress: f64) -> f64 {
        let past = |base: &Frame| (point - base.position).dot(base.forward);
        past(&self.from) * (1.0 - progress) + past(&self.to) * progress
    }
}

#[inline]
fn carried(relative: DVec3, old: DVec3, new: DVec3) -> Option<f64> {
    let turn = old.dot(new);
    (turn >= SHARP_TURN).then(|| relative.dot(old + new) / (1.0 + turn))
}

fn check_frame(name: &'static str, frame: &Frame) -> Result<()> {
    let Frame { position, forward, up, right } = *frame;
    in_world(name, position)?;
    let square = [(forward, up), (up, right), (right, forward)].iter().all(|&(one, next)| {
        (one.length_squared() - 1.0).abs() <= FRAME_ROUNDING
            && one.dot(next).abs() <= FRAME_ROUNDING
    });
    let cause =
        Cause::Invalid("needs a unit forward, up and right, each perpendicular to the rest");
    if square { Ok(()) } else { Err(Error::new(name, cause)) }
}
