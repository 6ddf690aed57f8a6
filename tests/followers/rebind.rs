use crate::support::{assert_close, between};
use crate::*;

#[test]
fn an_edited_path_needs_a_policy() {
    let (old, new) = (line(100.0), line_between(-100.0, 100.0));
    let mut cart = moving(&old, Wrap::Clamp, 10.0);
    run(&old, &mut cart, [4.0], 0);
    assert_eq!(cart.advance(&new, 1.0, &mut []).unwrap_err().cause, Cause::WrongPath);
    for (policy, distance) in [
        (Rebind::KeepDistance { cut: 0.0 }, 40.0),
        (Rebind::KeepDistance { cut: -100.0 }, 140.0),
        (Rebind::KeepDistance { cut: 50.0 }, 0.0),
        (Rebind::KeepFraction(&old), 80.0),
        (Rebind::Project(&old), 140.0),
    ] {
        let mut cart = cart;
        cart.rebind(&new, policy).unwrap();
        assert_close(cart.distance, distance, 1e-9);
        assert_eq!(run(&new, &mut cart, [1.0], 4), []);
        assert_close(cart.distance, distance + 10.0, 1e-9);
    }
    assert_eq!(cart.rebind(&new, Rebind::Project(&new)).unwrap_err().argument.name, "old_path");
}

#[test]
fn rebinding_on_a_marker_neither_repeats_nor_loses_it() {
    let mut random = fastrand::Rng::with_seed(7);
    let whole = circuit(PathOptions::default()).slice(0.0, 100.0).unwrap();
    let reshaped = line(77.7);
    for _ in 0..500 {
        let (at, cut) = (between(&mut random, 30.0, 60.0), between(&mut random, 0.0, 25.0));
        let old = marked(&whole, &[at, at, at]);
        let (sliced, scaled) = (old.slice(cut, 90.0).unwrap(), marked(&reshaped, &[at * 0.777; 3]));
        for (new, policy) in [
            (&sliced, Rebind::KeepDistance { cut }),
            (&sliced, Rebind::Project(&old)),
            (&scaled, Rebind::KeepFraction(&old)),
        ] {
            let (mut cart, mut buffer) = (moving(&old, Wrap::Clamp, 1.0), [Event::default(); 3]);
            let step = cart.advance(&old, at, &mut buffer[..random.usize(1..=3)]).unwrap();
            cart.rebind(new, policy).unwrap();
            let after = marker_ids(&run(new, &mut cart, [1.0], 4));
            assert_eq!([marker_ids(&buffer[..step.event_count]), after].concat(), [0, 1, 2]);
        }
    }
}

#[test]
fn a_follower_waiting_at_the_end_goes_on_into_a_joined_tile() {
    let (first, second) =
        (marked(&line(10.0), &[10.0]), marked(&line_between(10.0, 20.0), &[5.0, 0.0]));
    let mut cart = moving(&first, Wrap::Clamp, 1.0);
    assert_eq!(kinds(&run(&first, &mut cart, [12.0], 4)), [EventKind::Marker, EventKind::End]);
    let joined = Path::join(&[&first, &second], JoinOptions::default()).unwrap();
    cart.rebind(&joined, Rebind::KeepDistance { cut: 0.0 }).unwrap();
    let events = run(&joined, &mut cart, [12.0], 4);
    assert_eq!((marker_ids(&events), times(&events, EventKind::End)), (vec![1, 0], vec![10.0]));
}

#[test]
fn an_end_is_not_reported_again_after_an_edit_elsewhere() {
    let (old, new) = (line(10.3), line_between(-7.1, 10.3));
    let cut = old.length() - new.length();
    for policy in [Rebind::KeepDistance { cut }, Rebind::KeepFraction(&old), Rebind::Project(&old)]
    {
        let mut cart = moving(&old, Wrap::Clamp, 1.0);
        run(&old, &mut cart, [12.0], 4);
        cart.rebind(&new, policy).unwrap();
        assert_eq!(run(&new, &mut cart, [1.0], 4), []);
    }
}

#[test]
fn projecting_across_the_seam_keeps_the_ranking_of_a_race() {
    let square = |start: f64| {
        let corners = [
            [start, 0.0, 0.0],
            [10.0, 0.0, 0.0],
            [10.0, 0.0, 10.0],
            [-10.0, 0.0, 10.0],
            [-10.0, 0.0, 0.0],
        ];
        Path::from_polyline(
            &support::points(corners),
            &PathOptions { closed: true, ..PathOptions::default() },
        )
        .unwrap()
    };
    let (old, new) = (square(0.0), square(1.0));
    for (gone, lap, distance) in [(60.0, 0, 59.0), (60.5, 0, 59.5), (62.0, 1, 1.0)] {
        let mut car = moving(&old, Wrap::Loop, 1.0);
        run(&old, &mut car, [gone], 0);
        car.rebind(&new, Rebind::Project(&old)).unwrap();
        assert_eq!(car.lap, lap);
        assert_close(car.distance, distance, 1e-9);
    }
}

#[test]
fn a_stop_moves_with_the_follower() {
    let (old, new) = (line(100.0), line_between(-100.0, 100.0));
    let mut cart = Follower::new(&old);
    cart.drive_accelerate(Acceleration { target_speed: 9.0, acceleration: 2.0, braking: 2.0 })
        .unwrap();
    cart.stop_at(&old, 70.0).unwrap();
    run(&old, &mut cart, [3.0], 0);
    cart.rebind(&new, Rebind::Project(&old)).unwrap();
    assert_eq!(kinds(&run(&new, &mut cart, [30.0], 4)), [EventKind::Stopped]);
    assert_close(cart.distance, 170.0, 1e-9);
}
