//! Slow, plain answers that share no code or method with the library.

use arcway::DVec3;

pub type Bezier = [DVec3; 4];

/// De Casteljau's construction.
pub fn point([a, b, c, d]: Bezier, t: f64) -> DVec3 {
    let mix = |from: DVec3, to: DVec3| from + (to - from) * t;
    mix(mix(mix(a, b), mix(b, c)), mix(mix(b, c), mix(c, d)))
}

pub fn velocity([a, b, c, d]: Bezier, t: f64) -> DVec3 {
    3.0 * ((b - a) * (1.0 - t) * (1.0 - t) + (c - b) * 2.0 * t * (1.0 - t) + (d - c) * t * t)
}

/// The 3n + 1 control points of n cubics.
pub fn controls(cubics: &[Bezier]) -> Vec<DVec3> {
    cubics
        .iter()
        .flat_map(|cubic| &cubic[..3])
        .copied()
        .chain(cubics.last().map(|last| last[3]))
        .collect()
}

pub fn cubics(controls: &[DVec3]) -> Vec<Bezier> {
    controls.windows(4).step_by(3).map(|four| four.try_into().unwrap()).collect()
}

/// Arc length by Simpson's rule, halving until it settles.
pub fn arc_length(cubic: Bezier, from: f64, to: f64) -> f64 {
    fn refine(
        speed: &impl Fn(f64) -> f64,
        [a, b]: [f64; 2],
        [fa, fm, fb]: [f64; 3],
        allowed: f64,
    ) -> f64 {
        let middle = (a + b) / 2.0;
        let (left, right) = (speed((a + middle) / 2.0), speed((middle + b) / 2.0));
        let coarse = (fa + 4.0 * fm + fb) / 6.0;
        let fine = (fa + 4.0 * left + 2.0 * fm + 4.0 * right + fb) / 12.0;
        if (fine - coarse).abs() <= allowed || b - a < 1e-10 {
            return (b - a) * (fine + (fine - coarse) / 15.0);
        }
        refine(speed, [a, middle], [fa, left, fm], allowed)
            + refine(speed, [middle, b], [fm, right, fb], allowed)
    }
    let size: f64 = cubic.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let speed = |t| velocity(cubic, t).length();
    refine(&speed, [from, to], [from, (from + to) / 2.0, to].map(speed), 1e-13 * size)
}

/// A true point of a curve.
#[derive(Clone, Copy, Debug)]
pub struct Truth {
    pub distance: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    /// The index of the cubic, plus t.
    pub parameter: f64,
}

/// The true points at `steps` + 1 parameters of each cubic, which crowd towards its ends.
pub fn walk(cubics: &[Bezier], steps: usize) -> Vec<Truth> {
    let (mut truths, mut start, mut lost) = (Vec::new(), 0.0, 0.0);
    for (index, &cubic) in cubics.iter().enumerate() {
        let (mut from, mut along) = (0.0, 0.0);
        for step in 0..=steps {
            let share = step as f64 / steps as f64;
            let t = share * share * (3.0 - 2.0 * share);
            along += arc_length(cubic, from, t);
            from = t;
            let (position, velocity) = (point(cubic, t), velocity(cubic, t));
            truths.push(Truth {
                distance: start + (along + lost),
                position,
                velocity,
                parameter: index as f64 + t,
            });
        }
        let end = start + along;
        (start, lost) = (end, lost + (along - (end - start)));
    }
    truths
}

/// The gap from a point to the curve: many samples of each cubic, then a ternary search round
/// each sample that is nearer than its neighbours.
pub fn gap(cubics: &[Bezier], target: DVec3) -> f64 {
    const SAMPLES: usize = 96;
    let mut least =
        cubics.iter().map(|cubic| cubic[0].distance(target)).fold(f64::INFINITY, f64::min);
    for &cubic in cubics {
        let radius = cubic
            .iter()
            .map(|control| control.distance_squared(cubic[0]))
            .fold(0.0, f64::max)
            .sqrt();
        if cubic[0].distance(target) - radius > least {
            continue;
        }
        let gap = |t: f64| point(cubic, t.clamp(0.0, 1.0)).distance_squared(target);
        let at = |sample: usize| (sample as f64 - 1.0) / SAMPLES as f64;
        let gaps: [f64; SAMPLES + 3] = std::array::from_fn(|sample| gap(at(sample)));
        for sample in
            (1..=SAMPLES + 1).filter(|&i| gaps[i] <= gaps[i - 1] && gaps[i] <= gaps[i + 1])
        {
            let (mut low, mut high) = (at(sample - 1).max(0.0), at(sample + 1).min(1.0));
            while high - low > 1e-13 {
                let third = (high - low) / 3.0;
                if gap(low + third) < gap(high - third) { high -= third } else { low += third }
            }
            least = least.min(gap(low).sqrt());
        }
    }
    least
}
