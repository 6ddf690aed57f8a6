//! Events on routes that change ahead of a follower, against a model that only knows the legs
//! that it ended up going along.

use crate::scene::Scene;
use crate::support::{assert_near, between};
use crate::*;
use fastrand::Rng;

type Seen = Vec<(EventKind, u64)>;

/// The number that the network gives the junction at a point.
fn junction_at(scene: &Scene, place: Place) -> u64 {
    let gap =
        |&id: &u32| scene.network.junction_position(id).unwrap().distance(scene.position(place));
    (0..scene.network.junction_count() as u32)
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))
        .unwrap()
        .into()
}

/// What is passed along some legs, from the scene's own record of markers and junctions.
fn model(scene: &Scene, legs: &[RouteLeg]) -> Seen {
    let mut seen = Vec::new();
    for (index, leg) in legs.iter().enumerate() {
        let (path, sign) = (&scene.paths[leg.path as usize], f64::from(leg.direction));
        let slack = 1e-9 * scene.scale;
        let along = |distance: f64| (distance - leg.from) * sign;
        let is_on =
            |distance: f64| along(distance) >= -slack && along(distance) <= along(leg.to) + slack;
        let mut markers: Vec<_> =
            path.markers().iter().map(|it| (it.distance, EventKind::Marker, it.id)).collect();
        if sign < 0.0 {
            markers.reverse();
        }
        let all = scene.touches.iter().flatten();
        let junctions = scene.touches[leg.path as usize].iter().filter(|&&(distance, node)| {
            let is_end = distance == 0.0 || distance == path.length();
            let is_seam =
                path.is_closed() && is_end && all.clone().filter(|it| it.1 == node).count() == 2;
            let is_path_start = distance == if sign > 0.0 { 0.0 } else { path.length() };
            let is_left = along(distance) < along(leg.to) - slack || index + 1 < legs.len();
            let is_come_to = along(distance) > slack || (index == 0 && !is_path_start);
            is_left && is_come_to && !is_seam
        });
        markers.extend(
            junctions.map(|it| (it.0, EventKind::Junction, junction_at(scene, at(leg.path, it.0)))),
        );
        markers.retain(|it| is_on(it.0));
        markers.sort_by(|a, b| (a.0 * sign).total_cmp(&(b.0 * sign)));
        seen.extend(markers.into_iter().map(|(_, kind, id)| (kind, id)));
    }
    seen
}

fn along(route: &Path, from: f64, to: f64) -> RouteStart<'_> {
    RouteStart::Along { route, from, to }
}

/// One call, which may leave events owed.
fn step(random: &mut Rng, route: &Path, car: &mut Follower, dt: f64, seen: &mut Seen) -> Step {
    let mut buffer = vec![Event::default(); [1, 2, 50][random.usize(..3)]];
    let step = match random.bool() {
        true => car.advance(route, dt, &mut buffer),
        false => route.advance_crowd(std::slice::from_mut(car), dt, CrowdPoses::None, &mut buffer),
    };
    let step = step.unwrap();
    let kept = buffer[..step.event_count].iter().filter(|event| event.kind != EventKind::End);
    seen.extend(kept.map(|event| (event.kind, event.id)));
    step
}

#[test]
fn a_route_has_the_markers_and_junctions_of_its_legs() {
    let mut random = Rng::with_seed(1);
    for _ in 0..1500 {
        let scene = Scene::new(&mut random);
        let route = scene.route(&mut random);
        let mut car = Follower { speed: route.length(), ..Follower::new(&route) };
        let (mut seen, legs) =
            (events(&route, &mut car, 2.0), route.route_legs().collect::<Vec<_>>());
        assert_eq!(seen.pop(), Some((EventKind::End, 0)));
        assert_eq!(
            route.markers().len(),
            seen.iter().filter(|it| it.0 == EventKind::Marker).count()
        );
        if !route.is_closed() {
            assert_eq!(seen, model(&scene, &legs), "{legs:?}");
            continue;
        }
        // A second lap adds to the first what one lap of the loop has.
        let twice = scene.network.route_from_legs(&legs.repeat(2), false).unwrap();
        let mut both = model(&scene, &twice.route_legs().collect::<Vec<_>>());
        model(&scene, &legs)
            .into_iter()
            .for_each(|once| _ = both.remove(both.iter().position(|&it| it == once).unwrap()));
        let [lap, added] = [seen, both].map(|mut events| {
            events.sort_by_key(|event| (event.0 as i32, event.1));
            events
        });
        assert_eq!(lap, added, "{legs:?}");
    }
}

