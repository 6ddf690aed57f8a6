//! Speed limits, against dense samples of the curvature and two passes over a fine grid.

use crate::support::oracle::controls;
use crate::support::{self, assert_close, between, in_cube, real, tracks};
use crate::*;
use std::f64::consts::TAU;

const CAR: SpeedLimits = SpeedLimits { top: 70.0, lateral: 12.0, acceleration: 6.0, braking: 10.0 };

fn speed_keys(paced: &Path) -> Vec<Key> {
    let mut keys = Vec::new();
    paced.channel_keys(0, |key| keys.push(key)).unwrap();
    keys
}

fn speed(paced: &Path, distance: f64) -> f64 {
    paced.channel_speed(0, distance).unwrap()
}

/// Checks every limit at the keys, at places between each two, and on a fine grid. Gives the time
/// that the channel takes over the least that the grid allows.
#[track_caller]
fn check(path: &Path, limits: SpeedLimits, name: &str) -> f64 {
    let (paced, length) = (path.with_speed_limits(0, limits).unwrap(), path.length());
    let keys = speed_keys(&paced);
    let mut places: Vec<_> = support::even(length, 20_000).collect();
    for pair in keys.windows(2) {
        places
            .extend(support::even(pair[1].at - pair[0].at, 7).take(7).map(|way| pair[0].at + way));
    }
    places.sort_by(f64::total_cmp);
    places.dedup();
    let square = |at: f64| speed(&paced, at) * speed(&paced, at);
    let bend = |at: f64| path.curvature(at).unwrap().length();
    for &at in &places {
        assert!(speed(&paced, at) <= limits.top * (1.0 + 1e-15), "{name}: too fast at {at}");
        let load = square(at) * bend(at) / limits.lateral;
        assert!(load <= 1.0 + 1e-6, "{name}: {load} of the lateral limit at {at} of {length}");
    }
    for pair in places.windows(2) {
        let (gain, twice) = (square(pair[1]) - square(pair[0]), 2.0 * (pair[1] - pair[0]));
        let rounding = 1e-14 * (square(pair[0]) + length * (limits.acceleration + limits.braking));
        let allowed = -limits.braking * twice - rounding..=limits.acceleration * twice + rounding;
        assert!(allowed.contains(&gain), "{name}: {} at {pair:?}", gain / twice);
    }
    if path.is_closed() {
        assert_close(square(0.0), square(length), 1e-12 * limits.top * limits.top);
    }

    // A corner's own speed has its own tests, so the grid takes the channel's word for it.
    let turns = |at: f64| {
        let before = if at > 0.0 { at } else { length };
        let forward = |at: f64| path.forward(at).unwrap();
        let reach = 1e-12 * length;
        forward((before - reach).max(0.0)).distance(forward((at + reach).min(length))) > 1e-6
    };
    let top = |at: f64| match (at > 0.0 || path.is_closed()) && turns(at) {
        true => square(at),
        false => (limits.lateral / bend(at)).min(limits.top * limits.top),
    };
    let mut best: Vec<_> = places.iter().map(|&at| top(at)).collect();
    let last = best.len() - 1;
    for _ in 0..2 {
        if path.is_closed() {
            (best[0], best[last]) = (best[0].min(best[last]), best[0].min(best[last]));
        }
        let twice = |i: usize| 2.0 * (places[i + 1] - places[i]);
        (0..last)
            .for_each(|i| best[i + 1] = best[i + 1].min(best[i] + limits.acceleration * twice(i)));
        (0..last)
            .rev()
            .for_each(|i| best[i] = best[i].min(best[i + 1] + limits.braking * twice(i)));
    }
    let time = |speed: &dyn Fn(usize) -> f64| -> f64 {
        let cell = |i: usize| 2.0 * (places[i + 1] - places[i]) / (speed(i) + speed(i + 1));
        (0..last).map(cell).filter(|time| time.is_finite()).sum()
    };
    let ratio = time(&|i| speed(&paced, places[i])) / time(&|i| best[i].sqrt());
    assert!(ratio <= 1.005, "{name}: takes {ratio} of the least time");
    assert_driven_through(&paced, time(&|i| speed(&paced, places[i])), name);
    assert_raced_through(&paced, limits, time(&|i| speed(&paced, places[i])), name);
    ratio
}

/// A follower gets through every stop, in the time that the speeds add up to.
#[track_caller]
fn assert_driven_through(paced: &Path, time: f64, name: &str) {
    let mut car = Follower::new(paced);
    car.drive_channel(paced, 0).unwrap();
    let outcome = car.advance_with(paced, 2.0 * time, |_| {}).unwrap();
    assert!(outcome.ended, "{name}: stuck at {}", car.distance);
    assert_close(outcome.time_left, time, 1e-5 * time);
}

