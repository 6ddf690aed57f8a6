//! The C functions. Each checks pointers, converts, calls the core and maps the error.
//!
//! Doc comments here become the header, so they are written for a C programmer. A struct named
//! `RawX` is `ArcwayX` there.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "the header's opening states the rules once")]

mod attach;
mod baked;
mod batch;
mod body;
mod build;
mod crowd;
mod derive;
mod follower;
mod follower_drives;
mod follower_tracking;
pub mod glam_types;
mod journey;
mod mesh;
mod network;
mod pointers;
mod query;
mod read_back;
mod runner;
mod sample;
mod status;
mod timing;
mod version;

pub use attach::*;
pub use baked::*;
pub use batch::*;
pub use body::*;
pub use build::*;
pub use crowd::*;
pub use derive::*;
pub use follower::*;
pub use follower_drives::*;
pub use follower_tracking::*;
pub use journey::*;
pub use mesh::*;
pub use network::*;
pub use query::*;
pub use read_back::*;
pub use runner::*;
pub use sample::*;
pub use status::*;
pub use timing::*;
pub use version::*;
