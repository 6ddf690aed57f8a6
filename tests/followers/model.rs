//! Events against a naive model that hops from one whole unit of distance to the next.

use crate::support::{assert_close, between};
use crate::*;

struct Model {
    units: i64,
    /// The distance of each whole unit.
    distances: Vec<f64>,
    /// The unit and id of each marker, in the order given to the path.
    markers: Vec<(i64, u64)>,
    wrap: Wrap,
    at: i64,
    direction: i64,
    lap: i64,
    has_moved: bool,
    /// The units whose markers it has reported since it last hopped.
    reported: Vec<i64>,
    ended: bool,
    events: Vec<Event>,
}

impl Model {
    fn say(&mut self, kind: EventKind, id: u64, way: i64, time: f64) {
        let distance = self.distances[self.at as usize];
        self.events.push(Event {
            kind,
            id,
            direction: way as i32,
            lap: self.lap,
            time,
            distance,
            ..Event::default()
        });
    }

    fn say_markers(&mut self, way: i64, time: f64) {
        let mut here: Vec<_> =
            self.markers.iter().copied().filter(|marker| marker.0 == self.at).collect();
        if way < 0 {
            here.reverse();
        }
        if !self.reported.contains(&self.at) {
            self.reported.push(self.at);
            here.into_iter().for_each(|(_, id)| self.say(EventKind::Marker, id, way, time));
        }
    }

    fn meet_end(&mut self, way: i64, time: f64) {
        if (0..=self.units).contains(&(self.at + way)) {
            return;
        }
        match self.wrap {
            Wrap::Clamp if self.ended => {}
            Wrap::Clamp => {
                self.ended = true;
                self.say(EventKind::End, 0, way, time);
            }
            Wrap::Loop => {
                self.lap += way;
                self.say(EventKind::Lap, 0, way, time);
                self.at = self.units - self.at;
                self.say_markers(way, time);
            }
            Wrap::PingPong => {
                if self.at == 0 {
                    self.lap += way * self.direction;
                }
                self.say(EventKind::Turn, 0, way, time);
                self.direction = -self.direction;
            }
        }
    }

    fn hop(&mut self, sign: i64, from: f64, to: f64) {
        if !std::mem::replace(&mut self.has_moved, true) {
            self.say_markers(sign * self.direction, from);
        }
        self.meet_end(sign * self.direction, from);
        let way = sign * self.direction;
        if (0..=self.units).contains(&(self.at + way)) {
            (self.at, self.ended) = (self.at + way, false);
            self.reported.clear();
            self.say_markers(way, to);
            self.meet_end(way, to);
        }
    }
}

fn random_scene(random: &mut fastrand::Rng) -> (Path, Follower, Model) {
    let units = random.i64(1..8);
    let path = match random.bool() {
        true => line(between(random, 0.3, 500.0)),
        false => circuit(PathOptions { orientation: Orientation::None, ..PathOptions::default() }),
    };
    let distances: Vec<_> = support::even(path.length(), units as usize).collect();
    let markers: Vec<_> = (0..random.u64(..9)).map(|id| (random.i64(0..=units), id)).collect();
    let places: Vec<_> = markers.iter().map(|marker| distances[marker.0 as usize]).collect();
    let path = marked(&path, &places);
    let wrap = [Wrap::Clamp, Wrap::Loop, Wrap::PingPong][random.usize(..3)];
    let (at, direction) = (random.i64(0..=units), [1, -1][random.usize(..2)]);
    let follower = Follower {
        distance: distances[at as usize],
        direction: direction as i32,
        ..moving(&path, wrap, 0.0)
    };
    let (reported, events) = (Vec::new(), Vec::new());
    let model = Model {
        units,
        distances,
        markers,
        wrap,
        at,
        direction,
        lap: 0,
        has_moved: false,
        reported,
        ended: false,
        events,
    };
    (path, follower, model)
}