/// So does a car that starts from rest under them, within its limits in each frame, and no later
/// than its start and its stop can account for.
#[track_caller]
fn assert_raced_through(paced: &Path, limits: SpeedLimits, time: f64, name: &str) {
    let SpeedLimits { top, acceleration, braking, .. } = limits;
    let mut car = Follower::new(paced);
    car.drive_accelerate(Acceleration { target_speed: top, acceleration, braking }).unwrap();
    car.set_ceiling(paced, 0).unwrap();
    car.stop_at(paced, paced.length()).unwrap();
    let lost = |gain: f64| (top / gain).min((2.0 * paced.length() / gain).sqrt());
    let dt = 1.001 * (time + lost(acceleration) + lost(braking)) / 500.0;
    for _ in 0..500 {
        let before = car.speed;
        let _ = car.advance_with(paced, dt, |_| {}).unwrap();
        let gain = (car.speed - before) / dt;
        assert!(
            (-1.001 * braking..=1.001 * acceleration).contains(&gain),
            "{name}: {gain} {limits:?}"
        );
        let allowed = speed(paced, car.distance);
        let rounding = 1e-8 * braking + 1e-8 * allowed * allowed;
        assert!(car.speed * car.speed <= allowed * allowed + rounding, "{name}: {car:?} {allowed}");
    }
    assert_eq!(car.distance, paced.length(), "{name}");
}

fn random_limits(random: &mut fastrand::Rng, metre: f64) -> SpeedLimits {
    let second = any_size(random, 0.1, 10.0);
    let mut gain = || any_size(random, 0.5, 200.0) * metre / (second * second);
    let (lateral, acceleration, braking) = (gain(), gain(), gain());
    SpeedLimits { top: any_size(random, 3.0, 3e3) * metre / second, lateral, acceleration, braking }
}

#[test]
fn a_circle_and_a_line_have_their_closed_forms() {
    let ring =
        CircularArc { axis: DVec3::Y, start: DVec3::X * 48.0, radians: TAU, ..Default::default() };
    let paced =
        Path::from_arc(&ring, &PathOptions::default()).unwrap().with_speed_limits(0, CAR).unwrap();
    support::even(paced.length(), 999).for_each(|at| assert_close(speed(&paced, at), 24.0, 0.01));
    let straight = line(500.0).with_speed_limits(0, CAR).unwrap();
    assert_eq!(speed_keys(&straight), keys(&[(0.0, 70.0), (500.0, 70.0)]));
    assert_eq!(straight.version(), line(500.0).version());
}

#[test]
fn a_sharp_corner_is_a_stop_even_on_the_seam() {
    let side = 1000.0;
    let square = polyline(&[[0.0; 3], [side, 0.0, 0.0], [side, 0.0, side], [0.0, 0.0, side]], true);
    let paced = square.with_speed_limits(0, CAR).unwrap();
    for at in support::even(4.0 * side, 4000) {
        let gone = at % side;
        let expected = f64::min(12.0 * gone, 20.0 * (side - gone)).sqrt().min(70.0);
        assert_close(speed(&paced, at), expected, 1e-6);
        assert_eq!(paced.channel(0, at), paced.channel_speed(0, at));
    }
    let part = paced.slice(900.0, 1100.0).unwrap();
    assert_close(part.channel(0, 103.0).unwrap(), 6.0, 1e-9);
    check(&square, CAR, "square");
}

#[test]
fn a_run_of_slight_corners_is_taken_as_the_curve_that_it_stands_for() {
    for (sides, least) in [(40, 0.1), (360, 10.0), (3600, 23.9)] {
        let corner = |i| {
            [libm::cos, |_| 0.0, libm::sin]
                .map(|of| 48.0 * of(TAU * f64::from(i) / f64::from(sides)))
        };
        let ring = polyline(&(0..sides).map(corner).collect::<Vec<_>>(), true);
        let paced = ring.with_speed_limits(0, CAR).unwrap();
        for knot in 0..sides as usize {
            let speed = speed(&paced, ring.knot_distance(knot).unwrap());
            assert!((least..=24.0 + 1e-6).contains(&speed), "{speed} with {sides} sides");
            // The turn of its velocity is what the limit gives in a sixtieth of a second.
            assert!(speed * TAU / f64::from(sides) <= 12.0 / 60.0);
        }
    }
}

#[test]
fn it_stops_where_a_curve_turns_back() {
    let cusp = [[0.0, 0.0, 0.0], [100.0, 0.0, 100.0], [0.0, 0.0, 100.0], [100.0, 0.0, 0.0]];
    let out_and_back = [[0.0; 3], [100.0, 0.0, 0.0], [100.0, 0.0, 0.0], [0.0; 3]];
    for (name, points) in [("cusp", cusp), ("out and back", out_and_back)] {
        let path = Path::from_cubics(&support::points(points), &PathOptions::default()).unwrap();
        let turn = path.distance_at_parameter(0.5).unwrap();
        assert!(speed(&path.with_speed_limits(0, CAR).unwrap(), turn) < 0.01, "{name}");
        check(&path, CAR, name);
    }
}

