//! Markers, channels, gaps and roll.

use super::pointers::{ask, give_all, give_path, item, list};
use super::status::Status;
use crate::error::choice;
use crate::path::{Gap, KnotMarker, Marker, Path};
use crate::track::Key;

/// A new path that shares this one's geometry, with these markers in place of any it had. Markers
/// at one distance keep their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_markers(
    path: *const Path,
    markers: *const Marker,
    count: usize,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.with_markers(list("markers", markers, count)?)) }
}

/// The same as arcway_path_with_markers, placed by knot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_knot_markers(
    path: *const Path,
    markers: *const KnotMarker,
    count: usize,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || item("path", path)?.with_knot_markers(list("markers", markers, count)?))
    }
}

/// A new path with a channel in place of any that had this id, or without that channel if `count`
/// is 0. It takes an ArcwayInterpolation and an ArcwayPlacement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_channel(
    path: *const Path,
    id: u32,
    keys: *const Key,
    count: usize,
    interpolation: i32,
    placement: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("path", path)?.with_channel(
                id,
                list("keys", keys, count)?,
                choice("interpolation", interpolation)?,
                choice("placement", placement)?,
            )
        })
    }
}

/// A new path with its frames banked further by these radians. Positive roll tips up towards
/// right. It takes an ArcwayInterpolation and an ArcwayPlacement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_roll(
    path: *const Path,
    keys: *const Key,
    count: usize,
    interpolation: i32,
    placement: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("path", path)?.with_roll(
                list("keys", keys, count)?,
                choice("interpolation", interpolation)?,
                choice("placement", placement)?,
            )
        })
    }
}

/// A new path with these gaps in place of any it had. It takes an ArcwayPlacement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_gaps(
    path: *const Path,
    gaps: *const Gap,
    count: usize,
    placement: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("path", path)?
                .with_gaps(list("gaps", gaps, count)?, choice("placement", placement)?)
        })
    }
}

/// Writes up to `capacity` markers in order of distance, and sets `count` to the number there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_markers(
    path: *const Path,
    out: *mut Marker,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path).map(|path| path.markers().iter().copied().for_each(visit))
        })
    }
}

/// The value of a channel at a distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_channel(
    path: *const Path,
    id: u32,
    distance: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.channel(id, distance)) }
}

/// 1 if a distance is in a gap, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_is_gap(
    path: *const Path,
    distance: f64,
    out: *mut i32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.is_gap(distance).map(i32::from)) }
}
