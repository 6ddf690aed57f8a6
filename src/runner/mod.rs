//! Running, jumping and falling along a curve, among the host's obstacles.

// Each module imports only those in the groups above it.
// The body step, which knows frames and nothing of paths:
mod options;
mod world;

mod body;
mod report;
mod stride;
mod sweeper;

mod detour;
mod ground;
mod ramp;

mod mover;

mod travel;

mod footing;
mod glance;
mod overlap;

mod passage;

mod step;

// The runner, which feeds it frames from a follower:
mod events;
mod guide;
mod lane;

mod base;

mod state;

mod format_1;
mod tick;
mod transfer;

mod advance;
mod calls;

pub use advance::MAX_TICKS;
pub use body::{Body, BodyMemory, RunnerState};
pub use events::Touches;
pub use lane::LaneSwitch;
pub use options::RunnerOptions;
pub use report::BodyReport;
pub use state::{RUNNER_FORMAT, Runner, RunnerMemory};
pub use stride::Stride;
pub use sweeper::MAX_SWEEPS;
pub use world::{Contact, Hit, Sweep, World};
