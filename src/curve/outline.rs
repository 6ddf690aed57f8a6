//! Checks a caller's points and turns them into cubics.

use super::{Bounds, Cubic, Pacing, Style, recording, smooth};
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range, in_world};
use crate::memory;
use glam::{DAffine3, DVec3};

/// The most segments in one path.
pub const MAX_SEGMENTS: usize = 4_000_000;

const FLOAT_EPSILON: f64 = f32::EPSILON as f64;
/// A last point this near the first, as a share of the path's size, always repeats it.
const REPEAT_GAP: f64 = 2e-7;
/// No rounding explains a gap of more than this share of a mean segment.
const MAX_REPEAT_GAP: f64 = 0.02;

/// A point with its handles, as editors store it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knot {
    /// Where the path passes.
    pub position: DVec3,
    /// From `position` to the control point before it.
    pub handle_in: DVec3,
    /// From `position` to the control point after it.
    pub handle_out: DVec3,
}

/// Where a cubic stands among the knots.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// The last knot at or before its start.
    pub knot: u32,
    /// Its part of the parameter up to the next knot, against the others that share that.
    pub weight: f64,
    pub pacing: Pacing,
}

pub(super) enum Labels {
    /// This many cubics to each knot.
    Even(usize),
    Listed(Vec<Label>),
}

impl Label {
    pub(super) fn new(knot: u32, weight: f64) -> Self {
        Self { knot, weight, pacing: Pacing::STEADY }
    }
}

/// Cubics laid end to end.
pub(crate) struct Outline {
    pub cubics: Vec<Cubic>,
    pub(super) labels: Labels,
    pub closed: bool,
    /// How far the caller's points may be off along each axis, if they have been `float`s.
    pub rounding: DVec3,
    /// Whether the directions come from points alone, so that noise in those bends them.
    pub is_sampled: bool,
}

impl Outline {
    pub fn labelled(cubics: Vec<Cubic>, labels: Vec<Label>, closed: bool) -> Self {
        Self { labels: Labels::Listed(labels), ..Self::plain(cubics, closed) }
    }

    /// With a knot at each end of each cubic.
    pub fn plain(cubics: Vec<Cubic>, closed: bool) -> Self {
        Self { cubics, labels: Labels::Even(1), closed, rounding: DVec3::ZERO, is_sampled: false }
    }

    #[inline]
    pub fn label(&self, index: usize) -> Label {
        match &self.labels {
            Labels::Even(count) => Label::new((index / count) as u32, 1.0),
            Labels::Listed(labels) => labels[index],
        }
    }

    /// The number of stretches between knots.
    pub fn intervals(&self) -> usize {
        self.cubics.len().checked_sub(1).map_or(0, |last| self.label(last).knot as usize + 1)
    }

    pub fn from_recording(points: &[DVec3], error: f64, closed: bool) -> Result<Self> {
        /// An error under this share of the points' extent is no more than `float` rounding.
        const LEAST_ERROR: f64 = 1e-7;
        /// Points this close are no path, and their squares would underflow.
        const FINEST_ERROR: f64 = 1e-70;
        check_points(points, points.len().saturating_sub(1))?;
        let (bounds, error) = (
            Bounds::around(points.iter().copied()),
            in_range("error", error, 0.0, MAX_COORDINATE)?,
        );
        let extent = bounds.min.distance(bounds.max);
        let error = if error > 0.0 { error } else { LEAST_ERROR * extent };
        // A cubic narrower than this would vanish in the sum of the points' distances.
        let rounding = 4.0 * f64::EPSILON * extent * points.len() as f64;
        let cubics = recording::cubics(points, error.max(rounding).max(FINEST_ERROR), closed)?;
        check_size("points", cubics.len())?;
        Ok(Self::plain(cubics, closed))
    }

