//! The quickest peers: tables at equal distances, which need no search. They work in floats, check
//! nothing and fuse their multiply-adds. Their entries come from the exact path, so that only
//! interpolation costs them accuracy.

#![allow(clippy::disallowed_methods, reason = "a peer promises no bits")]

use crate::support::oracle::Bezier;
use arcway::{DVec3, Path};
use fearless_simd::{Level, dispatch, f32x4, f32x8, prelude::*};
use glam::{Vec4, Vec4Swizzles};

/// Between entries, except in the plot.
pub const SPACING: f64 = 0.2;
/// Distances whose entries are found together, in vectors.
const BLOCK: usize = 64;

/// Distances must lie on the path.
pub trait EvenTable {
    fn position(&self, distance: f64) -> [f32; 3];
    fn pose(&self, distance: f64) -> [f32; 7];
    fn positions(&self, distances: &[f64], out: &mut [[f32; 3]]);
    fn poses(&self, distances: &[f64], out: &mut [[f32; 7]]);
    /// What poses need, without padding.
    fn bytes(&self) -> usize;
}

/// A value at each of many equal distances, and one more past the end.
struct Entries<T> {
    values: Vec<T>,
    per_unit: f64,
}

impl<T: Copy> Entries<T> {
    /// The spacing shrinks a little, so that an entry lands on the end.
    fn new(path: &Path, spacing: f64, value: impl Fn(f64) -> T) -> Self {
        let steps = (path.length() / spacing).ceil();
        let at = |step| value(path.length() * (step as f64 / steps).min(1.0));
        Self { values: (0..steps as usize + 2).map(at).collect(), per_unit: steps / path.length() }
    }

    /// The entry before a distance, and the share of the way to the next.
    #[inline(always)]
    fn locate(&self, distance: f64) -> (u32, f32) {
        let steps = (distance * self.per_unit) as f32;
        // SAFETY: a distance on the path is a small number of steps.
        let index = unsafe { steps.to_int_unchecked::<i32>() };
        (index as u32, steps - index as f32)
    }

    #[inline(always)]
    fn pair(&self, index: u32) -> [T; 2] {
        // SAFETY: the index of a distance on the path has an entry after it.
        unsafe { self.values.as_ptr().add(index as usize).cast::<[T; 2]>().read() }
    }

    /// Gives `fill` the entries, shares and room of each whole block, and `one` what is left.
    #[inline(always)]
    fn in_blocks<O>(
        &self,
        distances: &[f64],
        out: &mut [O],
        mut fill: impl FnMut(&[u32; BLOCK], &[f32; BLOCK], &mut [O; BLOCK]),
        one: impl Fn(f64) -> O,
    ) {
        let ((blocks, rest), (outs, rest_out)) = (distances.as_chunks(), out.as_chunks_mut());
        let (mut indices, mut shares) = ([0; BLOCK], [0.0; BLOCK]);
        for (block, out) in blocks.iter().zip(outs) {
            let block: &[f64; BLOCK] = block;
            for item in 0..BLOCK {
                (indices[item], shares[item]) = self.locate(block[item]);
            }
            fill(&indices, &shares, out);
        }
        crate::paths::each(rest, rest_out, one);
    }
}

#[inline(always)]
fn put_pose(out: &mut [f32; 7], position: [f32; 4], rotation: &[f32]) {
    out[..4].copy_from_slice(&position);
    out[3..].copy_from_slice(rotation);
}

#[inline(always)]
fn joined(position: Vec4, rotation: Vec4) -> [f32; 7] {
    [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w]
}

#[repr(C, align(32))]
#[derive(Clone, Copy)]
struct Padded([Vec4; 2]);

/// Points and quaternions, with lerp and nlerp between them.
pub struct PointTable {
    poses: Entries<Padded>,
    /// Again on their own, so that reading a position loads no rotation.
    points: Entries<Vec4>,
    level: Level,
}

impl PointTable {
    pub fn new(path: &Path, spacing: f64, level: Level) -> Self {
        let point = |distance| path.position(distance).unwrap().as_vec3().extend(0.0);
        let rotation = |distance| path.pose(distance).unwrap().rotation.as_quat().into();
        let poses = Entries::new(path, spacing, |at| Padded([point(at), rotation(at)]));
        Self { poses, points: Entries::new(path, spacing, point), level }
    }

