//! The nearest point: boxes rule out most cubics, and the rest are solved exactly.

use crate::curve::{Approach, Powers};
use crate::error::{Result, in_range, in_world};
use crate::measure::{Geometry, Spot};
use crate::output::Output;
use crate::path::{Leg, Path};
use fearless_simd::dispatch;
use glam::DVec3;

/// A window of up to this many segments is quicker to walk than to search through the boxes.
const FEW_SEGMENTS: usize = 8;
/// A batch finds this many spots before their distances, so that that work overlaps.
const BLOCK: usize = 32;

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
        let point = in_world("point", point)?;
        if self.is_route() {
            return Ok(self.nearest_on_route(point));
        }
        let geometry = &*self.legs()[0].geometry;
        let found = search_all(geometry, point);
        Ok(found.answer(geometry, geometry.distance(found.spot)))
    }

    /// The nearest point inside a window, which keeps a car on its own leg of a figure of eight.
    /// It starts from the window's middle, so it is quickest when that is the last answer.
    pub fn nearest_within(&self, point: DVec3, window: Window) -> Result<Nearest> {
        let (point, length) = (in_world("point", point)?, self.length());
        let middle = self.on_path("window.distance", window.distance)?;
        let radius = in_range("window.radius", window.radius, 0.0, f64::MAX)?;
        let search = |from: f64, to: f64| {
            let window = [from.max(0.0) + 0.0, to.min(length)];
            match self.legs() {
                [leg] if !self.is_route() => {
                    dispatch!(leg.geometry.level, _ => search_between(&leg.geometry, point, window, middle))
                }
                _ => self.nearest_on_legs(point, window, middle.clamp(window[0], window[1])),
            }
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
        if self.is_route() {
            (0..points.len())
                .for_each(|index| out.put(index, self.nearest_on_route(points[index])));
            return Ok(());
        }
        let (geometry, mut block) = (&*self.legs()[0].geometry, [Found::NOTHING; BLOCK]);
        for (points, start) in points.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            for (found, &point) in block.iter_mut().zip(points) {
                *found = search_all(geometry, point);
            }
            for (found, index) in block[..points.len()].iter().zip(start..) {
                out.put(index, found.answer(geometry, geometry.distance(found.spot)));
            }
        }
        Ok(())
    }

    fn nearest_on_route(&self, point: DVec3) -> Nearest {
        let boxes =
            self.legs().iter().map(|leg| (leg.geometry.shape.bounds.squared_gap(point), leg));
        let likeliest = boxes.min_by(|a, b| a.0.total_cmp(&b.0));
        self.nearest_on_legs(
            point,
            [0.0, self.length()],
            likeliest.map_or(0.0, |(_, leg)| leg.start),
        )
    }

    /// The nearest point of a route between two distances. The leg at a third is searched first,
    /// and that rules out most others by their boxes.
    #[inline(never)]
    fn nearest_on_legs(&self, point: DVec3, [from, to]: [f64; 2], start: f64) -> Nearest {
        let search = |leg: &Leg| {
            let (window, [start, _]) = (leg.between(from, to), leg.between(start, start));
            let found = dispatch!(leg.geometry.level, _ => search_between(&leg.geometry, point, window, start));
            Nearest { distance: leg.along(found.distance).clamp(from, to), ..found }
        };
        let (legs, first) = (self.legs(), self.leg_at(start));
        let others = self.legs_between(from, to).filter(|&index| index != first);
        others.map(|index| &legs[index]).fold(search(&legs[first]), |best, leg| {
            let may_be_nearer = leg.geometry.shape.bounds.squared_gap(point) < best.gap * best.gap;
            may_be_nearer.then(|| search(leg)).filter(|found| found.gap < best.gap).unwrap_or(best)
        })
    }
}

/// The nearest spot so far.
#[derive(Clone, Copy)]
struct Found {
    squared_gap: f64,
    spot: Spot,
}

