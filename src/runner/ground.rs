//! What bears the body, and what it can step onto.
//!
//! A round shape meets the edge of a step at a steep angle, just as it meets a steep slope. They
//! differ in that an edge has level ground close by, so both questions are answered by feeling for
//! some. The places felt depend on the contact alone, never on the speed.

use super::sweeper::{SAME_PLANE, Stop, Sweeper};
use super::world::Hit;
use crate::error::Result;
use glam::DVec3;

/// How far away the ground is felt, in sixteenths of the step height. On stairs the level part of
/// a step is nearly as long as the steep part before it, so places this close cannot skip it.
const FEELS: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// Skins added to the depth that is felt, since a ledge a skin above the step height is climbed.
const DEPTH_MARGIN: f64 = 2.0;
/// Level ground this many skins over the path's floor is that floor. PhysX stops a box 0.25 early.
const LEVEL_WITH_FLOOR: f64 = 0.4;

/// A place where the body would stand on level ground. Ledges are measured from one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    pub feet: DVec3,
    /// How far above the feet the shape touches, if the host says.
    pub toe: f64,
}

/// What a probe came down on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    /// Where the feet rest.
    pub feet: DVec3,
    /// `None` for the path's own floor.
    pub stop: Option<Stop>,
    /// Here, unless the body rests on an edge.
    pub stand: Stand,
}

impl Ground {
    /// With the feet on `stop`, or on the floor.
    pub fn at(feet: DVec3, stop: Option<Stop>, up: DVec3) -> Self {
        let point = stop.and_then(|stop| stop.hit.point());
        let toe = point.map_or(0.0, |point| (point - feet).dot(up));
        Self { feet, stop, stand: Stand { feet, toe } }
    }

    /// On an edge, keeps a stand that the body has climbed from. One felt downhill may be lower,
    /// and would change the verdict half-way up.
    pub fn coming_from(mut self, last: Option<Stand>, up: DVec3) -> Self {
        let is_between = |last: &Stand| {
            (last.feet - self.stand.feet).dot(up) > 0.0 && (self.feet - last.feet).dot(up) >= 0.0
        };
        self.stand = last.filter(is_between).unwrap_or(self.stand);
        self
    }
}

/// The ground within `reach` below `feet`, where the path's floor is `to_floor` down. An edge
/// bears the body if there is level ground just downhill, or if it has just `climbed_from` any.
pub(super) fn below(
    sweeper: &mut Sweeper,
    feet: DVec3,
    reach: f64,
    to_floor: f64,
    climbed_from: Option<Stand>,
) -> Result<Option<Ground>> {
    let Some(first) = first_below(sweeper, feet, reach, to_floor)? else { return Ok(None) };
    let Some(edge) = first.stop.filter(|stop| !stop.is_support()) else { return Ok(Some(first)) };
    let (up, options) = (sweeper.frame.up, sweeper.options);
    let downhill = edge.hit.normal.reject_from_normalized(up).normalize_or(sweeper.frame.forward);
    let depth = options.step_height.max(options.fall_threshold);
    let to_floor = to_floor - (feet - first.feet).dot(up);

    let clear = sweeper.cast_along(first.feet, downhill, depth)?.map_or(1.0, |stop| stop.fraction);
    let deep = depth + DEPTH_MARGIN * options.skin;
    let level = feel(sweeper, first.feet, depth * downhill, clear, deep, to_floor)?;
    Ok(level.map(|level| level.stand).or(climbed_from).map(|stand| Ground { stand, ..first }))
}

/// How far a body must rise to get onto what it has met, if that is a ledge within the step
/// height of `stand`.
pub(super) fn step_up(
    sweeper: &mut Sweeper,
    feet: DVec3,
    stand: Stand,
    wall: &Hit,
) -> Result<Option<f64>> {
    let (up, step, skin) = (sweeper.frame.up, sweeper.options.step_height, sweeper.options.skin);
    let lift = step - (feet - stand.feet).dot(up);
    if lift <= skin / 2.0 {
        return Ok(None);
    }
    let lift = lift * sweeper.clear_part(feet, lift * up)?;
    let raised = feet + lift * up;
    let inwards = -wall.normal.reject_from_normalized(up).normalize_or(sweeper.frame.forward);
    let ahead = sweeper.cast_along(raised, inwards, step)?;
    let clear = ahead.map_or(1.0, |stop| stop.fraction);
    // Stopping short of the feet leaves out the ground that the body is already on.
    let depth = (lift - skin / 2.0).max(0.0);
    let felt = feel(sweeper, raised, step * inwards, clear, depth, f64::INFINITY)?;
    let top = felt.and_then(|top| Some(((top.feet - feet).dot(up), top.stop?)));
    let top = top.or(ahead.filter(Stop::is_support).map(|stop| (lift, stop)));
    Ok(top.and_then(|(rise, stop)| {
        let height = stop.hit.point().map_or(0.0, |point| (point - stand.feet).dot(up) - stand.toe);
        (height <= step + skin).then_some(rise)
    }))
}

/// The nearest level ground under the clear part of a way.
fn feel(
    sweeper: &mut Sweeper,
    start: DVec3,
    way: DVec3,
    clear: f64,
    depth: f64,
    to_floor: f64,
) -> Result<Option<Ground>> {
    let mut last = FEELS[0] / 32.0;
    for share in FEELS.map(|sixteenths| (sixteenths / 16.0).min(clear)) {
        if share <= last {
            break;
        }
        last = share;
        let ground = first_below(sweeper, start + share * way, depth, to_floor)?;
        if ground.is_some_and(|ground| ground.stop.is_none_or(|stop| stop.is_support())) {
            return Ok(ground);
        }
    }
    Ok(None)
}

/// The first thing within `reach` below `feet`, however steep.
fn first_below(
    sweeper: &mut Sweeper,
    feet: DVec3,
    reach: f64,
    to_floor: f64,
) -> Result<Option<Ground>> {
    let (up, skin) = (sweeper.frame.up, sweeper.options.skin);
    let stop = sweeper.cast_along(feet, -up, reach)?;
    let stop = stop.filter(|stop| {
        let is_level = stop.hit.normal.dot(up) > SAME_PLANE && !stop.is_crowded(skin);
        let doubt = if is_level && to_floor <= reach { LEVEL_WITH_FLOOR * skin } else { 0.0 };
        stop.fraction * reach < to_floor - doubt
    });
    let depth = stop.map_or(to_floor, |stop| stop.fraction * reach);
    Ok((depth <= reach).then(|| Ground::at(feet - depth * up, stop, up)))
}
