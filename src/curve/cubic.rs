//! The cubic Bézier that every input becomes, and the quadratic that is its derivative.

use super::bernstein::{dot, each_rise};
use arrayvec::ArrayVec;
use bytemuck::NoUninit;
use fearless_simd::{f64x4, prelude::*};
use glam::DVec3;

/// Handles are kept relative to their knots, so directions stay exact far from the origin.
#[repr(C)]
#[derive(Clone, Copy, Debug, NoUninit)]
pub(crate) struct Cubic {
    pub start: DVec3,
    /// From the start to the second control point.
    pub leave: DVec3,
    /// From the third control point to the end.
    pub arrive: DVec3,
    pub end: DVec3,
}

/// A quadratic Bézier of vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quadratic(pub [DVec3; 3]);

impl Cubic {
    pub fn from_controls([start, second, third, end]: [DVec3; 4]) -> Self {
        Self { start, leave: second - start, arrive: end - third, end }
    }

    pub fn from_quadratic([start, control, end]: [DVec3; 3]) -> Self {
        let two_thirds = |leg: DVec3| leg * 2.0 / 3.0;
        Self { start, leave: two_thirds(control - start), arrive: two_thirds(end - control), end }
    }

    pub fn line(start: DVec3, end: DVec3) -> Self {
        let third = (end - start) / 3.0;
        Self { start, leave: third, arrive: third, end }
    }

    /// The control points as seen from `origin`.
    #[inline(always)]
    pub fn controls(&self, origin: DVec3) -> [DVec3; 4] {
        let (start, end) = (self.start - origin, self.end - origin);
        [start, start + self.leave, end - self.arrive, end]
    }

    /// The sides of the control polygon, which are a third of the derivative.
    #[inline(always)]
    pub fn legs(&self) -> Quadratic {
        Quadratic([self.leave, self.end - self.start - self.leave - self.arrive, self.arrive])
    }

    /// The length of the control polygon, which is never less than the curve's.
    pub fn polygon(&self) -> f64 {
        self.legs().0.iter().map(|leg| leg.length()).sum()
    }

    /// Exact at both ends.
    #[inline(always)]
    pub fn point(&self, t: f64) -> DVec3 {
        if t >= 1.0 { self.end } else { self.start + self.offset(t) }
    }

    /// The point at `t` as seen from the start.
    #[inline(always)]
    pub fn offset(&self, t: f64) -> DVec3 {
        let (s, chord) = (1.0 - t, self.end - self.start);
        (self.leave * s - self.arrive * t) * (3.0 * s * t) + chord * (t * t * (1.0 + 2.0 * s))
    }

    /// The same curve between two parameters, as a cubic of its own.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let leg = |t| self.legs().at(t) * (to - from);
        Self { start: self.point(from), leave: leg(from), arrive: leg(to), end: self.point(to) }
    }

    pub fn reversed(&self) -> Self {
        Self { start: self.end, leave: -self.arrive, arrive: -self.leave, end: self.start }
    }

    /// The image under an affine map, given as what it does to points and to vectors.
    pub fn mapped(&self, point: impl Fn(DVec3) -> DVec3, vector: impl Fn(DVec3) -> DVec3) -> Self {
        let (leave, arrive) = (vector(self.leave), vector(self.arrive));
        Self { start: point(self.start), leave, arrive, end: point(self.end) }
    }

    /// The curvature vector, or zero where the legs are no longer than `noise`.
    pub fn curvature(&self, t: f64, noise: f64) -> DVec3 {
        let legs = self.legs();
        match legs.at(t).length() > legs.stop_size(noise) {
            true => curvature(3.0 * legs.at(t), 3.0 * legs.derivative(t)),
            false => DVec3::ZERO,
        }
    }
}

/// The part of the acceleration that lies across the velocity, at unit speed.
#[inline(always)]
pub(crate) fn curvature(velocity: DVec3, acceleration: DVec3) -> DVec3 {
    let scale = velocity.length_squared().recip();
    (acceleration - velocity * (acceleration.dot(velocity) * scale)) * scale
}

impl Quadratic {
    #[inline(always)]
    pub fn at(&self, t: f64) -> DVec3 {
        self.blossom(t, t)
    }

    /// The x, y and z at four parameters.
    #[inline(always)]
    pub fn at_four<S: Simd>(&self, t: f64x4<S>) -> [f64x4<S>; 3] {
        let ([a, b, c], s) = (self.0, f64x4::splat(t.token(), 1.0) - t);
        let (wa, wb, wc) = (s * s, s * t * 2.0, t * t);
        [
            wa * a.x + wb * b.x + wc * c.x,
            wa * a.y + wb * b.y + wc * c.y,
            wa * a.z + wb * b.z + wc * c.z,
        ]
    }

    #[inline(always)]
    pub fn derivative(&self, t: f64) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a) * (2.0 - 2.0 * t) + (c - b) * (2.0 * t)
    }

    #[inline(always)]
    fn blossom(&self, t: f64, u: f64) -> DVec3 {
        let [a, b, c] = self.0;
        a * ((1.0 - t) * (1.0 - u)) + b * (t * (1.0 - u) + u * (1.0 - t)) + c * (t * u)
    }

    #[inline(always)]
    pub fn part(&self, from: f64, to: f64) -> Self {
        Self([self.at(from), self.blossom(from, to), self.at(to)])
    }

    #[inline(always)]
    pub fn scaled(&self, factor: f64) -> Self {
        let [a, b, c] = self.0;
        Self([a * factor, b * factor, c * factor])
    }

    /// No value is longer than this.
    #[inline(always)]
    pub fn longest(&self) -> f64 {
        let [a, b, c] = self.0;
        a.length_squared().max(b.length_squared()).max(c.length_squared()).sqrt()
    }

    /// The size at or under which a leg counts as zero. A curve that is itself as small as the
    /// noise keeps its longer legs.
    pub fn stop_size(&self, noise: f64) -> f64 {
        noise.min(self.longest() / 8.0)
    }

    /// Whether all of its values point one way, but for rounding.
    pub fn is_straight(&self) -> bool {
        const STRAIGHT: f64 = 1e-9;
        let [a, b, c] = self.0;
        [b, c].iter().all(|&other| a.cross(other).abs().max_element() < STRAIGHT * a.dot(other))
    }

    /// A quick test that no value is as short as `limit`. It may say no when none is.
    #[inline(always)]
    pub fn stays_above(&self, limit: f64) -> bool {
        let [a, b, c] = self.0;
        let mean = a + b + c;
        [a, b, c].iter().fold(true, |above, leg| above & (leg.dot(mean) > limit * mean.length()))
    }

    /// The minima of the length that lie inside the curve and are at most `limit`.
    pub fn dips(&self, limit: f64) -> ArrayVec<f64, 2> {
        let [a, b, c] = self.0;
        let mut dips = ArrayVec::new();
        if !self.stays_above(limit) {
            each_rise::<4>(dot(self.0, [b - a, c - b]), |t| {
                if t > 0.0 && t < 1.0 && self.at(t).length() <= limit {
                    dips.push(t);
                }
            });
        }
        dips
    }
}
