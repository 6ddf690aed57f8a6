//! The sums for going round a surface: along it, along the crease of two, and no further than needed.

use super::sweeper::{Stop, Sweeper};
use crate::error::Result;
use glam::DVec3;

/// A detour is found to within this many skins of the least that clears.
const FINENESS: f64 = 4.0;
/// The most sweeps in that search: enough for a detour of 250 skins.
const MOST_TRIES: u32 = 12;
/// Two surfaces that are nearer to parallel than this, as a squared sine, have no crease.
const PARALLEL: f64 = 1e-4;

/// What is added to a straight move to follow a surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    pub shift: DVec3,
    /// The surface that it follows.
    pub guide: Stop,
}

impl Detour {
    /// Along `axis` alone, so that `straight` ends a skin from the plane of the stop.
    pub fn along(axis: DVec3, straight: DVec3, guide: Stop) -> Self {
        Self { shift: axis * (need(straight, &guide).max(0.0) / axis.dot(guide.hit.normal)), guide }
    }

    /// Square to `straight`, so that it follows both surfaces.
    pub fn between(other: Stop, straight: DVec3, guide: Stop) -> Option<Self> {
        let way = straight.try_normalize()?;
        let [a, b] = [other, guide].map(|stop| stop.hit.normal.reject_from_normalized(way));
        let [need_a, need_b] = [other, guide].map(|stop| need(straight, &stop));
        let (aa, ab, bb) = (a.dot(a), a.dot(b), b.dot(b));
        let determinant = aa * bb - ab * ab;
        let shift =
            (a * (need_a * bb - need_b * ab) + b * (need_b * aa - need_a * ab)) / determinant;
        (determinant > PARALLEL * aa * bb && shift.is_finite()).then_some(Self { shift, guide })
    }

    /// The share of the detour after which the rest of the straight move clears the guide. The
    /// first `clear` of it is free, and is the answer if no less will do.
    ///
    /// A tangent overshoots anything round or short, by more the faster the body goes.
    pub fn least_share(
        &self,
        sweeper: &mut Sweeper,
        start: DVec3,
        straight: DVec3,
        clear: f64,
    ) -> Result<f64> {
        let (size, skin) = (self.shift.length(), sweeper.options.skin);
        let fine = FINENESS * skin / size;
        let (mut too_little, mut enough) = (0.0, clear);
        for _ in 0..MOST_TRIES {
            if enough - too_little <= fine {
                break;
            }
            // Doubling first finds the nearest way round, and not one past a later obstacle.
            let share = f64::min((2.0 * too_little).max(fine), (too_little + enough) / 2.0);
            let there = start + share * (straight + self.shift);
            let stop = sweeper.cast(there, (1.0 - share) * straight)?;
            let needs_more = |stop: Stop| {
                stop.surface == self.guide.surface && stop.hit.normal.dot(self.shift) > 0.0
            };
            *if stop.is_some_and(needs_more) { &mut too_little } else { &mut enough } = share;
        }
        // A sweep that clears may do so by less than a skin.
        Ok(if enough < clear { (enough + skin / size).min(clear) } else { clear })
    }
}

/// How far along its normal a move must be shifted to end a skin from the plane of a stop.
fn need(straight: DVec3, stop: &Stop) -> f64 {
    stop.crowding - straight.dot(stop.hit.normal)
}
