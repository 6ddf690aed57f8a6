//! A tree of boxes, for finding the cubics that matter to a query.

use super::{Bounds, Cubic};
use crate::error::Result;
use crate::memory;
use arrayvec::ArrayVec;
use fearless_simd::{f64x4, prelude::*};
use glam::{DVec3, Vec3};
use std::ops::Range;

/// Boxes are tested this many nodes at a time, with no branch between them.
const FRONTIER: usize = 8;

/// Curves that round to a point get a tree of this size, whose squares neither vanish nor overflow.
const LEAST_SIZE: f64 = 1e-100;
/// More than the rounding of a `float` between −1 and 1, along each axis or all three.
const ROUNDING: f64 = 1.25 * f32::EPSILON as f64;
/// (gap + ROUNDING)² is at most (1 + SLACK)·gap² + (1 + 1/SLACK)·ROUNDING², which needs no root.
const SLACK: f64 = 1.0 / 256.0;

/// Four boxes, each with a knot inside it, as `[axis][box]` so that one vector tests them all.
struct Node {
    min: [[f32; 4]; 3],
    max: [[f32; 4]; 3],
    knots: [[f32; 4]; 3],
}

/// Each box holds four neighbours along the path, so it covers one range of cubics.
pub(crate) struct BoxTree {
    /// Relative to `centre`, in units of `size`.
    nodes: Vec<Node>,
    /// Where each level starts in `nodes`, from the leaves up. Twelve hold 16 million cubics.
    levels: ArrayVec<u32, 12>,
    centre: DVec3,
    size: f64,
}

/// A search for the cubic nearest to a point. Every gap here is squared.
pub(crate) struct Approach<F> {
    point: DVec3,
    ends: [usize; 2],
    partial: bool,
    solve: F,
    /// The nearest cubic is no further than this.
    limit: f64,
}

impl BoxTree {
    /// For cubics that lie inside `bounds`.
    pub fn new(cubics: impl ExactSizeIterator<Item = Cubic>, bounds: Bounds) -> Result<Self> {
        let above = |&nodes: &usize| (nodes > 1).then(|| nodes.div_ceil(4));
        let count = std::iter::successors(Some(cubics.len().div_ceil(4)), above).sum();
        let centre = bounds.min.midpoint(bounds.max);
        let size = (bounds.max - centre).max(centre - bounds.min).max_element().max(LEAST_SIZE);
        let (nodes, scale) = (memory::with_capacity(count)?, size.recip());
        let mut tree = Self { nodes, levels: ArrayVec::new(), centre, size };
        let mut boxes = memory::collect(cubics.map(|cubic| {
            let controls = cubic.controls(centre).map(|control| control * scale);
            let Bounds { min, max } = Bounds::around(controls);
            let (min, max) = (min.max(DVec3::NEG_ONE) - ROUNDING, max.min(DVec3::ONE) + ROUNDING);
            (Bounds { min, max }, controls[0])
        }))?;
        while boxes.len() > 1 || tree.levels.is_empty() {
            tree.levels.push(tree.nodes.len() as u32);
            let parents = boxes.len().div_ceil(4);
            for parent in 0..parents {
                let children = &boxes[4 * parent..boxes.len().min(4 * parent + 4)];
                let four = [0, 1, 2, 3]
                    .map(|i| *children.get(i).unwrap_or(&(Bounds::EMPTY, DVec3::INFINITY)));
                let lanes = |of: fn(&(Bounds, DVec3)) -> DVec3| {
                    [0, 1, 2].map(|axis| four.map(|child| of(&child)[axis] as f32))
                };
                tree.nodes.push(Node {
                    min: lanes(|child| child.0.min),
                    max: lanes(|child| child.0.max),
                    knots: lanes(|child| child.1),
                });
                let corners = children.iter().flat_map(|child| [child.0.min, child.0.max]);
                boxes[parent] = (Bounds::around(corners), children[children.len() / 2].1);
            }
            boxes.truncate(parents);
        }
        Ok(tree)
    }

    /// Visits, in order or backwards, the cubics in `range` whose boxes are all `wanted`, until
    /// one gives an answer.
    #[inline(always)]
    pub fn find<T>(
        &self,
        range: Range<usize>,
        backwards: bool,
        wanted: impl Fn(Bounds) -> bool,
        mut visit: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        let mut waiting = ArrayVec::<(usize, usize), 48>::new();
        waiting.push((self.levels.len(), 0));
        while let Some((height, index)) = waiting.pop() {
            let Some(level) = height.checked_sub(1) else {
                match visit(index) {
                    None => continue,
                    answer => return answer,
                }
            };
            let node = &self.nodes[self.levels[level] as usize + index];
            let inside = (range.start >> (2 * level))..=((range.end - 1) >> (2 * level));
            let wanted = self.wanted(node, &wanted);
            for child in if backwards { [0, 1, 2, 3] } else { [3, 2, 1, 0] } {
                if wanted[child] && inside.contains(&(4 * index + child)) {
                    waiting.push((level, 4 * index + child));
                }
            }
        }
        None
    }

    /// Tests all four boxes, which the compiler does side by side.
    #[inline(always)]
    fn wanted(&self, node: &Node, wanted: impl Fn(Bounds) -> bool) -> [bool; 4] {
        let mut answers = [false; 4];
        for (child, answer) in answers.iter_mut().enumerate() {
            let corner = |[x, y, z]: &[[f32; 4]; 3]| {
                Vec3::new(x[child], y[child], z[child]).as_dvec3() * self.size + self.centre
            };
            *answer = wanted(Bounds { min: corner(&node.min), max: corner(&node.max) });
        }
        answers
    }

