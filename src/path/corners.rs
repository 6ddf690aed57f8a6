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

    /// False if it has no corner after `from` and up to `to`.
    #[inline(always)]
    pub(crate) fn may_have_corners_between(&self, from: f64, to: f64) -> bool {
        let spans = &self.geometry.spans;
        self.may_have_corners()
            && (from < 0.0 || to > self.length() || spans.start(spans.find(to)) > from)
    }

    /// Visits the corners after `from` and up to `to`, in order. On a closed path those may be up
    /// to a lap outside it, and so may the corners' distances.
    #[inline(always)]
    pub(crate) fn each_corner(&self, from: f64, to: f64, mut visit: impl FnMut(Corner)) {
        let Some(rotations) = &self.rotations else { return };
        let (spans, length) = (&self.geometry.spans, self.length());
        let first_lap = -i32::from(self.is_closed() && from < 0.0);
        let last_lap = i32::from(self.is_closed() && to > length);
        for lap in first_lap..last_lap + 1 {
            let start = f64::from(lap) * length;
            let sign = if lap == 0 { 1.0 } else { rotations.sign_after_a_lap(spans.end()) };
            let [first, last] = [from, to].map(|it| spans.find((it - start).clamp(0.0, length)));
            // The span past the end holds a seam's corner.
            for span in first + 1..last + 1 {
                if let Some([before, after]) = rotations.jump(span) {
                    let distance = start + spans.start(span);
                    visit(Corner { distance, before: before * sign, after: after * sign });
                }
            }
        }
    }
}
