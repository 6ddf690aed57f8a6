//! The most that the square of the speed may be along a path, for its bends and corners, as
//! straight lines that keep under the true limit between their ends.

use super::speed_limits::SpeedLimits;
use crate::error::Result;
use crate::memory;
use crate::path::Path;
use crate::track::Key;
use glam::DVec3;

/// The share of the squared speed that a line may give away, and again where two lines meet.
const SLACK: f64 = 0.006;
/// A cell that turns through more radians than this may hide a bend between its samples.
const MOST_TURN: f64 = 0.5;
/// Cells get no narrower than this share of their span.
const LEAST_WIDTH: f64 = 1e-7;
/// The most that one span is halved. Only curvature that is rounding noise asks for more.
const MOST_SPLITS: u32 = 500;

/// A corner of this many radians, which is 10 degrees, is a full stop.
const SHARP: f64 = 0.1745;
/// A slighter corner may change the velocity by what the lateral limit does in this many seconds.
const FRAME: f64 = 1.0 / 60.0;
/// Directions that differ by less than this differ by rounding.
const SMOOTH: f64 = 1e-9;

#[derive(Clone, Copy)]
struct Sample {
    at: f64,
    /// The curvature over the lateral limit. Times the squared speed, it may be 1 at most.
    bend: f64,
    forward: DVec3,
}

/// A change of direction at one spot.
struct Kink {
    /// Its place among the keys.
    key: usize,
    radians: f64,
}

/// A stretch of the path with no jump in it.
struct Span {
    ends: [Sample; 2],
    /// The radians that the path turns through where it starts.
    kink: f64,
    /// Squared speeds at its ends that no vehicle can beat, for the bends before and after it.
    reach: [f64; 2],
}

struct Bends<'a> {
    path: &'a Path,
    limits: &'a SpeedLimits,
    keys: Vec<Key>,
    /// The present span's.
    reach: [Key; 2],
    least_width: f64,
    splits_left: u32,
}

/// Squared speeds in order of distance, from 0 to the length. Two at one distance are a jump.
pub(super) fn allowed_squares(path: &Path, limits: &SpeedLimits) -> Result<Vec<Key>> {
    let mut bends = Bends {
        path,
        limits,
        keys: Vec::new(),
        reach: Default::default(),
        least_width: 0.0,
        splits_left: 0,
    };
    let mut kinks = Vec::new();
    for Span { ends: [first, last], kink: radians, reach } in bends.spans()? {
        if radians > SMOOTH {
            memory::push(&mut kinks, Kink { key: bends.keys.len(), radians })?;
            memory::push(&mut bends.keys, Key { at: first.at, value: limits.top * limits.top })?;
        }
        bends.reach = [Key { at: first.at, value: reach[0] }, Key { at: last.at, value: reach[1] }];
        // The five samples of so narrow a cell are all the distances that it has.
        bends.least_width = (LEAST_WIDTH * (last.at - first.at)).max(2.0 * f64::EPSILON * last.at);
        bends.splits_left = MOST_SPLITS;
        bends.cover(first, bends.sample(first.at.midpoint(last.at)), last)?;
    }
    bends.slow_for(&kinks);
    Ok(bends.keys)
}

/// The angle between two unit vectors, near enough where it matters.
fn turn(from: DVec3, to: DVec3) -> f64 {
    from.distance(to)
}

