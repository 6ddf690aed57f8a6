//! Smooth curves from waypoints.

use super::Cubic;
use crate::error::{Cause, Error, Result};
use crate::memory;
use bytemuck::{CheckedBitPattern, NoUninit};
use glam::DVec3;

/// How waypoints become a curve.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Smoothing {
    /// Through every waypoint, with a continuous tangent. Moving one changes four segments.
    #[default]
    CatmullRom = 0,
    /// Through every waypoint, with continuous curvature: natural, or periodic when closed.
    CubicSpline = 1,
    /// Quadratics through the midpoints between waypoints, which round off each corner.
    Midpoints = 2,
    /// As Catmull-Rom, but along no axis does it leave the range of the two waypoints beside it.
    Monotone = 3,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub smoothing: Smoothing,
    pub alpha: f64,
    /// The unit directions in which an open curve starts and ends, where they are given.
    pub ends: [Option<DVec3>; 2],
}

/// Waypoints this close, as a share of their coordinates, differ only by rounding.
const SAME_POINT: f64 = 4.0 * f64::EPSILON;
/// A spline forgets a knot by half or more at each step, so this many make its ends periodic.
const PERIODIC_RUN_UP: usize = 56;

impl Smoothing {
    /// A midpoint curve has a knot beside each waypoint, and a join at each midpoint too.
    pub(super) fn cubics_per_knot(self) -> usize {
        if self == Self::Midpoints { 2 } else { 1 }
    }
}

/// The straight way from one distinct waypoint to the next.
#[derive(Clone, Copy)]
struct Hop {
    from: DVec3,
    to: DVec3,
    /// How far the spline's own parameter advances: the hop's length to the power alpha.
    time: f64,
    /// How many repeats of `from` come before the hop.
    repeats: usize,
}

impl Hop {
    fn velocity(&self) -> DVec3 {
        (self.to - self.from) / self.time
    }
}

/// Smooths the distinct waypoints, then gives each repeat a segment of no length.
pub(super) fn cubics(points: &[DVec3], closed: bool, style: &Style) -> Result<Vec<Cubic>> {
    let Style { smoothing, alpha, ends } = *style;
    let hops = hops(points, closed, alpha)?;
    let per_knot = smoothing.cubics_per_knot();
    let total = (points.len() - usize::from(!closed)) * per_knot;
    let mut cubics = memory::with_capacity(total)?;
    let speeds = [hops[0], hops[hops.len() - 1]].map(|hop| hop.velocity().length());
    let given = [0, 1].map(|end| ends[end].map(|way| way * speeds[end]));
    let mut velocities = match smoothing {
        Smoothing::CatmullRom => catmull_rom(&hops, closed)?,
        Smoothing::CubicSpline => spline(&hops, closed, given)?,
        Smoothing::Midpoints => Vec::new(),
        Smoothing::Monotone => monotone(&hops, closed)?,
    };
    if let [first, .., last] = &mut velocities[..] {
        (*first, *last) = (given[0].unwrap_or(*first), given[1].unwrap_or(*last));
    }
    let stay = |cubics: &mut Vec<Cubic>, at, count| {
        cubics.resize(cubics.len() + count, Cubic::line(at, at))
    };
    for (index, hop) in hops.iter().enumerate() {
        if smoothing == Smoothing::Midpoints {
            let middle = hop.from.midpoint(hop.to);
            let mut leaving = half_corner(around(&hops, index, closed), middle, 1);
            let mut arriving = half_corner(around(&hops, index + 1, closed), middle, 0);
            if let Some(way) = ends[0].filter(|_| index == 0) {
                leaving.leave = way * leaving.leave.length();
            }
            if let Some(way) = ends[1].filter(|_| index + 1 == hops.len()) {
                arriving.arrive = way * arriving.arrive.length();
            }
            stay(&mut cubics, leaving.start, hop.repeats * per_knot);
            cubics.extend([leaving, arriving]);
        } else {
            let [leave, arrive] =
                [index, index + 1].map(|knot| velocities[knot] * (hop.time / 3.0));
            stay(&mut cubics, hop.from, hop.repeats);
            cubics.push(Cubic { start: hop.from, leave, arrive, end: hop.to });
        }
    }
    let (end, repeats) = (cubics[cubics.len() - 1].end, total - cubics.len());
    stay(&mut cubics, end, repeats);
    Ok(cubics)
}

