//! Advancing many followers in one call.

use super::follower::{RawStep, give_step};
use super::pointers::{item, list_mut, optional, strided};
use super::status::Status;
use crate::error::Result;
use crate::follow::{CrowdPoses, Event, FloatPoses, Follower};
use crate::frame::Pose;
use crate::path::Path;
use glam::DVec3;

unsafe fn advance<'a>(
    path: *const Path,
    (followers, count): (*mut Follower, usize),
    dt: f64,
    (events, capacity, step): (*mut Event, usize, *mut RawStep),
    poses: impl FnOnce() -> Result<CrowdPoses<'a>>,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        give_step(events, capacity, step, |events| {
            item("path", path)?.advance_crowd(
                list_mut("followers", followers, count)?,
                dt,
                poses()?,
                events,
            )
        })
    }
}

unsafe fn floats<'a>(
    origin: *const DVec3,
    out: *mut f32,
    count: usize,
    width: usize,
    stride: usize,
) -> Result<FloatPoses<'a>> {
    // SAFETY: the caller vouches for both pointers.
    let (origin, (out, stride)) =
        unsafe { (optional("origin", origin)?, strided(out, count, width, stride)?) };
    Ok(FloatPoses { origin: origin.copied().unwrap_or_default(), out, stride })
}

/// Advances `count` followers by `dt` seconds and, unless `out` is NULL, writes `count` poses, each
/// shifted right by its follower's `offset`. Events carry their follower's index.
///
/// A follower whose event does not fit waits there and keeps the time that it is owed. While
/// `step->more` is set, call again with `step->time_left`, which for a crowd is always 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance(
    path: *const Path,
    followers: *mut Follower,
    count: usize,
    dt: f64,
    out: *mut Pose,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        advance(path, (followers, count), dt, (events, capacity, step), || match out.is_null() {
            true => Ok(CrowdPoses::None),
            false => list_mut("out", out, count).map(CrowdPoses::Doubles),
        })
    }
}

/// As arcway_crowd_advance, but every `stride` bytes it writes 7 floats: x, y and z relative to
/// `origin`, which may be NULL, then the quaternion's x, y, z and w.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_float(
    path: *const Path,
    followers: *mut Follower,
    count: usize,
    dt: f64,
    origin: *const DVec3,
    out: *mut f32,
    stride: usize,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        advance(path, (followers, count), dt, (events, capacity, step), || {
            floats(origin, out, count, 7, stride).map(CrowdPoses::Floats)
        })
    }
}

/// As arcway_crowd_advance, for a path with 2D axes. Every `stride` bytes it writes 4 floats: x and
/// y relative to `origin`, which may be NULL, then the cosine and sine of the angle from +X to +Y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_2d(
    path: *const Path,
    followers: *mut Follower,
    count: usize,
    dt: f64,
    origin: *const DVec3,
    out: *mut f32,
    stride: usize,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        advance(path, (followers, count), dt, (events, capacity, step), || {
            floats(origin, out, count, 4, stride).map(CrowdPoses::Planar)
        })
    }
}
