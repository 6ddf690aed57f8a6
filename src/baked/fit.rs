//! Covers a path with cubics in distance, and checks each against the path.

use super::MAX_BAKED_SPANS;
use super::grid::{Grid, STEP};
use super::table::{Lanes, Span};
use crate::error::{Cause, Error, Result};
use crate::memory;
use crate::path::Path;
use glam::{DVec3, DVec4};
use std::f64::consts::FRAC_1_SQRT_2;

/// A cubic passes through the path at these shares of its span. With both ends among them,
/// neighbours meet; the other two make its three peaks of error equal.
const NODES: [f64; 4] = [0.0, 1.0 - FRAC_1_SQRT_2, FRAC_1_SQRT_2, 1.0];
/// It is checked at those peaks first, and then between them.
const CHECKS: [f64; 11] = [0.5, 0.117, 0.883, 0.03, 0.07, 0.19, 0.4, 0.6, 0.81, 0.93, 0.97];
/// And at these shares of each of the path's own spans, so that no narrow feature slips through.
const INNER_CHECKS: [f64; 6] = [0.0, 0.15, 0.38, 0.62, 0.85, 1.0];

/// The share of the tolerance for the checked error. The rest is for peaks between checks, and
/// for rounding.
const FIT_SHARE: f64 = 0.8;
/// The share for rounding in the terms that grow across a span.
const ROUNDING_SHARE: f64 = 0.1;
/// The gap allowed between quaternions, for each radian of tolerance. A half would keep the angle,
/// but they are not normalised: this keeps their squared length within a fifth of the tolerance.
const QUATERNION_SHARE: f64 = 0.1 * FIT_SHARE;
/// The relative error of one rounding to float.
const ROUNDING: f64 = f32::EPSILON as f64 / 2.0;

/// A span this narrow has no room for four nodes, and holds the pose at its start.
const NARROWEST: f64 = 8.0 * STEP;
/// Aims this far under the longest span that should pass, since a miss wastes a whole fit.
const CAUTION: f64 = 0.97;
/// How far one error may shrink or grow the next try: it says little about very different sizes.
const WIDTH_CHANGE: (f64, f64) = (0.25, 4.0);
/// A span that passes is tried longer if that would leave no more than this share of the spans.
const WORTH_RETRYING: f64 = 0.9;
/// Slopes beside a joint are measured over this share of the path's span.
const SLOPE_REACH: f64 = 1.0 / 1024.0;
/// A cubic across a kink is out by about its width times the change of slope times this.
const KINK_ERROR: f64 = 1.0 / 32.0;

/// A pose relative to the origin, or a term of a polynomial of them.
#[derive(Clone, Copy, Default)]
struct Term {
    position: DVec3,
    rotation: DVec4,
}

pub(super) struct Fitter<'a> {
    pub path: &'a Path,
    pub origin: DVec3,
    pub grid: Grid,
    pub tolerance: f64,
    pub angle_tolerance: f64,
}

/// Spans, and the shifted distance at which each starts.
#[derive(Default)]
pub(super) struct Fitted {
    pub spans: Vec<Span>,
    pub starts: Vec<f64>,
}

