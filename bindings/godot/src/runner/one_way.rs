//! One-way platforms, which 3D Godot lacks.
//!
//! Only a thin sole under the body is swept against them, and only their tops count. So the rest of
//! the body may be inside one platform while it stands on another, even in the same mesh.

use super::casts::{Casts, first_shape};
use crate::convert::Convert;
use arcway::{DAffine3, Hit, Result, RunnerOptions, Sweep, World};
use godot::classes::{BoxShape3D, CollisionObject3D};
use godot::prelude::*;

/// The sole's share of the body's width. Its corners are then inside a round body.
const SOLE_WIDTH: f64 = 0.7;
/// The sole's height, in skins.
const SOLE_HEIGHT: f64 = 10.0;
/// How many skins a body must fall for its sole to be well inside the platform that it stood on.
const DROP: f64 = 4.0;
/// The most pieces that one sweep of the sole is cut into.
const MOST_PIECES: f64 = 100.0;
/// With no gravity it would wait for ever.
const LONGEST_DROP: f64 = 1.0;

pub fn drop_time(options: &RunnerOptions) -> f64 {
    (2.0 * DROP * options.skin / options.gravity).sqrt().min(LONGEST_DROP)
}

pub struct Obstacles {
    solid: Casts,
    one_way: Option<Casts>,
    options: RunnerOptions,
}

impl Obstacles {
    /// What a body's first enabled shape meets, if it has one.
    pub fn of(
        body: &mut CollisionObject3D,
        space: [DAffine3; 2],
        options: RunnerOptions,
        one_way_mask: u32,
        is_dropping: bool,
    ) -> Result<Option<Self>> {
        let Some(owner) = first_shape(body) else { return Ok(None) };
        let Some(shape) = body.shape_owner_get_shape(owner, 0) else { return Ok(None) };
        let (place, skin) = (body.shape_owner_get_transform(owner), options.skin);
        let solid_mask = body.get_collision_mask() & !one_way_mask;
        let solid = Casts::of(body, (&shape, place.widen()), solid_mask, space, skin)?;
        let outline = (one_way_mask != 0 && !is_dropping).then(|| shape.get_debug_mesh()).flatten();
        let one_way = outline.map(|outline| {
            let (bounds, height) = (place * outline.get_aabb(), SOLE_HEIGHT * skin);
            let mut sole = BoxShape3D::new_gd();
            sole.set_size(Vector3::narrow((SOLE_WIDTH * bounds.size.widen()).with_y(height)));
            let middle =
                bounds.center().widen().with_y(f64::from(bounds.position.y) + 0.5 * height);
            let sole = (&sole.upcast(), DAffine3::from_translation(middle));
            Casts::of(body, sole, one_way_mask, space, skin)
        });
        Ok(Some(Self { solid, one_way: one_way.transpose()?, options }))
    }
}

/// Whether a sole has met a top from above, or a top has just risen into it.
fn is_footing(hit: &Hit, sweep: &Sweep, options: &RunnerOptions) -> bool {
    let slope = Vector3::narrow(hit.normal).angle_to(Vector3::narrow(sweep.up));
    let rise = hit.velocity.dot(sweep.up).max(0.0) * options.tick;
    // A mesh gives its top's normal from underneath too.
    let is_met = hit.normal.dot(sweep.to - sweep.from) < 0.0 || (hit.depth > 0.0 && rise > 0.0);
    f64::from(slope) <= options.slope_limit && is_met && hit.depth <= rise + options.skin
}

/// Godot's own physics may miss a mesh in a cast, and only the overlap at the end then finds it,
/// unless the shape is over half way through. So the sole goes down by less than that at a time.
fn first_top(sole: &mut Casts, sweep: &Sweep, options: &RunnerOptions) -> Option<Hit> {
    let drop = (sweep.from - sweep.to).dot(sweep.up) / ((0.5 * SOLE_HEIGHT - 1.0) * options.skin);
    let count = drop.ceil().clamp(1.0, MOST_PIECES);
    (0..count as u32).map(f64::from).find_map(|index| {
        let [from, to] = [index, index + 1.0].map(|end| sweep.from.lerp(sweep.to, end / count));
        let piece = Sweep { from, to, ..*sweep };
        let hit = sole.sweep_for(&piece, |hit| is_footing(hit, sweep, options))?;
        let depth = if index == 0.0 { hit.depth } else { 0.0 };
        Some(Hit { fraction: (index + hit.fraction) / count, depth, ..hit })
    })
}

impl World for Obstacles {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        let top = self.one_way.as_mut().and_then(|sole| first_top(sole, sweep, &self.options));
        let order = |hit: &Hit| hit.fraction - hit.depth;
        let hits = self.solid.sweep(sweep)?.into_iter().chain(top);
        Ok(hits.min_by(|a, b| order(a).total_cmp(&order(b))))
    }
}
