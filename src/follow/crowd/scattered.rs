//! A crowd in which each follower has a path of its own.

use super::advance::Advance;
use super::poses::{PoseOutput, pose_one};
use crate::error::Result;
use crate::follow::follower::Follower;
use crate::path::{Path, SCATTERED_BLOCK, each_scattered_pose};
use fearless_simd::Simd;

/// Advances and poses checked followers that start at the index `start`.
#[inline(always)]
pub(super) fn advance_and_pose_scattered<S: Simd, P: PoseOutput>(
    simd: S,
    paths: &[&Path],
    followers: &mut [Follower],
    start: usize,
    advance: &mut Advance,
    out: &mut P,
) -> Result<()> {
    let mut distances = [0.0; SCATTERED_BLOCK];
    let blocks = paths.chunks(SCATTERED_BLOCK).zip(followers.chunks_mut(SCATTERED_BLOCK));
    for ((paths, followers), start) in blocks.zip((start..).step_by(SCATTERED_BLOCK)) {
        paths.iter().for_each(|path| path.prefetch());
        for (path, follower) in paths.iter().zip(&*followers) {
            path.prefetch_near(follower.distance, follower.memory().ahead as usize);
        }
        for (index, (path, follower)) in paths.iter().zip(&mut *followers).enumerate() {
            advance.one(path, follower, start + index);
            distances[index] = follower.distance;
        }
        if !P::IS_WANTED {
            continue;
        }
        each_scattered_pose(
            simd,
            paths,
            &distances,
            #[inline(always)]
            |index, position, rotation| {
                let follower = &followers[index];
                if follower.offset != 0.0 || follower.may_be_turned() {
                    return pose_one(simd, paths[index], follower, start + index, out);
                }
                out.put(simd, start + index, position, rotation);
                Ok(())
            },
        )?;
    }
    Ok(())
}
