//! Distance as a function of time: quintics between keys, which never go backwards and have no
//! step in speed or acceleration.
//!
//! A key's speed and acceleration come from its neighbours alone, so moving one key changes only
//! the motion round it.

use crate::curve::bernstein::refine;
use crate::error::Result;
use crate::memory;
use crate::track::Key;

/// The least time between two keys: far below any frame.
pub(crate) const LEAST_INTERVAL: f64 = 1e-9;

/// A key's speed is at most this many times the mean speed on either side. Up to 2 no stage can go
/// backwards, and at 1.5 a slow stage between two fast ones keeps half of its mean speed.
const MOST_OVER_MEAN: f64 = 1.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub time: f64,
    pub distance: f64,
    speed: f64,
    acceleration: f64,
}

#[derive(Debug)]
pub(crate) struct Timeline {
    /// Two or more. Times rise from 0, and distances never fall.
    nodes: Vec<Node>,
    /// A hash of the keys, by which a follower notices other ones. Never 0.
    pub id: u32,
}

/// The motion from one key to the next.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub from: &'a Node,
    pub to: &'a Node,
}

impl Timeline {
    /// From keys in order, by distance, with the time as their value. It waits on the first from
    /// the time 0. None if they take no time.
    pub fn new(keys: impl IntoIterator<Item = Key>) -> Result<Option<Self>> {
        let (mut nodes, keys) = (Vec::<Node>::new(), keys.into_iter());
        memory::reserve(&mut nodes, keys.size_hint().0 + 1)?;
        for Key { at, value: time } in keys {
            let node = Node { time, distance: at, speed: 0.0, acceleration: 0.0 };
            if nodes.is_empty() {
                nodes.push(Node { time: 0.0, ..node });
            }
            let (count, last) = (nodes.len(), nodes[nodes.len() - 1]);
            let distance = at.max(last.distance);
            if time - last.time >= LEAST_INTERVAL {
                memory::push(&mut nodes, Node { distance, ..node })?;
            } else if count > 1 && nodes[count - 2].distance < last.distance {
                // Of two keys that a cut or a joint has brought together, the later counts.
                nodes[count - 1].distance = distance;
            }
        }
        if nodes.len() < 2 {
            return Ok(None);
        }
        memory::trim(&mut nodes);
        for index in 1..nodes.len() - 1 {
            nodes[index].speed = speed_between(sides(&nodes, index));
        }
        for index in 1..nodes.len() - 1 {
            nodes[index].acceleration =
                acceleration_between(sides(&nodes, index), nodes[index].speed);
        }
        let hash = nodes.iter().fold(0, |seed, node| {
            twox_hash::XxHash64::oneshot(seed, bytemuck::bytes_of(&[node.time, node.distance]))
        });
        Ok(Some(Self { nodes, id: (hash as u32).max(1) }))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = Key> + ExactSizeIterator {
        self.nodes.iter().map(|node| Key { at: node.distance, value: node.time })
    }

    /// The last key for a heading of 1, and the first for -1.
    #[inline]
    pub fn end(&self, heading: f64) -> &Node {
        &self.nodes[if heading > 0.0 { self.nodes.len() - 1 } else { 0 }]
    }

    #[inline]
    pub fn duration(&self) -> f64 {
        self.end(1.0).time
    }

    /// The stage that comes next from a time, playing forwards (1) or backwards (-1).
    #[inline]
    pub fn stage(&self, time: f64, heading: f64) -> Stage<'_> {
        let bound = if heading > 0.0 { time } else { time.next_down() };
        self.stage_before(self.nodes.partition_point(|node| node.time <= bound))
    }

