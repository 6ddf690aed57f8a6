//! Measures cubics once, so that their parameter is a polynomial in distance over each short span.

mod buckets;
mod chords;
mod column;
mod fit;
mod geometry;
mod march;
pub(crate) mod nodes;
mod parameter;
pub(crate) mod poly;
mod portion;
mod shape;
mod spans;
mod splice;
mod tolerance;
mod warp;
mod weld;

pub(crate) use buckets::Buckets;
pub use chords::{MAX_CHORDS, MAX_CHORDS_PER_SEGMENT};
pub(crate) use column::Column;
pub(crate) use geometry::Geometry;
pub(crate) use march::March;
pub(crate) use parameter::Spot;
pub(crate) use portion::Portion;
pub(crate) use spans::{Cut, Location, Locations, Spans};
pub(crate) use splice::{Copied, Splice};
pub(crate) use tolerance::{Noise, shape_error};
pub(crate) use warp::Warp;
pub use weld::MAX_WELD_GAP;
pub(crate) use weld::{Bent, MAX_GAP_SHARE, weld_gap};
