//! Choosing what sets a follower's speed, and what limits it.

use super::pointers::{checked, checked_mut, give, item};
use super::status::{Status, guard};
use crate::error::{Result, choice};
use crate::follow::{Acceleration, Coaster, DriveSettings, Follower, GoTo};
use crate::path::Path;

/// A follower's drive and limits. The fields of the drives that it does not have are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct RawDriveSettings {
    /// The timed drive's seconds from one end to the other, or those of a go-to.
    pub duration: f64,
    /// An ArcwayEasing: the timed drive's or a go-to's.
    pub easing: i32,
    /// The channel drive's channel.
    pub channel: u32,
    /// The accelerate drive's signed speed to reach and hold.
    pub target_speed: f64,
    /// The speed that it gains in a second.
    pub acceleration: f64,
    /// The speed that it loses in a second.
    pub braking: f64,
    /// The coaster drive's acceleration against world up.
    pub gravity: f64,
    /// Its air drag.
    pub drag: f64,
    /// Its rolling resistance.
    pub friction: f64,
    /// The distance that it is to stop at, or is waiting at.
    pub stop: f64,
    /// 1 if it has a stop, or 0.
    pub has_stop: i32,
    /// 1 if it has a ceiling, or 0.
    pub has_ceiling: i32,
    /// The channel that its speed may not exceed.
    pub ceiling: u32,
    /// An ArcwayDrive: the one that it has.
    pub drive: i32,
    /// The distance that a go-to arrives at. It is past an end while a seam or a turn lies on the way.
    pub destination: f64,
    /// The seconds along its timeline, or since a go-to set off.
    pub time: f64,
}

/// Ends any other drive, and goes on at this speed. As with each drive call, changing to another
/// kind of drive clears the stop, and changing a drive's numbers keeps it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_constant(
    follower: *mut Follower,
    speed: f64,
) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.drive_constant(speed) })
}

/// Takes `duration` seconds from one end of the path to the other, with an ArcwayEasing, starting
/// from where it is. A loop repeats the easing, and a `direction` of -1 plays it backwards.
/// It clears any ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_timed(
    path: *const Path,
    follower: *mut Follower,
    duration: f64,
    easing: i32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("follower", follower)?.drive_timed(
            item("path", path)?,
            duration,
            choice("easing", easing)?,
        )
    })
}

/// Plays the path's timeline from a time, and skips what lies between here and there. A
/// `direction` of -1 plays it backwards. The timeline's ends stand in for the path's, and a time
/// past one is clamped, wrapped or folded as `wrap` says. It clears any ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_timeline(
    path: *const Path,
    follower: *mut Follower,
    time: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("follower", follower)?.drive_timeline(item("path", path)?, time)
    })
}

/// Goes to a distance in `duration` seconds with an ArcwayEasing, reports that it has stopped, and
/// waits there. On a loop or a ping-pong, a distance past an end is across the seam or round the
/// turn. It clears any stop or ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_go_to(
    path: *const Path,
    follower: *mut Follower,
    distance: f64,
    duration: f64,
    easing: i32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        let (follower, path) = (checked_mut("follower", follower)?, item("path", path)?);
        follower.go_to(path, distance, duration, choice("easing", easing)?)
    })
}

/// Speeds up or brakes towards a signed target speed. `acceleration` and `braking` are above zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_accelerate(
    follower: *mut Follower,
    target_speed: f64,
    acceleration: f64,
    braking: f64,
) -> Status {
    let settings = Acceleration { target_speed, acceleration, braking };
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.drive_accelerate(settings) })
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
    guard(|| unsafe {
        checked_mut("follower", follower)?.drive_channel(item("path", path)?, channel)
    })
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
        checked_mut("follower", follower)?.drive_coaster(Coaster { gravity, drag, friction })
    })
}

/// Makes a follower stop exactly at a distance when it next comes to it, and wait there. An
/// accelerating follower brakes for it, as hard as it must. Any other stops dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_stop_at(
    path: *const Path,
    follower: *mut Follower,
    distance: f64,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.stop_at(item("path", path)?, distance) })
}

/// Forgets its stop, so that it goes on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_clear_stop(follower: *mut Follower) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.clear_stop() })
}

/// Keeps its speed under a channel of the path. An accelerating follower brakes ahead for it.
/// One that must keep time cannot have a ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_set_ceiling(
    path: *const Path,
    follower: *mut Follower,
    channel: u32,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    guard(|| unsafe {
        checked_mut("follower", follower)?.set_ceiling(item("path", path)?, channel)
    })
}

/// Forgets its ceiling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_clear_ceiling(follower: *mut Follower) -> Status {
    // SAFETY: the header's rules hold for the pointer.
    guard(|| unsafe { checked_mut("follower", follower)?.clear_ceiling() })
}

/// Reads back what the drive, stop and ceiling calls were given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_follower_drive_settings(
    follower: *const Follower,
    out: *mut RawDriveSettings,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give(out, || RawDriveSettings::of(checked("follower", follower)?)) }
}

impl RawDriveSettings {
    fn of(follower: &Follower) -> Result<Self> {
        follower.check_fields()?;
        let (stop, ceiling) = (follower.stop(), follower.ceiling());
        let limits = Self {
            drive: follower.drive as i32,
            has_stop: stop.is_some().into(),
            stop: stop.unwrap_or(0.0),
            has_ceiling: ceiling.is_some().into(),
            ceiling: ceiling.unwrap_or(0),
            time: follower.time().unwrap_or(0.0),
            ..Self::default()
        };
        Ok(match follower.drive_settings() {
            DriveSettings::Constant | DriveSettings::Timeline => limits,
            DriveSettings::GoTo(GoTo { destination, duration, easing }) => {
                Self { destination, duration, easing: easing as i32, ..limits }
            }
            DriveSettings::Timed(timed) => {
                Self { duration: timed.duration, easing: timed.easing as i32, ..limits }
            }
            DriveSettings::Accelerate(Acceleration { target_speed, acceleration, braking }) => {
                Self { target_speed, acceleration, braking, ..limits }
            }
            DriveSettings::Channel(channel) => Self { channel, ..limits },
            DriveSettings::Coaster(Coaster { gravity, drag, friction }) => {
                Self { gravity, drag, friction, ..limits }
            }
        })
    }
}
