//! Reading a path at many distances. Each answer has the bits of the single call.

use super::Path;
use super::leg::{Leg, Legs};
use super::reading::{
    Curvatures, Forwards, Frames, Parameters, Reading, signed_unit, to_pose, unit_scale,
};
use super::sample::END_SLACK;
use crate::error::{Result, in_world};
use crate::frame::{Frame, Pose};
use crate::measure::{Geometry, Locations};
use crate::orient::Rotations;
use crate::output::{Output, OverlappingOutput, Strided};
use crate::vectors::prefetch;
use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::DVec3;

/// A path of more spans than this outgrows the nearer caches, and is worth fetching ahead.
const CACHED_SPANS: usize = 4096;
/// Fewer distances than this are quicker one at a time than through a block.
const FEW: usize = 8;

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
        self.write_each(Forwards, distances, out)
    }

    /// Writes the curvature vector at each distance.
    pub fn curvatures(&self, distances: &[f64], out: &mut [DVec3]) -> Result<()> {
        self.write_each(Curvatures, distances, out)
    }

    /// Writes the Bézier parameter at each distance.
    pub fn parameters(&self, distances: &[f64], out: &mut [f64]) -> Result<()> {
        self.write_each(Parameters, distances, out)
    }

    pub(crate) fn write_positions(
        &self,
        distances: &[f64],
        mut out: impl Output<DVec3>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.level(), simd => {
            self.each_position(simd, distances, #[inline(always)] move |index, position| {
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
        dispatch!(self.level(), simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_position(simd, distances, #[inline(always)] move |index, position| {
                let [x, y, z, ..] = simd.narrow_f64x4(position - origin, origin).to_array();
                out.put(index, [x, y, z]);
            });
        });
        Ok(())
    }

    pub(crate) fn write_poses(&self, distances: &[f64], mut out: impl Output<Pose>) -> Result<()> {
        self.check_frames()?;
        self.check_batch(distances, &out)?;
        dispatch!(self.level(), simd => {
            self.each_pose(simd, distances, #[inline(always)] move |index, position, rotation| {
                out.put(index, to_pose(position, rotation));
            });
        });
        Ok(())
    }

    pub(crate) fn write_float_poses(
        &self,
        distances: &[f64],
        origin: DVec3,
        mut out: impl OverlappingOutput,
    ) -> Result<()> {
        self.check_frames()?;
        self.check_batch(distances, &out)?;
        let origin = in_world("origin", origin)?.extend(0.0).to_array();
        dispatch!(self.level(), simd => {
            let origin = f64x4::load_array(simd, origin);
            self.each_pose(simd, distances, #[inline(always)] move |index, position, rotation| {
                let [x, y, z, spare, i, j, k, w] = simd.narrow_f64x4(position - origin, rotation).to_array();
                out.put_overlapping(index, [x, y, z, spare], [i, j, k, w]);
            });
        });
        Ok(())
    }

    pub(crate) fn write_frames(&self, distances: &[f64], out: impl Output<Frame>) -> Result<()> {
        self.check_frames()?;
        self.write_each(Frames(self.axes), distances, out)
    }

    pub(crate) fn write_each<R: Reading>(
        &self,
        reading: R,
        distances: &[f64],
        mut out: impl Output<R::Answer>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.level(), simd => {
            let Legs::Whole(leg) = &self.legs else {
                for (index, &distance) in distances.iter().enumerate() {
                    out.put(index, self.read_on(simd, reading, clamp(distance, self.length())));
                }
                return;
            };
            let rotations = leg.rotations.as_deref().filter(|_| R::IS_FRAMED);
            each_block(simd, &leg.geometry, distances, rotations, #[inline(always)] move |start, count, places| {
                for (index, &distance) in distances[start..][..count].iter().enumerate() {
                    let place = places.get(index, &leg.geometry.spans);
                    out.put(start + index, reading.at(simd, leg, place, clamp(distance, self.length())));
                }
            });
        });
        Ok(())
    }

    /// Checks a whole batch first, so that a failed call writes nothing.
    fn check_batch<T>(&self, distances: &[f64], out: &impl Output<T>) -> Result<()> {
        let (low, high) = (-END_SLACK * self.length(), self.length() + END_SLACK * self.length());
        let all_on_path = dispatch!(self.level(), _ => {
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

    /// The curve to read blocks of distances from, unless they are better read one at a time.
    #[inline(always)]
    fn for_blocks(&self, distances: &[f64]) -> Option<&Leg> {
        match &self.legs {
            Legs::Whole(leg) if distances.len() >= FEW => Some(leg),
            _ => None,
        }
    }

    #[inline(always)]
    fn each_position<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f64x4<S>),
    ) {
        let Some(Leg { geometry, .. }) = self.for_blocks(distances) else {
            for (index, &distance) in distances.iter().enumerate() {
                let (Leg { geometry, .. }, local) = self.locate(clamp(distance, self.length()));
                write(index, geometry.point(simd, geometry.spans.locate(local)));
            }
            return;
        };
        let powers = &geometry.shape.powers[..];
        each_block(
            simd,
            geometry,
            distances,
            None,
            #[inline(always)]
            |start, count, places| {
                for index in 0..count {
                    let t = f64x4::splat(simd, places.ts[index]);
                    write(start + index, powers[places.segments[index] as usize].point(t));
                }
            },
        );
    }

    /// Gives `write` each index with its position and unit quaternion. Distances are clamped.
    #[inline(always)]
    pub(crate) fn each_pose<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f64x4<S>, f64x4<S>),
    ) {
        let Some(Leg { geometry, rotations: Some(rotations), .. }) = self.for_blocks(distances)
        else {
            for (index, &distance) in distances.iter().enumerate() {
                let (leg, local) = self.locate(clamp(distance, self.length()));
                let place = leg.geometry.spans.locate(local);
                write(index, leg.geometry.point(simd, place), signed_unit(simd, leg, place));
            }
            return;
        };
        let (powers, rotations) = (&geometry.shape.powers[..], &**rotations);
        let (mut turns, mut scales) = ([[1.0; 4]; Locations::ROOM], [1.0; Locations::ROOM]);
        each_block(
            simd,
            geometry,
            distances,
            Some(rotations),
            #[inline(always)]
            |start, count, places| {
                rotations.all_unscaled(simd, places, &mut turns[..count]);
                // On its own, this loop works on several at a time.
                for (scale, turn) in scales.iter_mut().zip(&turns[..count]) {
                    *scale = unit_scale(*turn);
                }
                for index in 0..count {
                    let position = powers[places.segments[index] as usize]
                        .point(f64x4::splat(simd, places.ts[index]));
                    write(
                        start + index,
                        position,
                        f64x4::load_array(simd, turns[index]) * scales[index],
                    );
                }
            },
        );
    }
}

