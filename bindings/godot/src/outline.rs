//! Reads and writes Godot's curves.

use crate::convert::Convert;
use crate::errors::invalid;
use arcway::{
    Axes, DAffine3, Interpolation, Key, Knot, Orientation, Path, PathOptions, Placement, Result,
};
use godot::classes::{Curve2D, Curve3D};
use godot::prelude::*;
use std::f64::consts::TAU;

/// Godot's tilt is linear in the Bézier parameter and roll in distance, so a segment gets this many keys.
const TILT_KEYS: u8 = 8;

/// Twice the angle that frames are good to.
const LEAST_TILT: f64 = 2e-4;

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

macro_rules! curve {
    ($curve:ident, $vector:ident, $knots:expr) => {{
        let mut curve = $curve::new_gd();
        for knot in $knots {
            let [position, before, after] =
                [knot.position, knot.handle_in, knot.handle_out].map($vector::narrow);
            curve.add_point_ex(position).in_(before).out(after).done();
        }
        curve
    }};
}

impl From<Outline> for Gd<Curve3D> {
    fn from(outline: Outline) -> Self {
        let mut curve = curve!(Curve3D, Vector3, &outline.knots);
        curve.set_closed(outline.is_closed);
        for tilt in outline.tilts {
            curve.set_point_tilt(tilt.at as i32, tilt.value as f32);
        }
        curve
    }
}

impl From<Outline> for Gd<Curve2D> {
    fn from(outline: Outline) -> Self {
        let again = outline.knots.first().filter(|_| outline.is_closed);
        curve!(Curve2D, Vector2, outline.knots.iter().chain(again))
    }
}

impl Outline {
    /// A path's knots, with the tilt that takes a level frame to its own at each.
    pub fn of(path: &Path) -> Result<Self> {
        let (knots, is_closed, axes) = (path.knots().collect(), path.is_closed(), path.axes());
        let mut outline = Self { knots, tilts: Vec::new(), is_closed, axes };
        let (level, mut tilt) = (outline.build(Framing::default(), None)?, 0.0);
        for knot in 0..level.knot_count() {
            // Just past it, since the two paths may round a corner's distance to different sides.
            let distance = level.knot_distance(knot)? + 4.0 * level.tolerance();
            let from = level.frame(distance.min(level.length()))?;
            let up = path.frame(distance.min(path.length()))?.up;
            let angle =
                f64::from(Vector2::new(up.dot(from.up) as f32, up.dot(from.right) as f32).angle());
            // Of all the tilts that look the same, the nearest to the last.
            tilt = angle + TAU * ((tilt - angle) / TAU).round();
            let value = if tilt.abs() < LEAST_TILT { 0.0 } else { tilt };
            outline.tilts.push(Key { at: knot as f64, value });
        }
        Ok(outline)
    }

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
