//! Meshes: a profile swept along a path.

mod extrude;
mod profile;
mod rings;
mod section;
mod sieve;

#[cfg(feature = "ffi")]
pub(crate) use extrude::Outputs;
pub use extrude::{MAX_MESH_VERTICES, MeshBuffers, MeshOptions, MeshSize};
pub use profile::{MAX_PROFILE_POINTS, Profile, ProfilePoint};