    #[inline]
    fn stage_before(&self, node: usize) -> Stage<'_> {
        let node = node.clamp(1, self.nodes.len() - 1);
        Stage { from: &self.nodes[node - 1], to: &self.nodes[node] }
    }

    /// The distance and the speed at a time. It rests before its start and after its end.
    #[inline]
    pub fn at(&self, time: f64) -> [f64; 2] {
        self.stage(time, 1.0).at(time)
    }

    /// When it comes to a distance, playing forwards (1) or backwards (-1). A distance that it
    /// never comes to has the time of the nearer end.
    pub fn time_at(&self, distance: f64, heading: f64) -> f64 {
        let bound = if heading > 0.0 { distance.next_down() } else { distance };
        match self.nodes.partition_point(|node| node.distance <= bound) {
            0 => 0.0,
            node if node == self.nodes.len() => self.duration(),
            node => self.stage_before(node).time_at(distance),
        }
    }

    /// The same times at other distances.
    pub fn mapped(&self, place: impl Fn(f64) -> f64) -> Result<Option<Self>> {
        Self::new(self.keys().map(|key| Key { at: place(key.at), ..key }))
    }

    /// The same motion played backwards, on the reverse of a path this long.
    pub fn reversed(&self, length: f64) -> Result<Option<Self>> {
        let mirror = |key: Key| Key { at: length - key.at, value: self.duration() - key.value };
        Self::new(self.keys().rev().map(mirror))
    }

    /// The timelines of parts, one after another. Each part is the stretch of a path between two
    /// distances, and then where that starts on the new path. A cut becomes a key.
    ///
    /// None if no part has one, or if a stretch between two of them has no time.
    pub fn joined<'a>(
        parts: impl IntoIterator<Item = (Option<&'a Self>, [f64; 2], f64)>,
    ) -> Result<Option<Self>> {
        let mut keys = Vec::<Key>::new();
        for (timeline, [from, to], offset) in parts {
            let Some(timeline) = timeline else { continue };
            let first = from.max(timeline.end(-1.0).distance);
            let last = to.min(timeline.end(1.0).distance);
            if first > last {
                continue;
            }
            let place = |distance: f64| offset + (distance - from);
            if keys.last().is_some_and(|key| key.at < place(first)) {
                return Ok(None);
            }
            // As with markers, a wait on a cut belongs to the part that starts there.
            let ends_whole = last == timeline.end(1.0).distance;
            let start = timeline.time_at(first, 1.0);
            let end = if ends_whole { timeline.duration() } else { timeline.time_at(last, 1.0) };
            let before = |time| timeline.nodes.partition_point(|node| node.time < time);
            let inside = timeline.nodes[before(start)..before(end).max(before(start))].iter();
            let inside = inside.map(|node| (node.distance, node.time));
            let elapsed = keys.last().map_or(0.0, |key| key.value);
            for (distance, time) in [(first, start)].into_iter().chain(inside).chain([(last, end)])
            {
                let key = Key { at: place(distance), value: elapsed + (time - start) };
                memory::push(&mut keys, key)?;
            }
        }
        Self::new(keys)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + memory::bytes(&self.nodes)
    }
}

/// A stage, as seen from one of its keys.
struct Side {
    duration: f64,
    mean_speed: f64,
    far_speed: f64,
    /// Whether its other key is an end or a wait.
    rests: bool,
}

/// The stages before and after a key.
fn sides(nodes: &[Node], index: usize) -> [Side; 2] {
    [(index - 1, index.wrapping_sub(2)), (index + 1, index + 2)].map(|(far, beyond)| {
        let (near, far) = (&nodes[index], &nodes[far]);
        let duration = (far.time - near.time).abs();
        Side {
            duration,
            mean_speed: (far.distance - near.distance).abs() / duration,
            far_speed: far.speed,
            rests: nodes.get(beyond).is_none_or(|beyond| beyond.distance == far.distance),
        }
    })
}

/// The speed at which the accelerations of both sides would agree, kept in bounds, so it is 0 beside
/// a wait. Away from any rest it is the slope of the parabola through three keys.
fn speed_between(sides: [Side; 2]) -> f64 {
    // A stage that leaves rest is smoothest if it ends at twice its mean speed.
    let [early, late] = sides.map(|Side { duration, mean_speed, rests, .. }| match rests {
        true => (2.0 * mean_speed, 1.5 / duration, 2.0 * mean_speed),
        false => (mean_speed, 1.0 / duration, MOST_OVER_MEAN * mean_speed),
    });
    let ((early, early_weight, early_most), (late, late_weight, late_most)) = (early, late);
    let speed = early + (late - early) * late_weight / (early_weight + late_weight);
    speed.min(early_most).min(late_most)
}

