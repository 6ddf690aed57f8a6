//! The next route for a follower that is on one.

use super::network::or_no_way;
use super::pointers::{checked, give_path, item, list, optional, output};
use super::status::Status;
use crate::error::Result;
use crate::follow::Follower;
use crate::frame::Pose;
use crate::journey::{Journey, Rebuilt};
use crate::network::Network;
use crate::output::Output;
use crate::path::{Path, Place};

/// A follower on its route, and what the next route is to keep to.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct RawJourney {
    /// How much of the way behind it to keep, for trailers or a camera.
    pub behind: f64,
    /// The route that it is on.
    pub route: *const Path,
    /// The follower.
    pub follower: *const Follower,
    /// As in arcway_network_route_via, for the network that is asked.
    pub costs: *const f64,
    /// 0, or the number of that network's paths.
    pub cost_count: usize,
}

unsafe fn read_journey<'a>(journey: *const RawJourney) -> Result<Journey<'a>> {
    // SAFETY: the header's rules hold for the journey, and for each pointer in it.
    unsafe {
        let &RawJourney { behind, route, follower, costs, cost_count } = item("journey", journey)?;
        Ok(Journey {
            route: item("journey.route", route)?,
            follower: checked("journey.follower", follower)?,
            behind,
            costs: list("journey.costs", costs, cost_count)?,
        })
    }
}

/// The cheapest route on from a follower to a place, or ARCWAY_ERROR_NOT_FOUND. Rebind the follower
/// to it by ARCWAY_REBIND_KEEP_PLACE.
///
/// If `may_turn` is not 0, the route may instead set off back the way that it came. It then does
/// not pass the follower's place and direction, and the follower is to be placed at its start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_route_ahead(
    network: *const Network,
    journey: *const RawJourney,
    to: *const Place,
    may_turn: i32,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            let (journey, to) = (read_journey(journey)?, *item("to", to)?);
            or_no_way(item("network", network)?.route_ahead(&journey, to, may_turn != 0)?)
        })
    }
}

/// A follower's route, carried on by random turns to the first fork that is `ahead` of it or
/// further. It enters no closed path. ARCWAY_ERROR_NOT_FOUND at a dead end. The same `seed` gives
/// the same turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_wander(
    network: *const Network,
    journey: *const RawJourney,
    ahead: f64,
    seed: u64,
    out: *mut *mut Path,
) -> Status {
    // SAFETY: the header's rules hold for each pointer.
    unsafe {
        give_path(out, || {
            or_no_way(item("network", network)?.wander(&read_journey(journey)?, ahead, seed)?)
        })
    }
}

/// A follower's route through an earlier network, as it is in `network`, and the follower's
/// `distance` on that. It goes the same way if that is still there, or else the cheapest way to the
/// same end, or else to the next fork. Rebind the follower with the difference in distance as `cut`.
///
/// `indices` gives each old path's index now, or UINT32_MAX if it is gone. `motion` is NULL, or takes
/// a point from the old network's space to the new one's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcway_network_carry_route(
    network: *const Network,
    indices: *const u32,
    count: usize,
    motion: *const Pose,
    journey: *const RawJourney,
    distance: *mut f64,
    out: *mut *mut Path,
) -> Status {
    let mut written = None;
    // SAFETY: the header's rules hold for each pointer.
    let status = unsafe {
        give_path(out, || {
            let indices = list("indices", indices, count)?;
            let rebuilt = Rebuilt {
                indices,
                motion: optional("motion", motion)?.copied().unwrap_or_default(),
            };
            let slot = output("distance", distance, 1)?;
            let (route, there) =
                item("network", network)?.carry_route(&rebuilt, &read_journey(journey)?)?;
            written = Some((slot, there));
            Ok(route)
        })
    };
    if let Some((mut slot, there)) = written.filter(|_| status == Status::Ok) {
        slot.put(0, there);
    }
    status
}
