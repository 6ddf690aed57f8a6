//! Baked paths, against the paths that they were baked from and against closed forms.

#![allow(clippy::disallowed_methods, reason = "only the library needs the same bits everywhere")]

#[path = "../support/mod.rs"]
mod support;

#[allow(dead_code, reason = "the path tests use the rest")]
#[path = "../paths/shapes.rs"]
mod shapes;

mod accuracy;
mod crowds;
mod reading;

use arcway::{BakeOptions, Baked, BakedPose, DQuat, DVec3, Path, Pose};

fn baked(path: &Path) -> Baked {
    path.bake(&BakeOptions::default()).unwrap()
}

fn widened(pose: BakedPose) -> Pose {
    Pose {
        position: DVec3::from(pose.position.map(f64::from)),
        rotation: DQuat::from_array(pose.rotation.map(f64::from)),
    }
}
