//! Moves things along curves at true constant speed.
//!
//! A [`Path`] is measured once and then read by distance, to a tolerance that it promises. A
//! [`Follower`] moves along one and reports what it passes, and a [`Runner`] runs, jumps and
//! switches lanes along one.
//!
//! ```
//! use arcway::{DVec3, Path, PathOptions};
//!
//! let points = [DVec3::ZERO, DVec3::new(2.0, 0.0, 0.0), DVec3::new(4.0, 4.0, 0.0)];
//! let path = Path::from_quadratics(&points, &PathOptions::default())?;
//! let middle = path.frame(path.length() / 2.0)?;
//! assert!((middle.position.x - 2.442954732).abs() < 1e-6);
//! # Ok::<(), arcway::Error>(())
//! ```

// Each module imports only those above it.
mod error;

mod memory;

mod output;

mod vectors;

mod rotation;

mod frame;

mod track;

mod curve;

mod timeline;

mod measure;

mod orient;

mod lane;

mod path;

mod query;

mod timing;

mod network;

mod mesh;

mod baked;

mod follow;

#[cfg(feature = "search")]
mod journey;

mod runner;

#[cfg(feature = "ffi")]
pub mod ffi;

pub use baked::{
    BAKED_FORMAT, BAKED_GLSL, BAKED_HLSL, BakeOptions, Baked, BakedPose, MAX_BAKED_SPANS,
};
pub use curve::{Bounds, CircularArc, Knot, MAX_SEGMENTS, Smoothing};
pub use error::{Argument, Cause, Error, MAX_COORDINATE, Result};
pub use follow::{
    Acceleration, Coaster, CrowdPoses, Drive, DriveSettings, Easing, Event, EventKind,
    FOLLOWER_FORMAT, Facing, FloatPoses, Follower, FollowerMemory, GoTo, MAX_LEGS, MAX_RATE,
    MAX_SPEED, MAX_STEP, Outcome, Rebind, Step, TimedDrive, Tracker, TrackerMemory, Upright, Wrap,
};
pub use frame::{Axes, Frame, Pose};
pub use glam::{DAffine3, DQuat, DVec3};
#[cfg(feature = "search")]
pub use journey::{Journey, Rebuilt};
pub use measure::{MAX_CHORDS, MAX_CHORDS_PER_SEGMENT, MAX_WELD_GAP};
pub use mesh::{
    MAX_MESH_VERTICES, MAX_PROFILE_POINTS, MeshBuffers, MeshOptions, MeshSize, Profile,
    ProfilePoint,
};
#[cfg(feature = "search")]
pub use network::RouteOptions;
pub use network::{Junction, Link, Network, NetworkNearest, NetworkOptions, RouteStart};
pub use orient::Orientation;
pub use path::{
    Gap, JoinOptions, KnotMarker, MAX_ROLL, MAX_ROUTE_LEGS, MAX_TOTAL_ROLL, Marker, Path,
    PathOptions, Place, Placement, RouteLeg,
};
pub use query::{Crossing, MAX_MESH_DISTANCES, Nearest, PathCoordinates, Plane, Window};
pub use runner::*;
pub use timing::{MAX_TIME, SpeedLimits};
pub use track::{Interpolation, Key};
pub use vectors::Vectors;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;