impl Found {
    const NOTHING: Self = Self { squared_gap: f64::INFINITY, spot: Spot { segment: 0, t: 0.0 } };

    #[inline(always)]
    fn offer(&mut self, segment: usize, (squared_gap, t): (f64, f64)) -> f64 {
        if squared_gap < self.squared_gap {
            *self = Self { squared_gap, spot: Spot { segment, t } };
        }
        self.squared_gap
    }

    #[inline(always)]
    fn answer(&self, geometry: &Geometry, distance: f64) -> Nearest {
        Nearest {
            distance,
            gap: self.squared_gap.sqrt(),
            position: geometry.shape.point(self.spot.segment, self.spot.t),
        }
    }
}

/// Offers the segments from one of `ends` to the other that could beat `found`, as `solve` has them.
#[inline(always)]
fn search_boxes(
    geometry: &Geometry,
    point: DVec3,
    ends: Option<[usize; 2]>,
    mut found: Found,
    solve: impl Fn(usize) -> (f64, f64),
) -> Found {
    let all = [0, geometry.shape.segment_count() - 1];
    let mut search = Approach::new(
        point,
        ends.unwrap_or(all),
        ends.is_some(),
        found.squared_gap,
        #[inline(always)]
        |segment| found.offer(segment, solve(segment)),
    );
    dispatch!(geometry.level, simd => geometry.shape.boxes.approach(simd, &mut search));
    found
}

fn search_all(geometry: &Geometry, point: DVec3) -> Found {
    let powers = &geometry.shape.powers[..];
    search_boxes(
        geometry,
        point,
        None,
        Found::NOTHING,
        #[inline(always)]
        |segment| powers[segment].nearest(point, None),
    )
}

/// The nearest point between two distances, starting from a third.
#[inline(always)]
fn search_between(geometry: &Geometry, point: DVec3, [from, to]: [f64; 2], start: f64) -> Nearest {
    let (spans, powers) = (&geometry.spans, &geometry.shape.powers[..]);
    let [first, last] = [from, to].map(|end| spans.segment(spans.find(end)).min(powers.len() - 2));
    if last - first < FEW_SEGMENTS {
        // Whole segments are quicker to solve. If their nearest point is in the window, it is the window's.
        let place = spans.locate(start.max(from).min(to));
        let (Spot { segment: own, t }, mut found) = (geometry.spot_at(place), Found::NOTHING);
        found.offer(own, powers[own].nearest(point, Some(t)));
        for segment in (first..own).chain(own + 1..last + 1) {
            let nearer_end = powers[segment + usize::from(segment < own)].start();
            if !powers[segment].is_beyond(point, nearer_end, found.squared_gap) {
                found.offer(segment, powers[segment].nearest(point, None));
            }
        }
        let distance = geometry.distance_near(place, found.spot);
        if (from..=to).contains(&distance) {
            return found.answer(geometry, distance);
        }
    }
    search_trimmed(geometry, point, [from, to])
}

/// The same, with the first and last segments cut where the window ends.
#[inline(never)]
fn search_trimmed(geometry: &Geometry, point: DVec3, window: [f64; 2]) -> Nearest {
    let ([from, to], shape) = (window.map(|end| geometry.spot(end)), &*geometry.shape);
    let nothing = Found { spot: from, ..Found::NOTHING };
    let found = search_boxes(
        geometry,
        point,
        Some([from.segment, to.segment]),
        nothing,
        #[inline(always)]
        |segment| {
            let low = if segment == from.segment { from.t } else { 0.0 };
            let high = if segment == to.segment { to.t } else { 1.0 };
            let powers = match (low, high) {
                (0.0, 1.0) => &shape.powers[segment],
                _ => &Powers::new(&shape.cubic(segment).part(low, high)),
            };
            let (squared_gap, t) = powers.nearest(point, None);
            (squared_gap, low + t * (high - low))
        },
    );
    found.answer(geometry, geometry.distance(found.spot).clamp(window[0], window[1]))
}
