//! Measures cubics once, so that position is a polynomial in distance over each short span.

mod chords;
mod fit;
mod geometry;
mod march;
pub(crate) mod nodes;
mod parameter;
mod poly;
mod splice;
mod table;
mod tolerance;

pub use chords::{MAX_CHORDS, MAX_CHORDS_PER_SEGMENT};
pub(crate) use geometry::{Geometry, GeometryBuilder, Source};
pub(crate) use march::march;
pub(crate) use parameter::Spot;
pub(crate) use poly::Poly;
pub(crate) use table::{Table, TableBuilder};
