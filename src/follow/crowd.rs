//! Advancing many followers on one path, and writing their poses, in one call.

use super::follower::flag;
use super::glide::glide_four;
use super::screen::check_all;
use super::{Event, EventBuffer, Follower, MAX_STEP, Step};
use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::frame::Pose;
use crate::path::{Path, first, strided_len, to_pose, write_floats};
use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::DVec3;

/// This many are advanced and then posed, while they are still in the cache.
const BLOCK: usize = 256;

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
    /// Whether any follower is beside the path.
    has_offsets: bool,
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
        let has_offsets = check_all(self, followers)?;
        let mut crowd =
            Crowd { path: self, dt, events: EventBuffer::new(events), more: false, has_offsets };
        match poses {
            CrowdPoses::None => crowd.unposed(followers),
            CrowdPoses::Doubles(out) => crowd.doubles(followers, out)?,
            CrowdPoses::Floats(floats) => crowd.floats(followers, floats)?,
            CrowdPoses::Planar(floats) => crowd.planar(followers, floats)?,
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
    fn unposed(&mut self, followers: &mut [Follower]) {
        let mut distances = [0.0; BLOCK];
        dispatch!(self.path.geometry.level, simd => {
            for (block, followers) in followers.chunks_mut(BLOCK).enumerate() {
                self.advance(simd, followers, block * BLOCK, &mut distances);
            }
        });
    }

    fn doubles(&mut self, followers: &mut [Follower], out: &mut [Pose]) -> Result<()> {
        let out = first(out, followers.len())?;
        dispatch!(self.path.geometry.level, simd => {
            self.advance_and_pose(simd, followers, #[inline(always)] |index, position, rotation| {
                out[index] = to_pose(position, rotation);
            })
        })
    }

    fn floats(&mut self, followers: &mut [Follower], floats: FloatPoses) -> Result<()> {
        let FloatPoses { origin, out, stride } = floats.checked(followers.len(), 7)?;
        dispatch!(self.path.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin.extend(0.0).to_array());
            self.advance_and_pose(simd, followers, #[inline(always)] move |index, position, rotation| {
                write_floats(position - origin, rotation, &mut out[index * stride..]);
            })
        })
    }

    fn planar(&mut self, followers: &mut [Follower], floats: FloatPoses) -> Result<()> {
        if !self.path.axes().is_planar() {
            return Err(Error::new("path", Cause::Invalid("needs 2D axes to give 2D poses")));
        }
        let FloatPoses { origin, out, stride } = floats.checked(followers.len(), 4)?;
        dispatch!(self.path.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin.extend(0.0).to_array());
            self.advance_and_pose(simd, followers, #[inline(always)] move |index, position, rotation| {
                let floats = simd.narrow_f64x4(position - origin, turned_x(simd, rotation)).to_array();
                out[index * stride..][..4].copy_from_slice(&[floats[0], floats[1], floats[4], floats[5]]);
            })
        })
    }

    /// Gives `write` each index with its position and quaternion.
    #[inline(always)]
    fn advance_and_pose<S: Simd>(
        &mut self,
        simd: S,
        followers: &mut [Follower],
        mut write: impl FnMut(usize, f64x4<S>, f64x4<S>),
    ) -> Result<()> {
        let (path, rotations, rest) = (self.path, self.path.rotations()?, self.path.axes().rest());
        // Right of travel, which is X or Y or the opposite. In 2D the frame's right leaves the plane.
        let right = if path.axes().is_planar() { -rest.up } else { rest.right };
        let (mut distances, mut poses) = ([0.0; BLOCK], [[f64x4::splat(simd, 0.0); 2]; BLOCK]);
        for (block, followers) in followers.chunks_mut(BLOCK).enumerate() {
            let (start, count) = (block * BLOCK, followers.len());
            self.advance(simd, followers, start, &mut distances);
            let distances = &distances[..count];
            if !self.has_offsets {
                path.each_pose(
                    simd,
                    rotations,
                    distances,
                    #[inline(always)]
                    |index, position, rotation| {
                        write(start + index, position, rotation);
                    },
                );
                continue;
            }
            // Two short chains of arithmetic overlap better in the processor than one long one.
            path.each_pose(
                simd,
                rotations,
                distances,
                #[inline(always)]
                |index, position, rotation| {
                    poses[index % BLOCK] = [position, rotation];
                },
            );
            let (is_x, sign) = (right.y == 0.0, right.x + right.y);
            for (index, (&[position, rotation], follower)) in
                poses.iter().zip(&*followers).enumerate()
            {
                let axis = if is_x { turned_x(simd, rotation) } else { turned_y(simd, rotation) };
                write(start + index, position + axis * (follower.offset * sign), rotation);
            }
        }
        Ok(())
    }

    /// Advances a block of followers that starts at the index `start`.
    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        followers: &mut [Follower],
        start: usize,
        distances: &mut [f64; BLOCK],
    ) {
        let (markers, length, dt) = (self.path.markers(), self.path.length(), self.dt);
        let (fours, rest) = followers.as_chunks_mut();
        let (mut index, whole) = (start, 4 * fours.len());
        for (four, distances) in fours.iter_mut().zip(distances.as_chunks_mut().0) {
            // The compiler makes shorter code when it knows that there are no markers.
            let glided = match markers {
                [] => glide_four(simd, four, &[], length, dt),
                _ => glide_four(simd, four, markers, length, dt),
            };
            match glided {
                Some(glided) => *distances = glided,
                None => self.advance_each(four, index, distances),
            }
            index += 4;
        }
        self.advance_each(rest, index, &mut distances[whole..]);
    }

    #[cold]
    fn advance_each(&mut self, followers: &mut [Follower], start: usize, distances: &mut [f64]) {
        for ((follower, distance), index) in followers.iter_mut().zip(distances).zip(start..) {
            match follower.glide(self.path.markers(), self.path.length(), self.dt) {
                Some((distance, carry)) => follower.set_distance(distance, carry),
                None => self.advance_in_full(follower, index),
            }
            *distance = follower.distance;
        }
    }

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

/// Where a unit quaternion takes +X: (1 - 2(yy + zz), 2(xy + wz), 2(xz - wy)).
#[inline(always)]
fn turned_x<S: Simd>(simd: S, rotation: f64x4<S>) -> f64x4<S> {
    let (lanes, [x, y, z, w]) = (
        #[inline(always)]
        |lanes| f64x4::load_array(simd, lanes),
        rotation.to_array(),
    );
    let by_y = lanes([y, x, w, z]) * (lanes([-2.0, 2.0, -2.0, 0.0]) * y);
    let by_z = lanes([z, w, x, y]) * (lanes([-2.0, 2.0, 2.0, 0.0]) * z);
    lanes([1.0, 0.0, 0.0, 0.0]) + (by_y + by_z)
}

/// Where it takes +Y: (2(xy - wz), 1 - 2(xx + zz), 2(yz + wx)).
#[inline(always)]
fn turned_y<S: Simd>(simd: S, rotation: f64x4<S>) -> f64x4<S> {
    let (lanes, [x, y, z, w]) = (
        #[inline(always)]
        |lanes| f64x4::load_array(simd, lanes),
        rotation.to_array(),
    );
    let by_x = lanes([y, x, w, z]) * (lanes([2.0, -2.0, 2.0, 0.0]) * x);
    let by_z = lanes([w, z, y, x]) * (lanes([-2.0, -2.0, 2.0, 0.0]) * z);
    lanes([0.0, 1.0, 0.0, 0.0]) + (by_x + by_z)
}
