//! Crowds: many followers in one call.

mod advance;
mod baked;
mod call;
mod check;
mod poses;
mod scattered;
mod source;

pub use call::{CrowdPoses, FloatPoses};
#[cfg(feature = "ffi")]
pub(crate) use {
    call::advance_crowd,
    check::{Extras, Followers, Unchecked, check_all},
    poses::{Doubles, Floats, NoPoses, PoseOutput},
    source::{Paths, Source},
};
