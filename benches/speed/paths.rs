//! Positions, frames, nearest points, building and joining.

use crate::chords::{ChordTable, pose_floats};
use crate::peers::Kurbo;
use crate::race::{Entry, Table, race};
use crate::support::oracle::{self, Bezier, Truth};
use crate::support::{in_cube, tracks};
use arcway::ffi::{Status, arcway_path_frame, arcway_path_position};
use arcway::{DVec3, Frame, JoinOptions, Orientation, Path, PathOptions};
use std::hint::black_box;

/// Queries in one round.
pub const QUERIES: usize = 4096;

pub struct Track {
    pub name: String,
    pub cubics: Vec<Bezier>,
    pub path: Path,
    pub truths: Vec<Truth>,
}

impl Track {
    pub fn new(name: &str, cubics: Vec<Bezier>) -> Self {
        let path = build(&oracle::controls(&cubics), Orientation::Level);
        Self { name: name.to_owned(), truths: oracle::walk(&cubics, 37), cubics, path }
    }

    pub fn planar(&self) -> Self {
        Self::new(&format!("{}-planar", self.name), tracks::flattened(&self.cubics))
    }

    /// The worst distance from the true point.
    pub fn error(&self, mut position: impl FnMut(f64) -> DVec3) -> Option<f64> {
        self.truths
            .iter()
            .map(|truth| position(truth.distance).distance(truth.position))
            .reduce(f64::max)
    }

    pub fn distances(&self) -> impl FnMut() -> Vec<f64> {
        let (mut random, length) = (fastrand::Rng::new(), self.path.length());
        move || (0..QUERIES).map(|_| random.f64() * length).collect()
    }

    /// Races two ways of answering each of many distances.
    fn race<T: Clone + Default>(
        &self,
        ours: impl Fn(&[f64], &mut [T]),
        theirs: impl Fn(f64) -> T,
    ) -> [f64; 2] {
        let (mut a, mut b) = (vec![T::default(); QUERIES], vec![T::default(); QUERIES]);
        let mut ours = |distances: &Vec<f64>| ours(distances, black_box(&mut a));
        let mut theirs = |distances: &Vec<f64>| each(distances, black_box(&mut b), &theirs);
        race(QUERIES, self.distances(), [&mut ours, &mut theirs])
    }

    fn entries(&self, [ours, theirs]: [f64; 2], position: impl FnMut(f64) -> DVec3) -> [Entry; 2] {
        [
            (ours, self.error(|distance| self.path.position(distance).unwrap())),
            (theirs, self.error(position)),
        ]
    }
}

#[inline(always)]
pub fn each<I: Copy, T>(inputs: &[I], out: &mut [T], mut answer: impl FnMut(I) -> T) {
    out.iter_mut().zip(inputs).for_each(|(slot, &input)| *slot = answer(input));
}

/// Calls a C function through a pointer that the compiler cannot see through, as a host does.
pub fn through_c<T>(
    path: &Path,
    function: unsafe extern "C" fn(*const Path, f64, *mut T) -> Status,
) -> impl Fn(&[f64], &mut [T]) {
    move |distances, out| {
        let function = black_box(function);
        for (slot, &distance) in out.iter_mut().zip(distances) {
            // SAFETY: both pointers come from references.
            assert!(unsafe { function(path, distance, slot) } == Status::Ok);
        }
    }
}

fn build(controls: &[DVec3], orientation: Orientation) -> Path {
    Path::from_cubics(controls, &PathOptions { orientation, ..PathOptions::default() }).unwrap()
}

pub fn rows(table: &Table) {
    let long = match crate::support::real::is_available().then(tracks::shared_track4096) {
        Some(cubics) => Track::new("track4096", cubics),
        None => Track::new("winding4096", tracks::winding(4096, 1)),
    };
    for track in [Track::new("track64", tracks::track64()), long] {
        crate::baked::rows(table, &track);
        sampling(table, &track);
        against_kurbo(table, &track.planar());
        building(table, &track);
    }
    joining(table);
}

