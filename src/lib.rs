//! Moves things along curves at true constant speed.

mod error;
mod frame;
mod runner;

pub use error::{Argument, Cause, Error, MAX_COORDINATE, Result};
pub use frame::{Axes, Frame, Pose};
pub use glam::{DAffine3, DQuat, DVec3};
pub use runner::*;
