//! Runners, and the body step under them.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

#[path = "../support/mod.rs"]
mod support;

mod engine;
mod scenes;

mod rig;
mod scene;

mod body;
mod corners;
mod events;
mod footing;
mod hosts;
mod lanes;
mod meshes;
mod overlaps;
mod refusals;
mod saving;
mod side_scrollers;
mod soak;
mod streaming;
mod ticks;
mod transfers;
mod walls;