    /// The batch as it is usually written, with each quaternion normalised on its own.
    pub fn poses_in_turn(&self, distances: &[f64], out: &mut [[f32; 7]]) {
        dispatch!(self.level, simd => self.poses.in_blocks(distances, out, #[inline(always)] |indices, shares, out| {
            for item in 0..BLOCK {
                let (position, rotation) = self.blend(simd, indices[item], shares[item]);
                let squares = rotation * rotation;
                let pairs = squares + squares.slide::<2>(squares);
                let unit = rotation / (pairs + pairs.slide::<1>(pairs)).sqrt();
                put_pose(&mut out[item], position.to_array(), &unit.to_array());
            }
        }, |distance| self.pose(distance)));
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, index: u32, share: f32) -> (f32x4<S>, f32x4<S>) {
        let [Padded(from), Padded(to)] = self.poses.pair(index);
        let from = f32x8::load_array(simd, bytemuck::cast(from));
        (f32x8::load_array(simd, bytemuck::cast(to)) - from).mul_add(share, from).split()
    }
}

impl EvenTable for PointTable {
    #[inline(always)]
    fn position(&self, distance: f64) -> [f32; 3] {
        let (index, share) = self.points.locate(distance);
        let [from, to] = self.points.pair(index);
        (from + (to - from) * share).xyz().to_array()
    }

    #[inline(always)]
    fn pose(&self, distance: f64) -> [f32; 7] {
        let (index, share) = self.poses.locate(distance);
        let [Padded(from), Padded(to)] = self.poses.pair(index);
        let rotation = from[1] + (to[1] - from[1]) * share;
        joined(from[0] + (to[0] - from[0]) * share, rotation.normalize())
    }

    fn positions(&self, distances: &[f64], out: &mut [[f32; 3]]) {
        dispatch!(self.level, simd => self.points.in_blocks(distances, out, #[inline(always)] |indices, shares, out| {
            for item in 0..BLOCK {
                let [from, to] = self.points.pair(indices[item]);
                let from = f32x4::load_array(simd, from.to_array());
                let point = (f32x4::load_array(simd, to.to_array()) - from).mul_add(shares[item], from);
                out[item].copy_from_slice(&point.to_array()[..3]);
            }
        }, |distance| self.position(distance)));
    }

    /// Four quaternions share each square root and division.
    fn poses(&self, distances: &[f64], out: &mut [[f32; 7]]) {
        dispatch!(self.level, simd => self.poses.in_blocks(distances, out, #[inline(always)] |indices, shares, out| {
            for first in (0..BLOCK).step_by(4) {
                let four = [
                    self.blend(simd, indices[first], shares[first]),
                    self.blend(simd, indices[first + 1], shares[first + 1]),
                    self.blend(simd, indices[first + 2], shares[first + 2]),
                    self.blend(simd, indices[first + 3], shares[first + 3]),
                ];
                let rotations = four[0].1.combine(four[1].1).combine(four[2].1.combine(four[3].1));
                let squares = rotations * rotations;
                let pairs = squares + squares.slide_within_blocks::<2>(squares);
                let units = (rotations / (pairs + pairs.slide_within_blocks::<1>(pairs)).sqrt()).to_array();
                for item in 0..4 {
                    put_pose(&mut out[first + item], four[item].0.to_array(), &units[4 * item..][..4]);
                }
            }
        }, |distance| self.pose(distance)));
    }

    fn bytes(&self) -> usize {
        self.poses.values.len() * size_of::<[f32; 7]>()
    }
}

/// In powers of t, from the constant up.
#[repr(align(64))]
struct Cubic([Vec4; 4]);

/// The Bézier parameter, with lerp between entries, and then the cubic itself.
pub struct ParameterTable {
    parameters: Entries<f32>,
    cubics: Vec<Cubic>,
    level: Level,
}

impl ParameterTable {
    pub fn new(path: &Path, track: &[Bezier], spacing: f64, level: Level) -> Self {
        let cubic = |controls| {
            Cubic(crate::chords::powers(controls).map(|term: DVec3| term.as_vec3().extend(0.0)))
        };
        let last = (track.len() as f32).next_down();
        let parameter = |distance| (path.parameter(distance).unwrap() as f32).min(last);
        let parameters = Entries::new(path, spacing, parameter);
        Self { parameters, cubics: track.iter().map(cubic).collect(), level }
    }

    /// The segment, and t in it.
    #[inline(always)]
    fn spot([from, to]: [f32; 2], share: f32) -> (u32, f32) {
        let parameter = from + (to - from) * share;
        // SAFETY: it lies between two entries, which are small and positive.
        let segment = unsafe { parameter.to_int_unchecked::<i32>() };
        (segment as u32, parameter - segment as f32)
    }

