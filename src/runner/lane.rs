//! Switching lanes: the equivalent point on another path, and the blend that eases onto it.

use super::body::MAX_STATE;
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range};
use crate::frame::{Frame, Pose};
use crate::path::Path;
use crate::query::Plane;
use crate::rotation;
use bytemuck::{Pod, Zeroable};
use glam::DQuat;

/// A switch with less than this share of its time left is over, so that a quarter of a second is
/// 15 ticks of 1/60 however the sum rounds.
const FINISHED: f64 = 1e-6;
/// How far from 1 a stored quaternion's squared length may be.
const UNIT_ROUNDING: f64 = 1e-6;

/// A lane switch under way. All zero when there is none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct LaneSwitch {
    /// Seconds that it takes.
    pub duration: f64,
    /// Seconds so far.
    pub elapsed: f64,
    /// Where the base was when it began, in the frame of the new lane.
    pub relative: Pose,
}

impl LaneSwitch {
    /// Starts from `base`, beside the new lane's pose `lane`.
    pub(super) fn new(base: Pose, lane: Pose, duration: f64) -> Self {
        let Pose { position, rotation } = lane.inverse().transform(base);
        let relative = Pose { position, rotation: rotation.normalize() };
        // Even an instant switch is under way until the next tick makes it.
        Self { duration: duration.max(f64::MIN_POSITIVE), elapsed: 0.0, relative }
    }

    /// Whether a switch is under way.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.duration != 0.0
    }

    /// The switch `dt` later.
    pub(super) fn after(self, dt: f64) -> Self {
        let elapsed = self.elapsed + dt;
        if elapsed < self.duration * (1.0 - FINISHED) {
            Self { elapsed, ..self }
        } else {
            Self { duration: 0.0, elapsed: 0.0, relative: Pose::zeroed() }
        }
    }

    /// The base beside the new lane's pose `lane`.
    #[inline(always)]
    pub(super) fn base(&self, lane: Pose) -> Pose {
        if self.is_active() { self.blend(lane) } else { lane }
    }

    #[inline(never)]
    fn blend(&self, lane: Pose) -> Pose {
        let time = self.elapsed / self.duration;
        let eased = time * time * (3.0 - 2.0 * time);
        lane.transform(Pose {
            position: self.relative.position * (1.0 - eased),
            rotation: rotation::slerp(self.relative.rotation, DQuat::IDENTITY, eased).normalize(),
        })
    }

    #[inline]
    pub(super) fn check(&self) -> Result<()> {
        if self.is_active() {
            in_range("lane_switch.duration", self.duration, 0.0, MAX_COORDINATE)?;
            in_range("lane_switch.elapsed", self.elapsed, 0.0, self.duration)?;
            check_pose("lane_switch.relative", &self.relative)?;
        }
        Ok(())
    }
}

#[inline(always)]
pub(super) fn check_pose(name: &'static str, pose: &Pose) -> Result<()> {
    let sound = pose.position.length_squared() <= MAX_STATE * MAX_STATE
        && (pose.rotation.length_squared() - 1.0).abs() <= UNIT_ROUNDING;
    if sound { Ok(()) } else { Err(Error::new(name, Cause::Damaged("it is not a pose"))) }
}

/// The distance of the nearest place where `target` cuts the base's normal plane, facing its way.
pub(super) fn equivalent_distance(target: &Path, base: &Frame, reach: f64) -> Result<f64> {
    target.check_frames()?;
    let (mut nearest, mut least) = (None, reach);
    let plane = Plane { point: base.position, normal: base.forward };
    target.crossings_within(plane, reach, |crossing| {
        let gap = crossing.position.distance(base.position);
        let same_way = |frame: Frame| frame.forward.dot(base.forward) > 0.0;
        if gap <= least && target.frame(crossing.distance).is_ok_and(same_way) {
            (nearest, least) = (Some(crossing.distance), gap);
        }
    })?;
    let missing = Cause::NotFound("point abreast of the runner, within reach, that heads its way");
    nearest.ok_or_else(|| Error::new("target", missing))
}
