//! Stops and ceilings, with each drive.

use crate::support::{assert_close, between};
use crate::*;

const CEILING: u32 = 9;

fn with_ceiling(path: &Path, keys: &[(f64, f64)], interpolation: Interpolation) -> Path {
    let keys: Vec<_> = keys.iter().map(|&(at, value)| Key { at, value }).collect();
    path.with_channel(CEILING, &keys, interpolation, Placement::Distance).unwrap()
}

#[test]
fn each_drive_reads_back_and_only_another_kind_clears_the_stop() {
    let (path, followers) = every_drive();
    let accelerate = Acceleration { target_speed: -21.0, acceleration: 3.0, braking: 5.0 };
    let expected = [
        DriveSettings::Constant,
        DriveSettings::Timed(TimedDrive { duration: 7.3, easing: Easing::SineInOut }),
        DriveSettings::Accelerate(accelerate),
        DriveSettings::Channel(0),
        DriveSettings::Coaster(Coaster { drag: 1e-3, friction: 0.01, gravity: 9.81 }),
    ];
    for (mut cart, settings) in followers.into_iter().zip(expected) {
        run(&path, &mut cart, [1.0], 0);
        cart.stop_at(&path, 5.0).unwrap();
        assert_eq!(
            (cart.drive_settings(), cart.stop(), cart.ceiling()),
            (settings, Some(5.0), None)
        );
        let was_accelerating = cart.drive == Drive::Accelerate;
        cart.drive_accelerate(accelerate).unwrap();
        assert_eq!(cart.stop().is_some(), was_accelerating);
    }
}

#[test]
fn every_drive_waits_exactly_at_a_stop_and_then_goes_on() {
    let ((path, followers), mut random) = (every_drive(), fastrand::Rng::with_seed(14));
    for start in followers {
        for stop in [20.0, 33.3, path.length(), 110.0].repeat(5) {
            let mut cart = Follower { distance: 1.0, ..start };
            cart.stop_at(&path, stop).unwrap();
            let events = run(&path, &mut cart, cut_up(&mut random, 60.0, 300), random.usize(1..4));
            assert_eq!(events.last().unwrap().kind, EventKind::Stopped);
            assert_eq!(times(&events, EventKind::Stopped).len(), 1);
            assert_eq!(path.wrap(cart.distance), path.wrap(stop));
            assert_eq!(cart.speed, if cart.drive == Drive::Constant { 13.7 } else { 0.0 });
            let waiting = cart.distance;
            cart.clear_stop().unwrap();
            run(&path, &mut cart, [2.0], 0);
            assert_ne!(cart.distance, waiting, "{start:?}");
        }
    }
}

#[test]
fn a_car_brakes_ahead_for_a_slow_stretch_and_then_for_its_stop() {
    let keys = [(0.0, 30.0), (200.0, 10.0), (300.0, 30.0)];
    let path = marked(&with_ceiling(&line(1000.0), &keys, Interpolation::Stepped), &[200.0, 300.0]);
    let mut car = Follower::new(&path);
    car.drive_accelerate(Acceleration { target_speed: 20.0, acceleration: 4.0, braking: 5.0 })
        .unwrap();
    car.set_ceiling(&path, CEILING).unwrap();
    car.stop_at(&path, 500.0).unwrap();
    // 5 s to reach 20 in 50, and 2 s to brake to 10 in 30. Then 2.5 s in 37.5, and 4 s in 40.
    let expected = [5.0 + 6.0 + 2.0, 23.0, 23.0 + 2.5 + 122.5 / 20.0 + 4.0];
    for steps in [vec![60.0], frames(3600, 1.0 / 60.0).collect()] {
        let events = run(&path, &mut car.clone(), steps, 2);
        assert_eq!(events.len(), 3);
        events.iter().zip(expected).for_each(|(event, time)| assert_close(event.time, time, 1e-6));
    }
}

/// The speed that a linear or stepped channel allows: its square is linear between keys.
fn allowed(keys: &[(f64, f64)], is_stepped: bool, distance: f64) -> f64 {
    let next = keys.partition_point(|key| key.0 <= distance).clamp(1, keys.len() - 1);
    let ((from, a), (to, b)) = (keys[next - 1], keys[next]);
    let share = if is_stepped { 0.0 } else { (distance - from) / (to - from) };
    (a * a * (1.0 - share) + b * b * share).sqrt()
}

fn random_keys(random: &mut fastrand::Rng, length: f64, least: f64) -> Vec<(f64, f64)> {
    let mut at = 0.0;
    let key = |gap: f64| {
        at += gap;
        (f64::min(at, length), between(random, -3.0, 30.0).max(least))
    };
    let gaps = cut_up(&mut fastrand::Rng::with_seed(length.to_bits()), length, 12);
    let mut keys: Vec<_> = [0.0].into_iter().chain(gaps).map(key).collect();
    keys.last_mut().unwrap().0 = length;
    keys
}

