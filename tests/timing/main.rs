//! Timelines and speed limits, as a path holds them. Followers play them in `tests/followers/`.

#[path = "../support/mod.rs"]
mod support;

mod speed_limits;
mod timelines;

use arcway::*;

fn polyline(points: &[[f64; 3]], closed: bool) -> Path {
    let points: Vec<_> = points.iter().copied().map(DVec3::from_array).collect();
    Path::from_polyline(&points, &PathOptions { closed, ..PathOptions::default() }).unwrap()
}

fn line(length: f64) -> Path {
    polyline(&[[0.0; 3], [length, 0.0, 0.0]], false)
}

fn keys(pairs: &[(f64, f64)]) -> Vec<Key> {
    pairs.iter().map(|&(at, value)| Key { at, value }).collect()
}

/// Spread evenly over the powers of ten between two numbers.
fn any_size(random: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low * libm::pow(high / low, random.f64())
}
