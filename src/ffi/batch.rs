//! Reading a path at many distances.

use super::pointers::{item, list, list_mut, optional, strided};
use super::status::{Status, guard};
use crate::error::Result;
use crate::frame::{Frame, Pose};
use crate::path::Path;
use glam::DVec3;

type Batch<T> = fn(&Path, &[f64], &mut [T]) -> Result<()>;
type FloatBatch = fn(&Path, &[f64], DVec3, &mut [f32], usize) -> Result<()>;

unsafe fn batch<T>(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut T,
    query: Batch<T>,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    guard(|| unsafe {
        query(
            item("path", path)?,
            list("distances", distances, count)?,
            list_mut("out", out, count)?,
        )
    })
}

unsafe fn float_batch(
    path: *const Path,
    (distances, count): (*const f64, usize),
    origin: *const DVec3,
    (out, width, stride): (*mut f32, usize, usize),
    query: FloatBatch,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    guard(|| unsafe {
        let origin = optional("origin", origin)?.copied().unwrap_or_default();
        let (out, stride) = strided(out, count, width, stride)?;
        query(item("path", path)?, list("distances", distances, count)?, origin, out, stride)
    })
}

/// Writes `count` positions, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_positions(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::positions) }
}

/// Writes `count` directions of travel, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_forwards(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::forwards) }
}

/// Writes `count` curvature vectors, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_curvatures(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::curvatures) }
}

/// Writes `count` Bezier parameters, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_parameters(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::parameters) }
}

/// Writes `count` frames, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_frames(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut Frame,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::frames) }
}

/// Writes `count` poses, each with the bits of the single call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_poses(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { batch(path, distances, count, out, Path::poses) }
}

/// Writes `count` positions as three floats each, relative to `origin` (NULL is zero). They start
/// `stride` bytes apart, at least 12, and the bytes between are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_positions_float(
    path: *const Path,
    distances: *const f64,
    count: usize,
    origin: *const DVec3,
    out: *mut f32,
    stride: usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { float_batch(path, (distances, count), origin, (out, 3, stride), Path::positions_f32) }
}

/// Writes `count` poses as seven floats each: x, y and z relative to `origin` (NULL is zero), then
/// the quaternion's x, y, z and w. They start `stride` bytes apart, at least 28, and the bytes
/// between are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_poses_float(
    path: *const Path,
    distances: *const f64,
    count: usize,
    origin: *const DVec3,
    out: *mut f32,
    stride: usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { float_batch(path, (distances, count), origin, (out, 7, stride), Path::poses_f32) }
}
