//! The lanes, and the obstacles with the sweep that a physics library answers.

use arcway::{
    DVec3, Gap, Hit, Marker, Orientation, Path, PathOptions, Placement, Result, Sweep, World,
};
use parry3d_f64::math::{Pose, Vector};
use parry3d_f64::query::{ShapeCastOptions, cast_shapes};
use parry3d_f64::shape::{Capsule, Cuboid, Cylinder, Shape};
use std::f64::consts::TAU;

pub const RADIUS: f64 = 0.4;
pub const TALL: f64 = 1.8;
pub const LANE_WIDTH: f64 = 2.5;
const LOOP_RADIUS: f64 = 6.0;
/// The loop comes down this far to the right of where it went up.
const LOOP_SHIFT: f64 = 9.0;

/// What a marker tells the runner to do.
#[derive(Clone, Copy)]
pub enum Cue {
    Jump,
    Left,
}

/// A box or an upright cylinder.
pub struct Obstacle {
    pub centre: DVec3,
    pub half: DVec3,
    pub is_round: bool,
}

pub struct Obstacles(pub Vec<Obstacle>);

pub struct Course {
    /// From left to right.
    pub lanes: Vec<Path>,
    pub obstacles: Obstacles,
}

impl Course {
    pub fn new() -> Result<Self> {
        let lanes = [-LANE_WIDTH, 0.0, LANE_WIDTH].map(lane);
        let on_floor = |x, z, size: [f64; 3], is_round| {
            let half = DVec3::from(size) / 2.0;
            Obstacle { centre: DVec3::new(x, half.y, z), half, is_round }
        };
        let obstacles = vec![
            on_floor(0.0, 8.0, [3.0 * LANE_WIDTH, 1.0, 0.5], false),
            on_floor(-LANE_WIDTH / 2.0, 19.0, [2.0 * LANE_WIDTH, 3.0, 1.0], false),
            on_floor(LANE_WIDTH + 0.8, 28.0, [1.4, 3.5, 1.4], true),
            on_floor(LOOP_SHIFT - LANE_WIDTH, 77.0, [2.0, 1.4, 8.0], false),
        ];
        Ok(Self {
            lanes: lanes.into_iter().collect::<Result<_>>()?,
            obstacles: Obstacles(obstacles),
        })
    }
}

/// The lane that starts at `x`. In the loop, its up points at the centre.
fn lane(x: f64) -> Result<Path> {
    let level =
        |shift: f64, step: u8| (DVec3::new(x + shift, 0.0, 4.0 * f64::from(step)), DVec3::Y);
    let looping = (0..=16).map(|step| {
        let turn = f64::from(step) / 16.0;
        let (sin, cos) = libm::sincos(TAU * turn);
        let shift = LOOP_SHIFT * turn * turn * (3.0 - 2.0 * turn);
        let centre = DVec3::new(x + shift, LOOP_RADIUS, 40.0 + 4.0 * turn);
        let up = DVec3::new(0.0, cos, -sin);
        (centre - LOOP_RADIUS * up, up)
    });
    let (run_up, run_out) =
        ((0..10).map(|step| level(0.0, step)), (12..=23).map(|step| level(LOOP_SHIFT, step)));
    let (points, ups): (Vec<_>, Vec<_>) = run_up.chain(looping).chain(run_out).unzip();
    let options =
        PathOptions { orientation: Orientation::Aligned, ups: &ups, ..Default::default() };
    let lane = Path::from_waypoints(&points, &options)?;

    // The last straight ends at z = 92.
    let at = |z: f64| if z < 40.0 { z } else { lane.length() - (92.0 - z) };
    let cues = [
        (2.5, Cue::Jump),
        (31.0, Cue::Left),
        (54.0, Cue::Jump),
        (56.0, Cue::Left),
        (67.5, Cue::Jump),
    ];
    let markers = cues.map(|(z, cue)| Marker { distance: at(z), id: cue as u64 });
    let gap = Gap { from: at(56.0), to: at(63.0) };
    lane.with_markers(&markers)?.with_gaps(&[gap], Placement::Distance)
}

impl World for Obstacles {
    fn sweep(&mut self, sweep: &Sweep) -> Result<Option<Hit>> {
        let vector = |point: DVec3| Vector::from(point.to_array());
        let hero =
            Capsule::new(vector(sweep.up * RADIUS), vector(sweep.up * (TALL - RADIUS)), RADIUS);
        let (start, motion) =
            (Pose::from_translation(vector(sweep.from)), vector(sweep.to - sweep.from));
        let hits = self.0.iter().zip(1..).filter_map(|(obstacle, collider)| {
            let Obstacle { centre, half, is_round } = *obstacle;
            let (cylinder, cuboid) = (Cylinder::new(half.y, half.x), Cuboid::new(vector(half)));
            let shape: &dyn Shape = if is_round { &cylinder } else { &cuboid };
            let at = Pose::from_translation(vector(centre));
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            let hit =
                cast_shapes(&at, Vector::ZERO, shape, &start, motion, &hero, options).ok()??;
            let normal = hit.normal1.to_array().into();
            Some(Hit { fraction: hit.time_of_impact, normal, collider, ..Hit::default() })
        });
        Ok(hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction)))
    }
}
