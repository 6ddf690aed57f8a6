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

/// Asks for the cache lines of an item of up to two, so that a later read need not wait. The index
/// may be past the end. Processors other than x86-64 have no such hint in stable Rust.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let item = items.as_ptr().wrapping_add(index).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn line(_token: Sse2, byte: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(byte);
            }
        );
        if let Some(token) = Level::baseline().as_sse2() {
            line(token, item);
            if size_of::<T>() > 64 {
                line(token, item.wrapping_add(64));
            }
        }
    }
    let _ = item;
}