    #[inline(always)]
    fn cubic(&self, segment: u32) -> [Vec4; 4] {
        // SAFETY: every entry is below the number of segments.
        unsafe { self.cubics.get_unchecked(segment as usize).0 }
    }

    #[inline(always)]
    fn spots(&self, indices: &[u32; BLOCK], shares: &[f32; BLOCK]) -> ([u32; BLOCK], [f32; BLOCK]) {
        let (mut pairs, mut segments, mut ts) = ([[0.0; 2]; BLOCK], [0; BLOCK], [0.0; BLOCK]);
        for item in 0..BLOCK {
            pairs[item] = self.parameters.pair(indices[item]);
        }
        for item in 0..BLOCK {
            (segments[item], ts[item]) = Self::spot(pairs[item], shares[item]);
        }
        (segments, ts)
    }

    /// The point and the velocity.
    #[inline(always)]
    fn motion<S: Simd>(&self, simd: S, segment: u32, t: f32) -> [[f32; 4]; 2] {
        let [a, b, c, d] = self.cubic(segment);
        let d = f32x4::load_array(simd, d.to_array());
        let inner = d.mul_add(t, f32x4::load_array(simd, c.to_array()));
        let outer = inner.mul_add(t, f32x4::load_array(simd, b.to_array()));
        let point = outer.mul_add(t, f32x4::load_array(simd, a.to_array()));
        [point.to_array(), d.mul_add(t, inner).mul_add(t, outer).to_array()]
    }

    #[inline(always)]
    fn one_motion(&self, distance: f64) -> [[f32; 4]; 2] {
        let (index, share) = self.parameters.locate(distance);
        let (segment, t) = Self::spot(self.parameters.pair(index), share);
        dispatch!(Level::baseline(), simd => self.motion(simd, segment, t))
    }
}

/// The level rotation that faces along a velocity, on Unity's axes: a yaw and then a pitch, each
/// from the tangent of its half angle.
#[inline(always)]
fn level_rotation(x: f32, y: f32, z: f32) -> [f32; 4] {
    let flat_squared = x * x + z * z;
    let (flat, speed) = (flat_squared.sqrt(), (flat_squared + y * y).sqrt());
    let (sine, cosine) = if z < 0.0 { (flat - z, x) } else { (x, flat + z) };
    let (dip, run) = (-y, speed + flat);
    let scale = ((sine * sine + cosine * cosine) * (dip * dip + run * run)).sqrt().recip();
    let (sine, cosine) = (sine * scale, cosine * scale);
    [cosine * dip, sine * run, -sine * dip, cosine * run]
}

impl EvenTable for ParameterTable {
    #[inline(always)]
    fn position(&self, distance: f64) -> [f32; 3] {
        Vec4::from(self.one_motion(distance)[0]).xyz().to_array()
    }

    #[inline(always)]
    fn pose(&self, distance: f64) -> [f32; 7] {
        let [point, [x, y, z, _]] = self.one_motion(distance);
        joined(point.into(), level_rotation(x, y, z).into())
    }

    fn positions(&self, distances: &[f64], out: &mut [[f32; 3]]) {
        dispatch!(self.level, simd => self.parameters.in_blocks(distances, out, #[inline(always)] |indices, shares, out| {
            let (segments, ts) = self.spots(indices, shares);
            for item in 0..BLOCK {
                out[item].copy_from_slice(&self.motion(simd, segments[item], ts[item])[0][..3]);
            }
        }, |distance| self.position(distance)));
    }

    fn poses(&self, distances: &[f64], out: &mut [[f32; 7]]) {
        dispatch!(self.level, simd => self.parameters.in_blocks(distances, out, #[inline(always)] |indices, shares, out| {
            let ((segments, ts), mut turns) = (self.spots(indices, shares), [[0.0; 4]; BLOCK]);
            for item in 0..BLOCK {
                let [point, velocity] = self.motion(simd, segments[item], ts[item]);
                out[item][..4].copy_from_slice(&point);
                turns[item] = velocity;
            }
            // On its own, this loop takes a vector of square roots at a time.
            for turn in &mut turns {
                *turn = level_rotation(turn[0], turn[1], turn[2]);
            }
            for item in 0..BLOCK {
                out[item][3..].copy_from_slice(&turns[item]);
            }
        }, |distance| self.pose(distance)));
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.parameters.values[..]) + self.cubics.len() * size_of::<[[f32; 3]; 4]>()
    }
}
