//! Lanes: the curve at an offset from another, with the same parameter abreast of it.

mod mitre;
mod parallel;

pub(crate) use parallel::Parallel;
