//! Starting, stepping, placing and rebinding one follower.

use super::pointers::{ask, give, item, item_mut, list, list_mut};
use super::status::{Status, guard};
use crate::error::{Result, choice};
use crate::follow::{Event, Follower, Rebind, Step};
use crate::path::Path;
use bytemuck::CheckedBitPattern;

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
    })
}

/// An export that fills an event buffer and reports how far it got.
#[inline(always)]
pub(super) unsafe fn give_step(
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
    run: impl FnOnce(&mut [Event]) -> Result<Step>,
) -> Status {
    guard(|| {
        // SAFETY: the caller vouches for both pointers.
        let (events, step) =
            unsafe { (list_mut("events", events, capacity)?, item_mut("step", step)?) };
        let Step { event_count, time_left, distance_left, more } = run(events)?;
        *step = RawStep { time_left, distance_left, event_count, more: more.into() };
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
/// `step->more` is set, call again with `step->time_left`. At a clamped end there is time left
/// without `more`, for the caller to spend on another path.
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
            item_mut("follower", follower)?.advance(item("path", path)?, dt, events)
        })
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
        give_step(events, capacity, step, |events| {
            item_mut("follower", follower)?.move_by(item("path", path)?, distance, events)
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
    guard(|| unsafe { item_mut("follower", follower)?.place(item("path", path)?, distance) })
}

/// Moves a follower to the edited `path`, by an ArcwayRebindPolicy. It fires no events and repeats
/// none. ARCWAY_REBIND_KEEP_DISTANCE reads `cut`, the length cut from the front, and `old_path` may
/// be NULL. The others read `old_path` alone.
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
        item_mut("follower", follower)?
            .rebind(item("path", path)?, rebind_policy(policy, old_path, cut)?)
    })
}
