//! Timelines, trips and speed limits on routes.

#[allow(dead_code, reason = "it has its own `main`")]
#[path = "../../examples/pit_stop.rs"]
mod pit_stop;

use crate::support::{assert_close, between};
use crate::*;

/// A street of 100 that forks into two of 60, straight on and to the right.
fn fork(dress: impl Fn(Path) -> Path) -> Network {
    let ends = [[[0., 0.], [0., 100.]], [[0., 100.], [0., 160.]], [[0., 100.], [60., 100.]]];
    network(&ends.map(|ends| dress(street(&ends))), NetworkOptions::default())
}

#[test]
fn a_change_of_route_during_a_wait_neither_lengthens_nor_skips_it() {
    let keys =
        [(0.0, 0.0), (0.61, 3.0), (0.61, 5.0), (1.0, 7.0)].map(|(at, value)| Key { at, value });
    let city = fork(|street| street.with_timing(&keys, Placement::Knot).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let start = between(&mut random, 0.0, 30.0);
        let old = city.route(at(0, start), at(1, 60.0)).unwrap().unwrap();
        let arrival = old.timing_keys().nth(1).unwrap().value;
        let mut bus = Follower::new(&old);
        bus.drive_timeline(&old, arrival + 0.5).unwrap();
        let from = between(&mut random, 0.0, 30.0);
        let stretch = RouteStart::Along { route: &old, from, to: bus.distance + 5.0 };
        let new = city.route(stretch, at(2, 60.0)).unwrap().unwrap();
        bus.rebind(&new, Rebind::KeepPlace(&old)).unwrap();
        let outcome = bus.advance_with(&new, 20.0, drop).unwrap();
        assert_close(20.0 - outcome.time_left, 1.5 + 2.0 + 7.0, 1e-9);
    }
}

#[test]
fn a_trip_keeps_its_place_on_another_route_or_else_its_way_left() {
    let city = fork(|street| street);
    let old = city.route(at(0, 0.0), at(1, 60.0)).unwrap().unwrap();
    let new = city.route(RouteStart::Along { route: &old, from: 10.0, to: 50.0 }, at(2, 60.0));
    let new = new.unwrap().unwrap();
    for (to, path, distance) in [(90.0, 0, 90.0), (130.0, 2, 30.0)] {
        let mut cart = Follower { distance: 20.0, ..Follower::new(&old) };
        cart.go_to(&old, to, 4.0, Easing::Smootherstep).unwrap();
        cart.rebind(&new, Rebind::KeepPlace(&old)).unwrap();
        assert_eq!(events(&new, &mut cart, 4.0).last().unwrap().0, EventKind::Stopped);
        let place = new.place_at(cart.distance).unwrap();
        assert_eq!((place.path, place.distance), (path, distance));
    }
}

#[test]
fn speed_limits_on_a_route_brake_for_a_turn_at_a_junction_and_not_for_going_straight_on() {
    let city = fork(|street| street);
    for (path, expected) in [(1, 70.0), (2, 10.0)] {
        let route = city.route(at(0, 0.0), at(path, 60.0)).unwrap().unwrap();
        let paced = route.with_speed_limits(0, pit_stop::CAR).unwrap();
        assert_close(paced.channel_speed(0, 95.0).unwrap(), expected, 1e-9);
    }
}

#[test]
fn the_racing_cars_keep_their_limits_and_count_each_lap_once() {
    use pit_stop::{CAR, FRAME};
    let laps = pit_stop::laps().unwrap();
    for index in 0..3 {
        let car = pit_stop::race(&laps, index).unwrap();
        for three in car.trace.windows(3) {
            let [a, b, c] = [0, 1, 2].map(|frame| three[frame].0);
            let gain = (three[1].1 - three[0].1) / FRAME;
            assert!((-CAR.braking - 1e-3..=CAR.acceleration + 1e-3).contains(&gain));
            // From its positions alone, which are each good to a micrometre.
            let across = (c - 2.0 * b + a).reject_from_normalized((c - a).normalize_or_zero());
            assert!(across.length() <= CAR.lateral * FRAME * FRAME + 4e-6);
        }
        let over_the_line = |two: &&[(DVec3, f64)]| two[0].0.x < 0.0 && two[1].0.x >= 0.0;
        assert_eq!(car.trace.windows(2).filter(over_the_line).count(), 5);
        assert_eq!(car.crossings.len(), 6);
        let at_rest: Vec<_> = car.trace[1..].iter().filter(|frame| frame.1 == 0.0).collect();
        assert!((180..=182).contains(&at_rest.len()) && at_rest.iter().all(|it| it.0.z < -31.0));
    }
}
