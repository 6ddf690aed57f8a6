//! The nearest point: boxes rule out most cubics, and the rest are solved exactly.

use crate::curve::bernstein::{dot, each_rise, pick};
use crate::curve::{Approach, Cubic};
use crate::error::{Result, in_range, in_world};
use crate::measure::{Geometry, Spot};
use crate::output::Output;
use crate::path::Path;
use fearless_simd::dispatch;
use glam::DVec3;

/// The point of a path that is nearest to another.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nearest {
    /// How far along the path it is.
    pub distance: f64,
    /// How far it is from the other point.
    pub gap: f64,
    /// Where it is.
    pub position: DVec3,
}

/// The part of a path within `radius` of a distance. It wraps on a closed path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    /// The distance at its middle.
    pub distance: f64,
    /// How far it goes along the path each way.
    pub radius: f64,
}

impl Path {
    /// The nearest point of the whole path.
    ///
    /// ```
    /// # use arcway::*;
    /// # let path = Path::from_polyline(&[DVec3::ZERO, DVec3::Z * 10.0], &PathOptions::default())?;
    /// // `path` runs 10 along Z.
    /// let nearest = path.nearest(DVec3::new(3.0, 0.0, 4.0))?;
    /// assert!((nearest.distance - 4.0).abs() < 1e-6 && (nearest.gap - 3.0).abs() < 1e-6);
    /// # Ok::<(), arcway::Error>(())
    /// ```
    pub fn nearest(&self, point: DVec3) -> Result<Nearest> {
        Ok(nearest_between(&self.geometry, in_world("point", point)?, None))
    }

    /// The nearest point inside a window, which keeps a car on its own leg of a figure of eight.
    pub fn nearest_within(&self, point: DVec3, window: Window) -> Result<Nearest> {
        let (point, length) = (in_world("point", point)?, self.length());
        let middle = self.on_path("window.distance", window.distance)?;
        let radius = in_range("window.radius", window.radius, 0.0, f64::MAX)?;
        let search = |from: f64, to: f64| {
            let (from, to, geometry) = (from.max(0.0) + 0.0, to.min(length), &self.geometry);
            let [low, high] = [from, to].map(|end| geometry.spot(end));
            let found = nearest_between(geometry, point, Some([low, high]));
            Nearest { distance: found.distance.clamp(from, to), ..found }
        };
        let (from, to) = (middle - radius, middle + radius);
        let here = search(from, to);
        let wrapped = match self.is_closed() {
            true if from < 0.0 => search(from + length, length),
            true if to > length => search(0.0, to - length),
            _ => here,
        };
        Ok(if wrapped.gap < here.gap { wrapped } else { here })
    }

    /// Writes the nearest point of the whole path to each of `points`.
    pub fn nearest_many(&self, points: &[DVec3], out: &mut [Nearest]) -> Result<()> {
        self.write_nearest(points, out)
    }

    pub(crate) fn write_nearest(
        &self,
        points: &[DVec3],
        mut out: impl Output<Nearest>,
    ) -> Result<()> {
        out.check_room(points.len())?;
        for (index, &point) in points.iter().enumerate() {
            in_world("points", point).map_err(|error| error.at(index))?;
        }
        for (index, &point) in points.iter().enumerate() {
            out.put(index, self.nearest(point)?);
        }
        Ok(())
    }
}

/// The nearest point between two spots, or of the whole path.
fn nearest_between(geometry: &Geometry, point: DVec3, window: Option<[Spot; 2]>) -> Nearest {
    let [from, to] = window.unwrap_or([
        Spot { segment: 0, t: 0.0 },
        Spot { segment: geometry.shape.segment_count() - 1, t: 1.0 },
    ]);
    let (mut least, mut best) = (f64::INFINITY, from);
    let mut search = Approach::new(
        point,
        [from.segment, to.segment],
        window.is_some(),
        #[inline(always)]
        |segment| {
            let low = if segment == from.segment { from.t } else { 0.0 };
            let high = if segment == to.segment { to.t } else { 1.0 };
            let whole = &geometry.shape.cubic(segment);
            let cubic = if (low, high) == (0.0, 1.0) { whole } else { &whole.part(low, high) };
            let (squared, t) = nearest_on(cubic, point);
            if squared < least {
                (least, best) = (squared, Spot { segment, t: low + t * (high - low) });
            }
            least
        },
    );
    dispatch!(geometry.level, simd => geometry.shape.boxes.approach(simd, &mut search));
    let position = geometry.shape.cubic(best.segment).point(best.t);
    Nearest { distance: geometry.distance(best), gap: least.sqrt(), position }
}

/// The squared gap and its parameter. It is least at an end, or where (P − point)·P′ rises.
#[inline(always)]
fn nearest_on(cubic: &Cubic, point: DVec3) -> (f64, f64) {
    let controls = cubic.controls(point);
    let (start, end) = (controls[0].length_squared(), controls[3].length_squared());
    let mut best = (pick(start <= end, start, end), pick(start <= end, 0.0, 1.0));
    each_rise::<6>(
        dot(controls, cubic.legs().0),
        #[inline(always)]
        |t| {
            let squared = (controls[0] + cubic.offset(t)).length_squared();
            if squared < best.0 {
                best = (squared, t);
            }
        },
    );
    best
}