fn hops(points: &[DVec3], closed: bool, alpha: f64) -> Result<Vec<Hop>> {
    let no_length = || Error::new("path", Cause::NoLength);
    let (&first, rest) = points.split_first().ok_or_else(no_length)?;
    let mut hops = memory::with_capacity(points.len())?;
    let (mut from, mut repeats) = (first, 0);
    for &to in rest.iter().chain(closed.then_some(&first)) {
        let length = from.distance(to);
        if length <= SAME_POINT * to.abs().max_element() {
            repeats += 1;
            continue;
        }
        let time = if alpha == 0.5 { length.sqrt() } else { libm::pow(length, alpha) };
        hops.push(Hop { from, to, time, repeats });
        (from, repeats) = (to, 0);
    }
    // The path ends exactly on its last point, even where that was taken for a repeat.
    hops.last_mut().ok_or_else(no_length)?.to =
        if closed { first } else { points[points.len() - 1] };
    Ok(hops)
}

/// The hops into and out of a knot, and the knot. An open end has its one hop twice, which is
/// the same as reflecting its neighbour through it.
fn around(hops: &[Hop], knot: usize, closed: bool) -> (Hop, DVec3, Hop) {
    let (first, last) = (hops[0], hops[hops.len() - 1]);
    match knot {
        0 => (if closed { last } else { first }, first.from, first),
        _ if knot == hops.len() => (last, last.to, if closed { first } else { last }),
        _ => (hops[knot - 1], hops[knot].from, hops[knot]),
    }
}

/// Half of the quadratic round a waypoint: 0 arrives from `middle`, 1 leaves for it.
fn half_corner((before, waypoint, after): (Hop, DVec3, Hop), middle: DVec3, half: usize) -> Cubic {
    let (into, out) = (before.to - before.from, after.to - after.from);
    let (knot, across) = (waypoint + (out - into) / 8.0, (into + out) / 12.0);
    match half {
        0 => Cubic { start: middle, leave: into / 6.0, arrive: across, end: knot },
        _ => Cubic { start: knot, leave: across, arrive: out / 6.0, end: middle },
    }
}

/// At each knot, the velocity of the parabola through it and its neighbours.
fn catmull_rom(hops: &[Hop], closed: bool) -> Result<Vec<DVec3>> {
    memory::collect((0..=hops.len()).map(|knot| {
        let (before, _, after) = around(hops, knot, closed);
        before.velocity().lerp(after.velocity(), before.time / (before.time + after.time))
    }))
}

/// The same, with each coordinate held to what keeps both cubics beside it monotone: nothing at a
/// peak, and otherwise three times the slower hop's (Fritsch and Carlson).
fn monotone(hops: &[Hop], closed: bool) -> Result<Vec<DVec3>> {
    let mut velocities = catmull_rom(hops, closed)?;
    for (knot, velocity) in velocities.iter_mut().enumerate() {
        let (before, _, after) = around(hops, knot, closed);
        let (before, after) = (3.0 * before.velocity(), 3.0 * after.velocity());
        *velocity =
            velocity.clamp(before.max(after).min(DVec3::ZERO), before.min(after).max(DVec3::ZERO));
    }
    Ok(velocities)
}

/// Solves (1 − w)·v₋ + 2v + w·v₊ = 3·(the parabola's velocity) by Thomas's algorithm.
fn spline(hops: &[Hop], closed: bool, given: [Option<DVec3>; 2]) -> Result<Vec<DVec3>> {
    let run_up = if closed { PERIODIC_RUN_UP } else { 0 };
    let (count, last) = (hops.len(), hops.len() + 2 * run_up);
    let parabolas = catmull_rom(hops, closed)?;
    let mut rows: Vec<(f64, DVec3)> = memory::with_capacity(last + 1)?;
    for row in 0..=last {
        let knot = if closed { (row + count - run_up % count) % count } else { row };
        if let Some(velocity) = given[usize::from(row > 0)].filter(|_| row == 0 || row == last) {
            rows.push((0.0, velocity));
            continue;
        }
        let (before, _, after) = around(hops, knot, closed);
        let weight = match row {
            0 => 1.0,
            _ if row == last => 0.0,
            _ => before.time / (before.time + after.time),
        };
        let (upper, value) = rows.last().copied().unwrap_or_default();
        let pivot = 2.0 - (1.0 - weight) * upper;
        rows.push((weight / pivot, (3.0 * parabolas[knot] - (1.0 - weight) * value) / pivot));
    }
    for row in (0..last).rev() {
        rows[row].1 = rows[row].1 - rows[row].0 * rows[row + 1].1;
    }
    memory::collect(rows[run_up..=run_up + count].iter().map(|row| row.1))
}
