//! Making a network: its ways, their stations, and the ways out of each junction.

use super::index::Segments;
use super::meetings::{Meetings, Touch};
use super::{Hub, Network, Station, Way};
use crate::curve::check_size;
use crate::error::{Cause, Error, MAX_COORDINATE, Result, in_range};
use crate::measure::MAX_WELD_GAP;
use crate::memory;
use crate::path::{Path, Place, Source};
use glam::DVec3;
use std::f64::consts::PI;

/// An end this near its junction, as a share of its path, is left where it is. The path is then
/// shared with the caller, and not copied.
const UNSEEN_GAP: f64 = 1e-4;

/// Two places that are one junction. Their directions are ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Link {
    /// One of them.
    pub first: Place,
    /// The other.
    pub second: Place,
}

/// How to make a network.
#[derive(Clone, Copy, Debug)]
pub struct NetworkOptions<'a> {
    /// Whether every path may be travelled backwards too.
    pub two_way: bool,
    /// The indices of paths that may be, if not all.
    pub two_way_paths: &'a [u32],
    /// Junctions beyond those where ends meet.
    pub links: &'a [Link],
    /// Whether an end that lies part way along a path is linked to it there.
    pub forks: bool,
    /// How far apart ends may be and still meet, beyond the rounding of `float`.
    pub gap: f64,
    /// The sharpest turn from one path onto another, in radians. π allows any.
    pub max_turn: f64,
}

impl Default for NetworkOptions<'_> {
    fn default() -> Self {
        Self {
            two_way: false,
            two_way_paths: &[],
            links: &[],
            forks: false,
            gap: MAX_WELD_GAP,
            max_turn: PI,
        }
    }
}

impl Network {
    /// A network of these paths, which it shares. Ends that meet are linked, and so are the
    /// places that `options` gives.
    pub fn from_paths(paths: &[&Path], options: &NetworkOptions) -> Result<Self> {
        if paths.is_empty() {
            return Err(Error::new("paths", Cause::WrongCount { count: 0, rule: "at least one" }));
        }
        check_size("paths", paths.len())?;
        Path::check_alike("paths", paths)?;
        in_range("options.gap", options.gap, 0.0, MAX_COORDINATE)?;
        let max_turn = in_range("options.max_turn", options.max_turn, 0.0, f64::MAX)?;
        let mut is_two_way = memory::collect(paths.iter().map(|_| options.two_way))?;
        for (index, &path) in options.two_way_paths.iter().enumerate() {
            let last = (paths.len() - 1) as f64;
            in_range("options.two_way_paths", path.into(), 0.0, last).map_err(|it| it.at(index))?;
            is_two_way[path as usize] = true;
        }

        let mut paths = memory::try_collect(paths.iter().map(|path| path.in_one_piece()))?;
        let mut segments = Segments::of(&paths)?;
        let Meetings { touches, positions } = Meetings::find(&paths, &segments, options)?;
        let touches = memory::collect(touches.chunk_by(|a, b| a.path == b.path))?;
        if weld(&mut paths, &touches, &positions)? {
            segments = Segments::of(&paths)?;
        }
        let hubs =
            positions.iter().map(|&position| Hub { position, departures: 0..0, is_seam: true });
        let mut network = Self {
            ways: Vec::new(),
            path_count: paths.len(),
            stations: Vec::new(),
            hubs: memory::collect(hubs)?,
            departures: Vec::new(),
            least_alignment: if max_turn < PI { libm::cos(max_turn) } else { f64::MIN },
            directness: 1.0,
            slack: 0.0,
            segments,
        };
        for (index, path) in paths.iter().enumerate() {
            network.add_way(path.clone(), index, touches[index], None)?;
        }
        for (index, path) in paths.iter().enumerate().filter(|(index, _)| is_two_way[*index]) {
            network.ways[index].twin = Some(network.ways.len());
            network.add_way(path.reversed()?, index, touches[index], Some(index))?;
        }
        network.list_departures()?;
        Ok(network)
    }

