//! Polynomials on 0..=1, as their terms from the constant up.

use std::ops::{Add, Mul};

/// The same values between `from` and `to`, crossed from 0 to 1. `to` may be the lower.
#[inline(always)]
pub(crate) fn part<T, const N: usize>(mut terms: [T; N], from: f64, to: f64) -> [T; N]
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    // Dividing by u − from again and again leaves Taylor's terms as the remainders.
    for lowest in 0..N - 1 {
        for power in (0..N - 1).rev() {
            if power >= lowest {
                terms[power] = terms[power] + terms[power + 1] * from;
            }
        }
    }
    let mut scale = 1.0;
    for term in &mut terms[1..] {
        scale *= to - from;
        *term = *term * scale;
    }
    terms
}
