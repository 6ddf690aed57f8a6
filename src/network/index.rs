//! Boxes round things from all over a network, for finding those near a point.

use crate::curve::{Approach, Bounds, BoxTree, Cubic, check_size};
use crate::error::Result;
use crate::measure::Spot;
use crate::memory;
use crate::path::Path;
use crate::query::Nearest;
use fearless_simd::dispatch;
use glam::DVec3;

/// Items in the order of a box tree's leaves.
pub(super) struct Index<T> {
    items: Vec<T>,
    boxes: BoxTree,
}

/// Every segment of every path, as the indices of the two.
pub(super) type Segments = Index<[u32; 2]>;

impl<T: Copy + Ord> Index<T> {
    /// For items of which there is at least one, each with a cubic's shape.
    pub fn new(items: impl Iterator<Item = T>, shape: impl Fn(T) -> Cubic) -> Result<Self> {
        let mut placed = memory::collect(items.map(|item| (shape(item).point(0.5), item)))?;
        gather(&mut placed);
        let items = memory::collect(placed.into_iter().map(|(_, item)| item))?;
        let cubics = items.iter().map(|&item| shape(item));
        Ok(Self { boxes: BoxTree::new(cubics.clone(), Bounds::tight(cubics))?, items })
    }

    /// Visits at least the items that are within `reach` of a point.
    pub fn each_near(&self, point: DVec3, reach: f64, mut visit: impl FnMut(T)) {
        let is_near = |bounds: Bounds| bounds.squared_gap(point) <= reach * reach;
        self.boxes.find(0..self.items.len(), false, is_near, |index| {
            visit(self.items[index]);
            None::<()>
        });
    }

    pub fn bytes(&self) -> usize {
        memory::bytes(&self.items) + self.boxes.bytes()
    }
}

/// Orders items so that each aligned run of a power of two lies together, as the boxes need.
fn gather<T: Ord>(items: &mut [(DVec3, T)]) {
    if items.len() > 1 {
        let Bounds { min, max } = Bounds::around(items.iter().map(|item| item.0));
        let (axis, half) = ((max - min).max_position(), items.len().next_power_of_two() / 2);
        items.select_nth_unstable_by(half, |a, b| {
            a.0[axis].total_cmp(&b.0[axis]).then_with(|| a.1.cmp(&b.1))
        });
        let (low, high) = items.split_at_mut(half);
        gather(low);
        gather(high);
    }
}

impl Segments {
    /// For paths that are not routes.
    pub fn of(paths: &[Path]) -> Result<Self> {
        let shape = |path: u32| &*paths[path as usize].legs()[0].geometry.shape;
        let count = |path: u32| shape(path).segment_count();
        let indices = 0..paths.len() as u32;
        check_size("paths", indices.clone().map(count).fold(0, usize::saturating_add))?;
        let all = indices.flat_map(|path| (0..count(path) as u32).map(move |index| [path, index]));
        Self::new(all, |[path, segment]| shape(path).cubic(segment as usize))
    }

    /// The nearest point, and its path.
    pub fn nearest<'a>(&self, point: DVec3, path: impl Fn(usize) -> &'a Path) -> (usize, Nearest) {
        let (mut least, mut best) = (f64::INFINITY, (self.items[0], 0.0));
        let solve = |index: usize| {
            let item @ [on, segment] = self.items[index];
            let powers = &path(on as usize).legs()[0].geometry.shape.powers;
            let (squared_gap, t) = powers[segment as usize].nearest(point, None);
            if squared_gap < least {
                (least, best) = (squared_gap, (item, t));
            }
            least
        };
        let mut search =
            Approach::new(point, [0, self.items.len() - 1], false, f64::INFINITY, solve);
        dispatch!(path(0).level(), simd => self.boxes.approach(simd, &mut search));
        let ([on, segment], t) = best;
        (on as usize, answer(path(on as usize), segment, (least, t)))
    }
}

/// The nearest point of one segment of a path that is not a route.
pub(super) fn nearest_on(path: &Path, segment: u32, point: DVec3) -> Nearest {
    answer(
        path,
        segment,
        path.legs()[0].geometry.shape.powers[segment as usize].nearest(point, None),
    )
}

fn answer(path: &Path, segment: u32, (squared_gap, t): (f64, f64)) -> Nearest {
    let (geometry, segment) = (&path.legs()[0].geometry, segment as usize);
    let distance = geometry.distance(Spot { segment, t });
    Nearest { distance, gap: squared_gap.sqrt(), position: geometry.shape.point(segment, t) }
}