impl Bends<'_> {
    fn spans(&self) -> Result<Vec<Span>> {
        let (path, SpeedLimits { top, acceleration, braking, .. }) = (self.path, *self.limits);
        let (starts, mut most) = (path.span_starts(), top * top);
        let mut arriving = path.is_closed().then(|| self.arriving(path.length()).forward);
        let spans = starts.clone().zip(starts.skip(1)).filter(|(from, to)| to > from);
        let mut spans = memory::collect(spans.map(|(from, to)| {
            let ends @ [first, last] = [self.sample(from), self.arriving(to)];
            let kink = arriving.replace(last.forward).map_or(0.0, |way| turn(way, first.forward));
            let is_cusp = to - from <= path.tolerance() && first.forward.dot(last.forward) < -0.99;
            let start = if kink >= SHARP || is_cusp { 0.0 } else { most.min(first.bend.recip()) };
            most = (start + 2.0 * acceleration * (to - from)).min(last.bend.recip());
            Span { ends, kink, reach: [start, most] }
        }))?;
        for Span { ends, reach, .. } in spans.iter_mut().rev() {
            reach[1] = reach[1].min(most);
            reach[0] = reach[0].min(reach[1] + 2.0 * braking * (ends[1].at - ends[0].at));
            most = reach[0];
        }
        Ok(spans)
    }

    /// The squared speed that is worth having at a distance. So a bend that is taken slowly anyway,
    /// on the way to a tighter one, is not followed closely.
    fn worth(&self, at: f64) -> f64 {
        let [from, to] = self.reach;
        let gaining = from.value + 2.0 * self.limits.acceleration * (at - from.at);
        gaining.min(to.value + 2.0 * self.limits.braking * (to.at - at))
    }

    fn sample(&self, at: f64) -> Sample {
        let bend = self.path.curvature(at).unwrap_or_default().length() / self.limits.lateral;
        Sample { at, bend, forward: self.path.forward(at).unwrap_or_default() }
    }

    /// On the incoming side of any corner.
    fn arriving(&self, at: f64) -> Sample {
        Sample { at, ..self.sample(at.next_down()) }
    }

    /// Adds one line for a cell, or halves it until lines fit.
    fn cover(&mut self, first: Sample, middle: Sample, last: Sample) -> Result<()> {
        let early = self.sample(first.at.midpoint(middle.at));
        let late = self.sample(middle.at.midpoint(last.at));
        let samples = [first, early, middle, late, last];
        let (width, wanted) = (last.at - first.at, self.reachable(&samples));
        let turned: f64 = samples.windows(2).map(|two| turn(two[0].forward, two[1].forward)).sum();
        let least = wanted.into_iter().fold(f64::MAX, f64::min);
        let ends = match self.fit(&samples, wanted).filter(|_| turned <= MOST_TURN) {
            Some(ends) => ends,
            None if width > self.least_width && self.splits_left > 0 => {
                self.splits_left -= 1;
                self.cover(first, early, middle)?;
                return self.cover(middle, late, last);
            }
            // It all but stops at a cusp. A whole cell of 0 would hold a follower.
            None if width <= self.least_width && turned > SHARP => {
                [least.min(self.limits.acceleration.min(self.limits.braking) * width); 2]
            }
            // The curvature jumps here, so its samples need not show its peak.
            None => [(1.0 - SLACK) * least; 2],
        };
        self.add([Key { at: first.at, value: ends[0] }, Key { at: last.at, value: ends[1] }])
    }

    /// The squared speed that each sample allows, less what the others put out of reach. So no work
    /// goes into following a limit that could never be met.
    fn reachable(&self, samples: &[Sample; 5]) -> [f64; 5] {
        let SpeedLimits { top, acceleration, braking, .. } = *self.limits;
        let mut squares = samples.map(|sample| sample.bend.recip().min(top * top));
        let twice_apart = 0.5 * (samples[4].at - samples[0].at);
        for i in 1..5 {
            squares[i] = squares[i].min(squares[i - 1] + acceleration * twice_apart);
        }
        for i in (0..4).rev() {
            squares[i] = squares[i].min(squares[i + 1] + braking * twice_apart);
        }
        squares
    }

    /// The ends of a line that is under the limit all along a cell, if it is also near what is wanted.
    fn fit(&self, samples: &[Sample; 5], wanted: [f64; 5]) -> Option<[f64; 2]> {
        let slope = (wanted[4] - wanted[0]) / (samples[4].at - samples[0].at);
        let line = samples.map(|sample| wanted[0] + slope * (sample.at - samples[0].at));
        let loads: [f64; 5] = std::array::from_fn(|i| line[i] * samples[i].bend);
        let most = |numbers: &mut dyn Iterator<Item = f64>| numbers.fold(0.0, f64::max);
        // Between its samples a parabola rises by at most an eighth of their second difference.
        // Four times that allows for curves that are not parabolas.
        let bulge = 0.5 * most(&mut loads.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs()));
        let peak = (most(&mut loads.into_iter()) + bulge).max(1.0);
        let is_near = (0..5)
            .all(|i| line[i] >= (1.0 - SLACK) * peak * wanted[i].min(self.worth(samples[i].at)));
        is_near.then(|| [wanted[0] / peak, wanted[4] / peak])
    }

    /// Lines that nearly meet share the lower end, or a car would dab its brakes at each. A line
    /// at the top speed stays there.
    fn add(&mut self, [from, to]: [Key; 2]) -> Result<()> {
        let top = self.limits.top * self.limits.top;
        match &mut self.keys[..] {
            [.., before, last] if before.at < last.at => {
                let lower = last.value.min(from.value);
                let is_flat_out = |one: f64, other: f64| one == top && other == top;
                let may_meet = lower >= (1.0 - SLACK) * last.value.max(from.value)
                    && !is_flat_out(before.value, last.value)
                    && !is_flat_out(from.value, to.value);
                match may_meet || last.value == from.value {
                    true => last.value = lower,
                    false => memory::push(&mut self.keys, from)?,
                }
            }
            _ => memory::push(&mut self.keys, from)?,
        }
        memory::push(&mut self.keys, to)
    }

    /// No speed takes a corner within a lateral limit, so a sharp one is a stop. A run of slight
    /// ones stands for a curve, and is taken as that would be.
    fn slow_for(&mut self, kinks: &[Kink]) {
        let (lateral, length) = (self.limits.lateral, self.path.length());
        let (Some(first), Some(last)) = (kinks.first(), kinks.last()) else { return };
        let (mut before, beyond) = match self.path.is_closed() {
            true => (self.keys[last.key].at - length, self.keys[first.key].at + length),
            false => (0.0, length),
        };
        for (index, &Kink { key, radians }) in kinks.iter().enumerate() {
            let after = kinks.get(index + 1).map_or(beyond, |next| self.keys[next.key].at);
            let as_a_curve = lateral * 0.5 * (after - before) / radians;
            let at_once = lateral * FRAME * (radians.recip() - SHARP.recip()).max(0.0);
            let key = &mut self.keys[key];
            key.value = key.value.min(as_a_curve).min(at_once * at_once);
            before = key.at;
        }
    }
}
