//! Generated tracks, with y as height.

use super::oracle::Bezier;
use super::{between, real};
use arcway::DVec3;

/// One cubic a line, as twelve numbers.
pub fn parse(text: &str) -> Vec<Bezier> {
    let numbers: Vec<f64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    numbers.chunks(12).map(|line| [0, 3, 6, 9].map(|at| DVec3::from_slice(&line[at..]))).collect()
}

/// 64 segments and 1.1 km.
pub fn track64() -> Vec<Bezier> {
    parse(include_str!("track64.txt"))
}

/// 4,096 segments and 73 km, from the shared folder.
pub fn shared_track4096() -> Vec<Bezier> {
    let file = real::shared_folder().join("workloads/track4096.txt");
    parse(&std::fs::read_to_string(file).unwrap())
}

/// A winding, rolling road of uniform Catmull-Rom segments that are 5 to 30 long.
pub fn winding(segments: usize, seed: u64) -> Vec<Bezier> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut point, mut heading) = (DVec3::ZERO, 0.0);
    let mut next = || {
        heading += between(&mut random, -1.2, 1.2);
        let rise = between(&mut random, -0.12, 0.12);
        point += DVec3::new(libm::cos(heading), rise, libm::sin(heading))
            * between(&mut random, 5.0, 30.0);
        point
    };
    let points: Vec<_> = (0..segments + 3).map(|_| next()).collect();
    points
        .windows(4)
        .map(|p| [p[1], p[1] + (p[2] - p[0]) / 6.0, p[2] - (p[3] - p[1]) / 6.0, p[2]])
        .collect()
}

pub fn flattened(track: &[Bezier]) -> Vec<Bezier> {
    track.iter().map(|cubic| cubic.map(|control| control.with_y(0.0))).collect()
}
