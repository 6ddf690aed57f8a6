//! Distance at a time, time at a distance, and what new paths do with a timeline.

use crate::support::{self, assert_close, between};
use crate::*;

fn timed(path: &Path, pairs: &[(f64, f64)]) -> Path {
    path.with_timing(&keys(pairs), Placement::Distance).unwrap()
}

fn road() -> Path {
    let points = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [100.0, 9.0, 110.0], [104.0, 9.0, 114.0]];
    Path::from_waypoints(&support::points(points), &PathOptions::default()).unwrap()
}

/// Knots 0 to 3 at 0, 1, 5 and 7 seconds, with a wait at knot 1.
fn shot() -> Path {
    let times = keys(&[(0.0, 0.0), (1.0, 1.0), (1.0, 2.0), (2.0, 5.0), (3.0, 7.0)]);
    road().with_timing(&times, Placement::Knot).unwrap()
}

/// The speed and acceleration on one side of a time, from distances alone. The differences are
/// exact for a quintic.
fn rates(path: &Path, time: f64, step: f64) -> [f64; 2] {
    const FIRST: [f64; 6] = [-137.0, 300.0, -300.0, 200.0, -75.0, 12.0];
    const SECOND: [f64; 6] = [45.0, -154.0, 214.0, -156.0, 61.0, -10.0];
    let at = |count: usize| path.distance_at_time(time + count as f64 * step).unwrap();
    let sum = |weights: [f64; 6]| (0..6).map(|i| weights[i] * (at(i) - at(0))).sum::<f64>();
    [sum(FIRST) / (60.0 * step), sum(SECOND) / (12.0 * step * step)]
}

#[track_caller]
fn assert_smooth_and_on_time(path: &Path) {
    let keys: Vec<_> = path.timing_keys().collect();
    assert!(keys.len() >= 2);
    for (index, key) in keys.iter().enumerate() {
        assert_eq!(path.distance_at_time(key.value).unwrap(), key.at);
        let room = |other: Option<&Key>| other.map_or(1.0, |it| (it.value - key.value).abs());
        let sides = [-room(keys.get(index.wrapping_sub(1))), room(keys.get(index + 1))];
        let [before, after] = sides.map(|side| rates(path, key.value, side / 5.0));
        let (noise, brief) = (1e-9 * path.length(), sides[1].min(-sides[0]));
        assert_close(before[0], after[0], noise / brief);
        assert_close(before[1], after[1], 20.0 * noise / (brief * brief));
        assert_close(path.speed_at_time(key.value).unwrap(), after[0], noise / brief);
    }
    for pair in keys.windows(2) {
        let (mut last, span) = (pair[0].at, pair[1].value - pair[0].value);
        for time in support::even(span, 200).map(|time| (pair[0].value + time).min(pair[1].value)) {
            let distance = path.distance_at_time(time).unwrap();
            assert!((last..=pair[1].at).contains(&distance), "backwards at {time}");
            let back = path.time_at_distance(distance).unwrap();
            assert_close(path.distance_at_time(back).unwrap(), distance, 1e-10 * path.length());
            last = distance;
        }
    }
}

#[test]
fn a_shot_is_on_each_knot_at_its_time_and_waits_on_one() {
    let shot = shot();
    for (knot, time) in [(0, -3.0), (0, 0.0), (1, 1.0), (1, 1.5), (2, 5.0), (3, 7.0), (3, 99.0)] {
        assert_eq!(shot.distance_at_time(time), shot.knot_distance(knot));
    }
    for (knot, time) in [0.0, 1.0, 5.0, 7.0].into_iter().enumerate() {
        assert_eq!(shot.time_at_distance(shot.knot_distance(knot).unwrap()), Ok(time));
    }
    assert_eq!((shot.duration(), shot.version()), (Ok(7.0), road().version()));
    assert!(shot.speed_at_time(5.0).unwrap() > 1.0);
    assert_smooth_and_on_time(&shot);
}

