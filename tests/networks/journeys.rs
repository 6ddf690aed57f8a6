//! The next route for a follower that is on one.

use crate::scene::Scene;
use crate::support::{assert_close, assert_near};
use crate::*;

fn journey<'a>(route: &'a Path, follower: &'a Follower, costs: &'a [f64]) -> Journey<'a> {
    Journey { route, follower, behind: 0.0, costs }
}

#[test]
fn a_follower_that_is_sent_on_or_wanders_keeps_its_pose_and_off_closed_paths() {
    let (mut random, mut changes) = (fastrand::Rng::with_seed(1), [0; 2]);
    for _ in 0..400 {
        let scene = Scene::new(&mut random);
        let mut route = scene.network.route_by_choices(scene.place(&mut random), &[0]).unwrap();
        let first: Vec<_> = paths_of(&route);
        let is_closed = |path: u32| path % 4 == 3 && !first.contains(&path);
        let costs = (0..scene.paths.len() as u32)
            .map(|path| if is_closed(path) { f64::INFINITY } else { 1.0 });
        let (costs, mut car) = (costs.collect::<Vec<_>>(), Follower::new(&route));
        (car.speed, car.offset) = (scene.scale, scene.scale);
        for _ in 0..20 {
            // It stays clear of the end, where the way on would change its pose.
            let room = route.length() - car.distance - 3.0 * scene.scale;
            events(&route, &mut car, room.max(0.0) / scene.scale * random.f64());
            let (goal, wanders) = (scene.place(&mut random), random.bool());
            let now = Journey { behind: 3.0 * scene.scale, ..journey(&route, &car, &costs) };
            let next = match wanders {
                true => scene.network.wander(&now, 200.0 * scene.scale, random.u64(..)),
                false => scene.network.route_ahead(&now, goal, false),
            };
            let Some(next) = next.unwrap() else { continue };
            assert!(!paths_of(&next).into_iter().any(is_closed));
            if !wanders {
                assert_near(next.position(next.length()).unwrap(), scene.position(goal), 1e-4);
            }
            let before = car.pose(&route).unwrap();
            car.rebind(&next, Rebind::KeepPlace(&route)).unwrap();
            if room > 0.0 && next.length() - car.distance > 3.0 * scene.scale {
                assert_near(car.pose(&next).unwrap().position, before.position, 1e-3 * scene.scale);
            }
            route = next;
            changes[usize::from(wanders)] += 1;
        }
    }
    assert!(changes[0] > 500 && changes[1] > 500, "{changes:?}");
}

/// A stem, two ways round a block, and a way on.
fn block(west: f64) -> [Path; 4] {
    [
        street(&[[0., 0.], [0., 50.]]),
        street(&[[0., 50.], [west, 90.], [0., 130.]]),
        street(&[[0., 50.], [60., 90.], [0., 130.]]),
        street(&[[0., 130.], [0., 160.]]),
    ]
}

#[test]
fn wandering_takes_each_open_way_and_ends_at_a_dead_end() {
    let city = network(&block(-30.0), NetworkOptions::default());
    let stem = city.route_by_choices(at(0, 0.0), &[]).unwrap();
    let (car, shut) = (Follower::new(&stem), f64::INFINITY);
    let ways = |costs: [f64; 4]| {
        let wander = |seed| city.wander(&journey(&stem, &car, &costs), 60.0, seed).unwrap();
        let mut all: Vec<_> = (0..20).filter_map(wander).map(|route| paths_of(&route)).collect();
        all.sort();
        all.dedup();
        all
    };
    assert_eq!(ways([1.0; 4]), [[0, 1, 3], [0, 2, 3]]);
    assert_eq!(ways([1.0, shut, 1.0, shut]), [[0, 2]]);
    assert!(ways([1.0, shut, shut, 1.0]).is_empty());
}

#[test]
fn a_follower_turns_round_only_if_it_may() {
    let city = network(&block(-30.0), NetworkOptions { two_way: true, ..Default::default() });
    let stem = city.route(at(0, 0.0), at(0, 50.0)).unwrap().unwrap();
    let car = Follower { distance: 30.0, ..Follower::new(&stem) };
    let length = |may_turn| {
        city.route_ahead(&journey(&stem, &car, &[]), at(0, 10.0), may_turn)
            .unwrap()
            .unwrap()
            .length()
    };
    assert_eq!(length(true), 20.0);
    assert!(length(false) > 200.0);
}

#[test]
fn a_route_is_carried_to_an_edited_network_by_the_same_way_or_the_next_best() {
    let old = network(&block(-30.0), NetworkOptions::default());
    let route = old.route(at(0, 0.0), at(3, 20.0)).unwrap().unwrap();
    let car = Follower { distance: 40.0, ..Follower::new(&route) };
    let carried = |paths: &[Path], indices: [u32; 4]| {
        let rebuilt = Rebuilt { indices: &indices, motion: Pose::default() };
        let journey = Journey { behind: 10.0, ..journey(&route, &car, &[]) };
        let (route, distance) =
            network(paths, NetworkOptions::default()).carry_route(&rebuilt, &journey).unwrap();
        assert_close(distance, 10.0, 1e-6);
        paths_of(&route)
    };
    // Its own way is now the longer one.
    let [stem, west, east, last] = block(-300.0);
    assert_eq!(carried(&[last.clone(), east.clone(), west, stem.clone()], [3, 2, 1, 0]), [3, 2, 0]);
    assert_eq!(carried(&[stem, east, last], [0, u32::MAX, 1, 2]), [0, 1, 2]);
}
