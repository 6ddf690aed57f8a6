//! The questions that gameplay asks of a path.

mod camera;
mod coordinates;
mod crossings;
mod mesh;
mod nearest;
mod reach;
mod spacing;

pub use coordinates::PathCoordinates;
pub use crossings::{Crossing, Plane};
pub use mesh::MAX_MESH_DISTANCES;
pub use nearest::{Nearest, Window};
