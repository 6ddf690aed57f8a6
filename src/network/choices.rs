//! The ways on from a junction, and routes that pick among them.

use super::itinerary::{Beginning, RouteStart};
use super::{Network, Site, Station};
use crate::error::Result;
use crate::memory;
use crate::path::{Path, Place};
use std::collections::HashSet;
use std::f64::consts::PI;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// A way on that is within this angle of straight back is the leftmost, whichever side it is on.
const STRAIGHT_BACK: f64 = 1e-3;

/// A junction, as it is come to along one path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Junction {
    /// Its number, which is the id of its events.
    pub id: u32,
    /// How many ways on there are. A dead end has none.
    pub exit_count: u32,
    /// How far ahead it is.
    pub ahead: f64,
    /// Where it is on that path.
    pub place: Place,
}

impl Network {
    /// The next junction at or ahead of a place, going forwards unless its direction is -1. There
    /// is none only on a closed path that meets nothing.
    pub fn next_junction(&self, place: Place) -> Result<Option<Junction>> {
        Ok(self.junction_ahead(place)?.map(|(arrival, ahead)| Junction {
            id: self.stations[arrival].junction as u32,
            exit_count: self.exits_from_left(arrival).count() as u32,
            ahead,
            place: self.place(arrival),
        }))
    }

    /// The ways on from that junction, from left to right. Each is the place where it starts.
    pub fn exits(&self, place: Place) -> Result<impl Iterator<Item = Place>> {
        let arrival = self.junction_ahead(place)?.into_iter();
        Ok(arrival
            .flat_map(|(arrival, _)| self.exits_from_left(arrival))
            .map(|exit| self.place(exit)))
    }

    /// The route that takes one of `choices` at each fork, and ends at the fork after the last or
    /// at a dead end. A choice counts the ways on from the left and wraps round, so random numbers
    /// wander. Where there is no further fork, it ends when it would repeat itself.
    pub fn route_by_choices<'a>(
        &self,
        start: impl Into<RouteStart<'a>>,
        choices: &[u32],
    ) -> Result<Path> {
        let mut choices = choices.iter().copied();
        Ok(self.choose(start.into(), |_| true, |_| choices.next())?.0)
    }

    /// The same through the paths that are open, and how far it goes past its start. `choice` is
    /// told how far it has come.
    pub(crate) fn choose(
        &self,
        start: RouteStart,
        is_open: impl Fn(usize) -> bool,
        mut choice: impl FnMut(f64) -> Option<u32>,
    ) -> Result<(Path, f64)> {
        let Beginning { mut itinerary, sites } = self.begin(start)?;
        let (mut from, mut arrival) = (sites[0], self.arrival(sites[0]));
        // A random seed would make the library import a system DLL on Windows.
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let (mut gone, mut unforced) = (0.0, HashSet::with_hasher(hasher));
        loop {
            let to = self.stations[arrival].distance;
            itinerary.push(from, to)?;
            gone += to - from.distance;
            let mut exits = self.exits_from_left(arrival).filter(|&exit| {
                let way = self.stations[exit].way;
                way == from.way || is_open(self.ways[way].source.path as usize)
            });
            let exit = match exits.clone().count() {
                0 => None,
                1 => {
                    unforced.try_reserve(1).map_err(memory::out_of_memory)?;
                    exits.next().filter(|&exit| unforced.insert(exit))
                }
                count => {
                    unforced.clear();
                    choice(gone).and_then(|choice| exits.nth(choice as usize % count))
                }
            };
            let Some(exit) = exit else { return Ok((itinerary.finish(false)?, gone)) };
            (from, arrival) = (self.site(exit), exit + 1);
        }
    }

    fn exits_from_left(&self, arrival: usize) -> impl Iterator<Item = usize> + Clone {
        let behind = self.bearing(-self.stations[arrival].arriving) - STRAIGHT_BACK;
        let (all, behind) =
            (self.departures(arrival), if behind < -PI { behind + 2.0 * PI } else { behind });
        let (last, first) =
            all.split_at(all.partition_point(|&at| self.stations[at].bearing < behind));
        self.allowed(arrival, first.iter().chain(last).copied())
    }

    pub(super) fn departures(&self, arrival: usize) -> &[usize] {
        &self.departures[self.hubs[self.stations[arrival].junction].departures.clone()]
    }

    /// Those departures that are no sharper a turn than is allowed. Going back the way that it
    /// came is only for a dead end.
    pub(super) fn allowed(
        &self,
        arrival: usize,
        departures: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        let Station { way, arriving, .. } = self.stations[arrival];
        let way = &self.ways[way];
        let back =
            way.twin.map(|twin| self.ways[twin].stations.start + (way.stations.end - 1 - arrival));
        let is_at_seam = way.path.is_closed() && arrival == way.stations.end - 1;
        let straight_on = if is_at_seam { way.stations.start } else { arrival };
        let gentle = departures.filter(move |&exit| {
            exit == straight_on || arriving.dot(self.stations[exit].leaving) >= self.least_alignment
        });
        let is_dead_end = back.is_some() && gentle.clone().all(|exit| Some(exit) == back);
        gentle.filter(move |&exit| is_dead_end || Some(exit) != back)
    }

    /// The station, and how far ahead it is.
    fn junction_ahead(&self, place: Place) -> Result<Option<(usize, f64)>> {
        let site = self.sites(place).map_err(|error| error.of("place"))?[0];
        let is_junction = |at: usize| !self.hubs[self.stations[at].junction].is_seam;
        let (first, length) = (self.arrival(site), self.ways[site.way].path.length());
        let across_seam = self.arrival(Site { distance: 0.0, ..site });
        let found = [(first, 0.0), (across_seam, length)].into_iter().find(|it| is_junction(it.0));
        Ok(found.map(|(at, lap)| (at, lap + self.stations[at].distance - site.distance)))
    }
}
