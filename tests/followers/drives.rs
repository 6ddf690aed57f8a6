//! Durations, acceleration and speed channels against their closed forms.

use crate::support::{assert_close, between};
use crate::*;
use std::f64::consts::PI;

type Curve = fn(f64) -> f64;

pub const EASINGS: [(Easing, Curve); 12] = [
    (Easing::Linear, |t| t),
    (Easing::QuadIn, |t| t * t),
    (Easing::QuadOut, |t| t * (2.0 - t)),
    (Easing::QuadInOut, |t| if t < 0.5 { 2.0 * t * t } else { t * (4.0 - 2.0 * t) - 1.0 }),
    (Easing::CubicIn, |t| t * t * t),
    (Easing::CubicOut, |t| 1.0 + libm::pow(t - 1.0, 3.0)),
    (Easing::CubicInOut, |t| {
        if t < 0.5 { 4.0 * t * t * t } else { 1.0 + 4.0 * libm::pow(t - 1.0, 3.0) }
    }),
    (Easing::SineIn, |t| 1.0 - libm::cos(t * PI / 2.0)),
    (Easing::SineOut, |t| libm::sin(t * PI / 2.0)),
    (Easing::SineInOut, |t| 0.5 - 0.5 * libm::cos(t * PI)),
    (Easing::Smoothstep, |t| t * t * (3.0 - 2.0 * t)),
    (Easing::Smootherstep, |t| t * t * t * (10.0 - 15.0 * t + 6.0 * t * t)),
];

fn accelerating(path: &Path, wrap: Wrap, target_speed: f64) -> Follower {
    let mut cart = moving(path, wrap, 0.0);
    cart.drive_accelerate(Acceleration { target_speed, acceleration: 2.0, braking: 4.0 }).unwrap();
    cart
}

#[test]
fn each_easing_gives_its_distances_speeds_and_event_times() {
    for (easing, curve) in EASINGS {
        let path = marked(&line(50.0), &[50.0 * curve(0.31), 50.0 * curve(0.83)]);
        let mut cart = Follower::new(&path);
        cart.drive_timed(&path, 4.0, easing).unwrap();
        let events = run(&path, &mut cart.clone(), [5.0], 1);
        assert_eq!(events.len(), 3);
        for (event, time) in events.iter().zip([1.24, 3.32, 4.0]) {
            assert_close(event.time, time, 1e-9);
        }
        for t in (1..40).map(|step| f64::from(step) / 40.0) {
            let _ = cart.advance(&path, 0.1, &mut []).unwrap();
            assert_close(cart.distance, 50.0 * curve(t), 1e-9);
            assert_close(cart.speed, 50.0 / 4.0 * (curve(t + 1e-7) - curve(t - 1e-7)) / 2e-7, 1e-4);
        }
        assert_eq!(kinds(&run(&path, &mut cart, [0.1], 4)), [EventKind::End]);
    }
}

#[test]
fn a_timed_follower_keeps_time_over_many_rounds_in_steps_of_any_size() {
    let path = line(50.0);
    for (easing, curve) in EASINGS {
        for (wrap, laps, phase) in [(Wrap::Loop, 101, 0.25), (Wrap::PingPong, 50, 0.75)] {
            let mut small = moving(&path, wrap, 0.0);
            small.drive_timed(&path, 4.0, easing).unwrap();
            let (mut whole, mut huge) = (small, small);
            run(&path, &mut small, frames(50_001, 405.0 / 50_001.0), 0);
            run(&path, &mut whole, [405.0], 0);
            assert_eq!(huge.advance(&path, 8e9 + 405.0, &mut []), Ok(Step::default()));
            assert_eq!((small.lap, whole.lap), (laps, laps));
            for cart in [small, whole, huge] {
                assert_close(cart.distance, 50.0 * curve(phase), 1e-7);
            }
        }
    }
}

#[test]
fn a_timed_follower_goes_on_from_where_it_is_put() {
    let path = line(100.0);
    let mut cart = Follower::new(&path);
    cart.drive_timed(&path, 10.0, Easing::QuadIn).unwrap();
    cart.distance = 25.0;
    let _ = cart.advance(&path, 1.0, &mut []).unwrap();
    assert_close(cart.distance, 36.0, 1e-12);
    let _ = cart.move_by(&path, 28.0, &mut []).unwrap();
    cart.direction = -1;
    let _ = cart.advance(&path, 1.0, &mut []).unwrap();
    assert_close(cart.distance, 49.0, 1e-12);
}

#[test]
fn it_accelerates_cruises_brakes_and_reverses() {
    let path = marked(&line(1000.0), &[9.0]);
    for steps in [1, 7, 600] {
        let mut cart = accelerating(&path, Wrap::Clamp, 10.0);
        let events = run(&path, &mut cart, frames(steps, 10.0 / steps as f64), 4);
        assert_close(events[0].time, 3.0, 1e-9);
        assert_close(cart.distance, 25.0 + 50.0, 1e-9);
        assert_eq!(cart.speed, 10.0);
        cart.drive_accelerate(Acceleration { target_speed: -4.0, acceleration: 2.0, braking: 4.0 })
            .unwrap();
        run(&path, &mut cart, frames(steps, 5.5 / steps as f64), 4);
        assert_close(cart.distance, 75.0 + 12.5 - 4.0 - 4.0, 1e-9);
        assert_eq!(cart.speed, -4.0);
    }
}

