//! Runners, and the body step under them.

mod body;
mod clutter;
mod hosts;
mod meshes;
mod obstacles;
mod rig;
mod scene;

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
