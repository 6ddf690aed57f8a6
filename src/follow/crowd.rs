//! Advancing many followers on one path, and writing their poses, in one call.

use super::follower::flag;
use super::{Event, EventBuffer, Follower, MAX_STEP, Step};
use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::frame::{Axes, Pose};
use crate::path::{Path, first, strided_len};
use fearless_simd::{dispatch, prelude::*};
use glam::{DQuat, DVec3};

/// This many are advanced and then posed, while they are still in the cache.
const BLOCK: usize = 64;

/// Where a crowd's poses go. Each is shifted right by its follower's `offset`.
#[derive(Debug)]
pub enum CrowdPoses<'a> {
    /// Nowhere.
    None,
    /// One pose for each follower.
    Doubles(&'a mut [Pose]),
    /// x, y and z, then the quaternion's x, y, z and w.
    Floats(FloatPoses<'a>),
    /// x and y, then the cosine and sine of the angle from +X towards +Y. It needs a 2D path.
    Planar(FloatPoses<'a>),
}

/// An engine's array of floats.
#[derive(Debug)]
pub struct FloatPoses<'a> {
    /// Positions are relative to this.
    pub origin: DVec3,
    /// The array.
    pub out: &'a mut [f32],
    /// The floats from the start of one pose to the start of the next.
    pub stride: usize,
}

struct Crowd<'a, 'b> {
    path: &'a Path,
    dt: f64,
    events: EventBuffer<'b>,
    more: bool,
}

impl Path {
    /// Advances every follower by `dt` seconds, with the bits of [`Follower::advance`], and writes
    /// its pose. Events come in order of follower, and carry its index.
    ///
    /// A follower whose event does not fit waits there and keeps the time that it is owed. The
    /// step then has `more`, and a `time_left` of 0 to call again with.
    pub fn advance_crowd(
        &self,
        followers: &mut [Follower],
        dt: f64,
        poses: CrowdPoses,
        events: &mut [Event],
    ) -> Result<Step> {
        let dt = in_range("dt", dt, 0.0, MAX_STEP)?;
        // All are checked first, so that a failed call changes nothing.
        for (index, follower) in followers.iter().enumerate() {
            follower.check(self).map_err(|error| blame(error, index))?;
        }
        let mut crowd = Crowd { path: self, dt, events: EventBuffer::new(events), more: false };
        match poses {
            CrowdPoses::None => crowd.advance(followers, 0, |_, _| {}),
            CrowdPoses::Doubles(out) => {
                let out = first(out, followers.len())?;
                crowd.advance_and_pose(
                    followers,
                    #[inline(always)]
                    |index, pose| out[index] = pose,
                )?;
            }
            CrowdPoses::Floats(floats) => {
                let FloatPoses { origin, out, stride } = floats.checked(followers.len(), 7)?;
                crowd.advance_and_pose(
                    followers,
                    #[inline(always)]
                    |index, pose| {
                        let out = &mut out[index * stride..][..7];
                        out[..3].copy_from_slice(
                            &(pose.position - origin).to_array().map(|x| x as f32),
                        );
                        out[3..].copy_from_slice(&pose.rotation.to_array().map(|x| x as f32));
                    },
                )?;
            }
            CrowdPoses::Planar(_) if !self.axes().is_planar() => {
                return Err(Error::new("path", Cause::Invalid("needs 2D axes to give 2D poses")));
            }
            CrowdPoses::Planar(floats) => {
                let FloatPoses { origin, out, stride } = floats.checked(followers.len(), 4)?;
                crowd.advance_and_pose(
                    followers,
                    #[inline(always)]
                    |index, pose| {
                        let (at, forward) =
                            (pose.position - origin, Axes::PlaneYUp.frame(pose).forward);
                        let floats = [at.x, at.y, forward.x, forward.y].map(|x| x as f32);
                        out[index * stride..][..4].copy_from_slice(&floats);
                    },
                )?;
            }
        }
        Ok(crowd.events.step(0.0, crowd.more))
    }
}

impl FloatPoses<'_> {
    fn checked(self, count: usize, width: usize) -> Result<Self> {
        let out = first(self.out, strided_len(count, width, self.stride)?)?;
        Ok(Self { origin: in_world("origin", self.origin)?, out, stride: self.stride })
    }
}

impl Crowd<'_, '_> {
    #[inline(always)]
    fn advance_and_pose(
        &mut self,
        followers: &mut [Follower],
        mut write: impl FnMut(usize, Pose),
    ) -> Result<()> {
        let (path, axes, rotations) = (self.path, self.path.axes(), self.path.rotations()?);
        dispatch!(path.geometry.level, simd => {
            let (mut distances, mut offsets) = ([0.0; BLOCK], [0.0; BLOCK]);
            for (block, followers) in followers.chunks_mut(BLOCK).enumerate() {
                let (start, count) = (block * BLOCK, followers.len());
                self.advance(followers, start, #[inline(always)] |index, follower| {
                    (distances[index], offsets[index]) = (follower.distance, follower.offset);
                });
                path.each_pose(simd, rotations, &distances[..count], #[inline(always)] |index, position, rotation| {
                    let position = DVec3::new(position[0], position[1], position[2]);
                    let pose = Pose { position, rotation: DQuat::from_array(rotation.to_array()) };
                    write(start + index, beside(axes, pose, offsets[index]));
                });
            }
        });
        Ok(())
    }

    /// Advances followers that start at the index `start`, and shows each to `then`.
    #[inline(always)]
    fn advance(
        &mut self,
        followers: &mut [Follower],
        start: usize,
        mut then: impl FnMut(usize, &Follower),
    ) {
        let (markers, length, dt) = (self.path.markers(), self.path.length(), self.dt);
        for (index, follower) in followers.iter_mut().enumerate() {
            match follower.glide(markers, length, dt) {
                Some((distance, carry)) => follower.set_distance(distance, carry),
                None => self.advance_in_full(follower, start + index),
            }
            then(index, follower);
        }
    }

    #[inline(never)]
    fn advance_in_full(&mut self, follower: &mut Follower, index: usize) {
        let earlier = self.events.written().len();
        let step = follower.advance_in_full(self.path, self.dt, 0.0, &mut self.events);
        for event in &mut self.events.written()[earlier..] {
            event.index = index as u64;
        }
        if step.more {
            let is_distance = follower.has(flag::SHOVED);
            let owed =
                step.time_left * if is_distance { follower.speed * follower.rate } else { 1.0 };
            follower.set_backlog(Some(follower.memory.backlog + owed), is_distance);
            self.more = true;
        }
    }
}

/// The pose shifted to the right of travel, which in 2D is down from the frame.
#[inline(always)]
fn beside(axes: Axes, pose: Pose, offset: f64) -> Pose {
    if offset == 0.0 {
        return pose;
    }
    let frame = axes.frame(pose);
    let right = if axes.is_planar() { -frame.up } else { frame.right };
    Pose { position: pose.position + right * offset, ..pose }
}

#[cold]
fn blame(error: Error, index: usize) -> Error {
    match error.argument.name {
        "follower" => Error::new("followers", error.cause).at(index),
        _ => error.within("followers", index),
    }
}
