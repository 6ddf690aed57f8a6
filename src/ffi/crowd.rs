//! Advancing many followers in one call.

use super::follower::{RawStep, give_step};
use super::pointers::{HostArray, item, list, list_mut, optional, output, strided_output};
use super::status::Status;
use crate::baked::Baked;
use crate::error::Result;
use crate::follow::{
    Doubles, Event, Extras, Floats, Follower, Followers, NoPoses, Paths, PoseOutput, Source,
    Unchecked, advance_crowd, check_all,
};
use crate::frame::Pose;
use crate::path::Path;
use glam::DVec3;
use std::ops::Range;

/// The host's followers, in whose enums it may have written anything.
struct HostFollowers<'a>(&'a mut [Unchecked]);

impl Followers for HostFollowers<'_> {
    fn unchecked(&self) -> &[Unchecked] {
        self.0
    }

    fn checked(
        &mut self,
        source: Source,
        range: Range<usize>,
    ) -> Result<(&mut [Follower], Extras)> {
        let extras = check_all(source, self.0, range.clone())?;
        let passed: *mut [Unchecked] = &mut self.0[range];
        // SAFETY: the two types have one layout, and `check_all` passes only valid followers.
        Ok((unsafe { &mut *(passed as *mut [Follower]) }, extras))
    }
}

/// The host's paths. Whoever makes this vouches for each pointer that is not null.
struct HostPaths<'a>(&'a [*const Path]);

impl Paths for HostPaths<'_> {
    fn checked(&self, range: Range<usize>) -> Result<&[&Path]> {
        for index in range.clone() {
            // SAFETY: as the type says.
            unsafe { item("paths", self.0[index]) }.map_err(|error| error.at(index))?;
        }
        let passed: *const [*const Path] = &self.0[range];
        // SAFETY: a pointer and a reference have one layout, and each of these is a valid reference.
        Ok(unsafe { &*(passed as *const [&Path]) })
    }
}

/// What the host gave for a crowd to move on.
#[derive(Clone, Copy)]
enum On {
    Path(*const Path),
    Baked(*const Path, *const Baked),
    Paths(*const *const Path),
}

unsafe fn advance<P: PoseOutput>(
    on: On,
    (followers, count): (*mut Follower, usize),
    dt: f64,
    (events, capacity, step): (*mut Event, usize, *mut RawStep),
    poses: impl FnOnce() -> Result<P>,
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        give_step(events, capacity, step, |mut events| {
            let host_paths;
            let source = match on {
                On::Path(path) => Source::Shared(item("path", path)?, None),
                On::Baked(path, baked) => {
                    Source::Shared(item("path", path)?, Some(item("baked", baked)?))
                }
                On::Paths(paths) => {
                    host_paths = HostPaths(list("paths", paths, count)?);
                    Source::Scattered(&host_paths)
                }
            };
            let mut followers = HostFollowers(list_mut("followers", followers.cast(), count)?);
            advance_crowd(source, &mut followers, dt, poses()?, &mut events)
        })
    }
}

unsafe fn advance_to_doubles(
    on: On,
    crowd: (*mut Follower, usize),
    dt: f64,
    out: *mut Pose,
    buffer: (*mut Event, usize, *mut RawStep),
) -> Status {
    // SAFETY: the caller vouches for each pointer.
    unsafe {
        match out.is_null() {
            true => advance(on, crowd, dt, buffer, || Ok(NoPoses)),
            false => advance(on, crowd, dt, buffer, || output("out", out, crowd.1).map(Doubles)),
        }
    }
}

unsafe fn floats<const N: usize>(
    origin: *const DVec3,
    out: *mut f32,
    count: usize,
    stride: usize,
) -> Result<Floats<HostArray<[f32; N]>, N>> {
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        let origin = optional("origin", origin)?.copied().unwrap_or_default();
        Ok(Floats { origin, out: strided_output(out, count, stride)? })
    }
}

/// Advances `count` followers by `dt` seconds and, unless `out` is NULL, writes `count` poses, each
/// as arcway_follower_pose gives it. Events carry their follower's index.
///
/// A follower whose event does not fit waits there and keeps the time that it is owed. While
/// `step->more` is set, call again with `step->time_left`, which for a crowd is always 0,
/// and the same `out`. Such a call touches only the followers that it has room for, unless it is
/// the last.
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
        advance_to_doubles(On::Path(path), (followers, count), dt, out, (events, capacity, step))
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
        advance(On::Path(path), (followers, count), dt, (events, capacity, step), || {
            floats::<7>(origin, out, count, stride)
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
        advance(On::Path(path), (followers, count), dt, (events, capacity, step), || {
            floats::<4>(origin, out, count, stride)
        })
    }
}

/// As arcway_crowd_advance_float, with poses read from `baked`, which was baked from `path`. They
/// are relative to its origin. The followers and their events are just as without it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_baked(
    path: *const Path,
    baked: *const Baked,
    followers: *mut Follower,
    count: usize,
    dt: f64,
    out: *mut f32,
    stride: usize,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        advance(On::Baked(path, baked), (followers, count), dt, (events, capacity, step), || {
            floats::<7>(&item("baked", baked)?.origin(), out, count, stride)
        })
    }
}

/// As arcway_crowd_advance_baked, with the 4 floats of arcway_crowd_advance_2d.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_baked_2d(
    path: *const Path,
    baked: *const Baked,
    followers: *mut Follower,
    count: usize,
    dt: f64,
    out: *mut f32,
    stride: usize,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        advance(On::Baked(path, baked), (followers, count), dt, (events, capacity, step), || {
            floats::<4>(&item("baked", baked)?.origin(), out, count, stride)
        })
    }
}

/// As arcway_crowd_advance, with each follower on the path at its own index in `paths`, which has
/// `count` items. A path may be listed many times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_on_paths(
    paths: *const *const Path,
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
        advance_to_doubles(On::Paths(paths), (followers, count), dt, out, (events, capacity, step))
    }
}

/// As arcway_crowd_advance_on_paths, with the 7 floats of arcway_crowd_advance_float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_on_paths_float(
    paths: *const *const Path,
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
        advance(On::Paths(paths), (followers, count), dt, (events, capacity, step), || {
            floats::<7>(origin, out, count, stride)
        })
    }
}

/// As arcway_crowd_advance_on_paths, with the 4 floats of arcway_crowd_advance_2d.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_crowd_advance_on_paths_2d(
    paths: *const *const Path,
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
        advance(On::Paths(paths), (followers, count), dt, (events, capacity, step), || {
            floats::<4>(origin, out, count, stride)
        })
    }
}
