//! Runners, and the body step under them.

#[path = "../support/mod.rs"]
mod support;

mod rig;
mod scene;

mod body;
mod events;
mod hosts;
mod lanes;
mod meshes;
mod obstacles;
mod refusals;
mod soak;
mod streaming;
mod ticks;
