//! Where a path passes through a plane.

use crate::curve::Bounds;
use crate::curve::bernstein::{blossom, roots};
use crate::error::{Result, in_world, unit_vector};
use crate::measure::{Portion, Spot};
use crate::path::{Leg, Path};
use arrayvec::ArrayVec;
use glam::DVec3;

/// A plane through a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// Any point of it.
    pub point: DVec3,
    /// Towards its front, of any length but zero.
    pub normal: DVec3,
}

/// A place where a path passes through a plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Crossing {
    /// How far along the path it is.
    pub distance: f64,
    /// Where it is.
    pub position: DVec3,
    /// 1 where the path goes the way of the normal, and -1 where it goes against it.
    pub direction: f64,
}

impl Path {
    /// Gives `visit` every place where the path changes side, in order of distance. An end that
    /// lies on the plane is one too. A touch is not, and nor is a stretch in the plane that the
    /// path leaves on the side that it came from.
    pub fn crossings(&self, plane: Plane, visit: impl FnMut(Crossing)) -> Result<()> {
        self.crossings_within(plane, f64::INFINITY, visit)
    }

    /// The same, but free to skip crossings further than `reach` from the plane's point.
    pub(crate) fn crossings_within(
        &self,
        plane: Plane,
        reach: f64,
        mut visit: impl FnMut(Crossing),
    ) -> Result<()> {
        let point = in_world("plane.point", plane.point)?;
        let plane = Plane { point, normal: unit_vector("plane.normal", plane.normal)? };
        let legs = self.legs();
        let boxes = legs.iter().map(|leg| leg.geometry.shape.bounds);
        let largest =
            boxes.fold(point.abs(), |most, it| most.max(it.max).max(-it.min)).max_element();
        // The path may step across the plane where its legs meet.
        let step = self.route().map_or(0.0, |route| route.widest_gap);
        let band = self.noise().along(plane.normal).max(8.0 * f64::EPSILON * largest).max(step);
        let mut sides = Sides { plane, band, side: 0.0, reached: None, next: (0, 0) };
        let mut report = |at: At, direction: f64| {
            let (At { leg, segment, t }, portion) = (at, at.leg.portion());
            let position = leg.geometry.shape.point(segment, portion.spot(segment, t).t);
            visit(Crossing { distance: leg.at(&portion, segment, t), position, direction });
        };

        let (first, last) = (&legs[0], &legs[legs.len() - 1]);
        fn end_of(leg: &Leg, spot: Spot, t: f64) -> (At<'_>, DVec3) {
            (At { leg, segment: spot.segment, t }, leg.geometry.shape.point(spot.segment, spot.t))
        }
        let end_at = |leg, spot, t| {
            let (end, position) = end_of(leg, spot, t);
            let is_on_plane = (position - point).dot(plane.normal).abs() <= band;
            (is_on_plane && position.distance(point) <= reach).then_some(end)
        };
        let segments = || legs.iter().flat_map(Segment::all);
        if let Some(start) = end_at(first, first.portion().first, 0.0) {
            // What the path comes from: the side before the seam, or else the one it does not go to.
            sides.side = match self.is_closed() {
                true => segments().rev().find_map(|segment| sides.outer_side(&segment, true)),
                false => sides.end_side(segments(), false).map(|side| -side),
            }
            .unwrap_or(0.0);
            sides.reached = Some(start);
        }
        sides.next.1 = first.portion().first.segment;
        let wanted = |bounds: Bounds| {
            let (low, high) = (bounds.min - point, bounds.max - point);
            let (a, b) = (low * plane.normal, high * plane.normal);
            let straddles =
                (a.min(b).element_sum() <= 2.0 * band) & (a.max(b).element_sum() >= -2.0 * band);
            straddles
                & (reach == f64::INFINITY
                    || low.max(-high).max(DVec3::ZERO).length_squared() <= reach * reach)
        };
        for (number, leg) in legs.iter().enumerate() {
            let portion = leg.portion();
            let mut segment = Segment { leg, portion, index: 0 };
            if number > 0 && sides.next == (number - 1, legs[number - 1].portion().last.segment + 1)
            {
                sides.next = (number, portion.first.segment);
            }
            leg.geometry.shape.boxes.find(
                portion.segments(),
                false,
                wanted,
                #[inline(always)]
                |index| {
                    segment.index = index;
                    sides.walk(number, &segment, &mut report);
                    None::<()>
                },
            );
        }
        if let Some(end) = end_at(last, last.portion().last, 1.0).filter(|_| !self.is_closed()) {
            sides.end_side(segments().rev(), true).into_iter().for_each(|side| report(end, -side));
        }
        Ok(())
    }
}

/// What a leg has of one of its curve's segments.
#[derive(Clone, Copy)]
struct Segment<'a> {
    leg: &'a Leg,
    portion: Portion<'a>,
    index: usize,
}

/// A parameter of that.
#[derive(Clone, Copy)]
struct At<'a> {
    leg: &'a Leg,
    segment: usize,
    t: f64,
}

