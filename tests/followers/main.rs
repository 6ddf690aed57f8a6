//! Followers: ends, events, drives, edits, crowds and saved state.

#[path = "../support/mod.rs"]
mod support;

mod allocation;
mod bad_input;
mod coaster;
mod crowd;
mod drives;
mod edits;
mod ends;
mod events;
mod examples;
mod go_to;
mod limits;
mod many_paths;
mod model;
mod poses;
mod rebind;
mod saving;
mod tilted;
mod timelines;
mod tracking;

use arcway::*;

const WRAPS: [Wrap; 3] = [Wrap::Clamp, Wrap::Loop, Wrap::PingPong];

/// The line from the origin along +X.
fn line(length: f64) -> Path {
    line_between(0.0, length)
}

fn line_between(from: f64, to: f64) -> Path {
    Path::from_polyline(&[DVec3::X * from, DVec3::X * to], &PathOptions::default()).unwrap()
}

/// A closed path with hills, about 130 long.
fn circuit(options: PathOptions) -> Path {
    let points = [[0.0, 8.0, 0.0], [30.0, 1.0, 5.0], [40.0, 6.0, 30.0], [5.0, 0.0, 35.0]];
    Path::from_waypoints(&support::points(points), &PathOptions { closed: true, ..options })
        .unwrap()
}

/// With markers whose ids count from 0.
fn marked(path: &Path, distances: &[f64]) -> Path {
    let markers = distances.iter().zip(0..).map(|(&distance, id)| Marker { distance, id });
    path.with_markers(&markers.collect::<Vec<_>>()).unwrap()
}

/// With these distances and speeds as channel 0.
fn with_speeds(path: &Path, keys: &[(f64, f64)], interpolation: Interpolation) -> Path {
    let keys: Vec<_> = keys.iter().map(|&(at, value)| Key { at, value }).collect();
    path.with_channel(0, &keys, interpolation, Placement::Distance).unwrap()
}

fn moving(path: &Path, wrap: Wrap, speed: f64) -> Follower {
    Follower { wrap, speed, ..Follower::new(path) }
}

/// A looping circuit with markers and speeds, and a follower on it for each drive.
fn every_drive() -> (Path, [Follower; 5]) {
    let path = marked(&circuit(PathOptions::default()), &[0.0, 20.0, 20.0, 77.7]);
    let path = with_speeds(&path, &[(0.0, 4.0), (50.0, 25.0), (90.0, 0.0)], Interpolation::Linear);
    let mut followers = [moving(&path, Wrap::Loop, 13.7); 5];
    followers[1].drive_timed(&path, 7.3, Easing::SineInOut).unwrap();
    followers[2]
        .drive_accelerate(Acceleration { target_speed: -21.0, acceleration: 3.0, braking: 5.0 })
        .unwrap();
    followers[3].drive_channel(&path, 0).unwrap();
    followers[4]
        .drive_coaster(Coaster { drag: 1e-3, friction: 0.01, ..Coaster::default() })
        .unwrap();
    (path, followers)
}

/// Takes each step through a buffer of this size, as a host does. Times count from the first.
fn run(
    path: &Path,
    follower: &mut Follower,
    steps: impl IntoIterator<Item = f64>,
    capacity: usize,
) -> Vec<Event> {
    let (mut buffer, mut events, mut end) = (vec![Event::default(); capacity], Vec::new(), 0.0);
    for mut dt in steps {
        end += dt;
        loop {
            let step = follower.advance(path, dt, &mut buffer).unwrap();
            for event in &buffer[..step.event_count] {
                assert!(
                    (0.0..=dt * (1.0 + 1e-12)).contains(&event.time),
                    "{event:?} is outside {dt}"
                );
                events.push(Event { time: end - dt + event.time, ..*event });
            }
            if !step.more {
                break;
            }
            dt = step.time_left;
        }
    }
    events
}

/// Steps of uneven sizes that add up to a span.
fn cut_up(random: &mut fastrand::Rng, span: f64, most: usize) -> Vec<f64> {
    let mut cuts: Vec<_> =
        (0..random.usize(..most)).map(|_| random.f64() * span).chain([0.0, span]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn frames(count: usize, dt: f64) -> impl Iterator<Item = f64> {
    std::iter::repeat_n(dt, count)
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

fn marker_ids(events: &[Event]) -> Vec<u64> {
    events.iter().filter(|event| event.kind == EventKind::Marker).map(|event| event.id).collect()
}

fn times(events: &[Event], kind: EventKind) -> Vec<f64> {
    events.iter().filter(|event| event.kind == kind).map(|event| event.time).collect()
}

#[track_caller]
fn assert_same_events(actual: &[Event], expected: &[Event], time_tolerance: f64) {
    let untimed = |events: &[Event]| -> Vec<_> {
        events.iter().map(|&event| Event { time: 0.0, ..event }).collect()
    };
    for (index, (actual, expected)) in untimed(actual).iter().zip(&untimed(expected)).enumerate() {
        assert_eq!(actual, expected, "event {index}");
    }
    assert_eq!(actual.len(), expected.len());
    for (actual, expected) in actual.iter().zip(expected) {
        support::assert_close(actual.time, expected.time, time_tolerance);
    }
}
