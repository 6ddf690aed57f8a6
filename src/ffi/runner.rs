//! Starting, advancing and steering a runner.

use super::body::{HostWorld, RawWorld};
use super::follower::{RawStep, give_step, rebind_policy};
use super::pointers::{ask, checked, checked_mut, give, item, list, optional};
use super::status::{Status, guard};
use crate::follow::Event;
use crate::frame::Pose;
use crate::path::Path;
use crate::runner::{Runner, RunnerOptions};

/// A runner running at distance 0, at rest, clamped. `options` may be NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_init(
    path: *const Path,
    options: *const RunnerOptions,
    out: *mut Runner,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(path, out, |path| {
            Runner::new(path, &optional("options", options)?.copied().unwrap_or_default())
        })
    }
}

/// Reads the `size` bytes of a runner that this release, or an earlier one, saved. They need not
/// be aligned. To save one, copy its bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_load(
    bytes: *const u8,
    size: usize,
    out: *mut Runner,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give(out, || Runner::from_bytes(list("bytes", bytes, size)?)) }
}

/// Advances by the whole ticks in `dt` seconds, keeps the remainder, and writes up to `capacity`
/// events. NULL and 0 discard them. `world` may be NULL for no obstacles. Its callback sees the
/// runner as it was before this call, and must not change it. While `step->more` is set, call
/// again with `step->time_left`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_advance(
    path: *const Path,
    runner: *mut Runner,
    dt: f64,
    world: *const RawWorld,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer. With a world the ticks work on a copy, so
    // the callback may read the host's own.
    unsafe {
        give_step(events, capacity, step, |mut events| {
            let path = item("path", path)?;
            let Some(mut world) = HostWorld::new(world)? else {
                return checked_mut("runner", runner)?.advance_into(path, dt, None, &mut events);
            };
            let mut moved = *checked("runner", runner)?;
            let step = moved.advance_into(path, dt, Some(&mut world), &mut events)?;
            runner.write(moved);
            Ok(step)
        })
    }
}

/// The pose to draw: between the last two ticks, by the time that does not yet make a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_pose(runner: *const Runner, out: *mut Pose) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give(out, || checked("runner", runner)?.pose()) }
}

/// Takes off at `speed`, relative to its support. It fails with ARCWAY_ERROR_NOT_FOUND unless the
/// runner is running, ran off an edge within the grace time, or has an `options.jump_buffer` in
/// which to wait for a landing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_jump(runner: *mut Runner, speed: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("runner", runner) }?.jump(speed))
}

/// Sets the vertical speed in any state, for double jumps, springs and dives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_launch(runner: *mut Runner, speed: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("runner", runner) }?.launch(speed))
}

/// Keeps `share`, from 0 to 1, of the upward speed of a jump or of one that is buffered. Call it
/// when the button is let go. It does nothing to a runner that is on its feet or coming down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_cut_jump(runner: *mut Runner, share: f64) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("runner", runner) }?.cut_jump(share))
}

/// Starts a switch to the lane `target` that takes `duration` seconds. From then on, advance the
/// runner on `target`; its old path may be freed. It fails with ARCWAY_ERROR_NOT_FOUND if no part
/// of `target` within `options.switch_reach` is abreast of the runner and heads its way, and for
/// no other reason.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_switch(
    target: *const Path,
    runner: *mut Runner,
    duration: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { checked_mut("runner", runner)?.switch(item("target", target)?, duration) })
}

/// Goes over to the nearest place on `target`, whichever way that runs, and keeps its position and
/// speed. It is eased into its place beside `target` over `duration` seconds. From then on, advance
/// it on `target`. `heading` is 1 to go towards the end of `target`, -1 towards its start, or 0 for
/// the way nearest to its own. It fails with ARCWAY_ERROR_NOT_FOUND if no part of `target` is within
/// `options.switch_reach`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_transfer(
    target: *const Path,
    runner: *mut Runner,
    heading: i32,
    duration: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("runner", runner)?.transfer(item("target", target)?, heading, duration)
    })
}

/// Takes the runner into another space: turns it about the origin and then shifts it, as
/// arcway_path_moved does a path. arcway_runner_rebind brings it back onto its path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_carry(runner: *mut Runner, motion: *const Pose) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { checked_mut("runner", runner)?.carry(*item("motion", motion)?) })
}

/// Puts the runner on its path or on another, with no sweep or interpolation: running if `height`
/// is 0, and otherwise falling from rest. Any switch, and any events not yet reported, are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_place(
    path: *const Path,
    runner: *mut Runner,
    distance: f64,
    offset: f64,
    height: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("runner", runner)?.place(item("path", path)?, distance, offset, height)
    })
}

/// Moves a runner to the edited `path`, as arcway_follower_rebind moves a follower. The body, and
/// any jump or switch, keep their place relative to the base.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_runner_rebind(
    path: *const Path,
    runner: *mut Runner,
    policy: i32,
    old_path: *const Path,
    cut: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        let policy = rebind_policy(policy, old_path, cut)?;
        checked_mut("runner", runner)?.rebind(item("path", path)?, policy)
    })
}
