//! The stretches of a route as it is put together, and the path that they make.

use super::{Network, Site, Way};
use crate::error::{Cause, Error, Result};
use crate::memory;
use crate::path::{
    History, Leg, MAX_ROUTE_LEGS, Mark, Part, Passage, Path, Place, RouteLeg, merged,
};
use arrayvec::ArrayVec;

/// Where a route starts.
#[derive(Clone, Copy, Debug)]
pub enum RouteStart<'a> {
    /// At a place.
    At(Place),
    /// As a stretch of another route, which is how one is extended or changed ahead of a follower.
    /// Rebind that by [`Rebind::KeepPlace`](crate::Rebind::KeepPlace).
    Along {
        /// A route through this network.
        route: &'a Path,
        /// Where the stretch starts. What lies before is dropped.
        from: f64,
        /// Where it ends, and the new way begins. On a closed route it may be across the seam.
        to: f64,
    },
}

impl From<Place> for RouteStart<'_> {
    fn from(place: Place) -> Self {
        Self::At(place)
    }
}

/// Part of one way.
#[derive(Clone, Copy)]
struct Stretch {
    way: usize,
    from: f64,
    to: f64,
}

pub(super) struct Itinerary<'a> {
    network: &'a Network,
    /// Each starts at the junction where the last ends. Only the first and last may have no length.
    stretches: Vec<Stretch>,
    kept: Option<(u64, f64)>,
}

pub(super) struct Beginning<'a> {
    pub itinerary: Itinerary<'a>,
    /// Where it may go on from.
    pub sites: ArrayVec<Site, 2>,
}

impl Stretch {
    fn length(&self) -> f64 {
        self.to - self.from
    }

    fn start(&self) -> Site {
        Site { way: self.way, distance: self.from }
    }

    fn end(&self) -> Site {
        Site { way: self.way, distance: self.to }
    }
}

impl Network {
    /// The route along these legs, each of which starts where the last ends. With
    /// [`Path::route_legs`], this is how a route is saved and loaded.
    pub fn route_from_legs(&self, legs: &[RouteLeg], closed: bool) -> Result<Path> {
        let mut itinerary = Itinerary { network: self, stretches: Vec::new(), kept: None };
        for (index, &RouteLeg { path, direction, from, to }) in legs.iter().enumerate() {
            let direction = if direction == 0 && to < from { -1 } else { direction };
            let site = |distance| Ok(self.sites(Place { path, distance, direction })?[0]);
            let ends = site(from).and_then(|from| Ok((from, site(to)?.distance)));
            let (from, to) = ends.map_err(|error: Error| error.within("legs", index))?;
            let refusal = |cause| Err(Error::new("legs", Cause::Invalid(cause)).at(index));
            if to < from.distance {
                return refusal("ends behind its start");
            }
            if !itinerary.follow(from, to)? {
                return refusal("does not start at a junction where the leg before ends");
            }
        }
        let start = itinerary.start().ok_or_else(|| Error::new("legs", Cause::NoLength))?;
        if closed && !itinerary.follow(start, start.distance)? {
            return Err(Error::new("legs", Cause::Invalid("do not end where they start")));
        }
        itinerary.finish(closed)
    }

    pub(super) fn begin(&self, start: RouteStart) -> Result<Beginning<'_>> {
        let mut itinerary = Itinerary { network: self, stretches: Vec::new(), kept: None };
        let (route, from, to) = match start {
            RouteStart::At(place) => {
                let sites = self.sites(place).map_err(|error| error.of("from"))?;
                return Ok(Beginning { itinerary, sites });
            }
            RouteStart::Along { route, from, to } => (route.check_route("start.route")?, from, to),
        };
        let (from, to) = (route.on_path("start.from", from)?, route.on_path("start.to", to)?);
        let foreign =
            || Error::new("start.route", Cause::Invalid("is not a route of this network"));
        for part in route.parts(from, to).map_err(|error| error.of("start"))? {
            for passage in
                route.passages().filter(|it| it.end() >= part.from && it.start <= part.to)
            {
                let way = self.way_of(&passage).ok_or_else(foreign)?;
                let [from, to] = [part.from, part.to]
                    .map(|end| self.snapped(Site { way, distance: passage.local(end) }));
                if !itinerary.follow(from, to.distance.max(from.distance))? {
                    return Err(foreign());
                }
            }
        }
        // If it ends on a junction, the way on from there is still to be chosen.
        if let [_, .., last] = itinerary.stretches[..] {
            itinerary.stretches.pop_if(|_| last.length() == 0.0);
        }
        itinerary.kept = Some((route.version(), from));
        let end = itinerary.stretches.last().ok_or_else(foreign)?.end();
        Ok(Beginning { itinerary, sites: ArrayVec::from_iter([end]) })
    }

    fn way_of(&self, passage: &Passage) -> Option<usize> {
        let forwards = passage.source.path as usize;
        let way = match passage.source.direction < 0 {
            true => self.ways[..self.path_count].get(forwards)?.twin?,
            false => forwards,
        };
        let Way { source, path, .. } = self.ways.get(way)?;
        (*source == passage.source && path.length() == passage.length).then_some(way)
    }
}

