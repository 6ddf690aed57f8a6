//! Data as recorders and editors leave it: noisy, rounded to `float`, and in other units.

use crate::support::in_cube;
use arcway::DVec3;
use fastrand::Rng;

/// Metres, centimetres and pixels.
pub const UNITS: [f64; 3] = [1.0, 100.0, 32.0];

/// One way of spoiling a list of points.
#[derive(Clone, Copy, Debug)]
pub struct Untidy {
    pub unit: f64,
    /// The most that a coordinate moves, as a share of the way to the point's nearer neighbour.
    pub noise: f64,
    pub floats: bool,
    /// In metres.
    pub origin: DVec3,
}

impl Untidy {
    /// Every unit, in doubles and in floats, with each of these amounts of noise.
    pub fn all(noises: &[f64], random: &mut Rng) -> Vec<Self> {
        let mut all = Vec::new();
        for (&noise, unit) in noises.iter().flat_map(|noise| UNITS.map(|unit| (noise, unit))) {
            all.extend([false, true].map(|floats| Self {
                unit,
                noise,
                floats,
                origin: in_cube(random, 300.0),
            }));
        }
        all
    }

    pub fn point(&self, point: DVec3) -> DVec3 {
        let point = (point + self.origin) * self.unit;
        if self.floats { point.as_vec3().as_dvec3() } else { point }
    }

    pub fn points(&self, points: &[DVec3], random: &mut Rng) -> Vec<DVec3> {
        let spoil = |(index, &point): (usize, &DVec3)| {
            let neighbours = [index.wrapping_sub(1), index + 1].map(|other| points.get(other));
            let spacing = neighbours.into_iter().flatten().map(|other| other.distance(point));
            self.point(point + in_cube(random, self.noise * spacing.fold(f64::MAX, f64::min)))
        };
        points.iter().enumerate().map(spoil).collect()
    }
}

/// Points about `spacing` apart along straight lines between corners.
pub fn legs(corners: &[DVec3], spacing: f64) -> Vec<DVec3> {
    let leg = |pair: &[DVec3]| {
        let (from, to) = (pair[0], pair[1]);
        let steps = (from.distance(to) / spacing).round().max(1.0);
        (0..steps as usize).map(move |step| from.lerp(to, step as f64 / steps))
    };
    corners.windows(2).flat_map(leg).chain(corners.last().copied()).collect()
}

/// A level unit vector.
pub fn heading(angle: f64) -> DVec3 {
    DVec3::new(libm::sin(angle), 0.0, libm::cos(angle))
}
