//! Finds the places at which paths meet, and groups them into junctions.

use super::build::NetworkOptions;
use super::index::{Index, Segments, nearest_on};
use crate::curve::Cubic;
use crate::error::{Cause, Error, Result, in_range};
use crate::measure::{MAX_GAP_SHARE, MAX_WELD_GAP, weld_gap};
use crate::memory;
use crate::path::{Path, Place};
use glam::DVec3;

/// An end is never moved by more than this share of its path, which could then turn back on itself.
const MOST_BEND: f64 = 1.0 / 8.0;
/// Distances on a path that differ by this share of its length were meant to be one.
const SAME_PLACE: f64 = 1e-5;
/// A fork is at least this many reaches from the ends of the path that it is on.
const FORK_CLEARANCE: f64 = 4.0;

/// A place at which a path touches a junction.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub path: usize,
    pub distance: f64,
    pub position: DVec3,
    pub junction: usize,
    /// Whether it is the end of an open path, which can be welded to the junction.
    pub is_loose: bool,
    /// The link that it is one side of.
    link: Option<usize>,
}

pub(super) struct Meetings {
    /// Path by path, in order of distance. Each path has one at each end.
    pub touches: Vec<Touch>,
    /// Of each junction.
    pub positions: Vec<DVec3>,
}

/// Touches in the making. `junction` is another touch of the same one, or else itself.
struct Groups<'a> {
    paths: &'a [Path],
    gap: f64,
    touches: Vec<Touch>,
}

impl Meetings {
    pub fn find(paths: &[Path], segments: &Segments, options: &NetworkOptions) -> Result<Self> {
        let mut groups = Groups { paths, gap: options.gap, touches: Vec::new() };
        groups.link_ends()?;
        for (index, link) in options.links.iter().enumerate() {
            let mut add = |Place { path, distance, .. }| {
                in_range("path", path.into(), 0.0, (paths.len() - 1) as f64)?;
                let distance = paths[path as usize].on_path("distance", distance)?;
                groups.add(path as usize, distance, Some(index))
            };
            let sides = add(link.first).and_then(|first| Ok([first, add(link.second)?]));
            groups.unite(sides.map_err(|error| error.within("options.links", index))?);
        }
        if options.forks {
            groups.link_forks(segments)?;
        }
        groups.finish()
    }
}

