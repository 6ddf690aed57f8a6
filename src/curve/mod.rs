//! Bézier maths, and turning what editors store into cubics. Nothing here knows of distance.

mod arc;
pub(crate) mod bernstein;
mod bounds;
mod box_tree;
mod cubic;
mod heading;
mod outline;
mod pacing;
mod powers;
mod recording;
mod rounded;
mod smooth;

pub use bounds::Bounds;
pub(crate) use box_tree::{Approach, BoxTree};
pub(crate) use cubic::{Cubic, Quadratic, curvature};
pub(crate) use heading::{Heading, direction, headings};
pub use outline::{Knot, MAX_SEGMENTS};
pub(crate) use outline::{Label, Outline, check_size};
pub(crate) use pacing::Pacing;
pub(crate) use powers::Powers;
pub use rounded::CircularArc;
pub use smooth::Smoothing;
pub(crate) use smooth::Style;
