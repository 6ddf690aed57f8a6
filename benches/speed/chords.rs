//! The usual method: one cumulative chord table, a binary search, and t interpolated.

use crate::support::oracle::Bezier;
use arcway::{DVec3, Frame};
use glam::{Mat3, Quat};

pub struct ChordTable {
    /// Each cubic in powers of t, from the constant up.
    cubics: Vec<[DVec3; 4]>,
    distances: Vec<f64>,
    /// Chords a segment are a power of two, so that no division finds the segment.
    shift: u32,
    step: f64,
}

pub fn powers(&[a, b, c, d]: &Bezier) -> [DVec3; 4] {
    [a, 3.0 * (b - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c)]
}

#[inline(always)]
fn point([a, b, c, d]: &[DVec3; 4], t: f64) -> DVec3 {
    ((d * t + c) * t + b) * t + a
}

impl ChordTable {
    pub fn new(track: &[Bezier], chords: usize) -> Self {
        assert!(chords.is_power_of_two());
        let cubics: Vec<_> = track.iter().map(powers).collect();
        let (mut distances, mut total) = (Vec::with_capacity(track.len() * chords + 1), 0.0);
        let step = 1.0 / chords as f64;
        distances.push(total);
        for cubic in &cubics {
            let mut last = cubic[0];
            distances.extend((1..chords as u32 + 1).map(|chord| {
                let next = point(cubic, f64::from(chord) * step);
                total += next.distance(std::mem::replace(&mut last, next));
                total
            }));
        }
        Self { cubics, distances, shift: chords.ilog2(), step }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.distances[..]) + size_of_val(&self.cubics[..])
    }

    #[inline(always)]
    fn locate(&self, distance: f64) -> (&[DVec3; 4], f64) {
        let chord =
            self.distances[1..self.distances.len() - 1].partition_point(|&start| start <= distance);
        let (from, to) = (self.distances[chord], self.distances[chord + 1]);
        let in_segment = f64::from(chord as u32 & ((1 << self.shift) - 1));
        (
            &self.cubics[chord >> self.shift],
            (in_segment + (distance - from) / (to - from)) * self.step,
        )
    }

    #[inline(always)]
    pub fn position(&self, distance: f64) -> DVec3 {
        let (cubic, t) = self.locate(distance);
        point(cubic, t)
    }

    /// From the tangent and world up, on Unity's axes.
    #[inline(always)]
    pub fn frame(&self, distance: f64) -> Frame {
        let (cubic, t) = self.locate(distance);
        let forward = ((cubic[3] * (3.0 * t) + 2.0 * cubic[2]) * t + cubic[1]).normalize();
        let right = DVec3::new(forward.z, 0.0, -forward.x).normalize();
        Frame { position: point(cubic, t), forward, up: forward.cross(right), right }
    }
}

/// A frame as an engine takes it: a position, then a quaternion.
#[inline(always)]
pub fn pose_floats(frame: Frame) -> [f32; 7] {
    let basis = Mat3::from_cols(frame.right.as_vec3(), frame.up.as_vec3(), frame.forward.as_vec3());
    let (position, rotation) = (frame.position.as_vec3(), Quat::from_mat3(&basis));
    [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w]
}
