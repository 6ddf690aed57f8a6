//! What the tests, examples and benchmarks share.

#![allow(dead_code, reason = "each program uses its own part")]

pub mod native;
pub mod oracle;
pub mod real;
pub mod tracks;

use arcway::DVec3;
use std::path::{Path, PathBuf};

pub fn points<const N: usize>(points: [[f64; 3]; N]) -> [DVec3; N] {
    points.map(DVec3::from_array)
}

/// `count` + 1 evenly spaced distances from 0 to `length`.
pub fn even(length: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..=count).map(move |step| length * (step as f64 / count as f64))
}

pub fn between(random: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

pub fn in_cube(random: &mut fastrand::Rng, half_side: f64) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| between(random, -half_side, half_side)))
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance:e} of {expected}"
    );
}

#[track_caller]
pub fn assert_near(actual: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(
        actual.distance(expected) <= tolerance,
        "{actual} is not within {tolerance:e} of {expected}"
    );
}

pub fn from_hex(text: &str) -> Vec<u8> {
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
    text.trim().as_bytes().chunks(2).map(byte).collect()
}

/// A path inside the repository.
pub fn in_repository(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Fails unless a committed file has this text. With `ARCWAY_UPDATE` set, rewrites it instead.
#[track_caller]
pub fn assert_committed(relative: &str, text: &str) {
    let file = in_repository(relative);
    if std::env::var_os("ARCWAY_UPDATE").is_some() {
        return std::fs::write(file, text).unwrap();
    }
    let committed = std::fs::read_to_string(file).unwrap_or_default().replace("\r\n", "\n");
    assert!(committed == text, "{relative} is out of date: run this test with ARCWAY_UPDATE=1");
}
