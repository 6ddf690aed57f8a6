//! Reading a path at many distances.

use super::pointers::{HostArray, item, list, optional, output, strided_output};
use super::status::{Status, guard};
use crate::error::Result;
use crate::frame::{Frame, Pose};
use crate::path::Path;
use crate::path::reading::{Curvatures, Forwards, Parameters};
use glam::DVec3;

unsafe fn batch<T>(
    path: *const Path,
    distances: *const f64,
    count: usize,
    out: *mut T,
    query: impl FnOnce(&Path, &[f64], HostArray<T>) -> Result<()>,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    guard(|| unsafe {
        query(item("path", path)?, list("distances", distances, count)?, output("out", out, count)?)
    })
}

unsafe fn float_batch<const N: usize>(
    path: *const Path,
    (distances, count): (*const f64, usize),
    origin: *const DVec3,
    (out, stride): (*mut f32, usize),
    query: impl FnOnce(&Path, &[f64], DVec3, HostArray<[f32; N]>) -> Result<()>,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    guard(|| unsafe {
        let origin = optional("origin", origin)?.copied().unwrap_or_default();
        let out = strided_output(out, count, stride)?;
        query(item("path", path)?, list("distances", distances, count)?, origin, out)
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
    unsafe { batch(path, distances, count, out, Path::write_positions) }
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
    unsafe {
        batch(path, distances, count, out, |path, at, out| path.write_each(Forwards, at, out))
    }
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
    unsafe {
        batch(path, distances, count, out, |path, at, out| path.write_each(Curvatures, at, out))
    }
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
    unsafe {
        batch(path, distances, count, out, |path, at, out| path.write_each(Parameters, at, out))
    }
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
    unsafe { batch(path, distances, count, out, Path::write_frames) }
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
    unsafe { batch(path, distances, count, out, Path::write_poses) }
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
    unsafe {
        float_batch(path, (distances, count), origin, (out, stride), Path::write_float_positions)
    }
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
    unsafe { float_batch(path, (distances, count), origin, (out, stride), Path::write_float_poses) }
}
