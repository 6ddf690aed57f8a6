//! Followers: plain data that moves along a path and reports what it passes.
//!
//! A drive plans one leg at a time, and `walk` covers it, stopping for events and ends.

mod arrival;
mod crowd;
mod drive;
mod event;
mod follower;
mod glide;
mod leg;
mod rebind;
mod screen;
mod step;
mod tick;
mod walk;

pub use crowd::{CrowdPoses, FloatPoses};
pub use drive::{Acceleration, Coaster, Drive, Easing};
pub(crate) use event::EventBuffer;
pub use event::{Event, EventKind, Step};
pub use follower::{FOLLOWER_FORMAT, Follower, FollowerMemory, MAX_RATE, MAX_SPEED, Wrap};
pub use rebind::Rebind;
pub use step::MAX_STEP;
pub(crate) use tick::Plan;
pub use walk::MAX_LEGS;
