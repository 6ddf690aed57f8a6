//! Choosing what sets a follower's speed.

use super::pointers::{item, item_mut};
use super::status::{Status, guard};
use crate::error::choice;
use crate::follow::{Acceleration, Coaster, Follower};
use crate::path::Path;

/// Ends any other drive, and goes on at this speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_constant(
    follower: *mut Follower,
    speed: f64,
) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { item_mut("follower", follower)?.drive_constant(speed) })
}

/// Takes `duration` seconds from one end of the path to the other, with an ArcwayEasing, starting
/// from where it is. A loop repeats the easing, and a `direction` of -1 plays it backwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_timed(
    path: *const Path,
    follower: *mut Follower,
    duration: f64,
    easing: i32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        item_mut("follower", follower)?.drive_timed(
            item("path", path)?,
            duration,
            choice("easing", easing)?,
        )
    })
}

/// Speeds up or brakes towards a signed target speed. `acceleration` and `braking` are above zero.
/// It keeps any stop that it already has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_accelerate(
    follower: *mut Follower,
    target_speed: f64,
    acceleration: f64,
    braking: f64,
) -> Status {
    let settings = Acceleration { target_speed, acceleration, braking };
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { item_mut("follower", follower)?.drive_accelerate(settings) })
}

/// Makes an accelerating follower stop exactly at a distance when it next comes to it, and wait
/// there. If it is too near already, it brakes as hard as it must.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_stop_at(
    path: *const Path,
    follower: *mut Follower,
    distance: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { item_mut("follower", follower)?.stop_at(item("path", path)?, distance) })
}

/// Forgets its stop, so that it makes for its target speed again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_clear_stop(follower: *mut Follower) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { item_mut("follower", follower)?.clear_stop() })
}

/// Takes its speed from a channel of the path, and goes the way of its `direction`. The square of
/// the speed is linear between keys, so a speed of 0 is left and reached in finite time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_channel(
    path: *const Path,
    follower: *mut Follower,
    channel: u32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { item_mut("follower", follower)?.drive_channel(item("path", path)?, channel) })
}

/// Rolls under `gravity` from its present speed, and may stall and roll back. Each second it loses
/// `friction`, and `drag` times the square of its speed. None of the three is negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_coaster(
    follower: *mut Follower,
    gravity: f64,
    drag: f64,
    friction: f64,
) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe {
        item_mut("follower", follower)?.drive_coaster(Coaster { gravity, drag, friction })
    })
}
