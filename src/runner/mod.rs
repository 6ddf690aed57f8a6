//! Running, jumping and falling along a curve, among the host's obstacles.

// The body step, which knows frames and nothing of paths.
mod body;
mod mover;
mod obstacles;
mod options;
mod stride;
mod world;

// The runner, which feeds it frames from a follower.
mod calls;
mod events;
mod format_1;
mod guide;
mod lane;
mod state;
mod tick;

pub use body::{Body, BodyMemory, BodyReport, RunnerState};
pub use lane::LaneSwitch;
pub use obstacles::MAX_SWEEPS;
pub use options::RunnerOptions;
pub use state::{RUNNER_FORMAT, Runner, RunnerMemory};
pub use stride::Stride;
pub use tick::MAX_TICKS;
pub use world::{Contact, Hit, Sweep, World};
