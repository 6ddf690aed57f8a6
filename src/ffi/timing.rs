//! Timelines and speed limits.

use super::pointers::{ask, give_all, give_path, item, list};
use super::status::Status;
use crate::error::choice;
use crate::path::Path;
use crate::timing::SpeedLimits;
use crate::track::Key;

/// A new path with a timeline in place of any it had, or with none if `count` is 0. Each key's
/// value is the time at which to be there, and a place with two keys is a wait. It takes an
/// ArcwayPlacement.
///
/// The motion starts and ends at rest, never goes backwards, and has no step in speed or
/// acceleration. It runs from the time 0 to its last key, and need not cover the whole path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_timing(
    path: *const Path,
    keys: *const Key,
    count: usize,
    placement: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("path", path)?
                .with_timing(list("keys", keys, count)?, choice("placement", placement)?)
        })
    }
}

/// The time of its timeline's last key. With no timeline, this and the next three are
/// ARCWAY_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_duration(path: *const Path, out: *mut f64) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, Path::duration) }
}

/// Where its timeline is at a time. It rests before its first key and after its last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_distance_at_time(
    path: *const Path,
    time: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.distance_at_time(time)) }
}

/// How fast its timeline goes at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_speed_at_time(
    path: *const Path,
    time: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.speed_at_time(time)) }
}

/// When its timeline first comes to a distance. That is 0 up to the first key, and the duration
/// past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_time_at_distance(
    path: *const Path,
    distance: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.time_at_distance(distance)) }
}

/// Writes up to `capacity` keys of its timeline, by distance and from the time 0, and sets `count`
/// to the number there are. That is 0 if it has no timeline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_timing_keys(
    path: *const Path,
    out: *mut Key,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("path", path).map(|path| path.timing_keys().for_each(visit))
        })
    }
}

/// A new path with the quickest speeds that keep to these limits going forwards, as a channel in
/// place of any that had this id. They keep to them across the seam of a closed path too. A sharp
/// corner is a full stop, and the ends of an open path are not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_with_speed_limits(
    path: *const Path,
    channel: u32,
    limits: *const SpeedLimits,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || item("path", path)?.with_speed_limits(channel, *item("limits", limits)?))
    }
}

/// The speed that a channel drives at, or allows as a ceiling. Its square is linear between keys,
/// so it differs from the value of a smooth or linear channel there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_channel_speed(
    path: *const Path,
    id: u32,
    distance: f64,
    out: *mut f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| path.channel_speed(id, distance)) }
}
