//! Other people's data, which lives outside the repository in the folder `ARCWAY_SHARED` names.

use super::oracle::{Bezier, controls, cubics};
use arcway::{Axes, DVec3, Path, PathOptions};
use serde_json::Value;
use std::path::PathBuf;

pub fn is_available() -> bool {
    std::env::var_os("ARCWAY_SHARED").is_some()
}

/// A test that reads it is marked `ignore`, and `.ci/run` runs it.
pub fn shared_folder() -> PathBuf {
    std::env::var_os("ARCWAY_SHARED").expect("ARCWAY_SHARED names no folder").into()
}

pub fn json(file: PathBuf) -> Value {
    serde_json::from_str(&std::fs::read_to_string(file).unwrap()).unwrap()
}

pub fn numbers(list: &Value) -> Vec<f64> {
    list.as_array()
        .map_or(Vec::new(), |list| list.iter().map(|number| number.as_f64().unwrap()).collect())
}

pub fn rows(table: &Value) -> Vec<Vec<f64>> {
    table.as_array().map_or(Vec::new(), |rows| rows.iter().map(numbers).collect())
}

pub fn vectors(table: &Value) -> Vec<DVec3> {
    rows(table).concat().chunks(3).map(DVec3::from_slice).collect()
}

pub fn beziers(table: &Value) -> Vec<Bezier> {
    vectors(table).chunks(4).map(|four| four.try_into().unwrap()).collect()
}

/// A path from a game, a font or a drawing.
pub struct RealPath {
    pub name: String,
    pub closed: bool,
    /// Whether it is a flat drawing in XY.
    pub flat: bool,
    /// Empty for a path given by waypoints.
    pub segments: Vec<Bezier>,
    pub waypoints: Vec<DVec3>,
    pub ups: Vec<DVec3>,
    pub tilts: Vec<f64>,
    pub length: Option<f64>,
    /// Distance, x, y, z.
    pub samples: Vec<Vec<f64>>,
    /// x, y, z, gap.
    pub nearest: Vec<Vec<f64>>,
}

pub fn paths() -> Vec<RealPath> {
    let folder = shared_folder();
    let mut files: Vec<_> =
        folder.join("paths").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort();
    assert!(!files.is_empty(), "no paths in {}", folder.display());
    let read = |data: Value| RealPath {
        name: data["name"].as_str().unwrap().to_owned(),
        closed: data["closed"] == true,
        flat: data["up_axis"].is_null(),
        segments: beziers(&data["segments"]),
        waypoints: vectors(&data["points"]),
        ups: vectors(&data["ups"]),
        tilts: numbers(&data["tilts"]),
        length: data["length"].as_f64(),
        samples: rows(&data["samples"]),
        nearest: rows(&data["nearest"]),
    };
    files.into_iter().map(json).map(read).collect()
}

impl RealPath {
    /// Built with these options, and closed as in its source.
    pub fn build(&self, options: PathOptions) -> Path {
        let options = PathOptions { closed: self.closed, ..options };
        let path = match self.segments.is_empty() {
            true => Path::from_waypoints(&self.waypoints, &options),
            false => Path::from_cubics(&controls(&self.segments), &options),
        };
        path.unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    /// Built with default options, on 2D axes if it is a drawing.
    pub fn path(&self) -> Path {
        self.build(PathOptions {
            axes: if self.flat { Axes::PlaneYUp } else { Axes::Unity },
            ..PathOptions::default()
        })
    }

    /// Its cubics. For waypoints they are recovered from four points of each smoothed segment.
    pub fn cubics(&self) -> Vec<Bezier> {
        if !self.segments.is_empty() {
            return cubics(&controls(&self.segments));
        }
        let path = self.path();
        let cubic = |knot: usize| {
            let [a, p, q, d] = [0.0, 1.0, 2.0, 3.0]
                .map(|i| path.position_at_parameter(knot as f64 + i / 3.0).unwrap());
            let (p, q, chord) = (p - a, q - a, d - a);
            [a, a + 3.0 * p - 1.5 * q + chord / 3.0, a + 3.0 * q - 1.5 * p - chord * (5.0 / 6.0), d]
        };
        (0..path.knot_count() - 1).map(cubic).collect()
    }
}
