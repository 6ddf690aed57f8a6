//! Networks and their routes. Each route joins the other paths, so every call meets routes too.

use crate::checks::{listed, one};
use crate::input::Input;
use crate::paths::Paths;
use arcway::ffi::*;
use arcway::*;

/// The network that was made last.
#[derive(Default)]
pub struct Town(Option<Box<Network>>);

impl Town {
    pub fn act(&mut self, input: &Input, paths: &mut Paths) {
        match (&self.0, input.below(8)) {
            (None, _) | (_, 0) => self.build(input, paths),
            (Some(network), 1) => ask(input, network, paths),
            (Some(network), 2 | 3) => journey(input, network, paths),
            (Some(network), _) => route(input, network, paths),
        }
    }

    fn build(&mut self, input: &Input, paths: &Paths) {
        let mut streets = input.list(4, || paths.pick(input).clone());
        // Pieces of one path meet, which random paths seldom do.
        let whole = paths.pick(input);
        let mut cuts = input.list(3, || input.distance(whole));
        cuts.extend([0.0, whole.length()]);
        cuts.sort_by(f64::total_cmp);
        streets.extend(cuts.windows(2).filter_map(|ends| whole.slice(ends[0], ends[1]).ok()));

        let place = || {
            let path = input.below(streets.len() + 1);
            Place::new(path as u32, streets.get(path).map_or(0.0, |on| input.distance(on)))
        };
        let links = if input.rarely() {
            input.list(2, || Link { first: place(), second: place() })
        } else {
            Vec::new()
        };
        let two_way = input.list(2, || input.choice(3) as u32);
        let options = RawNetworkOptions {
            gap: if input.flag() { input.up_to(1.0) } else { 0.0 },
            max_turn: if input.rarely() { input.up_to(4.0) } else { 0.0 },
            two_way: input.choice(2),
            forks: input.choice(2),
            two_way_paths: input.array(&two_way),
            two_way_count: input.count(&two_way),
            links: input.array(&links),
            link_count: input.count(&links),
        };
        let streets: Vec<_> = streets.iter().map(|street| input.pointer(street)).collect();
        let (all, count) = (input.array(&streets), input.count(&streets));
        let made = one(|out| unsafe {
            arcway_network_from_paths(all, count, input.optional(&options), out)
        });
        if let Some(made) = made {
            let old = self.0.replace(unsafe { Box::from_raw(made) });
            unsafe { arcway_network_free(old.map_or(std::ptr::null_mut(), Box::into_raw)) };
        }
    }
}

fn place(input: &Input, network: &Network) -> Place {
    let path = input.choice(network.path_count() as i32) as u32;
    let distance = network.path(path).map_or(0.0, |on| input.distance(on));
    Place {
        path,
        distance,
        direction: if input.flag() { 0 } else { input.choice(3).wrapping_sub(1) },
    }
}

fn ask(input: &Input, source: &Network, paths: &mut Paths) {
    let (network, route) = (input.pointer(source), paths.pick(input));
    let (place, point, index) = (place(input, source), input.vector(), input.choice(8) as u32);
    unsafe {
        one(|out| arcway_network_info(network, out));
        one(|out| arcway_network_nearest(network, input.pointer(&point), out));
        one(|out| arcway_network_next_junction(network, input.pointer(&place), out));
        one(|out| arcway_network_junction_position(network, index, out));
        listed(input, |out, room, count| arcway_network_exits(network, &place, out, room, count));
        listed(input, |out, room, count| arcway_path_route_legs(route, out, room, count));
        one(|out| arcway_path_distance_at_place(route, &place, input.distance(route), out));
        if let Some(on) = one(|out| arcway_path_place_at(route, input.distance(route), out)) {
            one(|out| arcway_path_distance_at_place(route, &on, 0.0, out)).unwrap();
        }
        paths.keep(one(|out| arcway_network_path(network, index, out)));
    }
}

fn route(input: &Input, source: &Network, paths: &mut Paths) {
    let (network, old, place) = (input.pointer(source), paths.pick(input), || place(input, source));
    let (from, to) = (input.distance(old), input.distance(old));
    let start = RawRouteStart { place: place(), from, to, route: input.optional(old) };
    let (start, closed) = (input.pointer(&start), i32::from(input.below(4) == 0));
    let made = one(|out| unsafe {
        match input.below(4) {
            0 => {
                arcway_network_route(network, input.pointer(&place()), input.pointer(&place()), out)
            }
            1 => {
                let stops = input.list(3, place);
                let priced = if input.flag() { source.path_count() } else { 0 };
                let costs: Vec<_> = (0..priced).map(|_| input.up_to(4.0)).collect();
                let (stops, stop_count) = (input.array(&stops), input.count(&stops));
                let (costs, cost_count) = (input.array(&costs), input.count(&costs));
                arcway_network_route_via(
                    network, start, stops, stop_count, costs, cost_count, closed, out,
                )
            }
            2 => {
                let choices = input.list(6, || input.choice(5) as u32);
                arcway_network_route_by_choices(
                    network,
                    start,
                    input.array(&choices),
                    input.count(&choices),
                    out,
                )
            }
            _ => {
                let mut legs: Vec<_> = old.route_legs().collect();
                let (Place { path, distance, direction }, at) =
                    (place(), input.below(legs.len() + 1));
                if input.flag() {
                    legs.insert(
                        at,
                        RouteLeg { path, direction, from: distance, to: place().distance },
                    );
                }
                arcway_network_route_from_legs(
                    network,
                    input.array(&legs),
                    input.count(&legs),
                    closed,
                    out,
                )
            }
        }
    });
    paths.keep(made);
}

fn journey(input: &Input, source: &Network, paths: &mut Paths) {
    let (network, route, to) = (input.pointer(source), paths.pick(input), place(input, source));
    let mut follower = Follower::new(route);
    (follower.distance, follower.offset) = (input.distance(route), input.number());
    let priced = if input.flag() { source.path_count() } else { 0 };
    let costs: Vec<_> = (0..priced).map(|_| input.up_to(4.0)).collect();
    let journey = RawJourney {
        behind: input.distance(route),
        route: input.pointer(route),
        follower: input.pointer(&follower),
        costs: input.array(&costs),
        cost_count: input.count(&costs),
    };
    let journey = input.pointer(&journey);
    let made = one(|out| unsafe {
        match input.below(3) {
            0 => arcway_network_route_ahead(
                network,
                journey,
                input.pointer(&to),
                input.choice(2),
                out,
            ),
            1 => {
                // Further is allowed, but only spends the fuzzer's time.
                let ahead = input.distance(route).min(3.0 * route.length());
                arcway_network_wander(network, journey, ahead, input.byte().into(), out)
            }
            _ => {
                let indices: Vec<_> =
                    (0..source.path_count()).map(|_| input.choice(6) as u32).collect();
                let motion = Pose { position: input.vector(), rotation: input.rotation() };
                let (all, count, motion) =
                    (input.array(&indices), input.count(&indices), input.optional(&motion));
                let mut distance = f64::NAN;
                let status = arcway_network_carry_route(
                    network,
                    all,
                    count,
                    motion,
                    journey,
                    &mut distance,
                    out,
                );
                assert_eq!(distance.is_finite(), status == Status::Ok);
                status
            }
        }
    });
    paths.keep(made);
}