    /// A way that has a `twin` already is that one's reverse.
    fn add_way(
        &mut self,
        path: Path,
        index: usize,
        touches: &[Touch],
        twin: Option<usize>,
    ) -> Result<()> {
        let (way, first, length) = (self.ways.len(), self.stations.len(), path.length());
        for count in 0..touches.len() {
            let touch = touches[if twin.is_some() { touches.len() - 1 - count } else { count }];
            let distance = if twin.is_some() { length - touch.distance } else { touch.distance };
            let (junction, hub) = (touch.junction, self.hubs[touch.junction].position);
            if let Some(before) = self.stations[first..].last() {
                let line = self.hubs[before.junction].position.distance(hub);
                self.directness = self.directness.min((distance - before.distance) / line);
            }
            self.slack =
                self.slack.max(path.point_on(distance).distance(hub) + 2.0 * path.tolerance());
            let (arriving, leaving) =
                (path.forward_on(distance.next_down().max(0.0)), path.forward_on(distance));
            let station = Station { way, distance, junction, arriving, leaving, bearing: 0.0 };
            memory::push(&mut self.stations, station)?;
        }
        let source = match twin {
            Some(twin) => Source { direction: -1, ..self.ways[twin].source },
            None => Source { version: path.version(), path: index as u32, direction: 1 },
        };
        memory::push(
            &mut self.ways,
            Way { path, source, stations: first..self.stations.len(), twin },
        )
    }

    fn list_departures(&mut self) -> Result<()> {
        let leaves = self.ways.iter().flat_map(|way| way.stations.start..way.stations.end - 1);
        let mut departures = memory::collect(leaves)?;
        departures.sort_unstable_by_key(|&station| self.stations[station].junction);
        let mut next = 0;
        while let Some(&station) = departures.get(next) {
            let junction = self.stations[station].junction;
            let count =
                departures[next..].partition_point(|&it| self.stations[it].junction == junction);
            self.hubs[junction].departures = next..next + count;
            self.sort_clockwise(&mut departures[next..next + count]);
            next += count;
        }
        self.departures = departures;

        // Any touch but the two ends of one closed path makes a real junction.
        let mut seams = memory::collect(self.hubs.iter().map(|_| None))?;
        for way in &self.ways[..self.path_count] {
            for &Station { junction, distance, .. } in &self.stations[way.stations.clone()] {
                let is_seam =
                    way.path.is_closed() && (distance == 0.0 || distance == way.path.length());
                let first = *seams[junction].get_or_insert(way.source.path);
                self.hubs[junction].is_seam &= is_seam && first == way.source.path;
            }
        }
        Ok(())
    }

    /// Branches often leave in one direction, so each is judged by where it is some way on.
    fn sort_clockwise(&mut self, departures: &mut [usize]) {
        let way_on = |&at: &usize| self.stations[at + 1].distance - self.stations[at].distance;
        let reach = departures.iter().map(way_on).fold(f64::INFINITY, f64::min) / 2.0;
        for &at in &*departures {
            let Station { way, distance, .. } = self.stations[at];
            let path = &self.ways[way].path;
            self.stations[at].bearing =
                self.bearing(path.point_on(distance + reach) - path.point_on(distance));
        }
        let bearing = |at: usize| self.stations[at].bearing;
        departures.sort_unstable_by(|&a, &b| bearing(a).total_cmp(&bearing(b)).then(a.cmp(&b)));
    }

    /// The angle of a direction, clockwise from straight ahead at rest, from -π to π.
    pub(super) fn bearing(&self, direction: DVec3) -> f64 {
        let axes = self.ways[0].path.axes();
        let (rest, [right, _]) = (axes.rest(), axes.across(&axes.rest()));
        libm::atan2(direction.dot(right), direction.dot(rest.forward))
    }
}

/// Bends ends that miss their junctions onto them. False if none did.
fn weld(paths: &mut [Path], touches: &[&[Touch]], junctions: &[DVec3]) -> Result<bool> {
    let mut any = false;
    for (path, touches) in paths.iter_mut().zip(touches) {
        // Two ends that stay put are still near enough for `join`.
        let unseen = (UNSEEN_GAP * path.length()).min(MAX_WELD_GAP / 2.0);
        let [start, end] = [touches[0], touches[touches.len() - 1]].map(|end| {
            Some(junctions[end.junction])
                .filter(|it| end.is_loose && it.distance(end.position) > unseen)
        });
        if start.or(end).is_some() {
            (*path, any) = (path.anchored(start, end)?, true);
        }
    }
    Ok(any)
}
