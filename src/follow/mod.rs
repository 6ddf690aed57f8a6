//! Followers: plain data that moves along a path and reports what it passes.
//!
//! A drive plans one leg at a time, and `walk` covers it, stopping for events and ends.

// Each module imports only those in the groups above it.
mod event;
mod facing;
mod leg;
mod motion;
mod offset;

mod drive;
mod passed;

mod state;

mod memory;
mod rebind;
mod walk;

mod retime;

mod follower;
mod step;

mod format_1;
mod glide;
mod tracker;

mod calls;

mod crowd;
mod tilted;

pub use crowd::*;
pub use drive::{Acceleration, Coaster, Drive, DriveSettings, Easing, GoTo, TimedDrive};
pub use event::{Event, EventKind, Outcome, Step};
pub(crate) use event::{EventBuffer, Listener};
pub use facing::{Facing, Upright};
pub use follower::{FOLLOWER_FORMAT, Follower};
pub(crate) use format_1::FollowerFormat1;
pub(crate) use glide::{Course, Glide};
pub use memory::FollowerMemory;
pub(crate) use motion::laps_across_seam;
pub use motion::{MAX_RATE, MAX_SPEED, MAX_STEP, Wrap};
pub use rebind::Rebind;
pub(crate) use state::Held;
pub use tracker::{Tracker, TrackerMemory};
pub(crate) use walk::Clock;
pub use walk::MAX_LEGS;
