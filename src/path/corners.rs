//! Where a path's frames jump: at the corners of a polyline, at cusps, at steps in its roll,
//! and where a route turns sharply at a junction.

use super::Path;
use super::leg::{Leg, Legs};
use super::route::Route;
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
        match &self.legs {
            Legs::Whole(leg) => leg.rotations.as_ref().is_some_and(|rotations| rotations.may_jump),
            Legs::Route(route, _) => route.may_jump,
        }
    }

    /// False if it has no corner after `from` and up to `to`.
    #[inline(always)]
    pub(crate) fn may_have_corners_between(&self, from: f64, to: f64) -> bool {
        let passes_a_joint = || {
            let (leg, local) = self.locate(to);
            let (spans, may_jump) =
                (&leg.geometry.spans, leg.rotations().is_ok_and(|it| it.may_jump));
            leg.start > from || (may_jump && leg.along(spans.start(spans.find(local))) > from)
        };
        self.may_have_corners() && (from < 0.0 || to > self.length() || passes_a_joint())
    }

    /// Visits the corners after `from` and up to `to`, in order. On a closed path those may be up
    /// to a lap outside it, and so may the corners' distances.
    #[inline(always)]
    pub(crate) fn each_corner(&self, from: f64, to: f64, mut visit: impl FnMut(Corner)) {
        let length = self.length();
        let first_lap = -i32::from(self.is_closed() && from < 0.0);
        let last_lap = i32::from(self.is_closed() && to > length);
        for lap in first_lap..last_lap + 1 {
            let start = f64::from(lap) * length;
            let sign = if lap == 0 { 1.0 } else { self.sign_after_a_lap() };
            let within = [from, to].map(|it| (it - start).clamp(0.0, length));
            let mut report = |distance: f64, [before, after]: [DQuat; 2]| {
                visit(Corner {
                    distance: start + distance,
                    before: before * sign,
                    after: after * sign,
                });
            };
            match &self.legs {
                Legs::Whole(leg) => each_jump(leg, within, &mut report),
                Legs::Route(route, _) => each_jump_of_route(route, within, &mut report),
            }
        }
    }

    /// -1 if a closed path ends on the opposite of its first quaternion, or 1.
    fn sign_after_a_lap(&self) -> f64 {
        match &self.legs {
            Legs::Whole(leg) => {
                leg.rotations().map_or(1.0, |it| it.sign_after_a_lap(leg.geometry.spans.end()))
            }
            Legs::Route(route, _) => route.end().sign.into(),
        }
    }
}

/// Reports the jumps in a leg's curve after one local distance and up to another.
#[inline(always)]
fn each_jump(leg: &Leg, within: [f64; 2], mut report: impl FnMut(f64, [DQuat; 2])) {
    let (Some(rotations), spans) = (&leg.rotations, &leg.geometry.spans) else { return };
    let [first, last] = within.map(|local| spans.find(local));
    // The span past the end holds a seam's corner.
    for span in first + 1..last + 1 {
        if let Some(turn) = rotations.jump(span) {
            report(spans.start(span), turn);
        }
    }
}

#[inline(never)]
fn each_jump_of_route(route: &Route, within: [f64; 2], report: &mut dyn FnMut(f64, [DQuat; 2])) {
    let [first, last] = within.map(|distance| route.find(distance));
    for index in first..last + 1 {
        let leg = route.legs().get(index).unwrap_or(route.end());
        if let Some(turn) = (index > first).then(|| route.jump(index)).flatten() {
            report(leg.start, turn);
        }
        each_jump(leg, within.map(|distance| leg.local(distance.max(leg.start))), |local, turn| {
            report(leg.along(local), turn.map(|rotation| rotation * f64::from(leg.sign)));
        });
    }
}
