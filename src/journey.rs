//! The next route for a follower that is on one: to somewhere else, at random, or in a network
//! that has been built again.

use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range, in_world, unit_rotation};
use crate::follow::Follower;
use crate::frame::Pose;
use crate::memory;
use crate::network::{Network, RouteOptions, RouteStart};
use crate::path::{Path, Place};

/// A follower on its route, and what the next route is to keep to.
#[derive(Clone, Copy, Debug)]
pub struct Journey<'a> {
    /// The route that it is on.
    pub route: &'a Path,
    /// The follower.
    pub follower: &'a Follower,
    /// How much of the way behind it to keep, for trailers or a camera.
    pub behind: f64,
    /// As in [`RouteOptions`], for the network that is asked.
    pub costs: &'a [f64],
}

/// How a network follows from an earlier one.
#[derive(Clone, Copy, Debug)]
pub struct Rebuilt<'a> {
    /// For each of the earlier network's paths, its index now. One that is too large means gone.
    pub indices: &'a [u32],
    /// Takes a point from the earlier network's space to this one's.
    pub motion: Pose,
}

impl<'a> Journey<'a> {
    /// The follower's distance, if all is in order.
    fn checked(&self) -> Result<f64> {
        self.follower.check(self.route.check_route("route")?)?;
        in_range("behind", self.behind, 0.0, MAX_COORDINATE)?;
        self.route.on_path("follower.distance", self.follower.distance)
    }

    /// Where the way may first change without a jump. An offset pose is rounded well before a corner.
    fn committed(&self, distance: f64) -> f64 {
        (distance + self.follower.rounding_reach()).min(self.route.length())
    }

    fn kept(&self, distance: f64, to: f64) -> RouteStart<'a> {
        RouteStart::Along { route: self.route, from: (distance - self.behind).max(0.0), to }
    }

    fn options(&self) -> RouteOptions<'a> {
        RouteOptions { costs: self.costs, closed: false }
    }
}

impl Network {
    /// The cheapest route on from a follower to a place, or `None` if there is no way there.
    /// Rebind the follower to it by [`Rebind::KeepPlace`](crate::Rebind::KeepPlace).
    ///
    /// With `may_turn`, the route may instead set off back the way that it came. It then does not
    /// pass the follower's place and direction, and the follower is to be placed at its start.
    pub fn route_ahead(
        &self,
        journey: &Journey,
        to: Place,
        may_turn: bool,
    ) -> Result<Option<Path>> {
        let (distance, options) = (journey.checked()?, journey.options());
        if may_turn {
            let here = journey.route.place_at(distance)?;
            let any = self.route_via(Place { direction: 0, ..here }, &[to], &options)?;
            let is_back = |way: &Path| {
                way.route_legs().next().is_some_and(|it| it.direction != here.direction)
            };
            if let Some(back) = any.filter(is_back) {
                return Ok(Some(back));
            }
        }
        let passed = journey.route.distance_at_place(to, distance)?.filter(|&it| it >= distance);
        let parting = journey.committed(distance).min(passed.unwrap_or(f64::INFINITY));
        self.route_via(journey.kept(distance, parting), &[to], &options)
    }

    /// A follower's route, carried on by random turns to the first fork that is `ahead` of it or
    /// further. It enters no closed path. `None` at a dead end. The same `seed` gives the same turns.
    pub fn wander(&self, journey: &Journey, ahead: f64, seed: u64) -> Result<Option<Path>> {
        let (distance, route) = (journey.checked()?, journey.route);
        let end = if route.is_closed() { journey.committed(distance) } else { route.length() };
        let wanted = in_range("ahead", ahead, 0.0, MAX_COORDINATE)? - (end - distance);
        let is_open = self.open_paths(journey.costs)?;
        let mut turns = 0_u64;
        let choose = |gone: f64| {
            turns += 1;
            let random = twox_hash::XxHash64::oneshot(seed, &turns.to_le_bytes());
            (gone < wanted || gone == 0.0).then_some((random >> 32) as u32)
        };
        let (onwards, gone) = self.choose(journey.kept(distance, end), is_open, choose)?;
        Ok((gone > 0.0 || route.is_closed()).then_some(onwards))
    }

    /// A follower's route through an earlier network, as it is in this one, and the follower's
    /// distance on that. It goes the same way if that is still there, or else the cheapest way to
    /// the same end, or else to the next fork. Rebind the follower by the difference in distance.
    pub fn carry_route(&self, rebuilt: &Rebuilt, journey: &Journey) -> Result<(Path, f64)> {
        let (distance, route) = (journey.checked()?, journey.route);
        let position = in_world("motion.position", rebuilt.motion.position)?;
        let rotation = unit_rotation("motion.rotation", rebuilt.motion.rotation)?;
        let rebuilt = Rebuilt { motion: Pose { position, rotation }, ..*rebuilt };
        let same = |distance| self.same_place(&rebuilt, route, distance);
        let here = match same(distance)? {
            Some(here) => here,
            None => self.nearest(position + rotation * route.position(distance)?)?.place,
        };

        // The middle of each leg holds the new route to the old way.
        let from = if route.is_closed() { 0.0 } else { (distance - journey.behind).max(0.0) };
        let mut stops = Vec::new();
        for leg in route.legs().iter().filter(|leg| leg.end() > from) {
            let middle = same(leg.start.max(from).midpoint(leg.end()))?;
            middle.into_iter().try_for_each(|middle| memory::push(&mut stops, middle))?;
        }
        let goal = same(route.length())?.filter(|_| !route.is_closed());
        goal.into_iter().try_for_each(|goal| memory::push(&mut stops, goal))?;
        let options = RouteOptions { costs: &[], closed: route.is_closed() };
        if let Some(start) = same(from)?.filter(|_| !stops.is_empty())
            && let Some(way) = self.route_via(start, &stops, &options)?
            && let Some(distance) = way.distance_at_place(here, 0.0)?
        {
            return Ok((way, distance));
        }
        let way =
            goal.map_or(Ok(None), |goal| self.route_via(here, &[goal], &journey.options()))?;
        Ok((way.map_or_else(|| self.route_by_choices(here, &[]), Ok)?, 0.0))
    }

    /// A place rides its path's points as they move, or goes to the nearest if their number changes.
    fn same_place(&self, rebuilt: &Rebuilt, route: &Path, at: f64) -> Result<Option<Place>> {
        let leg = &route.legs()[route.leg_at(at)];
        let (before, [local, _], source) = (&*leg.geometry, leg.between(at, at), leg.source);
        let cause =
            Cause::WrongCount { count: rebuilt.indices.len(), rule: "one for each old path" };
        let path = *rebuilt
            .indices
            .get(source.path as usize)
            .ok_or_else(|| Error::new("indices", cause))?;
        let Ok(now) = self.path(path) else { return Ok(None) };
        let flipped =
            |part: f64, whole: f64| if source.direction < 0 { whole - part } else { part };
        let intervals = before.shape.intervals();
        let distance = if now.version() == source.version {
            flipped(local, before.length).min(now.length())
        } else if now.legs()[0].geometry.shape.intervals() == intervals {
            now.distance_at_parameter(flipped(before.knot_or_parameter(local), intervals as f64))?
        } else {
            let Pose { position, rotation } = rebuilt.motion;
            now.nearest(position + rotation * before.position(local))?.distance
        };
        let direction = if self.is_two_way(path) { source.direction } else { 1 };
        Ok(Some(Place { path, distance, direction }))
    }
}
