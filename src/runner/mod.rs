//! Running, jumping and falling along a curve, among the host's obstacles.
//!
//! `body`, `stride`, `mover`, `obstacles` and `world` make up the body step, which knows frames
//! and nothing of paths.

mod body;
mod mover;
mod obstacles;
mod options;
mod stride;
mod world;

pub use body::{Body, BodyMemory, BodyReport, RunnerState};
pub use obstacles::MAX_SWEEPS;
pub use options::RunnerOptions;
pub use stride::Stride;
pub use world::{Contact, Hit, Sweep, World};
