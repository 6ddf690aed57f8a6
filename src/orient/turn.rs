//! How the rotation changes across one span: a quaternion of degree 5 in the span's parameter.

use crate::measure::bow;
use fearless_simd::{f32x8, f64x4, prelude::*};
use glam::{DQuat, DVec4};

/// A turn while it is worked on. Its values are near unit length, and are normalised when read.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub ends: [DVec4; 2],
    pub bow: [DVec4; 4],
}

/// A turn as it is kept: its ends and then its bow, in two cache lines.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct PackedTurn([[f32; 8]; 3]);

impl Turn {
    pub fn still(rotation: DQuat) -> Self {
        Self { ends: [rotation.into(); 2], bow: [DVec4::ZERO; 4] }
    }

    /// The short way between two rotations.
    pub fn blend(from: DQuat, to: DQuat) -> Self {
        let to = if from.dot(to) < 0.0 { -to } else { to };
        Self { ends: [from.into(), to.into()], bow: [DVec4::ZERO; 4] }
    }

    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.ends[0] == self.ends[1] && self.bow == [DVec4::ZERO; 4]
    }

    #[inline(always)]
    pub fn at(&self, share: f64) -> DVec4 {
        let ([from, to], [a, b, c, d], rest) = (self.ends, self.bow, 1.0 - share);
        from * rest + (to + (((d * share + c) * share + b) * share + a) * rest) * share
    }

    pub fn rotation(&self, share: f64) -> DQuat {
        DQuat::from_vec4(self.at(share)).normalize()
    }

    /// The same values between two shares. The second may be the lower.
    pub fn part(self, [from, to]: [f64; 2]) -> Self {
        if (from, to) == (0.0, 1.0) || self.is_still() {
            return self;
        }
        Self { ends: [self.at(from), self.at(to)], bow: bow::part(self.bow, from, to) }
    }

    /// Applies a linear map to every value.
    #[inline(always)]
    pub fn map(self, map: impl Fn(DQuat) -> DQuat) -> Self {
        let (map, [from, to], [a, b, c, d]) =
            (|term| DVec4::from(map(DQuat::from_vec4(term))), self.ends, self.bow);
        Self { ends: [map(from), map(to)], bow: [map(a), map(b), map(c), map(d)] }
    }

    #[inline(always)]
    pub fn pack(&self) -> PackedTurn {
        let ([from, to], [a, b, c, d]) = (self.ends, self.bow);
        let terms: [f64; 24] = bytemuck::cast([from, to, a, b, c, d]);
        let mut packed = [[0.0; 8]; 3];
        for (float, term) in packed.as_flattened_mut().iter_mut().zip(terms) {
            *float = term as f32;
        }
        PackedTurn(packed)
    }
}

impl PackedTurn {
    #[inline(always)]
    pub fn unpack(&self) -> Turn {
        let mut terms = [0.0; 24];
        for (term, &float) in terms.iter_mut().zip(self.0.as_flattened()) {
            *term = f64::from(float);
        }
        let [from, to, a, b, c, d] = bytemuck::cast(terms);
        Turn { ends: [from, to], bow: [a, b, c, d] }
    }

    /// The value at a share that is in every lane.
    #[inline(always)]
    pub fn at<S: Simd>(&self, share: f64x4<S>) -> f64x4<S> {
        let simd = share.token();
        let (from, to) = simd.widen_f32x8(f32x8::load_array(simd, self.0[0]));
        let (a, b) = simd.widen_f32x8(f32x8::load_array(simd, self.0[1]));
        let (c, d) = simd.widen_f32x8(f32x8::load_array(simd, self.0[2]));
        let square = share * share;
        let bow = (a + b * share) + (c + d * share) * square;
        (from + (to - from) * share) + bow * (share - square)
    }
}
