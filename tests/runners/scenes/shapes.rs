//! What a scene asks of a physics engine.

use arcway::{DVec3, Hit, Pose, Sweep};

/// The runner's shape, standing on its bottom.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub is_box: bool,
    /// Half its width.
    pub radius: f64,
    pub height: f64,
}

/// Where a scene is in the engine's world, which matters to one that works in `float`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(dead_code, reason = "parry works in doubles")]
pub struct Site {
    pub origin: DVec3,
    /// Whether a level's meshes hold that in their points, and not in their pose.
    pub bakes_meshes: bool,
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// By half of its size.
    Box(DVec3),
    /// Along Y. With no half length it is a ball.
    Capsule { radius: f64, half_length: f64 },
    /// Each triangle faces the way of the cross product of its first two edges.
    Mesh { points: Vec<DVec3>, triangles: Vec<[u32; 3]> },
    /// One row along Z for each step along X, from its corner.
    Terrain { rows: Vec<Vec<f64>>, cell: f64 },
}

pub trait Engine {
    fn new(character: Character, site: Site) -> Self;

    /// Gives the collider's id, counting from 1.
    fn add(&mut self, shape: &Shape, pose: Pose) -> u64;

    fn move_to(&mut self, collider: u64, pose: Pose);

    /// The deepest overlap of the character with its bottom at a pose. `skip` is a collider or 0.
    fn overlap(&self, bottom: Pose, skip: u64) -> Option<Hit>;

    /// The first hit among the colliders that the sweep does not start in, with its point.
    fn cast(&self, sweep: &Sweep, skip: u64) -> Option<Hit>;
}
