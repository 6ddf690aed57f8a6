//! Followers that play a timeline. `model.rs` has their events over many laps.

use crate::support::{assert_close, between};
use crate::*;
use EventKind::{End, Lap, Marker, Stopped};

/// With these distances and times as its timeline.
pub fn timed(path: &Path, keys: &[(f64, f64)]) -> Path {
    let keys: Vec<_> = keys.iter().map(|&(at, value)| Key { at, value }).collect();
    path.with_timing(&keys, Placement::Distance).unwrap()
}

/// It waits at its start, on the way and at its end, with a marker on each.
fn shot(length: f64) -> Path {
    let keys = [(0.0, 1.0), (0.2, 2.0), (0.2, 3.0), (0.9, 5.0), (1.0, 7.0), (1.0, 8.0)];
    let path = marked(&line(length), &[0.0, 0.2, 0.5, 1.0].map(|share| share * length));
    timed(&path, &keys.map(|(share, time)| (share * length, time)))
}

fn playing(path: &Path, wrap: Wrap, time: f64) -> Follower {
    let mut follower = moving(path, wrap, 0.0);
    follower.drive_timeline(path, time).unwrap();
    follower
}

#[test]
fn every_frame_is_where_the_queries_say_at_any_rate_either_way() {
    let mut random = fastrand::Rng::with_seed(20);
    for length in [1e-3, 1.0, 100.0, 1e6] {
        for (direction, rate) in [(1, 1.0), (-1, 1.0), (1, 0.37), (-1, 2.5)] {
            let path = shot(length);
            let mut time = if direction > 0 { 0.0 } else { 8.0 };
            let mut camera = Follower { direction, rate, ..playing(&path, Wrap::Clamp, time) };
            for dt in cut_up(&mut random, 8.0 / rate, 500) {
                run(&path, &mut camera, [dt], 1);
                time += f64::from(direction) * rate * dt;
                assert_close(camera.time().unwrap(), time, 1e-9);
                assert_close(camera.distance, path.distance_at_time(time).unwrap(), 1e-9 * length);
                assert_close(camera.speed, path.speed_at_time(time).unwrap(), 1e-9 * length);
            }
        }
    }
}

#[test]
fn a_slow_arrival_is_reported_on_time_and_the_end_after_the_last_wait() {
    for length in [1e-3, 100.0, 1e7] {
        let path = shot(length);
        let middle = path.time_at_distance(0.5 * length).unwrap();
        let just_short = [2.0 - 1e-6, 5.0, 1.0 - 1e-6, 2e-6];
        for steps in [vec![8.0], frames(480, 1.0 / 60.0).collect(), just_short.into()] {
            let events = run(&path, &mut playing(&path, Wrap::Clamp, 0.0), steps, 1);
            assert_eq!(kinds(&events), [Marker, Marker, Marker, Marker, End]);
            for (event, time) in events.iter().zip([0.0, 2.0, middle, 7.0, 8.0]) {
                assert_close(event.time, time, 1e-9);
            }
        }
        let mut camera = playing(&path, Wrap::Clamp, 0.0);
        assert!(!camera.advance_with(&path, 7.5, drop).unwrap().ended);
        let last = camera.advance_with(&path, 2.0, drop).unwrap();
        assert_eq!((last.ended, last.time_left, camera.distance), (true, 1.5, length));
        assert_eq!(run(&path, &mut camera, [1.0], 1), []);
    }
}

#[test]
fn a_timeline_on_part_of_a_path_has_its_own_ends() {
    let path = marked(&line(100.0), &[5.0, 20.0, 60.0, 90.0]);
    let path = timed(&path, &[(20.0, 0.0), (60.0, 2.0)]);
    let events = run(&path, &mut playing(&path, Wrap::Loop, 0.0), [4.5], 1);
    assert_eq!(kinds(&events), [Marker, Marker, Lap, Marker, Marker, Lap, Marker]);
    assert_eq!(marker_ids(&events), [1, 2, 1, 2, 1]);

    let mut cart = playing(&path, Wrap::Clamp, 0.0);
    assert_eq!(times(&run(&path, &mut cart, [3.0, 1.0], 1), End), [2.0]);
    cart.rebind(&path, Rebind::KeepKnot(&path)).unwrap();
    assert_eq!(run(&path, &mut cart, [1.0], 1), []);
    let mut pushed = cart;
    assert!(!pushed.move_with(&path, 1.0, drop).unwrap().ended);
    cart.drive_constant(10.0).unwrap();
    assert_eq!(kinds(&run(&path, &mut cart, [1.0, 9.0], 1)), [Marker, End]);
}

