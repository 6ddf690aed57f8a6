//! Inputs that nothing was tuned to, each at two sizes.

use crate::support::oracle::controls;
use crate::support::{between, in_cube, real, tracks};
use arcway::{DVec3, Path, PathOptions};
use fastrand::Rng;

/// The points of one or many paths.
pub struct Input {
    pub name: String,
    pub is_polyline: bool,
    pub paths: Vec<Vec<DVec3>>,
}

impl Input {
    pub fn build(&self, points: &[DVec3], options: &PathOptions) -> Path {
        if self.is_polyline {
            Path::from_polyline(points, options)
        } else {
            Path::from_cubics(points, options)
        }
        .unwrap()
    }

    /// Little-endian doubles: for each path, 1 for a polyline or 0, the count, and the points.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = self.paths.iter().flat_map(|points| {
            [f64::from(self.is_polyline), points.len() as f64]
                .into_iter()
                .chain(points.iter().flat_map(DVec3::to_array))
        });
        numbers.flat_map(f64::to_le_bytes).collect()
    }
}

/// Each is made only when its turn comes, since the large ones fill a gigabyte.
pub fn all() -> impl Iterator<Item = Input> {
    let input =
        |name: &str, is_polyline, paths| Input { name: name.to_owned(), is_polyline, paths };
    let real = if real::is_available() { real::paths() } else { Vec::new() };
    let real = real.iter().map(|real| controls(&real.cubics())).collect::<Vec<_>>();
    let sized = (0..8).map(move |index| {
        let (size, random) = ([1, 10][index % 2], &mut Rng::with_seed(index as u64));
        let small = |seed| controls(&tracks::winding(3, seed));
        match index / 2 {
            0 => input(
                &format!("polyline-{}k", 100 * size),
                true,
                vec![trail(100_000 * size, random)],
            ),
            1 => {
                input(&format!("uneven-{}k", 10 * size), false, vec![uneven(10_000 * size, random)])
            }
            2 => input(&format!("cusps-{}k", 2 * size), false, vec![cusps(2_000 * size, random)]),
            _ => input(
                &format!("paths-{}k", 10 * size),
                false,
                (0..10_000 * size as u64).map(small).collect(),
            ),
        }
    });
    let tenfold = real.iter().cycle().take(10 * real.len()).cloned().collect();
    [input("real", false, real), input("real-x10", false, tenfold)]
        .into_iter()
        .filter(|real| !real.paths.is_empty())
        .chain(sized)
}

/// A recorded walk, with a point every metre or so.
fn trail(points: usize, random: &mut Rng) -> Vec<DVec3> {
    let (mut point, mut heading) = (DVec3::ZERO, 0.0);
    let step = |_| {
        heading += between(random, -0.2, 0.2);
        point += DVec3::new(libm::cos(heading), 0.0, libm::sin(heading)) + in_cube(random, 0.1);
        point
    };
    (0..points).map(step).collect()
}

/// A road whose segments are from a millimetre to a kilometre long.
fn uneven(segments: usize, random: &mut Rng) -> Vec<DVec3> {
    let mut points = vec![DVec3::ZERO];
    for cubic in tracks::winding(segments, 3) {
        let (start, scale) =
            (points[points.len() - 1], libm::pow(10.0, between(random, -3.0, 3.0)) / 17.0);
        points.extend(cubic[1..].iter().map(|&control| start + (control - cubic[0]) * scale));
    }
    points
}

/// A road on which every segment stops dead and turns back somewhere inside.
fn cusps(segments: usize, random: &mut Rng) -> Vec<DVec3> {
    let mut points = vec![DVec3::ZERO];
    for cubic in tracks::winding(segments, 4) {
        let (start, t) = (points[points.len() - 1], between(random, 0.35, 0.65));
        let (aside, along) = (in_cube(random, 5.0), cubic[0] - cubic[3]);
        let back = -(aside * (1.0 - t) * (1.0 - t) + along * 2.0 * t * (1.0 - t)) / (t * t);
        points.extend([aside, aside + along, aside + along + back].map(|offset| start + offset));
    }
    points
}
