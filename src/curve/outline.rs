//! Checks a caller's points and turns them into cubics.

use super::{Bounds, Cubic, Smoothing, smooth};
use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::memory;
use glam::{DAffine3, DVec3};

/// The most segments in one path.
pub const MAX_SEGMENTS: usize = 4_000_000;

/// A last point this near the first, as a share of the path's size, repeats it. A circle
/// worked out in `float` misses its start by about 6e-8.
const REPEAT_GAP: f64 = 2e-7;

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

/// Cubics laid end to end.
pub(crate) struct Outline {
    pub cubics: Vec<Cubic>,
    pub cubics_per_knot: usize,
    pub closed: bool,
}

impl Outline {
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
        Self::closing((0..segments).map(|segment| cubic(controls(segment))), closed, Cubic::line)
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
        match knots {
            [only] if closed => Self::closing([between(only, only)].into_iter(), true, Cubic::line),
            _ => {
                let cubics = knots.windows(2).map(|pair| between(&pair[0], &pair[1]));
                Self::closing(cubics, closed, |_, _| between(&knots[knots.len() - 1], &knots[0]))
            }
        }
    }

    pub fn from_waypoints(
        points: &[DVec3],
        closed: bool,
        smoothing: Smoothing,
        alpha: f64,
    ) -> Result<Self> {
        in_range("options.alpha", alpha, 0.0, 1.0)?;
        let cubics_per_knot = smoothing.cubics_per_knot();
        let segments =
            |count: usize| (count + usize::from(closed)).saturating_sub(1) * cubics_per_knot;
        check_points(points, segments(points.len().saturating_sub(usize::from(closed))))?;
        let points = match points {
            [first, .., last] if closed && repeats(*first, *last, points.iter().copied()) => {
                &points[..points.len() - 1]
            }
            _ => points,
        };
        check_size("points", segments(points.len()))?;
        Ok(Self {
            cubics: smooth::cubics(points, closed, smoothing, alpha)?,
            cubics_per_knot,
            closed,
        })
    }

    pub fn transform(&mut self, transform: &DAffine3) -> Result<()> {
        if !transform.is_finite() {
            return Err(Error::new("options.transform", Cause::NotFinite));
        }
        for (index, cubic) in self.cubics.iter_mut().enumerate() {
            *cubic = cubic.mapped(|p| transform.transform_point3(p), |v| transform.matrix3 * v);
            for (control, point) in cubic.controls(DVec3::ZERO).into_iter().enumerate() {
                let knot = (index + control / 3) / self.cubics_per_knot;
                in_world("transformed knots", point).map_err(|error| error.at(knot))?;
            }
        }
        Ok(())
    }

    /// Brings a closed outline back to its start, by `bridge` unless it is already there.
    fn closing(
        source: impl ExactSizeIterator<Item = Cubic> + DoubleEndedIterator + Clone,
        closed: bool,
        bridge: impl Fn(DVec3, DVec3) -> Cubic,
    ) -> Result<Self> {
        let ends = source.clone().next().zip(source.clone().next_back()).filter(|_| closed);
        let ends = ends.map(|(first, last)| (first.start, last.end));
        let controls = || source.clone().flat_map(|cubic| cubic.controls(DVec3::ZERO));
        let gap = ends.filter(|&(start, end)| !repeats(start, end, controls()));
        let count = source.len() + usize::from(gap.is_some());
        check_size("points", count)?;
        let mut cubics = memory::with_capacity(count)?;
        cubics.extend(source);
        match (ends, gap) {
            (_, Some((start, end))) => cubics.push(bridge(end, start)),
            (Some((start, _)), None) => cubics[count - 1].end = start,
            (None, None) => {}
        }
        Ok(Self { cubics, cubics_per_knot: 1, closed })
    }
}

fn repeats(first: DVec3, last: DVec3, all: impl Iterator<Item = DVec3>) -> bool {
    let bounds = Bounds::around(all);
    first.distance(last) <= REPEAT_GAP * bounds.min.distance(bounds.max)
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
