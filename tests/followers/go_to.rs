//! Going to a distance in a given time.

use crate::drives::EASINGS;
use crate::support::{assert_close, between};
use crate::*;
use EventKind::{End, Marker, Stopped};

#[test]
fn each_easing_arrives_on_time_from_anywhere_and_reports_what_it_passes() {
    let mut random = fastrand::Rng::with_seed(22);
    for round in 0..1200 {
        let ((easing, curve), length) = (EASINGS[round % 12], [1e-2, 50.0, 1e5][random.usize(..3)]);
        let [from, to] = [(); 2].map(|()| length * between(&mut random, 0.01, 0.99));
        let (duration, phase) = (between(&mut random, 0.1, 30.0), between(&mut random, 0.1, 0.9));
        let path = marked(&line(length), &[from + (to - from) * curve(phase), to]);
        let direction = [1, -1][random.usize(..2)];
        let mut lift = Follower { distance: from, direction, ..Follower::new(&path) };
        lift.go_to(&path, to, duration, easing).unwrap();
        let (mut time, mut events) = (0.0, Vec::new());
        for dt in cut_up(&mut random, duration, 200) {
            let passed = run(&path, &mut lift, [dt], 1);
            events.extend(passed.iter().map(|it| Event { time: time + it.time, ..*it }));
            time += dt;
            let t = time / duration;
            assert_close(lift.distance, from + (to - from) * curve(t), 1e-9 * length);
            let slope =
                if t < 1.0 - 1e-9 { (curve(t + 1e-7) - curve(t - 1e-7)) / 2e-7 } else { 0.0 };
            let velocity = lift.speed * f64::from(direction);
            assert_close(velocity * duration, (to - from) * slope, 1e-5 * length);
        }
        assert_eq!((kinds(&events), lift.distance), (vec![Marker, Marker, Stopped], to));
        for (event, time) in events.iter().zip([phase * duration, duration, duration]) {
            assert_close(event.time, time, 1e-7);
        }
        assert_eq!((run(&path, &mut lift, [1.0], 1), lift.distance), (vec![], to));
    }
}

#[test]
fn a_creeping_arrival_at_an_end_is_not_early() {
    let path = line(1e6);
    let mut lift = Follower { distance: 1e6 - 1.0, ..Follower::new(&path) };
    lift.go_to(&path, 1e6, 10.0, Easing::Smootherstep).unwrap();
    assert_eq!(run(&path, &mut lift, [10.0 - 1e-3, 1e-3 - 1e-6], 1), []);
    assert!(lift.speed < 1e-3);
    assert_eq!(kinds(&run(&path, &mut lift, [1.0], 1)), [End, Stopped]);
}

#[test]
fn with_nowhere_to_go_it_waits_out_the_time() {
    let path = line(10.0);
    for (wrap, distance) in WRAPS.into_iter().flat_map(|it| [(it, 0.0), (it, 4.0), (it, 10.0)]) {
        let mut lift = Follower { distance, ..moving(&path, wrap, 3.0) };
        lift.go_to(&path, distance, 2.0, Easing::SineOut).unwrap();
        let events = run(&path, &mut lift, [1.0, 5.0], 1);
        assert_eq!((kinds(&events), events[0].time, lift.distance), (vec![Stopped], 2.0, distance));
    }
}

#[test]
fn an_edit_moves_its_destination_and_it_is_still_on_time() {
    for (wrap, to, expected) in
        [(Wrap::Clamp, 80.0, 160.0), (Wrap::Loop, 230.0, 60.0), (Wrap::PingPong, 130.0, 140.0)]
    {
        let (old, new) = (line(100.0), line(200.0));
        let mut lift = moving(&old, wrap, 0.0);
        lift.go_to(&old, to, 4.0, Easing::Smootherstep).unwrap();
        run(&old, &mut lift, [1.0], 0);
        lift.rebind(&new, Rebind::KeepKnot(&old)).unwrap();
        let mut lift = Follower::from_bytes(lift.as_bytes()).unwrap();
        assert_close(times(&run(&new, &mut lift, [9.0], 1), Stopped)[0], 3.0, 1e-9);
        assert_close(lift.distance, expected, 1e-9);
    }
}

#[test]
fn a_second_trip_sets_off_and_bad_ones_change_nothing() {
    let path = line(10.0);
    let mut lift = Follower::new(&path);
    for to in [10.0, 3.0] {
        lift.go_to(&path, to, 1.0, Easing::Linear).unwrap();
        assert_eq!(times(&run(&path, &mut lift, [2.0], 1), Stopped), [1.0]);
        let trip = GoTo { destination: to, duration: 1.0, easing: Easing::Linear };
        assert_eq!((lift.drive_settings(), lift.time()), (DriveSettings::GoTo(trip), Some(1.0)));
    }
    let before = lift;
    for (to, duration, name) in [(11.0, 1.0, "distance"), (5.0, 0.0, "duration")] {
        assert_eq!(
            lift.go_to(&path, to, duration, Easing::Linear).unwrap_err().argument.name,
            name
        );
    }
    assert_eq!(lift, before);
}
