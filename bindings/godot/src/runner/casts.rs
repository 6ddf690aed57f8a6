//! Answers a runner's sweeps with the engine's shape queries.

use crate::convert::{Convert, affine};
use crate::errors::invalid;
use arcway::{DAffine3, DVec3, Hit, Pose, Result, Sweep, World};
use godot::classes::{
    CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, Shape3D,
};
use godot::prelude::*;

/// The share of the skin to which a hit is found.
const PRECISION: f64 = 0.1;

/// Casts for one sweep, when all but the last report something that is not there.
const MOST_CASTS: usize = 8;

pub struct Casts {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    /// From the shape to the body, whose origin is its feet.
    to_body: DAffine3,
    /// From the runner's space to the world.
    to_world: DAffine3,
    /// The rate of change of `to_world`.
    drift: DAffine3,
    skin: f64,
    /// The body of the last contact.
    touched: Option<Rid>,
}

impl Casts {
    /// The casts of a shape, at some place on a body, against the layers in `mask`.
    pub fn of(
        body: &CollisionObject3D,
        (shape, to_body): (&Gd<Shape3D>, DAffine3),
        mask: u32,
        [to_world, drift]: [DAffine3; 2],
        skin: f64,
    ) -> Result<Self> {
        let space = body.get_world_3d().and_then(|world| world.get_direct_space_state());
        let mut query = PhysicsShapeQueryParameters3D::new_gd();
        query.set_shape(shape);
        query.set_collision_mask(mask);
        query.set_exclude(&array![body.get_rid()]);
        Ok(Self {
            space: space
                .ok_or(invalid("the physics space", "can be read only in a physics frame"))?,
            query,
            to_body,
            to_world,
            drift,
            skin,
            touched: None,
        })
    }

    /// The first hit that `counts`. A body with one that does not is left out of this sweep.
    pub fn sweep_for(&mut self, sweep: &Sweep, counts: impl Fn(&Hit) -> bool) -> Option<Hit> {
        let (always, mut found) = (self.query.get_exclude(), None);
        let mut left_out: Array<Rid> = always.iter_shared().collect();
        while let Some(hit) = self.overlap(sweep).or_else(|| self.cast(sweep)) {
            found = counts(&hit).then_some(hit);
            match self.touched.take() {
                Some(body) if found.is_none() && !left_out.contains(body) => left_out.push(body),
                _ => break,
            }
            self.query.set_exclude(&left_out);
        }
        self.query.set_exclude(&always);
        found
    }

    fn put(&mut self, sweep: &Sweep, position: DVec3, motion: DVec3, margin: f64) {
        let body = affine(Pose { position, rotation: sweep.rotation });
        self.query.set_transform(Transform3D::narrow(self.to_world * body * self.to_body));
        self.query.set_motion(Vector3::narrow(self.to_world.transform_vector3(motion)));
        self.query.set_margin(margin as f32);
    }

    /// The last share of the sweep that is clear and the first that is not, between two shares.
    fn bracket(&mut self, sweep: &Sweep, [from, to]: [f64; 2]) -> Option<[f64; 2]> {
        let motion = sweep.to - sweep.from;
        self.put(sweep, sweep.from + from * motion, (to - from) * motion, 0.0);
        let &[clear, blocked] = self.space.cast_motion(&self.query).as_slice() else { return None };
        (clear < 1.0).then(|| [clear, blocked].map(|share| from + f64::from(share) * (to - from)))
    }

    /// The deepest contact of the shape, grown by `margin`, at a share of the sweep.
    fn contact(&mut self, sweep: &Sweep, share: f64, margin: f64) -> Option<Hit> {
        self.put(sweep, sweep.from.lerp(sweep.to, share), DVec3::ZERO, margin);
        let rest = self.space.get_rest_info(&self.query);
        let vector = |key: &str| Some(rest.get(key)?.try_to::<Vector3>().ok()?.widen());
        let (normal, back) = (vector("normal")?.try_normalize()?, self.to_world.inverse());
        self.touched = rest.get("rid").and_then(|rid| rid.try_to().ok());
        let point = back.transform_point3(vector("point")?);
        Some(Hit {
            fraction: share,
            normal: back.transform_vector3(normal),
            depth: 0.0,
            collider: rest.get("collider_id")?.try_to::<i64>().ok()? as u64,
            point,
            velocity: back
                .transform_vector3(vector("linear_velocity")? - self.drift.transform_point3(point)),
        })
    }

    /// Godot's casts ignore what they start in, so that is a question of its own.
    fn overlap(&mut self, sweep: &Sweep) -> Option<Hit> {
        let hit = self.contact(sweep, 0.0, 0.0)?;
        let points: Vec<_> = self.space.collide_shape(&self.query).iter_shared().collect();
        let depth =
            points.chunks_exact(2).map(|pair| pair[0].distance_to(pair[1])).fold(0.0, f32::max);
        (depth > 0.0).then_some(Hit { depth: depth.into(), ..hit })
    }

    fn touches(&mut self, sweep: &Sweep, share: f64, margin: f64) -> bool {
        self.put(sweep, sweep.from.lerp(sweep.to, share), DVec3::ZERO, margin);
        !self.space.intersect_shape_ex(&self.query).max_results(1).done().is_empty()
    }

    /// Godot's own physics casts a round shape early, late or not at all beside a large face. Its
    /// overlaps are exact, so they check each cast.
    fn checked_bracket(&mut self, sweep: &Sweep) -> Option<[f64; 2]> {
        let mut from = 0.0;
        for _ in 0..MOST_CASTS {
            let Some([clear, blocked]) = self.bracket(sweep, [from, 1.0]) else { break };
            if self.touches(sweep, blocked, PRECISION * self.skin) {
                let is_late = self.touches(sweep, clear, 0.0);
                return Some(if is_late { [0.0, clear] } else { [clear, blocked] });
            }
            from = blocked;
        }
        // A corner that the cast missed may lie just where the body is going, short of the end.
        let mut ends = [sweep.travel, 1.0].into_iter();
        ends.find(|&end| self.touches(sweep, end, 0.0)).map(|end| [0.0, end])
    }

    fn cast(&mut self, sweep: &Sweep) -> Option<Hit> {
        let [mut clear, mut blocked] = self.checked_bracket(sweep)?;
        // Both engines bisect a few times only, which can leave more than a skin of a long sweep.
        let precision = PRECISION * self.skin / sweep.from.distance(sweep.to);
        while blocked - clear > precision.max(f32::EPSILON.into()) {
            let middle = clear.midpoint(blocked);
            *if self.touches(sweep, middle, 0.0) { &mut blocked } else { &mut clear } = middle;
        }
        let touching = |margin: f64| self.contact(sweep, blocked, margin * self.skin);
        // A hit that the engine cannot describe must still stop the body.
        let head_on = Hit { normal: sweep.from - sweep.to, ..Hit::default() };
        let hit = [2.0 * PRECISION, 0.5].into_iter().find_map(touching).unwrap_or(head_on);
        Some(Hit { fraction: clear, ..hit })
    }
}

impl World for Casts {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        Ok(self.overlap(sweep).or_else(|| self.cast(sweep)))
    }
}

pub fn first_shape(body: &mut CollisionObject3D) -> Option<u32> {
    let owners = body.get_shape_owners();
    let mut owners = owners.as_slice().iter().map(|&owner| owner as u32);
    owners.find(|&owner| {
        !body.is_shape_owner_disabled(owner) && body.shape_owner_get_shape_count(owner) > 0
    })
}
