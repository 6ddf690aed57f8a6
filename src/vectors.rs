//! The choice of vector instructions.

use bytemuck::{CheckedBitPattern, NoUninit};
use fearless_simd::Level;

/// The widest vector instructions that a path may use. Results have the same bits under each.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, CheckedBitPattern, NoUninit)]
pub enum Vectors {
    /// The widest that the processor has.
    #[default]
    Best = 0,
    /// Those that every processor of the target has.
    Baseline = 1,
    /// At most SSE4.2 on x86.
    Sse4 = 2,
    /// At most AVX2 on x86.
    Avx2 = 3,
}

impl Vectors {
    pub(crate) fn level(self) -> Level {
        let best = Level::new();
        match self {
            Self::Baseline => Level::baseline(),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Sse4 => best.as_sse4_2().map_or(best, Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        }
    }
}