impl Groups<'_> {
    fn add(&mut self, path: usize, distance: f64, link: Option<usize>) -> Result<usize> {
        let (on, junction) = (&self.paths[path], self.touches.len());
        let is_loose = !on.is_closed() && (distance == 0.0 || distance == on.length());
        let touch =
            Touch { path, distance, position: on.point_on(distance), junction, is_loose, link };
        memory::push(&mut self.touches, touch).map(|()| junction)
    }

    /// The first touch of the same junction.
    fn root(&mut self, mut touch: usize) -> usize {
        while self.touches[touch].junction != touch {
            self.touches[touch].junction = self.touches[self.touches[touch].junction].junction;
            touch = self.touches[touch].junction;
        }
        touch
    }

    fn unite(&mut self, touches: [usize; 2]) {
        let [a, b] = touches.map(|touch| self.root(touch));
        self.touches[a.max(b)].junction = a.min(b);
    }

    /// How far from a touch another may be, and still meet it unasked.
    fn reach(&self, touch: &Touch) -> f64 {
        let length = self.paths[touch.path].length();
        let rounding = weld_gap(touch.position, length) - MAX_WELD_GAP;
        (self.gap + rounding).min(MOST_BEND * length)
    }

    fn link_ends(&mut self) -> Result<()> {
        for (index, path) in self.paths.iter().enumerate() {
            let ends = [self.add(index, 0.0, None)?, self.add(index, path.length(), None)?];
            if path.is_closed() {
                self.unite(ends);
            }
        }
        let ends = memory::collect(self.touches.iter().map(|end| (end.position, self.reach(end))))?;
        let index = Index::new(0..ends.len(), |end| Cubic::line(ends[end].0, ends[end].0))?;
        for (end, &(position, reach)) in ends.iter().enumerate() {
            index.each_near(position, reach, |other| {
                if position.distance(ends[other].0) <= reach.min(ends[other].1) {
                    self.unite([end, other]);
                }
            });
        }
        Ok(())
    }

    /// Links each junction that has only loose ends to the nearest path that passes through it.
    fn link_forks(&mut self, segments: &Segments) -> Result<()> {
        let mut is_settled = memory::collect(self.touches.iter().map(|_| false))?;
        for touch in 0..self.touches.len() {
            is_settled[self.root(touch)] |= !self.touches[touch].is_loose;
        }
        for end in 0..2 * self.paths.len() {
            let (root, touch) = (self.root(end), self.touches[end]);
            if is_settled[root] {
                continue;
            }
            let (reach, mut best) = (self.reach(&touch), None::<(f64, usize, f64)>);
            segments.each_near(touch.position, reach, |[index, segment]| {
                let path = &self.paths[index as usize];
                let near = nearest_on(path, segment, touch.position);
                // Past that, the path's own end is what is near, and ends have been seen to.
                let is_inside = |end: f64| {
                    (near.distance - end).abs() > FORK_CLEARANCE * reach
                        || path.point_on(end).distance(touch.position) > reach
                };
                let is_fork = near.gap <= reach && is_inside(0.0) && is_inside(path.length());
                if is_fork && best.is_none_or(|best| near.gap < best.0) {
                    best = Some((near.gap, index as usize, near.distance));
                }
            });
            if let Some((_, path, distance)) = best {
                let fork = self.add(path, distance, None)?;
                self.unite([end, fork]);
                is_settled[root] = true;
            }
        }
        Ok(())
    }

    /// Makes one touch of those that only rounding parts, numbers the junctions, and checks them.
    fn finish(mut self) -> Result<Meetings> {
        let mut order = memory::collect(0..self.touches.len())?;
        order.sort_unstable_by_key(|&at| {
            (self.touches[at].path, self.touches[at].distance.to_bits(), at)
        });
        let mut kept = memory::with_capacity::<usize>(order.len())?;
        for at in order {
            let (touch, is_end) = (self.touches[at], at < 2 * self.paths.len());
            let rounding = (SAME_PLACE * self.paths[touch.path].length()).min(MAX_WELD_GAP);
            match kept.last_mut().filter(|last| self.touches[**last].path == touch.path) {
                Some(last) if touch.distance - self.touches[*last].distance <= rounding => {
                    self.unite([*last, at]);
                    let link = self.touches[*last].link.or(touch.link);
                    *last = if is_end { at } else { *last };
                    self.touches[*last].link = link;
                }
                _ => kept.push(at),
            }
        }

        // A junction is where its first touch that cannot move is, or else its first.
        let mut numbers = memory::collect(self.touches.iter().map(|_| None))?;
        let (mut touches, mut firsts) = (memory::with_capacity(kept.len())?, Vec::<Touch>::new());
        for at in kept {
            let (touch, junction) =
                (self.touches[at], *numbers[self.root(at)].get_or_insert(firsts.len()));
            match firsts.get_mut(junction) {
                None => memory::push(&mut firsts, touch)?,
                Some(first) if first.is_loose && !touch.is_loose => *first = touch,
                Some(_) => {}
            }
            touches.push(Touch { junction, ..touch });
        }
        touches.iter().try_for_each(|touch| self.check(touch, &firsts[touch.junction]))?;
        Ok(Meetings { touches, positions: memory::collect(firsts.iter().map(|it| it.position))? })
    }

    fn check(&self, touch: &Touch, centre: &Touch) -> Result<()> {
        let (gap, length) =
            (touch.position.distance(centre.position), self.paths[touch.path].length());
        let link = touch.link.or(centre.link);
        // Ends that each meet the next may be further than a reach from the first.
        let allowed = match (touch.is_loose, link) {
            (false, _) => weld_gap(touch.position, length),
            (true, Some(_)) => self.reach(touch).max(MAX_GAP_SHARE * length),
            (true, None) => MOST_BEND * length,
        };
        match link {
            _ if gap <= allowed => Ok(()),
            Some(link) => Err(Error::new("options.links", Cause::Apart(gap)).at(link)),
            None => Err(Error::new("paths", Cause::Apart(gap)).at(touch.path)),
        }
    }
}
