//! A path node's build, moved into a runner's space.

use crate::build::Build;
use crate::convert::pose;
use crate::errors::invalid;
use crate::outline::Framing;
use crate::source::Source;
use arcway::{DAffine3, Path, Rebind, Result, Runner};
use std::rc::Rc;

/// A smaller share of change in a lane's place is the rounding of Godot's transforms.
const PLACE_NOISE: f64 = 1e-6;

pub struct Lane {
    pub path: Path,
    source: Rc<Source>,
    pub build: Rc<Build>,
    place: DAffine3,
}

impl Lane {
    /// `to_world` is the runner's space.
    pub fn new(source: Rc<Source>, to_world: DAffine3) -> Result<Self> {
        let (build, place) = locate(&source, to_world)?;
        let motion =
            pose(place).ok_or(invalid("the lane", "is mirrored against the runner's parent"))?;
        let path = build.path.moved(motion)?;
        Ok(Self { path, source, build, place })
    }

    pub fn put(&self, runner: &mut Runner, progress: f64, offset: f64, height: f64) -> Result<()> {
        runner.place(
            &self.path,
            self.build.distance(progress, runner.follower.wrap),
            offset,
            height,
        )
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
            false => build.policy(&self.build, &self.path, runner.follower.distance),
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
