use crate::support::{assert_close, real};
use crate::*;

#[test]
fn a_huge_step_counts_its_laps_without_walking_them() {
    let path = marked(&line(100.0), &[0.0, 30.0]);
    for (wrap, laps) in [(Wrap::Loop, 10_000_000_000), (Wrap::PingPong, 5_000_000_000)] {
        let mut cart = moving(&path, wrap, 1.0);
        assert_eq!(cart.advance(&path, 1e12, &mut []), Ok(Step::default()));
        assert_eq!((cart.lap, cart.distance), (laps, 0.0));
    }
    let mut cart = moving(&path, Wrap::Loop, -3.0);
    assert_eq!(cart.advance(&path, 1e9 + 10.0, &mut []), Ok(Step::default()));
    assert_eq!(cart.lap, -30_000_001);
    assert_close(cart.distance, 70.0, 1e-5);
}

#[test]
fn a_slow_follower_moves_far_from_the_start() {
    let path = line(100_000.0);
    let mut cart = Follower { distance: 70_000.0, ..moving(&path, Wrap::Clamp, 0.01) };
    run(&path, &mut cart, frames(600, 1.0 / 60.0), 0);
    assert_close(cart.distance, 70_000.1, 2e-11);
}

#[test]
fn ten_hours_do_not_drift() {
    for (path, wrap) in [(line(1e9), Wrap::Clamp), (circuit(PathOptions::default()), Wrap::Loop)] {
        let mut cart = moving(&path, wrap, if wrap == Wrap::Loop { 83.3 } else { 27_001.1 });
        run(&path, &mut cart, frames(10 * 3600 * 60, 1.0 / 60.0), 0);
        assert_close(cart.lap as f64 * path.length() + cart.distance, cart.speed * 36_000.0, 1e-6);
    }
}

#[test]
fn a_clamped_follower_ends_exactly_on_the_last_point_with_one_event() {
    let points = support::points([[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [4.1, 4.3, 0.7]]);
    let path = Path::from_quadratics(&points, &PathOptions::default()).unwrap();
    let mut cart = moving(&path, Wrap::Clamp, 0.7);
    assert_eq!(kinds(&run(&path, &mut cart, frames(1000, 1.0 / 60.0), 4)), [EventKind::End]);
    assert_eq!(path.position(cart.distance), Ok(points[2]));
}

#[test]
fn a_clamped_end_hands_its_spare_time_to_the_next_path() {
    let (first, second) = (line(10.0), line(20.0));
    let mut cart = Follower { rate: 0.5, ..moving(&first, Wrap::Clamp, 4.0) };
    let step = cart.advance(&first, 8.0, &mut []).unwrap();
    assert_eq!((step.time_left, step.more), (3.0, false));
    assert_eq!(cart.advance(&first, 1.0, &mut []).unwrap().time_left, 1.0);
    cart.place(&second, 0.0).unwrap();
    let _ = cart.advance(&second, step.time_left, &mut []).unwrap();
    assert_eq!(cart.distance, 6.0);
    assert_eq!(cart.move_by(&second, -8.0, &mut []).unwrap().distance_left, -2.0);
}

#[test]
fn a_distance_past_an_end_is_clamped_wrapped_or_folded() {
    let path = line(10.0);
    for (wrap, distance, expected) in [
        (Wrap::Clamp, 13.0, (10.0, 0, 1)),
        (Wrap::Clamp, -3.0, (0.0, 0, 1)),
        (Wrap::Loop, 10.0, (10.0, 0, 1)),
        (Wrap::Loop, 33.0, (3.0, 3, 1)),
        (Wrap::Loop, -3.0, (7.0, -1, 1)),
        (Wrap::PingPong, 13.0, (7.0, 0, -1)),
        (Wrap::PingPong, 43.0, (3.0, 2, 1)),
        (Wrap::PingPong, -3.0, (3.0, -1, -1)),
    ] {
        let mut placed = moving(&path, wrap, 0.0);
        let mut written = Follower { distance, ..placed };
        placed.place(&path, distance).unwrap();
        let _ = written.advance(&path, 1.0, &mut []).unwrap();
        for cart in [placed, written] {
            assert_eq!((cart.distance, cart.lap, cart.direction), expected);
        }
    }
}

#[test]
#[ignore = "needs ARCWAY_SHARED"]
fn placing_wraps_and_clamps_as_godot_does() {
    let folder = real::shared_folder();
    let mut checked = 0;
    for curve in real::json(folder.join("peer-values.json"))["curves"].as_array().unwrap() {
        for case in curve["cases"].as_array().unwrap() {
            let (wrap, unit) = match case["op"].as_str().unwrap().split_once('_') {
                Some(("wrap", unit)) => (Wrap::Loop, unit),
                Some(("clamp", unit)) => (Wrap::Clamp, unit),
                _ => continue,
            };
            let controls = support::oracle::controls(&real::beziers(&curve["segments"]));
            let path = Path::from_cubics(&controls, &PathOptions::default()).unwrap();
            let scale = if unit == "fraction" { path.length() } else { 1.0 };
            let mut cart = moving(&path, wrap, 0.0);
            cart.place(&path, case["input"].as_f64().unwrap() * scale).unwrap();
            assert_close(cart.distance, case["reference"].as_f64().unwrap() * scale, 1e-6);
            checked += 1;
        }
    }
    assert_eq!(checked, 8);
}

#[test]
fn a_step_that_lands_exactly_on_an_end_says_so() {
    let path = marked(&line(10.0), &[10.0, 10.0]);
    for (distance, speed) in [(0.0, 5.0), (10.0, -5.0)] {
        let mut cart = Follower { distance, ..moving(&path, Wrap::Clamp, speed) };
        assert!(!cart.advance_with(&path, 1.0, drop).unwrap().ended);
        let expected = Outcome { ended: true, ..Outcome::default() };
        assert_eq!(cart.clone().move_with(&path, speed, drop), Ok(expected));
        assert_eq!(cart.advance_with(&path, 1.0, drop), Ok(expected));
        assert!(cart.advance_with(&path, 1.0, drop).unwrap().ended);
        cart.speed = -speed;
        assert!(!cart.advance_with(&path, 0.1, drop).unwrap().ended);
    }
    // The host hears of the end only with the last of its events.
    let (mut cart, mut buffer) = (moving(&path, Wrap::Clamp, 5.0), [Event::default()]);
    let ended = [2.0, 0.0, 0.0].map(|dt| cart.advance(&path, dt, &mut buffer).unwrap().ended);
    assert_eq!(ended, [false, false, true]);
    assert!(!moving(&path, Wrap::Loop, 5.0).advance_with(&path, 2.0, drop).unwrap().ended);
}