#[test]
fn seeking_placing_and_moving_set_the_clock() {
    let path = shot(100.0);
    let mut camera = playing(&path, Wrap::Clamp, 2.5);
    assert_eq!((camera.distance, camera.time()), (20.0, Some(2.5)));
    assert_eq!(marker_ids(&run(&path, &mut camera, [0.1], 1)), [1]);
    camera.drive_timeline(&path, 2.2).unwrap();
    assert_eq!(run(&path, &mut camera, [0.1], 1), []);

    let _ = camera.move_with(&path, 70.0, drop).unwrap();
    assert_eq!(camera.time(), Some(5.0));
    for (direction, time) in [(1, 2.0), (-1, 3.0)] {
        let mut placed = Follower { direction, ..camera };
        placed.place(&path, 20.0).unwrap();
        assert_eq!(placed.time(), Some(time));
    }
    let (looped, folded) = (playing(&path, Wrap::Loop, 21.0), playing(&path, Wrap::PingPong, 11.0));
    assert_eq!((looped.lap, looped.time(), looped.distance), (2, Some(5.0), 90.0));
    assert_eq!((folded.direction, folded.time(), folded.distance), (-1, Some(5.0), 90.0));
}

#[test]
fn it_keeps_time_while_its_path_or_its_keys_are_edited() {
    let mut random = fastrand::Rng::with_seed(21);
    for policy in 0..4 {
        let (mut path, mut events) = (shot(100.0), Vec::new());
        let mut camera = playing(&path, Wrap::Clamp, 0.0);
        for frame in 1..=540 {
            let old = std::mem::replace(&mut path, shot(between(&mut random, 90.0, 110.0)));
            let policies = [
                Rebind::KeepDistance { cut: 0.0 },
                Rebind::KeepFraction(&old),
                Rebind::KeepKnot(&old),
                Rebind::Project(&old),
            ];
            camera.rebind(&path, policies[policy]).unwrap();
            events.extend(run(&path, &mut camera, [1.0 / 60.0], 1));
            let expected = path.distance_at_time(f64::from(frame) / 60.0).unwrap();
            assert_close(camera.distance, expected, 1e-9);
        }
        assert_eq!((marker_ids(&events), times(&events, End).len()), (vec![0, 1, 2, 3], 1));
    }

    let path = shot(100.0);
    let mut camera = playing(&path, Wrap::Clamp, 0.0);
    run(&path, &mut camera, [1.5], 0);
    let quicker = timed(&path, &[(0.0, 0.0), (60.0, 1.5), (100.0, 3.0)]);
    assert_eq!(marker_ids(&run(&quicker, &mut camera, [0.0], 4)), [1, 2]);
    assert_eq!(camera.distance, 60.0);
    assert_eq!(marker_ids(&run(&path, &mut camera, [9.0], 4)), [3]);
}

#[test]
fn a_cut_from_the_front_keeps_its_place() {
    let path = shot(100.0);
    let (mut camera, rest) = (playing(&path, Wrap::Clamp, 5.0), path.slice(20.0, 100.0).unwrap());
    camera.rebind(&rest, Rebind::KeepDistance { cut: 20.0 }).unwrap();
    assert_eq!((camera.distance, camera.time()), (70.0, Some(3.0)));
}

#[test]
fn a_stop_pauses_the_clock() {
    let path = shot(100.0);
    let mut camera = playing(&path, Wrap::Clamp, 0.0);
    camera.stop_at(&path, 40.0).unwrap();
    let when = path.time_at_distance(40.0).unwrap();
    assert_close(times(&run(&path, &mut camera, [20.0], 1), Stopped)[0], when, 1e-9);
    assert_eq!((camera.distance, camera.speed), (40.0, 0.0));
    camera.clear_stop().unwrap();
    assert_close(times(&run(&path, &mut camera, [20.0], 1), End)[0], 8.0 - when, 1e-9);
}

#[test]
fn a_save_in_a_wait_goes_on_with_the_same_bits() {
    let path = shot(100.0);
    let mut camera = playing(&path, Wrap::PingPong, 0.0);
    run(&path, &mut camera, frames(150, 1.0 / 60.0), 1);
    let mut loaded = Follower::from_bytes(camera.as_bytes()).unwrap();
    let rest = |follower: &mut Follower| run(&path, follower, frames(999, 0.03), 1);
    assert_eq!(rest(&mut loaded), rest(&mut camera));
    assert_eq!(loaded.as_bytes(), camera.as_bytes());
}

#[test]
fn a_year_in_one_step_counts_its_laps_and_an_hour_of_frames_keeps_time() {
    let path = shot(100.0);
    for (wrap, laps) in [(Wrap::Loop, 4_000_000), (Wrap::PingPong, 2_000_000)] {
        let mut camera = playing(&path, wrap, 0.0);
        assert!(!camera.advance(&path, 32e6 + 5.0, &mut []).unwrap().more);
        assert_eq!((camera.lap, camera.distance), (laps, 90.0));
    }
    let long = timed(&line(1e4), &[(0.0, 0.0), (1e4, 3600.0)]);
    let events = run(&long, &mut playing(&long, Wrap::Clamp, 0.0), frames(216_000, 1.0 / 60.0), 1);
    assert_eq!(kinds(&events), [End]);
}

