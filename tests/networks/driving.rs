//! Followers, cameras and runners see across junctions.

use crate::support::{assert_close, assert_near, points};
use crate::*;

fn two_streets() -> Path {
    let city = network(
        &[street(&[[0., 0.], [0., 100.]]), street(&[[0., 100.], [0., 160.]])],
        NetworkOptions::default(),
    );
    city.route(at(0, 0.0), at(1, 60.0)).unwrap().unwrap()
}

#[test]
fn a_car_brakes_before_a_junction_for_a_stop_just_past_it() {
    let route = two_streets();
    let mut car = Follower { speed: 20.0, ..Follower::new(&route) };
    car.drive_accelerate(Acceleration { target_speed: 20.0, acceleration: 3.0, braking: 5.0 })
        .unwrap();
    car.stop_at(&route, route.distance_at_place(at(1, 2.0), 0.0).unwrap().unwrap()).unwrap();
    for _ in 0..600 {
        let before = car.speed;
        if events(&route, &mut car, 1.0 / 60.0).iter().any(|event| event.0 == EventKind::Junction) {
            assert_close(car.speed, 20_f64.sqrt(), 0.1);
        }
        assert!((before - car.speed) * 60.0 <= 5.0 + 1e-6);
    }
    assert_eq!((car.distance, car.speed), (102.0, 0.0));
}

#[test]
fn channels_and_gaps_come_from_the_legs() {
    let limited = |path: Path, value| {
        path.with_channel(3, &[Key { at: 0.0, value }], Interpolation::Stepped, Placement::Distance)
            .unwrap()
    };
    let second = street(&[[0., 100.], [0., 160.]])
        .with_gaps(&[Gap { from: 5.0, to: 8.0 }], Placement::Distance);
    let streets = [limited(street(&[[0., 0.], [0., 100.]]), 30.0), limited(second.unwrap(), 8.0)];
    let city = network(&streets, NetworkOptions { two_way: true, ..Default::default() });
    let back = city.route(at(1, 50.0), at(0, 20.0)).unwrap().unwrap();
    assert_eq!([49.0, 51.0].map(|at| back.channel(3, at).unwrap()), [8.0, 30.0]);
    assert_eq!(back.gaps().collect::<Vec<_>>(), [Gap { from: 42.0, to: 45.0 }]);
}

#[test]
fn a_streets_ceiling_limits_only_that_street() {
    let slow = [Key { at: 0.0, value: 5.0 }];
    let mut streets = [0.0, 200.0, 400.0].map(|z| street(&[[0., z], [0., z + 200.0]]));
    streets[1] =
        streets[1].with_channel(3, &slow, Interpolation::Stepped, Placement::Distance).unwrap();
    let city = network(&streets, NetworkOptions::default());
    for (from, fastest) in [(0, [20.0, 5.0, 20.0]), (2, [0.0, 0.0, 20.0])] {
        let route = city.route(at(from, 0.0), at(2, 200.0)).unwrap().unwrap();
        let (mut car, mut seen) = (Follower::new(&route), [0.0_f64; 3]);
        car.drive_accelerate(Acceleration { target_speed: 20.0, acceleration: 4.0, braking: 4.0 })
            .unwrap();
        car.set_ceiling(&route, 3).unwrap();
        while car.distance < route.length() {
            events(&route, &mut car, 0.1);
            let street = route.place_at(car.distance).unwrap().path as usize;
            seen[street] = seen[street].max(car.speed);
        }
        seen.into_iter().zip(fastest).for_each(|(seen, fastest)| assert_close(seen, fastest, 1e-6));
    }
}

#[test]
fn markers_attached_to_a_route_leave_its_junctions() {
    let route = two_streets().with_markers(&[Marker { distance: 120.0, id: 9 }]).unwrap();
    let seen = events(&route, &mut Follower { speed: 1.0, ..Follower::new(&route) }, 130.0);
    assert_eq!(
        (seen, route.is_route()),
        (vec![(EventKind::Junction, 1), (EventKind::Marker, 9)], true)
    );
}

#[test]
fn a_runner_and_a_tracking_camera_go_through_a_junction() {
    let route = two_streets();
    let mut hero = Runner::new(&route, &RunnerOptions::default()).unwrap();
    let (mut camera, mut tracker, mut junctions) = (Follower::new(&route), Tracker::default(), 0);
    hero.follower.speed = 10.0;
    for _ in 0..720 {
        let mut buffer = [Event::default(); 4];
        let step = hero.advance(&route, 1.0 / 60.0, None, &mut buffer).unwrap();
        junctions +=
            buffer[..step.event_count].iter().filter(|it| it.kind == EventKind::Junction).count();
        camera.track_with(&route, &mut tracker, hero.position, 1.0 / 60.0, |_| {}).unwrap();
    }
    assert_near(hero.position, [0.0, 0.0, 120.0], 0.2);
    assert_close(camera.distance, 118.0, 0.5);
    assert_eq!(junctions, 1);
}

#[test]
fn a_pit_lane_across_the_start_line_counts_the_lap_once() {
    let corners = points([
        [0., 0., 0.],
        [0., 0., 200.],
        [150., 0., 200.],
        [150., 0., -200.],
        [0., 0., -200.],
    ]);
    let circuit =
        Path::from_polyline(&corners, &PathOptions { closed: true, ..Default::default() }).unwrap();
    let pit = street(&[[0., -100.], [-30., -60.], [-30., 60.], [0., 100.]]);
    let track = network(&[circuit, pit], NetworkOptions { forks: true, ..Default::default() });
    let lap = |line| {
        track.route_via(line, &[], &RouteOptions { closed: true, costs: &[] }).unwrap().unwrap()
    };
    let laps = [lap(at(0, 0.0)), lap(at(1, 110.0))];
    assert_eq!([laps[0].length(), laps[1].length()], [1100.0, 1120.0]);

    for frames_a_second in [3.0, 60.0, 144.0] {
        let (mut on, mut seen) = (0, Vec::new());
        let mut car = Follower { speed: 50.0, wrap: Wrap::Loop, ..Follower::new(&laps[0]) };
        while car.lap < 4 {
            // It pits at the end of the second lap, and decides on the back straight.
            let wanted = usize::from(car.lap == 1);
            if wanted != on && (400.0..600.0).contains(&car.distance) {
                car.rebind(&laps[wanted], Rebind::KeepPlace(&laps[on])).unwrap();
                on = wanted;
            }
            let crossed = events(&laps[on], &mut car, 1.0 / frames_a_second);
            let x = car.pose(&laps[on]).unwrap().position.x;
            seen.extend(crossed.iter().map(|event| (event.0 == EventKind::Lap).then_some(x)));
        }
        let line = |x| [None, None, Some(x)];
        assert_eq!(seen, [line(0.0), line(-30.0), line(0.0), line(0.0)].concat());
    }
}

#[test]
fn a_route_to_where_it_starts_ends_at_once() {
    let city = network(
        &[street(&[[0., 0.], [0., 100.]]), street(&[[0., 100.], [0., 160.]])],
        NetworkOptions::default(),
    );
    let same = [0.0, 40.0, 100.0].map(|distance| [at(0, distance); 2]);
    for [from, to] in same.into_iter().chain([[at(0, 100.0), at(1, 0.0)]]) {
        let route = city.route(from, to).unwrap().unwrap();
        let mut car = Follower { speed: 1.0, ..Follower::new(&route) };
        assert_eq!(events(&route, &mut car, 1e-3).pop(), Some((EventKind::End, 0)));
        assert_near(car.pose(&route).unwrap().position, [0.0, 0.0, from.distance], 2e-6);
    }
}
