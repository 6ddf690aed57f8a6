//! Networks and their routes.

use super::pointers::{
    ask, ask_of, boxed, give, give_all, give_path, item, list, optional, path_list,
};
use super::status::Status;
use crate::error::{Cause, Error, Result};
use crate::network::{
    Junction, Link, Network, NetworkNearest, NetworkOptions, RouteOptions, RouteStart,
};
use crate::path::{Path, Place, RouteLeg};
use glam::DVec3;
use std::ptr::null;

/// How to make a network. All zeros are the defaults.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawNetworkOptions {
    /// How far apart ends may be and still meet, beyond the rounding of `float`. 0 is
    /// ARCWAY_MAX_WELD_GAP.
    pub gap: f64,
    /// The sharpest turn from one path onto another, in radians. 0 allows any.
    pub max_turn: f64,
    /// Not 0 if every path may be travelled backwards too.
    pub two_way: i32,
    /// Not 0 to link an end that lies part way along a path to it there.
    pub forks: i32,
    /// The indices of paths that may be travelled backwards, if not all.
    pub two_way_paths: *const u32,
    /// The number of those.
    pub two_way_count: usize,
    /// Junctions beyond those where ends meet.
    pub links: *const Link,
    /// The number of those.
    pub link_count: usize,
}

/// The facts about a network.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct NetworkInfo {
    /// The bytes that it holds, including those it shares with its paths.
    pub memory: u64,
    /// The number of paths that it was made from.
    pub path_count: u32,
    /// Junctions are numbered from 0 to one less than this. An end that meets nothing is one too.
    pub junction_count: u32,
}

/// Where a route starts: at a place, or as a stretch of another route. That is how a route is
/// extended or changed ahead of a follower, which then rebinds by ARCWAY_REBIND_KEEP_PLACE.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawRouteStart {
    /// Read if `route` is NULL.
    pub place: Place,
    /// Where the stretch starts on `route`. What lies before is dropped.
    pub from: f64,
    /// Where it ends, and the new way begins. On a closed route it may be across the seam.
    pub to: f64,
    /// NULL, or a route through the same network.
    pub route: *const Path,
}

unsafe fn read_start<'a>(start: *const RawRouteStart) -> Result<RouteStart<'a>> {
    // SAFETY: the header's rules hold for the start, and for the pointer in it.
    unsafe {
        let &RawRouteStart { place, from, to, route } = item("start", start)?;
        let along = |route| RouteStart::Along { route, from, to };
        Ok(optional("start.route", route)?.map_or(RouteStart::At(place), along))
    }
}

pub(super) fn or_no_way(route: Option<Path>) -> Result<Path> {
    route.ok_or_else(|| Error::new("network", Cause::NotFound("way there")))
}

/// One-way paths that are linked where their ends meet.
#[unsafe(no_mangle)]
pub extern "C" fn arcway_default_network_options() -> RawNetworkOptions {
    RawNetworkOptions {
        gap: 0.0,
        max_turn: 0.0,
        two_way: 0,
        forks: 0,
        two_way_paths: null(),
        two_way_count: 0,
        links: null(),
        link_count: 0,
    }
}

/// A network of these paths, which it shares and outlives. Ends that meet are linked, and so are
/// the places that `options` gives. NULL options are the defaults.
///
/// It never changes, so any number of threads may read it. It is the caller's to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_from_paths(
    paths: *const *const Path,
    count: usize,
    options: *const RawNetworkOptions,
    out: *mut *mut Network,
) -> Status {
    // SAFETY: the header's rules hold for each pointer, and for those in the options.
    unsafe {
        give(out, || {
            let raw =
                optional("options", options)?.copied().unwrap_or(arcway_default_network_options());
            let (usual, or) = (
                NetworkOptions::default(),
                |given, usual| if given == 0.0 { usual } else { given },
            );
            let options = NetworkOptions {
                two_way: raw.two_way != 0,
                two_way_paths: list("options.two_way_paths", raw.two_way_paths, raw.two_way_count)?,
                links: list("options.links", raw.links, raw.link_count)?,
                forks: raw.forks != 0,
                gap: or(raw.gap, usual.gap),
                max_turn: or(raw.max_turn, usual.max_turn),
            };
            boxed(Network::from_paths(&path_list("paths", paths, count)?, &options)?)
        })
    }
}

/// Frees a network. Its routes last until they are freed themselves. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_free(network: *mut Network) {
    if !network.is_null() {
        // SAFETY: every network given to the host is a box, and the host frees it once.
        drop(unsafe { Box::from_raw(network) });
    }
}

