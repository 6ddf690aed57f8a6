//! Runners, and the body step under them.

#[path = "../support/mod.rs"]
mod support;

mod rig;
mod scene;

mod body;
mod events;
mod footing;
mod hosts;
mod lanes;
mod meshes;
mod overlaps;
mod refusals;
mod saving;
mod soak;
mod streaming;
mod ticks;
mod walls;
