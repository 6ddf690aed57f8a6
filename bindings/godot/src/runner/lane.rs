//! A path node's build, moved into a runner's space.

use crate::errors::invalid;
use crate::outline::Framing;
use crate::source::{Build, Source};
use arcway::{DAffine3, DQuat, Path, Pose, Rebind, Result, Runner};
use std::rc::Rc;

/// A smaller share of change in a lane's place is the rounding of Godot's transforms.
const PLACE_NOISE: f64 = 1e-6;

pub struct Lane {
    pub path: Path,
    source: Rc<Source>,
    build: Rc<Build>,
    place: DAffine3,
}

impl Lane {
    /// `to_world` is the runner's space.
    pub fn new(source: Rc<Source>, to_world: DAffine3) -> Result<Self> {
        let (build, place) = locate(&source, to_world)?;
        if place.matrix3.determinant() < 0.0 {
            return Err(invalid("the lane", "is mirrored against the runner's parent"));
        }
        let rotation = DQuat::from_mat3(&place.matrix3).normalize();
        let path = build.path.moved(Pose { position: place.translation, rotation })?;
        Ok(Self { path, source, build, place })
    }

    /// Follows any edit or move of the path node, and takes the runner along.
    pub fn sync(&mut self, runner: &mut Runner, to_world: DAffine3) -> Result<()> {
        let (build, place) = locate(&self.source, to_world)?;
        let noise = PLACE_NOISE * (1.0 + to_world.translation.length());
        if Rc::ptr_eq(&build, &self.build) && place.abs_diff_eq(self.place, noise) {
            return Ok(());
        }
        let lane = Self::new(self.source.clone(), to_world)?;
        let is_only_moved = build.path.version() == self.build.path.version();
        let policy = match is_only_moved {
            true => Rebind::KeepDistance { cut: 0.0 },
            false => build.policy(&self.build, &self.path),
        };
        runner.rebind(&lane.path, policy)?;
        *self = lane;
        Ok(())
    }
}

fn locate(source: &Source, to_world: DAffine3) -> Result<(Rc<Build>, DAffine3)> {
    if !source.exists() {
        return Err(invalid("the lane", "has been freed"));
    }
    Ok((source.build(Framing::default())?, to_world.inverse() * source.to_world()))
}