#[test]
fn two_keys_give_the_quintic_of_least_jerk() {
    let path = timed(&line(50.0), &[(10.0, 1.0), (40.0, 5.0)]);
    for t in support::even(1.0, 97) {
        let share = t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
        assert_close(path.distance_at_time(1.0 + 4.0 * t).unwrap(), 10.0 + 30.0 * share, 1e-12);
        let speed = 30.0 / 4.0 * 30.0 * (t * (1.0 - t)) * (t * (1.0 - t));
        assert_close(path.speed_at_time(1.0 + 4.0 * t).unwrap(), speed, 1e-12);
        if t > 0.0 {
            assert_close(path.time_at_distance(10.0 + 30.0 * share).unwrap(), 1.0 + 4.0 * t, 1e-9);
        }
    }
    assert_eq!([0.0, 45.0].map(|at| path.time_at_distance(at)), [Ok(0.0), Ok(5.0)]);
}

#[test]
fn keys_of_a_steady_acceleration_give_it_back() {
    let pairs: Vec<_> =
        [2.5, 3.0, 4.0, 4.5, 6.0, 7.0, 8.5, 9.0, 9.5, 10.0].map(|t| (t * t, t)).into();
    let path = timed(&line(100.0), &pairs);
    for time in support::even(4.0, 100).map(|time| 4.5 + time) {
        assert_close(path.distance_at_time(time).unwrap(), time * time, 1e-12);
    }
}

#[test]
fn a_key_between_two_rests_is_no_reason_to_slow_down() {
    let path = timed(&line(30.0), &[(0.0, 0.0), (12.0, 2.0), (30.0, 4.5)]);
    let speeds: Vec<_> =
        support::even(4.5, 200).map(|it| path.speed_at_time(it).unwrap()).collect();
    let dips = speeds.windows(3).filter(|it| it[1] < it[0] && it[1] < it[2]);
    assert_eq!(dips.count(), 0);
}

#[test]
fn any_keys_in_any_units_are_met_smoothly() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let (metre, second) = (any_size(&mut random, 1e-4, 1e4), any_size(&mut random, 1e-2, 1e3));
        let mut pairs = vec![(metre * random.f64(), second * f64::from(random.u8(..2)))];
        for _ in 0..random.usize(1..9) {
            let (at, time) = pairs[pairs.len() - 1];
            let way = if random.u8(..5) == 0 { 0.0 } else { any_size(&mut random, 1e-3, 1e2) };
            pairs.push((at + metre * way, time + second * any_size(&mut random, 0.03, 10.0)));
        }
        let path = line(pairs[pairs.len() - 1].0 + metre);
        random.shuffle(&mut pairs);
        let path = timed(&path, &pairs);
        pairs.iter().for_each(|&(at, time)| assert_eq!(path.distance_at_time(time), Ok(at)));
        assert_smooth_and_on_time(&path);
    }
}

#[test]
fn bad_keys_are_refused_by_name() {
    let refusal = |pairs: &[(f64, f64)]| {
        line(10.0).with_timing(&keys(pairs), Placement::Distance).unwrap_err().to_string()
    };
    assert!(refusal(&[(0.0, 0.0), (5.0, 1.0), (4.0, 2.0)]).starts_with("keys[2] is behind"));
    assert!(refusal(&[(0.0, 1.0), (5.0, 1.0)]).starts_with("keys[1] has the time of"));
    assert!(refusal(&[(0.0, 0.0), (11.0, 1.0)]).starts_with("keys[1].at is 11.0"));
    assert!(refusal(&[(0.0, -1.0), (5.0, 1.0)]).starts_with("keys[0].value is -1.0"));
    assert!(refusal(&[(0.0, 0.0), (5.0, f64::NAN)]).ends_with("is not finite"));
    assert!(refusal(&[(5.0, 1.0)]).contains("two with different times"));
    assert!(refusal(&[(5.0, 0.0), (5.0, 0.0)]).contains("two with different times"));
    assert!(shot().distance_at_time(f64::NAN).is_err() && shot().time_at_distance(-1.0).is_err());
    assert_eq!(timed(&shot(), &[]).duration().unwrap_err().to_string(), "path has no timeline");
}

