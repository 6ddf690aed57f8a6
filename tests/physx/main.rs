//! The runner's scenes on real PhysX. `scripts/check-physx.sh` builds PhysX and runs them.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

#[path = "../support/mod.rs"]
mod support;

#[path = "../runners/scenes/mod.rs"]
mod scenes;

mod controller;
mod engine;
