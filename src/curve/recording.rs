//! A smooth curve with few knots, from noisy points.
//!
//! Cubics with a continuous tangent are fitted by least squares. Any that misses its points by
//! more than noise could is halved, and the fit is made again.

use super::Cubic;
use crate::error::{Cause, Error, Result};
use crate::memory;
use glam::{DMat2, DVec2, DVec3};

/// Points within this many errors of their mean are one place, as at a stop.
const SAME_PLACE: f64 = 2.0;
/// The most errors that one point may be off. Noise of one error on each axis gives up to 1.73.
const MAX_MISS: f64 = 1.95;
/// This many points in a row may be off by at most so many errors on average, which noise
/// almost never is.
const MAX_DRIFT: (usize, f64) = (12, 0.9);
/// The first cubics each cover this many places, so the passes that halve them are few.
const FIRST_PLACES: usize = 256;
/// A lap's last place repeats its first if they are within this share of its first step.
const REPEAT: f64 = 1e-3;
const MAX_PASSES: usize = 20;
/// The weight of bending against that of one point. It only settles cubics with few points.
const STIFFNESS: f64 = 1e-4;
/// A fit forgets a knot by half or more at each step, so this many make a closed one periodic.
const RUN_UP: usize = 24;

/// A knot's position and velocity.
type Pair = [DVec3; 2];

/// The normal equations of one cubic, in the pairs at its two ends.
#[derive(Clone, Copy, Default)]
struct Equations {
    matrix: [[f64; 4]; 4],
    sums: [DVec3; 4],
}

struct Fit<'a> {
    points: &'a [DVec3],
    error: f64,
    closed: bool,
    /// Each point's parameter, which is about its distance along the curve.
    times: Vec<f64>,
    /// The parameters at which the cubics meet, from 0 to the end.
    knots: Vec<f64>,
    /// Positions are relative to the first point.
    pairs: Vec<Pair>,
}

pub(super) fn cubics(points: &[DVec3], error: f64, closed: bool) -> Result<Vec<Cubic>> {
    let places = places(points, error)?;
    if places.len() < 2 {
        return Err(Error::new(
            "points",
            Cause::Invalid("all lie within their error of one place"),
        ));
    }
    let mut fit = Fit::new(points, &places, error, closed)?;
    let first_times = memory::collect(fit.times.iter().copied())?;
    for pass in 1..=MAX_PASSES {
        // A fit that was still far off has slid its points out of order.
        fit.times.copy_from_slice(&first_times);
        // Sliding each point to its nearest place first keeps noise along the path from counting.
        fit.solve()?;
        fit.slide(|_| ());
        fit.solve()?;
        if pass == MAX_PASSES || !fit.halve_misses()? {
            break;
        }
    }
    let cubic = |index| fit.cubic(index).mapped(|point| point + points[0], |vector| vector);
    memory::collect((0..fit.knots.len() - 1).map(cubic))
}

/// The means of runs of points that are one place, each with the number in its run.
fn places(points: &[DVec3], error: f64) -> Result<Vec<(DVec3, usize)>> {
    let mut places: Vec<(DVec3, usize)> = Vec::new();
    for &point in points {
        let mut place = (point - points[0], 1);
        while let Some((mean, count)) =
            places.pop_if(|last| last.0.distance(place.0) <= SAME_PLACE * error)
        {
            let total = count + place.1;
            place = (mean.lerp(place.0, place.1 as f64 / total as f64), total);
        }
        memory::push(&mut places, place)?;
    }
    Ok(places)
}

