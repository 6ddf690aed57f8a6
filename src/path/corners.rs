//! Where a path's frames jump: at the corners of a polyline, at cusps, and at steps in its roll.

use super::Path;
use glam::DQuat;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub distance: f64,
    /// The rotation on each side, with signs that follow on along the path.
    pub before: DQuat,
    pub after: DQuat,
}

impl Path {
    /// False if it has no corner anywhere.
    #[inline]
    pub(crate) fn may_have_corners(&self) -> bool {
        self.rotations.as_ref().is_some_and(|rotations| rotations.may_jump)
    }

    /// The corners after `from` and up to `to`. On a closed path those may be up to a lap outside
    /// it, and so may the corners' distances.
    #[inline(always)]
    pub(crate) fn corners(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = Corner> {
        let (spans, length) = (&self.geometry.spans, self.length());
        let first_lap = -i32::from(self.is_closed() && from < 0.0);
        let last_lap = i32::from(self.is_closed() && to > length);
        (first_lap..last_lap + 1).flat_map(move |lap| {
            let start = f64::from(lap) * length;
            let [first, last] = [from, to].map(|it| spans.find((it - start).clamp(0.0, length)));
            // The span past the end holds a seam's corner.
            (first + 1..last + 1).filter_map(move |span| {
                let rotations = self.rotations.as_ref()?;
                let [before, after] = rotations.jump(span)?;
                let sign = if lap == 0 { 1.0 } else { rotations.sign_after_a_lap(spans.end()) };
                Some(Corner {
                    distance: start + spans.start(span),
                    before: before * sign,
                    after: after * sign,
                })
            })
        })
    }
}