impl<'a> Segment<'a> {
    #[inline(always)]
    fn all(leg: &'a Leg) -> impl DoubleEndedIterator<Item = Self> {
        let portion = leg.portion();
        portion.segments().map(move |index| Self { leg, portion, index })
    }

    #[inline(always)]
    fn at(&self, t: f64) -> At<'a> {
        At { leg: self.leg, segment: self.index, t }
    }
}

/// Follows which side of a plane the path is on. Heights inside a band round the plane are on
/// neither, so that rounding makes no crossings.
struct Sides<'a> {
    plane: Plane,
    band: f64,
    /// The side that the path was last on, 1 or -1, or 0 if that is not known.
    side: f64,
    /// Where it has come to the plane since.
    reached: Option<At<'a>>,
    /// The leg and the segment that would follow on from the last one walked.
    next: (usize, usize),
}

impl<'a> Sides<'a> {
    #[inline(always)]
    fn walk(&mut self, leg: usize, segment: &Segment<'a>, report: &mut impl FnMut(At, f64)) {
        if std::mem::replace(&mut self.next, (leg, segment.index + 1)) != (leg, segment.index) {
            (self.side, self.reached) = (0.0, None);
        }
        let profile = self.profile(segment);
        if self.lies_in_plane(segment, &profile) {
            self.reached.get_or_insert(segment.at(0.0));
            return;
        }
        let [start, .., end] = profile.0;
        if start.abs().min(end.abs()) > self.band
            && profile.0.iter().all(|height| height * start > 0.0)
        {
            // It stays on one side, which is so of most segments whose boxes reach the plane.
            self.side = start.signum();
            return;
        }
        let mut from = 0.0;
        for to in profile.turning_points() {
            let height = profile.at(to);
            if self.reached.is_none() && self.side != 0.0 && height * self.side <= 0.0 {
                // Seen from the side that it comes from, so that the normal's sign changes no bit.
                let heights = profile.part(from, to).map(|height| -height * self.side);
                let share = roots(heights).first().copied().unwrap_or(f64::from(heights[0] < 0.0));
                self.reached = Some(segment.at(from + (to - from) * share));
            }
            if height.abs() > self.band {
                let (side, reached) = (height.signum(), self.reached.take());
                reached.into_iter().filter(|_| side == -self.side).for_each(|at| report(at, side));
                self.side = side;
            }
            from = to;
        }
    }

    /// The side next to an end that is on the plane, unless the path runs along the plane there.
    fn end_side(
        &self,
        mut segments: impl Iterator<Item = Segment<'a>>,
        is_last: bool,
    ) -> Option<f64> {
        let segment = segments.find(|segment| !self.is_speck(segment))?;
        self.outer_side(&segment, is_last)
    }

    /// The first or the last side that a segment is on.
    fn outer_side(&self, segment: &Segment, is_last: bool) -> Option<f64> {
        let profile = self.profile(segment);
        let mut heights = profile
            .turning_points()
            .map(|t| profile.at(t))
            .filter(|height| height.abs() > self.band);
        if is_last { heights.last() } else { heights.next() }.map(f64::signum)
    }

    fn lies_in_plane(&self, segment: &Segment, profile: &Profile) -> bool {
        profile.0.iter().all(|height| height.abs() <= self.band) && !self.is_speck(segment)
    }

    /// Whether a segment is so short that it could be inside the band while passing through.
    fn is_speck(&self, segment: &Segment) -> bool {
        const LONGEST: f64 = 16.0;
        let (from, to) = segment.portion.kept(segment.index);
        segment.leg.geometry.spans.length_of(segment.index) * (to - from) <= LONGEST * self.band
    }

    #[inline(always)]
    fn profile(&self, segment: &Segment) -> Profile {
        let [a, b, c, d] = segment.portion.cubic(segment.index).controls(self.plane.point);
        let normal = self.plane.normal;
        Profile([a.dot(normal), b.dot(normal), c.dot(normal), d.dot(normal)])
    }
}

/// The heights of a segment's control points above the plane.
struct Profile([f64; 4]);

impl Profile {
    #[inline(always)]
    fn at(&self, t: f64) -> f64 {
        blossom(self.0, [t; 3])
    }

    #[inline(always)]
    fn part(&self, a: f64, b: f64) -> [f64; 4] {
        [self.at(a), blossom(self.0, [a, a, b]), blossom(self.0, [a, b, b]), self.at(b)]
    }

    /// The parameters between which it only rises or only falls, from 0 to 1.
    #[inline(always)]
    fn turning_points(&self) -> impl Iterator<Item = f64> + use<> {
        let [a, b, c, d] = self.0;
        let first = [b - a, c - b, d - c].into_iter().find(|&slope| slope != 0.0);
        let sign = first.map_or(1.0, f64::signum);
        let (mut points, turns) =
            (ArrayVec::<f64, 5>::new(), roots([(b - a) * sign, (c - b) * sign, (d - c) * sign]));
        points.push(0.0);
        points.extend(turns);
        points.push(1.0);
        points.into_iter()
    }
}
