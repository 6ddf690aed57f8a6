//! Clocks and speeds on a path: timelines, and channels that keep to speed limits.

mod bends;
mod keys;
mod speed_limits;

pub use keys::MAX_TIME;
pub use speed_limits::SpeedLimits;