#[test]
fn braking_stops_exactly_on_the_chosen_distance_in_the_least_time() {
    let mut random = fastrand::Rng::with_seed(6);
    let path = line(100.0);
    for _ in 0..3000 {
        let wrap = [Wrap::Clamp, Wrap::Loop, Wrap::PingPong][random.usize(..3)];
        let (from, sign) = (between(&mut random, 1.0, 99.0), [1.0, -1.0][random.usize(..2)]);
        let stop = [0.0, 100.0, between(&mut random, 0.0, 100.0)][random.usize(..5).min(2)];
        let to_end = |distance: f64| if sign > 0.0 { 100.0 - distance } else { distance };
        let way = match wrap {
            _ if (stop - from) * sign > 0.0 => (stop - from).abs(),
            Wrap::Clamp => continue,
            Wrap::Loop => to_end(from) + 100.0 - to_end(stop),
            Wrap::PingPong => to_end(from) + to_end(stop),
        };
        // Reaching a speed v and losing it again takes 0.75 v seconds and 0.375 v² of the way.
        let top = (way / 0.375).sqrt().min(10.0);
        let mut cart = Follower { distance: from, ..accelerating(&path, wrap, 10.0 * sign) };
        cart.stop_at(&path, stop).unwrap();
        let events = run(&path, &mut cart, cut_up(&mut random, 30.0, 200), 1);
        let stops = times(&events, EventKind::Stopped);
        assert_eq!(stops.len(), 1);
        assert_close(stops[0], 0.75 * top + (way - 0.375 * top * top) / top, 1e-4);
        let is_seam = wrap == Wrap::Loop && stop % 100.0 == 0.0;
        assert!(cart.distance == stop || (is_seam && cart.distance == 100.0 - stop), "{cart:?}");
        assert_eq!(cart.speed, 0.0);
    }
}

#[test]
fn a_stop_that_is_too_near_is_still_met_and_can_be_left() {
    let path = marked(&line(100.0), &[1.0]);
    let mut cart = Follower { speed: 10.0, ..accelerating(&path, Wrap::Clamp, 10.0) };
    cart.stop_at(&path, 1.0).unwrap();
    let events = run(&path, &mut cart, frames(60, 1.0 / 60.0), 1);
    assert_eq!(kinds(&events), [EventKind::Marker, EventKind::Stopped]);
    assert_close(events[1].time, 0.2, 1e-9);
    cart.stop_at(&path, 1.0).unwrap();
    assert_eq!((run(&path, &mut cart, [1.0], 1), cart.distance), (vec![], 1.0));
    cart.clear_stop().unwrap();
    assert_eq!((run(&path, &mut cart, [2.0], 1), cart.distance), (vec![], 5.0));
}

#[test]
fn a_cart_at_a_clamped_end_keeps_its_speed_for_a_junction_and_can_back_away() {
    let path = line(16.0);
    let mut cart = accelerating(&path, Wrap::Clamp, 10.0);
    assert_eq!((cart.advance(&path, 5.0, &mut []).unwrap().time_left, cart.speed), (1.0, 8.0));
    cart.drive_accelerate(Acceleration { target_speed: -10.0, acceleration: 2.0, braking: 4.0 })
        .unwrap();
    run(&path, &mut cart, [2.0], 0);
    assert_eq!(cart.distance, 12.0);
}

#[test]
fn a_speed_channel_leaves_and_reaches_zero_in_finite_time() {
    let keys = [(0.0, 0.0), (10.0, 5.0), (20.0, 0.0)];
    let path = with_speeds(&marked(&line(20.0), &[2.5]), &keys, Interpolation::Linear);
    for (steps, direction, marker_time) in [(1, 1, 2.0), (600, 1, 2.0), (77, -1, 6.0)] {
        let distance = if direction < 0 { 20.0 } else { 0.0 };
        let mut cart = Follower { direction, distance, ..Follower::new(&path) };
        cart.drive_channel(&path, 0).unwrap();
        let events = run(&path, &mut cart, frames(steps, 10.0 / steps as f64), 1);
        assert_eq!(kinds(&events), [EventKind::Marker, EventKind::End]);
        assert_close(events[0].time, marker_time, 1e-9);
        assert_close(events[1].time, 8.0, 1e-6);
        assert_eq!((cart.distance, cart.speed), (20.0 - distance, 0.0));
    }
}

#[test]
fn a_sliced_speed_channel_keeps_its_speeds() {
    let whole = with_speeds(&line(20.0), &[(0.0, 0.0), (10.0, 5.0)], Interpolation::Linear);
    let path = whole.slice(2.5, 8.0).unwrap();
    let mut cart = Follower::new(&path);
    cart.drive_channel(&path, 0).unwrap();
    run(&path, &mut cart, [1.0], 0);
    assert_close(cart.speed, 1.25 * 3.0, 1e-12);
    assert_close(cart.distance + 2.5, 0.625 * 9.0, 1e-12);
}

#[test]
fn a_stepped_speed_channel_jumps_and_a_zero_in_it_is_a_wall() {
    let path =
        with_speeds(&line(20.0), &[(0.0, 2.0), (4.0, 8.0), (12.0, 0.0)], Interpolation::Stepped);
    let mut cart = Follower::new(&path);
    cart.drive_channel(&path, 0).unwrap();
    run(&path, &mut cart, [2.5], 0);
    assert_eq!((cart.distance, cart.speed), (8.0, 8.0));
    run(&path, &mut cart, [100.0], 0);
    assert_eq!((cart.distance, cart.speed), (12.0, 0.0));
}
