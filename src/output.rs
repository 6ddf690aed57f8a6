//! Where answers are written. A host's buffer may be uninitialised, and the bytes between its
//! items may be another thread's, so the core never needs a reference to one.

use crate::error::{Cause, Error, Result};

/// An array that is only written.
pub(crate) trait Output<T> {
    /// How many items fit.
    fn room(&self) -> usize;

    /// Writes the item at an index below [`Self::room`].
    fn put(&mut self, index: usize, item: T);

    /// Fails unless `count` items fit.
    fn check_room(&self, count: usize) -> Result<()> {
        if self.room() < count {
            let cause = Cause::WrongCount { count: self.room(), rule: "room for every answer" };
            return Err(Error::new("out", cause));
        }
        Ok(())
    }
}

impl<T> Output<T> for &mut [T] {
    #[inline(always)]
    fn room(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn put(&mut self, index: usize, item: T) {
        self[index] = item;
    }
}

/// Items of `N` floats that start `stride` floats apart.
pub(crate) struct Strided<'a, const N: usize> {
    floats: &'a mut [f32],
    stride: usize,
}

impl<'a, const N: usize> Strided<'a, N> {
    pub(crate) fn new(floats: &'a mut [f32], stride: usize) -> Result<Self> {
        Ok(Self { floats, stride: check_stride(stride, N)? })
    }
}

impl<const N: usize> Output<[f32; N]> for Strided<'_, N> {
    fn room(&self) -> usize {
        self.floats.len().checked_sub(N).map_or(0, |spare| spare / self.stride + 1)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, item: [f32; N]) {
        self.floats[index * self.stride..][..N].copy_from_slice(&item);
    }
}

/// An array of poses, seven floats each, that takes one in two stores.
pub(crate) trait OverlappingOutput: Output<[f32; 7]> {
    /// `count` of its items. With a constant count, writing to them needs no more checks.
    fn part(&mut self, start: usize, count: usize) -> impl OverlappingOutput;

    /// Writes a pose's first four floats and then its last four.
    fn put_overlapping(&mut self, index: usize, first: [f32; 4], last: [f32; 4]);
}

impl OverlappingOutput for &mut [[f32; 7]] {
    #[inline(always)]
    fn part(&mut self, start: usize, count: usize) -> impl OverlappingOutput {
        &mut self[start..][..count]
    }

    #[inline(always)]
    fn put_overlapping(&mut self, index: usize, first: [f32; 4], last: [f32; 4]) {
        self[index][..4].copy_from_slice(&first);
        self[index][3..].copy_from_slice(&last);
    }
}

impl OverlappingOutput for Strided<'_, 7> {
    #[inline(always)]
    fn part(&mut self, start: usize, _: usize) -> impl OverlappingOutput {
        Strided { floats: &mut self.floats[start * self.stride..], stride: self.stride }
    }

    #[inline(always)]
    fn put_overlapping(&mut self, index: usize, first: [f32; 4], last: [f32; 4]) {
        self.floats[index * self.stride..][..7].as_chunks_mut().0.put_overlapping(0, first, last);
    }
}

pub(crate) fn check_stride(stride: usize, width: usize) -> Result<usize> {
    if stride < width {
        return Err(Error::new("stride", Cause::Invalid("is less than one item")));
    }
    Ok(stride)
}