    /// One cubic that leaves and arrives in these unit directions. Where a circle can do that, it
    /// is as near to the circle as a cubic comes.
    pub fn link([start, end]: [DVec3; 2], [leave, arrive]: [DVec3; 2]) -> Result<Self> {
        let (chord, length) = (end - start).normalize_and_length();
        let handle = |way: DVec3| way * (length / 3.0 / (0.5 + 0.5 * way.dot(chord).max(0.0)));
        let cubic = Cubic { start, leave: handle(leave), arrive: handle(arrive), end };
        Ok(Self::plain(memory::collect([cubic])?, false))
    }

    /// Béziers that share their ends, of `N` control points each.
    pub fn from_controls<const N: usize>(
        points: &[DVec3],
        closed: bool,
        rule: &'static str,
        cubic: impl Fn([DVec3; N]) -> Cubic,
    ) -> Result<Self> {
        let (count, degree) = (points.len(), N - 1);
        let ends_at_first = closed && degree > 1 && count.is_multiple_of(degree);
        if count == 0 || !(ends_at_first || (count - 1).is_multiple_of(degree)) {
            return Err(Error::new("points", Cause::WrongCount { count, rule }));
        }
        let segments = if ends_at_first { count / degree } else { (count - 1) / degree };
        check_points(points, segments)?;
        let point = |index| *points.get(index).unwrap_or(&points[0]);
        let controls = |segment| std::array::from_fn(|i| point(segment * degree + i));
        let cubics = (0..segments).map(|segment| cubic(controls(segment)));
        let rounding = float_rounding(points.iter().copied());
        Ok(Self {
            rounding,
            is_sampled: degree == 1,
            ..Self::closing(cubics, closed, Cubic::line)?
        })
    }

    pub fn from_knots(knots: &[Knot], closed: bool) -> Result<Self> {
        check_size("knots", knots.len().saturating_sub(1))?;
        for (index, knot) in knots.iter().enumerate() {
            let Knot { position, handle_in, handle_out } = *knot;
            in_world("position", position)
                .and(in_world("handle_in", handle_in))
                .and(in_world("handle_out", handle_out))
                .map_err(|error| error.within("knots", index))?;
        }
        let between = |from: &Knot, to: &Knot| Cubic {
            start: from.position,
            leave: from.handle_out,
            arrive: -to.handle_in,
            end: to.position,
        };
        let outline = match knots {
            [only] if closed => Self::closing([between(only, only)].into_iter(), true, Cubic::line),
            _ => {
                let cubics = knots.windows(2).map(|pair| between(&pair[0], &pair[1]));
                Self::closing(cubics, closed, |_, _| between(&knots[knots.len() - 1], &knots[0]))
            }
        };
        Ok(Self { rounding: float_rounding(knots.iter().map(|knot| knot.position)), ..outline? })
    }

    pub fn from_waypoints(points: &[DVec3], closed: bool, style: &Style) -> Result<Self> {
        in_range("options.alpha", style.alpha, 0.0, 1.0)?;
        let cubics_per_knot = style.smoothing.cubics_per_knot();
        let segments =
            |count: usize| (count + usize::from(closed)).saturating_sub(1) * cubics_per_knot;
        check_points(points, segments(points.len().saturating_sub(usize::from(closed))))?;
        let points = match points {
            [rest @ .., _] if closed && returns(points.iter().copied(), rest.len()) => rest,
            _ => points,
        };
        check_size("points", segments(points.len()))?;
        Ok(Self {
            cubics: smooth::cubics(points, closed, style)?,
            labels: Labels::Even(cubics_per_knot),
            closed,
            rounding: float_rounding(points.iter().copied()),
            is_sampled: true,
        })
    }

