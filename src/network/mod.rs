//! Paths that meet at junctions, and the routes through them.
//!
//! Each path is one *way*, or two if it may be travelled backwards. A *station* is where a way
//! touches a junction, and a route goes from station to station.

mod build;
mod choices;
mod index;
mod itinerary;
mod meetings;
#[cfg(feature = "search")]
mod search;

pub use build::{Link, NetworkOptions};
pub use choices::Junction;
pub use itinerary::RouteStart;
#[cfg(feature = "search")]
pub use search::RouteOptions;

use crate::error::{Cause, Error, Result, in_range, in_world};
use crate::memory;
use crate::path::{Path, Place, Source};
use arrayvec::ArrayVec;
use glam::DVec3;
use index::Segments;
use std::ops::Range;

/// The share of a path's length that a distance may lose on its way through a long route.
const ROUNDING: f64 = 1e-10;

/// Paths, and the junctions at which they meet. It never changes, so any number of threads may
/// read it. Its routes are paths that share its curves, and they may outlive it.
///
/// ```
/// # #[cfg(feature = "search")] {
/// use arcway::{DVec3, Network, NetworkOptions, Path, PathOptions, Place};
///
/// let street = |from, to| Path::from_polyline(&[from, to], &PathOptions::default());
/// let corner = DVec3::X * 100.0;
/// let streets = [street(DVec3::ZERO, corner)?, street(corner, corner + DVec3::Z * 50.0)?];
/// let city = Network::from_paths(&streets.each_ref(), &NetworkOptions::default())?;
///
/// let route = city.route(Place::new(0, 10.0), Place::new(1, 40.0))?;
/// assert_eq!(route.map(|route| route.length()), Some(130.0));
/// // Streets are one-way.
/// assert!(city.route(Place::new(1, 40.0), Place::new(0, 10.0))?.is_none());
/// # }
/// # Ok::<(), arcway::Error>(())
/// ```
pub struct Network {
    /// One for each path, and then the reverse of each two-way path.
    ways: Vec<Way>,
    path_count: usize,
    /// Way by way, in order of distance. Each way has one at each end.
    stations: Vec<Station>,
    hubs: Vec<Hub>,
    /// The stations that leave each junction, clockwise.
    departures: Vec<usize>,
    /// The cosine of the sharpest turn allowed.
    least_alignment: f64,
    /// No way between two junctions is shorter than this share of the straight line.
    directness: f64,
    /// How far a way may be from a junction that it touches, plus the error of its length.
    slack: f64,
    segments: Segments,
}

/// A path in one direction of travel.
struct Way {
    path: Path,
    source: Source,
    stations: Range<usize>,
    /// The same path in the other direction.
    twin: Option<usize>,
}

struct Station {
    way: usize,
    distance: f64,
    junction: usize,
    /// The directions in which the way comes to it and goes on from it.
    arriving: DVec3,
    leaving: DVec3,
    /// The angle at which it leaves, clockwise from straight ahead at rest.
    bearing: f64,
}

/// What a network keeps of a junction.
struct Hub {
    position: DVec3,
    departures: Range<usize>,
    /// Whether it is only the seam of a closed path, which is passed with no event.
    is_seam: bool,
}

/// A distance on a way.
#[derive(Clone, Copy, PartialEq)]
struct Site {
    way: usize,
    distance: f64,
}

/// The place in a network that is nearest to a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NetworkNearest {
    /// Its path and distance, with a direction of 0.
    pub place: Place,
    /// How far it is from the point.
    pub gap: f64,
    /// Where it is.
    pub position: DVec3,
}

impl Network {
    /// The number of paths that it was made from.
    pub fn path_count(&self) -> usize {
        self.path_count
    }

    /// One of those, with any end that had to be welded to its junction.
    pub fn path(&self, index: u32) -> Result<&Path> {
        self.listed("index", index).map(|way| &way.path)
    }

    /// Junctions are numbered from 0 to one less than this. An end that meets nothing is one too.
    pub fn junction_count(&self) -> usize {
        self.hubs.len()
    }

    /// Where a junction is.
    pub fn junction_position(&self, junction: u32) -> Result<DVec3> {
        in_range("junction", junction.into(), 0.0, (self.hubs.len() - 1) as f64)?;
        Ok(self.hubs[junction as usize].position)
    }

