//! New paths from old.

use super::pointers::{give_path, item, path_list};
use super::status::Status;
use crate::frame::Pose;
use crate::path::{JoinOptions, Path};

/// The open path between two distances. On a closed path, a `to` before `from` crosses the seam.
/// It keeps the markers from `from` up to `to`, and any at this path's own end. A slice of a
/// route is a route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_slice(
    path: *const Path,
    from: f64,
    to: f64,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.slice(from, to)) }
}

/// The pieces end to end. Ends are welded up to ARCWAY_MAX_WELD_GAP apart, plus the rounding of
/// `float`. If `align` is not 0, each piece first moves onto the end frame of the one before. If
/// `closed` is not 0, the last is welded to the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_join(
    pieces: *const *const Path,
    count: usize,
    align: i32,
    closed: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            let options = JoinOptions { align: align != 0, closed: closed != 0 };
            Path::join(&path_list("pieces", pieces, count)?, options)
        })
    }
}

/// The lane this far to the right and up. It has the same knots, and a parameter means the same
/// place on both. Markers, channels, gaps and bank are carried across. Corners are mitred, and a
/// turn tighter than the offset is an error that says where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_offset(
    path: *const Path,
    right: f64,
    up: f64,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.offset(right, up)) }
}

/// The same, with the offset multiplied by one of the path's channels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_offset_by_channel(
    path: *const Path,
    channel: u32,
    right: f64,
    up: f64,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.offset_by_channel(channel, right, up)) }
}

/// The same path from its other end. Frames keep their up and turn round, unless they are free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_reversed(path: *const Path, out: *mut *mut Path) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.reversed()) }
}

/// The same path, turned about the origin and then shifted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_moved(
    path: *const Path,
    motion: *const Pose,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path)?.moved(*item("motion", motion)?)) }
}

/// Another handle to the same path, to be freed on its own. It shares everything, and is quick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_clone(path: *const Path, out: *mut *mut Path) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("path", path).cloned()) }
}