#[test]
fn it_needs_a_timeline_and_refuses_a_ceiling() {
    let path = with_speeds(&shot(100.0), &[(0.0, 1.0)], Interpolation::Linear);
    let mut camera = Follower::new(&path);
    camera.set_ceiling(&path, 0).unwrap();
    let before = camera;
    assert!(camera.drive_timeline(&line(100.0), 0.0).is_err());
    assert!(camera.drive_timeline(&path, f64::NAN).is_err() && camera == before);
    camera.drive_timeline(&path, 0.0).unwrap();
    assert!(camera.ceiling().is_none() && camera.set_ceiling(&path, 0).is_err());
    let error = camera.advance(&line(100.0), 0.1, &mut []).unwrap_err();
    assert_eq!(error.to_string(), "path lacks the timeline that drives the follower");
}

#[test]
fn a_runner_keeps_to_a_timeline() {
    let path = shot(100.0);
    let mut hero = Runner::new(&path, &RunnerOptions::default()).unwrap();
    hero.follower.drive_timeline(&path, 0.0).unwrap();
    for _ in 0..300 {
        let _ = hero.advance(&path, 1.0 / 60.0, None, &mut []).unwrap();
    }
    assert_close(hero.follower.distance, 90.0, 1e-6);
}

#[test]
fn extreme_times_and_any_calls_between_steps_leave_it_sound() {
    let mut random = fastrand::Rng::with_seed(23);
    let mut pick = |choices: &[f64]| choices[random.usize(..choices.len())];
    for _ in 0..3000 {
        let length = pick(&[1e-10, 1.0, 1e9]);
        let paths = [length, 0.7 * length].map(|length| {
            let (mut share, mut time) = (pick(&[0.0, 0.25]), pick(&[0.0, 1e-310, 1.0]));
            let keys = [(); 4].map(|()| {
                let key = (share * length, time);
                share = (share + pick(&[0.0, 1e-16, 0.25, 0.5])).min(1.0);
                time += pick(&[2e-9, 1.0, 1e8]).max(1e-15 * time);
                key
            });
            timed(&marked(&line(length), &[0.0, 0.25 * length, length]), &keys)
        });
        let (mut on, mut cart) = (0, playing(&paths[0], Wrap::Clamp, 0.0));
        for _ in 0..12 {
            let (path, place) = (&paths[on], pick(&[0.0, 0.25, 0.6, 1.0]) * paths[on].length());
            match pick(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]) {
                0.0 => cart.wrap = WRAPS[pick(&[0.0, 1.0, 2.0]) as usize],
                1.0 => {
                    (cart.direction, cart.rate) = (-cart.direction, pick(&[1e-310, 1.0, MAX_RATE]))
                }
                2.0 => cart.stop_at(path, place).unwrap(),
                3.0 => cart.clear_stop().unwrap(),
                4.0 => cart.distance = place,
                5.0 => _ = cart.move_by(path, place * pick(&[-1.0, 1.0]), &mut []).unwrap(),
                6.0 => cart.drive_timeline(path, pick(&[-MAX_STEP, 0.5, MAX_STEP])).unwrap(),
                7.0 => {
                    let laps = if cart.wrap == Wrap::Clamp { 1.0 } else { pick(&[1.0, -3.0]) };
                    let duration = pick(&[1e-9, 1.0, MAX_STEP]);
                    cart.go_to(path, laps * place, duration, Easing::Smootherstep).unwrap();
                }
                _ => {
                    on = 1 - on;
                    let cut = Rebind::KeepDistance { cut: place };
                    let policy = [cut, Rebind::KeepKnot(path)][pick(&[0.0, 1.0]) as usize];
                    cart.rebind(&paths[on], policy).unwrap();
                }
            }
            let (dt, room) = (pick(&[0.0, 1e-310, 0.4, MAX_STEP]), pick(&[0.0, 3.0]) as usize);
            let mut events = [Event::default(); 3];
            let step = cart.advance(&paths[on], dt, &mut events[..room]).unwrap();
            assert!(
                room > 0 || !step.more,
                "{cart:?} is stuck on {:?}",
                paths[on].timing_keys().collect::<Vec<_>>()
            );
            assert!((0.0..=paths[on].length()).contains(&cart.distance));
            assert!(
                events.iter().all(|event| (0.0..=dt * (1.0 + 1e-9)).contains(&event.time)),
                "{events:?}"
            );
            assert_eq!(Follower::from_bytes(cart.as_bytes()), Ok(cart));
        }
    }
}

#[test]
fn playing_and_asking_allocate_nothing() {
    let path = shot(100.0);
    let mut pair = [playing(&path, Wrap::Loop, 0.0); 2];
    pair[1].go_to(&path, 950.0, 30.0, Easing::Smootherstep).unwrap();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..2000 {
            pair.iter_mut().for_each(|one| _ = one.advance_with(&path, 0.02, drop).unwrap());
            path.distance_at_time(path.time_at_distance(pair[1].distance).unwrap()).unwrap();
        }
    });
    assert_eq!((allocations.count_total, pair[1].distance), (0, 50.0));
}
