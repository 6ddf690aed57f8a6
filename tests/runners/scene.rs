//! A host with real shapes: a capsule swept through parry's colliders.

use arcway::{DQuat, DVec3, Hit, Result, Sweep, World};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::{self, ShapeCastOptions};
use parry3d_f64::shape::{Capsule, SharedShape};

pub const RADIUS: f64 = 0.4;
pub const TALL: f64 = 1.8;

/// The ways in which physics engines differ.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// It answers "started inside", rather than ignoring such a shape.
    pub reports_overlap: bool,
    /// It takes the question and gives the answer in `float`.
    pub float: bool,
}

pub const HOSTS: [Host; 4] = [
    Host { reports_overlap: true, float: false },
    Host { reports_overlap: true, float: true },
    Host { reports_overlap: false, float: false },
    Host { reports_overlap: false, float: true },
];

#[derive(Clone)]
pub struct Collider {
    pub id: u64,
    pub centre: DVec3,
    pub rotation: DQuat,
    pub shape: SharedShape,
    /// No point of the shape is further than this from `centre`.
    pub reach: f64,
}

#[derive(Clone)]
pub struct Scene {
    pub host: Host,
    pub colliders: Vec<Collider>,
    /// The capsule's height.
    pub tall: f64,
    pub sweeps: u32,
    added: u64,
}

impl Scene {
    pub fn new(host: Host) -> Self {
        Self { host, colliders: Vec::new(), tall: TALL, sweeps: 0, added: 0 }
    }

    pub fn add(&mut self, shape: SharedShape, centre: DVec3, rotation: DQuat) -> u64 {
        self.added += 1;
        let ball = shape.compute_local_bounding_sphere();
        let reach = ball.center.length() + ball.radius;
        self.colliders.push(Collider { id: self.added, centre, rotation, shape, reach });
        self.added
    }

    pub fn add_box(&mut self, least: [f64; 3], most: [f64; 3]) -> u64 {
        let half = (DVec3::from(most) - DVec3::from(least)) / 2.0;
        let shape = SharedShape::cuboid(half.x, half.y, half.z);
        self.add(shape, DVec3::from(least) + half, DQuat::IDENTITY)
    }

    pub fn add_pillar(&mut self, x: f64, z: f64, radius: f64) -> u64 {
        self.add(SharedShape::capsule_y(10.0, radius), DVec3::new(x, 0.0, z), DQuat::IDENTITY)
    }

    /// A triangle mesh that joins each pair of left and right points to the next.
    pub fn add_strip(&mut self, rungs: impl Iterator<Item = [DVec3; 2]>) -> u64 {
        let vertices: Vec<_> = rungs.flatten().map(vector).collect();
        let quads = (0..vertices.len() as u32 - 2).step_by(2);
        let triangles = quads.flat_map(|at| [[at, at + 2, at + 1], [at + 1, at + 2, at + 3]]);
        let mesh = SharedShape::trimesh(vertices, triangles.collect()).unwrap();
        self.add(mesh, DVec3::ZERO, DQuat::IDENTITY)
    }

    /// How deep the capsule is in the colliders with its bottom at `bottom`.
    pub fn overlap(&self, bottom: DVec3, up: DVec3) -> f64 {
        let (capsule, at) = (self.capsule(up), Pose::from_translation(vector(bottom)));
        let overlaps =
            self.near(bottom, up, DVec3::ZERO).filter_map(|other| other.overlap(&at, &capsule));
        overlaps.map(|hit| hit.depth).fold(0.0, f64::max)
    }

    fn near(&self, bottom: DVec3, up: DVec3, motion: DVec3) -> impl Iterator<Item = &Collider> {
        let middle = bottom + (up * self.tall + motion) / 2.0;
        let reach = (self.tall + motion.length()) / 2.0;
        self.colliders
            .iter()
            .filter(move |other| other.centre.distance(middle) <= reach + other.reach)
    }

    fn capsule(&self, up: DVec3) -> Capsule {
        Capsule::new(vector(up * RADIUS), vector(up * (self.tall - RADIUS)), RADIUS)
    }

    fn rounded(&self, value: f64) -> f64 {
        if self.host.float { f64::from(value as f32) } else { value }
    }
}

impl World for Scene {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        self.sweeps += 1;
        let round = |point: DVec3| point.map(|value| self.rounded(value));
        let capsule = self.capsule(round(sweep.up));
        let start = Pose::from_translation(vector(round(sweep.from)));
        let motion = vector(round(sweep.to - sweep.from));
        let near = self.near(sweep.from, sweep.up, sweep.to - sweep.from);
        let hits = near.filter_map(|other| match other.overlap(&start, &capsule) {
            Some(inside) => self.host.reports_overlap.then_some(inside),
            None => other.cast(&start, motion, &capsule),
        });
        let first = hits.min_by(|a, b| (a.fraction - a.depth).total_cmp(&(b.fraction - b.depth)));
        Ok(first.map(|hit| Hit {
            fraction: self.rounded(hit.fraction),
            normal: round(hit.normal),
            depth: self.rounded(hit.depth),
            ..hit
        }))
    }
}

impl Collider {
    fn pose(&self) -> Pose {
        Pose::from_parts(vector(self.centre), Rotation::from_array(self.rotation.to_array()))
    }

    fn overlap(&self, at: &Pose, capsule: &Capsule) -> Option<Hit> {
        let contact = query::contact(&self.pose(), &*self.shape, at, capsule, 0.0).unwrap()?;
        let (normal, depth) = (contact.normal1.to_array().into(), -contact.dist);
        (depth > 0.0).then_some(Hit {
            fraction: 0.0,
            normal,
            depth,
            collider: self.id,
            ..Hit::default()
        })
    }

    fn cast(&self, start: &Pose, motion: Vector, capsule: &Capsule) -> Option<Hit> {
        let (pose, options) = (self.pose(), ShapeCastOptions::with_max_time_of_impact(1.0));
        let cast = |motion| {
            query::cast_shapes(&pose, Vector::ZERO, &*self.shape, start, motion, capsule, options)
        };
        // parry can miss with a cast aimed exactly at an edge, so a miss is asked again askew.
        let askew = Vector::new(1e-7, 2e-7, 3e-7);
        cast(motion).unwrap().or_else(|| cast(motion + askew).unwrap()).map(|hit| Hit {
            fraction: hit.time_of_impact,
            normal: (pose.rotation * hit.normal1).to_array().into(),
            collider: self.id,
            ..Hit::default()
        })
    }
}

fn vector(point: DVec3) -> Vector {
    point.to_array().into()
}