#[test]
fn tracks_in_any_units_keep_their_limits_and_are_near_the_quickest() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..60 {
        let metre = any_size(&mut random, 1e-3, 1e4);
        let far = in_cube(&mut random, if round % 5 == 0 { 1e4 } else { 0.0 });
        let track = tracks::winding(random.usize(3..20), round);
        let points: Vec<_> = track.iter().map(|cubic| (cubic[0] + far) * metre).collect();
        let options = PathOptions { closed: round % 2 == 0, ..PathOptions::default() };
        let path = match round % 3 {
            0 => {
                Path::from_polyline(&points, &PathOptions { corner_radius: 2.0 * metre, ..options })
            }
            _ => Path::from_waypoints(&points, &options),
        };
        check(&path.unwrap(), random_limits(&mut random, metre), &format!("round {round}"));
    }
}

#[test]
fn tangled_cubics_keep_their_limits_at_any_tolerance() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..200 {
        let metre = any_size(&mut random, 1e-2, 1e3);
        let flat = DVec3::new(1.0, [0.0, 1e-4, 1.0][round % 3], any_size(&mut random, 1e-3, 1.0));
        let mut points: Vec<_> =
            (0..7).map(|_| in_cube(&mut random, 50.0) * flat * metre).collect();
        if round % 4 == 0 {
            (points[1], points[4]) = (points[0], points[3]);
        }
        let tolerance = (round % 5 == 0).then(|| metre * between(&mut random, 1e-4, 0.1));
        let options =
            PathOptions { tolerance, orientation: Orientation::None, ..Default::default() };
        let path = Path::from_cubics(&points, &options).unwrap();
        check(&path, random_limits(&mut random, metre), &format!("round {round}"));
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn real_paths_keep_their_limits_and_are_near_the_quickest() {
    let (mut random, mut worst) = (fastrand::Rng::with_seed(5), 1.0_f64);
    for real in real::paths() {
        let path = real.path();
        worst = worst.max(check(&path, CAR, &real.name));
        for _ in 0..4 {
            let limits = random_limits(&mut random, path.length() / 500.0);
            worst = worst.max(check(&path, limits, &real.name));
        }
    }
    println!("at most {worst} of the least time");
}

#[test]
fn a_car_leaves_the_grid_gently_laps_under_the_ceiling_and_stops_in_its_box() {
    let points: Vec<_> = tracks::track64().iter().map(|cubic| cubic[0] * 3.0).collect();
    let options = PathOptions { closed: true, ..PathOptions::default() };
    let paced = Path::from_waypoints(&points, &options).unwrap().with_speed_limits(0, CAR).unwrap();
    let mut car = Follower { wrap: Wrap::Loop, ..Follower::new(&paced) };
    car.drive_accelerate(Acceleration { target_speed: 70.0, acceleration: 6.0, braking: 10.0 })
        .unwrap();
    car.set_ceiling(&paced, 0).unwrap();
    let (dt, mut stops) = (1.0 / 60.0, 0);
    for _ in 0..60_000 {
        let before = car.speed;
        if car.lap == 1 && car.distance > 1000.0 {
            car.stop_at(&paced, 20.0).unwrap();
        }
        car.advance_with(&paced, dt, |it| stops += i32::from(it.kind == EventKind::Stopped))
            .unwrap();
        assert!((-10.001..=6.001).contains(&((car.speed - before) / dt)), "{before} to {car:?}");
        let allowed = speed(&paced, car.distance);
        assert!(car.speed <= allowed + 1e-6);
        if car.lap == 1 && car.stop().is_none() {
            assert_close(car.speed, allowed, 1e-4);
        }
    }
    assert_eq!((stops, car.lap, car.distance, car.speed), (1, 2, 20.0, 0.0));
}

#[test]
fn channel_speed_is_what_a_follower_does_on_smooth_keys() {
    let keys = keys(&[(0.0, 0.0), (40.0, -10.0), (100.0, 3.0)]);
    let path =
        line(100.0).with_channel(0, &keys, Interpolation::Smooth, Placement::Distance).unwrap();
    assert_eq!(speed(&path, 2.5), 2.5);
    let mut cart = Follower::new(&path);
    cart.drive_channel(&path, 0).unwrap();
    while !cart.advance_with(&path, 0.1, |_| {}).unwrap().ended {
        assert_close(cart.speed, speed(&path, cart.distance), 1e-9);
    }
}

#[test]
fn extreme_limits_are_met_and_bad_ones_are_refused_by_name() {
    let path =
        Path::from_cubics(&controls(&tracks::winding(5, 1)), &PathOptions::default()).unwrap();
    for bits in 0..16 {
        let [top, lateral, acceleration, braking] =
            [1, 2, 4, 8].map(|bit| if bits & bit == 0 { 1e-9 } else { 1e9 });
        let limits = SpeedLimits { top, lateral, acceleration, braking };
        let paced = path.with_speed_limits(0, limits).unwrap();
        assert!(speed_keys(&paced).len() < 5000);
        for at in support::even(path.length(), 1000) {
            let (speed, bend) = (speed(&paced, at), path.curvature(at).unwrap().length());
            assert!(speed > 0.0 && speed * speed * bend <= lateral * (1.0 + 1e-6), "{limits:?}");
        }
    }
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let error = path.with_speed_limits(0, SpeedLimits { braking: bad, ..CAR }).unwrap_err();
        assert_eq!(error.argument.name, "limits.braking");
    }
}
