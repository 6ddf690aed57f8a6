//! Reading back what a path is made of.

use super::pointers::{give_all, item, output};
use super::status::Status;
use crate::curve::Knot;
use crate::output::Output;
use crate::path::{Gap, Path};
use crate::track::Key;

/// Lists knots from which arcway_path_from_knots builds the same curve, closed if this one is.
/// Arcs, rounded corners, lanes and midpoint smoothing have more of them than their `knot_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_knots(
    path: *const Path,
    out: *mut Knot,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path).map(|path| path.knots().for_each(visit))
        })
    }
}

/// Lists the ids of a path's channels, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_channel_ids(
    path: *const Path,
    out: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path).map(|path| path.channel_ids().for_each(visit))
        })
    }
}

/// Lists a channel's keys by distance, and gives their ArcwayInterpolation. On a derived path they
/// are linear keys, within 1e-4 of the rise between the keys that they came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_channel_keys(
    path: *const Path,
    id: u32,
    interpolation: *mut i32,
    out: *mut Key,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            let mut interpolation = output("interpolation", interpolation, 1)?;
            interpolation.put(0, item("path", path)?.channel_keys(id, visit)? as i32);
            Ok(())
        })
    }
}

/// Lists a path's gaps by distance, in order. One that crosses the seam is two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_gaps(
    path: *const Path,
    out: *mut Gap,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path).map(|path| path.gaps().for_each(visit))
        })
    }
}