    /// The nearest place of any path, in a time that goes with the logarithm of the network's size.
    pub fn nearest(&self, point: DVec3) -> Result<NetworkNearest> {
        let (path, nearest) =
            self.segments.nearest(in_world("point", point)?, |path| &self.ways[path].path);
        let place = Place::new(path as u32, nearest.distance);
        Ok(NetworkNearest { place, gap: nearest.gap, position: nearest.position })
    }

    /// The bytes that it holds, including those it shares with its paths.
    pub fn memory(&self) -> usize {
        let paths = self.ways.iter().map(|way| way.path.memory() - size_of::<Path>());
        size_of::<Self>()
            + paths.sum::<usize>()
            + memory::bytes(&self.ways)
            + memory::bytes(&self.stations)
            + memory::bytes(&self.hubs)
            + memory::bytes(&self.departures)
            + self.segments.bytes()
    }

    fn listed(&self, name: &'static str, path: u32) -> Result<&Way> {
        in_range(name, path.into(), 0.0, (self.path_count - 1) as f64)?;
        Ok(&self.ways[path as usize])
    }

    /// The sites that a place stands for, forwards first. There is at least one.
    fn sites(&self, place: Place) -> Result<ArrayVec<Site, 2>> {
        let Way { path, twin, .. } = self.listed("path", place.path)?;
        let distance = path.on_path("distance", place.distance)?;
        let direction = in_range("direction", place.direction.into(), -1.0, 1.0)?;
        if direction < 0.0 && twin.is_none() {
            return Err(Error::new("direction", Cause::Invalid("is against a one-way path")));
        }
        let forwards =
            Some(Site { way: place.path as usize, distance }).filter(|_| direction >= 0.0);
        let backwards = twin.map(|way| Site { way, distance: path.length() - distance });
        let sites = forwards.into_iter().chain(backwards.filter(|_| direction <= 0.0));
        Ok(sites.map(|site| self.snapped(site)).collect())
    }

    /// The station or marker that a site is on but for rounding, or else the site. A route from
    /// there would otherwise miss the turn, or one to there stop short of the marker.
    fn snapped(&self, site: Site) -> Site {
        let (path, after) = (&self.ways[site.way].path, self.arrival(site));
        let reach = path.resolution().max(ROUNDING * path.length()) / 2.0;
        let stations = [after, after - 1].map(|station| self.stations[station].distance);
        let markers = path.marks_between(site.distance - reach, site.distance + reach);
        let mut spots = stations.into_iter().chain(markers.map(|marker| marker.distance));
        let spot = spots.find(|spot| (spot - site.distance).abs() <= reach);
        Site { distance: spot.unwrap_or(site.distance), ..site }
    }

    fn place(&self, station: usize) -> Place {
        let Station { way, distance, .. } = self.stations[station];
        let Way { path, source: Source { path: index, direction, .. }, .. } = &self.ways[way];
        let distance = if *direction < 0 { path.length() - distance } else { distance };
        Place { path: *index, distance, direction: *direction }
    }

    /// The first station that a way comes to, at or after a site. Its start is not come to.
    fn arrival(&self, site: Site) -> usize {
        let stations = &self.ways[site.way].stations;
        let later = &self.stations[stations.start + 1..stations.end - 1];
        stations.start + 1 + later.partition_point(|station| station.distance < site.distance)
    }

    /// The station at a site, give or take the error of distances.
    fn station_at(&self, site: Site) -> Option<usize> {
        let off = |&station: &usize| (self.stations[station].distance - site.distance).abs();
        let after = self.arrival(site);
        let nearest = if off(&(after - 1)) < off(&after) { after - 1 } else { after };
        Some(nearest).filter(|station| off(station) <= 2.0 * self.ways[site.way].path.tolerance())
    }

    fn site(&self, station: usize) -> Site {
        let Station { way, distance, .. } = self.stations[station];
        Site { way, distance }
    }
}

impl std::fmt::Debug for Network {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Network")
            .field("paths", &self.path_count())
            .field("junctions", &self.junction_count())
            .finish_non_exhaustive()
    }
}
