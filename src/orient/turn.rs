//! How the rotation changes across one span: a quaternion of degree 5 in the share of its length.

use crate::measure::poly;
use fearless_simd::{f64x4, f64x8, prelude::*};
use glam::{DQuat, DVec4};

/// A turn while it is worked on, as its terms from the constant up. Its values are near unit
/// length, and are normalised when read.
#[derive(Clone, Copy)]
pub(super) struct Turn(pub [DVec4; 6]);

/// A turn as it is kept, in two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct PackedTurn([[f32; 8]; 3]);

impl Turn {
    #[inline(always)]
    pub fn still(rotation: DQuat) -> Self {
        Self::straight(rotation, rotation)
    }

    /// Only its ends are rotations.
    #[inline(always)]
    pub fn straight(from: DQuat, to: DQuat) -> Self {
        let zero = DVec4::ZERO;
        Self([from.into(), (to - from).into(), zero, zero, zero, zero])
    }

    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.0[1..] == [DVec4::ZERO; 5]
    }

    #[inline(always)]
    pub fn start(&self) -> DQuat {
        DQuat::from_vec4(self.0[0])
    }

    #[inline(always)]
    pub fn end(&self) -> DQuat {
        let [a, b, c, d, e, f] = self.0;
        DQuat::from_vec4(a + ((b + c) + (d + (e + f))))
    }

    #[inline(always)]
    pub fn at(&self, u: f64) -> DQuat {
        let [a, b, c, d, e, f] = self.0;
        DQuat::from_vec4(((((f * u + e) * u + d) * u + c) * u + b) * u + a)
    }

    #[inline(always)]
    pub fn slope(&self, u: f64) -> DQuat {
        let [_, b, c, d, e, f] = self.0;
        DQuat::from_vec4((((f * (5.0 * u) + e * 4.0) * u + d * 3.0) * u + c * 2.0) * u + b)
    }

    /// The same values between two shares. The second may be the lower.
    #[inline(always)]
    pub fn part(self, [from, to]: [f64; 2]) -> Self {
        if (from, to) == (0.0, 1.0) || self.is_still() {
            self
        } else {
            Self(poly::part(self.0, from, to))
        }
    }

    /// Applies a linear map to every value.
    #[inline(always)]
    pub fn map(mut self, map: impl Fn(DQuat) -> DQuat) -> Self {
        for term in &mut self.0 {
            *term = map(DQuat::from_vec4(*term)).into();
        }
        self
    }

    /// Rounds it, starting from `start`, which is its own but for rounding.
    #[inline(always)]
    pub fn pack(&self, start: DQuat) -> PackedTurn {
        let mut terms = [DVec4::from(start).as_vec4().to_array(); 6];
        // The last term is small, and makes up for the rounding of the others. So the span ends
        // on the very floats that the next starts with.
        let mut rest =
            DVec4::from(self.end()).as_vec4().as_dvec4() - DVec4::from(start).as_vec4().as_dvec4();
        for (slot, term) in terms[1..5].iter_mut().zip(&self.0[1..5]) {
            *slot = term.as_vec4().to_array();
            rest -= term.as_vec4().as_dvec4();
        }
        terms[5] = rest.as_vec4().to_array();
        PackedTurn(bytemuck::cast(terms))
    }
}

impl PackedTurn {
    #[inline(always)]
    pub fn unpack(&self) -> Turn {
        Turn(bytemuck::cast([self.pair(0), self.pair(1), self.pair(2)]))
    }

    /// The value at a share. Even and odd terms go side by side.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, u: f64) -> f64x4<S> {
        let (low, middle) =
            (f64x8::load_array(simd, self.pair(0)), f64x8::load_array(simd, self.pair(1)));
        let (high, square) = (f64x8::load_array(simd, self.pair(2)), f64x8::splat(simd, u * u));
        let (even, odd) = ((high * square + middle) * square + low).split();
        even + odd * u
    }

    #[inline(always)]
    fn pair(&self, index: usize) -> [f64; 8] {
        let mut terms = [0.0; 8];
        for (term, &float) in terms.iter_mut().zip(&self.0[index]) {
            *term = f64::from(float);
        }
        terms
    }
}
