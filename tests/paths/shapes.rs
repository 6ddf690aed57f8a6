//! Curves that several tests use.

use crate::support::oracle::{Bezier, controls};
use crate::support::{between, in_cube, points};
use arcway::{DQuat, DVec3, Knot, Orientation, Path, PathOptions};
use std::f64::consts::TAU;

pub fn oriented(orientation: Orientation) -> PathOptions<'static> {
    PathOptions { orientation, ..PathOptions::default() }
}

pub fn closed() -> PathOptions<'static> {
    PathOptions { closed: true, ..PathOptions::default() }
}

pub fn polyline<const N: usize>(corners: [[f64; 3]; N]) -> Path {
    Path::from_polyline(&points(corners), &PathOptions::default()).unwrap()
}

pub fn cubic(controls: [[f64; 3]; 4]) -> Path {
    Path::from_cubics(&points(controls), &PathOptions::default()).unwrap()
}

pub fn built(cubics: &[Bezier], options: PathOptions) -> Path {
    Path::from_cubics(&controls(cubics), &options).unwrap()
}

pub fn square() -> Path {
    let corners = points([[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [10.0, 0.0, 10.0], [0.0, 0.0, 10.0]]);
    Path::from_polyline(&corners, &closed()).unwrap()
}

/// Knots on a curve, given as its point and velocity at each angle, at `steps` a turn.
pub fn traced(
    turns: usize,
    steps: usize,
    curve: impl Fn(f64, f64, f64) -> (DVec3, DVec3),
) -> Vec<Knot> {
    let step = TAU / steps as f64;
    let knot = |index| {
        let angle = index as f64 * step;
        let (position, velocity) = curve(angle, libm::sin(angle), libm::cos(angle));
        let handle_out = velocity * (4.0 / 3.0 * libm::tan(step / 4.0));
        Knot { position, handle_in: -handle_out, handle_out }
    };
    (0..=turns * steps).map(knot).collect()
}

/// A closed curve that is not planar, and is steep in places.
pub fn saddle() -> Vec<DVec3> {
    points([
        [0.0, 0.0, 0.0],
        [9.0, 2.0, 1.0],
        [10.0, 14.0, 3.0],
        [4.0, 15.0, 9.0],
        [-3.0, 6.0, 8.0],
        [-6.0, -1.0, 2.0],
    ])
    .into()
}

pub fn random_rotation(random: &mut fastrand::Rng) -> DQuat {
    DQuat::from_scaled_axis(in_cube(random, 2.0))
}

/// The angle between two rotations, exact even when it is tiny.
pub fn turn_between(a: DQuat, b: DQuat) -> f64 {
    let turn = a.conjugate() * b;
    2.0 * libm::atan2(turn.xyz().length(), turn.w.abs())
}

/// Up to six cubics with cusps, near cusps, zero and noisy handles, points and mixed scales.
pub fn hostile(random: &mut fastrand::Rng) -> Vec<Bezier> {
    let mut start = in_cube(random, 100.0);
    let mut cubic = |first: bool| {
        let size = libm::pow(10.0, between(random, -3.0, 3.0));
        let [a, b, c] = [(); 3].map(|()| in_cube(random, size));
        let speck = in_cube(random, 1.0) * size * libm::pow(10.0, between(random, -12.0, -2.0));
        let (t, zero) = (between(random, 0.02, 0.98), DVec3::ZERO);
        // The last leg that makes the derivative zero at t.
        let stopping = -(a * (1.0 - t) * (1.0 - t) + b * 2.0 * t * (1.0 - t)) / (t * t);
        let shrunk = |legs: [DVec3; 3]| legs.map(|leg| leg * t * t);
        let legs = match random.usize(..if first { 10 } else { 11 }) {
            0 => [zero, b, c],
            1 => [a, b, zero],
            2 => [zero, b, zero],
            3 => [speck, b, -speck],
            4 => shrunk([a, b, stopping]),
            5 => shrunk([a, b, stopping + speck]),
            6 => [a, a * between(random, -3.0, 1.0), a * between(random, -1.0, 2.0)],
            7 => [a, -a + speck, a],
            8 => [zero, zero, c],
            9 => [a, b, c],
            _ => [zero; 3],
        };
        let from = start;
        let [b, c, d] = legs.map(|leg| {
            start += leg;
            start
        });
        [from, b, c, d]
    };
    let mut cubics = vec![cubic(true)];
    cubics.extend((0..5).map(|_| cubic(false)));
    cubics.truncate(random.usize(1..=6));
    cubics
}
