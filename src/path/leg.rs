//! A path is made of legs: stretches of measured curves, laid end to end. An ordinary path is one
//! whole curve. A route has many legs, whose curves it shares with a network.

use super::Path;
use super::route::Route;
use crate::error::{Cause, Error, Result};
use crate::measure::{Geometry, Noise, Portion};
use crate::memory::share;
use crate::orient::{Framed, Rotations};
use fearless_simd::{Level, dispatch, prelude::*};
use glam::DQuat;
use std::ops::Range;
use triomphe::Arc;

#[derive(Clone)]
pub(crate) enum Legs {
    Whole(Leg),
    /// With its length, which a crowd's steps then have at hand.
    Route(Arc<Route>, f64),
}

/// A read needs the fields from `geometry` to `sign`, so they lie together.
#[repr(C)]
#[derive(Clone)]
pub(crate) struct Leg {
    pub geometry: Arc<Geometry>,
    pub rotations: Option<Arc<Rotations>>,
    /// Where it starts on the path.
    pub start: f64,
    /// Where it starts and ends on its geometry. Those distances are called local.
    pub from: f64,
    pub to: f64,
    /// 1 or -1, so that its quaternions follow on from those of the leg before.
    pub sign: f32,
    /// The path's knot at its start.
    pub first_knot: u32,
    pub source: Source,
}

/// The path of a network that a route's leg lies on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Source {
    pub version: u64,
    pub path: u32,
    /// -1 if the leg's geometry is that path's reverse, or 1.
    pub direction: i32,
}

impl Legs {
    pub fn routed(route: Route) -> Result<Self> {
        let length = route.end().start;
        Ok(Self::Route(share(route)?, length))
    }

    #[inline(always)]
    pub fn length(&self) -> f64 {
        match *self {
            Self::Whole(Leg { to: length, .. }) | Self::Route(_, length) => length,
        }
    }
}

impl Leg {
    pub fn whole(geometry: Arc<Geometry>, rotations: Option<Arc<Rotations>>) -> Self {
        let (to, source) = (geometry.length, Source::default());
        Self { geometry, rotations, start: 0.0, from: 0.0, to, sign: 1.0, first_knot: 0, source }
    }

    pub fn framed(Framed { geometry, rotations }: Framed) -> Result<Self> {
        Ok(Self::whole(geometry, Some(share(rotations)?)))
    }

    /// Where it ends on the path.
    #[inline(always)]
    pub fn end(&self) -> f64 {
        self.start + (self.to - self.from)
    }

    /// The local distance for one of the path's. It stays short of `to`, where the geometry may
    /// turn a corner that the leg does not.
    #[inline(always)]
    pub fn local(&self, distance: f64) -> f64 {
        let (local, last) = (self.from + (distance - self.start), self.to.to_bits() - 1);
        f64::from_bits(local.to_bits().min(last))
    }

    /// The path's distance for a local one. Rounding never puts it before a corner that is there.
    #[inline(always)]
    pub fn along(&self, local: f64) -> f64 {
        let distance = self.start + (local - self.from).max(0.0);
        let is_short = self.from + (distance - self.start) < local;
        (if is_short { distance.next_up() } else { distance }).min(self.end())
    }

    /// The local distances of what it has between two of the path's.
    #[inline(always)]
    pub fn between(&self, from: f64, to: f64) -> [f64; 2] {
        [from, to].map(|distance| match distance {
            _ if distance <= self.start => self.from,
            _ if distance >= self.end() => self.to,
            _ => (self.from + (distance - self.start)).min(self.to),
        })
    }

    #[inline(always)]
    pub fn portion(&self) -> Portion<'_> {
        self.geometry.portion(self.from, self.to)
    }

    /// The path's distance at a parameter of what its portion has of a segment.
    #[inline(always)]
    pub fn at(&self, portion: &Portion, segment: usize, t: f64) -> f64 {
        match (
            segment == portion.last.segment && t >= 1.0,
            segment == portion.first.segment && t <= 0.0,
        ) {
            (true, _) => self.end(),
            (_, true) => self.start,
            _ => self.along(self.geometry.distance(portion.spot(segment, t))),
        }
    }

    #[inline(always)]
    pub fn rotations(&self) -> Result<&Rotations> {
        self.rotations.as_deref().ok_or_else(no_frames)
    }

    /// The quaternion at a local distance, with the leg's sign. It is only near unit length.
    pub fn rotation(&self, local: f64) -> Option<DQuat> {
        let (rotations, at) = (self.rotations.as_ref()?, self.geometry.spans.locate(local));
        let lanes = dispatch!(Level::baseline(), simd => rotations.unscaled(simd, at.span, at.u).to_array());
        Some(DQuat::from_array(lanes) * f64::from(self.sign))
    }
}

#[cold]
fn no_frames() -> Error {
    Error::new("path", Cause::NoFrames)
}

impl Path {
    #[inline(always)]
    pub(crate) fn legs(&self) -> &[Leg] {
        match &self.legs {
            Legs::Whole(leg) => std::slice::from_ref(leg),
            Legs::Route(route, _) => route.legs(),
        }
    }

    /// The leg to read a distance on the path from, and the local distance there.
    #[inline(always)]
    pub(crate) fn locate(&self, distance: f64) -> (&Leg, f64) {
        match &self.legs {
            Legs::Whole(leg) => (leg, distance),
            Legs::Route(route, _) => route.locate(distance),
        }
    }

    /// The index of the last leg that starts at or before a distance on the path.
    #[inline(always)]
    pub(crate) fn leg_at(&self, distance: f64) -> usize {
        self.route().map_or(0, |route| route.find(distance).min(route.legs().len() - 1))
    }

    /// The indices of the legs that hold the distances from one to another.
    #[inline(always)]
    pub(crate) fn legs_between(&self, from: f64, to: f64) -> Range<usize> {
        self.leg_at(from)..self.leg_at(to) + 1
    }

    #[inline(always)]
    pub(crate) fn route(&self) -> Option<&Route> {
        match &self.legs {
            Legs::Whole(_) => None,
            Legs::Route(route, _) => Some(route),
        }
    }

    #[inline(always)]
    pub(crate) fn check_frames(&self) -> Result<()> {
        if self.has_frames { Ok(()) } else { Err(no_frames()) }
    }

    /// The vector instructions that it was built for.
    #[inline(always)]
    pub(crate) fn level(&self) -> Level {
        self.legs()[0].geometry.level
    }

    #[inline]
    pub(crate) fn noise(&self) -> Noise {
        self.route().map_or_else(|| self.legs()[0].geometry.noise, |route| route.noise)
    }

    /// The finest distance worth resolving, however loose a tolerance the caller chose.
    #[inline]
    pub(crate) fn resolution(&self) -> f64 {
        self.noise().resolution_along(self.length())
    }

    /// Whether every frame is known to be upright, with its right horizontal.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        match &self.legs {
            Legs::Whole(leg) => leg.rotations.as_ref().is_none_or(|frames| frames.is_upright),
            Legs::Route(route, _) => route.is_upright,
        }
    }

    /// Every distance at which its polynomials change, from 0 to the length. Any jump is at one.
    pub(crate) fn span_starts(&self) -> impl Iterator<Item = f64> + Clone {
        let starts = self.legs().iter().flat_map(|leg| {
            let spans = &leg.geometry.spans;
            spans.between(leg.from, leg.to).map(|span| leg.along(spans.start(span)))
        });
        let rising = starts.chain([self.length()]).scan(-1.0, |last, start| {
            Some((std::mem::replace(last, start) < start).then_some(start))
        });
        rising.flatten()
    }
}
