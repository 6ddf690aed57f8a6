//! Starting, stepping, placing and rebinding one follower.

use super::pointers::{HostArray, ask, checked, checked_mut, give, item, list, output, usable};
use super::status::{Status, guard};
use crate::error::{Result, choice};
use crate::follow::{Event, Follower, Rebind, Step};
use crate::frame::Pose;
use crate::path::Path;
use bytemuck::CheckedBitPattern;
use glam::DVec3;

/// Where on an edited path a follower goes.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern)]
pub enum RebindPolicy {
    /// To the same distance, less the length cut from the front.
    KeepDistance = 0,
    /// To the same share of the length.
    KeepFraction = 1,
    /// To the point nearest to where it was.
    Project = 2,
    /// To the same Bezier parameter, so that it rides moving points.
    KeepKnot = 3,
    /// To the same place in a network, which the new route must pass.
    KeepPlace = 4,
}

/// How far a call got.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RawStep {
    /// The seconds that it did not use, because it has more to do or met a clamped end.
    pub time_left: f64,
    /// The same for a move: the signed distance that it did not go.
    pub distance_left: f64,
    /// How many events it wrote.
    pub event_count: usize,
    /// 1 if it stopped early, or 0. Handle the events, then call again with what is left.
    pub more: i32,
    /// 1 if it now stands at a clamped end that it has run into, or 0. Always 0 for a crowd.
    pub ended: i32,
}

pub(super) unsafe fn rebind_policy<'a>(
    policy: i32,
    old_path: *const Path,
    cut: f64,
) -> Result<Rebind<'a>> {
    // SAFETY: the caller vouches for the pointer.
    let old_path = || unsafe { item("old_path", old_path) };
    Ok(match choice("policy", policy)? {
        RebindPolicy::KeepDistance => Rebind::KeepDistance { cut },
        RebindPolicy::KeepFraction => Rebind::KeepFraction(old_path()?),
        RebindPolicy::Project => Rebind::Project(old_path()?),
        RebindPolicy::KeepKnot => Rebind::KeepKnot(old_path()?),
        RebindPolicy::KeepPlace => Rebind::KeepPlace(old_path()?),
    })
}

/// An export that fills an event buffer and reports how far it got.
#[inline(always)]
pub(super) unsafe fn give_step(
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
    run: impl FnOnce(HostArray<Event>) -> Result<Step>,
) -> Status {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let (events, step) =
            (unsafe { output("events", events, capacity)? }, usable("step", step)?);
        let Step { event_count, time_left, distance_left, more, ended } = run(events)?;
        let (more, ended) = (more.into(), ended.into());
        // SAFETY: it is not null and is aligned, and the caller vouches for the rest.
        unsafe { step.write(RawStep { time_left, distance_left, event_count, more, ended }) };
        Ok(())
    })
}

/// A follower at distance 0, at rest, clamped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_init(path: *const Path, out: *mut Follower) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| Ok(Follower::new(path))) }
}

/// Reads the `size` bytes of a follower that this release, or an earlier one, saved. They need
/// not be aligned. To save one, copy its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_load(
    bytes: *const u8,
    size: usize,
    out: *mut Follower,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give(out, || Follower::from_bytes(list("bytes", bytes, size)?)) }
}

/// Advances by `dt` seconds and writes up to `capacity` events. NULL and 0 discard them. While
/// `step->more` is set, call again with `step->time_left`. At a clamped end `step->ended` is set,
/// and any time left is the caller's to spend on another path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_advance(
    path: *const Path,
    follower: *mut Follower,
    dt: f64,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_step(events, capacity, step, |events| {
            checked_mut("follower", follower)?.advance_into(item("path", path)?, dt, events)
        })
    }
}

/// Where to draw a follower: `offset` to the right of the path, and turned as `facing` and
/// `upright` say. With an offset, it goes round a sharp corner without a jump.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_pose(
    path: *const Path,
    follower: *const Follower,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(path, out, |path| checked("follower", follower)?.pose(path)) }
}

/// As arcway_follower_advance, on a path that the host has tilted. `up` is the world's up in the
/// path's space, and a coaster's gravity acts against it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_advance_tilted(
    path: *const Path,
    follower: *mut Follower,
    up: *const DVec3,
    dt: f64,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_step(events, capacity, step, |events| {
            let (path, up) = (item("path", path)?, *item("up", up)?);
            checked_mut("follower", follower)?.advance_tilted_into(path, up, dt, events)
        })
    }
}

/// As arcway_follower_pose, in the path's space, but `upright` goes by `up`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_pose_tilted(
    path: *const Path,
    follower: *const Follower,
    up: *const DVec3,
    out: *mut Pose,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| checked("follower", follower)?.pose_tilted(path, *item("up", up)?))
    }
}

/// Goes a signed distance in the follower's `direction`, whatever its speed and rate, and reports
/// what it passes as a step does. While `step->more` is set, call again with `step->distance_left`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_move(
    path: *const Path,
    follower: *mut Follower,
    distance: f64,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_step(events, capacity, step, |mut events| {
            checked_mut("follower", follower)?.move_into(item("path", path)?, distance, &mut events)
        })
    }
}

/// Goes to a distance on its path or on another, and skips what lies between. A distance past an
/// end is clamped, wrapped or folded as the follower's `wrap` says, and whole laps are counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_place(
    path: *const Path,
    follower: *mut Follower,
    distance: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.place(item("path", path)?, distance) })
}

/// Moves a follower to the edited `path`, by an ArcwayRebindPolicy. ARCWAY_REBIND_KEEP_DISTANCE
/// reads `cut`, the length cut from the front, and `old_path` may be NULL. The others read
/// `old_path` alone. Markers with the same ids in the same order are the same markers: one that
/// the edit carries past the follower is reported in its next step, and none is repeated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_rebind(
    path: *const Path,
    follower: *mut Follower,
    policy: i32,
    old_path: *const Path,
    cut: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("follower", follower)?
            .rebind(item("path", path)?, rebind_policy(policy, old_path, cut)?)
    })
}