/// The facts about a network.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_info(
    network: *const Network,
    out: *mut NetworkInfo,
) -> Status {
    let facts = |network: &Network| NetworkInfo {
        memory: network.memory() as u64,
        path_count: network.path_count() as u32,
        junction_count: network.junction_count() as u32,
    };
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask_of("network", network, out, |network| Ok(facts(network))) }
}

/// Another handle to one of its paths, with any end that had to be welded to its junction.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_path(
    network: *const Network,
    index: u32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { give_path(out, || item("network", network)?.path(index).cloned()) }
}

/// The nearest place of any path, in a time that goes with the logarithm of the network's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_nearest(
    network: *const Network,
    point: *const DVec3,
    out: *mut NetworkNearest,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask_of("network", network, out, |network| network.nearest(*item("point", point)?)) }
}

/// The shortest route between two places. It is a path, and is freed as one. If the places are
/// the same, it is a speck that a follower ends at once. ARCWAY_ERROR_NOT_FOUND if there is no
/// way there, which is an ordinary answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_route(
    network: *const Network,
    from: *const Place,
    to: *const Place,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            or_no_way(item("network", network)?.route(*item("from", from)?, *item("to", to)?)?)
        })
    }
}

/// The cheapest route through `stops` in order, or ARCWAY_ERROR_NOT_FOUND. If `closed` is not 0 it
/// then goes back to its start and is a closed path, which with no stops is the cheapest lap.
///
/// `costs` is NULL, or says what a unit of length costs on each of the network's paths. INFINITY
/// closes a path, though a route that starts on it may go on along it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_route_via(
    network: *const Network,
    start: *const RawRouteStart,
    stops: *const Place,
    stop_count: usize,
    costs: *const f64,
    cost_count: usize,
    closed: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            let options =
                RouteOptions { costs: list("costs", costs, cost_count)?, closed: closed != 0 };
            let stops = list("stops", stops, stop_count)?;
            or_no_way(item("network", network)?.route_via(read_start(start)?, stops, &options)?)
        })
    }
}

/// The route that takes one of `choices` at each fork, and ends at the fork after the last or at a
/// dead end. A choice counts the ways on from the left and wraps round, so random numbers wander.
/// Where there is no further fork, it ends when it would repeat itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_route_by_choices(
    network: *const Network,
    start: *const RawRouteStart,
    choices: *const u32,
    count: usize,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("network", network)?
                .route_by_choices(read_start(start)?, list("choices", choices, count)?)
        })
    }
}

/// The route along these legs, each of which starts where the last ends. If `closed` is not 0, the
/// first does too. With arcway_path_route_legs, this is how a route is saved and loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_route_from_legs(
    network: *const Network,
    legs: *const RouteLeg,
    count: usize,
    closed: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            item("network", network)?.route_from_legs(list("legs", legs, count)?, closed != 0)
        })
    }
}

/// The next junction at or ahead of a place, going forwards unless its direction is -1.
/// ARCWAY_ERROR_NOT_FOUND on a closed path that meets nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_next_junction(
    network: *const Network,
    place: *const Place,
    out: *mut Junction,
) -> Status {
    let none = || Error::new("network", Cause::NotFound("junction on that path"));
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask_of("network", network, out, |network| {
            network.next_junction(*item("place", place)?)?.ok_or_else(none)
        })
    }
}

/// Lists the ways on from that junction, from left to right. Each is the place where it starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_exits(
    network: *const Network,
    place: *const Place,
    out: *mut Place,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("network", network)?.exits(*item("place", place)?).map(|all| all.for_each(visit))
        })
    }
}

/// Where a junction is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_junction_position(
    network: *const Network,
    junction: u32,
    out: *mut DVec3,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask_of("network", network, out, |network| network.junction_position(junction)) }
}

/// The place in the network at a distance on a route. On a junction it is the way on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_place_at(
    route: *const Path,
    distance: f64,
    out: *mut Place,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe { ask(route, out, |route| route.place_at(distance)) }
}

/// The first distance on a route, from `after` on, at which it passes a place. On a closed route
/// the search goes on across the seam. ARCWAY_ERROR_NOT_FOUND if it does not pass there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_distance_at_place(
    route: *const Path,
    place: *const Place,
    after: f64,
    out: *mut f64,
) -> Status {
    let none = || Error::new("route", Cause::NotFound("such place ahead"));
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        ask(route, out, |route| {
            route.distance_at_place(*item("place", place)?, after)?.ok_or_else(none)
        })
    }
}

/// Lists a route's legs in order. The first and the last may have no length. A path that is not a
/// route has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_path_route_legs(
    route: *const Path,
    out: *mut RouteLeg,
    capacity: usize,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_all(out, capacity, count, |visit| {
            item("route", route).map(|route| route.route_legs().for_each(visit))
        })
    }
}
