//! Baked paths.

use super::pointers::{ask_of, boxed, give, item, list, optional, strided_output};
use super::status::{Status, guard};
use crate::baked::{BakeOptions, Baked};
use crate::path::Path;
use glam::DVec3;

/// Facts about a baked path.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct BakedInfo {
    /// The path's arc length.
    pub length: f64,
    /// How far a position may be from the path's. The rounding of floats adds up to 2.4e-7 of its
    /// distance from the origin.
    pub tolerance: f64,
    /// How far a rotation may be from the path's, in radians.
    pub angle_tolerance: f64,
    /// What positions are relative to.
    pub origin: DVec3,
    /// The buffer that the shader includes read. It lasts until the baked path is freed.
    pub data: *const u8,
    /// Its size in bytes, a multiple of 16.
    pub data_size: usize,
}

/// Fits floats to a path's poses, relative to `origin` (NULL is zero). Positions are within
/// `tolerance` of the path's, plus the rounding of floats, and rotations within 1e-3 radians. A
/// tolerance of 0 means 1e-4, or that share of a length under 1. Corners stay sharp.
///
/// The result is the caller's to free, and outlives the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_bake(
    path: *const Path,
    tolerance: f64,
    origin: *const DVec3,
    out: *mut *mut Baked,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { arcway_path_bake_with_angle(path, tolerance, 0.0, origin, out) }
}

/// As arcway_path_bake, with rotations within `angle_tolerance`: from 1e-4 to 1 radians, or 0 for
/// 1e-3.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_bake_with_angle(
    path: *const Path,
    tolerance: f64,
    angle_tolerance: f64,
    origin: *const DVec3,
    out: *mut *mut Baked,
) -> Status {
    let [tolerance, angle_tolerance] =
        [tolerance, angle_tolerance].map(|given| (given != 0.0).then_some(given));
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give(out, || {
            let origin = optional("origin", origin)?.copied().unwrap_or_default();
            boxed(item("path", path)?.bake(&BakeOptions { tolerance, angle_tolerance, origin })?)
        })
    }
}

/// Frees a baked path that no other thread is using. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_free(baked: *mut Baked) {
    if !baked.is_null() {
        // SAFETY: every baked path given to the host is a box, and the host frees it once.
        drop(unsafe { Box::from_raw(baked) });
    }
}

/// Writes its length, tolerances and origin, and where its data is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_info(baked: *const Baked, out: *mut BakedInfo) -> Status {
    let facts = |baked: &Baked| BakedInfo {
        length: baked.length(),
        tolerance: baked.tolerance(),
        angle_tolerance: baked.angle_tolerance(),
        origin: baked.origin(),
        data: baked.data().as_ptr(),
        data_size: baked.data().len(),
    };
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give(out, || item("baked", baked).map(facts)) }
}

/// The bytes that it holds, or 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_memory(baked: *const Baked) -> usize {
    // SAFETY: the header's rules hold for the pointer.
    unsafe { item("baked", baked) }.map_or(0, Baked::memory)
}

/// Writes three floats: x, y and z relative to the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_position(
    baked: *const Baked,
    distance: f64,
    out: *mut f32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask_of(
            "baked",
            baked,
            out.cast(),
            #[inline(always)]
            |baked| baked.position(distance),
        )
    }
}

/// Writes seven floats: x, y and z relative to the origin, then the quaternion's x, y, z and w.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_pose(
    baked: *const Baked,
    distance: f64,
    out: *mut f32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask_of(
            "baked",
            baked,
            out.cast(),
            #[inline(always)]
            |baked| baked.pose(distance),
        )
    }
}

/// Writes `count` positions, each with the bits of the single call. They start `stride` bytes
/// apart, at least 12, and the bytes between are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_positions(
    baked: *const Baked,
    distances: *const f64,
    count: usize,
    out: *mut f32,
    stride: usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        let out = strided_output(out, count, stride)?;
        item("baked", baked)?.write_positions(list("distances", distances, count)?, out)
    })
}

/// Writes `count` poses, each with the bits of the single call. They start `stride` bytes apart,
/// at least 28, and the bytes between are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_baked_poses(
    baked: *const Baked,
    distances: *const f64,
    count: usize,
    out: *mut f32,
    stride: usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        let out = strided_output(out, count, stride)?;
        item("baked", baked)?.write_poses(list("distances", distances, count)?, out)
    })
}