/// Makes a few trips, each either way, through the model and through `travel`. That gets the
/// follower, the signed distance of the trip and its duration, and gives any events it kept.
fn check_trips(
    seed: u64,
    mut travel: impl FnMut(&mut fastrand::Rng, &Path, &mut Follower, f64, f64) -> Option<Vec<Event>>,
) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..3000 {
        let (path, mut follower, mut model) = random_scene(&mut random);
        for _ in 0..4 {
            let (hops, sign) = (random.i32(1..40), [1, -1][random.usize(..2)]);
            let hop_time = between(&mut random, 0.05, 3.0);
            for hop in 0..hops {
                model.hop(sign, f64::from(hop) * hop_time, f64::from(hop + 1) * hop_time);
            }
            let distance = sign as f64 * f64::from(hops) * model.distances[1];
            let events =
                travel(&mut random, &path, &mut follower, distance, f64::from(hops) * hop_time);
            let expected = std::mem::take(&mut model.events);
            if let Some(events) = events {
                assert_same_events(&events, &expected, 1e-7);
            }
            assert_close(follower.distance, model.distances[model.at as usize], 1e-9);
            assert_eq!((follower.lap, i64::from(follower.direction)), (model.lap, model.direction));
        }
    }
}

#[test]
fn any_steps_through_any_buffer_give_the_models_events() {
    check_trips(1, |random, path, follower, distance, duration| {
        follower.rate = between(random, 0.2, 3.0);
        follower.speed = distance / duration / follower.rate;
        let even = random.usize(1..50);
        let steps = match random.bool() {
            true => cut_up(random, duration, 30),
            false => frames(even, duration / even as f64).collect(),
        };
        Some(run(path, follower, steps, [1, 2, 3, 500][random.usize(..4)]))
    });
}

#[test]
fn steps_that_discard_events_end_where_the_model_does() {
    check_trips(2, |random, path, follower, distance, duration| {
        follower.speed = distance / duration;
        run(path, follower, cut_up(random, duration, 3), 0);
        None
    });
}

#[test]
fn moves_give_the_models_events() {
    check_trips(3, |random, path, follower, distance, duration| {
        let (mut buffer, mut events) = (vec![Event::default(); random.usize(1..4)], Vec::new());
        let mut end = 0.0;
        for part in cut_up(random, distance.abs(), 10) {
            let mut left = part.copysign(distance);
            end += part;
            loop {
                let step = follower.move_by(path, left, &mut buffer).unwrap();
                let time = |gone: f64| (end - left.abs() + gone) / distance.abs() * duration;
                let written = buffer[..step.event_count].iter();
                events.extend(written.map(|&event| Event { time: time(event.time), ..event }));
                if !step.more {
                    break;
                }
                left = step.distance_left;
            }
        }
        Some(events)
    });
}

#[test]
fn crowds_give_the_models_events() {
    check_trips(4, |random, path, follower, distance, duration| {
        follower.speed = distance / duration;
        Some(in_a_crowd(random, path, follower, duration))
    });
}

#[test]
fn trips_to_a_distance_give_the_models_events() {
    check_trips(5, |random, path, follower, distance, duration| {
        let aim = follower.distance + distance * f64::from(follower.direction);
        let to = if follower.wrap == Wrap::Clamp { aim.clamp(0.0, path.length()) } else { aim };
        // The model goes on into a clamped end, and a trip with no way to go reports nothing.
        let share = (to - follower.distance).abs() / distance.abs();
        if share < 1e-9 {
            follower.drive_constant(distance / duration).unwrap();
            return Some(run(path, follower, [duration], 1));
        }
        follower.go_to(path, to, duration * share, Easing::Linear).unwrap();
        let mut events = run(path, follower, cut_up(random, duration, 30), random.usize(1..4));
        assert_eq!(events.pop().map(|event| event.kind), Some(EventKind::Stopped));
        Some(events)
    });
}