/// The gentler of the accelerations that each side would have as a cubic, or as a quartic from rest,
/// or 0 if they oppose. A stage is then a mix of curves that rise, so it cannot go backwards.
fn acceleration_between(sides: [Side; 2], speed: f64) -> f64 {
    let [before, after] =
        sides.map(|Side { duration, mean_speed, far_speed, rests }| match rests {
            true => (12.0 * mean_speed - 6.0 * speed) / duration,
            false => (6.0 * mean_speed - 4.0 * speed - 2.0 * far_speed) / duration,
        });
    (-before).clamp(after.min(0.0), after.max(0.0))
}

impl Stage<'_> {
    fn duration(self) -> f64 {
        self.to.time - self.from.time
    }

    /// The way from its first key (1) or back from its last (-1), in powers of the share of its
    /// duration. Each half is read from its own key, where small distances are exact.
    #[inline]
    fn powers(self, sense: f64) -> [f64; 6] {
        let (near, far) = if sense > 0.0 { (self.from, self.to) } else { (self.to, self.from) };
        let duration = self.duration();
        let bend = |node: &Node| 0.5 * sense * node.acceleration * duration * duration;
        let (first, second) = (near.speed * duration, bend(near));
        // What the first two terms leave to do by the far key.
        let way = (self.to.distance - self.from.distance) - first - second;
        let speed = far.speed * duration - first - 2.0 * second;
        let bend = bend(far) - second;
        [
            0.0,
            first,
            second,
            10.0 * way - 4.0 * speed + bend,
            7.0 * speed - 15.0 * way - 2.0 * bend,
            6.0 * way - 3.0 * speed + bend,
        ]
    }

    /// The distance and the speed at a time. Rounding does not bring it to a key early.
    #[inline]
    pub fn at(self, time: f64) -> [f64; 2] {
        let Self { from, to } = self;
        if time >= to.time || from.distance == to.distance {
            return [to.distance, to.speed];
        }
        if time <= from.time {
            return [from.distance, from.speed];
        }
        let (near, sense) =
            if time - from.time <= to.time - time { (from, 1.0) } else { (to, -1.0) };
        let per_second = self.duration().recip();
        let (u, [_, a, b, c, d, e]) = ((time - near.time).abs() * per_second, self.powers(sense));
        let way = u * (a + u * (b + u * (c + u * (d + u * e))));
        let slope = a + u * (2.0 * b + u * (3.0 * c + u * (4.0 * d + u * 5.0 * e)));
        let distance = (near.distance + sense * way).max(from.distance.next_up());
        [distance.min(to.distance.next_down()), (slope * per_second).max(0.0)]
    }

    /// The time at a distance, in a stage that is not a wait.
    pub fn time_at(self, distance: f64) -> f64 {
        let Self { from, to } = self;
        let (gone, left) = (distance - from.distance, to.distance - distance);
        let (near, sense, way) = if gone <= left { (from, 1.0, gone) } else { (to, -1.0, left) };
        if way <= 0.0 {
            return near.time;
        }
        let share = rising_root(self.powers(sense), way);
        (near.time + sense * share * self.duration()).clamp(from.time, to.time)
    }
}

/// Where in 0..1 a quintic that rises from 0 has a value.
pub(crate) fn rising_root(powers: [f64; 6], value: f64) -> f64 {
    let whole: f64 = powers.iter().sum();
    let (mut powers, value) = (powers.map(|term| term / whole), value / whole);
    let guess = if powers[1] > 0.0 { value } else { libm::cbrt(value / powers[3].max(1.0)) };
    powers[0] = -value;
    refine(powers, true, guess)
}