    pub fn transform(&mut self, transform: &DAffine3) -> Result<()> {
        if !transform.is_finite() {
            return Err(Error::new("options.transform", Cause::NotFinite));
        }
        self.rounding = transform.matrix3.abs() * self.rounding;
        for index in 0..self.cubics.len() {
            let cubic = self.cubics[index]
                .mapped(|p| transform.transform_point3(p), |v| transform.matrix3 * v);
            for (control, point) in cubic.controls(DVec3::ZERO).into_iter().enumerate() {
                let knot = |index| {
                    if index < self.cubics.len() {
                        self.label(index).knot as usize
                    } else {
                        self.intervals()
                    }
                };
                in_world("transformed knots", point)
                    .map_err(|error| error.at(knot(index + control / 3)))?;
            }
            self.cubics[index] = cubic;
        }
        Ok(())
    }

    /// Brings a closed outline back to its start, by `bridge` unless it is already there.
    pub(super) fn closing(
        source: impl ExactSizeIterator<Item = Cubic> + DoubleEndedIterator + Clone,
        closed: bool,
        bridge: impl Fn(DVec3, DVec3) -> Cubic,
    ) -> Result<Self> {
        let ends = source.clone().next().zip(source.clone().next_back()).filter(|_| closed);
        let ends = ends.map(|(first, last)| (first.start, last.end));
        let controls = || source.clone().flat_map(|cubic| cubic.controls(DVec3::ZERO));
        let gap = ends.filter(|_| !returns(controls(), source.len()));
        let count = source.len() + usize::from(gap.is_some());
        check_size("points", count)?;
        let mut cubics = memory::with_capacity(count)?;
        cubics.extend(source);
        match (ends, gap) {
            (_, Some((start, end))) => cubics.push(bridge(end, start)),
            (Some((start, _)), None) => cubics[count - 1].end = start,
            (None, None) => {}
        }
        Ok(Self::plain(cubics, closed))
    }
}

/// Whether the last of the points of some segments is the first, to within `float` arithmetic.
fn returns(points: impl Iterator<Item = DVec3> + Clone, segments: usize) -> bool {
    let (Some(first), Some(last), 1..) = (points.clone().next(), points.clone().last(), segments)
    else {
        return false;
    };
    let bounds = Bounds::around(points.clone());
    let (size, largest) = (bounds.min.distance(bounds.max), bounds.max.max(-bounds.min));
    let length: f64 = points.clone().zip(points.skip(1)).map(|(a, b)| a.distance(b)).sum();
    // Each coordinate is rounded a few times. So is an angle, and once a step if it is summed.
    let steps = segments as f64;
    let rounding = FLOAT_EPSILON * (4.0 * largest.max_element() + (8.0 + 2.0 * steps) * size);
    first.distance(last) <= rounding.min(MAX_REPEAT_GAP * length / steps).max(REPEAT_GAP * size)
}

/// A few steps of `float` along each axis if the points were rounded to it, or else zero. Whole
/// numbers and other short fractions are `float`s that lost nothing.
fn float_rounding(points: impl Iterator<Item = DVec3>) -> DVec3 {
    const LAST_BITS: u32 = 0xf;
    let (mut largest, mut bits) = (DVec3::ZERO, 0);
    for point in points {
        let floats = point.as_vec3();
        if floats.as_dvec3() != point {
            return DVec3::ZERO;
        }
        bits |= floats.x.to_bits() | floats.y.to_bits() | floats.z.to_bits();
        largest = largest.max(point.abs());
    }
    if bits & LAST_BITS == 0 { DVec3::ZERO } else { 2.0 * FLOAT_EPSILON * largest }
}

fn check_points(points: &[DVec3], segments: usize) -> Result<()> {
    check_size("points", segments)?;
    let check =
        |(index, point)| in_world("points", point).map(drop).map_err(|error| error.at(index));
    points.iter().copied().enumerate().try_for_each(check)
}

pub(crate) fn check_size(name: &'static str, count: usize) -> Result<()> {
    if count > MAX_SEGMENTS {
        return Err(Error::new(
            name,
            Cause::TooLarge { count, what: "segments", limit: MAX_SEGMENTS },
        ));
    }
    Ok(())
}
