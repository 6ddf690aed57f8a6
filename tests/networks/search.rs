//! Routes and nearest places against slow searches.

use crate::scene::Scene;
use crate::support::{assert_close, assert_near, between, in_cube};
use crate::*;

/// The least cost, by relaxing every stretch between known junctions until nothing changes.
fn least_cost(scene: &Scene, from: Place, to: Place, costs: &[f64]) -> f64 {
    let price = |path: usize, from: f64, to: f64| match to >= from
        || scene.two_way.contains(&(path as u32))
    {
        true if costs[path].is_finite() => (to - from).abs() * costs[path],
        _ => f64::INFINITY,
    };
    let (start, goal) = (from.path as usize, to.path as usize);
    let mut best = vec![f64::INFINITY; 100];
    // A place on an end belongs to its own path, which must be gone along.
    let is_two_way = |path: usize| scene.two_way.contains(&(path as u32));
    for &(distance, node) in scene.touches[start].iter().skip(usize::from(!is_two_way(start))) {
        best[node] = best[node].min(price(start, from.distance, distance));
    }
    for _ in 0..100 {
        for (path, touches) in scene.touches.iter().enumerate() {
            for pair in touches.windows(2) {
                for (a, b) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                    best[b.1] = best[b.1].min(best[a.1] + price(path, a.0, b.0));
                }
            }
        }
    }
    let entries = scene.touches[goal].iter().rev().skip(usize::from(!is_two_way(goal)));
    let direct =
        if start == goal { price(start, from.distance, to.distance) } else { f64::INFINITY };
    entries
        .map(|&(distance, node)| best[node] + price(goal, distance, to.distance))
        .fold(direct, f64::min)
}

fn cost_of(route: &Path, costs: &[f64]) -> f64 {
    route.route_legs().map(|leg| (leg.to - leg.from).abs() * costs[leg.path as usize]).sum()
}

#[test]
fn routes_cost_what_a_slow_search_finds() {
    let (mut random, mut found) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..300 {
        let scene = Scene::new(&mut random);
        for _ in 0..30 {
            let (from, to, is_plain) =
                (scene.place(&mut random), scene.place(&mut random), random.bool());
            let mut costs = vec![1.0; scene.paths.len()];
            for (path, cost) in costs.iter_mut().enumerate().filter(|_| !is_plain) {
                let is_closed = random.usize(..6) == 0 && path != from.path as usize;
                *cost = if is_closed { f64::INFINITY } else { between(&mut random, 0.1, 5.0) };
            }
            let route = match is_plain {
                true => scene.network.route(from, to),
                false => scene.network.route_via(
                    from,
                    &[to],
                    &RouteOptions { costs: &costs, closed: false },
                ),
            };
            let (route, expected) = (route.unwrap(), least_cost(&scene, from, to, &costs));
            assert_eq!(route.is_some(), expected.is_finite(), "{from:?} to {to:?}");
            found[usize::from(route.is_some())] += 1;
            let Some(route) = route else { continue };
            // A speck has the length of one tolerance.
            let slack = if expected < 1e-6 { 1e-5 } else { 1e-9 * scene.scale };
            assert_close(cost_of(&route, &costs), expected, slack);
            assert_near(
                route.position(0.0).unwrap(),
                scene.position(from),
                2.0 * route.tolerance(),
            );
            assert_near(
                route.position(route.length()).unwrap(),
                scene.position(to),
                2.0 * route.tolerance(),
            );
        }
    }
    assert!(found[0] > 1000 && found[1] > 3000, "{found:?}");
}

#[test]
fn a_route_through_stops_is_the_best_of_all_the_ways_to_face_at_them() {
    let (mut random, mut found) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..1000 {
        let scene = Scene::new(&mut random);
        let places = [(); 4].map(|()| {
            let path = random.usize(..scene.paths.len());
            at(path as u32, scene.paths[path].length() * random.f64())
        });
        let length = |facings: u32| -> Option<f64> {
            let facing = |stop: usize| Place {
                direction: 1 - 2 * (facings >> stop & 1) as i32,
                ..places[stop]
            };
            (0..3)
                .map(|stop| {
                    Some(scene.network.route(facing(stop), facing(stop + 1)).ok()??.length())
                })
                .sum()
        };
        let expected = (0..16).filter_map(length).min_by(f64::total_cmp);
        let route =
            scene.network.route_via(places[0], &places[1..], &RouteOptions::default()).unwrap();
        assert_eq!(route.is_some(), expected.is_some());
        if let Some((route, expected)) = route.zip(expected) {
            assert_close(route.length(), expected, 1e-9 * scene.scale);
            let pass = |after, &place| route.distance_at_place(place, after).unwrap();
            assert!(places.iter().try_fold(0.0, pass).is_some());
            found += 1;
        }
    }
    assert!(found > 300, "{found}");
}

#[test]
fn a_route_that_starts_on_a_closed_street_may_leave_it() {
    let streets = [street(&[[0., 0.], [0., 50.]]), street(&[[0., 50.], [0., 90.]])];
    let city = network(&streets, NetworkOptions::default());
    let route = |costs: [f64; 2]| {
        let options = RouteOptions { costs: &costs, closed: false };
        city.route_via(at(0, 10.0), &[at(1, 5.0)], &options).unwrap().map(|route| route.length())
    };
    assert_eq!((route([f64::INFINITY, 1.0]), route([1.0, f64::INFINITY])), (Some(45.0), None));
}

#[test]
fn the_nearest_place_is_that_of_a_loop_over_the_paths() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let scene = Scene::new(&mut random);
        for _ in 0..50 {
            let reach = scene.scale * [0.0, 0.01, 5.0, 1e4][random.usize(..4)];
            let point = scene.position(scene.place(&mut random)) + in_cube(&mut random, reach);
            let gaps = scene.paths.iter().map(|path| path.nearest(point).unwrap().gap);
            let nearest = scene.network.nearest(point).unwrap();
            assert_eq!(nearest.gap, gaps.fold(f64::INFINITY, f64::min));
            assert_near(scene.position(nearest.place), nearest.position, 2e-6);
        }
    }
}
