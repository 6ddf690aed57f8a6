//! Keeping a follower abreast of a moving point.

use super::follower::{RawStep, give_step};
use super::pointers::{checked_mut, item};
use super::status::{Status, guard};
use crate::follow::{Event, Follower, Tracker};
use crate::path::Path;
use glam::DVec3;

/// The tracker to start from.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_default_tracker() -> Tracker {
    Tracker::default()
}

/// Advances by `dt` seconds towards the path's nearest place to `target`, within the tracker's
/// limits, whatever the follower's drive and `wrap`. It changes to another leg of the path when
/// that is clearly nearer. Events are as for arcway_follower_advance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_track(
    path: *const Path,
    follower: *mut Follower,
    tracker: *mut Tracker,
    target: *const DVec3,
    dt: f64,
    events: *mut Event,
    capacity: usize,
    step: *mut RawStep,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_step(events, capacity, step, |mut events| {
            let (path, target) = (item("path", path)?, *item("target", target)?);
            let tracker = checked_mut("tracker", tracker)?;
            checked_mut("follower", follower)?.track_into(path, tracker, target, dt, &mut events)
        })
    }
}

/// Goes straight to where tracking `target` would bring it to rest, on its path or on another.
/// Call it to start, and after the target teleports.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_snap_to(
    path: *const Path,
    follower: *mut Follower,
    tracker: *mut Tracker,
    target: *const DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        let (path, target) = (item("path", path)?, *item("target", target)?);
        checked_mut("follower", follower)?.snap_to(path, checked_mut("tracker", tracker)?, target)
    })
}