#[test]
fn a_moved_or_marked_path_keeps_the_motion_and_a_reversed_one_plays_it_backwards() {
    let shot = shot();
    let moved = shot.moved(Pose { position: DVec3::X, rotation: DQuat::IDENTITY }).unwrap();
    let (marked, reversed) = (shot.with_markers(&[]).unwrap(), shot.reversed().unwrap());
    let rebuilt =
        timed(&road(), &shot.timing_keys().map(|it| (it.at, it.value)).collect::<Vec<_>>());
    for time in support::even(7.0, 100) {
        let distance = shot.distance_at_time(time).unwrap();
        for same in [&moved, &marked, &rebuilt] {
            assert_close(same.distance_at_time(time).unwrap(), distance, 1e-11);
        }
        assert_close(
            reversed.distance_at_time(7.0 - time).unwrap(),
            shot.length() - distance,
            1e-11,
        );
    }
    assert!(shot.memory_beyond(&road().clone()) > 0 && marked.memory_beyond(&shot) < 200);
}

#[test]
fn a_lane_is_abreast_at_each_key_time() {
    let (shot, lane) = (shot(), shot().offset(0.2, 0.0).unwrap());
    for (knot, time) in [(0, 0.0), (1, 1.0), (1, 2.0), (2, 5.0), (3, 7.0)] {
        assert_eq!(lane.distance_at_time(time), lane.knot_distance(knot));
    }
    assert_ne!(lane.length(), shot.length());
    assert_smooth_and_on_time(&lane);
}

#[test]
fn slices_keep_their_keys_and_join_up_again() {
    let (shot, mut random) = (shot(), fastrand::Rng::with_seed(2));
    for round in 0..200 {
        let anywhere = between(&mut random, 0.5, shot.length() - 0.5);
        let cut = if round < 2 { shot.knot_distance(round + 1).unwrap() } else { anywhere };
        let parts = [(0.0, cut), (cut, shot.length())].map(|it| shot.slice(it.0, it.1).unwrap());
        let when = shot.time_at_distance(cut).unwrap();
        assert_close(parts[0].duration().unwrap(), when, 1e-12);
        assert_close(parts[1].duration().unwrap(), 7.0 - when, 1e-12);
        let joined = Path::join(&[&parts[0], &parts[1]], JoinOptions::default()).unwrap();
        for key in shot.timing_keys() {
            assert_close(joined.distance_at_time(key.value).unwrap(), key.at, 1e-9);
        }
        for path in parts.iter().chain([&joined]) {
            assert_eq!(path.distance_at_time(99.0), Ok(path.length()));
            assert_smooth_and_on_time(path);
        }
    }
}

#[test]
fn a_slice_across_the_seam_goes_on_into_the_next_lap() {
    let square = polyline(&[[0.0; 3], [5.0, 0.0, 0.0], [5.0, 0.0, 5.0], [0.0, 0.0, 5.0]], true);
    let lap = timed(&square, &[(0.0, 0.0), (5.0, 1.0), (15.0, 4.0), (20.0, 6.0)]);
    let across: Vec<_> = lap.slice(15.0, 5.0).unwrap().timing_keys().collect();
    assert_eq!(across, keys(&[(0.0, 0.0), (5.0, 2.0), (10.0, 3.0)]));
}

#[test]
fn a_join_has_a_timeline_only_if_those_of_its_pieces_meet() {
    let (plain, whole) = (line(10.0), timed(&line(10.0), &[(0.0, 0.0), (10.0, 2.0)]));
    let join = |pieces: &[&Path]| {
        let joined = Path::join(pieces, JoinOptions { align: true, closed: false }).unwrap();
        joined.timing_keys().collect::<Vec<_>>()
    };
    let expected = keys(&[(10.0, 0.0), (20.0, 2.0), (30.0, 4.0)]);
    assert_eq!(join(&[&plain, &whole, &whole, &plain]), expected);
    assert_eq!(join(&[&whole, &plain, &whole]), []);
    let early = timed(&plain, &[(0.0, 0.0), (4.0, 2.0)]);
    assert!(early.slice(5.0, 9.0).unwrap().duration().is_err());
}
