use crate::support::assert_close;
use crate::*;
use EventKind::{End, Lap, Turn};

#[test]
fn one_long_step_reports_every_lap_through_any_buffer() {
    let path = marked(&line(10.0), &[0.0, 5.0]);
    for capacity in [1, 16] {
        let mut cart = moving(&path, Wrap::Loop, 1.0);
        let events = run(&path, &mut cart, [26.0], capacity);
        assert_eq!(times(&events, EventKind::Marker), [0.0, 5.0, 10.0, 15.0, 20.0, 25.0]);
        assert_eq!(times(&events, Lap), [10.0, 20.0]);
        assert_eq!((cart.lap, cart.distance), (2, 6.0));
    }
}

#[test]
fn a_marker_at_a_ping_pong_end_fires_once_a_turn() {
    let path = marked(&line(10.0), &[10.0]);
    let events = run(&path, &mut moving(&path, Wrap::PingPong, 1.0), frames(30, 1.0), 4);
    assert_eq!(times(&events, EventKind::Marker), [10.0, 30.0]);
    assert_eq!(times(&events, Turn), [10.0, 20.0, 30.0]);
}

#[test]
fn stopping_on_a_marker_and_going_on_either_way_is_one_event() {
    let path = marked(&line(10.0), &[5.0]);
    for onwards in [1.0, -1.0] {
        let (mut cart, mut events) = (Follower::new(&path), Vec::new());
        for (speed, steps) in [(1.0, 5), (0.0, 3), (onwards, 2)] {
            cart.speed = speed;
            events.extend(run(&path, &mut cart, frames(steps, 1.0), 4));
        }
        assert_eq!(kinds(&events), [EventKind::Marker]);
    }
}

#[test]
fn a_marker_where_it_was_placed_waits_for_the_first_move() {
    let path = marked(&line(10.0), &[2.0, 5.0]);
    let mut cart = Follower::new(&path);
    cart.place(&path, 5.0).unwrap();
    assert_eq!(run(&path, &mut cart, [1.0], 4), []);
    cart.speed = 1.0;
    assert_eq!(run(&path, &mut cart, [0.0], 4), []);
    assert_eq!(marker_ids(&run(&path, &mut cart, frames(2, 1.0), 4)), [1]);
    cart.distance = 2.0;
    assert_eq!(marker_ids(&run(&path, &mut cart, [3.0], 4)), [0, 1]);
    cart.place(&path, 5.0).unwrap();
    assert_eq!(marker_ids(&run(&path, &mut cart, [1.0], 4)), [1]);
}

#[test]
fn rounding_does_not_hold_an_event_back() {
    let path = marked(&line(2.0), &[1.0]);
    for (short_by, lands) in [(0.9e-9, true), (1.1e-9, false)] {
        let mut cart = moving(&path, Wrap::Clamp, 1.0);
        assert_eq!(run(&path, &mut cart, [0.5, 0.5 - short_by], 4).len(), usize::from(lands));
        assert_eq!(cart.distance == 1.0, lands);
        cart.place(&path, 1.5).unwrap();
        assert_eq!(kinds(&run(&path, &mut cart, [0.25, 0.25 - short_by], 4)) == [End], lands);
    }
}

#[test]
fn a_buffer_that_is_exactly_full_asks_for_no_more() {
    let path = marked(&line(10.0), &[1.0, 2.0, 3.0]);
    let (mut cart, mut events) = (moving(&path, Wrap::Clamp, 1.0), [Event::default(); 2]);
    assert!(!cart.clone().advance(&path, 2.5, &mut events).unwrap().more);
    let step = cart.advance(&path, 4.0, &mut events).unwrap();
    assert_eq!((step.event_count, step.more, step.time_left), (2, true, 1.0));
}

#[test]
fn an_owed_event_outlives_a_host_that_halts_the_follower() {
    let path = marked(&line(10.0), &[1.0, 1.0]);
    let mut cart = moving(&path, Wrap::Clamp, 1.0);
    assert!(cart.advance(&path, 4.0, &mut [Event::default()]).unwrap().more);
    (cart.speed, cart.rate) = (0.0, 0.0);
    assert_eq!(marker_ids(&run(&path, &mut cart, [0.0, 1.0], 1)), [1]);
}

#[test]
fn markers_attached_under_a_follower_are_seen() {
    let path = marked(&line(10.0), &[0.5, 0.6, 0.7, 9.0]);
    let mut cart = moving(&path, Wrap::Clamp, 1.0);
    run(&path, &mut cart, frames(3, 1.0), 8);
    assert_eq!(marker_ids(&run(&marked(&path, &[3.5]), &mut cart, [1.0], 8)), [0]);
}

#[test]
fn every_drive_gives_the_same_events_however_time_is_cut() {
    let (path, followers) = every_drive();
    let mut random = fastrand::Rng::with_seed(5);
    for wrap in [Wrap::Clamp, Wrap::Loop, Wrap::PingPong] {
        for start in followers.map(|follower| Follower { wrap, ..follower }) {
            // A coaster is integrated, and the others are closed forms. At a clamped end, what a
            // cart does next depends on when the host steps again.
            let is_coaster = start.drive == Drive::Coaster;
            let (tolerance, mut whole) = (if is_coaster { 2e-3 } else { 1e-6 }, start);
            let expected = run(&path, &mut whole, [40.0], 1000);
            assert!(expected.len() >= 2);
            for _ in 0..20 {
                let mut cut = start;
                let events =
                    run(&path, &mut cut, cut_up(&mut random, 40.0, 400), random.usize(1..4));
                if wrap == Wrap::Clamp && is_coaster {
                    assert_same_events(&events[..expected.len()], &expected, tolerance);
                } else {
                    assert_same_events(&events, &expected, tolerance);
                    assert_close(cut.distance, whole.distance, 20.0 * tolerance);
                }
            }
        }
    }
}

#[test]
fn listening_to_events_changes_no_bit_of_the_motion() {
    let (path, followers) = every_drive();
    for mut deaf in followers {
        let mut listening = deaf;
        run(&path, &mut deaf, frames(3000, 1.0 / 60.0), 0);
        run(&path, &mut listening, frames(3000, 1.0 / 60.0), 16);
        assert_eq!(deaf.as_bytes(), listening.as_bytes());
    }
}

#[test]
fn a_closure_hears_what_a_large_buffer_would_and_needs_no_loop() {
    let (path, followers) = every_drive();
    for mut cart in followers {
        let (mut buffered, mut heard) = (cart, Vec::new());
        cart.advance_with(&path, 40.0, |event| heard.push(event)).unwrap();
        assert_eq!((run(&path, &mut buffered, [40.0], 1000), buffered), (heard, cart));
    }
    let (path, mut laps) = (line(1.0), 0);
    let seconds = 1.5 * f64::from(MAX_LEGS);
    moving(&path, Wrap::Loop, 1.0).advance_with(&path, seconds, |_| laps += 1).unwrap();
    assert_eq!(f64::from(laps), seconds);
}
