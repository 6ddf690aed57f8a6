//! Measures cubics once, so that their parameter is a polynomial in distance over each short span.

pub(crate) mod bow;
mod buckets;
mod chords;
mod column;
mod fit;
mod geometry;
mod march;
pub(crate) mod nodes;
mod parameter;
mod shape;
mod spans;
mod splice;
mod tolerance;
mod warp;
mod weld;

pub use chords::{MAX_CHORDS, MAX_CHORDS_PER_SEGMENT};
pub(crate) use column::Column;
pub(crate) use geometry::Geometry;
pub(crate) use march::march;
pub(crate) use parameter::Spot;
pub(crate) use spans::{Cut, Places};
pub(crate) use splice::{Copied, Splice};
pub(crate) use weld::Bent;
pub use weld::MAX_WELD_GAP;
