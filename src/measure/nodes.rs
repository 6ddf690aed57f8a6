//! Sampling and integrating at 15 Chebyshev-Lobatto nodes on 0..=1.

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

const MIDDLE: usize = LAST / 2;

/// The same for the sum of two mirrored samples and for their difference, up to the middle node.
/// The sum gives the highest coefficient in its last column, and the difference the next in its first.
const FOLDED: [([f64; MIDDLE + 2], [f64; MIDDLE + 1]); MIDDLE + 1] = {
    let (mut rows, mut cell) = ([([0.0; MIDDLE + 2], [0.0; MIDDLE + 1]); MIDDLE + 1], 0);
    while cell < (MIDDLE + 1) * (MIDDLE + 1) {
        let (sample, node) = (cell / (MIDDLE + 1), cell % (MIDDLE + 1));
        let (early, late) = (&INTEGRATION[sample], &INTEGRATION[LAST - sample]);
        // The middle sample is its own mirror, and so is counted twice.
        let share = if sample == MIDDLE { 0.25 } else { 0.5 };
        rows[sample].0[node] = share * (early[node] + late[node]);
        rows[sample].1[node] = share * (early[node] - late[node]);
        rows[sample].0[MIDDLE + 1] = share * (early[COUNT] + late[COUNT]);
        cell += 1;
    }
    rows
};

/// The integral's error over the size of its two highest coefficients. The worst case, a spike
/// at one end, has 1/42; smooth functions have far less.
const ERROR_PER_TAIL: f64 = 1.0 / 16.0;

/// The numbers of four nodes, starting at `4 * quarter`.
#[inline(always)]
pub(crate) fn four<S: Simd>(simd: S, nodes: &Nodes, quarter: usize) -> f64x4<S> {
    f64x4::from_slice(simd, &nodes[4 * quarter..][..4])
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

/// The same for four functions, one in each lane.
#[inline(always)]
pub(super) fn integrate_four<S: Simd>(
    simd: S,
    samples: &[f64x4<S>; COUNT],
) -> ([f64x4<S>; COUNT], f64x4<S>) {
    // The nodes are symmetric, so the even and odd parts of a function take half the work each.
    let zero = f64x4::splat(simd, 0.0);
    let (mut evens, mut odds) = ([zero; MIDDLE + 2], [zero; MIDDLE + 1]);
    for (sample, (even_weights, odd_weights)) in FOLDED.iter().enumerate() {
        let (early, late) = (samples[sample], samples[LAST - sample]);
        for (sum, &weight) in evens.iter_mut().zip(even_weights) {
            *sum += (early + late) * weight;
        }
        for (sum, &weight) in odds.iter_mut().zip(odd_weights) {
            *sum += (early - late) * weight;
        }
    }
    let (mut totals, whole) = ([zero; COUNT], evens[MIDDLE] * 2.0);
    for node in 1..=MIDDLE {
        totals[LAST - node] = (whole - evens[node]) + odds[node];
        totals[node] = evens[node] + odds[node];
    }
    totals[LAST] = whole;
    (totals, (odds[0].abs() + evens[MIDDLE + 1].abs()) * ERROR_PER_TAIL)
}
