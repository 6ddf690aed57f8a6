//! Sampling and integrating at 15 Chebyshev-Lobatto nodes on 0..=1.

use crate::curve::Quadratic;
use fearless_simd::{f64x4, prelude::*};

pub(crate) const COUNT: usize = 15;
pub(crate) const LAST: usize = COUNT - 1;

/// One number for each node, and a spare that fills the last vector.
pub(crate) type Nodes = [f64; 16];

/// cos(kπ/14) for any k.
const fn cosine(k: usize) -> f64 {
    const QUARTER: [f64; 8] = [
        1.0,
        0.974_927_912_181_823_6,
        0.900_968_867_902_419_1,
        0.781_831_482_468_029_8,
        0.623_489_801_858_733_5,
        0.433_883_739_117_558_1,
        0.222_520_933_956_314_4,
        0.0,
    ];
    let k = if k % 28 > 14 { 28 - k % 28 } else { k % 28 };
    if k > 7 { -QUARTER[14 - k] } else { QUARTER[k] }
}

/// Where the nodes are.
pub(crate) const PLACES: Nodes = {
    let (mut places, mut i) = ([1.0; 16], 0);
    while i < COUNT {
        places[i] = 0.5 - 0.5 * cosine(i);
        i += 1;
    }
    places
};

/// What the sample at `node` adds to the coefficient of the Chebyshev polynomial of `degree`.
const fn coefficient(degree: usize, node: usize) -> f64 {
    const fn end_weight(index: usize) -> f64 {
        if index == 0 || index == LAST { 0.5 } else { 1.0 }
    }
    end_weight(degree) * end_weight(node) * cosine(degree * node) / 7.0
}

/// The integral from 0 to `node` of the Chebyshev polynomial of `degree`.
const fn area(degree: usize, node: usize) -> f64 {
    const fn term(k: usize, node: usize) -> f64 {
        if k == 0 { 0.0 } else { (1.0 - cosine(k * node)) / (4 * k) as f64 }
    }
    if degree == 0 { 2.0 * term(1, node) } else { term(degree + 1, node) - term(degree - 1, node) }
}

/// `[sample][node]`. The integral at node 0 is always zero, so that column and the spare one
/// give the two highest Chebyshev coefficients instead, which tell the error.
const INTEGRATION: [Nodes; COUNT] = {
    let (mut matrix, mut cell) = ([[0.0; 16]; COUNT], 0);
    while cell < COUNT * COUNT * COUNT {
        let (sample, node, degree) = (cell / (COUNT * COUNT), cell / COUNT % COUNT, cell % COUNT);
        matrix[sample][node] += coefficient(degree, sample) * area(degree, node);
        matrix[sample][0] = coefficient(LAST - 1, sample);
        matrix[sample][COUNT] = coefficient(LAST, sample);
        cell += 1;
    }
    matrix
};

/// The integral's error over the size of its two highest coefficients. The worst case, a spike
/// at one end, has 1/42; smooth functions have far less.
const ERROR_PER_TAIL: f64 = 1.0 / 16.0;

/// The numbers of four nodes, starting at `4 * quarter`.
#[inline(always)]
fn four<S: Simd>(simd: S, nodes: &Nodes, quarter: usize) -> f64x4<S> {
    f64x4::from_slice(simd, &nodes[4 * quarter..][..4])
}

/// The x, y and z of a quadratic at four nodes, starting at `4 * quarter`.
#[inline(always)]
pub(crate) fn sample<S: Simd>(simd: S, quadratic: &Quadratic, quarter: usize) -> [f64x4<S>; 3] {
    quadratic.at_four(four(simd, &PLACES, quarter))
}

/// The integral from 0 to each node, and an estimate of its error.
#[inline(always)]
pub(crate) fn integrate<S: Simd>(simd: S, samples: &Nodes) -> (Nodes, f64) {
    let mut sums = [f64x4::splat(simd, 0.0); 4];
    for (row, &sample) in INTEGRATION.iter().zip(samples) {
        for (quarter, sum) in sums.iter_mut().enumerate() {
            *sum += four(simd, row, quarter) * sample;
        }
    }
    let mut totals = [0.0; 16];
    for (slots, sum) in totals.chunks_exact_mut(4).zip(sums) {
        sum.store_slice(slots);
    }
    let error = (totals[0].abs() + totals[COUNT].abs()) * ERROR_PER_TAIL;
    (totals[0], totals[COUNT]) = (0.0, totals[LAST]);
    (totals, error)
}

/// Arc length along a curve, at each node.
pub(super) struct Lengths {
    /// Shares of `total`, from 0 to 1.
    pub fractions: Nodes,
    pub total: f64,
    pub error: f64,
}

impl Lengths {
    #[inline(always)]
    pub fn measure<S: Simd>(simd: S, velocity: &Quadratic) -> Self {
        let mut speeds = [0.0; 16];
        for (quarter, speeds) in speeds.chunks_exact_mut(4).enumerate() {
            let [x, y, z] = sample(simd, velocity, quarter);
            (x * x + y * y + z * z).sqrt().store_slice(speeds);
        }
        let (lengths, error) = integrate(simd, &speeds);
        let (total, scale) = (lengths[LAST], lengths[LAST].recip());
        Self { fractions: lengths.map(|length| length * scale), total, error }
    }
}