#[test]
fn changing_the_way_ahead_loses_and_repeats_nothing() {
    let (mut random, mut changes) = (Rng::with_seed(2), 0);
    for _ in 0..600 {
        let scene = Scene::new(&mut random);
        let (city, start) = (&scene.network, scene.place(&mut random));
        let mut route = city.route_by_choices(start, &[random.u32(..)]).unwrap();
        // The same journey, with nothing dropped from its front.
        let (mut whole, mut dropped) = (route.clone(), 0.0);
        let (mut car, mut seen) =
            (Follower { speed: scene.scale, ..Follower::new(&route) }, Vec::new());
        for _ in 0..25 {
            // Often it goes just to a knot, which may be a junction, or to the end.
            let knot = route.knot_distance(random.usize(..route.knot_count())).unwrap();
            let way = if random.bool() {
                (knot - car.distance).max(0.0)
            } else {
                between(&mut random, 0.0, 80.0) * scene.scale
            };
            let _ = step(&mut random, &route, &mut car, way / scene.scale, &mut seen);

            let from = [0.0, car.distance * random.f64(), car.distance][random.usize(..3)];
            // What it has been told about cannot be taken back, so that much is kept.
            let soonest = (car.distance + 1e-3 * scene.scale).min(route.length());
            let to = [soonest, between(&mut random, soonest, route.length()), route.length()]
                [random.usize(..3)];
            let (goal, choices, by_choice) =
                (scene.place(&mut random), [random.u32(..), random.u32(..)], random.bool());
            let plan = |start| match by_choice {
                true => city.route_by_choices(start, &choices).ok(),
                false => city.route(start, goal).unwrap(),
            };
            let Some(new) = plan(along(&route, from, to)) else { continue };
            let end = new.route_legs().last().unwrap();
            if end.from == end.to
                || new.length() < 0.1 * scene.scale
                || route.length() < 0.1 * scene.scale
            {
                continue;
            }
            let kept_to = if to == route.length() { whole.length() } else { dropped + to };
            let longer = plan(along(&whole, 0.0, kept_to)).unwrap();
            // Rounding chooses between the two ways round a two-way ring.
            let ways = |route: &Path| {
                route.route_legs().map(|leg| (leg.path, leg.direction)).collect::<Vec<_>>()
            };
            if !ways(&longer).ends_with(&ways(&new)[1..]) {
                continue;
            }
            whole = longer;
            let before = car.pose(&route).unwrap().position;
            car.rebind(&new, Rebind::KeepPlace(&route)).unwrap();
            assert_near(car.pose(&new).unwrap().position, before, 2.0 * new.tolerance());
            (route, dropped, changes) = (new, dropped + from, changes + 1);
        }
        while step(&mut random, &route, &mut car, 1e9, &mut seen).more {}
        let legs: Vec<_> = whole.route_legs().collect();
        let expected = model(&scene, &legs);
        let same = seen.iter().zip(&expected).take_while(|(a, b)| a == b).count();
        assert_eq!(seen[same..], expected[same..], "after {same} events");
    }
    assert!(changes > 5000, "{changes}");
}

fn fork() -> Network {
    let marked = |path: Path, id| {
        let ends = [0.0, path.length()].map(|distance| Marker { distance, id });
        path.with_markers(&ends).unwrap()
    };
    let streets = [[[0., 0.], [0., 50.]], [[0., 50.], [-30., 90.]], [[0., 50.], [30., 90.]]];
    network(&[0, 1, 2].map(|id| marked(street(&streets[id]), id as u64)), NetworkOptions::default())
}

#[test]
fn a_follower_that_waits_on_a_junction_can_be_sent_another_way() {
    use EventKind::*;
    let city = fork();
    let left = city.route_by_choices(at(0, 10.0), &[0]).unwrap();
    let mut car = Follower { speed: 10.0, ..Follower::new(&left) };
    car.stop_at(&left, 40.0).unwrap();
    assert_eq!(
        events(&left, &mut car, 9.0),
        [(Marker, 0), (Junction, 1), (Marker, 1), (Stopped, 0)]
    );

    let right = city.route_by_choices(along(&left, 40.0, 40.0), &[1]).unwrap();
    car.rebind(&right, Rebind::KeepPlace(&left)).unwrap();
    assert_eq!(events(&right, &mut car, 1.0), []);
    car.clear_stop().unwrap();
    assert_eq!(events(&right, &mut car, 9.0), [(Marker, 2), (Marker, 2), (End, 0)]);
}

#[test]
fn a_stop_moves_with_its_place_or_goes_with_the_way_that_is_not_taken() {
    let city = fork();
    let left = city.route_by_choices(at(0, 0.0), &[0]).unwrap();
    for (stop, choice, rests_at) in [(45.0, 1, 25.0), (70.0, 0, 50.0), (70.0, 1, 80.0)] {
        let mut car = Follower { speed: 10.0, distance: 30.0, ..Follower::new(&left) };
        car.stop_at(&left, stop).unwrap();
        let new = city.route_by_choices(along(&left, 20.0, 35.0), &[choice]).unwrap();
        car.rebind(&new, Rebind::KeepPlace(&left)).unwrap();
        events(&new, &mut car, 100.0);
        assert_eq!(car.distance, rests_at);
    }
}

#[test]
fn a_new_route_from_the_followers_place_takes_it_over_and_one_elsewhere_is_refused() {
    let city = fork();
    let left = city.route(at(0, 0.0), at(1, 30.0)).unwrap().unwrap();
    let mut car = Follower { speed: 10.0, ..Follower::new(&left) };
    events(&left, &mut car, 2.0);
    let (before, elsewhere) = (car, city.route(at(0, 30.0), at(2, 5.0)).unwrap().unwrap());
    let refusal = car.rebind(&elsewhere, Rebind::KeepPlace(&left)).unwrap_err();
    assert_eq!(
        (refusal.to_string().as_str(), car),
        ("path does not pass the follower's place", before)
    );

    let right = city.route(left.place_at(car.distance).unwrap(), at(2, 5.0)).unwrap().unwrap();
    car.rebind(&right, Rebind::KeepPlace(&left)).unwrap();
    assert_eq!((car.distance, events(&right, &mut car, 9.0).len()), (0.0, 4));
}
