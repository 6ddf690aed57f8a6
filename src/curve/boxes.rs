//! Boxes round cubics: tight bounds, and a tree for finding the cubics that matter to a query.

use super::Cubic;
use super::bernstein::roots;
use crate::error::Result;
use crate::memory;
use arrayvec::ArrayVec;
use glam::DVec3;
use std::ops::Range;

/// A box along the axes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: DVec3,
    /// The greatest x, y and z.
    pub max: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    #[inline]
    pub(crate) fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::including)
    }

    /// The smallest box round these curves.
    pub(crate) fn tight<'a>(cubics: impl Iterator<Item = &'a Cubic> + Clone) -> Self {
        let mut bounds = Self::around(cubics.clone().flat_map(|cubic| [cubic.start, cubic.end]));
        for cubic in cubics {
            if cubic.controls(DVec3::ZERO).into_iter().fold(bounds, Self::including) != bounds {
                let turns = (0..3).flat_map(|axis| roots(cubic.legs().0.map(|leg| leg[axis])));
                bounds = turns.map(|turn| cubic.point(turn.t)).fold(bounds, Self::including);
            }
        }
        bounds
    }

    #[inline]
    fn including(self, point: DVec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }
}

/// Four boxes, as `[axis][box]` so that one vector tests them all.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Boxes {
    pub min: [[f64; 4]; 3],
    pub max: [[f64; 4]; 3],
}

/// Each box holds four neighbours along the path, so it covers one range of cubics.
pub(crate) struct BoxTree {
    nodes: Vec<Boxes>,
    /// Where each level starts in `nodes`, from the leaves up. Twelve hold 16 million cubics.
    levels: ArrayVec<usize, 12>,
}

impl BoxTree {
    pub fn new<'a>(cubics: impl ExactSizeIterator<Item = &'a Cubic>) -> Result<Self> {
        let capacity = cubics.len() / 3 + 12;
        let mut tree = Self { nodes: memory::with_capacity(capacity)?, levels: ArrayVec::new() };
        let mut boxes =
            memory::collect(cubics.map(|cubic| Bounds::around(cubic.controls(DVec3::ZERO))))?;
        while boxes.len() > 1 || tree.levels.is_empty() {
            tree.levels.push(tree.nodes.len());
            let parents = boxes.len().div_ceil(4);
            for parent in 0..parents {
                // A missing child repeats the last, and is never inside a searched range.
                let four = [0, 1, 2, 3].map(|i| boxes[(4 * parent + i).min(boxes.len() - 1)]);
                tree.nodes.push(Boxes {
                    min: [0, 1, 2].map(|axis| four.map(|bounds| bounds.min[axis])),
                    max: [0, 1, 2].map(|axis| four.map(|bounds| bounds.max[axis])),
                });
                boxes[parent] =
                    Bounds::around(four.iter().flat_map(|bounds| [bounds.min, bounds.max]));
            }
            boxes.truncate(parents);
        }
        tree.nodes.shrink_to_fit();
        Ok(tree)
    }

    /// Visits the cubics in `range`, taking the lowest ranked box of each four first. `visit`
    /// returns a new limit, and boxes ranked at or above the limit are skipped.
    #[inline(always)]
    pub fn search(
        &self,
        range: Range<usize>,
        mut limit: f64,
        rank: impl Fn(&Boxes) -> [f64; 4],
        mut visit: impl FnMut(usize) -> f64,
    ) {
        let top = self.levels.len() - 1;
        let mut waiting = [[f64::INFINITY; 4]; 12];
        let (mut level, mut node, mut entering) = (top, 0, true);
        loop {
            let ranks = &mut waiting[level];
            if entering {
                *ranks = rank(&self.nodes[self.levels[level] + node]);
                let [first, last] = [range.start, range.end - 1].map(|cubic| cubic >> (2 * level));
                if first > 4 * node || last < 4 * node + 3 {
                    let outside = (0..4).filter(|i| !(first..=last).contains(&(4 * node + i)));
                    outside.for_each(|i| ranks[i] = f64::INFINITY);
                }
            }
            let lower =
                |a: usize, b: usize| std::hint::select_unpredictable(ranks[b] < ranks[a], b, a);
            let lowest = lower(lower(0, 1), lower(2, 3));
            let worthwhile = std::mem::replace(&mut ranks[lowest], f64::INFINITY) < limit;
            entering = worthwhile && level > 0;
            if entering {
                (level, node) = (level - 1, 4 * node + lowest);
            } else if worthwhile {
                limit = visit(4 * node + lowest);
            } else if level < top {
                (level, node) = (level + 1, node / 4);
            } else {
                return;
            }
        }
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.nodes)
    }
}
