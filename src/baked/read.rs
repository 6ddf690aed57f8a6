//! Reading a baked path, at one distance or many. The bits are the same either way.

use super::grid::place;
use super::{Baked, BakedPose};
use crate::error::Result;
use crate::output::{Output, PoseOutput, Strided};
use crate::path::up_to;
use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// This many distances are put on the grid together, in vectors.
const BLOCK: usize = 64;
/// Fewer distances than this are quicker one at a time than through a block.
const FEW: usize = 8;
/// More spans than this outgrow the second-level cache. A block's buckets are then all loaded
/// before any span, so that more misses overlap; on a smaller table that only adds work.
const CACHED_SPANS: usize = 4096;

impl Baked {
    /// The pose at a distance.
    #[inline(always)]
    pub fn pose(&self, distance: f64) -> Result<BakedPose> {
        let distance = up_to("distance", distance, self.length)?;
        // Choosing a level would take longer than the wider vectors save.
        let [x, y, z, _, rotation @ ..] =
            dispatch!(Level::baseline(), simd => self.lanes(simd, distance).to_array());
        Ok(BakedPose { position: [x, y, z], rotation })
    }

    /// The position at a distance, relative to the origin.
    #[inline(always)]
    pub fn position(&self, distance: f64) -> Result<[f32; 3]> {
        Ok(self.pose(distance)?.position)
    }

    /// Writes the pose at each distance.
    pub fn poses(&self, distances: &[f64], out: &mut [BakedPose]) -> Result<()> {
        self.write_poses(distances, bytemuck::cast_slice_mut::<_, [f32; 7]>(out))
    }

    /// Writes x, y and z, then the quaternion's x, y, z and w, at the start of every `stride`
    /// floats.
    pub fn poses_f32(&self, distances: &[f64], out: &mut [f32], stride: usize) -> Result<()> {
        match stride {
            7 => self.write_poses(distances, out.as_chunks_mut().0),
            _ => self.write_poses(distances, Strided::new(out, stride)?),
        }
    }

    /// Writes x, y and z at the start of every `stride` floats.
    pub fn positions_f32(&self, distances: &[f64], out: &mut [f32], stride: usize) -> Result<()> {
        self.write_positions(distances, Strided::new(out, stride)?)
    }

    pub(crate) fn write_poses(&self, distances: &[f64], out: impl PoseOutput) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.level, simd => {
            let mut out = out;
            self.each_pose(simd, distances, #[inline(always)] move |index, lanes| {
                let (first, last) = lanes.split();
                out.put_overlapping(index, first.to_array(), last.to_array());
            });
        });
        Ok(())
    }

    pub(crate) fn write_positions(
        &self,
        distances: &[f64],
        out: impl Output<[f32; 3]>,
    ) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.level, simd => {
            let mut out = out;
            self.each_pose(simd, distances, #[inline(always)] move |index, lanes| {
                let [x, y, z, ..] = lanes.to_array();
                out.put(index, [x, y, z]);
            });
        });
        Ok(())
    }

    /// Checks a whole batch first, so that a failed call writes nothing.
    fn check_batch<T>(&self, distances: &[f64], out: &impl Output<T>) -> Result<()> {
        // As unsigned integers, negative numbers and NaN are above every length.
        let all_inside = dispatch!(self.level, _ => {
            let length = self.length.to_bits();
            let outside = |distance: &f64| length.wrapping_sub(distance.to_bits()) | distance.to_bits();
            distances.iter().fold(0, |signs, distance| signs | outside(distance)) >> 63 == 0
        });
        for (index, &distance) in distances.iter().enumerate().take_while(|_| !all_inside) {
            up_to("distances", distance, self.length).map_err(|error| error.at(index))?;
        }
        out.check_room(distances.len())
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, distance: f64) -> f32x8<S> {
        let (table, shifted) = (self.table.reader(), self.grid.shifted(distance));
        table.read(simd, table.guess(table.bucket(place(shifted)), place(shifted)), shifted)
    }

    /// Gives `write` each index with the lanes of its pose. Distances are clamped.
    #[inline(always)]
    pub(crate) fn each_pose<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f32x8<S>),
    ) {
        let (table, grid, length) = (self.table.reader(), self.grid, self.length);
        let in_blocks = if distances.len() < FEW { 0 } else { distances.len() / 4 * 4 };
        for (index, &distance) in distances.iter().enumerate().skip(in_blocks) {
            write(index, self.lanes(simd, clamp(distance, length)));
        }
        if in_blocks == 0 {
            return;
        }
        let (mut shifted, mut places, mut guesses) = ([0.0; BLOCK], [0; BLOCK], [0; BLOCK]);
        for (block, distances) in distances[..in_blocks].chunks(BLOCK).enumerate() {
            let count = distances.len();
            for (index, &distance) in distances.iter().enumerate() {
                shifted[index] = grid.shifted(clamp(distance, length));
                places[index] = place(shifted[index]);
            }
            if self.table.span_count() <= CACHED_SPANS {
                in_fours(
                    count,
                    #[inline(always)]
                    |index| {
                        let guess = table.guess(table.bucket(places[index]), places[index]);
                        write(block * BLOCK + index, table.read(simd, guess, shifted[index]));
                    },
                );
                continue;
            }
            in_fours(
                count,
                #[inline(always)]
                |index| guesses[index] = table.bucket(places[index]),
            );
            for (guess, &place) in guesses.iter_mut().zip(&places) {
                *guess = table.guess(*guess, place);
            }
            in_fours(
                count,
                #[inline(always)]
                |index| {
                    write(block * BLOCK + index, table.read(simd, guesses[index], shifted[index]));
                },
            );
        }
    }
}

/// A loop over part of a block, unrolled: the compiler leaves alone one that can panic.
#[inline(always)]
fn in_fours(count: usize, mut body: impl FnMut(usize)) {
    for four in 0..count.min(BLOCK) / 4 {
        body(4 * four);
        body(4 * four + 1);
        body(4 * four + 2);
        body(4 * four + 3);
    }
}

/// Unlike `f64::clamp`, this is two vector instructions.
#[inline(always)]
fn clamp(distance: f64, length: f64) -> f64 {
    let distance = if distance > 0.0 { distance } else { 0.0 };
    if distance < length { distance } else { length }
}
