//! Polynomials on 0..=1, written as the line between their ends plus u(1 − u) times a bow.
//!
//! In that form the ends are exact however the bow is rounded, so neighbouring spans meet.

use std::ops::{Add, Mul, Sub};

/// The bow of the same polynomial between `from` and `to`, crossed from 0 to 1. `to` may be the
/// lower. It is the second divided difference at the two ends, so nothing cancels.
pub(crate) fn part<T, const N: usize>(bow: [T; N], from: f64, to: f64) -> [T; N]
where
    T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    // The terms of u(u − 1)·bow from u² up, which are all that a quotient depends on.
    let mut terms: [T; N] =
        std::array::from_fn(|power| bow[power] - bow.get(power + 1).copied().unwrap_or_default());
    let mut divide = |lowest: usize, root: f64| {
        for power in (lowest..N - 1).rev() {
            terms[power] = terms[power] + terms[power + 1] * root;
        }
    };
    divide(0, to);
    divide(0, from);
    // Dividing again and again leaves Taylor's terms at `from` as the remainders.
    (0..N - 1).for_each(|lowest| divide(lowest, from));
    let mut scale = to - from;
    terms.map(|term| {
        scale *= to - from;
        term * scale
    })
}
