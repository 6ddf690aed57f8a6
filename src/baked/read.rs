//! Reading a baked path, at one distance or many. The bits are the same either way.

use super::grid::place;
use super::table::Span;
use super::{Baked, BakedPose};
use crate::error::Result;
use crate::output::{Output, OverlappingOutput, Strided};
use crate::path::up_to;
use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::Vec4;

/// This many distances are put on the grid together, in vectors.
const BLOCK: usize = 64;
/// More spans than this outgrow the second-level cache. A block's buckets are then all loaded
/// before any span, so that more misses overlap; on a smaller table that only adds work.
const CACHED_SPANS: usize = 4096;

impl Baked {
    /// The pose at a distance.
    #[inline(always)]
    pub fn pose(&self, distance: f64) -> Result<BakedPose> {
        let distance = up_to("distance", distance, self.length)?;
        let (span, along) = self.table.locate(self.grid.shifted(distance));
        // Choosing a level would take longer than the wider vectors save.
        let position = span.at(along, |lanes| Vec4::from_slice(&lanes[..4])).truncate();
        let rotation = span.at(along, |lanes| Vec4::from_slice(&lanes[4..]));
        Ok(BakedPose { position: position.to_array(), rotation: rotation.to_array() })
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
        match stride {
            3 => self.write_positions(distances, out.as_chunks_mut().0),
            _ => self.write_positions(distances, Strided::new(out, stride)?),
        }
    }

    pub(crate) fn write_poses(&self, distances: &[f64], out: impl OverlappingOutput) -> Result<()> {
        self.check_batch(distances, &out)?;
        dispatch!(self.level, simd => {
            let (mut out, (blocks, rest)) = (out, distances.as_chunks());
            for (start, block) in (0..).step_by(BLOCK).zip(blocks) {
                let mut part = out.part(start, BLOCK);
                self.read_block(simd, block, #[inline(always)] |index, lanes| put(&mut part, index, lanes));
            }
            for (index, &distance) in (blocks.len() * BLOCK..).zip(rest) {
                put(&mut out, index, self.lanes(simd, distance));
            }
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
        let (span, along) = self.table.locate(self.grid.shifted(clamp(distance, self.length)));
        wide(simd, span, along)
    }

    /// Gives `write` each index with the lanes of its pose, in no fixed order. Distances are
    /// clamped.
    #[inline(always)]
    pub(crate) fn each_pose<S: Simd>(
        &self,
        simd: S,
        distances: &[f64],
        mut write: impl FnMut(usize, f32x8<S>),
    ) {
        let (blocks, rest) = distances.as_chunks();
        for (start, block) in (0..).step_by(BLOCK).zip(blocks) {
            self.read_block(
                simd,
                block,
                #[inline(always)]
                |index, lanes| write(start + index, lanes),
            );
        }
        for (index, &distance) in (blocks.len() * BLOCK..).zip(rest) {
            write(index, self.lanes(simd, distance));
        }
    }

    #[inline(always)]
    fn read_block<S: Simd>(
        &self,
        simd: S,
        distances: &[f64; BLOCK],
        mut write: impl FnMut(usize, f32x8<S>),
    ) {
        let (table, mut shifted, mut places) = (self.table.reader(), [0.0; BLOCK], [0; BLOCK]);
        for index in 0..BLOCK {
            shifted[index] = self.grid.shifted(clamp(distances[index], self.length));
            places[index] = place(shifted[index]);
        }
        // Searches wait until the end, since a call in the loop would cost it its registers.
        let mut crowded = 0_u64;
        let mut read = std::convert::identity(
            #[inline(always)]
            |index: usize, guess| match table.guessed(guess, shifted[index]) {
                Some((span, along)) => write(index, wide(simd, span, along)),
                None => mark(&mut crowded, index),
            },
        );
        if self.table.span_count() <= CACHED_SPANS {
            unrolled(
                #[inline(always)]
                |index| {
                    read(index, table.guess(table.bucket(places[index]), places[index]));
                },
            );
        } else {
            let mut guesses = [0; BLOCK];
            unrolled(
                #[inline(always)]
                |index| guesses[index] = table.bucket(places[index]),
            );
            for index in 0..BLOCK {
                guesses[index] = table.guess(guesses[index], places[index]);
            }
            unrolled(
                #[inline(always)]
                |index| read(index, guesses[index]),
            );
        }
        while crowded != 0 {
            let index = crowded.trailing_zeros() as usize;
            write(index, self.lanes(simd, distances[index]));
            crowded &= crowded - 1;
        }
    }
}

#[inline(always)]
fn put<S: Simd>(out: &mut impl OverlappingOutput, index: usize, lanes: f32x8<S>) {
    let (first, last) = lanes.split();
    out.put_overlapping(index, first.to_array(), last.to_array());
}

#[inline(always)]
fn wide<S: Simd>(simd: S, span: &Span, along: f32) -> f32x8<S> {
    span.at(
        along,
        #[inline(always)]
        |lanes| f32x8::load_array(simd, *lanes),
    )
}

#[cold]
#[inline(always)]
fn mark(set: &mut u64, index: usize) {
    *set |= 1 << index;
}

/// A loop over a block. The compiler does not unroll one that can panic.
#[inline(always)]
fn unrolled(mut body: impl FnMut(usize)) {
    for four in 0..BLOCK / 4 {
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
