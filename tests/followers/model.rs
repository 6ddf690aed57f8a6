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
        let (steps, mut pair) = (cut_up(random, duration, 5), [*follower; 2]);
        let mut events = crowd::run_crowd(path, &mut pair, steps, random.usize(1..4));
        *follower = pair[1];
        events.retain(|event| event.index == 1);
        Some(events.into_iter().map(|event| Event { index: 0, ..event }).collect())
    });
}
