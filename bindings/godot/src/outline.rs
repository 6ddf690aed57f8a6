//! Reads Godot's curves.

use crate::convert::Convert;
use crate::errors::invalid;
use arcway::{
    Axes, DAffine3, Interpolation, Key, Knot, Orientation, Path, PathOptions, Placement, Result,
};
use godot::classes::{Curve2D, Curve3D};

/// Godot's tilt is linear in the Bézier parameter and roll in distance, so a segment gets this many keys.
const TILT_KEYS: u8 = 8;

/// Which frames a path is built with.
#[derive(Clone, Copy, PartialEq)]
pub struct Framing {
    pub orientation: Orientation,
    pub has_tilt: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self { orientation: Orientation::Level, has_tilt: true }
    }
}

pub struct Outline {
    knots: Vec<Knot>,
    tilts: Vec<Key>,
    is_closed: bool,
    axes: Axes,
}

macro_rules! knots {
    ($curve:ident) => {
        (0..$curve.get_point_count())
            .map(|index| Knot {
                position: $curve.get_point_position(index).widen(),
                handle_in: $curve.get_point_in(index).widen(),
                handle_out: $curve.get_point_out(index).widen(),
            })
            .collect()
    };
}

impl From<&Curve3D> for Outline {
    fn from(curve: &Curve3D) -> Self {
        let mut tilts: Vec<Key> = Vec::new();
        for index in 0..curve.get_point_count() {
            let to = Key { at: index.into(), value: curve.get_point_tilt(index).into() };
            if let Some(&from) = tilts.last().filter(|from| from.value != to.value) {
                tilts.extend(
                    (1..TILT_KEYS).map(|step| f64::from(step) / f64::from(TILT_KEYS)).map(|t| {
                        Key { at: from.at + t, value: from.value + t * (to.value - from.value) }
                    }),
                );
            }
            tilts.push(to);
        }
        Self { knots: knots!(curve), tilts, is_closed: curve.is_closed(), axes: Axes::Godot }
    }
}

impl From<&Curve2D> for Outline {
    fn from(curve: &Curve2D) -> Self {
        Self { knots: knots!(curve), tilts: Vec::new(), is_closed: false, axes: Axes::PlaneYDown }
    }
}

impl Outline {
    pub fn build(&self, framing: Framing, transform: Option<DAffine3>) -> Result<Path> {
        let [first, .., last] = self.knots[..] else {
            return Err(invalid("curve", "has fewer than two points"));
        };
        // The 2D editor closes a curve by repeating its first point.
        let closed = self.is_closed || (self.knots.len() > 2 && first.position == last.position);
        let (axes, orientation) = (self.axes, framing.orientation);
        let options = PathOptions { closed, transform, axes, orientation, ..Default::default() };
        let path = Path::from_knots(&self.knots, &options)?;
        if framing.has_tilt && self.tilts.iter().any(|tilt| tilt.value != 0.0) {
            return path.with_roll(&self.tilts, Interpolation::Linear, Placement::Knot);
        }
        Ok(path)
    }
}
