//! The cheapest route through some places.

use super::itinerary::{Beginning, RouteStart};
use super::{Network, Site};
use crate::error::{Cause, Error, Result, in_range};
use crate::memory;
use crate::path::{Path, Place};
use arrayvec::ArrayVec;
use ordered_float::OrderedFloat;
use pathfinding::directed::astar::astar;

/// The most that a unit of a path's length may cost, short of closing it.
const MAX_COST: f64 = 1e12;

/// How to find a route.
#[derive(Clone, Copy, Debug, Default)]
pub struct RouteOptions<'a> {
    /// Empty, or what a unit of length costs on each path. Infinity closes a path, though a route
    /// that starts on it may go on along it.
    pub costs: &'a [f64],
    /// Whether it goes back to its start after the last stop, which makes it a closed path.
    pub closed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// Before a source is chosen.
    Start,
    Source(usize),
    /// Setting off from a station.
    Departure(usize),
    Goal(usize),
}

/// The cheapest way to a site.
struct Hop {
    end: Site,
    /// All the way from the route's start.
    cost: f64,
    /// Which of the hops before it this follows.
    after: usize,
    /// The station at which it comes to each junction, and the one at which it leaves.
    turns: Vec<[usize; 2]>,
}

struct Search<'a> {
    network: &'a Network,
    costs: &'a [f64],
    /// The least that a unit of straight line can cost.
    cheapest: f64,
}

impl Network {
    /// The shortest route to a place, or `None` if there is no way there. If it is there already,
    /// the route is a speck, which a follower ends at once.
    pub fn route<'a>(&self, from: impl Into<RouteStart<'a>>, to: Place) -> Result<Option<Path>> {
        let goal = self.sites(to).map_err(|error| error.of("to"))?;
        self.plan(from.into(), &[goal], &RouteOptions::default())
    }

    /// The cheapest route through some places in order, or `None` if there is none. A closed one
    /// with no stops is the cheapest lap.
    pub fn route_via<'a>(
        &self,
        from: impl Into<RouteStart<'a>>,
        stops: &[Place],
        options: &RouteOptions,
    ) -> Result<Option<Path>> {
        if stops.is_empty() && !options.closed {
            return Err(Error::new("stops", Cause::WrongCount { count: 0, rule: "at least one" }));
        }
        let sites = |(index, &stop)| self.sites(stop).map_err(|error| error.within("stops", index));
        self.plan(from.into(), &memory::try_collect(stops.iter().enumerate().map(sites))?, options)
    }

    /// Says of a path's index whether these costs leave it open.
    pub(crate) fn open_paths(&self, costs: &[f64]) -> Result<impl Fn(usize) -> bool> {
        Search::new(self, costs)?;
        Ok(|path: usize| costs.get(path).is_none_or(|cost| cost.is_finite()))
    }

    pub(crate) fn is_two_way(&self, path: u32) -> bool {
        self.ways[path as usize].twin.is_some()
    }

    fn plan(
        &self,
        start: RouteStart,
        stops: &[ArrayVec<Site, 2>],
        options: &RouteOptions,
    ) -> Result<Option<Path>> {
        let search = Search::new(self, options.costs)?;
        let Beginning { mut itinerary, sites } = self.begin(start)?;
        let hops = match options.closed {
            false => search.through(&sites, stops, None)?,
            // A lap comes back the way that it left.
            true => {
                let lap =
                    |&site| search.through(&[site], stops, Some(itinerary.start().unwrap_or(site)));
                let laps = memory::try_collect(sites.iter().map(lap))?.into_iter().flatten();
                laps.min_by_key(|hops| hops.last().map(|hop| OrderedFloat(hop.cost)))
            }
        };
        let Some(hops) = hops else { return Ok(None) };
        for (before, hop) in hops.iter().zip(&hops[1..]) {
            let mut from = before.end;
            for &[arrival, departure] in &hop.turns {
                itinerary.push(from, self.stations[arrival].distance)?;
                from = self.site(departure);
            }
            itinerary.push(from, hop.end.distance)?;
        }
        itinerary.finish(options.closed).map(Some)
    }
}

impl<'a> Search<'a> {
    fn new(network: &'a Network, costs: &'a [f64]) -> Result<Self> {
        if !costs.is_empty() && costs.len() != network.path_count {
            let cause = Cause::WrongCount { count: costs.len(), rule: "one for each path" };
            return Err(Error::new("options.costs", cause));
        }
        let mut cheapest = if costs.is_empty() { 1.0 } else { MAX_COST };
        for (index, &cost) in costs.iter().enumerate().filter(|it| *it.1 != f64::INFINITY) {
            cheapest = cheapest
                .min(in_range("options.costs", cost, 0.0, MAX_COST).map_err(|it| it.at(index))?);
        }
        Ok(Self { network, costs, cheapest })
    }

