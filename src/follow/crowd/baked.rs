//! Posing the followers of a crowd from a baked path.

use super::check::Extras;
use super::poses::{PoseOutput, point, pose_one};
use crate::baked::Baked;
use crate::error::Result;
use crate::follow::facing::{Upright, faced, is_near_vertical};
use crate::follow::follower::Follower;
use crate::follow::offset::{Right, is_near_a_corner};
use crate::path::Path;
use fearless_simd::{f32x8, f64x4, prelude::*};
use glam::DQuat;

/// This many are read and then shifted: two short chains of arithmetic overlap better than one.
const PART: usize = 64;

/// Writes the poses of checked followers, which are at these distances, from the index `start` on.
#[inline(always)]
pub(super) fn pose_from_baked<S: Simd>(
    simd: S,
    (path, baked): (&Path, &Baked),
    (followers, distances): (&[Follower], &[f64]),
    start: usize,
    extras: Extras,
    out: &mut impl PoseOutput,
) -> Result<()> {
    let origin = point(simd, baked.origin());
    if !extras.offsets && !extras.turns {
        baked.each_pose(
            simd,
            distances,
            #[inline(always)]
            |index, lanes| {
                let (position, rotation) = lanes.widen();
                out.put(simd, start + index, origin + position, rotation);
            },
        );
        return Ok(());
    }
    let (axes, right) = (path.axes(), Right::of(path.axes()));
    let has_corners = extras.offsets && path.may_have_corners();
    let mut on_path = [f32x8::splat(simd, 0.0); PART];
    for (part, followers) in followers.chunks(PART).enumerate() {
        let distances = &distances[part * PART..][..followers.len()];
        baked.each_pose(
            simd,
            distances,
            #[inline(always)]
            |index, lanes| on_path[index % PART] = lanes,
        );
        for ((lanes, follower), index) in on_path.iter().zip(followers).zip(start + part * PART..) {
            let (position, mut rotation) = lanes.widen();
            let position = origin + position + right.shift(simd, rotation, follower.offset);
            // Going round a corner takes the path itself.
            let mut needs_path =
                has_corners && is_near_a_corner(path, follower.distance, follower.offset.abs());
            if extras.turns && follower.may_be_turned() {
                let own = DQuat::from_array(rotation.to_array());
                // So does deciding whether to flip a sprite that is within the error of vertical.
                needs_path |= follower.upright != Upright::Off
                    && is_near_vertical(axes, own, baked.angle_tolerance());
                let turned = faced(axes, own, follower.faces_backwards(), follower.upright);
                rotation = f64x4::load_array(simd, turned.to_array());
            }
            if needs_path {
                pose_one(simd, path, follower, index, out)?;
            } else {
                out.put(simd, index, position, rotation);
            }
        }
    }
    Ok(())
}