impl<'a> Fit<'a> {
    fn new(
        points: &'a [DVec3],
        places: &[(DVec3, usize)],
        error: f64,
        closed: bool,
    ) -> Result<Self> {
        let (mut times, mut knots) = (memory::with_capacity(points.len())?, Vec::new());
        let mut time = 0.0;
        // A closed curve needs three cubics to go round.
        let step = FIRST_PLACES.min(if closed { places.len().div_ceil(3) } else { usize::MAX });
        let [second, last] =
            [1, places.len() - 1].map(|index| places[index].0.distance(places[0].0));
        let ends_at_last = !closed || last < REPEAT * second;
        for (index, &(mean, count)) in places.iter().enumerate() {
            let [before, after] = [index.saturating_sub(1), (index + 1).min(places.len() - 1)]
                .map(|other| places[other].0);
            time += mean.distance(before);
            if index % step == 0
                && (index == 0 || index + step / 2 < places.len() - usize::from(ends_at_last))
            {
                memory::push(&mut knots, time)?;
            }
            let ahead = (after - before).normalize_or_zero();
            let run = &points[times.len()..][..count];
            times.extend(run.iter().map(|point| time + (point - points[0] - mean).dot(ahead)));
        }
        if closed {
            time += places[places.len() - 1].0.distance(places[0].0).max(SAME_PLACE * error);
        } else {
            // A stop at an end scatters its points past that end, and each must stay in reach.
            knots[0] = times.iter().map(|time| time + error / 2.0).fold(0.0, f64::min);
            time = times.iter().map(|time| time - error / 2.0).fold(time, f64::max);
        }
        memory::push(&mut knots, time)?;
        Ok(Self { points, error, closed, times, knots, pairs: Vec::new() })
    }

    fn cubic(&self, index: usize) -> Cubic {
        let ([start, leave], [end, arrive]) = (self.pairs[index], self.pairs[index + 1]);
        let third = (self.knots[index + 1] - self.knots[index]) / 3.0;
        Cubic { start, leave: leave * third, arrive: arrive * third, end }
    }

    /// The cubic and its t at a parameter, looking from the cubic of the point before.
    fn locate(&self, mut index: usize, time: f64) -> (usize, f64) {
        let (first, last) = (self.knots[0], self.knots[self.knots.len() - 1]);
        let time = if self.closed { time.rem_euclid(last) } else { time.clamp(first, last) };
        if !(self.knots[index]..=self.knots[index + 1]).contains(&time) {
            index = self.knots[1..self.knots.len() - 1].partition_point(|&knot| knot <= time);
        }
        (index, (time - self.knots[index]) / (self.knots[index + 1] - self.knots[index]))
    }

    fn solve(&mut self) -> Result<()> {
        let mut equations = memory::collect(
            self.knots.windows(2).map(|pair| Equations::bending(pair[1] - pair[0])),
        )?;
        let mut index = 0;
        for (point, &time) in self.points.iter().zip(&self.times) {
            let t;
            (index, t) = self.locate(index, time);
            let (s, width) = (1.0 - t, self.knots[index + 1] - self.knots[index]);
            let weights = [
                s * s * (1.0 + 2.0 * t),
                s * s * t * width,
                t * t * (1.0 + 2.0 * s),
                -t * t * s * width,
            ];
            equations[index].add(weights, point - self.points[0]);
        }
        self.pairs = solve(&equations, self.closed)?;
        Ok(())
    }

    /// Moves each point's parameter towards its nearest place, and tells `visit` its cubic and how
    /// it misses there.
    fn slide(&mut self, mut visit: impl FnMut((usize, DVec3))) {
        let (mut index, reach) = (0, SAME_PLACE * self.error);
        for point in 0..self.points.len() {
            let (target, t) =
                (self.points[point] - self.points[0], self.locate(index, self.times[point]));
            let (cubic, width) = (self.cubic(t.0), self.knots[t.0 + 1] - self.knots[t.0]);
            let velocity = cubic.legs().at(t.1) * (3.0 / width);
            let step =
                (target - cubic.point(t.1)).dot(velocity) / velocity.length_squared().max(0.25);
            self.times[point] += step.clamp(-reach - width / 8.0, reach + width / 8.0);
            let t = self.locate(t.0, self.times[point]);
            index = t.0;
            visit((index, target - self.cubic(index).point(t.1)));
        }
    }