impl Itinerary<'_> {
    pub fn start(&self) -> Option<Site> {
        self.stretches.first().map(Stretch::start)
    }

    /// Goes on from a site at the junction where it ends, or from where it ends.
    pub fn push(&mut self, from: Site, to: f64) -> Result<()> {
        let stretches = &mut self.stretches;
        if let [_, .., last] = stretches[..] {
            stretches.pop_if(|_| last.length() == 0.0);
        }
        if let Some(last) = stretches.last_mut().filter(|last| last.end() == from) {
            last.to = to;
            return Ok(());
        }
        let (count, limit) = (stretches.len() + 1, MAX_ROUTE_LEGS);
        if count > limit {
            return Err(Error::new("route", Cause::TooLarge { count, what: "legs", limit }));
        }
        memory::push(stretches, Stretch { way: from.way, from: from.distance, to })
    }

    /// The same for distances that may have been rounded. False if there is no such junction.
    fn follow(&mut self, from: Site, to: f64) -> Result<bool> {
        let network = self.network;
        let Some(last) = self.stretches.last_mut().filter(|last| last.end() != from) else {
            return self.push(from, to).map(|()| true);
        };
        let junction = |station: usize| network.stations[station].junction;
        let stations = network.station_at(last.end()).zip(network.station_at(from));
        let Some((arrival, departure)) = stations.filter(|it| junction(it.0) == junction(it.1))
        else {
            return Ok(false);
        };
        last.to = network.stations[arrival].distance;
        last.from = last.from.min(last.to);
        let from = network.site(departure);
        self.push(from, to.max(from.distance)).map(|()| true)
    }

    pub fn finish(mut self, closed: bool) -> Result<Path> {
        let network = self.network;
        if closed {
            self.stretches.retain(|stretch| stretch.length() > 0.0);
        } else if self.stretches.iter().all(|stretch| stretch.length() == 0.0) {
            self.make_speck();
        }
        let real = self.stretches.iter().filter(|stretch| stretch.length() > 0.0);
        let way = |stretch: &Stretch| &network.ways[stretch.way];
        let leg = |stretch: &Stretch| {
            let Way { path, source, .. } = way(stretch);
            Leg { from: stretch.from, to: stretch.to, source: *source, ..path.legs()[0].clone() }
        };
        let parts = real.clone().map(|it| Part { path: &way(it).path, from: it.from, to: it.to });
        // Stations are found by measuring, which may differ between releases. Their order does not.
        let key = |site: Site| match network.station_at(site) {
            Some(station) => (station - network.ways[site.way].stations.start) as u64,
            None => u64::from((site.distance as f32).to_bits()) << 32,
        };
        let keys = real.clone().map(|it| {
            [
                way(it).source.version,
                way(it).source.direction as u64,
                key(it.start()),
                key(it.end()),
            ]
        });
        let ends = [self.stretches.first(), self.stretches.last()]
            .map(|end| end.filter(|end| end.length() == 0.0).map(|end| Passage::of(&leg(end))));
        let (parts, history) = (memory::collect(parts)?, History { ends, kept: self.kept });
        Path::routed(&parts, real.map(leg), self.marks(closed)?, keys, closed, history)
    }

    /// A path needs a length, so a route that goes nowhere is given the least that is resolved.
    fn make_speck(&mut self) {
        let has_turned = self.stretches.len() > 1;
        if let Some(last) = self.stretches.last_mut() {
            let path = &self.network.ways[last.way].path;
            match has_turned || last.to < path.resolution() {
                true => last.to = (last.to + path.resolution()).min(path.length()),
                false => last.from -= path.resolution(),
            }
        }
    }

    /// The markers of each stretch, both ends included, and each junction that is come to and left.
    fn marks(&self, closed: bool) -> Result<Vec<Mark>> {
        let (network, mut start) = (self.network, 0.0);
        let mut marks = memory::with_capacity(self.stretches.len())?;
        for (index, stretch) in self.stretches.iter().enumerate() {
            let is_last = index + 1 == self.stretches.len();
            // A lap that ends where it starts has those markers once.
            let repeats = closed && is_last && stretch.end() == self.stretches[0].start();
            let last_marker = if repeats { stretch.to.next_down() } else { stretch.to };
            let markers = network.ways[stretch.way].path.marks_between(stretch.from, last_marker);

            let has_come = index == 0 && !closed;
            let first = network.arrival(stretch.start());
            let stations = network.stations[first..network.arrival(stretch.end()) + 1].iter();
            let passed = stations.filter(|it| {
                let (is_inside, is_at_end) = (it.distance < stretch.to, it.distance == stretch.to);
                (is_inside && (it.distance > stretch.from || has_come))
                    || (is_at_end && (closed || !is_last))
            });
            let junctions = passed.filter(|it| !network.hubs[it.junction].is_seam);
            let junctions = junctions.map(|it| Mark {
                distance: it.distance,
                id: it.junction as u64,
                is_junction: true,
            });
            for mark in merged(markers.filter(|mark| !mark.is_junction), junctions) {
                memory::push(
                    &mut marks,
                    Mark { distance: start + (mark.distance - stretch.from), ..mark },
                )?;
            }
            start += stretch.length();
        }
        Ok(marks)
    }
}