    /// The hops from a start through each stop, and then to any `finish`. The first only holds the start.
    ///
    /// The best way to a stop may leave it facing the wrong way for the next, so the best way to
    /// each of its directions is kept.
    fn through(
        &self,
        starts: &[Site],
        stops: &[ArrayVec<Site, 2>],
        finish: Option<Site>,
    ) -> Result<Option<Vec<Hop>>> {
        let finish = finish.map(|site| ArrayVec::from_iter([site]));
        let count = stops.len() + usize::from(finish.is_some());
        let mut stages = memory::with_capacity::<ArrayVec<Hop, 2>>(count + 1)?;
        stages.push(
            starts.iter().map(|&end| Hop { end, cost: 0.0, after: 0, turns: Vec::new() }).collect(),
        );
        let must_move = stops.is_empty() && finish.as_ref().is_some_and(|it| it[..] == *starts);
        for (index, goals) in stops.iter().chain(&finish).enumerate() {
            let together = if index + 1 == count { goals.len() } else { 1 };
            let hops = goals
                .chunks(together)
                .filter_map(|goals| self.hop(&stages[index], goals, must_move));
            stages.push(hops.collect());
        }
        let (mut hops, mut chosen) = (memory::with_capacity(stages.len())?, 0);
        for stage in stages.into_iter().rev() {
            let Some(hop) = stage.into_iter().nth(chosen) else { return Ok(None) };
            chosen = hop.after;
            hops.push(hop);
        }
        hops.reverse();
        Ok(Some(hops))
    }

    /// The cheapest way from the end of any of `sources` to any of `goals`, which are at one point.
    /// With `must_move`, it is not there already and may not turn off where it stands.
    fn hop(&self, sources: &[Hop], goals: &[Site], must_move: bool) -> Option<Hop> {
        let network = self.network;
        let first_arrival = |site: Site| {
            network.arrival(Site {
                distance: if must_move { site.distance.next_up() } else { site.distance },
                ..site
            })
        };
        let successors = |node: &Node| {
            let starts = (0..sources.len()).filter(|_| *node == Node::Start);
            let starts: ArrayVec<_, 2> =
                starts.map(|at| (Node::Source(at), sources[at].cost)).collect();
            let onwards = match *node {
                Node::Source(at) => {
                    let (from, goals) = (sources[at].end, if must_move { &[] } else { goals });
                    Some(self.onwards(from, first_arrival(from), goals))
                }
                Node::Departure(at) => Some(self.onwards(network.site(at), at + 1, goals)),
                Node::Start | Node::Goal(_) => None,
            };
            starts
                .into_iter()
                .chain(onwards.into_iter().flatten())
                .map(|(node, cost)| (node, OrderedFloat(cost)))
        };
        let target = network.ways[goals[0].way].path.point_on(goals[0].distance);
        let least_left = |node: &Node| {
            let Node::Departure(at) = *node else { return OrderedFloat(0.0) };
            let [from, to] = [&network.stations[at], &network.stations[at + 1]];
            if goals.iter().any(|goal| goal.way == from.way) {
                return OrderedFloat(0.0);
            }
            // Counting the way to the next station halves the departures that are tried.
            let line =
                (network.hubs[to.junction].position.distance(target) - network.slack).max(0.0);
            OrderedFloat((to.distance - from.distance + line * network.directness) * self.cheapest)
        };
        let (nodes, cost) =
            astar(&Node::Start, successors, least_left, |it| matches!(it, Node::Goal(_)))?;
        let [_, Node::Source(after), ref between @ .., Node::Goal(goal)] = nodes[..] else {
            return None;
        };
        let mut arrival = first_arrival(sources[after].end);
        let turns = between.iter().filter_map(|node| match *node {
            Node::Departure(at) => Some([std::mem::replace(&mut arrival, at + 1), at]),
            _ => None,
        });
        Some(Hop { end: goals[goal], cost: cost.0, after, turns: turns.collect() })
    }

    /// What can be reached by going from a site to the next station, and at what cost.
    fn onwards(
        &self,
        from: Site,
        arrival: usize,
        goals: &[Site],
    ) -> impl Iterator<Item = (Node, f64)> {
        let (network, to) = (self.network, self.network.stations[arrival].distance);
        // Only a route that starts on a closed path is ever on it.
        let price =
            Some(self.price(from.way)).filter(|price| price.is_finite()).unwrap_or(self.cheapest);
        let is_passed = move |goal: &Site| {
            goal.way == from.way && (from.distance..=to).contains(&goal.distance)
        };
        let goal = goals.iter().position(is_passed);
        let goal = goal.map(|at| (Node::Goal(at), (goals[at].distance - from.distance) * price));
        let exits = network.allowed(arrival, network.departures(arrival).iter().copied());
        let exits = exits.filter(move |&exit| {
            let way = network.stations[exit].way;
            way == from.way || self.price(way).is_finite()
        });
        goal.into_iter()
            .chain(exits.map(move |exit| (Node::Departure(exit), (to - from.distance) * price)))
    }

    fn price(&self, way: usize) -> f64 {
        self.costs.get(self.network.ways[way].source.path as usize).copied().unwrap_or(1.0)
    }
}
