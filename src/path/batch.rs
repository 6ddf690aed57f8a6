//! Reading a path at many distances. Each answer has the bits of the single call.

use super::Path;
use super::sample::{END_SLACK, to_unit};
use crate::error::{Cause, Error, Result, in_world};
use crate::frame::{Frame, Pose};
use crate::measure::Table;
use crate::orient::Rotations;
use crate::output::{Output, Strided};
use fearless_simd::{dispatch, f64x4, prelude::*, u64x4};
use glam::{DQuat, DVec3};

/// Spans are found for this many distances before any is evaluated, so that their loads overlap.
const BLOCK: usize = 256;
/// Fewer distances than this are quicker one at a time than through a block.
const FEW: usize = 16;

impl Path {
    /// Writes the position at each distance.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// // `path` runs 10 along Z.
    /// let mut posts = [DVec3::ZERO; 3];
    /// path.positions(&[0.0, 2.5, 5.0], &mut posts)?;
    /// assert!(posts[1].distance(DVec3::Z * 2.5) < 1e-6);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn positions(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.write_positions(distances, out)
    }

    /// Writes x, y and z relative to `origin` at the start of every `stride` floats.
    pub fn positions_f32(
        &self,
        distances: &[f64],
        origin: DVec3,
        out: &mut [f32],
        stride: usize,
    ) -> Result<()> {
        self.write_float_positions(distances, origin, Strided::new(out, stride)?)
    }

    /// Writes the pose at each distance.
    pub fn poses(&self, distances: &[f64], out: &mut [Pose]) -> Result<()> {
        self.write_poses(distances, out)
    }

    /// Writes x, y and z relative to `origin`, then the quaternion's x, y, z and w, at the start
    /// of every `stride` floats.
    pub fn poses_f32(
        &self,
        distances: &[f64],
        origin: DVec3,
        out: &mut [f32],
        stride: usize,
    ) -> Result<()> {
        self.write_float_poses(distances, origin, Strided::new(out, stride)?)
    }

    /// Writes the frame at each distance.
    pub fn frames(&self, distances: &[f64], out: &mut [Frame]) -> Result<()> {
        self.write_frames(distances, out)
    }

    /// Writes the direction of travel at each distance.
    pub fn forwards(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.write_each(distances, out, Self::forward)
    }

    /// Writes the curvature vector at each distance.
    pub fn curvatures(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.write_each(distances, out, Self::curvature)
    }

    /// Writes the Bézier parameter at each distance.
    pub fn parameters(&self, distances: &[f64], out: &mut [f64]) -> Result<()> {
        self.write_each(distances, out, Self::parameter)
    }

    pub(crate) fn write_positions(
        &self,
        distances: &[f64],
        mut out: impl Output<DVec3>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.geometry.level, simd => {
            self.each_position(simd, distances, #[inline(always)] |index, position| {
                out.put(index, DVec3::from_slice(&position.to_array()));
            });
        });
        Ok(())
    }

    pub(crate) fn write_float_positions(
        &self,
        distances: &[f64],
        origin: DVec3,
        mut out: impl Output<[f32; 3]>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        let origin = in_world("origin", origin)?.extend(0.0).to_array();
        dispatch!(self.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_position(simd, distances, #[inline(always)] |index, position| {
                let [x, y, z, ..] = simd.narrow_f64x4(position - origin, origin).to_array();
                out.put(index, [x, y, z]);
            });
        });
        Ok(())
    }

    pub(crate) fn write_poses(&self, distances: &[f64], mut out: impl Output<Pose>) -> Result<()> {
        let rotations = self.rotations()?;
        self.check_batch(distances, &out)?;
        dispatch!(self.geometry.level, simd => {
            self.each_pose(simd, rotations, distances, #[inline(always)] |index, position, rotation| {
                out.put(index, to_pose(position, rotation));
            });
        });
        Ok(())
    }

    pub(crate) fn write_float_poses(
        &self,
        distances: &[f64],
        origin: DVec3,
        mut out: impl Output<[f32; 7]>,
    ) -> Result<()> {
        let rotations = self.rotations()?;
        self.check_batch(distances, &out)?;
        let origin = in_world("origin", origin)?.extend(0.0).to_array();
        dispatch!(self.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_pose(simd, rotations, distances, #[inline(always)] |index, position, rotation| {
                out.put(index, to_floats(position - origin, rotation));
            });
        });
        Ok(())
    }

    pub(crate) fn write_frames(&self, distances: &[f64], out: impl Output<Frame>) -> Result<()> {
        self.rotations()?;
        self.write_each(distances, out, Self::frame)
    }

    pub(crate) fn write_each<T>(
        &self,
        distances: &[f64],
        mut out: impl Output<T>,
        query: impl Fn(&Self, f64) -> Result<T>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        for (index, &distance) in distances.iter().enumerate() {
            out.put(index, query(self, distance)?);
        }
        Ok(())
    }

    /// Checks a whole batch first, so that a failed call writes nothing.
    fn check_batch<T>(&self, distances: &[f64], out: &impl Output<T>) -> Result<()> {
        let (low, high) = (-END_SLACK * self.length(), self.length() + END_SLACK * self.length());
        let all_on_path = dispatch!(self.geometry.level, _ => {
            let mut off_path = 0_u64;
            for &distance in distances {
                off_path |= u64::from(!((distance >= low) & (distance <= high)));
            }
            off_path == 0
        });
        for (index, &distance) in distances.iter().enumerate().take_while(|_| !all_on_path) {
            self.on_path("distances", distance).map_err(|error| error.at(index))?;
        }
        out.check_room(distances.len())
    }

    #[inline(always)]
    fn each_position<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f64x4<S>),
    ) {
        if distances.len() < FEW {
            for (index, &distance) in distances.iter().enumerate() {
                let (span, u) = self.geometry.spans.locate(clamp(distance, self.length()));
                write(index, self.geometry.spans.polys[span].lanes(simd, u));
            }
            return;
        }
        let (mut block, position) = (Block::new(), self.geometry.spans.reader());
        for (count, distances) in distances.chunks(BLOCK).enumerate() {
            block.locate(&self.geometry.spans, self.length(), distances);
            for index in 0..distances.len() {
                write(
                    count * BLOCK + index,
                    position(block.spans[index], block.distance(simd, index)),
                );
            }
        }
    }

    /// Gives `write` each index with its position and unit quaternion. Distances are clamped.
    #[inline(always)]
    pub(crate) fn each_pose<S: Simd>(
        &self,
        simd: S,
        rotations: &Rotations,
        distances: &[f64],
        mut write: impl FnMut(usize, f64x4<S>, f64x4<S>),
    ) {
        if distances.len() < FEW {
            for (index, &distance) in distances.iter().enumerate() {
                let Pose { position, rotation } =
                    self.unscaled_pose(rotations, clamp(distance, self.length()));
                let rotation =
                    f64x4::load_array(simd, rotation.to_array()) * to_unit(rotation.to_array());
                write(index, f64x4::load_array(simd, position.extend(0.0).to_array()), rotation);
            }
            return;
        }
        let (mut block, mut turns, mut scales) = (Block::new(), [[0.0; 4]; BLOCK], [1.0; BLOCK]);
        let (position, rotation) = (self.geometry.spans.reader(), rotations.spans.reader());
        let notes = &rotations.spans.notes[..];
        for (count, distances) in distances.chunks(BLOCK).enumerate() {
            block.locate(&rotations.spans, self.length(), distances);
            for (index, turn) in turns[..distances.len()].iter_mut().enumerate() {
                *turn = rotation(block.spans[index], block.distance(simd, index)).to_array();
                block.spans[index] = notes[block.spans[index] as usize].position_span.into();
            }
            // On its own, this loop takes four square roots at a time.
            for (scale, turn) in scales.iter_mut().zip(&turns[..distances.len()]) {
                *scale = to_unit(*turn);
            }
            for index in 0..distances.len() {
                let rotation = f64x4::load_array(simd, turns[index]) * scales[index];
                write(
                    count * BLOCK + index,
                    position(block.spans[index], block.distance(simd, index)),
                    rotation,
                );
            }
        }
    }
}