#[test]
fn an_accelerating_follower_is_as_quick_as_a_fine_grid_allows_and_keeps_its_limits() {
    let mut random = fastrand::Rng::with_seed(15);
    for round in 0..150 {
        let (length, is_stepped) = (between(&mut random, 20.0, 400.0), round % 2 == 0);
        let keys = random_keys(&mut random, length, if is_stepped { 1.0 } else { 0.0 });
        if keys.windows(2).any(|pair| pair[0].1 + pair[1].1 == 0.0) {
            continue;
        }
        let interpolation = if is_stepped { Interpolation::Stepped } else { Interpolation::Linear };
        let path = with_ceiling(&line(length), &keys, interpolation);
        let (acceleration, braking) =
            (between(&mut random, 1.0, 9.0), between(&mut random, 1.0, 9.0));
        let mut car = Follower::new(&path);
        car.drive_accelerate(Acceleration { target_speed: 22.0, acceleration, braking }).unwrap();
        car.set_ceiling(&path, CEILING).unwrap();
        car.stop_at(&path, path.length()).unwrap();

        // The usual two passes over squared speeds: forwards for acceleration, back for braking.
        const CELLS: usize = 20_000;
        let cell = length / CELLS as f64;
        let top = |at| allowed(&keys, is_stepped, at).min(22.0);
        let mut squares: Vec<_> =
            support::even(length, CELLS).map(|at| top(at) * top(at)).collect();
        (squares[0], squares[CELLS]) = (0.0, 0.0);
        for &(at, speed) in keys.iter().filter(|_| !is_stepped) {
            let square = &mut squares[(at / cell).round() as usize];
            *square = square.min(speed * speed);
        }
        (1..=CELLS)
            .for_each(|i| squares[i] = squares[i].min(squares[i - 1] + 2.0 * acceleration * cell));
        (0..CELLS)
            .rev()
            .for_each(|i| squares[i] = squares[i].min(squares[i + 1] + 2.0 * braking * cell));

        let whole = times(&run(&path, &mut car.clone(), [1e4], 4), EventKind::Stopped)[0];
        let mut events = Vec::new();
        for frame in 0..(whole * 20.0) as u32 + 2 {
            let before = car.speed;
            events.extend(
                run(&path, &mut car, [0.05], 4).iter().map(|it| it.time + f64::from(frame) * 0.05),
            );
            let gain = (car.speed - before) / 0.05;
            assert!(
                (-braking - 0.01..=acceleration + 0.01).contains(&gain),
                "round {round}: {gain}"
            );
            let quickest = squares[(car.distance / cell).round() as usize];
            assert_close(car.speed * car.speed, quickest, 4.0 * acceleration.max(braking) * cell);
        }
        assert_close(*events.last().unwrap(), whole, 1e-3);
    }
}

#[test]
fn a_car_brakes_for_a_corner_across_the_seam_or_round_a_turn() {
    for (wrap, slow_from) in [(Wrap::Loop, 2.0), (Wrap::PingPong, 90.0)] {
        let keys = [(0.0, 30.0), (slow_from, 3.0), (slow_from + 5.0, 30.0)];
        let path = with_ceiling(&line(100.0), &keys, Interpolation::Stepped);
        let mut car = Follower { distance: 40.0, ..moving(&path, wrap, 0.0) };
        car.drive_accelerate(Acceleration { target_speed: 30.0, acceleration: 9.0, braking: 2.0 })
            .unwrap();
        car.set_ceiling(&path, CEILING).unwrap();
        for _ in 0..6000 {
            run(&path, &mut car, [0.01], 0);
            assert!(car.speed <= path.channel(CEILING, car.distance).unwrap() + 1e-6);
        }
        assert!(car.lap >= 1);
    }
}

#[test]
fn other_drives_go_at_the_lower_of_their_speed_and_the_ceiling() {
    // The square of the ceiling falls from 400 to 0 over 100, and is 100 at 75.
    let path = with_ceiling(&line(100.0), &[(0.0, 20.0), (100.0, 0.0)], Interpolation::Linear);
    let path = with_speeds(&path, &[(0.0, 10.0)], Interpolation::Linear);
    let mut carts = [moving(&path, Wrap::Clamp, 10.0); 3];
    carts[1].drive_channel(&path, 0).unwrap();
    carts[2].drive_coaster(Coaster::default()).unwrap();
    for mut cart in carts {
        cart.set_ceiling(&path, CEILING).unwrap();
        for steps in [vec![20.0], frames(1200, 1.0 / 60.0).collect()] {
            let events = run(&path, &mut cart.clone(), steps, 2);
            assert_close(times(&events, EventKind::End)[0], 7.5 + 5.0, 1e-3);
        }
        cart.drive_timed(&path, 1.0, Easing::Linear).unwrap();
        assert!(cart.ceiling().is_none() && cart.set_ceiling(&path, CEILING).is_err());
    }
}

#[test]
fn a_ceiling_of_zero_is_a_red_light() {
    let light =
        |speed| with_ceiling(&line(100.0), &[(0.0, 10.0), (50.0, speed)], Interpolation::Stepped);
    let mut carts = [moving(&light(0.0), Wrap::Clamp, 10.0); 2];
    carts[1]
        .drive_accelerate(Acceleration { target_speed: 9.0, acceleration: 2.0, braking: 3.0 })
        .unwrap();
    for mut cart in carts {
        cart.set_ceiling(&light(0.0), CEILING).unwrap();
        run(&light(0.0), &mut cart, frames(1200, 1.0 / 60.0), 2);
        assert_eq!(cart.distance, 50.0);
        assert_eq!(kinds(&run(&light(5.0), &mut cart, [20.0], 2)), [EventKind::End]);
    }
}