    /// Solves every cubic that could be the nearest.
    #[inline(always)]
    pub fn approach<S: Simd>(&self, simd: S, search: &mut Approach<impl FnMut(usize) -> f64>) {
        search.point = (search.point - self.centre) * self.size.recip();
        // It starts as low as it can: where the cubics lie under two neighbouring nodes.
        let under = |level: usize| search.ends.map(|cubic| (cubic >> (2 * level + 2)) as u32);
        let top = self.levels.len() - 1;
        let level = match search.partial {
            true => (0..top).find(|&level| under(level)[1] - under(level)[0] < 2).unwrap_or(top),
            false => top,
        };
        let nodes = under(level);
        self.descend(simd, level, &nodes[usize::from(nodes[0] == nodes[1])..], search);
    }

    /// Goes down a level at a time. The knots of a level bound the gap, which rules out most of
    /// its boxes without the mispredicted branches of a depth-first search.
    fn descend<S: Simd>(
        &self,
        simd: S,
        level: usize,
        nodes: &[u32],
        search: &mut Approach<impl FnMut(usize) -> f64>,
    ) {
        simd.vectorize(
            #[inline(always)]
            || {
                let (point, area) = (search.point, self.size * self.size);
                let (mut gaps, mut kept, mut children) =
                    ([0.0; 4 * FRONTIER], [0.0; 4 * FRONTIER], [0; 4 * FRONTIER]);
                for nodes in nodes.chunks(FRONTIER) {
                    let mut limits = f64x4::splat(simd, f64::INFINITY);
                    for (&index, gaps) in nodes.iter().zip(gaps.chunks_exact_mut(4)) {
                        let (mut to_boxes, mut to_knots) =
                            self.nodes[(self.levels[level] + index) as usize].gaps(simd, point);
                        if search.partial {
                            let [first, last] =
                                search.ends.map(|cubic| (cubic >> (2 * level)) as f64);
                            let (child, far) = (
                                f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0])
                                    + f64::from(4 * index),
                                f64x4::splat(simd, f64::INFINITY),
                            );
                            to_boxes =
                                (child.simd_ge(first) & child.simd_le(last)).select(to_boxes, far);
                            // Above the leaves, the last box's knot may be past the last cubic.
                            let last = last - f64::from(u8::from(level > 0));
                            to_knots =
                                (child.simd_gt(first) & child.simd_le(last)).select(to_knots, far);
                        }
                        (to_boxes * area).store_slice(gaps);
                        limits = limits.min(to_knots);
                    }
                    let to_knot = simd.reduce_min_f64x4(limits) * (1.0 + SLACK)
                        + (1.0 + 1.0 / SLACK) * ROUNDING * ROUNDING;
                    let limit = (to_knot * area).min(search.limit).min(f64::MAX);
                    let mut count = 0;
                    for (slot, &index) in nodes.iter().enumerate() {
                        for child in 0..4 {
                            let gap = gaps[4 * slot + child];
                            (kept[count], children[count]) = (gap, 4 * index + child as u32);
                            count += usize::from(gap <= limit);
                        }
                    }
                    search.limit = limit;
                    if level > 0 {
                        self.descend(simd, level - 1, &children[..count], search);
                    } else {
                        search.solve_nearest_first(&mut kept[..count], &children);
                    }
                }
            },
        );
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.nodes)
    }
}

impl Node {
    /// To each box, and to each knot.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, point: DVec3) -> (f64x4<S>, f64x4<S>) {
        let zero = f64x4::splat(simd, 0.0);
        let (mut to_boxes, mut to_knots) = (zero, zero);
        for axis in 0..3 {
            let at = f64x4::splat(simd, point[axis]);
            let (below, above) = (
                f64x4::load_array(simd, self.min[axis].map(f64::from)) - at,
                at - f64x4::load_array(simd, self.max[axis].map(f64::from)),
            );
            let (outside, apart) = (
                below.max(above).max(zero),
                f64x4::load_array(simd, self.knots[axis].map(f64::from)) - at,
            );
            (to_boxes, to_knots) = (to_boxes + outside * outside, to_knots + apart * apart);
        }
        (to_boxes, to_knots)
    }
}

impl<F: FnMut(usize) -> f64> Approach<F> {
    /// Looks at the cubics from one of `ends` to the other, which if `partial` may be only partly
    /// wanted. None beyond `limit` is of interest. `solve` takes a cubic, and returns the least gap of all that it has taken.
    pub fn new(point: DVec3, ends: [usize; 2], partial: bool, limit: f64, solve: F) -> Self {
        Self { point, ends, partial, solve, limit }
    }

    #[inline(always)]
    fn solve_nearest_first(&mut self, gaps: &mut [f64], cubics: &[u32]) {
        loop {
            let lower = |best: (u64, usize), (slot, gap): (usize, &f64)| {
                std::hint::select_unpredictable(gap.to_bits() < best.0, (gap.to_bits(), slot), best)
            };
            let (gap, slot) = gaps.iter().enumerate().fold((u64::MAX, 0), lower);
            if gap > self.limit.to_bits() {
                return;
            }
            gaps[slot] = f64::INFINITY;
            self.limit = self.limit.min((self.solve)(cubics[slot] as usize));
        }
    }
}
