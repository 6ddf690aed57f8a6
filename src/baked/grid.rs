//! Distances in fixed point, which a processor and a shader can both work with exactly.

/// A shifted distance lies between this and twice this, where doubles are evenly spaced. So the
/// low 52 bits of one, its place, are the distance in fixed point.
const SHIFT: f64 = 4096.0;
pub(super) const PLACE_BITS: u32 = 52;
/// The gap between neighbouring shifted distances.
pub(super) const STEP: f64 = SHIFT * f64::EPSILON;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// The power of two that brings the length between a quarter and a half of `SHIFT`. It keeps
    /// a span's terms inside the range of floats, whatever the size of the path.
    pub scale: f64,
}

impl Grid {
    pub fn new(length: f64) -> Self {
        Self { scale: libm::ldexp(SHIFT / 2.0, -libm::frexp(length).1) }
    }

    #[inline(always)]
    pub fn shifted(self, distance: f64) -> f64 {
        distance * self.scale + SHIFT
    }

    pub fn distance(self, shifted: f64) -> f64 {
        (shifted - SHIFT) / self.scale
    }
}

#[inline(always)]
pub(super) fn place(shifted: f64) -> u64 {
    shifted.to_bits() - SHIFT.to_bits()
}
