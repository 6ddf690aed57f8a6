//! From a distance on a route to a place in its network, and back.

use super::Path;
use super::leg::{Leg, Source};
use crate::error::{Cause, Error, Result, finite, in_range};

/// A place on one of a network's paths.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// The path's index in the list that the network was made from.
    pub path: u32,
    /// How far along that path it is.
    pub distance: f64,
    /// 1 for going towards the path's end, -1 for going towards its start, or 0 for either.
    pub direction: i32,
}

/// The stretch of a route that is on one of a network's paths.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RouteLeg {
    /// The path's index in the list that the network was made from.
    pub path: u32,
    /// 1 if the route goes towards the path's end, or -1.
    pub direction: i32,
    /// The distance on that path at which the route comes onto it.
    pub from: f64,
    /// The distance on that path at which the route leaves it.
    pub to: f64,
}

/// A leg as the network sees it, without its curve.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub source: Source,
    /// Where it starts on the route.
    pub start: f64,
    /// As a [`Leg`]'s, in the direction of travel.
    pub from: f64,
    pub to: f64,
    /// Of the whole path.
    pub length: f64,
}

impl Place {
    /// The place at a distance on a path, going either way.
    pub const fn new(path: u32, distance: f64) -> Self {
        Self { path, distance, direction: 0 }
    }
}

impl Passage {
    pub fn of(leg: &Leg) -> Self {
        let &Leg { source, start, from, to, .. } = leg;
        Self { source, start, from, to, length: leg.geometry.length }
    }

    pub fn end(&self) -> f64 {
        self.start + (self.to - self.from)
    }

    /// The local distance nearest to one of the route's.
    pub fn local(&self, distance: f64) -> f64 {
        if distance >= self.end() {
            return self.to;
        }
        (self.from + (distance - self.start)).clamp(self.from, self.to)
    }

    /// The route's distance for a local one, if it has that to within `slack`.
    fn along(&self, local: f64, slack: f64) -> Option<f64> {
        let nearest = local.clamp(self.from, self.to);
        ((nearest - local).abs() <= slack).then_some(self.start + (nearest - self.from))
    }

    /// From a local distance to the path's own, or back.
    fn flipped(&self, distance: f64) -> f64 {
        if self.source.direction < 0 { self.length - distance } else { distance }
    }
}

impl Path {
    /// Whether a [`Network`](crate::Network) made it, or it is a slice of one that did.
    pub fn is_route(&self) -> bool {
        self.route().is_some()
    }

    /// The place in the network at a distance on a route. On a junction it is the way on.
    pub fn place_at(&self, distance: f64) -> Result<Place> {
        let distance = self.check_route("route")?.on_path("distance", distance)?;
        let tail = self.route().and_then(|route| route.history.ends[1]);
        let passage = tail.filter(|_| distance == self.length());
        let passage = passage.unwrap_or_else(|| Passage::of(&self.legs()[self.leg_at(distance)]));
        let Source { path, direction, .. } = passage.source;
        Ok(Place { path, distance: passage.flipped(passage.local(distance)), direction })
    }

    /// The first distance on a route, from `after` on, at which it passes a place. On a closed
    /// route the search goes on across the seam.
    pub fn distance_at_place(&self, place: Place, after: f64) -> Result<Option<f64>> {
        let (after, slack) =
            (self.check_route("route")?.on_path("after", after)?, self.tolerance());
        finite("place.distance", place.distance)?;
        in_range("place.direction", place.direction.into(), -1.0, 1.0)?;
        let passes = self.passages().filter_map(|passage| {
            let Source { path, direction, .. } = passage.source;
            let is_on_it = path == place.path && direction != -place.direction;
            passage.along(passage.flipped(place.distance), slack).filter(|_| is_on_it)
        });
        let ahead = passes.clone().find(|&distance| distance >= after - slack);
        Ok(ahead.map(|ahead| ahead.max(after)).or(passes.take(self.is_closed().into()).next()))
    }

    /// A route's legs in order, from which [`Network::route_from_legs`](crate::Network::route_from_legs)
    /// makes it again. The first and the last may have no length. Any other path has none.
    pub fn route_legs(&self) -> impl Iterator<Item = RouteLeg> {
        self.passages().filter(|_| self.is_route()).map(|passage| {
            let Source { path, direction, .. } = passage.source;
            let [from, to] = [passage.from, passage.to].map(|end| passage.flipped(end));
            RouteLeg { path, direction, from, to }
        })
    }

    /// The distance at which this path passes the place that is at a distance on `old`, going the
    /// same way. If it does so more than once, it is the one nearest to `expected`.
    pub(crate) fn same_place(&self, old: &Self, distance: f64, expected: f64) -> Option<f64> {
        let slack = old.tolerance() + self.tolerance();
        let here = old.passages().filter(|was| was.start <= distance && distance <= was.end());
        let twins = here.flat_map(|was| {
            let is_same = move |is: &Passage| {
                (is.source.version, is.source.direction)
                    == (was.source.version, was.source.direction)
            };
            self.passages()
                .filter(is_same)
                .filter_map(move |is| is.along(was.local(distance), slack))
        });
        twins.min_by(|a, b| (a - expected).abs().total_cmp(&(b - expected).abs()))
    }

    /// The distance on `old` at which this route starts, if it was made to begin as that one.
    pub(crate) fn cut_from(&self, old: &Self) -> Option<f64> {
        let (version, cut) = self.route()?.history.kept?;
        (version == old.version()).then_some(cut)
    }

    /// An ordinary path is one passage along itself.
    pub(crate) fn passages(&self) -> impl Iterator<Item = Passage> + Clone {
        let [lead, tail] = self.route().map_or([None; 2], |route| route.history.ends);
        let itself = Source { version: self.version(), path: 0, direction: 1 };
        let legs = self.legs().iter().map(move |leg| match self.is_route() {
            true => Passage::of(leg),
            false => Passage { source: itself, ..Passage::of(leg) },
        });
        let tail = tail.map(|tail| Passage { start: self.length(), ..tail });
        lead.into_iter().chain(legs).chain(tail)
    }

    pub(crate) fn check_route(&self, name: &'static str) -> Result<&Self> {
        let refusal = || Error::new(name, Cause::Invalid("is not a route of a network"));
        self.route().map(|_| self).ok_or_else(refusal)
    }
}