fn sampling(table: &Table, track: &Track) {
    let (path, chords) = (&track.path, ChordTable::new(&track.cubics, 64));
    let row = |what, against, times: &dyn Fn() -> [f64; 2]| {
        table.row(what, &track.name, against, || {
            track.entries(times(), |distance| chords.position(distance))
        });
    };
    row("one position through C, ns", "64 chords", &|| {
        track.race(through_c(path, arcway_path_position), |d| chords.position(d))
    });
    row("batch positions, ns", "64 chords", &|| {
        track.race(|d, out| path.positions(d, out).unwrap(), |d| chords.position(d))
    });
    row("one frame through C, ns", "64 chords, tangent frame", &|| {
        track.race::<Frame>(through_c(path, arcway_path_frame), |d| chords.frame(d))
    });
    row("batch poses into floats, ns", "64 chords, tangent frame", &|| {
        let ours = |distances: &[f64], out: &mut [[f32; 7]]| {
            path.poses_f32(distances, DVec3::ZERO, out.as_flattened_mut(), 7).unwrap()
        };
        track.race(ours, |distance| pose_floats(chords.frame(distance)))
    });
}

fn against_kurbo(table: &Table, track: &Track) {
    let (path, kurbo) = (&track.path, Kurbo::new(&track.cubics, 1e-6));
    table.row("one position through C, ns", &track.name, "kurbo `inv_arclen` at 1e-6", || {
        let position = |distance| kurbo.position(distance);
        track.entries(track.race(through_c(path, arcway_path_position), position), position)
    });
    table.row(
        "nearest point from within 20, ns",
        &track.name,
        "kurbo `nearest` behind boxes",
        || {
            const POINTS: usize = 1024;
            let mut random = fastrand::Rng::new();
            let mut point = || loop {
                let offset = in_cube(&mut random, 20.0).with_y(0.0);
                if offset.length() <= 20.0 {
                    return path.position(random.f64() * path.length()).unwrap() + offset;
                }
            };
            let mut points = || (0..POINTS).map(|_| point()).collect::<Vec<_>>();
            let (mut a, mut b, mut scratch) = ([0.0; POINTS], [0.0; POINTS], Vec::new());
            let error = |gap: &mut dyn FnMut(DVec3) -> f64, points: Vec<DVec3>| {
                points
                    .into_iter()
                    .map(|point| (gap(point) - oracle::gap(&track.cubics, point)).abs())
                    .reduce(f64::max)
            };
            let mut ours = |point| black_box(path.nearest(point).unwrap()).gap;
            let mut theirs = |point| kurbo.gap(point, &mut scratch);
            let errors = [error(&mut ours, points()), error(&mut theirs, points())];
            let mut ours = |points: &Vec<DVec3>| each(points, black_box(&mut a), &mut ours);
            let mut theirs = |points: &Vec<DVec3>| each(points, black_box(&mut b), &mut theirs);
            let times = race(POINTS, points, [&mut ours, &mut theirs]);
            [0, 1].map(|side| (times[side], errors[side]))
        },
    );
}

fn building(table: &Table, track: &Track) {
    let (controls, segments) = (oracle::controls(&track.cubics), track.cubics.len());
    let entries = |costs| {
        let chords = ChordTable::new(&track.cubics, 4096);
        track.entries(costs, |distance| chords.position(distance))
    };
    for (what, orientation) in
        [("positions only", Orientation::None), ("default options", Orientation::Level)]
    {
        table.row(&format!("build {what}, ns a segment"), &track.name, "4,096 chords", || {
            let mut ours = |_: &()| drop(black_box(build(&controls, orientation)));
            let mut theirs = |_: &()| drop(black_box(ChordTable::new(&track.cubics, 4096)));
            entries(race(segments, || (), [&mut ours, &mut theirs]))
        });
        table.row(&format!("memory {what}, bytes a segment"), &track.name, "4,096 chords", || {
            let bytes = [
                build(&controls, orientation).memory(),
                ChordTable::new(&track.cubics, 4096).bytes(),
            ];
            entries(bytes.map(|bytes| bytes as f64 / segments as f64))
        });
    }
}

fn joining(table: &Table) {
    table.row("join, ns a segment", "ten 8-segment tiles", "building them again", || {
        let cubics = tracks::winding(80, 2);
        let tiles: Vec<_> = cubics
            .chunks(8)
            .map(|tile| build(&oracle::controls(tile), Orientation::Level))
            .collect();
        let (tiles, controls): (Vec<_>, _) = (tiles.iter().collect(), oracle::controls(&cubics));
        let join = || Path::join(&tiles, JoinOptions::default()).unwrap();
        let mut ours = |_: &()| drop(black_box(join()));
        let mut theirs = |_: &()| drop(black_box(build(&controls, Orientation::Level)));
        let [ours, theirs] = race(80, || (), [&mut ours, &mut theirs]);
        let (track, joined) = (Track::new("", cubics), join());
        let errors = [&joined, &track.path]
            .map(|path| track.error(|distance| path.position(distance).unwrap()));
        [(ours, errors[0]), (theirs, errors[1])]
    });
}