/// Plays a timeline that has a key on each unit, with waits on some, through the model and through
/// `play`. That gets the follower and the seconds to play, and gives any events that it kept.
fn check_plays(
    seed: u64,
    mut play: impl FnMut(&mut fastrand::Rng, &Path, &mut Follower, f64) -> Option<Vec<Event>>,
) {
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..2000 {
        let (path, mut follower, mut model) = random_scene(&mut random);
        let (mut stays, mut time) = (Vec::new(), 0.0);
        for unit in 0..=model.units {
            let mut later = |is_later: bool, random: &mut fastrand::Rng| {
                time += if is_later { between(random, 0.05, 3.0) } else { 0.0 };
                time
            };
            stays.push([later(unit > 0, &mut random), later(random.bool(), &mut random)]);
        }
        let keys = model.distances.iter().zip(&stays).flat_map(|(&at, it)| it.map(|t| (at, t)));
        let path = timelines::timed(&path, &keys.collect::<Vec<_>>());
        let mut clock = stays[model.at as usize][random.usize(..2)];
        follower.drive_timeline(&path, clock).unwrap();
        for _ in 0..4 {
            if random.bool() && !model.ended {
                (model.direction, follower.direction) = (-model.direction, -follower.direction);
            }
            let seconds = model.play(&stays, &mut clock, random.usize(1..40));
            let (events, expected) = (
                play(&mut random, &path, &mut follower, seconds),
                std::mem::take(&mut model.events),
            );
            if let Some(events) = events {
                assert_same_events(&events, &expected, 1e-9);
            }
            assert_close(follower.time().unwrap(), clock, 1e-9);
            assert_close(follower.distance, model.distances[model.at as usize], 1e-9);
            assert_eq!((follower.lap, i64::from(follower.direction)), (model.lap, model.direction));
        }
    }
}

impl Model {
    /// Goes from one key time to the next, so many times. Each unit has its time of arrival and of
    /// departure. Gives the seconds that this takes.
    fn play(&mut self, stays: &[[f64; 2]], clock: &mut f64, keys: usize) -> f64 {
        let mut time = 0.0;
        let leaving = |model: &Self| stays[model.at as usize][usize::from(model.direction > 0)];
        let meet_end = |model: &mut Self, clock: &mut f64, time: f64| {
            if *clock == leaving(model) {
                let (way, lap) = (model.direction, model.lap);
                model.meet_end(way, time);
                if model.wrap == Wrap::Loop && model.lap != lap {
                    *clock = stays[model.at as usize][usize::from(way < 0)];
                }
            }
        };
        if !std::mem::replace(&mut self.has_moved, true) {
            self.say_markers(self.direction, 0.0);
        }
        meet_end(self, clock, 0.0);
        for _ in 0..keys {
            let way = self.direction;
            if self.ended {
                return time + 1.0;
            }
            let hops = *clock == leaving(self);
            self.at += if hops { way } else { 0 };
            let next = stays[self.at as usize][usize::from(hops != (way > 0))];
            time += (next - std::mem::replace(clock, next)).abs();
            if hops {
                self.reported.clear();
                self.say_markers(way, time);
            }
            meet_end(self, clock, time);
        }
        time
    }
}

#[test]
fn timelines_give_the_models_events_at_any_rate_through_any_buffer() {
    check_plays(6, |random, path, follower, seconds| {
        follower.rate = between(random, 0.2, 3.0);
        let steps = cut_up(random, seconds / follower.rate, 60);
        let events = run(path, follower, steps, [1, 2, 3, 500][random.usize(..4)]);
        Some(events.iter().map(|it| Event { time: it.time * follower.rate, ..*it }).collect())
    });
}

#[test]
fn timelines_that_discard_events_end_where_the_model_does() {
    check_plays(7, |random, path, follower, seconds| {
        run(path, follower, cut_up(random, seconds, 3), 0);
        None
    });
}

#[test]
fn crowds_on_timelines_give_the_models_events() {
    check_plays(8, |random, path, follower, seconds| {
        Some(in_a_crowd(random, path, follower, seconds))
    });
}

fn in_a_crowd(
    random: &mut fastrand::Rng,
    path: &Path,
    follower: &mut Follower,
    duration: f64,
) -> Vec<Event> {
    let (steps, mut pair) = (cut_up(random, duration, 5), [*follower; 2]);
    let mut events = crowd::run_crowd(path, &mut pair, steps, random.usize(1..4));
    *follower = pair[1];
    events.retain(|event| event.index == 1);
    events.into_iter().map(|event| Event { index: 0, ..event }).collect()
}
