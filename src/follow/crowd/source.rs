//! What a crowd moves on.

use crate::baked::Baked;
use crate::error::Result;
use crate::path::Path;
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// One path, and the baked form that poses come from, if any.
    Shared(&'a Path, Option<&'a Baked>),
    /// A path for each follower.
    Scattered(&'a dyn Paths),
}

/// An array of paths. A C host's may hold null pointers, so only what is checked is a [`Path`].
pub(crate) trait Paths {
    fn checked(&self, range: Range<usize>) -> Result<&[&Path]>;
}

impl Paths for &[&Path] {
    fn checked(&self, range: Range<usize>) -> Result<&[&Path]> {
        Ok(&self[range])
    }
}

impl<'a> Source<'a> {
    /// The path of the follower at an index.
    pub(super) fn path(self, index: usize) -> Result<&'a Path> {
        match self {
            Self::Shared(path, _) => Ok(path),
            Self::Scattered(paths) => Ok(paths.checked(index..index + 1)?[0]),
        }
    }
}
