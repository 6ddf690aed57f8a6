//! The point of a path at a straight-line length from another.

use crate::curve::Bounds;
use crate::curve::bernstein::{dot, roots};
use crate::error::{Result, finite};
use crate::measure::{Portion, Spot};
use crate::path::{Leg, Path};
use glam::DVec3;

const NEAR_SEGMENTS: usize = 2;

impl Path {
    /// The first distance ahead whose point is `length` away in a straight line from the point
    /// at `distance`, or behind if `length` is negative. It wraps on a closed path, and is `None`
    /// if the path ends first or never gets that far away.
    pub fn reach(&self, distance: f64, length: f64) -> Result<Option<f64>> {
        let distance = self.on_path("distance", distance)?;
        if finite("length", length)? == 0.0 {
            return Ok(Some(distance));
        }
        let (own, legs) = (self.leg_at(distance), self.legs());
        let (leg, whole) = (&legs[own], legs[own].portion());
        let from = leg.geometry.spot(leg.between(distance, distance)[0]);
        let centre = leg.geometry.shape.point(from.segment, from.t);
        let sphere = Sphere { centre, squared: length * length, ahead: length > 0.0 };
        let rest = match sphere.ahead {
            true => Portion { first: from, ..whole },
            false => Portion { last: from, ..whole },
        };
        if let Some(found) = sphere.leave(leg, rest) {
            return Ok(Some(found));
        }
        // On a closed path the search comes round to its own leg again.
        let further = match (self.is_closed(), sphere.ahead) {
            (true, _) => legs.len(),
            (false, true) => legs.len() - 1 - own,
            (false, false) => own,
        };
        let found = (1..=further).find_map(|count| {
            let step = if sphere.ahead { count } else { legs.len() - count };
            let leg = &legs[(own + step) % legs.len()];
            sphere.leave(leg, leg.portion())
        });
        let end = if sphere.ahead { self.length() } else { 0.0 };
        let reaches_end =
            || self.point_on(end).distance(centre) >= length.abs() - self.noise().fine;
        Ok(found.or_else(|| (!self.is_closed() && reaches_end()).then_some(end)))
    }
}

struct Sphere {
    centre: DVec3,
    squared: f64,
    ahead: bool,
}

impl Sphere {
    /// The first distance at which a portion of a leg leaves it.
    fn leave(&self, leg: &Leg, portion: Portion) -> Option<f64> {
        let (geometry, mut segments) = (portion.geometry, portion.segments());
        let reaches_outside = |bounds: Bounds| {
            (self.centre - bounds.min).max(bounds.max - self.centre).length_squared()
                >= self.squared
        };
        let leaves = |segment: usize| {
            let (low, high) = portion.kept(segment);
            let (from, to) = if self.ahead { (low, high) } else { (high, low) };
            let controls = geometry.shape.cubic(segment).part(from, to).controls(self.centre);
            let outside = dot::<4, 4, 7>(controls, controls).map(|squared| squared - self.squared);
            let t = if outside[0] >= 0.0 { 0.0 } else { *roots(outside).first()? };
            Some(leg.along(geometry.distance(Spot { segment, t: from + t * (to - from) })))
        };
        // The answer is mostly close by, and the boxes are searched from the top.
        for _ in 0..NEAR_SEGMENTS {
            let next = if self.ahead { segments.next() } else { segments.next_back() };
            if let Some(distance) = leaves(next?) {
                return Some(distance);
            }
        }
        segments.clone().next()?;
        geometry.shape.boxes.find(segments, !self.ahead, reaches_outside, leaves)
    }
}
