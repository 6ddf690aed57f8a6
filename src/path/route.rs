//! The legs of a route, and the table that finds the one at a distance.

use super::leg::Leg;
use super::places::Passage;
use crate::error::{Cause, Error, Result};
use crate::measure::{Buckets, Noise};
use crate::memory;
use crate::orient::is_jump;
use glam::{DMat3, DQuat};

/// The most legs that a route may have.
pub const MAX_ROUTE_LEGS: usize = 1_000_000;

/// What finding a leg reads comes first, and so lies together.
#[repr(C)]
pub(crate) struct Route {
    /// The last has no length. It is where the route's end is read from.
    legs: Vec<Leg>,
    buckets: Buckets,
    pub tolerance: f64,
    pub noise: Noise,
    /// The furthest that a leg starts from the end of the one before.
    pub widest_gap: f64,
    pub is_upright: bool,
    /// False if its frames jump nowhere.
    pub may_jump: bool,
    pub history: History,
}

/// What a route knows of how it was made, beyond its legs.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// The places that it starts and ends at, if those are on paths that it goes no way along.
    pub ends: [Option<Passage>; 2],
    /// The version of the route that it begins as, and the distance on that at which it starts.
    pub kept: Option<(u64, f64)>,
}

impl Route {
    /// Lays legs end to end. Of each it takes the curve, `from`, `to` and `source`.
    pub fn new(
        parts: impl Iterator<Item = Leg> + Clone,
        closed: bool,
        history: History,
    ) -> Result<Self> {
        let count = parts.clone().count();
        let (mut legs, mut knots) = (memory::with_capacity::<Leg>(count + 1)?, 0);
        for part in parts {
            let start = legs.last().map_or(0.0, Leg::end);
            let leg = Leg { start, first_knot: knots as u32, ..part };
            if leg.end() > start {
                knots += leg.portion().intervals();
                legs.push(leg);
            }
        }
        if knots >= u32::MAX as usize {
            let cause = Cause::TooLarge { count: knots, what: "knots", limit: u32::MAX as usize };
            return Err(Error::new("route", cause));
        }
        let last = legs.last().ok_or_else(|| Error::new("route", Cause::NoLength))?;
        let length = last.end();
        // A closed path ends on its first rotation.
        let (end, from) = match closed {
            true => (&legs[0], legs[0].from),
            false if last.to == last.geometry.length && !last.geometry.closed => (last, last.to),
            false => (last, last.local(length)),
        };
        let (first_knot, to) = (knots as u32, from.next_up());
        legs.push(Leg { start: length, from, to, first_knot, ..end.clone() });

        let (mut widest_gap, mut may_jump) = (0.0_f64, false);
        for index in 1..legs.len() {
            let [before, after] = [&legs[index - 1], &legs[index]];
            let ends = [before.geometry.position(before.to), after.geometry.position(after.from)];
            widest_gap = widest_gap.max(ends[0].distance(ends[1]));
            if let Some([before, after]) = turn_between(before, after) {
                let sign = before.dot(after).signum();
                legs[index].sign *= sign as f32;
                may_jump |= is_jump(before, after * sign);
            }
        }
        let curves = || legs[..legs.len() - 1].iter().map(|leg| &*leg.geometry);
        let frames = || legs.iter().filter_map(|leg| leg.rotations.as_deref());
        // Each leg's error of length carries on into those after it.
        let drift: f64 = curves().map(|curve| curve.shape.drift + f64::EPSILON * length).sum();
        Ok(Self {
            buckets: Buckets::new(legs.iter().map(|leg| leg.start), length)?,
            tolerance: curves().fold(0.0, |worst, curve| curve.tolerance.max(worst))
                + drift
                + widest_gap,
            noise: curves()
                .fold(Noise::UNKNOWN, |all, curve| all.with(curve.noise, DMat3::IDENTITY)),
            widest_gap,
            is_upright: frames().all(|frames| frames.is_upright),
            may_jump: may_jump || frames().any(|frames| frames.may_jump),
            history,
            legs,
        })
    }

    /// Those that have a length.
    #[inline(always)]
    pub fn legs(&self) -> &[Leg] {
        &self.legs[..self.legs.len() - 1]
    }

    /// The one that follows them.
    pub fn end(&self) -> &Leg {
        &self.legs[self.legs.len() - 1]
    }

    /// The last leg that starts at or before a distance on the route. That may be [`Self::end`].
    #[inline(always)]
    pub fn find(&self, distance: f64) -> usize {
        let guess = self.buckets.guess(self.buckets.tick(distance), self.legs.len());
        guess.unwrap_or_else(|| self.buckets.search(distance, &self.legs, |leg| leg.start))
    }

    #[inline(always)]
    pub fn locate(&self, distance: f64) -> (&Leg, f64) {
        let leg = &self.legs[self.find(distance)];
        (leg, leg.local(distance))
    }

    /// Starts to fetch what [`Self::find`] reads.
    #[inline(always)]
    pub fn prefetch(&self, distance: f64) {
        self.buckets.prefetch(distance);
    }

    /// The rotations before and after the start of any leg but the first, if they differ.
    pub fn jump(&self, leg: usize) -> Option<[DQuat; 2]> {
        let turn = turn_between(&self.legs[leg - 1], &self.legs[leg])?;
        is_jump(turn[0], turn[1]).then_some(turn)
    }

    /// The leg that a parameter is on, and the parameter counted from that leg's start.
    pub fn at_parameter(&self, parameter: f64) -> (&Leg, f64) {
        let legs = self.legs();
        let leg = &legs[legs.partition_point(|leg| f64::from(leg.first_knot) <= parameter) - 1];
        (leg, parameter - f64::from(leg.first_knot))
    }

    /// The bytes that it holds beside its legs' curves.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + memory::bytes(&self.legs) + self.buckets.bytes()
    }
}

fn turn_between(before: &Leg, after: &Leg) -> Option<[DQuat; 2]> {
    Some([before.rotation(before.to.next_down())?, after.rotation(after.from)?])
}