/// Up to [`BLOCK`] distances, each with its span.
struct Block {
    distances: [f64; BLOCK],
    /// Zeros that the compiler cannot see. Knowing that all four lanes hold one distance, it would
    /// work out the powers in one and spread each to the rest, which is slower.
    zeros: [u64; 4],
    spans: [u64; BLOCK],
}

impl Block {
    #[inline(always)]
    fn new() -> Self {
        Self { distances: [0.0; BLOCK], zeros: std::hint::black_box([0; 4]), spans: [0; BLOCK] }
    }

    #[inline(always)]
    fn locate<Note: Copy>(&mut self, table: &Table<Note>, length: f64, distances: &[f64]) {
        for (slot, &distance) in self.distances.iter_mut().zip(distances) {
            *slot = clamp(distance, length);
        }
        table.locate_all(&self.distances[..distances.len()], &mut self.spans);
    }

    #[inline(always)]
    fn distance<S: Simd>(&self, simd: S, index: usize) -> f64x4<S> {
        (u64x4::load_array(simd, self.zeros) | self.distances[index].to_bits()).bitcast()
    }
}

/// Unlike `f64::clamp`, this is two vector instructions.
#[inline(always)]
fn clamp(distance: f64, length: f64) -> f64 {
    let distance = if distance > 0.0 { distance } else { 0.0 };
    if distance < length { distance } else { length }
}

/// The part of a caller's buffer that a batch fills.
pub(crate) fn first<T>(out: &mut [T], needed: usize) -> Result<&mut [T]> {
    let count = out.len();
    out.get_mut(..needed).ok_or_else(|| {
        Error::new("out", Cause::WrongCount { count, rule: "room for every answer" })
    })
}

#[inline(always)]
pub(crate) fn to_pose<S: Simd>(position: f64x4<S>, rotation: f64x4<S>) -> Pose {
    Pose {
        position: DVec3::from_slice(&position.to_array()),
        rotation: DQuat::from_array(rotation.to_array()),
    }
}

/// x, y and z, and then the quaternion.
#[inline(always)]
pub(crate) fn to_floats<S: Simd>(position: f64x4<S>, rotation: f64x4<S>) -> [f32; 7] {
    let [x, y, z, _, i, j, k, w] = position.token().narrow_f64x4(position, rotation).to_array();
    [x, y, z, i, j, k, w]
}