    /// Halves each cubic that misses its points. Returns whether there was one.
    fn halve_misses(&mut self) -> Result<bool> {
        let (error, mut recent, mut count) = (self.error, [DVec3::ZERO; MAX_DRIFT.0], 0);
        let mut misses = memory::collect(self.knots[1..].iter().map(|_| false))?;
        self.slide(|(index, miss)| {
            (recent[count % MAX_DRIFT.0], count) = (miss, count + 1);
            let drift = recent.iter().sum::<DVec3>().length() / MAX_DRIFT.0 as f64;
            misses[index] |= miss.length() > MAX_MISS * error || drift > MAX_DRIFT.1 * error;
        });
        let mut knots = memory::with_capacity(2 * self.knots.len())?;
        for (pair, misses) in self.knots.windows(2).zip(misses) {
            knots.push(pair[0]);
            knots.extend((misses && pair[1] - pair[0] > error).then(|| pair[0].midpoint(pair[1])));
        }
        knots.push(self.knots[self.knots.len() - 1]);
        Ok(std::mem::replace(&mut self.knots, knots).len() < self.knots.len())
    }
}

impl Equations {
    /// The squared second derivative, integrated over a cubic this wide.
    fn bending(width: f64) -> Self {
        let rows = [
            [12.0, 6.0, -12.0, 6.0],
            [6.0, 4.0, -6.0, 2.0],
            [-12.0, -6.0, 12.0, -6.0],
            [6.0, 2.0, -6.0, 4.0],
        ];
        let scales = [1.0, width, 1.0, width];
        let entry = |row: usize, column: usize| {
            STIFFNESS * rows[row][column] * scales[row] * scales[column]
        };
        Self {
            matrix: std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column))),
            ..Self::default()
        }
    }

    fn add(&mut self, weights: [f64; 4], point: DVec3) {
        for ((row, sum), weight) in self.matrix.iter_mut().zip(&mut self.sums).zip(weights) {
            row.iter_mut().zip(weights).for_each(|(entry, other)| *entry += weight * other);
            *sum += point * weight;
        }
    }

    /// How the pair at one end depends on the pair at an end: 0 is the start, and 2 the end.
    fn block(&self, row: usize, column: usize) -> DMat2 {
        let down =
            |column: usize| DVec2::new(self.matrix[row][column], self.matrix[row + 1][column]);
        DMat2::from_cols(down(column), down(column + 1))
    }
}

fn times(matrix: DMat2, [a, b]: Pair) -> Pair {
    [a * matrix.x_axis.x + b * matrix.y_axis.x, a * matrix.x_axis.y + b * matrix.y_axis.y]
}

/// The pair at each knot, by Thomas's algorithm in blocks of two.
fn solve(equations: &[Equations], closed: bool) -> Result<Vec<Pair>> {
    let (count, run_up) = (equations.len(), if closed { RUN_UP } else { 0 });
    // Each knot's pair, less this matrix times the next knot's.
    let mut rows: Vec<(DMat2, Pair)> = memory::with_capacity(count + 2 * run_up + 1)?;
    let (mut pivot, mut sums) = (DMat2::ZERO, [DVec3::ZERO; 2]);
    for row in 0..count + 2 * run_up {
        let cubic = &equations[(row + count - run_up % count) % count];
        let inverse = (pivot + cubic.block(0, 0)).inverse();
        let (upper, pair) = (
            inverse * cubic.block(0, 2),
            times(inverse, [sums[0] + cubic.sums[0], sums[1] + cubic.sums[1]]),
        );
        let taken = times(cubic.block(2, 0), pair);
        pivot = cubic.block(2, 2) - cubic.block(2, 0) * upper;
        sums = [cubic.sums[2] - taken[0], cubic.sums[3] - taken[1]];
        rows.push((upper, pair));
    }
    rows.push((DMat2::ZERO, times(pivot.inverse(), sums)));
    for row in (0..rows.len() - 1).rev() {
        let ((upper, pair), next) = (rows[row], rows[row + 1].1);
        let taken = times(upper, next);
        rows[row].1 = [pair[0] - taken[0], pair[1] - taken[1]];
    }
    let pair = |knot: usize| rows[run_up + if closed { knot % count } else { knot }].1;
    let pairs = memory::collect((0..=count).map(pair))?;
    match pairs.as_flattened().iter().all(|vector| vector.is_finite()) {
        true => Ok(pairs),
        false => Err(Error::new("points", Cause::Invalid("cannot be fitted within their error"))),
    }
}
