//! Posing the followers of a crowd, with the bits of [`Follower::pose`]. It moves none of them.

use super::check::Extras;
use crate::error::{Cause, Error, Result, in_world};
use crate::follow::follower::Follower;
use crate::follow::offset::{Right, is_near_a_corner, round_off, turned_x};
use crate::frame::Pose;
use crate::output::Output;
use crate::path::{Path, to_floats, to_pose};
use fearless_simd::{f64x4, prelude::*};
use glam::DVec3;

/// One of the forms that a crowd's poses are written in.
pub(crate) trait PoseOutput {
    /// False if there is nowhere to write.
    const IS_WANTED: bool = true;
    /// True if it takes only the poses of 2D paths.
    const IS_PLANAR: bool = false;

    /// Passes an output that can take this many poses.
    fn check(&self, count: usize) -> Result<()>;

    /// Passes a path that has poses of this form.
    #[inline(always)]
    fn check_path(path: &Path) -> Result<()> {
        if Self::IS_WANTED {
            path.check_frames()?;
        }
        if Self::IS_PLANAR && !path.axes().is_planar() {
            return Err(Error::new("path", Cause::Invalid("needs 2D axes to give 2D poses")));
        }
        Ok(())
    }

    fn put<S: Simd>(&mut self, simd: S, index: usize, position: f64x4<S>, rotation: f64x4<S>);
}

pub(crate) struct NoPoses;

pub(crate) struct Doubles<O>(pub O);

/// Floats relative to an origin: 7 for a position and quaternion, or 4 for x, y, cosine and sine.
pub(crate) struct Floats<O, const N: usize> {
    pub origin: DVec3,
    pub out: O,
}

impl PoseOutput for NoPoses {
    const IS_WANTED: bool = false;

    fn check(&self, _: usize) -> Result<()> {
        Ok(())
    }

    fn put<S: Simd>(&mut self, _: S, _: usize, _: f64x4<S>, _: f64x4<S>) {}
}

impl<O: Output<Pose>> PoseOutput for Doubles<O> {
    fn check(&self, count: usize) -> Result<()> {
        self.0.check_room(count)
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, _: S, index: usize, position: f64x4<S>, rotation: f64x4<S>) {
        self.0.put(index, to_pose(position, rotation));
    }
}

impl<O: Output<[f32; 7]>> PoseOutput for Floats<O, 7> {
    fn check(&self, count: usize) -> Result<()> {
        in_world("origin", self.origin)?;
        self.out.check_room(count)
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, index: usize, position: f64x4<S>, rotation: f64x4<S>) {
        self.out.put(index, to_floats(position - point(simd, self.origin), rotation));
    }
}

impl<O: Output<[f32; 4]>> PoseOutput for Floats<O, 4> {
    const IS_PLANAR: bool = true;

    fn check(&self, count: usize) -> Result<()> {
        in_world("origin", self.origin)?;
        self.out.check_room(count)
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, index: usize, position: f64x4<S>, rotation: f64x4<S>) {
        let position = position - point(simd, self.origin);
        let [x, y, _, _, cos, sin, ..] =
            simd.narrow_f64x4(position, turned_x(simd, rotation)).to_array();
        self.out.put(index, [x, y, cos, sin]);
    }
}

#[inline(always)]
pub(super) fn point<S: Simd>(simd: S, point: DVec3) -> f64x4<S> {
    f64x4::load_array(simd, point.extend(0.0).to_array())
}

/// Writes the pose of one checked follower.
#[inline(always)]
pub(super) fn pose_one<S: Simd>(
    simd: S,
    path: &Path,
    follower: &Follower,
    index: usize,
    out: &mut impl PoseOutput,
) -> Result<()> {
    let Pose { position, rotation } = follower.pose_at(path, follower.distance)?;
    out.put(simd, index, point(simd, position), f64x4::load_array(simd, rotation.to_array()));
    Ok(())
}

/// Writes the path's own poses at some distances, from the index `start` on.
#[inline(always)]
pub(super) fn pose_plainly<S: Simd>(
    simd: S,
    path: &Path,
    distances: &[f64],
    start: usize,
    out: &mut impl PoseOutput,
) {
    path.each_pose(
        simd,
        distances,
        #[inline(always)]
        |index, position, rotation| out.put(simd, start + index, position, rotation),
    );
}

/// Poses a block of followers that need `extras`, with room for up to `N` of them.
pub(super) struct Poser<S: Simd, const N: usize> {
    simd: S,
    extras: Extras,
    /// Two short chains of arithmetic overlap better in the processor than one long one.
    on_path: [[f64x4<S>; 2]; N],
}

impl<S: Simd, const N: usize> Poser<S, N> {
    #[inline(always)]
    pub fn new(simd: S, extras: Extras) -> Self {
        Self { simd, extras, on_path: [[f64x4::splat(simd, 0.0); 2]; N] }
    }

    #[inline(always)]
    pub fn pose(
        &mut self,
        path: &Path,
        followers: &[Follower],
        distances: &[f64],
        start: usize,
        out: &mut impl PoseOutput,
    ) -> Result<()> {
        let (simd, right) = (self.simd, Right::of(path.axes()));
        let has_corners = path.may_have_corners();
        path.each_pose(
            simd,
            distances,
            #[inline(always)]
            |index, position, rotation| self.on_path[index % N] = [position, rotation],
        );
        for ((&[position, rotation], follower), index) in
            self.on_path.iter().zip(followers).zip(start..)
        {
            let (distance, offset) = (follower.distance, follower.offset);
            if self.extras.turns && follower.may_be_turned() {
                pose_one(simd, path, follower, index, out)?;
            } else if has_corners
                && is_near_a_corner(path, distance, offset.abs())
                && let Some(pose) =
                    round_off(path, distance, to_pose(position, rotation), offset, offset.abs())
            {
                out.put(
                    simd,
                    index,
                    point(simd, pose.position),
                    f64x4::load_array(simd, pose.rotation.to_array()),
                );
            } else {
                out.put(simd, index, position + right.shift(simd, rotation, offset), rotation);
            }
        }
        Ok(())
    }
}