impl Fitter<'_> {
    pub fn fit(&self) -> Result<Fitted> {
        let length = self.path.length();
        // Where the path's own polynomials change.
        let joints = memory::collect(self.path.span_starts())?;
        let (mut fitted, mut first, mut width) = (Fitted::default(), 0, f64::INFINITY);
        for last in 1..joints.len() {
            if last == joints.len() - 1 || self.is_sharp(&joints[last - 1..=last + 1])? {
                self.cover(&joints[first..=last], &mut width, &mut fitted)?;
                first = last;
            }
        }
        // The end has a span of its own: on a closed path it has the rotation of the start.
        fitted.push(self.grid.shifted(length), constant(self.at(length)?))?;
        Ok(fitted)
    }

    fn at(&self, distance: f64) -> Result<Term> {
        let pose = self.path.pose(distance)?;
        Ok(Term { position: pose.position - self.origin, rotation: pose.rotation.into() })
    }

    /// An error over what is allowed, at a place this far from the origin.
    fn excess(&self, error: Term, reach: f64) -> f64 {
        let allowed = (FIT_SHARE * self.tolerance).max(0.5 * ROUNDING * reach);
        let turned = error.rotation.length() / (QUATERNION_SHARE * self.angle_tolerance);
        (error.position.length() / allowed).max(turned)
    }

    /// Whether the pose jumps or kinks at the middle of three joints, so that a span must end there.
    fn is_sharp(&self, joints: &[f64]) -> Result<bool> {
        let [before, joint, after] = [joints[0], joints[1], joints[2]];
        let (back, ahead) = ((joint - before) * SLOPE_REACH, (after - joint) * SLOPE_REACH);
        let (arriving, leaving) = (self.at(joint.next_down())?, self.at(joint)?);
        let slope_in = (arriving - self.at((joint.next_down() - back).max(0.0))?) * back.recip();
        let slope_out = (self.at(joint + ahead)? - leaving) * ahead.recip();
        let kink = (slope_out - slope_in) * (KINK_ERROR * (after - before));
        let reach = leaving.position.length();
        Ok(self.excess(leaving - arriving, reach) + self.excess(kink, reach) > 1.0)
    }

    /// Covers the stretch from the first joint to the last with spans that are about as long as
    /// their error allows. `width` is the next to try.
    fn cover(&self, joints: &[f64], width: &mut f64, fitted: &mut Fitted) -> Result<()> {
        let [mut from, end] = [joints[0], joints[joints.len() - 1]].map(|at| self.grid.shifted(at));
        let mut may_grow = true;
        while from < end {
            // Equal shares of what is left, so that no sliver ends the stretch.
            let shares = libm::ceil((end - from) / *width);
            let to =
                if shares > 1.0 { (from + (end - from) / shares).max(from + STEP) } else { end };
            let (cubic, excess) = self.attempt(joints, from, to)?;
            // The error of a cubic goes with the fourth power of its width.
            let change = (CAUTION / excess.sqrt().sqrt()).max(WIDTH_CHANGE.0).min(WIDTH_CHANGE.1);
            *width = (to - from) * change;
            let is_short = libm::ceil((end - from) / *width) <= WORTH_RETRYING * shares;
            if excess > 1.0 {
                (*width, may_grow) = (width.min(to - from - STEP), false);
            } else if !may_grow || to == end || !is_short {
                fitted.push(from, cubic)?;
                (from, may_grow) = (to, true);
            }
        }
        Ok(())
    }

    /// The cubic between two shifted distances, and its worst error over what is allowed.
    fn attempt(&self, joints: &[f64], from: f64, to: f64) -> Result<([Term; 4], f64)> {
        // Rounding to the grid must not take a sample across a corner.
        let (low, high) = (joints[0], joints[joints.len() - 1].next_down());
        let exact = |shifted: f64| self.at(self.grid.distance(shifted).clamp(low, high));
        let (start, width) = (exact(from)?, to - from);
        if width <= NARROWEST {
            return Ok((constant(start), 0.0));
        }
        let nodes = NODES.map(|share| from + share * width);
        let values = [start, exact(nodes[1])?, exact(nodes[2])?, exact(to)?];
        let cubic @ [a, b, c, d] = interpolate(nodes.map(|node| node - from), values);

        // No point of the span is nearer to the origin than this.
        let reach = (a.position.length() - width / self.grid.scale).max(0.0);
        let excess_at = |shifted: f64| {
            let along = shifted - from;
            Ok(self.excess(((d * along + c) * along + b) * along + a - exact(shifted)?, reach))
        };
        let mut worst = self.rounding_excess(cubic, width, reach);
        for share in CHECKS {
            worst = worst.max(excess_at(from + share * width)?);
        }
        let first = joints.partition_point(|&joint| self.grid.shifted(joint) <= from) - 1;
        for pair in joints[first..].windows(2) {
            let [left, right] = [pair[0], pair[1]].map(|joint| self.grid.shifted(joint));
            if left >= to || worst > 1.0 {
                break;
            }
            for shifted in INNER_CHECKS.map(|share| left + share * (right - STEP - left)) {
                if shifted > from && shifted < to {
                    worst = worst.max(excess_at(shifted)?);
                }
            }
        }
        Ok((cubic, worst))
    }

    /// Floats round the terms of a wide span by more than they round a position near the origin.
    /// This is a bound on that over what is allowed, scaled to grow as an error of fit does.
    fn rounding_excess(&self, cubic: [Term; 4], width: f64, reach: f64) -> f64 {
        let [_, b, c, d] = cubic.map(|term| term.position.length());
        if c.max(d) > f32::MAX.into() {
            return f64::INFINITY;
        }
        // Each factor counts the roundings that its term goes through.
        let travel = width * (5.0 * b + width * (8.0 * c + width * 10.0 * d));
        let excess = ROUNDING * travel / (ROUNDING_SHARE * self.tolerance + ROUNDING * reach);
        (excess * excess) * (excess * excess)
    }
}

impl Fitted {
    fn push(&mut self, start: f64, cubic: [Term; 4]) -> Result<()> {
        let count = self.spans.len() + 1;
        if count > MAX_BAKED_SPANS {
            let cause = Cause::TooLarge { count, what: "spans or more", limit: MAX_BAKED_SPANS };
            return Err(Error::new("path", cause));
        }
        memory::push(&mut self.starts, start)?;
        memory::push(&mut self.spans, Span(cubic.map(Term::lanes)))
    }
}

fn constant(value: Term) -> [Term; 4] {
    [value, Term::default(), Term::default(), Term::default()]
}

/// The cubic through four values, in powers from the constant up, by Newton's divided differences.
fn interpolate(nodes: [f64; 4], mut terms: [Term; 4]) -> [Term; 4] {
    for order in 1..4 {
        for node in (order..4).rev() {
            let run = nodes[node] - nodes[node - order];
            terms[node] = (terms[node] - terms[node - 1]) * run.recip();
        }
    }
    for node in (0..3).rev() {
        for power in node..3 {
            terms[power] = terms[power] - terms[power + 1] * nodes[node];
        }
    }
    terms
}

impl Term {
    fn lanes(self) -> Lanes<f32> {
        let ([x, y, z], [i, j, k, w]) = (self.position.to_array(), self.rotation.to_array());
        // Subnormal floats are slow on some processors, and most GPUs take them for zero.
        [x, y, z, i, i, j, k, w]
            .map(|lane| if (lane as f32).is_normal() { lane as f32 } else { 0.0 })
    }
}

impl std::ops::Add for Term {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { position: self.position + other.position, rotation: self.rotation + other.rotation }
    }
}

impl std::ops::Sub for Term {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { position: self.position - other.position, rotation: self.rotation - other.rotation }
    }
}

impl std::ops::Mul<f64> for Term {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { position: self.position * factor, rotation: self.rotation * factor }
    }
}
