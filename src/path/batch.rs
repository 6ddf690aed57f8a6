//! Reading a path at many distances. Each answer has the bits of the single call.

use super::Path;
use super::sample::{END_SLACK, pose_lanes, to_point, to_pose};
use crate::error::{Cause, Error, Result, in_world};
use crate::frame::{Frame, Pose};
use crate::measure::Table;
use crate::orient::Rotations;
use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::DVec3;

/// Spans are found for this many distances before any is evaluated, so that their loads overlap.
const BLOCK: usize = 64;

impl Path {
    /// Writes the position at each distance.
    pub fn positions(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        let out = self.room(distances, out, distances.len())?;
        dispatch!(self.geometry.level, simd => {
            self.each_position(simd, distances, #[inline(always)] |index, position| out[index] = to_point(position));
        });
        Ok(())
    }

    /// Writes x, y and z relative to `origin` at the start of every `stride` floats.
    pub fn positions_f32(
        &self,
        distances: &[f64],
        origin: DVec3,
        out: &mut [f32],
        stride: usize,
    ) -> Result<()> {
        let out = self.room(distances, out, strided_len(distances.len(), 3, stride)?)?;
        let origin = in_world("origin", origin)?.extend(0.0).to_array();
        dispatch!(self.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_position(simd, distances, #[inline(always)] |index, position| {
                let floats = simd.narrow_f64x4(position - origin, origin).to_array();
                out[index * stride..][..3].copy_from_slice(&floats[..3]);
            });
        });
        Ok(())
    }

    /// Writes the pose at each distance.
    pub fn poses(&self, distances: &[f64], out: &mut [Pose]) -> Result<()> {
        let (rotations, out) = (self.rotations()?, self.room(distances, out, distances.len())?);
        dispatch!(self.geometry.level, simd => {
            self.each_pose(simd, rotations, distances, #[inline(always)] |index, position, rotation| {
                out[index] = to_pose(position, rotation);
            });
        });
        Ok(())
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
        let rotations = self.rotations()?;
        let out = self.room(distances, out, strided_len(distances.len(), 7, stride)?)?;
        let origin = in_world("origin", origin)?.extend(0.0).to_array();
        dispatch!(self.geometry.level, simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_pose(simd, rotations, distances, #[inline(always)] |index, position, rotation| {
                let (floats, out) = (simd.narrow_f64x4(position - origin, rotation).to_array(), &mut out[index * stride..][..7]);
                // The rotation writes over the position's spare lane.
                out[..4].copy_from_slice(&floats[..4]);
                out[3..].copy_from_slice(&floats[4..]);
            });
        });
        Ok(())
    }

    /// Writes the frame at each distance.
    pub fn frames(&self, distances: &[f64], out: &mut [Frame]) -> Result<()> {
        let (rotations, out) = (self.rotations()?, self.room(distances, out, distances.len())?);
        dispatch!(self.geometry.level, simd => {
            self.each_pose(simd, rotations, distances, #[inline(always)] |index, position, rotation| {
                out[index] = self.axes.frame(to_pose(position, rotation));
            });
        });
        Ok(())
    }

    /// Writes the direction of travel at each distance.
    pub fn forwards(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.each(distances, out, Self::forward)
    }

    /// Writes the curvature vector at each distance.
    pub fn curvatures(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.each(distances, out, Self::curvature)
    }

    /// Writes the Bézier parameter at each distance.
    pub fn parameters(&self, distances: &[f64], out: &mut [f64]) -> Result<()> {
        self.each(distances, out, Self::parameter)
    }

    fn each<T>(
        &self,
        distances: &[f64],
        out: &mut [T],
        query: impl Fn(&Self, f64) -> Result<T>,
    ) -> Result<()> {
        for (slot, &distance) in
            self.room(distances, out, distances.len())?.iter_mut().zip(distances)
        {
            *slot = query(self, distance)?;
        }
        Ok(())
    }

    /// Checks a whole batch first, so that a failed call writes nothing.
    fn room<'a, T>(
        &self,
        distances: &[f64],
        out: &'a mut [T],
        needed: usize,
    ) -> Result<&'a mut [T]> {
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
        first(out, needed)
    }

    #[inline(always)]
    fn each_position<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f64x4<S>),
    ) {
        let spans = &self.geometry.spans;
        each_located(
            spans,
            self.length(),
            distances,
            #[inline(always)]
            |index, span, u, _| {
                write(index, spans.polys[span].lanes(simd, u));
            },
        );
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
        let geometry = &*self.geometry;
        each_located(
            &rotations.spans,
            self.length(),
            distances,
            #[inline(always)]
            |index, span, u, distance| {
                let (position, rotation) = pose_lanes(simd, geometry, rotations, span, u, distance);
                write(index, position, rotation);
            },
        );
    }
}

#[inline(always)]
fn each_located<Note: Copy>(
    spans: &Table<Note>,
    length: f64,
    distances: &[f64],
    mut visit: impl FnMut(usize, usize, f64, f64),
) {
    let (mut clamped, mut found) = ([0.0; BLOCK], [(0, 0.0); BLOCK]);
    for (block, distances) in distances.chunks(BLOCK).enumerate() {
        for (slot, &distance) in clamped.iter_mut().zip(distances) {
            let distance = if distance > 0.0 { distance } else { 0.0 };
            *slot = if distance < length { distance } else { length };
        }
        for (slot, &distance) in found.iter_mut().zip(&clamped[..distances.len()]) {
            *slot = spans.locate(distance);
        }
        for (index, &(span, u)) in found[..distances.len()].iter().enumerate() {
            visit(block * BLOCK + index, span, u, clamped[index]);
        }
    }
}

/// The part of a caller's buffer that a batch fills.
pub(crate) fn first<T>(out: &mut [T], needed: usize) -> Result<&mut [T]> {
    let count = out.len();
    out.get_mut(..needed).ok_or_else(|| {
        Error::new("out", Cause::WrongCount { count, rule: "room for every answer" })
    })
}

/// The floats from the first of `count` items to the end of the last.
pub(crate) fn strided_len(count: usize, width: usize, stride: usize) -> Result<usize> {
    if stride < width {
        return Err(Error::new("stride", Cause::Invalid("is less than one item")));
    }
    Ok(count.checked_sub(1).map_or(0, |gaps| gaps.saturating_mul(stride).saturating_add(width)))
}
