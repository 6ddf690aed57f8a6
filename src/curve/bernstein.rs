//! Products and roots of polynomials in Bernstein form on 0..=1.
//!
//! The form has no more roots than its coefficients have changes of sign, so halving isolates
//! every root and most calls end at the first count.

use arrayvec::ArrayVec;
use glam::DVec3;

/// Roots closer than this are one root, or none: rounding cannot tell them apart.
const LEAST_SEPARATION: f64 = 1e-14;
/// A step this short leaves an error of about its cube, unless another root is near.
const LAST_STEP: f64 = 2e-5;
/// No other root is near if the slope changes by less than this share over the step.
const STEADY_SLOPE: f64 = 1e-4;
/// Enough for bisection alone to use up a double.
const MAX_STEPS: usize = 60;

const BINOMIAL: [[f64; 7]; 7] = {
    let mut rows = [[0.0; 7]; 7];
    let mut cell = 0;
    while cell < 49 {
        let (n, k) = (cell / 7, cell % 7);
        if k <= n {
            rows[n][k] = if k == 0 { 1.0 } else { rows[n - 1][k - 1] + rows[n - 1][k] };
        }
        cell += 1;
    }
    rows
};

/// The coefficients of `a(t) · b(t)`.
#[inline(always)]
pub(crate) fn dot<const A: usize, const B: usize, const N: usize>(
    a: [DVec3; A],
    b: [DVec3; B],
) -> [f64; N] {
    const { assert!(N == A + B - 1) };
    let mut product = [0.0; N];
    for i in 0..A {
        for j in 0..B {
            let weight = BINOMIAL[A - 1][i] * BINOMIAL[B - 1][j] / BINOMIAL[N - 1][i + j];
            product[i + j] += weight * a[i].dot(b[j]);
        }
    }
    product
}

/// De Casteljau's construction on a cubic, with a parameter for each round.
#[inline(always)]
pub(crate) fn blossom([a, b, c, d]: [f64; 4], [t, u, v]: [f64; 3]) -> f64 {
    let mix = |from: f64, to: f64, t: f64| from * (1.0 - t) + to * t;
    let [a, b, c] = [mix(a, b, t), mix(b, c, t), mix(c, d, t)];
    mix(mix(a, b, u), mix(b, c, u), v)
}

/// Every change between negative and not negative, in order.
#[inline(always)]
pub(crate) fn roots<const N: usize>(coefficients: [f64; N]) -> ArrayVec<f64, N> {
    let mut found = ArrayVec::new();
    find::<N, true>(&coefficients, 0.0, 1.0, &mut |root| found.push(root));
    found
}

/// Gives `visit` only the changes from negative: the minima of what this is the derivative of.
#[inline(always)]
pub(crate) fn each_rise<const N: usize>(coefficients: [f64; N], mut visit: impl FnMut(f64)) {
    find::<N, false>(&coefficients, 0.0, 1.0, &mut visit);
}

#[inline(always)]
fn find<const N: usize, const FALLING: bool>(
    c: &[f64; N],
    from: f64,
    width: f64,
    visit: &mut impl FnMut(f64),
) {
    let changes = sign_changes(c);
    if changes > 1 && width > LEAST_SEPARATION {
        find_in_halves::<N, FALLING>(*c, from, width / 2.0, visit);
    } else if (changes % 2 == 1) & (FALLING | (c[0] < 0.0)) {
        visit(from + width * only_root(*c));
    }
}

#[inline(always)]
pub(crate) fn sign_changes<const N: usize>(c: &[f64; N]) -> usize {
    (1..N).map(|i| usize::from((c[i - 1] < 0.0) != (c[i] < 0.0))).sum()
}

fn find_in_halves<const N: usize, const FALLING: bool>(
    c: [f64; N],
    from: f64,
    half: f64,
    visit: &mut impl FnMut(f64),
) {
    let (left, right) = halves(c);
    find::<N, FALLING>(&left, from, half, visit);
    find::<N, FALLING>(&right, from + half, half, visit);
}

/// De Casteljau's split at one half.
#[inline(always)]
fn halves<const N: usize>(mut right: [f64; N]) -> ([f64; N], [f64; N]) {
    let mut left = right;
    for (round, first) in left.iter_mut().enumerate().skip(1) {
        for i in 0..N - 1 {
            if i + round < N {
                right[i] = 0.5 * (right[i] + right[i + 1]);
            }
        }
        *first = right[0];
    }
    (left, right)
}

#[inline(always)]
fn only_root<const N: usize>(c: [f64; N]) -> f64 {
    refine(power_form(c), c[0] < 0.0, polygon_root(&c))
}

/// Where a control polygon with one change of sign crosses zero.
#[inline(always)]
pub(crate) fn polygon_root<const N: usize>(c: &[f64; N]) -> f64 {
    let before = (1..N - 1).filter(|&i| (c[i] < 0.0) == (c[0] < 0.0)).count();
    (f64::from(before as u8) + c[before] / (c[before] - c[before + 1])) * (1.0 / (N - 1) as f64)
}

/// The only root of a polynomial given in powers, by Halley's method inside a bracket, from `t`.
#[inline(always)]
pub(crate) fn refine<const N: usize>(powers: [f64; N], rising: bool, mut t: f64) -> f64 {
    let (mut low, mut high, mut slopes, mut bends) = (0.0, 1.0, [0.0; N], [0.0; N]);
    for power in 1..N {
        slopes[power - 1] = power as f64 * powers[power];
    }
    for power in 1..N {
        bends[power - 1] = 0.5 * power as f64 * slopes[power];
    }
    for _ in 0..MAX_STEPS {
        if !(low..=high).contains(&t) {
            t = 0.5 * (low + high);
        }
        let (value, slope, bend) =
            (estrin(&powers, t), estrin(&slopes[..N - 1], t), estrin(&bends[..N - 2], t));
        if value == 0.0 {
            break;
        }
        let short = (value < 0.0) == rising;
        (low, high) = (pick(short, t, low), pick(short, high, t));
        // Where the bend would turn the step round or shrink it to nothing, it is left out.
        let (lean, square) = (value * bend, slope * slope);
        let step =
            if 2.0 * lean.abs() < square { value * slope / (square - lean) } else { value / slope };
        t -= step;
        if (step.abs() < LAST_STEP) & (lean.abs() <= STEADY_SLOPE * square) {
            break;
        }
    }
    t.clamp(low, high)
}

/// A polynomial in powers, taken two terms at a time to shorten the wait.
#[inline(always)]
fn estrin(powers: &[f64], t: f64) -> f64 {
    let pairs =
        powers.chunks(2).rev().map(|pair| if let [a, b] = pair { a + b * t } else { pair[0] });
    pairs.reduce(|high, low| high * (t * t) + low).unwrap_or(0.0)
}

/// Chooses without a branch. On x86 that takes integers.
#[inline(always)]
pub(crate) fn pick(first: bool, a: f64, b: f64) -> f64 {
    f64::from_bits(std::hint::select_unpredictable(first, a.to_bits(), b.to_bits()))
}

#[inline(always)]
fn power_form<const N: usize>(mut c: [f64; N]) -> [f64; N] {
    for round in 1..N {
        for i in (1..N).rev() {
            if i >= round {
                c[i] -= c[i - 1];
            }
        }
    }
    std::array::from_fn(|i| c[i] * BINOMIAL[N - 1][i])
}