/// Gives `read` the index at which each block starts, and the places of its distances.
#[inline(always)]
fn each_block<S: Simd>(
    simd: S,
    geometry: &Geometry,
    distances: &[f64],
    rotations: Option<&Rotations>,
    mut read: impl FnMut(usize, usize, &Locations),
) {
    let (mut places, mut clamped) = (Locations::new(), [[0.0; 4]; Locations::ROOM / 4]);
    for (block, distances) in distances.chunks(Locations::ROOM).enumerate() {
        for (slot, &distance) in clamped.as_flattened_mut().iter_mut().zip(distances) {
            *slot = clamp(distance, geometry.length);
        }
        let (spans, count) = (&geometry.spans, distances.len());
        let (fours, is_large) = (&clamped[..count.div_ceil(4)], spans.end() > CACHED_SPANS);
        spans.find_all(fours, &mut places);
        for &span in places.spans.iter().take(if is_large { count } else { 0 }) {
            spans.prefetch(span as usize);
            rotations.inspect(|rotations| rotations.prefetch(span as usize));
        }
        spans.locate_all(simd, fours, &mut places);
        for &segment in places.segments.iter().take(if is_large { count } else { 0 }) {
            prefetch(&geometry.shape.powers, segment as usize);
        }
        read(block * Locations::ROOM, distances.len().min(Locations::ROOM), &places);
    }
}

/// Unlike `f64::clamp`, this is two vector instructions.
#[inline(always)]
fn clamp(distance: f64, length: f64) -> f64 {
    let distance = if distance > 0.0 { distance } else { 0.0 };
    if distance < length { distance } else { length }
}

/// x, y and z, and then the quaternion.
#[inline(always)]
pub(crate) fn to_floats<S: Simd>(position: f64x4<S>, rotation: f64x4<S>) -> [f32; 7] {
    let [x, y, z, _, i, j, k, w] = position.token().narrow_f64x4(position, rotation).to_array();
    [x, y, z, i, j, k, w]
}
