//! PhysX as the engine of the scenes, through `host.cpp`.

#![allow(unsafe_code)]

use crate::scenes::shapes::{self, Character, Shape, Site};
use arcway::{DVec3, Hit, Pose, Sweep};
use std::ffi::c_void;

type Vector = [f32; 3];
type Scene = *mut c_void;

#[repr(C)]
struct Transform {
    rotation: [f32; 4],
    position: Vector,
}

#[repr(C)]
#[derive(Default)]
struct RawHit {
    fraction: f32,
    depth: f32,
    normal: Vector,
    point: Vector,
    collider: u32,
}

#[link(name = "physx_host")]
unsafe extern "C" {
    safe fn physx_new() -> Scene;
    fn physx_free(scene: Scene);
    fn physx_set_character(scene: Scene, is_box: bool, radius: f32, height: f32);
    fn physx_add_box(scene: Scene, half: &Vector, pose: &Transform) -> u32;
    fn physx_add_capsule(scene: Scene, radius: f32, half: f32, pose: &Transform) -> u32;
    fn physx_add_mesh(
        scene: Scene,
        points: *const Vector,
        point_count: u32,
        triangles: *const [u32; 3],
        triangle_count: u32,
        pose: &Transform,
    ) -> u32;
    fn physx_add_terrain(
        scene: Scene,
        heights: *const f32,
        rows: u32,
        columns: u32,
        cell: f32,
        pose: &Transform,
    ) -> u32;
    fn physx_move(scene: Scene, collider: u32, pose: &Transform);
    fn physx_overlap(scene: Scene, bottom: &Transform, skip: u32, hit: &mut RawHit) -> bool;
    fn physx_cast(
        scene: Scene,
        bottom: &Transform,
        direction: &Vector,
        length: f32,
        skip: u32,
        hit: &mut RawHit,
    ) -> bool;
    fn physx_add_controller(scene: Scene, feet: &Vector);
    fn physx_move_controller(scene: Scene, motion: &Vector, dt: f32, feet: &mut Vector) -> bool;
}

fn narrow(vector: DVec3) -> Vector {
    vector.as_vec3().to_array()
}

fn widen(vector: Vector) -> DVec3 {
    vector.map(f64::from).into()
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self { rotation: pose.rotation.as_quat().to_array(), position: narrow(pose.position) }
    }
}

impl From<RawHit> for Hit {
    fn from(RawHit { fraction, depth, normal, point, collider }: RawHit) -> Self {
        let (fraction, depth, collider) = (fraction.into(), depth.into(), collider.into());
        Self {
            fraction,
            depth,
            normal: widen(normal),
            point: widen(point),
            collider,
            ..Self::default()
        }
    }
}

/// Owns a scene, which lives until it is dropped.
pub struct Engine(Scene, Site);

impl Engine {
    fn placed(&self, pose: Pose) -> Transform {
        Pose { position: pose.position + self.1.origin, ..pose }.into()
    }

    /// Adds PhysX's own character controller, once.
    pub fn add_controller(&mut self, feet: DVec3) -> impl FnMut(DVec3, f64) -> (DVec3, bool) {
        // SAFETY: the scene is live.
        unsafe { physx_add_controller(self.0, &narrow(feet)) };
        move |motion, dt| {
            let mut feet = Vector::default();
            // SAFETY: the closure borrows the scene, which has a controller.
            let lands =
                unsafe { physx_move_controller(self.0, &narrow(motion), dt as f32, &mut feet) };
            (widen(feet), lands)
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // SAFETY: the scene is live, and is not used again.
        unsafe { physx_free(self.0) }
    }
}

impl shapes::Engine for Engine {
    fn new(Character { is_box, radius, height }: Character, site: Site) -> Self {
        let scene = physx_new();
        // SAFETY: the scene was just made.
        unsafe { physx_set_character(scene, is_box, radius as f32, height as f32) };
        Self(scene, site)
    }

    fn add(&mut self, shape: &Shape, pose: Pose) -> u64 {
        let (scene, mut pose) = (self.0, self.placed(pose));
        let is_baked = self.1.bakes_meshes && pose.position == narrow(self.1.origin);
        let shift = if is_baked && matches!(shape, Shape::Mesh { .. }) {
            self.1.origin
        } else {
            DVec3::ZERO
        };
        pose.position = narrow(widen(pose.position) - shift);
        let pose = &pose;
        // SAFETY: the scene is live, and each array comes with its own size.
        u64::from(unsafe {
            match shape {
                Shape::Box(half) => physx_add_box(scene, &narrow(*half), pose),
                &Shape::Capsule { radius, half_length } => {
                    physx_add_capsule(scene, radius as f32, half_length as f32, pose)
                }
                Shape::Mesh { points, triangles } => {
                    let points: Vec<_> =
                        points.iter().map(|&point| narrow(point + shift)).collect();
                    let counts = [points.len() as u32, triangles.len() as u32];
                    physx_add_mesh(
                        scene,
                        points.as_ptr(),
                        counts[0],
                        triangles.as_ptr(),
                        counts[1],
                        pose,
                    )
                }
                Shape::Terrain { rows, cell } => {
                    let heights: Vec<_> =
                        rows.iter().flatten().map(|&height| height as f32).collect();
                    let counts = [rows.len() as u32, (heights.len() / rows.len()) as u32];
                    physx_add_terrain(
                        scene,
                        heights.as_ptr(),
                        counts[0],
                        counts[1],
                        *cell as f32,
                        pose,
                    )
                }
            }
        })
    }

    fn move_to(&mut self, collider: u64, pose: Pose) {
        // SAFETY: the scene is live, and it checks the id.
        unsafe { physx_move(self.0, collider as u32, &self.placed(pose)) }
    }

    fn overlap(&self, bottom: Pose, skip: u64) -> Option<Hit> {
        let mut hit = RawHit::default();
        // SAFETY: the scene is live.
        unsafe { physx_overlap(self.0, &self.placed(bottom), skip as u32, &mut hit) }
            .then(|| hit.into())
    }

    fn cast(&self, sweep: &Sweep, skip: u64) -> Option<Hit> {
        let (direction, length) = (sweep.to - sweep.from).normalize_and_length();
        let start = self.placed(Pose { position: sweep.from, rotation: sweep.rotation });
        let (direction, mut hit) = (narrow(direction), RawHit::default());
        // SAFETY: the scene is live.
        unsafe { physx_cast(self.0, &start, &direction, length as f32, skip as u32, &mut hit) }
            .then(|| Hit { point: widen(hit.point) - self.1.origin, ..hit.into() })
    }
}
