//! The city of the example, and one of ten times its size.

#[path = "../../examples/city.rs"]
#[allow(dead_code, reason = "the example has its own `main`")]
mod city;

use crate::race::{Entry, Table, race};
use crate::support::{in_cube, tracks};
use arcway::{Acceleration, CrowdPoses, Follower, JoinOptions, Network, Path, Wrap};
use city::City;
use std::cell::LazyCell;
use std::hint::black_box;

const DT: f64 = 1.0 / 60.0;

pub fn rows(table: &Table) {
    for (name, columns, rows, cars) in
        [("city of 1,000", 38, 14, 5_000), ("city of 10,000", 84, 60, 50_000)]
    {
        let mut city = LazyCell::new(|| City::new(columns, rows, cars).unwrap());
        for (what, accelerates) in
            [("routed car with its pose, ns", false), ("the same, accelerating", true)]
        {
            table.row(what, name, "the crowd on track64", || frames(&mut city, accelerates));
        }
        table.row("nearest place, ns", name, "a loop over the paths", || nearest(&mut city));
        table.row("finding a route, µs", name, "joining its streets", || routing(&mut city));
        table.row("all routes, MB", name, "their joins", || {
            let megabytes =
                |paths: &[Path]| paths.iter().map(Path::memory).sum::<usize>() as f64 / 1e6;
            let joins: Vec<_> =
                city.routes[..cars / 100].iter().map(|it| joined(&city, it)).collect();
            [(megabytes(&city.routes), None), (100.0 * megabytes(&joins), None)]
        });
        table.row("linking, ns a street", name, "building the streets", || {
            let streets: Vec<_> = city.streets.iter().collect();
            let knots: Vec<Vec<_>> = streets.iter().map(|it| it.knots().collect()).collect();
            let mut link =
                |_: &()| drop(black_box(Network::from_paths(&streets, &Default::default())));
            let mut build = |_: &()| {
                knots
                    .iter()
                    .for_each(|it| drop(black_box(Path::from_knots(it, &Default::default()))))
            };
            race(streets.len(), || (), [&mut link, &mut build]).map(|cost| (cost, None))
        });
    }
}

/// Ten frames in a row of cars that are spread along their routes, as in a game.
fn frames(city: &mut City, accelerates: bool) -> [Entry; 2] {
    const FRAMES: usize = 10;
    let track = crate::paths::Track::new("track64", tracks::track64()).path;
    let mut random = fastrand::Rng::with_seed(1);
    let mut car = |path: &Path| {
        let mut car = Follower { speed: 12.0, wrap: Wrap::Loop, ..Follower::new(path) };
        car.distance = path.length() * random.f64();
        if accelerates {
            car.drive_accelerate(Acceleration {
                target_speed: 14.0,
                acceleration: 2.0,
                braking: 5.0,
            })
            .unwrap();
        }
        car
    };
    let routes: Vec<_> = city.routes.iter().collect();
    let mut routed: Vec<_> = routes.iter().map(|route| car(route)).collect();
    let mut plain: Vec<_> = routes.iter().map(|_| car(&track)).collect();
    let (mut ours, mut theirs) = (city.poses.clone(), city.poses.clone());
    let mut on_routes = |_: &()| {
        for _ in 0..FRAMES {
            Path::advance_on_paths_with(
                &routes,
                &mut routed,
                DT,
                CrowdPoses::Doubles(&mut ours),
                |_| {},
            )
            .unwrap();
        }
    };
    let mut on_one = |_: &()| {
        for _ in 0..FRAMES {
            track
                .advance_crowd_with(&mut plain, DT, CrowdPoses::Doubles(&mut theirs), |_| {})
                .unwrap();
        }
    };
    race(FRAMES * routes.len(), || (), [&mut on_routes, &mut on_one]).map(|cost| (cost, None))
}

fn nearest(city: &mut City) -> [Entry; 2] {
    const POINTS: usize = 50;
    let (mut random, streets) = (fastrand::Rng::with_seed(2), &city.streets);
    let mut point =
        || random.choice(streets).unwrap().position(20.0).unwrap() + in_cube(&mut random, 40.0);
    let mut indexed =
        |points: &Vec<_>| points.iter().for_each(|&it| _ = black_box(city.network.nearest(it)));
    let mut looped = |points: &Vec<_>| {
        for &point in points {
            black_box(
                streets.iter().map(|it| it.nearest(point).unwrap().gap).fold(f64::MAX, f64::min),
            );
        }
    };
    race(POINTS, || (0..POINTS).map(|_| point()).collect(), [&mut indexed, &mut looped])
        .map(|cost| (cost, None))
}

fn routing(city: &mut City) -> [Entry; 2] {
    let trips: Vec<_> = (0..100).map(|_| [city.anywhere(), city.anywhere()]).collect();
    let route = |&[from, to]: &[_; 2]| city.network.route(from, to).unwrap().unwrap();
    let routes: Vec<_> = trips.iter().map(route).collect();
    let mut search = |_: &()| trips.iter().for_each(|trip| drop(black_box(route(trip))));
    let mut join = |_: &()| routes.iter().for_each(|route| drop(black_box(joined(city, route))));
    race(trips.len(), || (), [&mut search, &mut join]).map(|cost| (cost / 1e3, None))
}

/// What a host without routes would make: the whole streets, copied end to end.
fn joined(city: &City, route: &Path) -> Path {
    let streets: Vec<_> = route.route_legs().map(|leg| &city.streets[leg.path as usize]).collect();
    Path::join(&streets, JoinOptions::default()).unwrap()
}
