//! parry as the engine of the scenes.

use crate::scenes::shapes::{self, Character, Shape, Site};
use arcway::{DVec3, Hit, Pose, Sweep};
use parry3d_f64::bounding_volume::{Aabb, BoundingVolume};
use parry3d_f64::math::{self, Vector};
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::{HeightField, SharedShape};
use parry3d_f64::utils::Array2;

struct Collider {
    shape: SharedShape,
    /// From the pose that a scene gives to the shape's middle.
    middle: DVec3,
    pose: math::Pose,
    bounds: Aabb,
}

pub struct Engine {
    character: SharedShape,
    middle: DVec3,
    colliders: Vec<Collider>,
}

fn vector(point: DVec3) -> Vector {
    point.to_array().into()
}

fn pose_of(middle: DVec3, Pose { position, rotation }: Pose) -> math::Pose {
    let turned = math::Rotation::from_array(rotation.to_array());
    math::Pose::from_parts(vector(position + rotation * middle), turned)
}

impl Engine {
    fn near(&self, bounds: Aabb, skip: u64) -> impl Iterator<Item = (u64, &Collider)> {
        let all = (1..).zip(&self.colliders);
        all.filter(move |(id, other)| *id != skip && other.bounds.intersects(&bounds))
    }

    fn depth_in(&self, other: &Collider, at: &math::Pose) -> Option<(f64, DVec3)> {
        let contact =
            query::contact(&other.pose, &*other.shape, at, &*self.character, 0.0).unwrap()?;
        (contact.dist < 0.0).then(|| (-contact.dist, contact.normal1.to_array().into()))
    }
}

impl shapes::Engine for Engine {
    fn new(Character { is_box, radius, height }: Character, _: Site) -> Self {
        let character = match is_box {
            true => SharedShape::cuboid(radius, height / 2.0, radius),
            false => SharedShape::capsule_y(height / 2.0 - radius, radius),
        };
        Self { character, middle: DVec3::Y * height / 2.0, colliders: Vec::new() }
    }

    fn add(&mut self, shape: &Shape, pose: Pose) -> u64 {
        let mut middle = DVec3::ZERO;
        let shape = match shape {
            Shape::Box(half) => SharedShape::cuboid(half.x, half.y, half.z),
            &Shape::Capsule { radius, half_length: 0.0 } => SharedShape::ball(radius),
            &Shape::Capsule { radius, half_length } => SharedShape::capsule_y(half_length, radius),
            Shape::Mesh { points, triangles } => {
                let points = points.iter().copied().map(vector).collect();
                SharedShape::trimesh(points, triangles.clone()).unwrap()
            }
            Shape::Terrain { rows, cell } => {
                let (xs, zs) = (rows.len(), rows[0].len());
                let size = DVec3::new((xs - 1) as f64, 0.0, (zs - 1) as f64) * *cell;
                middle = size / 2.0;
                // parry's cast on a heightfield itself can miss its cells, so it is given as a mesh.
                let field =
                    HeightField::new(Array2::new(zs, xs, rows.concat()), vector(size.with_y(1.0)));
                let (points, triangles) = field.to_trimesh();
                SharedShape::trimesh(points, triangles).unwrap()
            }
        };
        let (pose, bounds) = (pose_of(middle, pose), shape.compute_aabb(&pose_of(middle, pose)));
        self.colliders.push(Collider { shape, middle, pose, bounds });
        self.colliders.len() as u64
    }

    fn move_to(&mut self, collider: u64, pose: Pose) {
        let moved = &mut self.colliders[collider as usize - 1];
        moved.pose = pose_of(moved.middle, pose);
        moved.bounds = moved.shape.compute_aabb(&moved.pose);
    }

    fn overlap(&self, bottom: Pose, skip: u64) -> Option<Hit> {
        let at = pose_of(self.middle, bottom);
        let hits =
            self.near(self.character.compute_aabb(&at), skip).filter_map(|(collider, other)| {
                let (depth, normal) = self.depth_in(other, &at)?;
                Some(Hit { normal, depth, collider, ..Hit::default() })
            });
        hits.max_by(|one, other| one.depth.total_cmp(&other.depth))
    }

    fn cast(&self, sweep: &Sweep, skip: u64) -> Option<Hit> {
        let [start, end] = [sweep.from, sweep.to]
            .map(|position| pose_of(self.middle, Pose { position, rotation: sweep.rotation }));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let near = self.near(self.character.compute_swept_aabb(&start, &end), skip);
        let hits = near.filter_map(|(collider, Collider { shape, pose, .. })| {
            let cast = |motion| {
                let character = &*self.character;
                query::cast_shapes(pose, Vector::ZERO, &**shape, &start, motion, character, options)
            };
            // parry can miss with a cast aimed exactly at an edge, so a miss is asked again askew.
            let (motion, askew) = (vector(sweep.to - sweep.from), Vector::new(1e-7, 2e-7, 3e-7));
            let hit = cast(motion).unwrap().or_else(|| cast(motion + askew).unwrap())?;
            Some(Hit {
                fraction: hit.time_of_impact,
                normal: (pose.rotation * hit.normal1).to_array().into(),
                point: pose.transform_point(hit.witness1).to_array().into(),
                collider,
                ..Hit::default()
            })
        });
        hits.min_by(|one, other| one.fraction.total_cmp(&other.fraction))
    }
}
